package htmlblocks

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
)

// look is how an element shows its text.
type look struct {
	text                       blocks.Style
	hidden, raised, keepsLines bool
}

// stylesheet holds the properties that matter here, by selector. Only a selector
// that is one class is ever matched, since exports use no others for text.
type stylesheet map[string]map[string]string

var (
	cssComment     = lazy.Regexp(`(?s)/\*.*?\*/|<!--|-->`)
	cssDeclaration = lazy.Regexp(`([\w-]+)\s*:\s*((?:"[^"]*"|[^;"])*)`)
	cssProperties  = strings.Fields("font-weight font-style font-family text-decoration text-decoration-line vertical-align white-space display content")
)

func (s stylesheet) add(css string) {
	depth := 0
	for rule := range strings.SplitSeq(cssComment.ReplaceAllString(css, ""), "}") {
		// What stands inside an at-rule holds only for print or for some screens.
		depth += strings.Count(rule, "{")
		if selectors, body, _ := strings.Cut(rule, "{"); depth == 1 {
			properties := declarations(body)
			for selector := range strings.SplitSeq(selectors[strings.LastIndex(selectors, ";")+1:], ",") {
				selector = words.OneLine(strings.ReplaceAll(selector, ">", " > "))
				if s[selector] == nil {
					s[selector] = map[string]string{}
				}
				maps.Copy(s[selector], properties)
			}
		}
		depth = max(0, depth-1)
	}
}

func declarations(body string) map[string]string {
	const longestValue = 500
	properties := map[string]string{}
	for _, parts := range cssDeclaration.FindAllStringSubmatch(body, -1) {
		if name := strings.ToLower(parts[1]); slices.Contains(cssProperties, name) && len(parts[2]) <= longestValue {
			properties[name] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(parts[2]), "!important"))
		}
	}
	return properties
}

var tagStyles = map[string]blocks.Style{
	"b": blocks.Bold, "strong": blocks.Bold, "dt": blocks.Bold, "i": blocks.Italic, "em": blocks.Italic,
	"code": blocks.Monospace, "tt": blocks.Monospace, "kbd": blocks.Monospace, "samp": blocks.Monospace,
	"s": blocks.Struck, "strike": blocks.Struck, "del": blocks.Struck,
}

func (s stylesheet) look(n *html.Node, outer look) look {
	l := outer
	l.text |= tagStyles[n.Data]
	l.raised = l.raised || n.Data == "sup"
	if compose.IsMonospace(attr(n, "face")) {
		l.text |= blocks.Monospace
	}
	for class := range strings.FieldsSeq(attr(n, "class")) {
		l.apply(s["."+class])
		l.apply(s[n.Data+"."+class])
	}
	if style := attr(n, "style"); style != "" {
		l.apply(declarations(style))
	}
	// A folded section is hidden only until it is clicked.
	l.hidden = (l.hidden || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" })) && !foldsOut(n)
	return l
}

func foldsOut(n *html.Node) bool {
	class := strings.ToLower(attr(n, "class"))
	return n.Data == "body" || slices.ContainsFunc([]string{"expand", "collaps", "accordion", "tab", "content", "panel"}, func(word string) bool {
		return strings.Contains(class, word)
	})
}

func (l *look) apply(properties map[string]string) {
	turn := func(style blocks.Style, on bool) {
		if l.text &^= style; on {
			l.text |= style
		}
	}
	for name, value := range properties {
		switch value = strings.ToLower(value); name {
		case "font-weight":
			const semibold = 600
			weight, _ := strconv.Atoi(value) // A word counts as 0.
			turn(blocks.Bold, weight >= semibold || strings.HasPrefix(value, "bold"))
		case "font-style":
			turn(blocks.Italic, value != "normal")
		case "font-family":
			first, _, _ := strings.Cut(value, ",")
			turn(blocks.Monospace, compose.IsMonospace(first))
		case "text-decoration", "text-decoration-line":
			if strings.Contains(value, "line-through") {
				l.text |= blocks.Struck
			}
		case "vertical-align":
			l.raised = l.raised || value == "super"
		case "white-space":
			l.keepsLines = strings.HasPrefix(value, "pre")
		case "display":
			l.hidden = value == "none"
		}
	}
}
