package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/words"
)

// seen is an element, ready to be compared. One from the record has no node.
type seen struct {
	Element
	node *dom.Node
	kind kind
	// name and text are the meanings of Name and Text, and hooks those of its test ID, id and name attribute.
	name, text meaning
	hooks      []meaning
	// itemTexts are all that its row or card holds.
	itemTexts []string
	// shared has those of its anchors that another element of its page has too.
	shared map[anchor]bool
}

func prepare(e Element) *seen {
	s := &seen{Element: e, kind: e.kind(), name: meaningOf(e.Name), text: meaningOf(e.Text), shared: map[anchor]bool{}}
	s.name.isCommand = s.kind == pressable
	if prompted := lists.Without(s.name.senses, []string{"choose", "enter"}); s.kind == field && len(prompted) > 0 {
		s.name.senses = prompted // "Choose a room" asks for what "Room" does.
	}
	for _, hook := range []string{e.TestID, e.ID, e.Field} {
		if m := meaningOfHook(hook); !m.empty() {
			m.isCommand = s.name.isCommand
			s.hooks = append(s.hooks, m)
		}
	}
	return s
}

// surveyed is the elements of a page that a test could mean.
type surveyed struct {
	page     *dom.Page
	elements []*seen
	byNode   map[*dom.Node]*seen
	// leaves are the shown controls and texts, in order, which are each other's neighbours.
	leaves []*dom.Node
	texts  map[*dom.Node][]string
	rows   map[*dom.Node][]*dom.Node
	names  map[*dom.Node]*Section
	roles  map[string]int
}

func survey(page *dom.Page) *surveyed {
	s := &surveyed{
		page: page, byNode: map[*dom.Node]*seen{}, texts: map[*dom.Node][]string{}, rows: map[*dom.Node][]*dom.Node{},
		names: map[*dom.Node]*Section{}, roles: map[string]int{},
	}
	var notable []*dom.Node
	for _, n := range page.Elements() {
		if !isNotable(n) {
			continue
		}
		notable = append(notable, n)
		if !n.Hidden() && (isControl(n) || ownText(n) != "" && !inLabel(n)) {
			s.leaves = append(s.leaves, n)
		}
		if !n.Hidden() && n.Text() != "" {
			s.roles[singularRole(n)]++
		}
	}
	for _, n := range notable {
		s.elements = append(s.elements, s.of(n))
	}
	markShared(s.elements)
	return s
}

func kindOf(n *dom.Node) kind { return Element{Tag: n.Tag, Role: n.Role(), Type: typeOf(n)}.kind() }

// scripted is the type of a plain element with a click handler, which stands in for a button.
const scripted = "onclick"

func typeOf(n *dom.Node) string {
	if n.Has("onclick") && n.Is("div", "span") && len(n.Descendants()) <= 2 && n.Role() == "" {
		return scripted
	}
	return n.InputType()
}

func isControl(n *dom.Node) bool { return n.Tag != "" && kindOf(n) != content }

func inLabel(n *dom.Node) bool { return n.Is("label") || n.Within("label") != nil }

func isNotable(n *dom.Node) bool {
	switch {
	case n.Is("html", "head", "body", "script", "style", "template", "br") || n.InputType() == "hidden":
		return false
	case n.Within("head", "select", "datalist", "svg", "textarea") != nil:
		return false
	case isControl(n) || testIDOf(n) != "" || n.Attr("id") != "":
		return true
	case n.Parent.Closest(func(above *dom.Node) bool { return kindOf(above) == pressable }) != nil:
		return n.Attr("class") != "" && n.Text() != ""
	}
	return ownText(n) != "" || n.Attr("class") != "" || n.Is("form") || n.Role() != "" && n.Role() != "rowgroup"
}

func ownText(n *dom.Node) string {
	var parts []string
	for _, child := range n.Children {
		parts = append(parts, strings.Fields(child.Data)...)
	}
	return strings.Join(parts, " ")
}

func testIDOf(n *dom.Node) string {
	return cmp.Or(n.Attr(n.Page().TestIDAttribute), n.Attr("data-testid"), n.Attr("data-test-id"), n.Attr("data-test"), n.Attr("data-cy"), n.Attr("data-qa"))
}

const longestText = 60

