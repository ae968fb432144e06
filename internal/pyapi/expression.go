package pyapi

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/jsonvalue"
)

const (
	// lineWidth is that of ruff and black, which then leave the modules as they are.
	lineWidth = 88
	indent    = "    "
)

// expression is Python code that may be spread over lines, between its brackets.
type expression struct {
	// opening is all of an expression that has no brackets.
	opening string
	parts   []expression
	closing string
	// isDecimal marks a number whose digits a float would lose.
	isDecimal bool
}

func word(code string) expression { return expression{opening: code} }

// text chooses the quotes that need fewer escapes, as a formatter would.
func text(content string) expression {
	quoted := python.Quote(content)
	if quoted[0] == '"' && strings.Count(content, `"`) > strings.Count(content, "'") {
		quoted = "'" + requoter.Replace(quoted[1:len(quoted)-1]) + "'"
	}
	return word(quoted)
}

var requoter = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "'", `\'`)

func call(function string, arguments ...expression) expression {
	return expression{opening: function + "(", parts: arguments, closing: ")"}
}

func list(items ...expression) expression {
	return expression{opening: "[", parts: items, closing: "]"}
}

func dict(entries ...expression) expression {
	return expression{opening: "{", parts: entries, closing: "}"}
}

// after puts a keyword or a key in front.
func (e expression) after(prefix string) expression {
	e.opening = prefix + e.opening
	return e
}

func (e expression) hasDecimal() bool {
	return e.isDecimal || slices.ContainsFunc(e.parts, expression.hasDecimal)
}

func (e expression) oneLine() string {
	parts := make([]string, len(e.parts))
	for i, part := range e.parts {
		parts[i] = part.oneLine()
	}
	return e.opening + strings.Join(parts, ", ") + e.closing
}

// lines gives the code at a margin, with one part on each line unless all fit on one.
func (e expression) lines(margin, ending string) string {
	if line := margin + e.oneLine() + ending; len(e.parts) == 0 || widthOf(line) <= lineWidth {
		return line + "\n"
	}
	var code strings.Builder
	code.WriteString(margin + e.opening + "\n")
	for _, part := range e.parts {
		code.WriteString(part.lines(margin+indent, ","))
	}
	return code.String() + margin + e.closing + ending + "\n"
}

// widthOf allows two columns for whatever may be a wide character.
func widthOf(line string) int {
	const firstWide = 0x1100
	width := utf8.RuneCountInString(line)
	for _, r := range line {
		if r >= firstWide {
			width++
		}
	}
	return width
}

func literal(value jsonvalue.Value) expression {
	switch value.Kind {
	case jsonvalue.String:
		return text(value.Text)
	case jsonvalue.Boolean:
		return word(strings.ToUpper(value.Text[:1]) + value.Text[1:])
	case jsonvalue.Number:
		if !strings.ContainsAny(value.Text, ".eE") || keepsItsDigits(value) {
			return word(value.Text)
		}
		return expression{opening: "Decimal(" + python.Quote(value.Text) + ")", isDecimal: true}
	case jsonvalue.List:
		items := list()
		for _, item := range value.Items {
			items.parts = append(items.parts, literal(item))
		}
		return items
	case jsonvalue.Object:
		entries := dict()
		for _, field := range value.Fields {
			entries.parts = append(entries.parts, literal(field.Value).after(text(field.Name).oneLine()+": "))
		}
		return entries
	default:
		return word("None")
	}
}

// keepsItsDigits tells whether Python spells a float, with no exponent, just as it was written.
func keepsItsDigits(number jsonvalue.Value) bool {
	shortest := strconv.FormatFloat(number.Float(), 'f', -1, 64)
	return math.Abs(number.Float()) < 1e16 && (number.Text == shortest || number.Text == shortest+".0")
}

// longText keeps the lines of a text, where that needs no escape.
func longText(content string) expression {
	unprintable := strings.ContainsFunc(content, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
	if unprintable || strings.Contains(content, `\`) || strings.Contains(content+`"`, `""`) || strings.HasPrefix(content, `"`) {
		return text(content)
	}
	return word(`"""` + content + `"""`)
}

// docstring makes one sentence of a text.
func docstring(sentence string) string {
	sentence = strings.TrimSuffix(strings.Join(strings.Fields(sentence), " "), ".") + "."
	sentence = strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, sentence))
	if strings.HasPrefix(sentence, `"`) {
		sentence = " " + sentence
	}
	return `"""` + sentence + `"""`
}
