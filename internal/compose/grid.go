package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract"
)

// MaxCells is how many cells the tables of one file may have, empty ones included.
const MaxCells = 5_000_000

// ErrTooManyCells is for tables past [MaxCells].
var ErrTooManyCells = fmt.Errorf("its tables have more than %d cells; split it into smaller files", MaxCells)

// GridCell is one place in a grid.
type GridCell struct {
	Blocks []blocks.Block
	// Below and Beside are true where the place is covered by a merged cell that
	// starts above it, or to its left.
	Below, Beside bool
}

// GridRow is one row of a grid, with an entry for each column.
type GridRow struct {
	At    blocks.Position
	Cells []GridCell
}

// Table turns a grid into a table without merged cells and empty columns. A grid
// that only frames its content, as one column or a story card does, gives that content.
func Table(rows []GridRow) []blocks.Block {
	table := Tabulate(rows)
	if slices.ContainsFunc(table.Rows, isDivided) {
		return []blocks.Block{table}
	}
	var content []blocks.Block
	for _, row := range table.Rows {
		for _, cell := range row.Cells {
			content = append(content, cell.Blocks...)
		}
	}
	return content
}

// isDivided is false for a row of one cell, and for one whose cells each carry
// their own label: "Title: Log in | Priority: High".
func isDivided(row blocks.Row) bool {
	return len(row.Cells) > 1 && slices.ContainsFunc(row.Cells, func(cell blocks.Cell) bool {
		if len(cell.Blocks) == 0 {
			return false
		}
		name, value, _ := strings.Cut(Words(cell.Blocks[0].Lines), ":")
		return strings.Count(name, " ") > 2 || value == "" && len(cell.Blocks) == 1
	})
}

// Tabulate is [Table] for a grid that is a table whatever its shape. It changes rows.
func Tabulate(rows []GridRow) blocks.Block {
	ignoreEvenSpans(rows)
	repeatSharedValues(rows)
	var used []bool
	for _, row := range rows {
		used = append(used, make([]bool, max(0, len(row.Cells)-len(used)))...)
		for column, cell := range row.Cells {
			used[column] = used[column] || len(cell.Blocks) > 0
		}
	}
	table := blocks.Block{Kind: blocks.Table}
	for _, row := range rows {
		kept := blocks.Row{Position: row.At}
		for column, cell := range row.Cells {
			if used[column] {
				kept.Cells = append(kept.Cells, blocks.Cell{Blocks: cell.Blocks})
			}
		}
		table.Rows = append(table.Rows, kept)
	}
	if len(rows) > 0 {
		table.Position = rows[0].At
	}
	return table
}

// ignoreEvenSpans lines up rows that show the same number of cells. Word gives
// such rows different spans as soon as one border is dragged.
func ignoreEvenSpans(rows []GridRow) {
	width := 0
	for _, row := range rows {
		shown := 0
		for _, cell := range row.Cells {
			if !cell.Beside {
				shown++
			}
		}
		if shown > 1 && width > 0 && shown != width {
			return
		}
		if shown > 1 {
			width = shown
		}
	}
	for i := range rows {
		rows[i].Cells = slices.DeleteFunc(rows[i].Cells, func(cell GridCell) bool { return cell.Beside })
	}
}

// repeatSharedValues gives each row its copy of a merged value such as a priority.
// A requirement is not repeated: the rows beside it continue it.
func repeatSharedValues(rows []GridRow) {
	const headerRows = 20
	identifying := map[int]bool{}
	for i, row := range rows {
		for column := range row.Cells {
			cell := &row.Cells[column]
			if i < headerRows {
				part := extract.PartOf(shortValue(cell.Blocks))
				identifying[column] = identifying[column] || part != extract.NoPart && part != extract.AttributePart
			}
			if cell.Below && i > 0 && column < len(rows[i-1].Cells) && !identifying[column] {
				if above := rows[i-1].Cells[column].Blocks; shortValue(above) != "" {
					cell.Blocks = above
				}
			}
		}
	}
}

// shortValue gives the text of a cell that holds a few words, and else "".
func shortValue(content []blocks.Block) string {
	const mostWords, mostBytes = 6, 120
	if len(content) != 1 {
		return ""
	}
	if text := Words(content[0].Lines); len(text) <= mostBytes && strings.Count(text, " ") < mostWords {
		return text
	}
	return ""
}
