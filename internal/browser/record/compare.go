package record

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
)

// anchor is an attribute that a page gives to one element, and that rewording leaves alone.
type anchor int

const (
	byTestID anchor = iota
	byID
	byField
	byLink
	byPlaceholder
	anchors
)

var anchorNames = [anchors]string{"test ID", "id", "name attribute", "destination", "placeholder"}

// countedID is an id that a framework hands out in order, so that a neighbour may inherit it.
var countedID = lazy.Regexp(`^[:«_]r|[{]|\d$`)

func (s *seen) anchor(a anchor) string {
	switch a {
	case byTestID:
		return s.TestID
	case byID:
		return s.ID
	case byField:
		return s.Field
	case byPlaceholder:
		return s.Placeholder
	}
	if s.submits() {
		return ""
	}
	return s.Does
}

func (s *seen) submits() bool { return strings.HasPrefix(s.Does, "submit ") }

func markShared(elements []*seen) {
	type value struct {
		kind       kind
		item, text string
	}
	for a := range anchors {
		counts := map[value]int{}
		for _, e := range elements {
			counts[value{e.kind, e.Item, e.anchor(a)}]++
		}
		for _, e := range elements {
			e.shared[a] = counts[value{e.kind, e.Item, e.anchor(a)}] > 1
		}
	}
}

// likeness is what an element of the old page and one of the new have in common.
type likeness struct {
	name relation
	// anchors are those that it kept, and that no other element has.
	anchors []anchor
	// echo is how the words of their identifiers compare: "total" and "order-total".
	echo relation
	// job is true where each is the only one of its sort in the same place: the form's submit button.
	job bool
	// diverted is true where it leads or submits somewhere else.
	diverted bool
	// neighbours counts the same ones, of two.
	neighbours                        int
	sameTag, sameClass, sameText      bool
	sameItem, sameSection, sameFields bool
	// score ranks candidates. It never admits one.
	score float64
}

const textScore = 1.5

var nameScores = map[relation]float64{opposed: -4, swapped: -1, extended: 2, alike: 4, same: 6}

func compare(old, now *seen) likeness {
	l := likeness{
		name: nameRelation(old, now), echo: echoOf(old, now), diverted: isDiverted(old, now),
		sameTag: old.Tag == now.Tag && old.Type == now.Type, sameClass: both(old.Class, now.Class), sameText: both(old.Text, now.Text),
		sameItem: old.Item != "" && holdsItem(now, old.Item), sameSection: sameSection(old.Section, now.Section),
		sameFields: overlap(old.Fields, now.Fields), neighbours: count(old.Before == now.Before, old.After == now.After),
	}
	for a := range anchors {
		value := old.anchor(a)
		counted := a <= byID && countedID.MatchString(value) && l.name < extended && l.name != unnamed && (l.neighbours == 0 || l.neighbours == 1 && old.kind == pressable)
		if both(value, now.anchor(a)) && !old.shared[a] && !now.shared[a] && !counted {
			l.anchors = append(l.anchors, a)
		}
	}
	sameForm := both(old.Form, now.Form) || l.sameFields || old.Form+now.Form == "" && old.Section == now.Section
	l.job = both(old.Only, now.Only) && !l.diverted && (sameForm || l.sameSection || old.kind == content)
	l.score = nameScores[l.name] + 3*float64(min(len(l.anchors), 2)) + max(0, nameScores[l.echo])/3 + 0.4*float64(l.neighbours) +
		worth(l.job, 1) + worth(l.diverted, -1) + worth(l.sameTag, 0.5) + worth(both(old.Role, now.Role), 0.5) + worth(l.sameClass, 0.7) +
		worth(l.sameItem, 3) + worth(old.Item != "" && now.Item != "" && !l.sameItem, -8) + worth(l.sameSection, 2) +
		worth(both(old.Does, now.Does), 1) + worth(l.sameText, textScore) + worth(old.Hidden != now.Hidden, -1.6) +
		worth(l.name == same && !slices.Equal(old.name.numbers, now.name.numbers), -2)
	return l
}

// nameRelation lets a name take up a word of the element's own identifiers: "Submit" on #refund may become "Request refund".
// It may take up its section's: "City" under "Shipping" may become "Shipping city", and "Add" under "Guests" "Add guest".
func nameRelation(old, now *seen) relation {
	r := relate(old.name, now.name)
	if r == swapped && (old.kind == field || old.kind == pressable) && len(lists.Without(old.name.senses, now.name.senses)) == 0 &&
		len(lists.Without(now.name.senses, slices.Concat(old.name.senses, meaningOf(old.Section.Name).senses))) == 0 {
		return extended
	}
	if r != opposed || contradicts(old.name, now.name) {
		return r
	}
	explained := old.name
	for _, hook := range old.hooks {
		explained.senses = slices.Concat(explained.senses, lists.Without(now.name.senses, lists.Without(now.name.senses, hook.senses)))
	}
	return min(extended, relate(explained, now.name))
}

// inPlace tells whether the element stands where the old one stood, and looks like it.
func (l likeness) inPlace() bool {
	return l.sameTag && (l.neighbours == 2 || l.neighbours == 1 && l.sameClass)
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

func worth(holds bool, points float64) float64 {
	if holds {
		return points
	}
	return 0
}

// echoOf gives the best relation between the identifiers, or opposed if that is all there is to say.
func echoOf(old, now *seen) relation {
	best, against := unnamed, false
	for _, a := range old.hooks {
		for _, b := range now.hooks {
			r := relate(a, b)
			if len(a.numbers) > 0 && len(b.numbers) > 0 && !slices.Equal(a.numbers, b.numbers) {
				r = min(r, reworded)
			}
			best, against = max(best, r), against || warnsOf(a, b)
		}
	}
	if against && best < alike {
		return opposed
	}
	return best
}

// isDiverted lets a button become a link to the same place, and the other way round.
func isDiverted(old, now *seen) bool {
	a, b := strings.TrimPrefix(old.Does, "submit "), strings.TrimPrefix(now.Does, "submit ")
	if old.Does == "" || now.Does == "" {
		return old.submits() && now.Tag != "a" && now.Fields+now.Form != "" || old.Does == "reset" || now.Does == "reset"
	}
	if old.Item != "" || strings.Contains(a, "/") {
		a, b = withoutNumbers(a), withoutNumbers(b)
	}
	return a != b
}

func sameSection(a, b Section) bool {
	return a.Kind != "" && (both(a.ID, b.ID) && a.Kind != "card" || both(a.Name, b.Name) || a == b)
}

// overlap tells whether two lists share at least half of the shorter one's words.
func overlap(these, those string) bool {
	a, b := strings.Fields(these), strings.Fields(those)
	common := len(a) - len(lists.Without(a, b))
	return common > 0 && 2*common >= min(len(a), len(b))
}

// holdsItem tells whether an element belongs to the row or the card with a name.
func holdsItem(now *seen, name string) bool {
	return strings.EqualFold(now.Item, name) || slices.Contains(now.itemTexts, name)
}
