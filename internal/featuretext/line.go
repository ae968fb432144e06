package featuretext

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strings"
)

// Line is one line of a file.
type Line struct {
	text string
	// end is empty where the line ends as most in its file do.
	end  string
	kind lineKind
	// indent is that of the doc string that holds the line.
	indent int
	// table counts, from 1, the Examples that hold the line.
	table int
}

type lineKind uint8

const (
	otherLine lineKind = iota
	tagLine
	stepLine
	cellLine
	exampleLine
	docLine
)

func (l Line) isBlank() bool { return l.kind != docLine && strings.TrimSpace(l.text) == "" }

func (l Line) isComment() bool {
	return l.kind != docLine && strings.HasPrefix(strings.TrimSpace(l.text), "#")
}

// plain leaves out the space that a formatter may change.
func (l Line) plain() string {
	switch l.kind {
	case docLine:
		return l.text[min(l.indent, len(l.text)-len(strings.TrimLeft(l.text, " \t"))):]
	case cellLine, exampleLine:
		cells := strings.Split(l.text, "|")
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		return strings.Join(cells, "|")
	}
	return strings.TrimSpace(l.text)
}

const spaces = " \t\n\f\r"

// splitTags parts a line of tags from the comment that may end it.
func (l Line) splitTags() (tags, comment string) {
	for i := 1; i < len(l.text); i++ {
		if l.text[i] == '#' && strings.IndexByte(spaces, l.text[i-1]) >= 0 {
			return l.text[:i-1], l.text[i-1:]
		}
	}
	return l.text, ""
}

// tagNames gives where each name behind an "@" starts and ends.
func (l Line) tagNames() iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		tags, _ := l.splitTags()
		for at := 0; at < len(tags); at++ {
			if tags[at] != '@' {
				continue
			}
			end := len(tags)
			if length := strings.IndexAny(tags[at+1:], spaces+"@"); length >= 0 {
				end = at + 1 + length
			}
			if end > at+1 && !yield(at+1, end) {
				return
			}
		}
	}
}

// HasComment tells whether any of the lines is a comment.
func HasComment(lines []Line) bool { return slices.ContainsFunc(lines, Line.isComment) }

// Digest identifies lines, apart from their layout.
func Digest(lines []Line) string {
	text := make([]byte, 0, 1024)
	for _, line := range lines {
		if !line.isBlank() {
			text = append(append(text, line.plain()...), '\n')
		}
	}
	return shortSum(text, 12)
}

func shortSum[Text string | []byte](text Text, digits int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:digits/2])
}
