// Package dom holds a page as it was at one moment, and answers what Playwright would: an
// element's role, name and visibility, and what a locator finds.
//
// There is no layout, so visibility goes by attributes and by the style sheets' display and
// visibility. Text that CSS adds is not part of a name.
package dom

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
)

// MaxDepth is the deepest nesting that a page may have.
const MaxDepth = 512

// Node is an element, or a text where Tag is empty.
type Node struct {
	// Tag is in lower case.
	Tag        string
	Attributes map[string]string
	// Data is the content of a text node.
	Data string
	// Children begin with those of the element's shadow root, if it has one.
	Children []*Node
	// InShadow marks a child of its parent's shadow root.
	InShadow bool
	// Value and Checked are the live state of a field; an option's Checked is "selected".
	Value   string
	Checked bool
	// Target marks an element that the call of the snapshot found.
	Target bool
	// Frame is the document of an iframe, where it is known.
	Frame *Page
	// Parent is set by [New].
	Parent *Node

	page *Page
	// The element's descendants are page.elements[order+1 : end].
	order, end int
	// place counts the elements before it among its siblings.
	place      int
	style      style
	text, name *string
}

// Source is what a [Page] is made of.
type Source struct {
	URL  string
	Root *Node
	// Sheet gives the text of a linked style sheet by its href, or "". It may be nil.
	Sheet func(href string) string
	// TestIDAttribute is "data-testid" by default.
	TestIDAttribute string
	// Width is that of the viewport, 1280 by default.
	Width int
}

// Page is one document. It is not safe for concurrent use.
type Page struct {
	URL             string
	Root            *Node
	TestIDAttribute string
	// Typed are the texts that the test had typed by then, in order.
	Typed []string

	elements []*Node
	ids      map[string]*Node
	labels   map[*Node][]*Node
}

// New makes a page, which then owns the nodes. They must nest no deeper than [MaxDepth].
func New(source Source) *Page {
	p := &Page{
		URL: source.URL, Root: source.Root, TestIDAttribute: cmp.Or(source.TestIDAttribute, "data-testid"),
		ids: map[string]*Node{}, labels: map[*Node][]*Node{},
	}
	p.index(p.Root)
	for _, n := range p.elements {
		if control := n.labelled(); control != nil {
			p.labels[control] = append(p.labels[control], n)
		}
	}
	p.applyStyles(source.Sheet, cmp.Or(source.Width, 1280))
	return p
}

func (p *Page) index(n *Node) {
	n.page, n.order = p, len(p.elements)
	if n.Tag != "" {
		p.elements = append(p.elements, n)
	}
	if id := n.Attr("id"); id != "" && p.ids[id] == nil {
		p.ids[id] = n
	}
	place := 0
	for _, child := range n.Children {
		child.Parent, child.place = n, place
		if child.Tag != "" {
			place++
		}
		p.index(child)
	}
	n.end = len(p.elements)
}

// Elements are all of the document's, in order. The caller must not change the slice.
func (p *Page) Elements() []*Node { return p.elements }

// ByID gives the first element with an id, or nil.
func (p *Page) ByID(id string) *Node { return p.ids[id] }

// Title is the document's title.
func (p *Page) Title() string {
	for _, n := range p.elements {
		if n.Tag == "title" && n.Parent != nil && n.Parent.Tag == "head" {
			return selector.Normal(n.ownText())
		}
	}
	return ""
}

// Targets are the elements that the snapshot's call found, in frames too.
func (p *Page) Targets() []*Node {
	var targets []*Node
	for _, n := range p.elements {
		if n.Target {
			targets = append(targets, n)
		}
		if n.Frame != nil {
			targets = append(targets, n.Frame.Targets()...)
		}
	}
	return targets
}

// Page is the document that holds the node.
func (n *Node) Page() *Page { return n.page }

// Attr gives an attribute's value, or "".
func (n *Node) Attr(name string) string { return n.Attributes[name] }

// Has tells whether the element has an attribute.
func (n *Node) Has(name string) bool {
	_, has := n.Attributes[name]
	return has
}

// Is tells whether the element has one of the tags.
func (n *Node) Is(tags ...string) bool { return n != nil && slices.Contains(tags, n.Tag) }

// Classes are the words of the class attribute.
func (n *Node) Classes() []string { return strings.Fields(n.Attr("class")) }

// Order is the element's index in [Page.Elements].
func (n *Node) Order() int { return n.order }

// Descendants are the elements within, in order. The caller must not change the slice.
func (n *Node) Descendants() []*Node {
	if n.Tag == "" {
		return nil
	}
	return n.page.elements[n.order+1 : n.end : n.end]
}

// Elements are the children that are not text.
func (n *Node) Elements() []*Node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Tag == "" })
}

// Ancestors gives the parent, then its parent, and so on.
func (n *Node) Ancestors() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for above := n.Parent; above != nil && yield(above); {
			above = above.Parent
		}
	}
}

// Closest gives the nearest of the node and its ancestors that passes a test, or nil.
func (n *Node) Closest(test func(*Node) bool) *Node {
	for n != nil && !test(n) {
		n = n.Parent
	}
	return n
}

// Within gives the nearest ancestor with one of the tags, or nil.
func (n *Node) Within(tags ...string) *Node {
	return n.Parent.Closest(func(above *Node) bool { return above.Is(tags...) })
}

// Contains tells whether another node is this element or lies within it.
func (n *Node) Contains(other *Node) bool {
	if other != nil && other.Tag == "" {
		other = other.Parent
	}
	return other != nil && n.page == other.page && n.order <= other.order && other.order < n.end
}

// Text is all text within, hidden or not, with single spaces. That of a submit input is its value.
func (n *Node) Text() string { return selector.Normal(n.fullText()) }

func (n *Node) fullText() string {
	if n.text != nil {
		return *n.text
	}
	var text string
	switch {
	case n.Tag == "":
		text = n.Data
	case n.holdsNoText():
	case n.Is("input") && (n.InputType() == "submit" || n.InputType() == "button"):
		text = n.Attr("value")
	default:
		parts := make([]string, len(n.Children))
		for i, child := range n.Children {
			parts[i] = child.fullText()
		}
		text = strings.Join(parts, "")
	}
	n.text = &text
	return text
}

func (n *Node) holdsNoText() bool {
	return n.Is("script", "noscript", "style", "head", "template") || n.Parent.Is("head")
}

func (n *Node) ownText() string {
	var text strings.Builder
	for _, child := range n.Children {
		text.WriteString(child.Data)
	}
	return text.String()
}
