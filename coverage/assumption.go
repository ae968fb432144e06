package coverage

import (
	"cmp"
	"slices"
	"sync"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/parse"
)

// settleAssumptions looks for each assumed check in the requirement's other
// statements. One that gives the outcome after all removes the check, and one that
// says what happens instead replaces the assumption.
func settleAssumptions(siblings []*task, tiers []tier) {
	rules := indexRules(siblings)
	dropStatedProbes(siblings, tiers)
	for _, t := range siblings {
		for i := len(t.checks) - 1; i >= 0; i-- {
			c := &t.checks[i]
			if !c.Assumed || c.denies == "" {
				continue
			}
			switch other := t.ruleFor(c, rules); {
			case other == nil:
			case other.outcome == factOf(c.denies, true):
				t.checks = slices.Delete(t.checks, i, i+1)
			default:
				c.sketch.Steps = other.task.ending(other.statement.parts, inPhase(c.sketch.Steps, parse.Given, parse.When))
				c.Expect, c.Assumed = expectationOf(other.statement.parts), false
				c.Words = english.Join(c.Words+";", other.task.criterion.ID, "says what happens instead")
			}
		}
	}
}

// dropStatedProbes removes the assumed probes of a value for which another statement says what happens.
func dropStatedProbes(siblings []*task, tiers []tier) {
	stated := sync.OnceValue(func() map[string]bool {
		setups := map[string]bool{}
		for _, t := range siblings {
			for i := range t.checks {
				if c := &t.checks[i]; !c.Assumed && c.point != nil {
					setups[c.setup()] = true
				}
			}
		}
		return setups
	})
	byQuantity := map[string][]tier{}
	for _, one := range tiers {
		byQuantity[one.quantity] = append(byQuantity[one.quantity], one)
	}
	ladders := map[string]ladder{}
	for quantity, own := range byQuantity {
		ladders[quantity] = newLadder(own)
	}
	for _, t := range siblings {
		t.checks = slices.DeleteFunc(t.checks, func(c check) bool {
			return c.Assumed && c.point != nil && (len(t.criterion.Steps) > 0 && stated()[c.setup()] || coveredByTier(ladders[c.point.quantity], t, *c.point, c.denies))
		})
	}
}

// ruleIndex has a requirement's rules that have premises.
type ruleIndex struct {
	rules []*rule
	// byRarest gives places in rules, by the premise of each that the fewest others share.
	byRarest map[fact][]int
}

func indexRules(siblings []*task) ruleIndex {
	index, uses := ruleIndex{byRarest: map[fact][]int{}}, map[fact]int{}
	for _, t := range siblings {
		for i, r := range t.stance.rules {
			if len(r.premises) > 0 {
				index.rules = append(index.rules, &t.stance.rules[i])
			}
			for _, premise := range r.premises {
				uses[premise]++
			}
		}
	}
	for i, r := range index.rules {
		rarest := slices.MinFunc(r.premises, func(a, b fact) int { return uses[a] - uses[b] })
		index.byRarest[rarest] = append(index.byRarest[rarest], i)
	}
	return index
}

// under gives the rules whose premises are all among the facts, in the order of their first premises there.
func (index ruleIndex) under(facts []fact) []*rule {
	var places []int
	for _, known := range facts {
		for _, at := range index.byRarest[known] {
			if !slices.ContainsFunc(index.rules[at].premises, func(f fact) bool { return !slices.Contains(facts, f) }) {
				places = append(places, at)
			}
		}
	}
	slices.SortFunc(places, func(a, b int) int {
		return cmp.Or(slices.Index(facts, index.rules[a].premises[0])-slices.Index(facts, index.rules[b].premises[0]), a-b)
	})
	rules := make([]*rule, len(places))
	for i, at := range places {
		rules[i] = index.rules[at]
	}
	return rules
}

// ruleFor finds the rule of another criterion that applies where an assumed check does. It
// prefers one that gives the very outcome which the check denies.
func (t *task) ruleFor(c *check, index ruleIndex) *rule {
	var found *rule
	denied := sync.OnceValue(func() fact { return factOf(c.denies, true) })
	for _, r := range index.under(c.facts) {
		if r.task != t && (found == nil || r.outcome == denied()) && t.departs(c, r) {
			found = r
		}
	}
	return found
}

// departs tells whether another rule is about what makes a check fail, or about
// its outcome. A rule that shares only the event would apply to every row.
func (t *task) departs(c *check, other *rule) bool {
	if factOf(t.present(other.statement.parts[0]), true).key == factOf(c.denies, true).key {
		return true
	}
	for i := range t.checks {
		if positive := &t.checks[i]; positive.main && positive.Reading == c.Reading && positive.facts != nil {
			return slices.ContainsFunc(other.premises, func(f fact) bool { return !slices.Contains(positive.facts, f) })
		}
	}
	return false
}
