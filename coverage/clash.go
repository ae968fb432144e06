package coverage

import (
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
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
				switch first, capped := rules.add(statedLimit{t, &s.limits[i].Limit}); {
				case first.task != nil:
					t.askBeside(first.task, Doubt{"limits", l.Words, first.Words}, Contradiction, l.Words, fmt.Sprintf("%s says %s for %s, and %s says %s. Which is right?",
						t.criterion.ID, quoted(l.Words), english.Definite(l.Subject), first.task.criterion.ID, quoted(first.Words)))
				case capped:
					t.report(parse.SeverityWarning, "capped", fmt.Sprintf("%s is compared with only the first %d of the other limits on %s, so a contradiction may be missed",
						t.criterion.ID, mostRivals, english.Definite(l.Subject)), "split the limits over several requirements")
				}
			}
		}
	}
}

// directRules holds the limits that name the allowed values, each edge once. A group stops at
// one more than mostRivals, which shows that it is incomplete.
type directRules map[ruleGroup][]statedLimit

// ruleGroup has the rules on one quantity: all of them, or else those for one case, which may be none.
type ruleGroup struct {
	quantity, ownCase string
	all               bool
}

// add files a rule, and finds an earlier one that disagrees with it. Two that each name a case of their own never do.
// Where it finds none, capped tells that it has not tried them all.
func (rules directRules) add(l statedLimit) (first statedLimit, capped bool) {
	quantity := quantityOf(*l.Limit) + "\n" + l.Scope() + "\n" + l.Deed()
	all, own := ruleGroup{quantity: quantity, all: true}, ruleGroup{quantity: quantity, ownCase: l.Case()}
	groups := []ruleGroup{all}
	if own.ownCase != "" {
		groups = []ruleGroup{own, {quantity: quantity}}
	}
	for _, group := range groups {
		rivals := rules[group][:min(len(rules[group]), mostRivals)]
		if at := slices.IndexFunc(rivals, func(r statedLimit) bool { return r.task != l.task && disagree(*r.Limit, *l.Limit) }); at >= 0 {
			first = rivals[at]
			break
		}
		capped = capped || len(rivals) < len(rules[group])
	}
	same := func(r statedLimit) bool {
		return r.Outside == l.Outside && r.Decimals == l.Decimals && slices.Equal(r.Bounds, l.Bounds)
	}
	for _, group := range []ruleGroup{all, own} {
		if len(rules[group]) <= mostRivals && !slices.ContainsFunc(rules[group], same) {
			rules[group] = append(rules[group], l)
		}
	}
	return first, capped
}

// mostRivals bounds the different rules on one quantity that a further one is held against.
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
