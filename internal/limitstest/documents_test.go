package limitstest_test

import (
	"archive/zip"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/pdftest"
)

// refused is a trial in which "qagen parse" cannot read its one file.
func refused(row, name, file string, fill content, says string) trial {
	return trial{row: row, name: name, files: files{file: fill}, command: "parse " + file, exit: 2, says: file + `.*` + says}
}

func documentTrials() []trial {
	page, story := once("<!doctype html><html><body>"), once("story: As a clerk, I want to pay.\ncriteria: [The sum is shown.]\ncontext:\n")
	header := once("ID,Requirement\n")
	var stairs strings.Builder
	for depth := range 500 {
		stairs.WriteString(strings.Repeat("  ", depth) + "- a\n")
	}
	return []trial{
		refused("Any input", "a huge file", "a.md", padded("# A", 5*gibibyte), "larger than 128 MiB"),
		{row: "Any input", name: "endless", stdin: endless{}, command: "parse -", exit: 2, says: "larger than 128 MiB"},

		refused("Markdown and text", "size", "a.md", of(times(17*mebibyte, "a")), "more than 16 MiB"),
		refused("Markdown and text", "lines", "a.md", of(times(200_001, "- a\n")), "more than 200000 lines"),
		refused("Lists, quotations and tables", "lists", "a.md", text(stairs.String()), "nest more than 40 deep"),
		refused("Lists, quotations and tables", "quotations", "a.md", of(times(1_000_000, "> "), once("a")), "nest more than 40 deep"),
		refused("Lists, quotations and tables", "HTML lists", "a.html", of(page, times(200, "<ul><li>a")), "nest more than 40 deep"),
		refused("Table cells", "columns", "a.html", of(page, once("<table><tr>"), times(5001, "<td>a")), "more than 5000 columns"),
		refused("Table cells", "Markdown", "a.md", of(times(3000, "|a"), once("\n"), times(3000, "|-"), once("\n"), times(3000, "|b\n")), "more than 2000000 cells"),
		refused("Table cells", "spans", "a.html", of(page, once("<table>"), times(6000, "<tr><td colspan=1000>a")), "more than 5000000 cells"),

		refused("HTML", "size", "a.html", of(page, times(65*mebibyte, "a")), "more than 64 MiB"),
		refused("HTML", "tags", "a.html", of(page, times(1_000_001, "<p>")), "more than 1000000 tags"),
		refused("HTML", "depth", "a.html", of(page, times(513, "<div>")), "more than 512 deep"),
		refused("HTML", "deep quotations", "a.html", of(page, times(100_000, "<blockquote>")), "more than 512 deep"),

		refused("CSV and Excel", "size", "a.csv", of(header, times(65*mebibyte, "a")), "more than 64 MiB"),
		refused("CSV and Excel", "rows", "a.csv", of(header, times(200_001, "R-1,a\n")), "more than 200000 rows"),
		refused("Table cells", "one CSV line", "a.csv", of(header, times(20_000_000, ",")), "more than 16384 columns"),

		refused("A story in JSON or YAML", "size", "a.yaml", of(story, once("  "), times(5*mebibyte, "a")), "more than 4 MiB"),
		refused("A story in JSON or YAML", "aliases", "a.yaml", of(story, aliases("  ")), "expand to more than 16 MiB"),
		refused("A story in JSON or YAML", "deep YAML", "a.yaml", of(story, once("  "), nested(100_000, "[", "", "]")), "more than 64 deep"),
		refused("A story in JSON or YAML", "deep JSON", "a.json", of(once(`{"criteria": `), nested(100_000, "[", "", "]"), once("}")), "more than 64 deep"),
		refused("Values in YAML", "a story", "a.yaml", of(story, once("  ["), times(2_000_000, "a,"), once("]")), "more than 500000 lines and commas"),
	}
}

func word(body ...piece) parts {
	return parts{"word/document.xml": append(append([]piece{once(`<document><body>`)}, body...), once("</body></document>"))}
}

func workbook(sheets piece, sheet ...piece) parts {
	const relations = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" ` +
		`Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%s" Target="%s"/></Relationships>`
	return parts{
		"_rels/.rels":                {once(fmt.Sprintf(relations, "officeDocument", "xl/workbook.xml"))},
		"xl/_rels/workbook.xml.rels": {once(fmt.Sprintf(relations, "worksheet", "worksheets/sheet1.xml"))},
		"xl/workbook.xml": {
			once(`<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>`),
			sheets, once("</sheets></workbook>"),
		},
		"xl/worksheets/sheet1.xml": append(append([]piece{once(`<worksheet><dimension ref="A1:XFD1048576"/>`)}, sheet...), once("</worksheet>")),
	}
}

