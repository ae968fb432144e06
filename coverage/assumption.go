package coverage

import (
	"slices"
	"sync"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/parse"
)

// settleAssumptions looks for each assumed check in the requirement's other
// statements. One that gives the outcome after all removes the check, and one that
// says what happens instead replaces the assumption.
func settleAssumptions(siblings []*task, tiers []tier) {
	rules := map[fact][]rule{}
	for _, t := range siblings {
		for _, r := range t.stance.rules {
			if len(r.premises) > 0 {
				rules[r.premises[0]] = append(rules[r.premises[0]], r)
			}
		}
	}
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
	for _, t := range siblings {
		t.checks = slices.DeleteFunc(t.checks, func(c check) bool {
			return c.Assumed && c.point != nil && (len(t.criterion.Steps) > 0 && stated()[c.setup()] || coveredByTier(byQuantity[c.point.quantity], t, *c.point, c.denies))
		})
	}
}

// ruleFor finds the rule of another criterion that applies where an assumed check does. It
// prefers one that gives the very outcome which the check denies. Rules are by their first premise.
func (t *task) ruleFor(c *check, rules map[fact][]rule) *rule {
	var found *rule
	for _, known := range c.facts {
		for i, r := range rules[known] {
			if r.task == t || slices.ContainsFunc(r.premises, func(f fact) bool { return !slices.Contains(c.facts, f) }) {
				continue
			}
			if (found == nil || r.outcome == factOf(c.denies, true)) && t.departs(c, r) {
				found = &rules[known][i]
			}
		}
	}
	return found
}

// departs tells whether another rule is about what makes a check fail, or about
// its outcome. A rule that shares only the event would apply to every row.
func (t *task) departs(c *check, other rule) bool {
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
