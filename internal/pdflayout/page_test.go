package pdflayout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/pdflayout"
)

// page is 300 by 800 points. Its type is 10 points, and every glyph half as wide,
// so 40 characters fill a line between the margins at 50 and 250.
type page struct{ pdflayout.Page }

func newPage() *page { return &page{pdflayout.Page{Width: 300, Height: 800}} }

// sized draws lines 1.2 ems apart. * switches bold, and ` monospace.
func (p *page) sized(size, x, y float64, lines ...string) *page {
	for i, line := range lines {
		left, style := x, blocks.Style(0)
		for _, r := range line {
			switch r {
			case '*':
				style ^= blocks.Bold
			case '`':
				style ^= blocks.Monospace
			default:
				p.Glyphs = append(p.Glyphs, pdflayout.Glyph{
					Rune: r, Left: left, Right: left + size/2, Baseline: y + 1.2*size*float64(i), Size: size, Style: style,
				})
				left += size / 2
			}
		}
	}
	return p
}

func (p *page) text(x, y float64, lines ...string) *page { return p.sized(10, x, y, lines...) }

// row draws cells one after the other, each with its lines.
func (p *page) row(y float64, xs []float64, cells ...string) *page {
	for i, cell := range cells {
		p.text(xs[i], y, strings.Split(cell, "\n")...)
	}
	return p
}

func (p *page) shape(left, top, right, bottom float64) *page {
	p.Shapes = append(p.Shapes, pdflayout.Box{Left: left, Top: top, Right: right, Bottom: bottom})
	return p
}

func (p *page) grid(xs []float64, ys ...float64) *page {
	for _, x := range xs {
		p.shape(x, ys[0], x, ys[len(ys)-1])
	}
	for _, y := range ys {
		p.shape(xs[0], y, xs[len(xs)-1], y)
	}
	return p
}

func analyse(t *testing.T, bookmarks []pdflayout.Bookmark, pages ...*page) blocks.Document {
	t.Helper()
	var layout pdflayout.Layout
	for _, p := range pages {
		layout.Add(p.Page)
	}
	document, err := layout.Document(t.Context(), bookmarks)
	require.NoError(t, err)
	return document
}

// expect compares the pages' blocks with a sketch of them in the manner of Markdown.
func expect(t *testing.T, want string, pages ...*page) {
	t.Helper()
	assert.Equal(t, strings.TrimSpace(want), strings.Join(sketch(analyse(t, nil, pages...).Blocks), "\n"))
}

func sketch(content []blocks.Block) []string {
	var lines []string
	for _, block := range content {
		var texts []string
		for _, line := range block.Lines {
			text := ""
			for _, span := range line.Spans {
				if span.Style&blocks.Struck != 0 {
					span.Text = "~" + span.Text + "~"
				}
				text += span.Text
			}
			if line.Break {
				text += " \\"
			}
			texts = append(texts, text)
		}
		switch block.Kind {
		case blocks.Heading:
			lines = append(lines, strings.Repeat("#", block.Level)+" "+strings.Join(texts, " "))
		case blocks.Code:
			lines = append(lines, fmt.Sprintf("code %q", texts))
		case blocks.List:
			for _, item := range block.Items {
				lines = append(lines, sketchItem(item)...)
			}
		case blocks.Table:
			for _, row := range block.Rows {
				text := ""
				for _, cell := range row.Cells {
					text += "|" + strings.Join(sketch(cell.Blocks), " / ")
				}
				lines = append(lines, text+"|")
			}
			lines = append(lines, "---")
		default:
			lines = append(lines, strings.Join(texts, " "))
		}
	}
	return lines
}

func sketchItem(item blocks.Item) []string {
	lines := sketch(item.Blocks)
	for i := range lines {
		switch {
		case i > 0:
			lines[i] = "  " + lines[i]
		case item.Checkbox:
			lines[i] = "[ ] " + lines[i]
		default:
			lines[i] = "<" + item.Marker + "> " + lines[i]
		}
	}
	return lines
}
