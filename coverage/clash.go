package coverage

import (
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
)

// statedLimit is a limit with the criterion that states it.
type statedLimit struct {
	task *task
	*sentence.Limit
}

// compareLimits asks where the limits of a requirement disagree.
func compareLimits(siblings []*task) {
	rules, alike := directRules{}, map[string]statedLimit{}
	for _, t := range siblings {
		for _, s := range t.statements {
			if l := s.sole; l != nil {
				first, seen := alike[s.rest]
				if seen && first.task != t && !slices.Equal(first.Bounds, l.Bounds) && first.Bounds[0].IsLower() == l.Bounds[0].IsLower() && len(l.Bounds) == 1 {
					t.askBeside(first.task, Doubt{"limits", l.Words, first.Words}, Contradiction, l.Words, fmt.Sprintf("%s says %s where %s says %s. Which is right?", t.criterion.ID, quoted(l.Words), first.task.criterion.ID, quoted(first.Words)))
				}
				alike[s.rest] = statedLimit{t, l}
			}
			for i, l := range s.limits {
				if !isDirectRule(l) || len(s.Conditions) > 0 {
					continue
				}
				if first, clashes := rules.add(statedLimit{t, &s.limits[i].Limit}); clashes {
					t.askBeside(first.task, Doubt{"limits", l.Words, first.Words}, Contradiction, l.Words, fmt.Sprintf("%s says %s for %s, and %s says %s. Which is right?",
						t.criterion.ID, quoted(l.Words), english.Definite(l.Subject), first.task.criterion.ID, quoted(first.Words)))
				}
			}
		}
	}
}

// directRules holds the limits that name the allowed values, each edge once.
type directRules map[ruleGroup][]statedLimit

// ruleGroup has the rules on one quantity: all of them, or else those for one case, which may be none.
type ruleGroup struct {
	quantity, ownCase string
	all               bool
}

// add files a rule, and finds an earlier one that disagrees with it. Two that each name a case of their own never do.
func (rules directRules) add(l statedLimit) (first statedLimit, clashes bool) {
	quantity := quantityOf(*l.Limit) + "\n" + l.Scope() + "\n" + l.Deed()
	all, own := ruleGroup{quantity: quantity, all: true}, ruleGroup{quantity: quantity, ownCase: l.Case()}
	rivals := rules[all]
	if own.ownCase != "" {
		rivals = slices.Concat(rules[own], rules[ruleGroup{quantity: quantity}])
	}
	if at := slices.IndexFunc(rivals, func(r statedLimit) bool { return r.task != l.task && disagree(*r.Limit, *l.Limit) }); at >= 0 {
		first, clashes = rivals[at], true
	}
	same := func(r statedLimit) bool {
		return r.Outside == l.Outside && r.Decimals == l.Decimals && slices.Equal(r.Bounds, l.Bounds)
	}
	for _, group := range []ruleGroup{all, own} {
		if len(rules[group]) < mostRivals && !slices.ContainsFunc(rules[group], same) {
			rules[group] = append(rules[group], l)
		}
	}
	return first, clashes
}

// mostRivals bounds the different rules on one quantity that a further one is held against.
// So many have long since raised their questions.
const mostRivals = 100

func (s *statement) findSoleLimit() {
	if slices.ContainsFunc(s.limits, isDirectRule) {
		return
	}
	if rest, l, found := sentence.WithoutLimit(s.Text); found {
		s.rest, s.sole = rest, new(l)
	}
}

// isDirectRule tells a limit that names the values which are allowed.
func isDirectRule(l limit) bool {
	return l.kind == Validity && l.condition < 0 && !l.Modifies() && !l.Refused()
}

// disagree tells whether one rule refuses a value that the other names as its edge.
func disagree(a, b sentence.Limit) bool {
	refuses := func(rule, other sentence.Limit) bool {
		return slices.ContainsFunc(other.Probes(true), func(p sentence.Probe) bool { return !p.Third && other.Admits(p.Value) && !rule.Admits(p.Value) })
	}
	return refuses(a, b) || refuses(b, a)
}
