package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
)

// inquiry is one search for a recorded element.
type inquiry struct {
	demand
	entry Entry
	// target and others are the old page's.
	target *seen
	others []*seen
	now    *surveyed
	// found is what the old locator finds now.
	found []*dom.Node
	// candidates are the new page's elements of the target's kind, the likest first.
	candidates []*candidate
}

func inquire(entry Entry, page *dom.Page) (*inquiry, error) {
	if entry.call == nil {
		return nil, refuse(NoLocator, "the entry belongs to no call")
	}
	q := &inquiry{demand: demandOf(entry.call), entry: entry}
	if q.absence {
		return nil, refuse(StillThere, "the test expects to find nothing, which a wrong locator would make true")
	}
	if page != nil && len(q.frame) > 0 {
		roots, _ := page.SelectParts(q.frame) // A frame that is not known is as good as gone.
		if len(roots) == 0 {
			return nil, refuse(Gone, "the frame of %s is gone", entry.Element)
		}
		page = roots[0].Page()
	}
	if page == nil {
		return nil, refuse(OtherPage, "the trace has no page at the failure")
	}
	q.now = survey(page)
	if len(q.parts) > 0 {
		q.found, _ = page.SelectParts(q.parts) // The call has failed, so what we cannot evaluate counts as lost.
	}
	if err := q.samePage(); err != nil && len(q.found) != 1 {
		return nil, err
	}
	q.recall()
	q.weigh()
	q.pairOthers()
	return q, nil
}

// recall prepares the old page's elements, without whatever gives away the expected value.
func (q *inquiry) recall() {
	element := q.entry.Element
	if q.readsText && !q.many && q.holdsExpected(element.Name) {
		element.Name = ""
	}
	if q.readsText && !q.many && slices.ContainsFunc(q.expected, func(text string) bool { return strings.EqualFold(text, element.Item) }) {
		element.Item = ""
	}
	q.target = prepare(element)
	for _, other := range q.entry.Others {
		q.others = append(q.others, prepare(other))
	}
	markShared(append([]*seen{q.target}, q.others...))
}

func (q *inquiry) weigh() {
	for _, e := range q.now.elements {
		if e.kind != q.target.kind {
			continue
		}
		c := &candidate{seen: e, likeness: compare(q.target, e)}
		if q.readsText && !q.many && c.sameText && strings.ContainsFunc(e.Text, isWordPart) && q.target.Name == "" {
			c.score -= textScore
		}
		c.objection, c.proven = q.objectionTo(c), q.proves(c)
		if len(q.found) > 1 && !q.many && c.objection == "" && !slices.ContainsFunc(q.found, e.node.Contains) && !c.hasOwnAnchor() {
			c.proven = false
		}
		q.candidates = append(q.candidates, c)
	}
	slices.SortStableFunc(q.candidates, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
}

// pairOthers matches the old page's other elements to the new page's, one to one and the likest
// first. A candidate that one of them explains as well as the target does is that other element.
func (q *inquiry) pairOthers() {
	type pair struct {
		other *seen
		c     *candidate
		score float64
		named bool
	}
	const least, lead = 1.5, 0.35
	var pairs []pair
	for _, other := range q.others {
		for _, c := range q.candidates {
			if l := compare(other, c.seen); l.score >= least && l.score > c.score-lead {
				pairs = append(pairs, pair{other, c, l.score, l.name >= alike})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	placed, taken := map[*seen]*dom.Node{}, map[*candidate]bool{}
	for _, p := range pairs {
		// An element that has its match may still explain its own new wrapper, or a copy of itself.
		at := placed[p.other]
		wraps := at != nil && (at.Contains(p.c.node) || p.c.node.Contains(at)) && p.score > p.c.score+lead
		if at != nil && !wraps && (!p.named || p.score < p.c.score+margin) || taken[p.c] || q.many && q.entry.List && p.score < p.c.score+lead {
			continue
		}
		placed[p.other], taken[p.c] = cmp.Or(at, p.c.node), at == nil
		p.c.objection = "it is the " + p.other.String() + " that was there beside the recorded element"
	}
}

func (q *inquiry) candidateFor(n *dom.Node) *candidate {
	if at := slices.IndexFunc(q.candidates, func(c *candidate) bool { return c.node == n }); at >= 0 {
		return q.candidates[at]
	}
	return nil
}
