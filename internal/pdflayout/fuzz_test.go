package pdflayout_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/pdflayout"
)

var fragments = []string{
	"The gate shall", "open.", "closes after a long and winding authenti-", "cation", "•", "1.", "a)", "2.1", "-", "FR-1", "7", "*Label:*", "*ID*",
	"*2.1 Title*", "Contents", "Entry ...... 2", "`code`", "☐", "\u00ad", "´", "システム", "Page 1", "-Dash", "1.2Touch", ".", "o", "\ufffd", "¹", "Req",
}

// draw reads four bytes for each thing to draw, so that small changes to the
// input make small changes to the pages.
func draw(program []byte) []*page {
	pages := []*page{newPage()}
	for ; len(program) >= 4; program = program[4:] {
		p, x, y, operand := pages[len(pages)-1], float64(program[1]%64)*5, float64(program[2])*3+12, program[3]
		switch fragment := fragments[int(operand)%len(fragments)]; program[0] % 12 {
		case 0:
			pages = append(pages, newPage())
		case 1:
			p.shape(x, y, x+float64(operand), y)
		case 2:
			p.shape(x, y, x, y+float64(operand))
		case 3:
			p.grid([]float64{x, x + 40, x + 40 + float64(operand)}, y, y+18, y+54)
		case 4:
			p.shape(x, y, x+float64(operand%12), y+float64(operand%12))
		case 5:
			p.sized([]float64{0, 1, 6, 14, 400, math.NaN(), math.Inf(1), -10}[operand%8], x, y, fragment)
		case 6:
			p.row(y, columns, fragment, fragments[int(program[1])%len(fragments)]+"\nopen.", "7")
		case 7:
			p.text(50, y, fragment+" "+fragments[int(program[1])%len(fragments)])
		default:
			p.text(x, y, fragment)
		}
	}
	return pages
}

func FuzzLayout(f *testing.F) {
	for seed := range 80 {
		program, state := make([]byte, 4*(5+4*seed)), uint32(seed)
		for i := range program {
			state = state*1664525 + 1013904223
			if program[i] = byte(state >> 24); i%4 == 2 && seed%2 == 0 {
				program[i] = 60 + program[i]%40 // Crowded, so that things meet.
			}
		}
		f.Add(program)
	}
	f.Fuzz(func(t *testing.T, program []byte) {
		pages := draw(program[:min(len(program), 4000)])
		// Lost text is the worst fault: this letter stands among the rest, and must come out.
		pages[0].text(120, 251, "Ж")
		bookmarks := []pdflayout.Bookmark{{Title: "Title", Page: 1, Level: 2}}
		document := analyse(t, bookmarks, pages...)
		require.NoError(t, document.CheckLimits())
		require.Equal(t, document, analyse(t, bookmarks, pages...))
		if text := strings.Join(sketch(document.Blocks), "\n"); !mayBeContents(pages[0]) {
			require.Contains(t, text, "Ж")
		}
	})
}

// mayBeContents is true where a line may be removed as an entry of the contents.
func mayBeContents(p *page) bool {
	var text strings.Builder
	for _, g := range p.Glyphs {
		text.WriteRune(g.Rune)
	}
	return strings.Contains(text.String(), "Contents") || strings.Contains(text.String(), "....")
}
