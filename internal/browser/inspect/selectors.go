package inspect

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	identifier = lazy.Regexp(`^[A-Za-z_][\w-]*$`)
	// generated are the names that a framework or a build makes up, and that differ the next time.
	generated = lazy.Regexp(`^[:«_]\w+[:»_]|(?i:[0-9a-f]{8}-[0-9a-f]{4})|\d{5}|\d[a-zA-Z]+\d+[a-zA-Z]|` +
		`^(ember|mui|mat|cdk|ng|radix|headlessui|react|rc|el|ext|gwt|yui|downshift|j_idt)([-_:].*)?\d|^(css|sc|jss|svelte|jsx|emotion)-`)
	// styling are classes that say how an element looks or what state it is in, and not what it is.
	styling = lazy.Regexp(`^([mp][trblxyse]?|[wh]|min|max|gap|space|text|font|bg|border|rounded|shadow|flex|grid|items|justify|col|d|is|has|ng)(-|$)|` +
		`^(row|block|inline|relative|absolute|hidden|active|selected|open|show|disabled|completed|odd|even|first|last|clearfix)$`)
)

// isSteady reports whether an ID, a class or a test ID looks chosen by a person.
func isSteady(name string) bool { return name != "" && !generated.MatchString(name) }

func idSelector(n *Node) string {
	switch {
	case !isSteady(n.ID):
		return ""
	case identifier.MatchString(n.ID):
		return "#" + n.ID
	}
	return attributeSelector("id", n.ID)
}

func classSelector(n *Node) string {
	for _, class := range n.Classes {
		if isSteady(class) && identifier.MatchString(class) && !styling.MatchString(class) {
			return "." + class
		}
	}
	return ""
}

func nameSelector(n *Node) string {
	if n.Field == nil || !isSteady(n.Field.Name) || !identifier.MatchString(n.Tag) {
		return ""
	}
	selector := n.Tag + attributeSelector("name", n.Field.Name)
	if n.Field.Type == "radio" || n.Field.Type == "checkbox" && n.Field.Value != "" {
		selector += attributeSelector("value", n.Field.Value)
	}
	return selector
}

func hrefSelector(n *Node) string {
	if n.Tag != "a" || n.Href == "" {
		return ""
	}
	return "a" + attributeSelector("href", n.Href)
}

var cssEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `, "\r", `\d `, "\f", `\c `)

func attributeSelector(name, value string) string {
	return "[" + name + `="` + cssEscapes.Replace(value) + `"]`
}

// matchesSelector knows only the selectors that this package makes.
func matchesSelector(n *Node, selector string) bool {
	switch selector[0] {
	case '.':
		return slices.Contains(n.Classes, selector[1:])
	case '#':
		return n.ID == selector[1:]
	case '[':
		return selector == n.TestAttribute || n.ID != "" && selector == attributeSelector("id", n.ID)
	}
	return selector == n.Tag || strings.HasPrefix(selector, n.Tag+"[") && (selector == nameSelector(n) || selector == hrefSelector(n))
}
