package lexer

import "strings"

// regexp reads a regular expression, unless none ends on this line.
func (s *scanner) regexp(r *run, t *Token) bool {
	if s.at < s.noRegexpBefore {
		return false
	}
	inClass, i := false, s.at+1
	for ; i < len(s.src) && !isLineEnd(s.src[i]); i++ {
		switch c := s.src[i]; {
		case c == '\\' && i+1 < len(s.src) && !isLineEnd(s.src[i+1]):
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			t.Kind, t.Value = Regexp, s.src[s.at+1:i]
			s.at = i + 1 + nameLength(s.src[i+1:], false)
			return true
		}
	}
	s.noRegexpBefore = i
	// After these an operand may have ended: an object, or a type's arguments.
	if !r.last.Is("}", ">", "<") && r.last.Kind != Name {
		s.fail(*t, "the regular expression is never closed")
	}
	return false
}

func tagLength(text string) int {
	n := nameLength(text, true)
	for n > 0 && n < len(text) && strings.IndexByte(".:-", text[n]) >= 0 {
		for n++; n < len(text) && isDigit(text[n]); {
			n++
		}
		n += nameLength(text[n:], true)
	}
	return n
}

// startsElement tells a tag from the type parameters of a function.
func (s *scanner) startsElement() bool {
	rest := s.src[s.at+1:]
	n := tagLength(rest)
	if n == 0 {
		return strings.HasPrefix(rest, ">")
	}
	after := strings.TrimLeft(rest[n:], " \t\r\n")
	if strings.HasPrefix(after, ">(") {
		return s.isClosed(rest[:n])
	}
	return rest[:n] != "const" && !strings.HasPrefix(after, ",") && !strings.HasPrefix(after, "=") &&
		!strings.HasPrefix(after, "extends ")
}

// isClosed tells whether the source has a closing tag of that name.
func (s *scanner) isClosed(tag string) bool {
	if s.closedTags == nil {
		s.closedTags = map[string]bool{}
		for after := range strings.SplitSeq(s.src, "</") {
			s.closedTags[after[:tagLength(after)]] = true
		}
	}
	return s.closedTags[tag]
}

// element reads a JSX element, and adds its text and expressions to t.
func (s *scanner) element(t *Token) {
	start := s.start()
	if !s.openingTag(t) {
		return
	}
	for !s.done() {
		switch n := strings.IndexAny(s.src[s.at:], "<{"); {
		case n < 0:
			s.at = len(s.src)
		case n > 0:
			t.Parts = append(t.Parts, Part{Text: s.src[s.at : s.at+n]})
			s.at += n
		case s.take("{"):
			t.Parts = append(t.Parts, s.expression())
			s.take("}")
		case s.take("</"):
			s.skipPast(">")
			return
		default:
			s.nested(func() { s.element(t) })
		}
	}
	s.fail(start, "the element is never closed")
}

// openingTag tells whether children follow.
func (s *scanner) openingTag(t *Token) bool {
	for depth := 0; !s.done(); {
		switch c := s.peek(0); {
		case s.take("/>"):
			return false
		case s.comment(&Token{Line: s.line, Column: s.column}), s.take("=>"):
		case s.take("{"):
			t.Parts = append(t.Parts, s.expression())
			s.take("}")
		case s.take(`"`), s.take("'"):
			s.skipPast(string(c))
		case s.take("<"):
			depth++
		case s.take(">"):
			if depth--; depth == 0 {
				return true
			}
		default:
			s.at++
		}
	}
	return true
}

func (s *scanner) skipPast(end string) {
	_, after, _ := strings.Cut(s.src[s.at:], end)
	s.at = len(s.src) - len(after)
}
