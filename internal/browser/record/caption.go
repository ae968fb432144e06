package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/lazy"
)

// nameOf gives a control's accessible name, or another element's caption.
func nameOf(n *dom.Node) string {
	switch kind := kindOf(n); {
	case kind == pressable:
		return cmp.Or(n.Name(), n.Text())
	case kind != content:
		return cmp.Or(n.Name(), strings.TrimRight(textBefore(n), ": *"))
	case isEditable(n):
		return n.Attr("aria-label")
	case n.Has("aria-label") || n.Has("aria-labelledby") || n.Is("img", "output", "fieldset", "table", "figure", "meter", "progress"):
		if name := cmp.Or(n.Name(), n.Attr("aria-label")); name != "" {
			return name
		}
	}
	return strings.TrimRight(captionOf(n), ": ")
}

var (
	labelledValue = lazy.Regexp(`^([^:\d]{2,40}):\s*\S`)
	amount        = lazy.Regexp(`[^\pL\s]*\d\S*`)
)

// captionOf gives the words that say what a value is, and never the value.
func captionOf(n *dom.Node) string {
	const mostWords = 5
	text := n.Text()
	if slices.ContainsFunc(n.Descendants(), func(inner *dom.Node) bool {
		return inner.Is("div", "p", "li", "td", "dd", "h1", "h2", "h3", "h4") && inner.Text() != text
	}) {
		return titleOf(n)
	}
	if labelled := labelledValue.FindStringSubmatch(text); labelled != nil {
		return labelled[1]
	}
	// A value is often wrapped, and its caption stands beside the outermost wrapper.
	outer := n
	for outer.Parent != nil && outer.Parent.Text() == text && len(outer.Parent.Elements()) == 1 && !outer.Is("td", "dd") {
		outer = outer.Parent
	}
	if cell := n.Closest(isCell); cell != nil && cell.Text() == text {
		return headerOf(cell)
	}
	before := textBefore(outer)
	isPair := outer.Parent != nil && len(outer.Parent.Elements()) <= 2 && !outer.Parent.Is("body", "main", "form")
	isFigure := hasDigit(text) && len(strings.Fields(text)) <= 2
	if outer.Is("dd") || strings.HasSuffix(before, ":") || before != "" && !hasDigit(before) && isFigure && (isPair || !outer.Is("p", "li")) {
		return before
	}
	if rest := strings.Fields(amount.ReplaceAllString(text, " ")); hasDigit(text) && len(rest) <= mostWords {
		return strings.Join(rest, " ")
	}
	return ""
}

// textBefore gives the short text that stands just before a node among its siblings, or "".
func textBefore(n *dom.Node) string {
	const mostWords = 5
	if n.Parent == nil {
		return ""
	}
	siblings := n.Parent.Children
	for _, sibling := range slices.Backward(siblings[:slices.Index(siblings, n)]) {
		text := strings.TrimRight(sibling.Text(), " $€£¥(")
		if text == "" && !isControl(sibling) || sibling.Tag != "" && sibling.Hidden() && !n.Hidden() {
			continue
		}
		if isControl(sibling) || sibling.Role() == "heading" || isEditable(sibling) || len(strings.Fields(text)) > mostWords ||
			slices.ContainsFunc(sibling.Descendants(), isControl) {
			return ""
		}
		return text
	}
	return ""
}

func isCell(n *dom.Node) bool {
	return n.Is("td") || n.Attr("role") == "cell" || n.Attr("role") == "gridcell"
}

// headerOf gives the header of a cell's column, or in a row of totals the cell before it.
func headerOf(cell *dom.Node) string {
	row := cell.Parent
	if table := cell.Within("table"); table != nil && !row.Parent.Is("tfoot") {
		first := table.Descendants()[slices.IndexFunc(table.Descendants(), func(n *dom.Node) bool { return n.Is("tr") || n == row })]
		headers, cells := first.Elements(), row.Elements()
		isHead := first.Parent.Is("thead") || !slices.ContainsFunc(headers, func(n *dom.Node) bool { return !n.Is("th") && n.Text() != "" })
		if first != row && isHead && len(headers) == len(cells) {
			return headers[slices.Index(cells, cell)].Text()
		}
	}
	if before := cell.Previous(); before != nil && (before.Is("th") || before.Previous() == nil) {
		return before.Text()
	}
	return ""
}

// titleOf gives the legend or the heading with which a container begins, or "".
func titleOf(n *dom.Node) string {
	const lookAhead = 12
	for _, inner := range n.Descendants()[:min(lookAhead, len(n.Descendants()))] {
		if inner.Is("legend", "caption", "summary") || inner.Role() == "heading" {
			return inner.Text()
		}
		if kind := kindOf(inner); kind == field || kind == toggle || inner.Is("section", "form", "article", "fieldset", "li", "tr") {
			break
		}
	}
	return ""
}
