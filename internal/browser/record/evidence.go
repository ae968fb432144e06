package record

import (
	"fmt"
	"math"

	"github.com/qagen/qagen/internal/browser/locator"
)

func (q *inquiry) matchOf(c *candidate, found locator.Locator) Match {
	confidence := 0.5
	if c.proven {
		const fullScore = 12
		confidence = math.Round(70+29*min(max(c.score, 0)/fullScore, 1)) / 100
	}
	return Match{Locator: found, Confidence: confidence, Evidence: q.evidenceFor(c), Node: c.node}
}

// evidenceFor lists what changed, and then what shows the element to be the same.
func (q *inquiry) evidenceFor(c *candidate) []string {
	old := q.entry.Element
	var facts []string
	note := func(holds bool, format string, arguments ...any) {
		if holds {
			facts = append(facts, fmt.Sprintf(format, arguments...))
		}
	}
	note(len(q.found) > 1, "the locator now finds %d elements", len(q.found))
	for _, change := range [][3]string{
		{"name", old.Name, c.Name}, {"test ID", old.TestID, c.TestID}, {"id", old.ID, c.ID}, {"name attribute", old.Field, c.Field},
		{"placeholder", old.Placeholder, c.Placeholder}, {"tag", old.Tag, c.Tag}, {"class", old.Class, c.Class},
	} {
		note(change[1] != change[2] && change[1] != "" && change[2] != "", "its %s changed from %q to %q", change[0], change[1], change[2])
		note(change[1] != "" && change[2] == "", "it lost its %s %q", change[0], change[1])
	}
	note(c.likeness.name == same, "it has the same name, %q", c.Name)
	note(c.likeness.name == alike, "the two names mean the same")
	for _, a := range c.anchors {
		note(true, "it has the same %s, %q", anchorNames[a], c.anchor(a))
	}
	note(len(c.anchors) == 0 && c.echo >= extended, "its identifiers have the same words")
	note(c.job && c.Only == "submit", "it is still the only button that submits its form")
	note(c.job && c.Only != "submit", "it is still the only %q element there", c.Only)
	note(c.sameText && !q.readsText, "it has the same text")
	note(c.sameItem, "it still belongs to %q", old.Item)
	note(c.sameSection && !c.sameItem, "it is still in %s", c.Section)
	note(c.neighbours == 2, "it has the same neighbours")
	note(c.neighbours == 1, "it has one of the same neighbours")
	note(len(q.others) > 0, "it is none of the other elements that were recorded with it")
	return facts
}
