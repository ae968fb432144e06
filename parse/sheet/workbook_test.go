package sheet_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/sheet"
)

func fill(t *testing.T, book *excelize.File, name string, rows ...[]string) {
	t.Helper()
	_, err := book.NewSheet(name)
	require.NoError(t, err)
	for i, row := range rows {
		require.NoError(t, book.SetSheetRow(name, fmt.Sprint("B", i+1), &row))
	}
}

func saved(t *testing.T, book *excelize.File, options ...excelize.Options) []byte {
	t.Helper()
	var content bytes.Buffer
	require.NoError(t, book.Write(&content, options...))
	return content.Bytes()
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	fill(t, book, "Read me", []string{"Exported on Monday."}, []string{"The desk owns this file."})
	fill(t, book, "Stories",
		[]string{"Sprint 4"}, nil,
		[]string{"ID", "Title", "Acceptance criteria"},
		[]string{"US-1", "Book", "The room is free.\nThe price is shown."},
		[]string{"", "", "A receipt is sent."})
	fill(t, book, "Doors",
		[]string{"ID", "Requirement", "Priority"},
		[]string{"R-1", lock, "High"},
		[]string{"R-2", ""},
		[]string{"R-3", alarm, "Low"})
	fill(t, book, "Drafts", []string{"ID", "Requirement"}, []string{"R-9", alarm})
	struck := &excelize.Font{Strike: true}
	style, err := book.NewStyle(&excelize.Style{Font: struck})
	for _, err := range []error{
		err, book.SetSheetVisible("Drafts", false), book.SetCellStyle("Doors", "C4", "C4", style),
		book.MergeCell("Stories", "B1", "D1"), book.MergeCell("Stories", "B4", "B5"), book.MergeCell("Stories", "C4", "C5"), book.MergeCell("Doors", "D2", "D3"),
		book.SetCellRichText("Doors", "C3", []excelize.RichTextRun{{Text: "It shall shut in "}, {Text: "9 ", Font: struck}, {Text: "5 seconds."}}),
	} {
		require.NoError(t, err)
	}
	content := saved(t, book)

	document, diagnostics := parsetest.Read(t, sheet.Parser{}, content)
	assert.Equal(t, []string{
		"# US-1 Book", "US-1.1 The room is free.", "US-1.2 The price is shown.", "US-1.3 A receipt is sent.",
		"# doors Doors", "R-1 " + lock + " (high)", "R-2 It shall shut in 5 seconds. (high)",
	}, parsetest.Outline(document))
	assert.Equal(t, parse.Position{File: "shop", Page: 3, Line: 5}, parsetest.Criteria(document)[2].Position)
	assert.Equal(t, []string{
		"skipped 1 hidden sheet: Drafts", "1 passage was skipped as struck out, withdrawn or out of scope (page 4)", "found no requirements in 1 sheet: Read me",
	}, parsetest.Messages(diagnostics))
	assert.True(t, sheet.Parser{}.Sniff(content))
}

// rawBook wraps the XML of one sheet, and of the shared strings.
func rawBook(tb testing.TB, worksheet, shared string) []byte {
	tb.Helper()
	const (
		main  = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	)
	link := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Type="` +
			links + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	return parsetest.Zip(tb, map[string]string{
		"_rels/.rels":                link("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml":            `<workbook` + main + ` xmlns:r="` + links + `"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`,
		"xl/worksheets/sheet1.xml":   "<worksheet" + main + ">" + worksheet + "</worksheet>",
		"xl/sharedStrings.xml":       "<sst" + main + ">" + shared + "</sst>",
	})
}

const (
	rawStrings = "<si><t>Requirement</t></si><si><t>" + lock + "</t></si>"
	rawSheet   = `<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="1048576"><c r="A1048576" t="s"><v>1</v></c></row></sheetData>` +
		`<mergeCells><mergeCell ref="A1048576:XFD1048576"/><mergeCell ref="B1:XFD1048575"/></mergeCells>`
)

func TestAnAreaThatIsOnlyClaimedIsNotFilled(t *testing.T) {
	document, _ := parsetest.Read(t, sheet.Parser{}, rawBook(t, rawSheet, rawStrings))
	assert.Equal(t, []string{lock}, parsetest.Texts(document))
	assert.Equal(t, parse.Position{File: "shop", Line: 1048576}, parsetest.Criteria(document)[0].Position)
}

func TestBadWorkbooks(t *testing.T) {
	whole := saved(t, excelize.NewFile())
	rowsOf := func(cell string, count int) string {
		return "<sheetData>" + strings.Repeat("<row>"+cell+"</row>", count) + "</sheetData>"
	}
	for message, content := range map[string][]byte{
		"the file is empty":       whole,
		"cut short":               whole[:len(whole)/2],
		"protected by a password": saved(t, excelize.NewFile(), excelize.Options{Password: "secret"}),
		"an old Excel file":       parsetest.CompoundFile("Workbook"),
		"no Excel workbook":       parsetest.Zip(t, map[string]string{"a.txt": "a"}),
		"sheet1.xml: XML":         rawBook(t, "<sheetData><row>", ""),
		"128 MiB of XML":          parsetest.ZipClaiming(t, "xl/worksheets/sheet1.xml", 1<<32),
		"5000000 cells":           rawBook(t, rowsOf(`<c r="XFD1"><v>1</v></c>`, 400), ""),
		"64 MiB of text":          rawBook(t, rowsOf(`<c t="s"><v>0</v></c>`, 70), "<si><t>"+strings.Repeat("a", 1<<20)+"</t></si>"),
	} {
		assert.ErrorContains(t, parsetest.Refusal(t, sheet.Parser{}, content), message)
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(strings.ReplaceAll(rawSheet, "1048576", "2"), rawStrings)
	f.Add(`<sheetData><row><c t="inlineStr" s="3"><is><r><rPr><strike/></rPr><t>a</t></r><r><t>`+lock+`</t></r></is></c><c t="s"><v>-1</v></c></row></sheetData>`, "")
	f.Fuzz(func(t *testing.T, worksheet, shared string) {
		parsetest.Survives(t, sheet.Parser{}, rawBook(t, worksheet, shared))
	})
}
