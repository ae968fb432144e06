package inspect

import (
	"iter"
	"slices"

	"github.com/qagen/qagen/internal/browser/locator"
)

// Outline is what a page shows at one moment. All of its texts come from the page.
type Outline struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// Status is the HTTP status of the document.
	Status int `json:"status"`
	// Nodes are the outermost elements, in reading order. Hidden elements have no node.
	Nodes []*Node `json:"nodes"`
	// LeftOut names what the outline does not cover: frames, and what lies beyond a cap.
	LeftOut []string `json:"leftOut"`
}

// Node is an element that has a role, a text of its own or a test ID, that takes input, or that groups such elements.
type Node struct {
	// Ref names the element for as long as it lives, in all outlines of a session.
	Ref int `json:"ref"`
	// Role and Name are Playwright's. Role is empty for an element without one, such as a div or a form with no name.
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	Tag  string `json:"tag"`
	// Text is all visible text inside, with white space collapsed. Beyond 500 characters it is cut, and ends in "…".
	Text string `json:"text,omitempty"`
	// OwnText is true if a part of Text belongs to no child.
	OwnText bool `json:"ownText,omitempty"`
	// Label is the text of aria-labelledby, aria-label or a label element.
	Label string `json:"label,omitempty"`
	// Description is the visible text of the elements in aria-describedby and aria-errormessage,
	// and DescribedBy has their refs.
	Description string `json:"description,omitempty"`
	DescribedBy []int  `json:"describedBy,omitempty"`
	// TestID is data-testid. TestAttribute is a CSS selector for one of its kin, such as data-cy.
	TestID        string   `json:"testId,omitempty"`
	TestAttribute string   `json:"testAttribute,omitempty"`
	ID            string   `json:"id,omitempty"`
	Classes       []string `json:"classes,omitempty"`
	Title         string   `json:"title,omitempty"`
	// Href is a link's target or a form's action: from the root within the origin ("/cart?page=2"), else whole.
	Href string `json:"href,omitempty"`
	// Level is that of a heading.
	Level int `json:"level,omitempty"`
	// Form is the ref of the form that a field or a button belongs to, or 0.
	Form int `json:"form,omitempty"`
	// Submits is true for a button that sends its form.
	Submits bool `json:"submits,omitempty"`
	// NoValidate is true for a form that the browser sends even if it breaks its constraints.
	NoValidate bool `json:"noValidate,omitempty"`
	// Clickable is true for an element that looks clickable or opens details, though it has no such role.
	Clickable bool `json:"clickable,omitempty"`
	Checked   bool `json:"checked,omitempty"`
	Disabled  bool `json:"disabled,omitempty"`
	Expanded  bool `json:"expanded,omitempty"`
	Pressed   bool `json:"pressed,omitempty"`
	Selected  bool `json:"selected,omitempty"`
	// Field is set for an element that takes input, checkboxes and radio buttons included.
	Field *Field `json:"field,omitempty"`
	// Locator is set by [Session.LocateAll].
	Locator locator.Locator `json:"locator,omitempty"`
	// Code is that locator as a test would write it, and NoLocator says that the search failed. Only [Describe] sets them.
	Code      string  `json:"code,omitempty"`
	NoLocator bool    `json:"noLocator,omitempty"`
	Children  []*Node `json:"children,omitempty"`

	parent  *Node
	outline *Outline
}

// Field is the value and the constraints of an element that takes input.
type Field struct {
	// Type is that of an input ("text", "email", "checkbox"), or "textarea", "select" or "contenteditable".
	Type string `json:"type"`
	// Name is the name attribute.
	Name        string `json:"name,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	// Value is left empty for a password. That of a select is the label of its chosen option.
	Value    string   `json:"value,omitempty"`
	Options  []Option `json:"options,omitempty"`
	Multiple bool     `json:"multiple,omitempty"`
	Required bool     `json:"required,omitempty"`
	ReadOnly bool     `json:"readOnly,omitempty"`
	// Min, Max and Step are as written, since they may be dates.
	Min       string `json:"min,omitempty"`
	Max       string `json:"max,omitempty"`
	Step      string `json:"step,omitempty"`
	MinLength *int   `json:"minLength,omitempty"`
	MaxLength *int   `json:"maxLength,omitempty"`
	Pattern   string `json:"pattern,omitempty"`
	Accept    string `json:"accept,omitempty"`
	// Violations are the constraints that the value breaks, by their names in ValidityState: "valueMissing", "rangeOverflow".
	Violations []string `json:"violations,omitempty"`
	// ValidationMessage is what the browser would say of them.
	ValidationMessage string `json:"validationMessage,omitempty"`
	// MarkedInvalid is true if the page has set aria-invalid.
	MarkedInvalid bool `json:"markedInvalid,omitempty"`
}

// Option is one choice of a select.
type Option struct {
	Label    string `json:"label"`
	Value    string `json:"value"`
	Selected bool   `json:"selected,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// All gives every node in reading order, each before its children.
func (o *Outline) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(o.Nodes, yield) }
}

// ByRef gives the node of an element, or nil.
func (o *Outline) ByRef(ref int) *Node {
	for node := range o.All() {
		if node.Ref == ref {
			return node
		}
	}
	return nil
}

// Link lets each node know its parent. An outline that was not made by a [Session] needs it once.
func (o *Outline) Link() *Outline {
	for node := range o.All() {
		node.outline = o
		for _, child := range node.Children {
			child.parent = node
		}
	}
	return o
}

// Parent gives the node around this one, or nil.
func (n *Node) Parent() *Node { return n.parent }

// Descendants gives the nodes inside this one, in reading order.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(n.Children, yield) }
}

var controlRoles = []string{
	"button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio", "option",
	"radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem",
}

// IsControl reports whether a user can click, fill or choose the element.
func (n *Node) IsControl() bool {
	return n.Field != nil || n.Clickable || slices.Contains(controlRoles, n.Role)
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, node := range nodes {
		if !yield(node) || !walk(node.Children, yield) {
			return false
		}
	}
	return true
}
