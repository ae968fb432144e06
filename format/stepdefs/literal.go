package stepdefs

import (
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// quoting is the form of one literal.
type quoting struct {
	// opener is set where the marks nest, as in Ruby's %r{a{2}}.
	opener, closer string
	interpolation  *lazy.Pattern
	// raw keeps backslashes, and verbatim does not let them hide the closer either.
	raw, verbatim, multiline, isRegexp bool
}

func (x *lexer) readString() bool {
	start := len(x.rest) - len(strings.TrimLeft(x.rest, x.stringPrefixes))
	if start > 2 || start == len(x.rest) || !strings.ContainsAny(x.rest[start:start+1], "\"'`") {
		return false
	}
	prefix, mark := strings.ToLower(x.rest[:start]), x.rest[start:start+1]
	verbatim := strings.Contains(prefix, "@")
	if triple := strings.Repeat(mark, 3); x.tripleQuotes && !verbatim && strings.HasPrefix(x.rest[start:], triple) {
		mark, verbatim = triple, x.language == kotlin || x.language == cSharp
	}
	q := quoting{
		closer: mark, interpolation: x.interpolations[mark], verbatim: verbatim,
		raw:       strings.Contains(prefix, "r"),
		multiline: verbatim || len(mark) == 3 || mark == "`" || x.language == ruby,
	}
	if strings.ContainsAny(prefix, "f$") {
		q.interpolation = openBrace
	}
	return x.readQuoted(start+len(mark), q)
}

var openBrace = lazy.Regexp(`^\{`)

// readRegexp takes a slash for the start of a literal wherever it cannot divide.
func (x *lexer) readRegexp() bool {
	return x.regexpLiterals && x.rest[0] == '/' && x.expectsValue() &&
		x.readQuoted(1, quoting{closer: "/", interpolation: x.interpolations["/"], raw: true, isRegexp: true})
}

func (x *lexer) expectsValue() bool {
	if len(x.tokens) == 0 {
		return true
	}
	last := x.tokens[len(x.tokens)-1]
	return last.kind == signToken && !last.is(")", "]", "}", "<") || last.is(x.names...) ||
		last.is("return", "when", "if", "unless", "case", "match", "split", "scan", "and", "or")
}

func (x *lexer) readRuby() bool {
	if x.rest[0] != '<' && x.rest[0] != '%' {
		return false
	}
	if found := rubyHeredoc.FindStringSubmatch(x.rest); found != nil {
		x.heredocs = append(x.heredocs, found[1])
		x.emit(token{kind: stringToken, computed: true}, len(found[0]))
		return true
	}
	found := rubyPercent.FindStringSubmatch(x.rest)
	if found == nil {
		return false
	}
	q := quoting{closer: found[2], raw: found[1] == "r", isRegexp: found[1] == "r", multiline: true, interpolation: x.interpolations[`"`]}
	if at := strings.Index("({[", found[2]); at >= 0 {
		q.opener, q.closer = found[2], ")}]"[at:at+1]
	}
	return x.readQuoted(len(found[0]), q)
}

// readQuoted reads a literal whose text begins at start. It reads nothing where the
// literal never ends, so that a stray mark costs no more than itself.
func (x *lexer) readQuoted(start int, q quoting) bool {
	t := token{kind: stringToken}
	var value strings.Builder
	depth, inClass := 0, false
	for i := start; i < len(x.rest) && (q.multiline || x.rest[i] != '\n'); {
		rest, length := x.rest[i:], 1
		text := rest[:1]
		switch {
		case rest[0] == '\\' && !q.verbatim && len(rest) > 1:
			if text, length = rest[:2], 2; !q.raw {
				text, length = unescape(rest)
			}
		case q.verbatim && q.closer == `"` && strings.HasPrefix(rest, `""`):
			length = 2
		case q.verbatim && strings.HasPrefix(rest, `""""`): // The first belongs to the text.
		case q.interpolation == openBrace && strings.HasPrefix(rest, "{{"):
			t.computed, length = true, 2
		case q.interpolation != nil && q.interpolation.MatchString(rest[:min(len(rest), 5)]):
			t.computed = true
			if rest[0] == '{' || rest[1] == '{' { // The code inside may have strings of its own.
				length = bracedLength(rest)
			}
		case text == q.opener:
			depth++
		case text == q.closer && depth > 0:
			depth--
		case strings.HasPrefix(rest, q.closer) && !inClass:
			end := i + len(q.closer)
			if t.text = value.String(); q.isRegexp {
				flags := x.rest[end : len(x.rest)-len(strings.TrimLeft(x.rest[end:], "dgimosuvxy"))]
				if strings.Contains(flags, "x") {
					t.text = "(?x)" + t.text
				}
				t.kind, t.foldCase, end = regexpToken, strings.Contains(flags, "i"), end+len(flags)
			}
			x.emit(t, end)
			return true
		case q.isRegexp && x.language == javaScript && (text == "[" || text == "]"):
			inClass = text == "["
		}
		value.WriteString(text)
		i += length
	}
	return false
}

// longestInterpolation bounds the search for a closing brace, in bytes.
const longestInterpolation = 2000

// bracedLength measures up to the brace that closes the first, or gives 1.
func bracedLength(text string) int {
	depth := 0
	for i := range min(len(text), longestInterpolation) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 1
}

// unescape keeps the backslash of a sequence that it does not know, as Python and
// Ruby's single quotes do.
func unescape(text string) (value string, length int) {
	switch text[1] {
	case '\\', '"', '\'', '`', '$', '#':
		return text[1:2], 2
	case '\n':
		return "", 2
	case 'n', 't', 'u':
		if r, _, tail, err := strconv.UnquoteChar(text, 0); err == nil {
			return string(r), len(text) - len(tail)
		}
	}
	return text[:2], 2
}
