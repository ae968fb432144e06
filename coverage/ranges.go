package coverage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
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

// extent gives two values beyond which the tier admits none.
func (one *tier) extent() (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	for _, bound := range one.limit.Bounds {
		if !one.limit.Outside && bound.Op != "<" && bound.Op != "<=" {
			least = max(least, bound.Value)
		}
		if !one.limit.Outside && !bound.IsLower() {
			most = min(most, bound.Value)
		}
	}
	return least, most
}

// ladder finds the tiers that admit a value, without asking each of a long list.
type ladder []rung

type rung struct {
	*tier
	// least rises along a ladder, and reach is the most that this rung or an earlier one admits.
	least, reach float64
}

func newLadder(tiers []tier) ladder {
	rungs := make(ladder, len(tiers))
	for i := range tiers {
		least, most := tiers[i].extent()
		rungs[i] = rung{&tiers[i], least, most}
	}
	slices.SortFunc(rungs, func(a, b rung) int { return cmp.Compare(a.least, b.least) })
	for i := 1; i < len(rungs); i++ {
		rungs[i].reach = max(rungs[i].reach, rungs[i-1].reach)
	}
	return rungs
}

// admits tells whether one of the tiers that count admits a value.
func (rungs ladder) admits(value float64, counts func(*tier) bool) bool {
	above := sort.Search(len(rungs), func(i int) bool { return rungs[i].least > value })
	for i := above - 1; i >= 0 && rungs[i].reach >= value; i-- {
		if rungs[i].limit.Admits(value) && counts(rungs[i].tier) {
			return true
		}
	}
	return false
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
func coveredByTier(tiers ladder, t *task, probed point, denied string) bool {
	family := sync.OnceValue(func() string { return probed.quantity + "\n" + sentence.Frame(denied) })
	return tiers.admits(probed.value, func(other *tier) bool {
		if other.outcome == denied {
			return other.task != t
		}
		return other.family == family()
	})
}

// compareTiers asks where the tiers of a family overlap or leave values open.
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
		for i, rungs := 1, newLadder(family); i < len(family); i++ {
			compareNeighbours(family[i-1], family[i], rungs)
		}
	}
}

func compareNeighbours(low, high tier, family ladder) {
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
		covered := family.admits(probe.Value, func(*tier) bool { return true })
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
