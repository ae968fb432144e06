package pdflayout

import "github.com/qagen/qagen/internal/blocks"

// Page is what is drawn on one page. Lengths are in points, from the top left
// corner of the page as it is read.
type Page struct {
	Width, Height float64
	// Glyphs are in the order of drawing, which tells columns from table cells.
	Glyphs []Glyph
	// Shapes are the bounds of straight lines, rectangles and small marks.
	Shapes []Box
}

// Glyph is one character. White space needs only its Rune.
type Glyph struct {
	Rune                  rune
	Left, Right, Baseline float64
	// Size is the font size as drawn.
	Size  float64
	Style blocks.Style
}

// Box is an upright rectangle.
type Box struct {
	Left, Top, Right, Bottom float64
}

func (b Box) width() float64  { return b.Right - b.Left }
func (b Box) height() float64 { return b.Bottom - b.Top }

func (b Box) contains(x, y float64) bool {
	return x >= b.Left && x <= b.Right && y >= b.Top && y <= b.Bottom
}

func (b Box) union(other Box) Box {
	return Box{min(b.Left, other.Left), min(b.Top, other.Top), max(b.Right, other.Right), max(b.Bottom, other.Bottom)}
}

// Bookmark is an entry of the file's outline. Page and Level count from 1.
type Bookmark struct {
	Title       string
	Page, Level int
}

// plausible is false for infinities, NaN and places far off any page.
func plausible(lengths ...float64) bool {
	const farthest = 1e6
	for _, length := range lengths {
		if !(length > -farthest && length < farthest) {
			return false
		}
	}
	return true
}
