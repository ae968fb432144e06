package blocks

import "strings"

// Line is one line of text. The lines of a paragraph are joined by a space, so a
// reader mends hyphenation first. A reader whose format wraps text by itself
// gives a paragraph as one line, and starts another only at a forced break.
type Line struct {
	Position Position
	Spans    []Span
	// Break is true where the author forced a new line after this one.
	Break bool
}

// Span is a run of text in one style. It holds no line break.
type Span struct {
	Text  string
	Style Style
}

// Style is a set of text styles.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	// Monospace marks a code span. Its text has no backticks.
	Monospace
	Struck
)

// Text gives the line without its styles.
func (l Line) Text() string {
	if len(l.Spans) == 1 {
		return l.Spans[0].Text
	}
	var text strings.Builder
	for _, span := range l.Spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// PlainLine makes a line with no styles.
func PlainLine(text string, at Position) Line {
	return Line{Position: at, Spans: []Span{{Text: text}}}
}

// PlainParagraph makes a paragraph with no styles, such as the text of a sheet's
// cell. Each "\n" is a forced break, and every line has the position at.
func PlainParagraph(text string, at Position) Block {
	paragraph := Block{Kind: Paragraph, Position: at}
	for part := range strings.SplitSeq(text, "\n") {
		line := PlainLine(strings.TrimSuffix(part, "\r"), at)
		line.Break = true
		paragraph.Lines = append(paragraph.Lines, line)
	}
	return paragraph
}
