package lexer

import (
	"strings"
	"unicode/utf8"
)

func (s *scanner) done() bool { return s.at >= len(s.src) }

func (s *scanner) isScript() bool { return s.lang == JavaScript || s.lang == JSX }

// peek gives 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if s.at+ahead >= len(s.src) {
		return 0
	}
	return s.src[s.at+ahead]
}

func (s *scanner) has(text string) bool { return strings.HasPrefix(s.src[s.at:], text) }

func (s *scanner) take(text string) bool {
	if !s.has(text) {
		return false
	}
	s.at += len(text)
	return true
}

func (s *scanner) skipLineEnd() bool { return s.take("\r\n") || s.take("\n") || s.take("\r") }

// start gives an empty token at the cursor.
func (s *scanner) start() Token {
	for ; s.counted < s.at; s.counted++ {
		switch c := s.src[s.counted]; {
		case c == '\n' || c == '\r' && !strings.HasPrefix(s.src[s.counted:], "\r\n"):
			s.line, s.column = s.line+1, 1
		case utf8.RuneStart(c):
			s.column++
		}
	}
	return Token{Offset: s.at, Line: s.line, Column: s.column}
}

func (s *scanner) finish(t Token) Token {
	t.Text = s.src[t.Offset:s.at]
	return t
}

func (s *scanner) fail(at Token, message string) {
	s.errors = append(s.errors, Error{Line: at.Line, Column: at.Column, Message: message})
}

// nested calls read one level down. Below maxNesting it gives up the rest of the source.
func (s *scanner) nested(read func()) {
	if s.nesting >= maxNesting {
		s.fail(s.start(), "the nesting is too deep")
		s.at = len(s.src)
		return
	}
	s.nesting++
	read()
	s.nesting--
}

// expression reads an embedded expression, up to the sign that ends it.
func (s *scanner) expression() Part {
	part := Part{Tokens: []Token{}}
	s.nested(func() { part.Tokens = s.scan(part.Tokens, true) })
	return part
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
