package codegen

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// A step's shape is its text with each number and each quoted text blanked out. No pattern
// for one shape matches a text of another, which is what keeps definitions unambiguous.

// piece is a part of a step's text.
type piece struct {
	kind pieceKind
	// text has no quotes. Start is its offset in the step.
	text  string
	start int
}

type pieceKind byte

const (
	wordsPiece pieceKind = iota
	numberPiece
	quotedPiece
	choicePiece
)

// The last alternative keeps the digits of a name such as "utf8" or "FR-001" in the words.
var slots = lazy.Regexp(`"[^"]*"|(?:^| )-\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*|[A-Za-z_]\w*(?:[-.,]\d\w*)*`)

func cut(text string) []piece {
	var pieces []piece
	done := 0
	for _, at := range slots.FindAllStringIndex(text, -1) {
		start, end := at[0], at[1]
		found := piece{numberPiece, text[start:end], start}
		switch first := text[start]; {
		case first == '"':
			found = piece{quotedPiece, text[start+1 : end-1], start + 1}
		case first == ' ':
			start++
			found = piece{numberPiece, text[start:end], start}
		case first > '9':
			continue
		}
		pieces, done = append(pieces, piece{wordsPiece, text[done:start], done}, found), end
	}
	return append(pieces, piece{wordsPiece, text[done:], done})
}

func shapeOf(pieces []piece) string {
	var shape strings.Builder
	for _, p := range pieces {
		if p.kind == wordsPiece {
			shape.WriteString(strings.ReplaceAll(p.text, "\x00", "\x00\x00"))
		} else {
			shape.Write([]byte{0, byte(p.kind)})
		}
	}
	return shape.String()
}

// filling is the value of an outline's column within a step's text.
type filling struct {
	column     string
	start, end int
}

// withChoice makes a piece of the first filling that is plain words within other words.
func withChoice(pieces []piece, fillings []filling) ([]piece, bool) {
	for _, f := range fillings {
		for i, p := range pieces {
			if p.kind != wordsPiece || f.start == f.end || f.start < p.start || f.end > p.start+len(p.text) {
				continue
			}
			before, after := p.text[:f.start-p.start], p.text[f.end-p.start:]
			if len(pieces) == 1 && len(wordsOf(before+after)) == 0 {
				return nil, false // Each value is a step of its own.
			}
			parts := []piece{{wordsPiece, before, p.start}, {choicePiece, p.text[len(before) : len(p.text)-len(after)], f.start}, {wordsPiece, after, f.end}}
			return append(append(append([]piece{}, pieces[:i]...), parts...), pieces[i+1:]...), true
		}
	}
	return nil, false
}
