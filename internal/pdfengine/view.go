package pdfengine

import (
	"math"

	"github.com/klippa-app/go-pdfium/structs"

	"github.com/qagen/qagen/internal/pdflayout"
)

// matrix maps (x, y) to (a·x + c·y + e, b·x + d·y + f), as in PDF.
type matrix struct{ a, b, c, d, e, f float64 }

func matrixOf(m structs.FPDF_FS_MATRIX) matrix {
	return matrix{float64(m.A), float64(m.B), float64(m.C), float64(m.D), float64(m.E), float64(m.F)}
}

func (m matrix) apply(x, y float64) (float64, float64) {
	return m.a*x + m.c*y + m.e, m.b*x + m.d*y + m.f
}

// then gives the matrix that applies m and then next.
func (m matrix) then(next matrix) matrix {
	e, f := next.apply(m.e, m.f)
	return matrix{m.a*next.a + m.b*next.c, m.a*next.b + m.b*next.d, m.c*next.a + m.d*next.c, m.c*next.b + m.d*next.d, e, f}
}

// box maps the rectangle between two corners.
func (m matrix) box(x0, y0, x1, y1 float32) pdflayout.Box {
	left, top := m.apply(float64(x0), float64(y0))
	right, bottom := m.apply(float64(x1), float64(y1))
	return pdflayout.Box{Left: min(left, right), Top: min(top, bottom), Right: max(left, right), Bottom: max(top, bottom)}
}

// direction is the way that text runs, in quarter turns anticlockwise.
type direction int

// slanted is any other angle, such as a watermark's.
const slanted direction = 4

func (m matrix) direction() direction {
	turns := math.Atan2(m.b, m.a) / (math.Pi / 2)
	if nearest := math.Round(turns); math.Abs(turns-nearest) < 0.06 {
		return direction(int(nearest)+4) % 4
	}
	return slanted
}

// view maps a page so that text in one direction runs to the right, and y down.
type view struct {
	matrix
	upright       direction
	width, height float64
}

func newView(page structs.FPDF_FS_RECTF, upright direction) view {
	turn := [...]matrix{{a: 1, d: -1}, {b: 1, c: 1}, {a: -1, d: 1}, {b: -1, c: -1}}[upright]
	bounds := turn.box(page.Left, page.Top, page.Right, page.Bottom)
	turn.e, turn.f = -bounds.Left, -bounds.Top
	return view{turn, upright, bounds.Right - bounds.Left, bounds.Bottom - bounds.Top}
}
