package sheet

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/extract"
	"github.com/qagen/qagen/internal/fieldtext"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
)

// The levels of the headings that stand for a sheet, and for a row that divides it.
const (
	sheetLevel   = 2
	sectionLevel = 3
)

// table is one sheet, without its empty rows.
type table struct {
	name string
	page int
	// delimiter is 0 in a workbook.
	delimiter rune
	rows      []row

	// header is an index into rows, or noHeader. names are its cells as written.
	header int
	names  []string

	jira          bool
	skippedIssues int
}

type row struct {
	line  int
	cells []cell
}

type cell struct {
	// text is trimmed. It starts on line.
	text                  string
	line                  int
	struck, below, beside bool
}

func (r row) filled() []string {
	var texts []string
	for _, c := range r.cells {
		if c.text != "" {
			texts = append(texts, c.text)
		}
	}
	return texts
}

func (r row) text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column].text
}

func (t *table) isOneColumn() bool {
	return !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.filled()) > 1 })
}

// budget counts what a file holds against the limits.
type budget struct{ rows, cells, bytes int }

func (b *budget) spend(r row) error {
	b.rows++
	b.cells += len(r.cells)
	for _, c := range r.cells {
		b.bytes += len(c.text)
	}
	switch {
	case b.rows > maxRows:
		return intake.TooLarge(fmt.Errorf("it has more than %d rows; split it into smaller files", maxRows))
	case b.cells > compose.MaxCells:
		return intake.TooLarge(compose.ErrTooManyCells)
	case b.bytes > maxMebibytes<<20:
		return intake.TooMuchText(maxMebibytes)
	}
	return nil
}

// content gives a sheet as a table, or as one for each of its sections.
func (p Parser) content(ctx context.Context, t *table) ([]blocks.Block, error) {
	var content []blocks.Block
	var header, section []compose.GridRow
	repeated := 0 // Each section gets a copy of the header.
	endSection := func() {
		if len(section) > 0 {
			repeated += len(t.rows[max(t.header, 0)].cells)
			content, section = append(content, compose.Tabulate(append(slices.Clone(header), section...))), nil
		}
	}
	oneColumn := t.isOneColumn()
	parts := p.prepare(t)
	for i, r := range t.rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if repeated > compose.MaxCells {
			return nil, intake.TooLarge(compose.ErrTooManyCells)
		}
		grid, err := t.gridRow(r)
		if err != nil {
			return nil, intake.TooLarge(fmt.Errorf("row %d: %w", r.line, err))
		}
		alone := aloneIn(r)
		switch {
		case i == t.header:
			header = []compose.GridRow{grid}
		case i < t.header, t.header == noHeader && oneColumn:
			// Above a header, only a story or a statement is more than a title.
			for column, c := range r.cells {
				if t.header == noHeader || extract.Demands(c.text) {
					content = append(content, grid.Cells[column].Blocks...)
				}
			}
		case t.header == noHeader && alone >= 0 && len(section) == 0 && !extract.Demands(r.text(alone)):
		case t.header != noHeader && alone >= 0 && !t.jira && dividesTable(r, alone, parts):
			if endSection(); extract.Demands(r.text(alone)) {
				content = append(content, grid.Cells[alone].Blocks...)
			} else {
				content = append(content, compose.Heading(words.OneLine(r.text(alone)), sectionLevel, grid.At))
			}
		default:
			section = append(section, grid)
		}
	}
	endSection()
	return content, nil
}

// prepare gives the part that each column holds, and writes headers and IDs as
// the extractor expects them.
func (p Parser) prepare(t *table) []extract.Part {
	if t.header == noHeader {
		return nil
	}
	var parts []extract.Part
	for column := range t.rows[t.header].cells {
		name := &t.rows[t.header].cells[column].text
		part, _ := p.partOf(*name)
		if part == extract.IDPart {
			tidyNumbers(t.rows[t.header+1:], column)
		}
		parts, *name = append(parts, part), words.OneLine(*name)
		if i := slices.IndexFunc(p.named(), func(n namedColumn) bool { return n.matches(*name) }); i >= 0 {
			*name = p.named()[i].header
		} else {
			*name = fieldName(*name)
		}
	}
	return parts
}

var decimal = lazy.Regexp(`^\d+[.,]\d+$`)

// tidyNumbers undoes what spreadsheets do to IDs that they take for numbers: 1.2
// becomes "1,2", and 3 becomes "3.0".
func tidyNumbers(rows []row, column int) {
	for _, r := range rows {
		if text := r.text(column); decimal.MatchString(text) {
			r.cells[column].text = strings.TrimSuffix(strings.Replace(text, ",", ".", 1), ".0")
		}
	}
}

// aloneIn gives the column of a row's only filled cell, or -1.
func aloneIn(r row) int {
	if len(r.filled()) != 1 || slices.ContainsFunc(r.cells, func(c cell) bool { return c.below }) {
		return -1
	}
	return slices.IndexFunc(r.cells, func(c cell) bool { return c.text != "" })
}

// dividesTable is true for a row such as "2. Checkout", which stands in the column
// of IDs or is merged across others.
func dividesTable(r row, column int, parts []extract.Part) bool {
	if text := r.text(column); column >= len(parts) || !strings.Contains(text, " ") && strings.ContainsAny(text, "0123456789") {
		return false
	}
	merged := column+1 < len(r.cells) && r.cells[column+1].beside
	return parts[column] == extract.IDPart || merged && parts[column] != extract.TextPart && parts[column] != extract.CriteriaPart ||
		merged && column+1 < len(parts) && parts[column+1] != extract.NoPart
}

func (t *table) gridRow(r row) (compose.GridRow, error) {
	grid := compose.GridRow{At: blocks.Position{Page: t.page, Line: r.line}, Cells: make([]compose.GridCell, len(r.cells))}
	for i, c := range r.cells {
		field := fieldtext.Field{Text: c.text, At: blocks.Position{Page: t.page, Line: c.line}, SpansLines: t.delimiter != 0, Jira: t.jira}
		content, err := field.Blocks()
		if err != nil {
			return grid, err
		}
		if c.struck {
			compose.Walk(content, strike)
		}
		// A short row still has every column, so no cell counts as a mere span.
		grid.Cells[i] = compose.GridCell{Blocks: content, Below: c.below && !c.beside}
	}
	return grid, nil
}

func strike(block *blocks.Block) {
	for _, line := range block.Lines {
		for i := range line.Spans {
			line.Spans[i].Style |= blocks.Struck
		}
	}
}
