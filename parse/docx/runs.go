package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/office"
	"github.com/qagen/qagen/internal/textenc"
)

// paragraph gathers the runs of a <p>.
type paragraph struct {
	text  compose.Text
	style *style
	// size is that of the smallest text.
	size int
	// verbatim keeps the spaces of code.
	code     bool
	verbatim []byte
	// endsInTab is true where only digits follow the last tab, and linked where
	// some text points into the document. Both mark a table of contents.
	endsInTab, linked bool
	startsPage        bool
	boxes             []*office.Element
}

func (r *reader) read(p *paragraph, element *office.Element) {
	r.paragraphs++
	p.text.At = blocks.Position{Line: r.paragraphs}
	p.style = r.styles.get(cmp.Or(element.Child("pPr", "pStyle").Attr("val"), r.styles.defaultParagraph))
	p.code = codeName.MatchString(p.style.name)
	r.inline(p, element)
}

func (r *reader) inline(p *paragraph, parent *office.Element) {
	for _, child := range r.shown(parent) {
		switch child.Name {
		case "pPr":
		case "r":
			r.run(p, child)
		case "fldSimple":
			if !isIndex(child.Attr("instr")) {
				r.inline(p, child)
			}
		case "sup", "den":
			// In an equation, these would otherwise run into the number before them.
			p.add(map[string]string{"sup": "^", "den": "/"}[child.Name], 0)
			r.inline(p, child)
		default:
			p.linked = p.linked || child.Name == "hyperlink" && child.Attr("anchor") != ""
			r.inline(p, child)
		}
	}
}

func (r *reader) run(p *paragraph, run *office.Element) {
	own := run.Child("rPr")
	all := slices.Concat(properties{own}, r.styles.get(own.Child("rStyle").Attr("val")).run, p.style.run, properties{r.styles.defaultRun})
	style := textStyle(all)
	for _, child := range r.shown(run) {
		text := ""
		switch child.Name {
		case "fldChar":
			r.fieldMark(child.Attr("fldCharType"))
		case "instrText":
			if last := len(r.fields) - 1; last >= 0 && len(r.fields[last].instruction) < instructionStart {
				r.fields[last].instruction += child.Text
			}
		case "t":
			text = fromSymbolFont(child.Text, all.get("rFonts").Attr("ascii"))
		case "sym":
			code, _ := strconv.ParseUint(child.Attr("char"), 16, 16) // A bad code gives a zero, which is dropped.
			text = fromSymbolFont(string(rune(code|symbolBase)), child.Attr("font"))
		case "tab", "ptab":
			text = "\t"
		case "br", "cr":
			text, r.newPage = "\n", r.newPage || child.Attr("type") == "page"
		case "lastRenderedPageBreak":
			r.newPage = true
		case "noBreakHyphen":
			text = "-"
		case "ruby":
			r.inline(p, child.Child("rubyBase"))
		case "footnoteReference", "endnoteReference":
			r.footnotes++
		case "object":
			r.objects++
		case "drawing", "pict":
			r.pictures++
			r.findBoxes(p, child)
		}
		switch r.bytes += len(text); {
		case text == "" || r.insideField() || r.bytes > maxMebibytes<<20:
		case all.get("vanish").On():
			r.hidden++
		case all.get("vertAlign").Attr("val") == "superscript":
			p.add(compose.Raised(text), style)
		default:
			const wordDefaultSize = 20
			if size := all.get("sz").Number("val", wordDefaultSize); strings.TrimSpace(text) != "" {
				p.startsPage, r.newPage = p.startsPage || r.newPage && p.size == 0, false
				p.size = min(size, cmp.Or(p.size, size))
			}
			p.add(text, style)
		}
	}
}

func (p *paragraph) add(text string, style blocks.Style) {
	if p.code {
		p.verbatim = append(p.verbatim, text...)
	}
	p.endsInTab = text == "\t" || p.endsInTab && strings.Trim(text, "0123456789 ") == ""
	if text == "\n" {
		p.text.Break()
		return
	}
	p.text.Add(text, style)
}

func (p *paragraph) codeLines() []blocks.Line {
	var lines []blocks.Line
	for text := range strings.SplitSeq(textenc.Clean(string(p.verbatim)), "\n") {
		lines = append(lines, blocks.PlainLine(text, p.text.At))
	}
	return lines
}

func (r *reader) findBoxes(p *paragraph, parent *office.Element) {
	for _, child := range r.shown(parent) {
		if child.Name == "txbxContent" {
			p.boxes = append(p.boxes, child)
		} else {
			r.findBoxes(p, child)
		}
	}
}
