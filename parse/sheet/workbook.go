package sheet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/office"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// workbook reads values through excelize, which formats numbers and dates as
// Excel shows them. Each part is first streamed once by package office: excelize
// passes over broken XML in silence, and its calls for merged cells and styles
// take memory for the whole area that a sheet claims.
type workbook struct {
	archive *office.Archive
	file    *excelize.File
	spent   budget
	// revised holds the shared strings with struck-out parts, by index.
	revised map[string]revision
	// struckStyles caches which cell styles strike out their text.
	struckStyles map[int]bool
}

func readWorkbook(ctx context.Context, reading *intake.Reading) (sheets []*table, err error) {
	defer func() {
		if cause := recover(); cause != nil { // excelize trusts the indexes in a file.
			sheets, err = nil, office.Damaged(fmt.Errorf("%v", cause))
		}
	}()
	w := workbook{struckStyles: map[int]bool{}}
	if w.archive, err = office.Open(reading.Content, "an Excel workbook"); err != nil {
		return nil, err
	}
	index, links, err := w.readIndex(ctx)
	if err != nil {
		return nil, err
	}
	// With equal limits, excelize writes no temporary file.
	limits := excelize.Options{UnzipSizeLimit: office.MaxUnpacked, UnzipXMLSizeLimit: office.MaxUnpacked}
	if w.file, err = excelize.OpenReader(bytes.NewReader(reading.Content), limits); err != nil {
		return nil, office.Damaged(err)
	}
	defer w.file.Close() //nolint:errcheck // Nothing was written.
	parts := map[string]office.Relation{}
	for _, link := range links {
		parts[link.ID] = link
	}
	var hidden []string
	page := 0
	for entry := range index.All("sheet") {
		page++
		name, part := entry.Attr("name"), parts[entry.Attr("id")]
		if state := entry.Attr("state"); state == "hidden" || state == "veryHidden" {
			hidden = append(hidden, name)
		} else if part.Kind != "chartsheet" {
			t := &table{name: name, page: page}
			if err := w.readSheet(ctx, t, part.Target); err != nil {
				return nil, err
			}
			if len(t.rows) > 0 {
				sheets = append(sheets, t)
			}
		}
	}
	if len(hidden) > 0 {
		message, hint := fmt.Sprintf("skipped %s: %s", words.Count(len(hidden), "hidden sheet"), words.Some(hidden, 10)), "to have one read, unhide it"
		if len(sheets) == 0 {
			return nil, intake.NothingFound("its visible sheets are empty; " + message + "; " + hint)
		}
		reading.Report(parse.SeverityNote, 0, "skipped", message, hint)
	}
	switch len(sheets) {
	case 0:
		return nil, parse.ErrEmpty
	case 1:
		sheets[0].page = 0
	}
	return sheets, nil
}

// readIndex gives the list of sheets and the links to their parts.
func (w *workbook) readIndex(ctx context.Context) (*office.Element, office.Relations, error) {
	const maxSheets = 1000
	links, err := w.archive.Relations(ctx, "")
	if err != nil {
		return nil, nil, err
	}
	main := links.Target("officeDocument", "xl/workbook.xml")
	root, err := w.archive.Tree(ctx, main)
	index := root.Child("sheets")
	switch {
	case err != nil:
		return nil, nil, err
	case index == nil:
		return nil, nil, errors.New("it is a ZIP archive, and no Excel workbook; unpack it, or save the sheet as .xlsx")
	case len(index.Children) > maxSheets:
		return nil, nil, intake.TooLarge(fmt.Errorf("it has more than %d sheets; split it into smaller files", maxSheets))
	}
	if links, err = w.archive.Relations(ctx, main); err != nil {
		return nil, nil, err
	}
	if _, err = w.archive.Stream(ctx, links.Target("styles", "xl/styles.xml"), func(e *office.Element) bool { return e.Name != "styleSheet" }); err != nil {
		return nil, nil, err
	}
	return index, links, w.readRevisions(ctx, links.Target("sharedStrings", "xl/sharedStrings.xml"))
}

func (w *workbook) readSheet(ctx context.Context, t *table, part string) error {
	if !w.archive.Has(part) {
		return office.Damaged(fmt.Errorf("sheet %q is missing", t.name))
	}
	marks, err := w.readMarks(ctx, part)
	if err != nil {
		return err
	}
	rows, err := w.file.Rows(t.name)
	if err != nil {
		return office.Damaged(err)
	}
	for line := 1; rows.Next() && line <= excelize.TotalRows; line++ {
		values, err := rows.Columns()
		if err != nil {
			return office.Damaged(err)
		}
		if len(values) == 0 {
			continue
		}
		r := row{line: line, cells: make([]cell, len(values))}
		for column, value := range values {
			r.cells[column] = cell{text: value, line: line}
			if change, found := marks.revisions[place{line, column}]; found {
				r.cells[column].text, r.cells[column].struck = cmp.Or(change.remaining, value), change.remaining == ""
			}
		}
		if err := errors.Join(w.spent.spend(r), ctx.Err()); err != nil {
			return err
		}
		for column, c := range r.cells {
			r.cells[column].text = strings.TrimSpace(textenc.Clean(c.text))
		}
		if len(r.filled()) > 0 {
			t.rows = append(t.rows, r)
		}
	}
	if err := rows.Close(); err != nil {
		return office.Damaged(err)
	}
	return w.merge(t, marks.merges)
}
