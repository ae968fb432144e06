package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/words"
)

// Text gives the outline as an indented tree, with each locator under its element. The page's texts are quoted.
func (o *Outline) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "page %q %s\n", o.Title, o.URL)
	for _, node := range o.Nodes {
		writeNode(&text, node, "  ")
	}
	for _, part := range o.LeftOut {
		fmt.Fprintf(&text, "left out: %s\n", part)
	}
	return text.String()
}

func writeNode(text *strings.Builder, n *Node, indent string) {
	if isWrapper(n) {
		for _, child := range n.Children {
			writeNode(text, child, indent)
		}
		return
	}
	line, saysAll := headline(n)
	if facts := factsOf(n); len(facts) > 0 {
		line += " [" + strings.Join(facts, ", ") + "]"
	}
	text.WriteString(indent + line + "\n")
	if n.Code != "" {
		text.WriteString(indent + "  @ " + n.Code + "\n")
	} else if n.NoLocator {
		text.WriteString(indent + "  @ none: only its position tells it apart; give it a name or a test ID\n")
	}
	for _, child := range n.Children {
		if !saysAll || !isPlain(child) {
			writeNode(text, child, indent+"  ")
		}
	}
}

// isWrapper reports whether a node's own line would tell a reader nothing.
func isWrapper(n *Node) bool {
	if n.OwnText || isMarked(n) || n.Tag == "form" || n.Name != "" && n.Name != n.Text && n.Role != "cell" {
		return false
	}
	if n.Role == "listitem" {
		return len(n.Children) <= 1
	}
	return slices.Contains([]string{"", "rowgroup", "paragraph", "cell", "separator"}, n.Role)
}

func isMarked(n *Node) bool { return n.IsControl() || n.Code != "" || n.NoLocator || n.TestID != "" }

// isPlain reports whether a node holds only text.
func isPlain(n *Node) bool {
	return !isMarked(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !isPlain(child) }) &&
		(n.Text != "" || n.Name == "" || n.parent.IsControl()) && n.Role != "heading" && n.Role != "list" && n.Role != "table"
}

// headline says what an element is and reads, and whether that covers the text of its children.
func headline(n *Node) (line string, saysAll bool) {
	kind := n.Role
	switch {
	case n.Role == "" && (n.Tag == "form" || n.Field != nil || n.Clickable || !n.OwnText):
		kind = n.Tag
	case n.Role == "" || n.Role == "paragraph":
		kind = "text"
	case n.Role == "row":
		var cells []string
		for _, cell := range n.Children {
			cells = append(cells, quoted(cell.Text))
		}
		return "row " + strings.Join(cells, " | "), true
	}
	name, showsText := cmp.Or(n.Name, n.Label), n.Field == nil && (n.OwnText || n.IsControl() && n.Role != "listbox")
	line = kind
	if name != "" {
		line += " " + quoted(name)
	}
	if showsText && n.Text != "" && n.Text != name {
		line += " " + quoted(n.Text)
	}
	if n.Field != nil && n.Field.Value != "" && n.Role != "checkbox" && n.Role != "radio" {
		line += " = " + quoted(n.Field.Value)
	}
	if n.Href != "" {
		line += " -> " + shortened(n.Href)
	}
	isWhole := shortened(n.Text) == n.Text || n.Role == "paragraph" || n.IsControl()
	return line, showsText && isWhole || n.Role == "heading"
}

func factsOf(n *Node) []string {
	var facts facts
	if n.Level > 0 {
		facts.value("level", strconv.Itoa(n.Level))
	}
	if n.Field != nil {
		facts.field(n)
	}
	facts.flag("submits", n.Submits)
	facts.flag("novalidate", n.NoValidate)
	facts.flag("clickable", n.Clickable)
	facts.flag("checked", n.Checked)
	facts.flag("selected", n.Selected)
	facts.flag("pressed", n.Pressed)
	facts.flag("expanded", n.Expanded)
	facts.flag("disabled", n.Disabled)
	facts.flag("no name", n.IsControl() && !n.Clickable && n.Name == "" && n.Label == "")
	facts.text("test ID", n.TestID)
	facts.text("described as", n.Description)
	return facts
}

type facts []string

func (f *facts) flag(name string, set bool) {
	if set {
		*f = append(*f, name)
	}
}

func (f *facts) value(name, value string) { f.flag(name+" "+words.OneLine(value), value != "") }

func (f *facts) text(name, text string) { f.flag(name+" "+quoted(text), text != "") }

func (f *facts) field(n *Node) {
	field := n.Field
	f.flag(field.Type, field.Type != "text" && field.Type != n.Role && field.Type != n.Tag)
	f.flag("multiline", field.Type == "textarea")
	f.flag("required", field.Required)
	f.value("min", field.Min)
	f.value("max", field.Max)
	f.value("step", field.Step)
	if field.MinLength != nil {
		f.value("minlength", strconv.Itoa(*field.MinLength))
	}
	if field.MaxLength != nil {
		f.value("maxlength", strconv.Itoa(*field.MaxLength))
	}
	f.value("pattern", field.Pattern)
	f.text("accept", field.Accept)
	f.flag("multiple", field.Multiple)
	f.flag("read-only", field.ReadOnly)
	f.flag("marked invalid", field.MarkedInvalid)
	if n.Label != n.Name && n.Name != "" {
		f.text("label", n.Label)
	}
	if field.Placeholder != n.Name {
		f.text("placeholder", field.Placeholder)
	}
	var options []string
	for _, option := range field.Options {
		options = append(options, quoted(option.Label))
	}
	f.value("options", words.Some(options, 8))
}

func quoted(text string) string { return strconv.Quote(shortened(text)) }

func shortened(text string) string {
	const most = 120
	return dom.Clip(text, most)
}
