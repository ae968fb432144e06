package lexer

import "strings"

func (s *scanner) endLine(r *run) {
	if r.last.Kind == 0 || r.last.Kind == Newline {
		return
	}
	r.last = s.start()
	r.last.Kind = Newline
	r.tokens = append(r.tokens, r.last)
}

// indent opens or closes blocks before the first token of a logical line.
func (s *scanner) indent(r *run, first Token) {
	before := s.src[:first.Offset]
	width := 0
	for _, c := range before[len(strings.TrimRight(before, " \t")):] {
		if width++; c == '\t' {
			width = (width + 7) / 8 * 8
		}
	}
	if width > s.indents[len(s.indents)-1] {
		s.indents = append(s.indents, width)
		first.Kind = Indent
		r.tokens = append(r.tokens, first)
		return
	}
	s.dedent(r, first, width)
}

func (s *scanner) dedent(r *run, at Token, width int) {
	at.Kind = Dedent
	for top := len(s.indents) - 1; width < s.indents[top]; top-- {
		if width > s.indents[top-1] {
			s.fail(at, "the indentation matches no outer block")
			s.indents[top] = width
			return
		}
		s.indents = s.indents[:top]
		r.tokens = append(r.tokens, at)
	}
}
