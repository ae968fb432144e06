package codegen

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/qagen/qagen/internal/lazy"
)

// Quote gives a string literal on one line. Bytes that are no UTF-8 become U+FFFD.
func (l Language) Quote(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if l == Go {
		if strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, func(r rune) bool { return r == '`' || !unicode.IsPrint(r) }) {
			return "`" + text + "`"
		}
		return strconv.Quote(text)
	}
	quote, other := '"', '\''
	if l == TypeScript {
		quote, other = other, quote
	}
	if strings.ContainsRune(text, quote) && !strings.ContainsRune(text, other) {
		quote = other
	}
	var literal strings.Builder
	literal.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			literal.WriteString(`\` + string(r))
		case r == '\n':
			literal.WriteString(`\n`)
		case unicode.IsPrint(r):
			literal.WriteRune(r)
		case r > 0xFFFF && l == Python:
			fmt.Fprintf(&literal, `\U%08x`, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&literal, `\u%04x`, unit)
			}
		}
	}
	return literal.String() + string(quote)
}

var (
	// Tools act on comments that open like these, or hold these words and a colon.
	directive = lazy.Regexp(`^(?i:[+@/!#-]|type\b|noqa|nolint|eslint|prettier|Code generated|pragma|fmt\b|mypy|ruff|pyright|Output:|Deprecated:)`)
	marker    = lazy.Regexp(`(qagen|coding|type)([:=])`)
	// A Python linter also obeys this in the middle of a comment.
	noQA = lazy.Regexp(`(?i)#\s*(noqa)`)
)

// Comment gives a comment of one line, which no compiler or linter takes for a directive.
func (l Language) Comment(text string) string {
	text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	text = noQA.ReplaceAllString(text, `# "$1"`)
	if directive.MatchString(text) {
		text = `"` + text + `"`
	}
	opening := "// "
	if l == Python {
		opening = "# "
	}
	return strings.TrimSpace(opening + marker.ReplaceAllString(text, "$1 $2"))
}
