package htmlblocks

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
)

// grid lays out the cells of a table as a browser does.
type grid struct {
	rows []compose.GridRow
	// covered holds, for each column, the merged cell that last started in it.
	covered []span
}

type span struct {
	endRow int
	beside bool
}

func (r *reader) table(table *html.Node, outer look) []blocks.Block {
	var content []blocks.Block
	var g grid
	for group := range table.ChildNodes() {
		inner, shown := r.enter(group, outer)
		if shown && group.Data == "caption" {
			content = append(content, r.content(group, inner)...)
			continue
		}
		// The parser puts every row into a group, and no cell reaches into the next.
		g.covered = nil
		for row := range group.ChildNodes() {
			if rowLook, rowShown := r.enter(row, inner); shown && rowShown && row.Data == "tr" {
				r.row(&g, row, rowLook)
			}
		}
	}
	if len(g.rows) > 1 && attr(table, "role") != "presentation" {
		return append(content, compose.Table(g.rows)...)
	}
	// Such a table only sets things side by side.
	for _, row := range g.rows {
		if len(row.Cells) > 1 && !slices.ContainsFunc(row.Cells, func(cell compose.GridCell) bool { return len(cell.Blocks) > 1 }) {
			content = append(content, compose.Table([]compose.GridRow{row})...)
			continue
		}
		for _, cell := range row.Cells {
			content = append(content, cell.Blocks...)
		}
	}
	return content
}

func (r *reader) row(g *grid, tr *html.Node, outer look) {
	const widestSpan = 1000 // As in the HTML standard.
	row := compose.GridRow{At: r.at}
	put := func(cell compose.GridCell) {
		r.cells++
		row.Cells = append(row.Cells, cell)
	}
	passCovered := func() {
		for len(row.Cells) < len(g.covered) && g.covered[len(row.Cells)].endRow > len(g.rows) && r.cells <= compose.MaxCells {
			put(compose.GridCell{Below: true, Beside: g.covered[len(row.Cells)].beside})
		}
	}
	for td := range tr.ChildNodes() {
		inner, shown := r.enter(td, outer)
		if !shown || td.Data != "td" && td.Data != "th" || r.cells > compose.MaxCells {
			continue
		}
		passCovered()
		cell := compose.GridCell{Blocks: r.content(td, inner)}
		for i := range max(1, min(number(td, "colspan", 1), widestSpan)) {
			if len(row.Cells) == len(g.covered) {
				g.covered = append(g.covered, span{})
			}
			g.covered[len(row.Cells)] = span{endRow: len(g.rows) + number(td, "rowspan", 1), beside: i > 0}
			put(cell)
			cell = compose.GridCell{Beside: true}
		}
	}
	passCovered()
	g.rows = append(g.rows, row)
}
