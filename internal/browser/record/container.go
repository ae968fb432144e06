package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/lazy"
)

// item is the row or the card that holds an element: one of several that differ in their data.
type item struct {
	node     *dom.Node
	name     string
	texts    []string
	position int
}

func isRow(n *dom.Node) bool {
	return n.Is("tr", "li") || n.Attr("role") == "row" || n.Attr("role") == "listitem"
}

var cardClass = lazy.Regexp(`(?i)(^|[\s_-])(card|item|product|tile|entry|result)($|\s)`)

func isCard(n *dom.Node) bool { return n.Is("article") || cardClass.MatchString(n.Attr("class")) }

// itemOf finds the nearest row or card that says more than the element's own name.
func (s *surveyed) itemOf(n *dom.Node, name string) item {
	// Menus and forms are laid out as lists and tables too.
	isLayout := len(n.LabelElements()) > 0 || n.Closest(func(above *dom.Node) bool { return above.Role() == "navigation" }) != nil
	for above := n; above.Parent != nil && !above.Is("body", "main"); above = above.Parent {
		rows := s.rowsLike(above)
		if above == n && (!isRow(n) && !isCard(n) || isControl(n) || isHeadRow(n) || len(s.textsOf(n)) < 2) {
			continue
		}
		if above != n && (!isRow(above) || isLayout) && !hasTwin(n, above, rows) {
			continue
		}
		if key := s.keyOf(above, n, name, rows); key != "" {
			return item{above, key, s.textsOf(above), slices.Index(rows, above) + 1}
		}
	}
	return item{}
}

// rowsLike gives a node's siblings with its tag, itself included.
func (s *surveyed) rowsLike(n *dom.Node) []*dom.Node {
	if _, known := s.rows[n]; !known {
		byTag := map[string][]*dom.Node{}
		for _, sibling := range n.Parent.Elements() {
			byTag[sibling.Tag] = append(byTag[sibling.Tag], sibling)
		}
		for _, sibling := range n.Parent.Elements() {
			s.rows[sibling] = byTag[sibling.Tag]
		}
	}
	return s.rows[n]
}

// nearRows are as many as it takes to see what repeats.
func nearRows(row *dom.Node, rows []*dom.Node) []*dom.Node {
	const reach = 3
	at := slices.Index(rows, row)
	return slices.Concat(rows[max(0, at-reach):at], rows[at+1:min(len(rows), at+1+reach)])
}

// hasTwin tells whether a row beside this one holds the same element for other data.
func hasTwin(n, row *dom.Node, rows []*dom.Node) bool {
	const largestCard = 150
	if len(row.Descendants()) > largestCard || row.Is("form", "fieldset", "section", "dialog", "nav") && !isCard(row) {
		return false
	}
	return slices.ContainsFunc(nearRows(row, rows), func(other *dom.Node) bool {
		return len(other.Descendants()) <= largestCard && slices.ContainsFunc(other.Descendants(), func(twin *dom.Node) bool {
			switch {
			case twin.Tag != n.Tag:
				return false
			case isCard(row) && isCard(other) && (!isControl(n) || titleOf(row) != "" && titleOf(other) != "" && twin.Attr("class") == n.Attr("class")):
				return twin.Attr("class") == n.Attr("class")
			case !isControl(n):
				return both(testIDOf(n), testIDOf(twin)) || both(n.Attr("class"), twin.Attr("class")) && titleOf(row) != ""
			}
			return nameOf(twin) == nameOf(n) || kindOf(n) == pressable && both(n.Text(), twin.Text()) || both(testIDOf(n), testIDOf(twin))
		})
	})
}

