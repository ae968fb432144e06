package docx_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/qagen/qagen/internal/parsetest"
)

const (
	namespaces = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc" xmlns:m="m"`

	styles = `<w:style w:styleId="H1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="H2"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="berschrift2"><w:name w:val="Überschrift 2"/></w:style>
<w:style w:styleId="House"><w:name w:val="House section"/><w:basedOn w:val="H2"/></w:style>
<w:style w:styleId="Outlined"><w:name w:val="Outlined"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
<w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Req"><w:name w:val="Requirement"/><w:pPr><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="Code"><w:name w:val="Source Code"/></w:style>
<w:style w:styleId="Verbatim"><w:name w:val="Verbatim Char"/><w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr></w:style>`

	numbering = `<w:abstractNum w:abstractNumId="1">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/><w:pPr><w:ind w:left="360"/></w:pPr></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl></w:abstractNum>
<w:abstractNum w:abstractNumId="2">
<w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="•"/><w:pPr><w:ind w:left="720"/></w:pPr></w:lvl></w:abstractNum>
<w:abstractNum w:abstractNumId="3">
<w:lvl w:ilvl="0"><w:start w:val="9"/><w:numFmt w:val="decimalZero"/><w:lvlText w:val="FR-%1"/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="FR-%1.%2"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="2"/></w:num>
<w:num w:numId="4"><w:abstractNumId w:val="3"/></w:num>
<w:num w:numId="5"><w:abstractNumId w:val="1"/></w:num>`
)

// The lists that numbering defines.
const (
	numbered = iota + 1
	restarted
	bulleted
	identified
	continued
)

func word(tb testing.TB, body ...string) []byte {
	tb.Helper()
	return wordWith(tb, strings.Join(body, ""), styles, numbering)
}

func wordWith(tb testing.TB, body, styles, numbering string) []byte {
	tb.Helper()
	return parsetest.Zip(tb, map[string]string{
		"word/document.xml":  "<w:document " + namespaces + "><w:body>" + body + "</w:body></w:document>",
		"word/styles.xml":    "<w:styles " + namespaces + ">" + styles + "</w:styles>",
		"word/numbering.xml": "<w:numbering " + namespaces + ">" + numbering + "</w:numbering>",
	})
}

func tag(name string, content ...string) string {
	return "<w:" + name + ">" + strings.Join(content, "") + "</w:" + name + ">"
}

func run(text string, properties ...string) string {
	return tag("r", tag("rPr", properties...), tag("t", text))
}

func para(text string) string { return tag("p", run(text)) }

func styled(style, text string) string {
	return tag("p", tag("pPr", `<w:pStyle w:val="`+style+`"/>`), run(text))
}

func item(list, level int, text string) string {
	return tag("p", tag("pPr", tag("numPr", fmt.Sprintf(`<w:ilvl w:val="%d"/><w:numId w:val="%d"/>`, level, list))), run(text))
}

func fieldMark(kind string) string { return tag("r", `<w:fldChar w:fldCharType="`+kind+`"/>`) }

func fieldStart(instruction string) string {
	return fieldMark("begin") + tag("r", tag("instrText", instruction)) + fieldMark("separate")
}

// row makes a cell of each text. One that starts with "<" is the cell's XML.
func row(cells ...string) string {
	var content []string
	for _, cell := range cells {
		if !strings.HasPrefix(cell, "<") {
			cell = para(cell)
		}
		content = append(content, tag("tc", cell))
	}
	return tag("tr", content...)
}

func twoWide(content ...string) string {
	return tag("tcPr", `<w:gridSpan w:val="2"/>`) + strings.Join(content, "")
}

func merging(text string) string { return tag("tcPr", `<w:vMerge w:val="restart"/>`) + para(text) }

const merged = `<w:tcPr><w:vMerge/></w:tcPr><w:p/>`
