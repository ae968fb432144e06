package dom

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
)

// Outline gives what is shown, one element a line and indented, for a person or a model to read:
//
//	form "Sign in"
//	  textbox "Email" id="email" name="email"
//
// Every text of the page is quoted. No field's value is given, and what the test typed is masked.
// After most lines, the last one counts the rest.
func (p *Page) Outline(most int) string {
	o := outline{page: p}
	o.add(p.Root, 0)
	if len(o.lines) > most {
		o.lines = append(o.lines[:most], fmt.Sprintf("(%d more lines)", len(o.lines)-most))
	}
	return strings.Join(o.lines, "\n")
}

type outline struct {
	page  *Page
	lines []string
}

var unremarkable = setOf("document generic none presentation rowgroup paragraph strong emphasis")

func (o *outline) add(n *Node, depth int) {
	indent := strings.Repeat("  ", min(depth, 20))
	if n.Hidden() {
		return
	}
	if n.Tag == "" {
		if !blank(n.Data) {
			o.lines = append(o.lines, indent+"text "+o.quote(n.Data))
		}
		return
	}
	role, name, details := n.Role(), "", o.details(n)
	isTablePart := n.Is("tr", "td", "th") || role == "row" || strings.HasSuffix(role, "cell")
	if !isTablePart {
		name = n.Name()
	}
	if role == "" || unremarkable[role] {
		role = "<" + strings.Trim(strconv.QuoteToASCII(n.Tag), `"`) + ">"
	}
	if role[0] != '<' || details != "" || n.Is("form", "iframe") {
		if name != "" {
			role += " " + o.quote(name)
		}
		o.lines, depth = append(o.lines, indent+role+details), depth+1
	}
	if n.Frame != nil {
		o.add(n.Frame.Root, depth)
	}
	if n.Is("textarea") || n.Has("contenteditable") || name != "" && name == n.Text() && len(n.Descendants()) == 0 {
		return
	}
	for _, child := range n.Children {
		o.add(child, depth)
	}
}

func (o *outline) details(n *Node) string {
	var details string
	for _, name := range []string{o.page.TestIDAttribute, "id", "name", "type", "placeholder"} {
		if value := n.Attr(name); value != "" {
			details += " " + name + "=" + o.quote(value)
		}
	}
	if n.Is("button", "input", "select", "textarea") && n.Disabled() {
		details += " disabled"
	}
	return details
}

func (o *outline) quote(text string) string {
	const longest = 100
	return strconv.Quote(Clip(o.page.Mask(selector.Normal(text)), longest))
}

// Clip cuts a page's text after some characters, and marks the cut.
func Clip(text string, longest int) string {
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