// keyOf gives the text that names a row: its heading, or else the first that the rows beside it lack.
func (s *surveyed) keyOf(row, n *dom.Node, name string, rows []*dom.Node) string {
	own, near := s.textsOf(n), nearRows(row, rows)
	if row == n {
		own, name = nil, ""
	}
	var keys []string
	if title := s.clean(titleOf(row)); slices.Contains(s.textsOf(row), title) {
		keys = append(keys, title)
	}
	keys = slices.DeleteFunc(append(keys, s.textsOf(row)...), func(text string) bool {
		return slices.Contains(own, text) || strings.TrimRight(text, ": *") == name || !strings.ContainsFunc(text, isWordPart) || s.isActionIn(row, text)
	})
	for _, wanted := range []func(rune) bool{unicode.IsLetter, unicode.IsDigit} {
		for _, key := range keys {
			if strings.ContainsFunc(key, wanted) && !slices.ContainsFunc(near, func(other *dom.Node) bool { return slices.Contains(s.textsOf(other), key) }) {
				return key
			}
		}
	}
	if len(keys) == 0 {
		return ""
	}
	return keys[0]
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (s *surveyed) isActionIn(row *dom.Node, text string) bool {
	return slices.ContainsFunc(row.Descendants(), func(n *dom.Node) bool { return n.Is("button") && slices.Contains(s.textsOf(n), text) })
}

func isFrame(n *dom.Node) bool {
	return slices.Contains([]string{"banner", "contentinfo", "navigation"}, n.Role())
}

func (s *surveyed) sectionOf(n *dom.Node) Section {
	for above := range n.Ancestors() {
		section, known := s.names[above]
		if !known {
			section = s.asSection(above)
			s.names[above] = section
		}
		if section != nil {
			return *section
		}
	}
	return Section{}
}

// asSection gives nil for a node that is no section, or that nothing names.
func (s *surveyed) asSection(n *dom.Node) *Section {
	var kind string
	switch role := n.Role(); {
	case isFrame(n):
		return &Section{Kind: "frame", Name: cmp.Or(s.clean(n.Name()), role)}
	case n.Is("form") || role == "form" || role == "search":
		kind = "form"
	case role == "dialog" || role == "alertdialog":
		kind = "dialog"
	case isCard(n):
		kind = "card"
	case n.Is("section", "fieldset", "aside", "details", "table") || role == "region" || role == "tabpanel" || role == "group":
		kind = "part"
	case n.Is("div") && len(n.Elements()) > 1 && n.Elements()[0].Is("h2", "h3", "h4"):
		kind = "part"
	default:
		return nil
	}
	name := cmp.Or(n.Name(), titleOf(n))
	if before := n.Previous(); name == "" && before.Is("h2", "h3", "h4") {
		name = before.Text()
	}
	section := &Section{Kind: kind, Name: s.clean(name), ID: s.clean(cmp.Or(testIDOf(n), n.Attr("id"), n.Attr("name")))}
	if section.Name == "" && (section.ID == "" || kind == "card") && kind != "dialog" {
		return nil
	}
	return section
}

// counterparts gives the elements that stand in the rows of a list as this one does in its own,
// itself included. For a table's head that is all rows, and for an element of no list itself alone.
func counterparts(n *dom.Node) []*dom.Node {
	const deepest = 5
	if table := n.Within("table"); table != nil && isHeadRow(n) {
		return slices.DeleteFunc(slices.Clone(table.Descendants()), func(row *dom.Node) bool { return !row.Is("tr") })
	}
	row, depth := n, 0
	for ; depth < deepest && row.Parent != nil && !row.Is("body", "main"); row, depth = row.Parent, depth+1 {
		var found []*dom.Node
		for _, other := range row.Parent.Elements() {
			within := append([]*dom.Node{other}, other.Descendants()...)
			if at := slices.IndexFunc(within, func(twin *dom.Node) bool { return standsAlike(n, twin, depth, other) }); at >= 0 {
				found = append(found, within[at])
			}
		}
		if len(found) > 1 && slices.Contains(found, n) || isRow(row) {
			return found
		}
	}
	return []*dom.Node{n}
}

// standsAlike tells whether a twin lies as deep within its row as n does, with the same tags on the way.
func standsAlike(n, twin *dom.Node, depth int, row *dom.Node) bool {
	for ; ; n, twin, depth = n.Parent, twin.Parent, depth-1 {
		if twin == nil || twin.Tag != n.Tag {
			return false
		}
		if depth == 0 {
			return twin == row && !n.Is("td") && (isRow(n) && isHeadRow(n) == isHeadRow(twin) || !isRow(n) && firstClass(n) == firstClass(twin))
		}
		if firstClass(n) != firstClass(twin) || n.Is("td") && slices.Index(n.Parent.Elements(), n) != slices.Index(twin.Parent.Elements(), twin) {
			return false
		}
	}
}

func isHeadRow(n *dom.Node) bool {
	return n.Is("tr") && !slices.ContainsFunc(n.Children, func(cell *dom.Node) bool { return cell.Is("td") })
}

func firstClass(n *dom.Node) string {
	first, _, _ := strings.Cut(strings.TrimSpace(n.Attr("class")), " ")
	return first
}
