package testcode

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	literalPiece = lazy.Regexp(`(?s)\\.|.`)
	// plainText needs no quotes after "text=".
	plainText = lazy.Regexp(`^\pL[\pL\pN ,.:!?-]*$`)
)

// quoteNear gives the quotation mark that a node uses, or else its statement or its file.
func quoteNear(n *syntax.Node) string {
	for _, scope := range []*syntax.Node{n, n.Statement(), n.File.Root} {
		for _, t := range scope.Tokens() {
			if text := strings.TrimLeft(t.Text, "rfRF"); len(text) > 1 && strings.ContainsAny(text[:1], `'"`) && !strings.HasPrefix(text, `"""`) {
				return text[:1]
			}
		}
	}
	return languageOf(n.File).Quote("")[:1]
}

// expression writes a text in the style of the source near it. Its holes are those of the fields.
func expression(text string, fields []*syntax.Node, near *syntax.Node) string {
	source := func(hole string) string {
		for _, field := range fields {
			if dataflow.Hole(field) == hole {
				return field.Text()
			}
		}
		return ""
	}
	holes, quote := dataflow.Holes.FindAllString(text, -1), quoteNear(near)
	if isHole(text) && source(text) != "" {
		return source(text)
	}
	other := map[string]string{`"`: "'", "'": `"`}[quote]
	if all := dataflow.Holes.ReplaceAllStringFunc(text, source); strings.Contains(all, quote) && !strings.Contains(all, other) {
		quote = other
	}
	opening, prefix, special := "", "", strings.NewReplacer()
	switch {
	case len(holes) > 0 && near.File.Python:
		opening, prefix, special = "{", "f", strings.NewReplacer("{", "{{", "}", "}}")
	case len(holes) > 0, strings.HasPrefix(near.Text(), "`"):
		opening, quote, special = "${", "`", strings.NewReplacer("${", `\${`)
	}
	code := prefix + quote
	for i, literal := range dataflow.Holes.Split(text, -1) {
		if code += special.Replace(escaped(literal, quote, near.File)); i < len(holes) {
			code += opening + source(holes[i]) + "}"
		}
	}
	return code + quote
}

// escaped gives the inside of a literal with a certain quotation mark.
func escaped(text, quote string, file *syntax.File) string {
	literal := languageOf(file).Quote(text)
	return literalPiece.ReplaceAllStringFunc(literal[1:len(literal)-1], func(piece string) string {
		switch piece {
		case quote, `\` + quote:
			return `\` + quote
		case `\'`, `\"`:
			return piece[1:]
		}
		return piece
	})
}

// calls writes steps as calls of methods. Values holds the expression of each one's Value.
func calls(steps locator.Locator, values []string, near *syntax.Node) string {
	language := languageOf(near.File)
	var code []string
	for i, st := range steps {
		const role, value = "ROLE", "VALUE"
		fill := strings.NewReplacer(language.Quote(role), expression(st.Role, nil, near), language.Quote(value), values[i])
		if st.Role = role; st.Value != "" {
			st.Value = value
		}
		code = append(code, fill.Replace(locator.Locator{st}.Code(language)))
	}
	return strings.Join(code, ".")
}

// selectorOf spells a step in Playwright's public selector syntax, which has no form for a label.
func (s *Suite) selectorOf(st locator.Step) (string, bool) {
	value := selector.Quote(st.Value)
	switch st.By {
	case locator.CSS:
		return st.Value, true
	case locator.Nth:
		return "nth=" + strconv.Itoa(st.Index), true
	case locator.Role:
		if st.Value == "" {
			return "role=" + st.Role, true
		}
		return fmt.Sprintf("role=%s[name=%s]", st.Role, value), true
	case locator.Text:
		if !st.Exact && plainText.MatchString(st.Value) {
			value = st.Value
		}
		return "text=" + value, true
	case locator.TestID:
		return "[data-testid=" + value + "]", !s.setsTestIDAttribute()
	case locator.Placeholder, locator.Title, locator.AltText:
		return "[" + strings.TrimSuffix(string(st.By), "Text") + "=" + value + "]", true
	}
	return "", false
}

func (s *Suite) setsTestIDAttribute() bool {
	for _, file := range s.flow.Files {
		if strings.Contains(file.Source, "testIdAttribute") || strings.Contains(file.Source, "set_test_id_attribute") {
			return true
		}
	}
	return false
}