func officeTrials() []trial {
	const archives, markup = "Word and Excel archives", "Word and Excel XML"
	const entry, cell = `<sheet name="S#" sheetId="@" r:id="r"/>`, `t="inlineStr"><is><t>The door must lock.</t></is></c>`
	oneSheet := numbered(1, entry)
	manyParts := func(to *zip.Writer) (err error) {
		for i := 0; i <= 20_000 && err == nil; i++ {
			_, err = to.CreateHeader(&zip.FileHeader{Name: fmt.Sprint("word/media/", i)})
		}
		return err
	}
	return []trial{
		refused(archives, "a picture of gigabytes", "a.docx", zipped(word().add, swelling("word/media/a.png", 3*gibibyte)), "unpacks to more than 512 MiB"),
		refused(archives, "Word text of gigabytes", "a.docx", zipped(swelling("word/document.xml", 3*gibibyte)), "more than 128 MiB of XML"),
		refused(archives, "Excel text of gigabytes", "a.xlsx", zipped(workbook(oneSheet).add, swelling("xl/sharedStrings.xml", 3*gibibyte)), "more than 128 MiB of XML"),
		refused(archives, "a false size in Word", "a.docx", zipped(swelling("word/document.xml", 1000)), "is damaged"),
		refused(archives, "a false size in Excel", "a.xlsx", zipped(workbook(oneSheet).add, swelling("xl/media/a.png", 1000)), "is empty"),
		refused(archives, "parts", "a.docx", zipped(word().add, manyParts), "more than 20000 parts"),
		refused(markup, "deep Word", "a.docx", zipped(word(nested(50_000, "<tbl><tr><tc>", "", "</tc></tr></tbl>")).add), "nests more than 256 deep"),
		refused(markup, "deep Excel", "a.xlsx", zipped(workbook(oneSheet, nested(100_000, "<a>", "", "</a>")).add), "nests more than 256 deep"),
		refused(markup, "elements", "a.docx", zipped(word(times(5_000_001, "<a/>")).add), "more than 5000000 XML elements"),
		refused("Word text", "size", "a.docx", zipped(word(once("<p><r><t>"), times(17*mebibyte, "a"), once("</t></r></p>")).add), "more than 16 MiB of text"),
		refused("CSV and Excel", "sheets", "a.xlsx", zipped(workbook(numbered(1001, entry)).add), "more than 1000 sheets"),
		refused("Table cells", "a sparse sheet", "a.xlsx",
			zipped(workbook(oneSheet, once("<sheetData>"), numbered(2000, `<row r="@"><c r="XFD@" `+cell+`</row>`), once("</sheetData>")).add), "more than 5000000 cells"),
		{
			row: "Table cells", name: "a merged cell as large as the sheet", command: "parse a.xlsx", says: "The door must lock",
			files: files{"a.xlsx": zipped(workbook(oneSheet, once("<sheetData>"), numbered(20, `<row r="@"><c r="A@" `+cell+`</row>`),
				once(`</sheetData><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>`)).add)},
		},
	}
}

func pdfTrials() []trial {
	var long, dense, swollen pdftest.File
	for range 5001 {
		long.AddPage()
	}
	page := dense.AddPage()
	for line := range 301 {
		page.Text(1, 2*float64(line+1), pdftest.Regular, 1, strings.Repeat("abcdefghij", 100))
	}
	swollen.AddPage().Deflated(deflatedSpaces(3 << 10))
	trials := []trial{
		refused("A PDF page", "a stream of gigabytes", "a.pdf", text(string(swollen.Bytes())), "page"),
		refused("A PDF page", "characters", "a.pdf", text(string(dense.Bytes())), "more than 300000 characters"),
		refused("PDF", "pages", "a.pdf", text(string(long.Bytes())), "5001 pages, and the most is 5000"),
	}
	for i := range trials { // The engine has a GiB of its own, and is compiled at its first start on a machine.
		trials[i].memory, trials[i].seconds = 3*gibibyte, 3*secondsCap
	}
	return trials
}
