package dom

import (
	"slices"
	"strconv"
	"strings"
)

var tagRoles = map[string]string{
	"article": "article", "aside": "complementary", "blockquote": "blockquote", "button": "button", "caption": "caption",
	"code": "code", "datalist": "listbox", "dd": "definition", "del": "deletion", "details": "group", "dfn": "term",
	"dialog": "dialog", "dt": "term", "em": "emphasis", "fieldset": "group", "figure": "figure",
	"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading",
	"hr": "separator", "html": "document", "ins": "insertion", "li": "listitem", "main": "main", "mark": "mark",
	"math": "math", "menu": "list", "meter": "meter", "nav": "navigation", "ol": "list", "optgroup": "group",
	"option": "option", "output": "status", "p": "paragraph", "progress": "progressbar", "search": "search",
	"strong": "strong", "sub": "subscript", "sup": "superscript", "svg": "img", "table": "table", "tbody": "rowgroup",
	"textarea": "textbox", "tfoot": "rowgroup", "thead": "rowgroup", "time": "time", "tr": "row", "ul": "list",
}

var inputRoles = map[string]string{
	"button": "button", "checkbox": "checkbox", "file": "button", "hidden": "", "image": "button", "number": "spinbutton",
	"radio": "radio", "range": "slider", "reset": "button", "search": "searchbox", "submit": "button",
}

var knownRoles = setOf(`alert alertdialog application article banner blockquote button caption cell checkbox code
	columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
	generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math meter menu menubar
	menuitem menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio radiogroup
	region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript
	switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// InputType is the type of an input in lower case, "text" by default, and "" for another element.
func (n *Node) InputType() string {
	switch kind := strings.ToLower(n.Attr("type")); {
	case n.Tag != "input":
		return ""
	case kind != "":
		return kind
	}
	return "text"
}

// Role is the element's ARIA role, or "".
func (n *Node) Role() string {
	for role := range strings.FieldsSeq(n.Attr("role")) {
		if (role == "none" || role == "presentation") && (n.focusable() || n.authorNamed()) {
			break
		}
		if knownRoles[role] {
			return role
		}
	}
	return n.implicitRole()
}

func (n *Node) focusable() bool {
	return n.Has("tabindex") || n.Is("a") && n.Has("href") || n.Is("button", "input", "select", "textarea") && !n.Has("disabled")
}

func (n *Node) authorNamed() bool { return n.Has("aria-label") || n.Has("aria-labelledby") }

func (n *Node) implicitRole() string {
	switch n.Tag {
	case "a", "area":
		return roleIf(n.Has("href"), "link", "")
	case "form":
		return roleIf(n.authorNamed(), "form", "")
	case "section":
		return roleIf(n.authorNamed(), "region", "")
	case "header":
		return roleIf(n.inSection(), "", "banner")
	case "footer":
		return roleIf(n.inSection(), "", "contentinfo")
	case "img":
		return roleIf(n.Has("alt") && n.Attr("alt") == "" && n.Attr("title") == "" && !n.authorNamed(), "presentation", "img")
	case "select":
		size, _ := strconv.Atoi(n.Attr("size"))
		return roleIf(n.Has("multiple") || size > 1, "listbox", "combobox")
	case "input":
		return n.inputRole()
	case "td", "th", "tr", "tbody", "thead", "tfoot":
		return n.tableRole()
	}
	return tagRoles[n.Tag]
}

func roleIf(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}

func (n *Node) inSection() bool {
	return n.Parent.Closest(func(above *Node) bool {
		if !above.Has("role") {
			return above.Is("article", "aside", "main", "nav", "section")
		}
		return slices.Contains([]string{"article", "complementary", "main", "navigation", "region"}, above.Attr("role"))
	}) != nil
}

func (n *Node) inputRole() string {
	kind := n.InputType()
	if slices.Contains([]string{"text", "search", "email", "tel", "url"}, kind) && n.page.ByID(n.Attr("list")).Is("datalist") {
		return "combobox"
	}
	if role, special := inputRoles[kind]; special {
		return role
	}
	return "textbox"
}

func (n *Node) tableRole() string {
	var tableRole string
	if table := n.Within("table"); table != nil {
		tableRole = table.Attr("role")
	}
	switch {
	case tableRole == "none" || tableRole == "presentation":
		return tableRole
	case n.Is("td"):
		return roleIf(tableRole == "grid" || tableRole == "treegrid", "gridcell", "cell")
	case !n.Is("th"):
		return tagRoles[n.Tag]
	case n.Has("scope"):
		return roleIf(strings.HasPrefix(n.Attr("scope"), "row"), "rowheader", "columnheader")
	}
	besideData := n.Parent != nil && slices.ContainsFunc(n.Parent.Children, func(cell *Node) bool {
		return cell.Is("td") && max(cell.place-n.place, n.place-cell.place) == 1 && (cell.Text() != "" || len(cell.Descendants()) > 0)
	})
	return roleIf(besideData, "rowheader", "columnheader")
}

// Level is that of a heading, or 0.
func (n *Node) Level() int {
	if n.Is("h1", "h2", "h3", "h4", "h5", "h6") {
		return int(n.Tag[1] - '0')
	}
	level, _ := strconv.Atoi(n.Attr("aria-level"))
	return level
}

// Disabled tells whether the element, its fieldset or an ARIA ancestor is disabled.
func (n *Node) Disabled() bool {
	native := n.Is("button", "input", "select", "textarea", "option", "optgroup")
	return n.Closest(func(above *Node) bool {
		return above.Attr("aria-disabled") == "true" || native && above.Has("disabled") && (above == n || above.Is("fieldset", "optgroup"))
	}) != nil
}
