package lexer

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// quoting is how one string is written.
type quoting struct {
	end                    string
	multiline, raw, fields bool
}

// text reads a string or a template, if one begins here.
func (s *scanner) text(t *Token) bool {
	q, ok := s.openQuote()
	if !ok {
		return false
	}
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			t.Parts = append(t.Parts, Part{Text: literal.String()})
			literal.Reset()
		}
	}
	body := s.at
	for !s.closeQuote(q) {
		if s.done() || !q.multiline && isLineEnd(s.peek(0)) {
			s.fail(*t, "the string is never closed")
			break
		}
		if part, ok := s.field(q); ok {
			flush()
			t.Parts = append(t.Parts, part)
		} else {
			s.character(q, &literal)
		}
	}
	switch {
	case t.Parts != nil:
		flush()
		t.Kind = Template
	case s.lang == Java && q.multiline:
		t.Kind, t.Value = String, textBlock(strings.TrimSuffix(s.src[body:s.at], q.end))
	default:
		t.Kind, t.Value = String, literal.String()
	}
	return true
}

func (s *scanner) openQuote() (quoting, bool) {
	n := 0
	for s.lang == Python && n < 2 && strings.IndexByte("rbufRBUFtT", s.peek(n)) >= 0 {
		n++
	}
	quote := s.peek(n)
	if quote != '"' && quote != '\'' && (quote != '`' || !s.isScript()) {
		return quoting{}, false
	}
	prefix := strings.ToLower(s.src[s.at : s.at+n])
	if n == 2 && (strings.Count(prefix, "r") != 1 || strings.Contains(prefix, "u")) {
		return quoting{}, false
	}
	s.at += n
	q := quoting{end: s.src[s.at : s.at+1], multiline: quote == '`', raw: strings.Contains(prefix, "r")}
	q.fields = quote == '`' || strings.ContainsAny(prefix, "ft") || s.lang == Kotlin && quote == '"'
	if s.peek(1) == quote && s.peek(2) == quote && (s.lang == Python || !s.isScript() && quote == '"') {
		q.end, q.multiline, q.raw = s.src[s.at:s.at+3], true, q.raw || s.lang == Kotlin
	}
	s.at += len(q.end)
	return q, true
}

func (s *scanner) closeQuote(q quoting) bool {
	// Kotlin's raw string ends at the last three of a row of quotes.
	return (s.lang != Kotlin || !q.multiline || !s.has(`""""`)) && s.take(q.end)
}

// field reads an embedded expression with its delimiters, if one begins here.
func (s *scanner) field(q quoting) (Part, bool) {
	switch {
	case !q.fields:
	case s.lang == Python:
		if !s.has("{{") && s.take("{") {
			part := s.expression()
			s.skipFormat(q)
			return part, true
		}
	case s.take("${"):
		part := s.expression()
		s.take("}")
		return part, true
	case s.lang == Kotlin && s.has("$"):
		if n := nameLength(s.src[s.at+1:], false); n > 0 {
			s.at++
			name := s.start()
			s.at += n
			name.Kind, name.Value = Name, s.src[name.Offset:s.at]
			return Part{Tokens: []Token{s.finish(name)}}, true
		}
	}
	return Part{}, false
}

// skipFormat passes the conversion, the format and the closing brace of an f-string's field.
func (s *scanner) skipFormat(q quoting) {
	for depth := 1; depth > 0; s.at++ {
		switch {
		case s.done():
			return
		case depth == 1 && s.has(q.end), !q.multiline && isLineEnd(s.peek(0)):
			s.fail(s.start(), `the field has no "}"`)
			return
		case s.has("{"):
			depth++
		case s.has("}"):
			depth--
		}
	}
}

func (s *scanner) character(q quoting, to *strings.Builder) {
	c := s.peek(0)
	braces := s.lang == Python && q.fields
	switch {
	case s.skipLineEnd():
		to.WriteByte('\n')
	case braces && (s.take("{{") || s.take("}}")):
		to.WriteByte(c)
	case c != '\\' || s.at+1 == len(s.src) || q.raw && s.lang == Kotlin || braces && (s.has(`\{`) || s.has(`\}`)):
		to.WriteByte(c)
		s.at++
	case q.raw:
		to.WriteByte(c)
		if s.at++; s.skipLineEnd() {
			to.WriteByte('\n')
		} else {
			to.WriteByte(s.peek(0))
			s.at++
		}
	default:
		s.at++
		s.escape(to)
	}
}

// escape decodes what follows a backslash.
func (s *scanner) escape(to *strings.Builder) {
	if s.skipLineEnd() {
		return
	}
	if r, ok := s.codePoint(); ok {
		if after := s.at; utf16.IsSurrogate(r) && s.take(`\`) {
			if low, _ := s.codePoint(); utf16.IsSurrogate(low) {
				r = utf16.DecodeRune(r, low)
			} else {
				s.at = after
			}
		}
		to.WriteRune(r)
		return
	}
	c := s.peek(0)
	s.at++
	switch i := strings.IndexByte("ntrbfv", c); {
	case i >= 0:
		c = "\n\t\r\b\f\v"[i]
	case s.lang == Java && c == 's':
		c = ' '
	case s.lang == Python && c == 'a':
		c = '\a'
	case s.lang == Python && c != '\\' && c != '\'' && c != '"':
		to.WriteByte('\\')
	}
	to.WriteByte(c)
	if s.lang == Python && c == 'N' && s.take("{") {
		// A character's name is no field. It stays as written.
		to.WriteByte('{')
	}
}

func (s *scanner) codePoint() (rune, bool) {
	window := s.src[s.at:min(len(s.src), s.at+10)]
	var digits string
	var length int
	base := 16
	size := map[byte]int{'x': 2, 'u': 4, 'U': 8}[s.peek(0)]
	switch end := strings.IndexByte(window, '}'); {
	case s.isScript() && s.has("u{") && end > 0:
		digits, length = window[2:end], end+1
	case size > 0 && size < len(window) && (size < 8 || s.lang == Python):
		digits, length = window[1:size+1], size+1
	default:
		length = min(3, len(window)-len(strings.TrimLeft(window, "01234567")))
		digits, base = window[:length], 8
	}
	n, err := strconv.ParseUint(digits, base, 32)
	if err != nil || n > utf8.MaxRune {
		return 0, false
	}
	s.at += length
	return rune(n), true
}

// textBlock gives the value of a Java text block: margins go first, and then escapes are decoded.
func textBlock(body string) string {
	lines := strings.Split(strings.ReplaceAll(body, "\r\n", "\n"), "\n")[1:]
	margin := len(body)
	for i, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" || i == len(lines)-1 {
			margin = min(margin, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(margin, len(line)):], " \t")
	}
	var value strings.Builder
	for s := (&scanner{lang: Java, src: strings.Join(lines, "\n")}); !s.done(); {
		s.character(quoting{}, &value)
	}
	return value.String()
}
