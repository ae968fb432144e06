package coverage

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/parse"
)

var priorities = []parse.Priority{parse.Critical, parse.High, parse.Medium, parse.Low}

// candidate is an obligation with its turn among those of its criterion.
type candidate struct {
	*Obligation
	turn int
	kept bool
}

// choose applies the level, the kinds and the cap. What a level does not ask for
// is not omitted: it was never due.
func choose(tasks []*task, options *Options) (kept, omitted []Obligation) {
	var all []candidate
	for _, t := range tasks {
		all = t.appendCandidates(all)
	}
	var wanted []*candidate
	for i := range all {
		if all[i].kept {
			wanted = append(wanted, &all[i])
		}
	}
	if options.Max > 0 && len(wanted) > options.Max {
		slices.SortStableFunc(wanted, func(a, b *candidate) int {
			return cmp.Or(min(a.turn, 1)-min(b.turn, 1), slices.Index(priorities, a.Priority)-slices.Index(priorities, b.Priority), a.turn-b.turn)
		})
		for _, c := range wanted[options.Max:] {
			c.kept = false
		}
		wanted = wanted[:options.Max]
	}
	kept = slices.Grow(kept, len(wanted))
	for _, c := range all {
		if c.kept {
			kept = append(kept, *c.Obligation)
		} else {
			omitted = append(omitted, *c.Obligation)
		}
	}
	return kept, omitted
}

func (t *task) appendCandidates(candidates []candidate) []candidate {
	kinds := t.options.Kinds
	due := make([]*check, 0, 16)
	for i := range t.checks {
		if c := &t.checks[i]; t.options.due(c.deep, c.Kind) {
			due = append(due, c)
		}
	}
	wanted := func(c *check) bool {
		return len(kinds) == 0 || slices.Contains(kinds, c.Kind) || c.Expect == Refusal && slices.Contains(kinds, Negative)
	}
	first := slices.IndexFunc(due, func(c *check) bool { return c.main && !c.deep && wanted(c) })
	if first < 0 {
		first = max(slices.IndexFunc(due, wanted), 0)
	}
	for i, c := range due {
		switch {
		case i == first:
			candidates = append(candidates, candidate{&c.Obligation, 0, wanted(c)})
		case t.options.Level != Quick:
			candidates = append(candidates, candidate{&c.Obligation, i + 1, wanted(c)})
		}
	}
	return candidates
}
