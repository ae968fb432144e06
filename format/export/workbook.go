package export

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"
)

const (
	sheetName = "Test cases"
	// mostLinks bounds the cells that can be clicked, since each costs more than the one before. All have their text.
	mostLinks = 2000
	// lastPrinted is the column of the postconditions. With the later ones, a page would be too small to read.
	lastPrinted = "K"
	// textFormat keeps a cell text, also when a person edits it.
	textFormat = 49
)

// workbook gathers the errors of its many small calls.
type workbook struct {
	*excelize.File
	err error
}

func (w *workbook) check(err error) {
	if w.err == nil {
		w.err = err
	}
}

// workbookOf takes a table with the columns of [plainColumns].
func workbookOf(ctx context.Context, table [][]string) ([]byte, error) {
	w := workbook{File: excelize.NewFile()}
	w.check(w.SetSheetName("Sheet1", sheetName))
	w.check(w.SetDocProps(&excelize.DocProperties{Title: sheetName, Creator: "qagen"}))
	w.columns(table)
	if err := w.rows(ctx, table); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.view(len(table))
	content, err := w.WriteToBuffer()
	if err = errors.Join(w.err, err, w.Close()); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// columns hides those that no case fills, so that each column has the same place in every workbook.
func (w *workbook) columns(table [][]string) {
	for i, column := range plainColumns {
		name := columnName(i)
		w.check(w.SetColWidth(sheetName, name, name, column.width))
		if !slices.ContainsFunc(table[1:], func(row []string) bool { return row[i] != "" }) {
			w.check(w.SetColVisible(sheetName, name, false))
		}
	}
}

func (w *workbook) rows(ctx context.Context, table [][]string) error {
	header := w.style(func(s *excelize.Style) {
		s.Font.Bold, s.Font.Color, s.Alignment.Vertical = true, "FFFFFF", "center"
		s.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"1F3A5F"}}
	})
	plain := w.style(func(*excelize.Style) {})
	literal := w.style(func(s *excelize.Style) { s.NumFmt = textFormat })
	link := w.style(func(s *excelize.Style) { s.Font.Color, s.Font.Underline = "0B57D0", "single" })
	for r, row := range table {
		if err := ctx.Err(); err != nil {
			return err
		}
		w.check(w.SetRowHeight(sheetName, r+1, heightOf(row)))
		for i, text := range row {
			cell, style := columnName(i)+strconv.Itoa(r+1), plain
			switch {
			case r == 0:
				style = header
			case table[0][i] == "Link" && text != "" && r <= mostLinks:
				style = link
				w.check(w.SetCellHyperLink(sheetName, cell, text, "External"))
			}
			if number, exact := negativeNumber(text); exact {
				w.check(w.SetCellFloat(sheetName, cell, number, -1, 64))
			} else if text != "" {
				w.check(w.SetCellStr(sheetName, cell, text))
				if looksLikeFormula(text) {
					style = literal
				}
			}
			w.check(w.SetCellStyle(sheetName, cell, cell, style))
		}
	}
	return nil
}

// heightOf estimates, in points, what a row's wrapped text needs. Not every spreadsheet fits its rows by itself.
func heightOf(row []string) float64 {
	const lineHeight, padding = 15, 6
	most := 1.0
	for i, text := range row {
		lines := 0.0
		for line := range strings.Lines(text) {
			columns := 0.0
			for _, r := range strings.TrimSuffix(line, "\n") {
				if columns++; width.LookupRune(r).Kind() == width.EastAsianWide {
					columns++
				}
			}
			lines += max(math.Ceil(columns/plainColumns[i].width), 1)
		}
		most = max(most, lines)
	}
	return min(most*lineHeight+padding, excelize.MaxRowHeight)
}

// negativeNumber takes only one that a spreadsheet shows as it is written, which has at most 15 digits.
func negativeNumber(text string) (number float64, exact bool) {
	if !isNegativeNumber(text) || len(text) > 16 {
		return 0, false
	}
	number, _ = strconv.ParseFloat(text, 64) // It is one.
	return number, number != 0 && strconv.FormatFloat(number, 'f', -1, 64) == text
}

func (w *workbook) style(change func(*excelize.Style)) int {
	style := &excelize.Style{
		Font: &excelize.Font{Family: "Calibri", Size: 11}, Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "top", WrapText: true},
		Border: []excelize.Border{{Type: "bottom", Color: "D0D7DE", Style: 1}},
	}
	change(style)
	id, err := w.NewStyle(style)
	w.check(err)
	return id
}

// view keeps the header and the IDs in sight, on screen and on paper, and adds the filter.
func (w *workbook) view(rows int) {
	w.check(w.SetPanes(sheetName, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}))
	w.check(w.AutoFilter(sheetName, "A1:"+columnName(len(plainColumns)-1)+strconv.Itoa(rows), nil))
	w.check(w.SetSheetProps(sheetName, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	w.check(w.SetPageLayout(sheetName, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	w.check(w.SetPageMargins(sheetName, &excelize.PageLayoutMarginsOptions{Left: new(0.4), Right: new(0.4), Top: new(0.5), Bottom: new(0.5)}))
	w.check(w.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Area", RefersTo: "'" + sheetName + "'!$A$1:$" + lastPrinted + "$" + strconv.Itoa(rows), Scope: sheetName}))
	w.check(w.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + sheetName + "'!$1:$1", Scope: sheetName}))
}

// columnName is for the first 26.
func columnName(index int) string { return string(rune('A' + index)) }
