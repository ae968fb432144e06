package pdflayout

import (
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// spanWriter gathers words into spans. The zero value is ready to use.
type spanWriter struct {
	spans []blocks.Span
	text  []byte
	style blocks.Style
}

// write gives a space the styles that the words on both sides of it have.
func (s *spanWriter) write(w word, space bool) {
	if space && len(s.text) > 0 {
		s.append(" ", s.style&w.style)
	}
	s.append(w.text, w.style)
}

func (s *spanWriter) append(text string, style blocks.Style) {
	if style != s.style {
		s.flush()
	}
	s.text, s.style = append(s.text, text...), style
}

func (s *spanWriter) flush() {
	if len(s.text) > 0 {
		text := strings.ReplaceAll(string(s.text), string(softHyphen), "-")
		s.spans, s.text = append(s.spans, blocks.Span{Text: text, Style: s.style}), s.text[:0]
	}
}

func (s *spanWriter) dropLastRune() {
	_, size := utf8.DecodeLastRune(s.text)
	s.text = s.text[:len(s.text)-size]
}

func (s *spanWriter) endsSentence() bool {
	return runes.EndsSentence(string(s.text[max(0, len(s.text)-8):]))
}

// take gives the spans so far, and starts afresh.
func (s *spanWriter) take() []blocks.Span {
	s.flush()
	spans := s.spans
	s.spans = nil
	return spans
}
