package coverage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
)

// point is one value of a quantity.
type point struct {
	quantity string
	value    float64
}

func quantityOf(l sentence.Limit) string {
	if l.OnAge() && english.IsPerson(english.HeadWord(l.Subject)) { // Children and adults are bands of one age.
		return "age"
	}
	return english.Key(l.Subject) + "\n" + english.Singular(l.Unit)
}

// tier is a range with what follows from it. Tiers of one family are
// alternatives: prices by weight, grades by score.
type tier struct {
	task                      *task
	limit                     sentence.Limit
	quantity, family, outcome string
}

// tiersOf finds the statements in which one limit alone decides the outcome.
func tiersOf(siblings []*task) []tier {
	var tiers []tier
	for _, t := range siblings {
		for _, s := range t.statements {
			deciding := slices.DeleteFunc(slices.Clone(s.limits), func(l limit) bool { return !l.probed() })
			if len(deciding) != 1 || len(s.parts) == 0 || s.Otherwise != "" || s.Formula.Operator == sentence.Not {
				continue
			}
			l, outcome := deciding[0], t.present(s.parts[0])
			switch {
			case l.condition >= 0 && len(s.Conditions) == 1 && !l.Denied():
			case l.condition < 0 && len(s.Conditions) == 0 && l.Modifies():
				outcome = l.Try("", theSystem, t.person).Outcome
			default:
				continue
			}
			quantity := quantityOf(l.Limit)
			tiers = append(tiers, tier{t, l.Limit, quantity, quantity + "\n" + sentence.Frame(outcome), outcome})
		}
	}
	return tiers
}

// coveredByTier tells whether one of the tiers of a probed quantity says what happens
// at the value. That one probes its own edge, so the assumption can go.
func coveredByTier(tiers []tier, t *task, probed point, denied string) bool {
	family := sync.OnceValue(func() string { return probed.quantity + "\n" + sentence.Frame(denied) })
	return slices.ContainsFunc(tiers, func(other tier) bool {
		if !other.limit.Admits(probed.value) || other.task == t && other.outcome == denied {
			return false
		}
		return other.outcome == denied || other.family == family()
	})
}

// compareLimits asks where the limits of a requirement disagree or leave values open.
func compareLimits(siblings []*task, tiers []tier) {
	compareTiers(tiers)
	type stated struct {
		task  *task
		limit limit
	}
	rules, alike := map[string][]stated{}, map[string]stated{}
	for _, t := range siblings {
		for _, s := range t.statements {
			if rest, l, found := s.withoutLimit(); found {
				first, seen := alike[rest]
				if seen && first.task != t && !slices.Equal(first.limit.Bounds, l.Bounds) && first.limit.Bounds[0].IsLower() == l.Bounds[0].IsLower() && len(l.Bounds) == 1 {
					t.askBeside(first.task, Doubt{"limits", l.Words, first.limit.Words}, Contradiction, l.Words, fmt.Sprintf("%s says %s where %s says %s. Which is right?", t.criterion.ID, quoted(l.Words), first.task.criterion.ID, quoted(first.limit.Words)))
				}
				alike[rest] = stated{t, limit{Limit: l}}
			}
			for _, l := range s.limits {
				if !isDirectRule(l) || len(s.Conditions) > 0 {
					continue
				}
				key := quantityOf(l.Limit) + "\n" + l.Scope() + "\n" + l.Deed()
				if at := slices.IndexFunc(rules[key], func(r stated) bool {
					return r.task != t && shareACase(r.limit.Limit, l.Limit) && disagree(r.limit.Limit, l.Limit)
				}); at >= 0 {
					first := rules[key][at]
					t.askBeside(first.task, Doubt{"limits", l.Words, first.limit.Words}, Contradiction, l.Words, fmt.Sprintf("%s says %s for %s, and %s says %s. Which is right?",
						t.criterion.ID, quoted(l.Words), english.Definite(l.Subject), first.task.criterion.ID, quoted(first.limit.Words)))
				}
				rules[key] = append(rules[key], stated{t, l})
			}
		}
	}
}

// withoutLimit gives the rest of a statement whose one limit is no direct rule.
func (s *statement) withoutLimit() (rest string, l sentence.Limit, found bool) {
	if slices.ContainsFunc(s.limits, isDirectRule) {
		return "", l, false
	}
	return sentence.WithoutLimit(s.Text)
}

// isDirectRule tells a limit that names the values which are allowed.
func isDirectRule(l limit) bool {
	return l.kind == Validity && l.condition < 0 && !l.Modifies() && !l.Refused()
}

// shareACase is false for two limits that each name a case of their own.
func shareACase(a, b sentence.Limit) bool {
	first, second := a.Case(), b.Case()
	return first == "" || second == "" || strings.TrimPrefix(first, "the ") == strings.TrimPrefix(second, "the ")
}

// disagree tells whether one rule refuses a value that the other names as its edge.
func disagree(a, b sentence.Limit) bool {
	refuses := func(rule, other sentence.Limit) bool {
		return slices.ContainsFunc(other.Probes(true), func(p sentence.Probe) bool { return !p.Third && other.Admits(p.Value) && !rule.Admits(p.Value) })
	}
	return refuses(a, b) || refuses(b, a)
}

func compareTiers(tiers []tier) {
	var names []string
	families := map[string][]tier{}
	for _, one := range tiers {
		if families[one.family] == nil {
			names = append(names, one.family)
		}
		families[one.family] = append(families[one.family], one)
	}
	for _, name := range names {
		family := slices.DeleteFunc(families[name], func(one tier) bool { return one.limit.Outside })
		slices.SortStableFunc(family, func(a, b tier) int { return cmp.Compare(a.limit.Lowest(), b.limit.Lowest()) })
		for i := 1; i < len(family); i++ {
			compareNeighbours(family[i-1], family[i], family)
		}
	}
}

func compareNeighbours(low, high tier, family []tier) {
	if english.Key(low.outcome) == english.Key(high.outcome) {
		return
	}
	both := high.limit
	both.Bounds, both.Decimals = slices.Concat(low.limit.Bounds, high.limit.Bounds), max(low.limit.Decimals, high.limit.Decimals)
	where := fmt.Sprintf("%s in %s and %s in %s", quoted(low.limit.Words), low.task.criterion.ID, quoted(high.limit.Words), high.task.criterion.ID)
	if low.task == high.task {
		where = fmt.Sprintf("In %s, %s and %s", high.task.criterion.ID, quoted(low.limit.Words), quoted(high.limit.Words))
	}
	doubt := Doubt{Words: high.limit.Words, RelatedWords: low.limit.Words}
	var open []string
	for _, probe := range both.Probes(false) {
		covered := slices.ContainsFunc(family, func(one tier) bool { return one.limit.Admits(probe.Value) })
		switch amount := both.Amount(probe); {
		case probe.Third:
		case low.limit.Admits(probe.Value) && high.limit.Admits(probe.Value):
			high.task.askBeside(low.task, doubt, Overlap, low.limit.Words+high.limit.Words, fmt.Sprintf("%s both cover %s. Which applies there?", where, amount))
			return
		case !covered && probe.Value > low.limit.Lowest() && probe.Value <= high.limit.Lowest():
			open = append(open, amount)
		}
	}
	if len(open) > 0 {
		amounts := strings.Join(slices.Compact([]string{open[0], open[len(open)-1]}), " to ")
		high.task.askBeside(low.task, doubt, Gap, low.limit.Words+high.limit.Words, fmt.Sprintf("%s leave out %s. What happens there?", where, amounts))
	}
}
