package flow

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// longestPath is in transitions. A longer scenario is hard to diagnose.
const longestPath = 8

// path is a way through a requirement's states.
type path struct {
	name     string
	steps    []scenario.Step
	criteria []string
}

// transition knows its states by the steps that set and check them.
type transition struct {
	from, to, criterion string
	steps               []scenario.Step
}

// paths leads from the first state through each transition that can be reached from it.
// A path of one transition is left out, as a scenario already has it.
func paths(cases []scenario.Case, obligations map[string]coverage.Obligation) []path {
	var all []*transition
	leaving := map[string][]*transition{}
	for _, c := range cases {
		steps := c.AllSteps()
		if succeeds(c, obligations) && obligations[c.Obligations[0]].Technique == coverage.ByState && len(steps) > 2 && steps[0].Keyword == parse.Given {
			t := &transition{from: steps[0].Text, to: steps[len(steps)-1].Text, criterion: c.Criterion, steps: steps}
			all, leaving[t.from] = append(all, t), append(leaving[t.from], t)
		}
	}
	if len(all) == 0 {
		return nil
	}
	ways := shortestWays(all[0].from, leaving)
	var found []path
	taken := map[*transition]bool{}
	for _, first := range all {
		way, reachable := ways[first.from]
		if taken[first] || !reachable {
			continue
		}
		way = slices.Clone(way)
		for next := first; next != nil && len(way) < longestPath; next = onward(next.to, leaving, taken) {
			way, taken[next] = append(way, next), true
		}
		if len(way) > 1 && taken[first] {
			found = append(found, pathOf(way))
		}
	}
	return found
}

func shortestWays(start string, leaving map[string][]*transition) map[string][]*transition {
	ways := map[string][]*transition{start: nil}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, t := range leaving[queue[0]] {
			if _, seen := ways[t.to]; !seen && len(ways[t.from]) < longestPath {
				ways[t.to], queue = append(slices.Clone(ways[t.from]), t), append(queue, t.to)
			}
		}
	}
	return ways
}

// onward prefers a new transition that leads to no final state, so that the first path is the long one.
func onward(state string, leaving map[string][]*transition, taken map[*transition]bool) *transition {
	var last *transition
	for _, t := range leaving[state] {
		switch {
		case taken[t]:
		case len(leaving[t.to]) > 0:
			return t
		case last == nil:
			last = t
		}
	}
	return last
}

func pathOf(way []*transition) path {
	p := path{name: stateIn(way[0].from), steps: way[0].steps[:1:1]}
	for _, t := range way {
		p.name, p.steps = p.name+" → "+stateIn(t.to), append(p.steps, t.steps[1:]...)
		if !slices.Contains(p.criteria, t.criterion) {
			p.criteria = append(p.criteria, t.criterion)
		}
	}
	return p
}

func stateIn(step string) string {
	if parts := strings.Split(step, `"`); len(parts) == 3 {
		return parts[1]
	}
	return step
}