// clean makes a text of the page fit for the record.
func (s *surveyed) clean(text string) string {
	return dom.Clip(s.page.Mask(words.OneLine(text)), longestText)
}

// of describes a node, also one that is not among the elements.
func (s *surveyed) of(n *dom.Node) *seen {
	if known := s.byNode[n]; known != nil {
		return known
	}
	e := Element{
		Tag: n.Tag, Role: n.Role(), Name: s.clean(nameOf(n)), TestID: s.clean(testIDOf(n)), ID: s.clean(n.Attr("id")),
		Field: s.clean(n.Attr("name")), Type: typeOf(n), Class: s.clean(n.Attr("class")),
		Placeholder: s.clean(n.Attr("placeholder")), Does: s.effectOf(n), Only: s.onlyOf(n), Section: s.sectionOf(n), Hidden: n.Hidden(),
	}
	switch e.kind() {
	case content:
		if !isEditable(n) {
			e.Text = withoutNumbers(s.clean(strings.Join(s.textsOf(n), " ")))
		}
	case pressable, toggle:
		if e.Field != "" && n.Has("value") {
			e.Field += "=" + s.clean(n.Attr("value"))
		}
	}
	if form := formOf(n); form != nil {
		e.Form, e.Fields = s.destination(form.Attr("action")), s.fieldsOf(form)
	}
	e.Before, e.After = s.neighboursOf(n)
	item := s.itemOf(n, e.Name)
	e.Item, e.Position = item.name, item.position
	described := prepare(e)
	described.node, described.itemTexts, s.byNode[n] = n, item.texts, described
	return described
}

func isEditable(n *dom.Node) bool {
	return n.Closest(func(above *dom.Node) bool { return above.Is("textarea") || above.Has("contenteditable") }) != nil
}

// textsOf gives the masked texts within a node, the first hundred at most, without those of fields.
func (s *surveyed) textsOf(n *dom.Node) []string {
	const most = 100
	texts, known := s.texts[n]
	if known {
		return texts
	}
	for _, child := range n.Children {
		switch {
		case len(texts) >= most || child.Is("script", "style", "select", "textarea") || child.Has("contenteditable"):
		case child.Tag == "" && strings.TrimSpace(child.Data) != "":
			texts = append(texts, s.clean(child.Data))
		case child.Tag != "" && (!child.Hidden() || n.Hidden()):
			texts = append(texts, s.textsOf(child)...)
		}
	}
	s.texts[n] = texts
	return texts
}

func (s *surveyed) neighboursOf(n *dom.Node) (before, after string) {
	const longest = 30
	name := func(leaf *dom.Node) string {
		if isControl(leaf) {
			return dom.Clip(withoutNumbers(s.clean(nameOf(leaf))), longest)
		}
		if isEditable(leaf) {
			return ""
		}
		return dom.Clip(withoutNumbers(s.clean(ownText(leaf))), longest)
	}
	apart := func(leaf *dom.Node) bool { return !n.Contains(leaf) && !leaf.Contains(n) }
	at, _ := slices.BinarySearchFunc(s.leaves, n.Order(), func(leaf *dom.Node, order int) int { return leaf.Order() - order })
	for _, leaf := range slices.Backward(s.leaves[:at]) {
		if apart(leaf) {
			before = name(leaf)
			break
		}
	}
	if next := slices.IndexFunc(s.leaves[at:], apart); next >= 0 {
		after = name(s.leaves[at+next])
	}
	return before, after
}

// share gives the part of some recorded elements that the page still has, or 1 of none.
func (s *surveyed) share(recorded []Element) float64 {
	if len(recorded) == 0 {
		return 1
	}
	left := 0
	for _, e := range recorded {
		if slices.ContainsFunc(s.elements, func(now *seen) bool {
			return e.Tag == now.Tag && (both(e.ID, now.ID) || both(e.TestID, now.TestID) || both(e.Field, now.Field) || both(e.Text, now.Text) ||
				both(e.Name, now.Name) || e.Name+e.Text+now.Name+now.Text == "")
		}) {
			left++
		}
	}
	return float64(left) / float64(len(recorded))
}

// both tells whether two values are the same and not empty.
func both(a, b string) bool { return a != "" && a == b }
