package caselist

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Identify gives each case the ID that it had in earlier exports, or else one that no case has had, and
// records the cases. A note names those that were in the last export and are now missing, other than by a cap or a filter.
func (l *Ledger) Identify(ctx context.Context, plan coverage.Plan, cases []scenario.Case) ([]parse.Diagnostic, error) {
	requirements := identity.Of(plan)
	f, err := l.follow(ctx, requirements)
	if err != nil {
		return nil, err
	}
	m := matching{used: map[string]bool{}}
	for _, line := range f.concerned {
		for _, e := range line.Cases {
			m.earlier = append(m.earlier, marked{line, e})
		}
		line.Cases = nil
	}
	signatures, due, omitted := signaturesOf(requirements, f)
	roles := map[string]string{}
	for _, o := range plan.Obligations {
		roles[o.ID] = identity.Digest(4, string(o.Technique), string(o.Kind), string(o.Expect))
	}
	for _, c := range cases {
		e := &entry{Origin: c.ID, Title: identity.Digest(8, c.Title), Steps: stepsDigest(c)}
		if len(c.Obligations) > 0 {
			e.Tries, e.Role = signatures[c.Obligations[0]], roles[c.Obligations[0]]
		}
		m.today = append(m.today, marked{cmp.Or(f.lines[c.Criterion], f.lines[c.Requirement], &criterion{}), e})
	}

	m.pair(func(c marked) mark { return mark{c.line, c.Tries} })
	m.pair(func(c marked) mark { return mark{c.line, cmp.Or(c.Origin, c.ID)} })
	m.pair(func(c marked) mark { return mark{c.line, c.Steps} })
	m.pair(func(c marked) mark { return mark{c.line, c.Title} })
	m.pair(func(c marked) mark { // A limit has moved, and the case for the old edge becomes that for the new one.
		if isOld := c.ID != ""; isOld && (c.Gone || !f.reworded[c.line] || due[mark{c.line, c.Tries}]) {
			return mark{}
		}
		return mark{c.line, c.Role}
	})
	m.pair(func(c marked) mark { // A person's own scenario has been tagged for another criterion.
		if c.Tries != "" {
			return mark{}
		}
		return mark{nil, c.Title + c.Steps}
	})

	missing := m.record(l, omitted)
	for i, c := range m.today {
		cases[i].ID = c.ID
	}
	if len(missing) == 0 {
		return nil, nil
	}
	return []parse.Diagnostic{note("dropped-case", fmt.Sprintf("the last export had %s that this one lacks: %s", words.Count(len(missing), "case"), words.Some(missing, 20)),
		"an import deletes nothing, so retire them in the tool, unless only a lower --level leaves them out")}, nil
}

// signaturesOf gives the signature for each obligation's ID, those that each criterion has, and those of them that were left out.
func signaturesOf(requirements []*identity.Requirement, f following) (signatures map[string]string, due, omitted map[mark]bool) {
	signatures, due, omitted = map[string]string{}, map[mark]bool{}, map[mark]bool{}
	for _, r := range requirements {
		for _, c := range r.Criteria {
			for _, o := range c.Obligations {
				key := mark{f.lines[c.ID], o.Signature}
				signatures[o.ID], due[key], omitted[key] = o.Signature, true, o.Omitted
			}
		}
	}
	return signatures, due, omitted
}

// marked is an entry with its criterion.
type marked struct {
	line *criterion
	*entry
}

// mark is what two cases have in common if they are the same. One with no text matches nothing.
type mark struct {
	line *criterion
	text string
}

type matching struct {
	// today's entries have no ID until they are paired.
	earlier, today []marked
	used           map[string]bool
}

// pair passes on the IDs of those earlier cases that have the mark of one of today's, in order.
func (m *matching) pair(markOf func(marked) mark) {
	free := map[mark][]string{}
	for _, c := range m.earlier {
		if key := markOf(c); key.text != "" {
			free[key] = append(free[key], c.ID)
		}
	}
	for _, c := range m.today {
		if c.ID != "" {
			continue
		}
		ids := free[markOf(c)]
		if at := slices.IndexFunc(ids, func(id string) bool { return !m.used[id] }); at >= 0 {
			c.ID, m.used[ids[at]] = ids[at], true
		}
	}
}

// record gives the new cases their IDs, and puts all into the ledger. It gives the IDs that have just gone.
func (m *matching) record(l *Ledger, omitted map[mark]bool) (missing []string) {
	var gone []marked
	for _, c := range m.earlier {
		if !m.used[c.ID] {
			gone, m.used[c.ID] = append(gone, c), true
		}
	}
	for _, line := range l.criteria { // Only the lines of other documents have cases by now.
		for _, e := range line.Cases {
			m.used[e.ID] = true
		}
	}
	for _, c := range m.today {
		if c.ID == "" {
			c.ID = c.Origin
			for n := 2; m.used[c.ID]; n++ {
				c.ID = fmt.Sprintf("%s-%d", c.Origin, n)
			}
		}
		if m.used[c.ID] = true; c.Origin == c.ID {
			c.Origin = ""
		}
		c.line.Cases = append(c.line.Cases, c.entry)
	}
	for _, c := range gone {
		if !c.Gone && !omitted[mark{c.line, c.Tries}] {
			c.Gone, missing = true, append(missing, c.ID)
		}
		c.line.Cases = append(c.line.Cases, c.entry)
	}
	return missing
}
