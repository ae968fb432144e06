// Package compose helps a format reader to build blocks from what office formats
// store: runs of text, flat lists with levels, and grids with merged cells.
package compose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/textenc"
)

// Text gathers runs into the lines of a paragraph, and collapses white space.
// The zero value is empty.
type Text struct {
	// At is the position that the next line to start gets.
	At blocks.Position

	lines []blocks.Line
	line  blocks.Line
	run   []byte
	style blocks.Style
	space bool
}

// Add appends text, in which a line end counts as a space.
func (t *Text) Add(text string, style blocks.Style) {
	for _, r := range textenc.Clean(text) {
		if unicode.IsSpace(r) {
			t.space = len(t.run) > 0
			continue
		}
		if len(t.run) == 0 {
			t.line.Position = t.At
		}
		if style != t.style {
			t.endRun()
			// A space between two runs has only the styles that both have.
			if t.space {
				t.line.Spans = append(t.line.Spans, blocks.Span{Text: " ", Style: style & t.style})
			}
			t.style, t.space = style, false
		}
		if t.space {
			t.run, t.space = append(t.run, ' '), false
		}
		t.run = utf8.AppendRune(t.run, r)
	}
}

func (t *Text) endRun() {
	if len(t.run) > 0 {
		t.line.Spans = append(t.line.Spans, blocks.Span{Text: string(t.run), Style: t.style})
		t.run = t.run[:0]
	}
}

// Break ends the line, as the author forced it.
func (t *Text) Break() {
	if t.endRun(); len(t.line.Spans) > 0 {
		t.line.Break = true
		t.lines = append(t.lines, t.line)
	}
	t.line, t.space = blocks.Line{}, false
}

// Take gives the lines so far, and empties the text.
func (t *Text) Take() []blocks.Line {
	t.Break()
	lines := t.lines
	if t.lines = nil; len(lines) > 0 {
		lines[len(lines)-1].Break = false
	}
	return lines
}

// Paragraph makes a paragraph of at least one line.
func Paragraph(lines []blocks.Line) blocks.Block {
	return blocks.Block{Kind: blocks.Paragraph, Position: lines[0].Position, Lines: lines}
}

// Heading makes a heading with no styles.
func Heading(text string, level int, at blocks.Position) blocks.Block {
	return blocks.Block{Kind: blocks.Heading, Level: level, Position: at, Lines: []blocks.Line{blocks.PlainLine(text, at)}}
}

// Words gives the text of lines, joined by spaces.
func Words(lines []blocks.Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text()
	}
	return strings.Join(texts, " ")
}

var superscripts = strings.NewReplacer(
	"0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "-", "⁻")

// Raised keeps superscript digits apart from the number before them, so that ten
// to the sixth does not become 106.
func Raised(text string) string { return superscripts.Replace(text) }

// IsMonospace is true for the name of a font that people set code in.
func IsMonospace(font string) bool {
	font = strings.ToLower(font)
	for _, mark := range []string{"courier", "consolas", "menlo", "monaco", "lucida console", " mono", "monospace", " code"} {
		if strings.Contains(font, mark) {
			return true
		}
	}
	return false
}

// PlainIfAllCode takes the code style off a sentence that has it throughout: the
// font is then the author's taste, and marks nothing.
func PlainIfAllCode(lines []blocks.Line) {
	const fewestWords = 4
	for _, line := range lines {
		for _, span := range line.Spans {
			if span.Style&blocks.Monospace == 0 {
				return
			}
		}
	}
	if strings.Count(Words(lines), " ")+1 < fewestWords && !strings.HasSuffix(Words(lines), ":") {
		return
	}
	for _, line := range lines {
		for i := range line.Spans {
			line.Spans[i].Style &^= blocks.Monospace
		}
	}
}
