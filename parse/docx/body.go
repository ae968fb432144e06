package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/office"
)

// reader walks the body once, in reading order.
type reader struct {
	styles    *styles
	numbering numbering
	fields    []field
	// fieldsClose is false for a file in which some field never ends.
	fieldsClose bool
	// newPage is true from a page break until the next text.
	newPage bool

	paragraphs, cells, bytes                               int
	changes, hidden, footnotes, objects, imports, pictures int
}

// entry is a paragraph, or the blocks of a table or a text box.
type entry struct {
	ready []blocks.Block

	lines []blocks.Line
	// level is that of a heading, or notHeading.
	level  int
	marker *marker
	// indent is in twentieths of a point, and size in half points.
	indent, size int
	code         bool
	// startsPage is also true for the first entry after a table of contents.
	startsPage, endsInTab bool
}

// contentsMark stands where a table of contents was left out.
const contentsMark = "table of contents"

// shown gives the children of an element with all changes accepted, and without
// the wrappers that only mark a range.
func (r *reader) shown(parent *office.Element) []*office.Element {
	if parent == nil {
		return nil
	}
	var children []*office.Element
	for _, child := range parent.Children {
		switch child.Name {
		case "del", "moveFrom":
			r.changes++
		case "ins", "moveTo":
			r.changes++
			children = append(children, r.shown(child)...)
		case "sdt":
			gallery := child.Child("sdtPr", "docPartObj", "docPartGallery").Attr("val")
			if gallery == "Table of Contents" {
				children = append(children, &office.Element{Name: contentsMark})
			} else if !child.Child("sdtPr", "showingPlcHdr").On() {
				children = append(children, r.shown(child.Child("sdtContent"))...)
			}
		case "AlternateContent":
			children = append(children, r.shown(cmp.Or(child.Child("Choice"), child.Child("Fallback")))...)
		case "customXml", "smartTag":
			children = append(children, r.shown(child)...)
		default:
			children = append(children, child)
		}
	}
	return children
}

func (r *reader) entries(parent *office.Element) []entry {
	var entries []entry
	var p paragraph
	children := r.shown(parent)
	for i, child := range children {
		switch child.Name {
		case "p":
			r.read(&p, child)
			// Deleting the mark at a paragraph's end joins it to the next one.
			mark := child.Child("pPr", "rPr")
			if cmp.Or(mark.Child("del"), mark.Child("moveFrom")) != nil && i+1 < len(children) && children[i+1].Name == "p" {
				continue
			}
			if e := r.finish(&p, child.Child("pPr")); len(e.lines) > 0 {
				entries = append(entries, e)
			}
			for _, box := range p.boxes {
				entries = append(entries, r.entries(box)...)
			}
			p = paragraph{}
		case "tbl":
			startsPage := r.newPage
			entries = append(entries, entry{ready: r.table(child), level: notHeading, startsPage: startsPage})
		case contentsMark:
			r.newPage = true
		case "altChunk":
			r.imports++
		}
	}
	return entries
}

// contentsLine is a typed entry of a table of contents.
var contentsLine = lazy.Regexp(`(?:\.{5}|…{2}|(?:\. ){4})[.… ]*\d{1,4}$`)

func (r *reader) finish(p *paragraph, own *office.Element) entry {
	all := slices.Concat(properties{own}, p.style.paragraph)
	e := entry{lines: p.text.Take(), level: p.style.level, size: p.size, code: p.code, endsInTab: p.endsInTab}
	e.startsPage = p.startsPage || all.get("pageBreakBefore").On()
	r.newPage = r.newPage || own.Child("sectPr") != nil
	if level, stated := headingLevel("", own); stated && !headingName.MatchString(p.style.name) && e.level != compose.TitleLevel {
		e.level = level
	}
	if len(e.lines) == 0 && cmp.Or(own.Child("rPr", "del"), own.Child("rPr", "moveFrom")) != nil {
		return entry{}
	}
	e.marker = r.numbering.next(all, p.style.id)
	text := compose.Words(e.lines)
	endsInNumber := strings.TrimRight(text, "0123456789") != text
	if indexName.MatchString(p.style.name) || endsInNumber && (p.endsInTab && (p.linked || hasDotLeader(all)) || contentsLine.MatchString(text)) {
		r.newPage = true
		return entry{}
	}
	indents := properties{own.Child("ind"), nil, p.style.paragraph.get("ind")}
	if e.marker != nil {
		indents[1] = e.marker.indent
	}
	for _, indent := range slices.Backward(indents) {
		e.indent = indent.Number("left", indent.Number("start", e.indent))
	}
	if e.marker == nil && strings.HasPrefix(p.style.name, "list continue") {
		e.marker = &marker{blank: true}
	}
	if e.code {
		e.lines = p.codeLines()
	}
	compose.PlainIfAllCode(e.lines)
	return e
}

func hasDotLeader(paragraph properties) bool {
	for tab := range paragraph.get("tabs").All("tab") {
		if tab.Attr("leader") == "dot" {
			return true
		}
	}
	return false
}

func (r *reader) table(table *office.Element) []blocks.Block {
	var rows []compose.GridRow
	for _, tr := range r.shown(table) {
		if tr.Name != "tr" {
			continue
		}
		if tr.Child("trPr", "del") != nil {
			r.changes++
			continue
		}
		row := compose.GridRow{At: blocks.Position{Line: r.paragraphs + 1}}
		r.cover(&row, tr.Child("trPr", "gridBefore").Number("val", 0))
		for _, tc := range r.shown(tr) {
			if tc.Name != "tc" || tc.Child("tcPr", "cellDel") != nil {
				continue
			}
			continues := func(name string) bool {
				merge := tc.Child("tcPr", name)
				return merge != nil && merge.Attr("val") != "restart"
			}
			cell := compose.GridCell{Blocks: assemble(r.entries(tc))}
			if len(cell.Blocks) == 0 {
				cell.Below, cell.Beside = continues("vMerge"), continues("hMerge")
			}
			row.Cells = append(row.Cells, cell)
			r.cover(&row, tc.Child("tcPr", "gridSpan").Number("val", 1)-1)
		}
		rows = append(rows, row)
	}
	return compose.Table(rows)
}

// cover adds places that have no cell of their own.
func (r *reader) cover(row *compose.GridRow, count int) {
	const widestTable = 63 // Word's own limit.
	for range min(count, widestTable) {
		if r.cells++; r.cells <= compose.MaxCells {
			row.Cells = append(row.Cells, compose.GridCell{Beside: true})
		}
	}
}
