package lexer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNesting bounds templates and elements within each other, and so the stack.
const maxNesting = 500

type scanner struct {
	lang   Language
	src    string
	at     int
	errors []Error
	// line and column are those of the offset counted, which never passes at.
	counted, line, column int
	nesting               int
	indents               []int
	// noRegexpBefore is the end of a line where a search for the end of a regular expression has failed.
	noRegexpBefore int
	closedTags     map[string]bool
}

// run is the state of a file, or of one embedded expression.
type run struct {
	tokens []Token
	open   []bracket
	// last is the latest token that is not a comment.
	last Token
	// afterOperand is true where "/" divides and "<" compares.
	afterOperand bool
}

type bracket struct {
	Token
	// condition is true for the parentheses of "if" and its kin, which a statement follows.
	condition bool
}

// scan reads to the end of the source or, if embedded, to just before the end of the expression.
func (s *scanner) scan(tokens []Token, embedded bool) []Token {
	r := &run{tokens: tokens}
	for {
		s.skipSpace(r, embedded)
		if s.done() || embedded && len(r.open) == 0 && s.endsExpression() {
			break
		}
		t := s.start()
		if s.comment(&t) {
			r.tokens = append(r.tokens, s.finish(t))
			continue
		}
		if s.lang == Python && !embedded && (r.last.Kind == 0 || r.last.Kind == Newline) {
			s.indent(r, t)
		}
		s.token(r, &t)
		s.add(r, s.finish(t))
	}
	for _, b := range r.open {
		s.fail(b.Token, fmt.Sprintf("%q is never closed", b.Text))
	}
	if s.lang == Python && !embedded {
		s.endLine(r)
		s.dedent(r, s.start(), 0)
	}
	return r.tokens
}

func (s *scanner) endsExpression() bool {
	return s.has("}") || s.lang == Python && (s.has(":") || s.has("!") && !s.has("!="))
}

func (s *scanner) token(r *run, t *Token) {
	c := s.peek(0)
	switch {
	case s.text(t):
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		t.Kind = Number
		s.number()
	case s.name(t):
	case c == '/' && s.isScript() && !r.afterOperand && s.regexp(r, t):
	case c == '<' && s.lang == JSX && !r.afterOperand && s.startsElement():
		t.Kind = Template
		s.element(t)
	default:
		t.Kind = Punct
		s.punct()
	}
}

func (s *scanner) add(r *run, t Token) {
	operand := t.Kind != Punct
	switch {
	case t.Kind == Name:
		operand = r.last.Is(".", "?.") || !t.Is("return", "typeof", "instanceof", "in", "of", "new", "delete",
			"void", "throw", "case", "do", "else", "yield", "await", "default")
	case t.Is("(", "[", "{"):
		r.open = append(r.open, bracket{t, t.Text == "(" && r.last.Is("if", "while", "for", "with")})
	case t.Is(")", "]", "}"):
		operand = !s.closeBracket(r, t).condition && t.Text != "}"
	case t.Is("++", "--", "!"):
		operand = r.afterOperand && r.last.Line == t.Line
	}
	r.tokens, r.last, r.afterOperand = append(r.tokens, t), t, operand
}

func (s *scanner) closeBracket(r *run, t Token) bracket {
	opener := string("([{"[strings.Index(")]}", t.Text)])
	// A short look down the stack keeps one missing bracket from spoiling the rest of the file.
	for i := len(r.open) - 1; i >= max(0, len(r.open)-3); i-- {
		if b := r.open[i]; b.Text == opener {
			for _, skipped := range r.open[i+1:] {
				s.fail(skipped.Token, fmt.Sprintf("%q is never closed", skipped.Text))
			}
			r.open = r.open[:i]
			return b
		}
	}
	s.fail(t, fmt.Sprintf("%q closes nothing", t.Text))
	return bracket{}
}

func (s *scanner) skipSpace(r *run, embedded bool) {
	for !s.done() {
		c, size := utf8.DecodeRuneInString(s.src[s.at:])
		switch {
		case s.lang == Python && c == '\\' && isLineEnd(s.peek(1)):
			s.at++
			s.skipLineEnd()
		case s.lang == Python && (c == '\n' || c == '\r') && !embedded && len(r.open) == 0:
			s.endLine(r)
			s.skipLineEnd()
		case unicode.IsSpace(c) || c == '\uFEFF':
			s.at += size
		default:
			return
		}
	}
}

func (s *scanner) comment(t *Token) bool {
	switch {
	case s.lang == Python && s.has("#"), s.lang != Python && (s.has("//") || t.Line == 1 && s.has("#!")):
		for !s.done() && !isLineEnd(s.peek(0)) {
			s.at++
		}
	case s.lang != Python && s.take("/*"):
		for depth := 1; depth > 0; {
			switch {
			case s.done():
				s.fail(*t, "the comment is never closed")
				depth = 0
			case s.take("*/"):
				depth--
			case s.lang == Kotlin && s.take("/*"):
				depth++
			default:
				s.at++
			}
		}
	default:
		return false
	}
	t.Kind = Comment
	return true
}

func (s *scanner) name(t *Token) bool {
	if s.lang == Kotlin && s.has("`") {
		if n := strings.IndexAny(s.src[s.at+1:], "`\n"); n >= 0 && s.peek(n+1) == '`' {
			t.Kind, t.Value = Name, s.src[s.at+1:s.at+1+n]
			s.at += n + 2
			return true
		}
	}
	private := 0
	if s.isScript() && s.has("#") {
		private = 1
	}
	n := nameLength(s.src[s.at+private:], s.lang != Python)
	if n == 0 {
		return false
	}
	s.at += private + n
	t.Kind, t.Value = Name, s.src[t.Offset:s.at]
	return true
}

func nameLength(text string, dollar bool) int {
	for i, c := range text {
		if c == '_' || dollar && c == '$' || unicode.IsLetter(c) ||
			i > 0 && (unicode.IsDigit(c) || c >= utf8.RuneSelf && unicode.IsMark(c)) {
			continue
		}
		return i
	}
	return len(text)
}

func (s *scanner) number() {
	hex, dotted := s.has("0x") || s.has("0X"), false
	for ; !s.done(); s.at++ {
		switch c := s.peek(0); {
		case isDigit(c) || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z':
		case c == '.' && !dotted && (s.lang != Kotlin || isDigit(s.peek(1))):
			dotted = true
		case (c == '+' || c == '-') && !hex && s.src[s.at-1]|0x20 == 'e':
		default:
			return
		}
	}
}

// operators are those of more than one character, the longest first.
var operators = map[Language][]string{
	Python:     strings.Fields("... **= //= >>= <<= == != <= >= -> := += -= *= /= %= &= |= ^= @= ** // << >>"),
	JavaScript: scriptOperators,
	JSX:        scriptOperators,
	Java:       strings.Fields("... <<= == != <= >= -> :: && || ++ -- += -= *= /= %= &= |= ^= <<"),
	Kotlin:     strings.Fields("=== !== ..< == != <= >= -> :: && || ++ -- += -= *= /= %= ?. ?: !! .."),
}

var scriptOperators = strings.Fields(
	"... === !== **= <<= &&= ||= ??= == != <= >= => && || ?? ?. ++ -- += -= *= /= %= &= |= ^= ** <<")

func (s *scanner) punct() {
	if strings.IndexByte("()[]{},;", s.peek(0)) < 0 && (!s.has("?.") || !isDigit(s.peek(2))) {
		for _, operator := range operators[s.lang] {
			if s.take(operator) {
				return
			}
		}
	}
	_, size := utf8.DecodeRuneInString(s.src[s.at:])
	s.at += size
}
