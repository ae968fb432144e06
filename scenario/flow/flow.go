// Package flow joins scenarios into whole flows: journeys through several requirements,
// and paths through a table of states.
//
// A flow invents no step. It has those of scenarios that succeed, and the goals of stories.
package flow

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Tag is on each feature of flows.
const Tag = "flow"

// Features gives one feature for each document in which a flow starts. A journey is tagged
// @assumed, since no document states its order. API operations take no part.
func Features(plan coverage.Plan, features []scenario.Feature) []scenario.Feature {
	obligations := map[string]coverage.Obligation{}
	for _, obligation := range plan.Obligations {
		obligations[obligation.ID] = obligation
	}
	cases := map[string][]scenario.Case{}
	for _, feature := range features {
		cases[feature.Requirement] = feature.Cases()
	}
	var legs []*leg
	flows := map[string][]scenario.Scenario{}
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			if requirement.Operation != nil {
				continue
			}
			lifecycles := paths(cases[requirement.ID], obligations)
			for _, p := range lifecycles {
				flows[document.Key] = append(flows[document.Key], flowOf(p.name, p.steps, p.criteria))
			}
			if l := newLeg(document, requirement.Worded(), cases[requirement.ID], obligations, lifecycles); l != nil {
				legs = append(legs, l)
			}
		}
	}
	for _, journey := range journeys(legs) {
		flows[journey[0].document] = append(flows[journey[0].document], walk(journey))
	}
	var all []scenario.Feature
	for _, document := range plan.Documents {
		if scenarios := flows[document.Key]; len(scenarios) > 0 {
			all = append(all, scenario.Feature{
				Document: document.Key, Name: "Flows: " + cmp.Or(document.Title, document.Key), Language: document.Language,
				Tags: []string{Tag}, Scenarios: withDistinctNames(scenarios),
			})
		}
	}
	return all
}

func flowOf(name string, steps []scenario.Step, tags []string) scenario.Scenario {
	digest := sha256.New()
	for _, step := range steps {
		fmt.Fprintln(digest, step.Keyword, step.Text)
	}
	return scenario.Scenario{
		ID: fmt.Sprintf("flow-%x", digest.Sum(nil)[:4]), Name: name, Kind: coverage.Functional, Priority: parse.High, Tags: tags, Steps: steps,
	}
}

// walk leaves out a Given that the journey has already brought about.
func walk(journey []*leg) scenario.Scenario {
	var steps []scenario.Step
	var titles, stations, tags []string
	for at, l := range journey {
		for i, step := range l.steps {
			if step.Keyword == parse.Given && slices.ContainsFunc(steps, func(earlier scenario.Step) bool { return earlier.Text == step.Text }) {
				continue
			}
			if i == 0 && at > 0 && l.startsInState && shares(journey[at-1].things, l.things) {
				step.Keyword = parse.Then // The leg before made the thing, so its state is checked and not set.
			}
			steps = append(steps, step)
		}
		titles, stations, tags = append(titles, l.title), append(stations, l.requirement+": "+l.title), append(tags, l.criteria...)
	}
	if len(titles) > 3 {
		titles = []string{titles[0], "…", titles[len(titles)-1]}
	}
	s := flowOf(strings.Join(titles, " → "), steps, append(tags, scenario.TagAssumed))
	s.Description = strings.Join(stations, "\n")
	return s
}

func withDistinctNames(scenarios []scenario.Scenario) []scenario.Scenario {
	seen := map[string]int{}
	for i, s := range scenarios {
		if seen[s.Name]++; seen[s.Name] > 1 {
			scenarios[i].Name = fmt.Sprintf("%s (%d)", s.Name, seen[s.Name])
		}
	}
	return scenarios
}

// succeeds tells whether a case can run, and all that it checks is that something works.
func succeeds(c scenario.Case, obligations map[string]coverage.Obligation) bool {
	return len(c.Obligations) > 0 && !slices.Contains(c.Tags, scenario.TagManual) && c.Kind != coverage.Negative && c.Kind != coverage.EdgeCase &&
		!slices.ContainsFunc(c.Obligations, func(id string) bool { return obligations[id].Expect != coverage.Success })
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(term string) bool { return slices.Contains(b, term) })
}
