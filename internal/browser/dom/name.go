package dom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
)

var (
	namedByContent = setOf(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio
		option radio row rowheader switch tab tooltip treeitem`)
	neverNamed = setOf(`caption code definition deletion emphasis generic insertion mark paragraph presentation strong
		subscript superscript term time`)
	inlineTags = setOf(`a abbr b bdi bdo cite code data del dfn em font i img ins kbd label mark output q s samp slot small
		span strong sub sup svg time u var`)
	captionTags = map[string]string{"fieldset": "legend", "figure": "figcaption", "table": "caption", "svg": "title"}
)

// Name is the element's accessible name. A hidden element gets the one that it would have if shown.
func (n *Node) Name() string {
	if n.name == nil {
		var name string
		if !neverNamed[n.Role()] {
			name = selector.Normal(naming{visited: map[*Node]bool{}, withHidden: n.HiddenFromRoles()}.of(n))
		}
		n.name = &name
	}
	return *n.name
}

// Labels are the texts by which getByLabel finds the element.
func (n *Node) Labels() []string {
	labels := n.references("aria-labelledby")
	if len(labels) == 0 {
		if label := selector.Normal(n.Attr("aria-label")); label != "" {
			return []string{label}
		}
		labels = n.page.labels[n]
	}
	texts := make([]string, len(labels))
	for i, label := range labels {
		texts[i] = label.Text()
	}
	return texts
}

// LabelElements are those that name the element, by aria-labelledby or as its label.
func (n *Node) LabelElements() []*Node {
	return append(n.references("aria-labelledby"), n.page.labels[n]...)
}

func (n *Node) references(attribute string) []*Node {
	var found []*Node
	for id := range strings.FieldsSeq(n.Attr(attribute)) {
		if other := n.page.ByID(id); other != nil {
			found = append(found, other)
		}
	}
	return found
}

// labelled gives the control of a label, or nil.
func (n *Node) labelled() *Node {
	if !n.Is("label") {
		return nil
	}
	controls := n.Descendants()
	if n.Has("for") {
		controls = []*Node{n.page.ByID(n.Attr("for"))}
	}
	for _, control := range controls {
		if control.Is("button", "input", "meter", "output", "progress", "select", "textarea") && control.InputType() != "hidden" {
			return control
		}
	}
	return nil
}

// naming is the state of one computation of an accessible name.
type naming struct {
	visited map[*Node]bool
	// embedded is true within another element's name, and referred within aria-labelledby.
	embedded, referred, withHidden bool
}

func (c naming) of(n *Node) string {
	if c.visited[n] || n.holdsNoText() || !c.withHidden && n.HiddenFromRoles() {
		return ""
	}
	if labels := n.references("aria-labelledby"); !c.referred && len(labels) > 0 {
		referred := c
		referred.referred = true
		if name := referred.ofLabels(labels); !blank(name) {
			return name
		}
	}
	c.visited[n] = true
	if value, isField := n.shownValue(); c.embedded && isField {
		return value
	}
	if label := n.Attr("aria-label"); !blank(label) {
		return label
	}
	if name := c.native(n); !blank(name) {
		return name
	}
	if c.embedded || namedByContent[n.Role()] || n.Is("summary") {
		if name := c.content(n); !blank(name) || c.embedded && name != "" {
			return name
		}
	}
	return n.Attr("title")
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func (c naming) ofLabels(labels []*Node) string {
	names := make([]string, len(labels))
	for i, label := range labels {
		inner := c
		inner.embedded, inner.withHidden = true, c.withHidden || label.HiddenFromRoles()
		names[i] = inner.of(label)
	}
	return strings.Join(names, " ")
}

// native gives the name that HTML itself provides.
func (c naming) native(n *Node) string {
	switch kind := n.InputType(); {
	case kind == "submit" || kind == "reset" || kind == "button":
		return cmp.Or(n.Attr("value"), map[string]string{"submit": "Submit", "reset": "Reset"}[kind])
	case len(n.page.labels[n]) > 0 && !c.referred:
		return c.ofLabels(n.page.labels[n])
	case kind == "file":
		return "Choose File"
	case kind == "image":
		return cmp.Or(n.Attr("alt"), n.Attr("title"), "Submit")
	case n.Is("input", "textarea"):
		return cmp.Or(n.Attr("title"), n.Attr("placeholder"))
	case n.Is("img", "area"):
		return n.Attr("alt")
	}
	if tag := captionTags[n.Tag]; tag != "" {
		if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Is(tag) }); i >= 0 {
			return c.ofLabels(n.Children[i : i+1])
		}
	}
	return ""
}

func (c naming) content(n *Node) string {
	c.embedded = true
	var text strings.Builder
	for _, child := range n.rendered() {
		switch {
		case child.Tag == "":
			text.WriteString(child.Data)
		case child.inline():
			text.WriteString(c.of(child))
		default:
			text.WriteString(" " + c.of(child) + " ")
		}
	}
	return text.String()
}

// rendered gives the children as they are drawn: a shadow root's, and for a slot what fills it.
func (n *Node) rendered() []*Node {
	if len(n.Children) > 0 && n.Children[0].InShadow {
		return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return !child.InShadow })
	}
	if !n.Is("slot") {
		return n.Children
	}
	if top := n.Closest(func(above *Node) bool { return above.InShadow }); top != nil {
		assigned := slices.DeleteFunc(slices.Clone(top.Parent.Children), func(child *Node) bool {
			return child.InShadow || child.Attr("slot") != n.Attr("name")
		})
		if len(assigned) > 0 {
			return assigned
		}
	}
	return n.Children
}

func (n *Node) inline() bool {
	if n.style.display != "" {
		return n.style.display == "inline"
	}
	laidOut := strings.HasSuffix(n.Parent.style.display, "flex") || strings.HasSuffix(n.Parent.style.display, "grid")
	return !laidOut && (inlineTags[n.Tag] || strings.Contains(n.Tag, "-"))
}

// shownValue is what a field adds to the name of the row or the label around it.
func (n *Node) shownValue() (string, bool) {
	if role := n.Role(); n.Is("input", "textarea") && role != "button" && role != "checkbox" && role != "radio" {
		return n.Value, true
	}
	if !n.Is("select") {
		return "", false
	}
	options := slices.DeleteFunc(slices.Clone(n.Descendants()), func(option *Node) bool { return !option.Is("option") })
	if len(options) == 0 {
		return "", true
	}
	return options[max(0, slices.IndexFunc(options, func(option *Node) bool { return option.Checked }))].Text(), true
}
