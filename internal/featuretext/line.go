package featuretext

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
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

var (
	tagPattern     = lazy.Regexp(`@[^\s@]+`)
	commentPattern = lazy.Regexp(`\s#`)
)

// splitTags parts a line of tags from the comment that may end it.
func (l Line) splitTags() (tags, comment string) {
	if at := commentPattern.FindStringIndex(l.text); at != nil {
		return l.text[:at[0]], l.text[at[0]:]
	}
	return l.text, ""
}

// HasComment tells whether any of the lines is a comment.
func HasComment(lines []Line) bool { return slices.ContainsFunc(lines, Line.isComment) }

// Digest identifies lines, apart from their layout.
func Digest(lines []Line) string {
	var text strings.Builder
	for _, line := range lines {
		if !line.isBlank() {
			text.WriteString(line.plain())
			text.WriteByte('\n')
		}
	}
	return shortSum(text.String(), 12)
}

func shortSum(text string, digits int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:digits/2])
}
