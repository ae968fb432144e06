package sheet

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/office"
)

// marks are what a sheet shows beside its values.
type marks struct {
	revisions map[place]revision
	merges    [][2]place
}

// place has a row's number, and a column's index.
type place struct{ line, column int }

func placeOf(reference string) (place, bool) {
	column, line, err := excelize.CellNameToCoordinates(reference)
	return place{line, column - 1}, err == nil
}

// revision is a text of which some or all is struck out.
type revision struct {
	remaining string
}

func revisionOf(text *office.Element) (revision, bool) {
	var remaining strings.Builder
	found := false
	for run := range text.All("r") {
		if run.Child("rPr", "strike").On() {
			found = true
		} else if t := run.Child("t"); t != nil {
			remaining.WriteString(strings.ReplaceAll(t.Text, "_x000D_", ""))
		}
	}
	return revision{strings.TrimSpace(remaining.String())}, found
}

func (w *workbook) readRevisions(ctx context.Context, part string) error {
	w.revised = map[string]revision{}
	index := 0
	_, err := w.archive.Stream(ctx, part, func(element *office.Element) bool {
		if element.Name != "si" {
			return false
		}
		if change, found := revisionOf(element); found {
			w.revised[strconv.Itoa(index)] = change
		}
		index++
		return true
	})
	return err
}

func (w *workbook) readMarks(ctx context.Context, part string) (marks, error) {
	m := marks{revisions: map[place]revision{}}
	_, err := w.archive.Stream(ctx, part, func(element *office.Element) bool {
		switch element.Name {
		case "c":
			if change, found := w.revisionOfCell(element); found {
				at, _ := placeOf(element.Attr("r")) // Without a reference, it matches no cell.
				m.revisions[at] = change
			}
		case "mergeCell":
			from, to, _ := strings.Cut(element.Attr("ref"), ":")
			first, firstValid := placeOf(from)
			if last, lastValid := placeOf(to); firstValid && lastValid {
				m.merges = append(m.merges, [2]place{first, last})
			}
		case "row":
		default:
			return false
		}
		return true
	})
	return m, err
}

func (w *workbook) revisionOfCell(c *office.Element) (revision, bool) {
	if value := c.Child("v"); value != nil && c.Attr("t") == "s" {
		if change, found := w.revised[value.Text]; found {
			return change, true
		}
	}
	if change, found := revisionOf(c.Child("is")); found {
		return change, true
	}
	id := c.Number("s", 0)
	struck, known := w.struckStyles[id]
	if !known {
		style, err := w.file.GetStyle(id)
		struck = err == nil && style.Font != nil && style.Font.Strike
		w.struckStyles[id] = struck
	}
	return revision{}, struck && len(c.Children) > 0
}

// merge marks the empty cells that merged ones cover, within the area that holds text.
func (w *workbook) merge(t *table, merges [][2]place) error {
	width := 0
	for _, r := range t.rows {
		width = max(width, len(r.cells))
	}
	for _, area := range merges {
		first, end := area[0], min(area[1].column+1, width)
		start, _ := slices.BinarySearchFunc(t.rows, first.line, func(r row, line int) int { return r.line - line })
		if start == len(t.rows) || t.rows[start].line != first.line || t.rows[start].text(first.column) == "" {
			continue
		}
		for i := start; i < len(t.rows) && t.rows[i].line <= area[1].line; i++ {
			r := &t.rows[i]
			if w.spent.cells += max(1, end-min(first.column, len(r.cells))); w.spent.cells > compose.MaxCells {
				return intake.TooLarge(compose.ErrTooManyCells)
			}
			r.cells = append(r.cells, make([]cell, max(0, end-len(r.cells)))...)
			for column := first.column; column < end; column++ {
				if c := &r.cells[column]; c.text == "" {
					c.below, c.beside = i > start, column > first.column
				}
			}
		}
	}
	return nil
}
