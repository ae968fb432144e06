package record

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/lists"
)

// margin is the least lead that tells two candidates apart. Neighbours and classes alone do not reach it.
const margin = 1.55

// choose gives the one candidate that is proven to be the element.
func (q *inquiry) choose() (*candidate, error) {
	proven := slices.DeleteFunc(slices.Clone(q.candidates), func(c *candidate) bool { return c.objection != "" || !c.proven })
	if len(proven) == 0 {
		return nil, q.whyNone()
	}
	best := proven[0]
	for _, next := range proven[1:] {
		nested := best.kind == content && (best.node.Contains(next.node) || next.node.Contains(best.node))
		inList := q.many && q.entry.List && slices.Contains(counterparts(best.node), next.node)
		if best.score-next.score < margin && !nested && !inList {
			return nil, refuse(Ambiguous, "both %s and %s could be the recorded %s", best.Element, next.Element, q.target)
		}
	}
	return best, nil
}

// doubtful gives the candidates that stand in the element's place with nothing against them.
func (q *inquiry) doubtful() []*candidate {
	return slices.DeleteFunc(slices.Clone(q.candidates), func(c *candidate) bool {
		placed := c.inPlace() || c.job || c.echo >= extended && c.neighbours > 0
		looksAlike := c.kind == pressable && c.likeness.name == extended && q.lostHooks(c)
		return c.objection != "" || looksAlike || c.Hidden || !placed || c.diverted
	})
}

func (q *inquiry) whyNone() error {
	if own, _ := q.texts(); len(own) > 0 && q.reads && q.target.kind == content && len(q.found) == 0 {
		return refuse(Changed, "the text %q is what the test checks, and the recorded element no longer says it", q.now.page.Mask(own[0].Value))
	}
	if doubtful := q.doubtful(); len(doubtful) > 0 {
		return refuse(Unsure, "%s stands where %s stood, but too little else says that it is the same", doubtful[0].Element, q.target)
	}
	if len(q.candidates) > 0 {
		likest := slices.MaxFunc(q.candidates, func(a, b *candidate) int { return cmp.Compare(q.resemblance(a), q.resemblance(b)) })
		if likest.objection != "" && q.resemblance(likest) > 2 {
			return refuse(Gone, "%s is gone; %s is not it: %s", q.target, likest.Element, likest.objection)
		}
	}
	return refuse(Gone, "%s is gone", q.target)
}

// resemblance is how readily a person would take the candidate for the element.
func (q *inquiry) resemblance(c *candidate) int {
	words := q.target.name.words
	sharesWord := len(lists.Without(words, c.seen.name.words)) < len(words)
	return c.neighbours + count(c.sameTag, c.sameClass, c.sameSection, c.job, len(c.anchors) > 0) + 2*count(sharesWord || c.likeness.name >= extended)
}

// intruder says why a locator's new, second element may itself be the fault, or gives "".
// Narrowing the locator would then hide an error message, or a row too many.
func (q *inquiry) intruder(best *candidate) string {
	if len(q.found) < 2 || q.many {
		return ""
	}
	inRow := func(e *seen) bool { return e.Item != "" || e.node.Closest(isRow) != nil && e.Section.Kind != "frame" }
	for _, n := range q.found {
		other := q.now.of(subjectOf(n, q.entry.call))
		if best.node.Contains(other.node) || other.node.Contains(best.node) {
			continue
		}
		isCopy := other.Tag == best.Tag && other.Class == best.Class
		switch {
		case isCopy && inRow(other) && inRow(best.seen) && (other.Name == best.Name || best.kind == content),
			isCopy && q.reads && best.kind == content && other.Name == best.Name && slices.Contains(counterparts(best.node), other.node):
			return "the locator now finds " + other.String() + " too: the list has grown"
		case q.reads && other.kind == content && (other.Role == "alert" || slices.Contains(slices.Concat(statesOf(other.Class), other.text.senses), "error")):
			return "the locator now finds " + other.String() + " too, which may report a fault"
		}
	}
	return ""
}
