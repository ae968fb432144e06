package stepdefs

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

type tokenKind int

const (
	noToken tokenKind = iota
	nameToken
	signToken
	stringToken
	regexpToken
)

type token struct {
	kind tokenKind
	// text is the value, for a string or a regular expression.
	text string
	line int
	// computed is true for a string with a part that is filled in at run time.
	computed bool
	foldCase bool
}

func (t token) is(texts ...string) bool {
	return (t.kind == nameToken || t.kind == signToken) && slices.Contains(texts, t.text)
}

// lexer knows just enough of a language to tell code from comments and strings. Unlike a
// highlighter, it gives the value of each literal, and it links no tables of other languages.
type lexer struct {
	*language
	rest   string
	line   int
	tokens []token
	// heredocs are the words that end the Ruby texts which begin on the next line.
	heredocs []string
}

var (
	rubyHeredoc = lazy.Regexp("^<<[-~]?['\"]?([A-Z_][A-Z_0-9]*)['\"]?")
	rubyPercent = lazy.Regexp(`^%([rqQwWi]?)([({\[]|[|!/])`)
)

func (l *language) tokenize(text string) []token {
	x := lexer{language: l, rest: text, line: 1}
	for x.rest != "" {
		if !x.skipBlank() && (l != ruby || !x.readRuby()) && !x.readString() && !x.readRegexp() {
			x.readNameOrSign()
		}
	}
	return x.tokens
}

func (x *lexer) advance(length int) {
	x.line += strings.Count(x.rest[:length], "\n")
	x.rest = x.rest[length:]
}

// skipTo stops before the end, or at the end of the text.
func (x *lexer) skipTo(end string) {
	before, _, _ := strings.Cut(x.rest, end)
	x.advance(len(before))
}

func (x *lexer) skipBlank() bool {
	switch {
	case x.rest[0] == '\n' && len(x.heredocs) > 0:
		x.advance(1)
		line, _, _ := strings.Cut(x.rest, "\n")
		if x.advance(len(line)); strings.TrimSpace(line) == x.heredocs[0] {
			x.heredocs = x.heredocs[1:]
		}
	case x.language == ruby && strings.HasPrefix(x.rest, "=begin"):
		x.skipTo("\n=end")
	case x.rest[0] <= ' ' || x.rest[0] == '\\':
		x.advance(1)
	case x.hashComments && x.rest[0] == '#', !x.hashComments && strings.HasPrefix(x.rest, "//"):
		x.skipTo("\n")
	case !x.hashComments && strings.HasPrefix(x.rest, "/*"):
		x.advance(2)
		x.skipTo("*/")
		x.advance(min(2, len(x.rest)))
	default:
		return false
	}
	return true
}

func (x *lexer) readNameOrSign() {
	length := strings.IndexFunc(x.rest, func(r rune) bool {
		return r < 0x80 && r != '_' && r != '$' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	kind := nameToken
	if length < 0 {
		length = len(x.rest)
	} else if length == 0 {
		kind, length = signToken, 1
	}
	x.emit(token{kind: kind, text: x.rest[:length]}, length)
}

func (x *lexer) emit(t token, length int) {
	t.line = x.line
	x.tokens = append(x.tokens, t)
	x.advance(length)
}
