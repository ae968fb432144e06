// Package mdblocks reads Markdown and plain text into a tree of blocks.
//
// goldmark finds the blocks. Inline markup is read here, because requirements
// are full of text that a renderer would swallow: <placeholders>, backslashes,
// 2*3*4 and __init__.
package mdblocks

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
)

// The limits keep the work in step with the size of the text.
const (
	maxLines       = 200_000
	maxTableCells  = 2_000_000
	maxHeadingSize = 120
)

var checkbox = lazy.Regexp(`^\[[ xX~/-]?\]\s+`)

// Read takes text as textenc.Decode gives it. It fails only past a limit.
func Read(source string) (blocks.Document, error) {
	if strings.Count(source, "\n") > maxLines {
		return blocks.Document{}, fmt.Errorf("it has more than %d lines; split it into smaller files", maxLines)
	}
	ready := prepare(source)
	r := reader{text: ready.text, source: []byte(ready.text), tables: ready.tables, lineStarts: []int{0}}
	for offset, b := range r.source {
		if b == '\n' {
			r.lineStarts = append(r.lineStarts, offset+1)
		}
	}
	var limits limits
	root := newParser(&limits).Parse(text.NewReader(r.source))
	if limits.err != nil {
		return blocks.Document{}, limits.err
	}
	return blocks.Document{Title: ready.title, Blocks: r.children(root)}, nil
}

type reader struct {
	// source is text, in the form that goldmark takes.
	text       string
	source     []byte
	tables     map[int]blocks.Block
	lineStarts []int
	// last and lastOffset spare a long line from being counted for each cell.
	last       blocks.Position
	lastOffset int
}

func (r *reader) position(offset int) blocks.Position {
	offset = max(0, min(offset, len(r.source)))
	line := sort.SearchInts(r.lineStarts, offset+1)
	if line != r.last.Line || offset < r.lastOffset {
		r.last, r.lastOffset = blocks.Position{Line: line, Column: 1}, r.lineStarts[line-1]
	}
	r.last.Column += utf8.RuneCount(r.source[r.lastOffset:offset])
	r.lastOffset = offset
	return r.last
}

func (r *reader) children(parent ast.Node) []blocks.Block {
	var content []blocks.Block
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Blockquote:
			content = append(content, r.children(node)...)
		case *ast.List:
			content = append(content, r.list(node))
		case *extast.Table:
			content = append(content, r.table(node))
		case *ast.FencedCodeBlock:
			content = append(content, r.code(node))
		case *ast.ThematicBreak:
			block := blocks.Block{Kind: blocks.Rule, Position: r.position(node.Pos())}
			if table, found := r.tables[block.Position.Line]; found {
				block = table
			}
			content = append(content, block)
		case *ast.Heading:
			content = append(content, r.heading(node)...)
		case *ast.Paragraph, *ast.TextBlock, *ast.CodeBlock:
			// In a requirements document, indented text is prose far more often than code.
			content = append(content, paragraph(styledLines(r.rawLines(node), inProse))...)
		}
	}
	return content
}

func paragraph(lines []blocks.Line) []blocks.Block {
	if len(lines) == 0 {
		return nil
	}
	return []blocks.Block{{Kind: blocks.Paragraph, Position: lines[0].Position, Lines: lines}}
}

// heading undoes the accident of a rule typed straight under a paragraph.
func (r *reader) heading(node *ast.Heading) []blocks.Block {
	raw := r.rawLines(node)
	content := paragraph(styledLines(raw, inHeading))
	if len(content) == 0 {
		return nil
	}
	underlined := raw[0].at.Column == 1
	if underlined && (len(raw) > 1 || len(raw[0].text) > maxHeadingSize || strings.HasSuffix(raw[0].text, ".")) {
		return content
	}
	content[0].Kind, content[0].Level = blocks.Heading, node.Level
	return content
}

func (r *reader) rawLines(node ast.Node) []rawLine {
	lines := make([]rawLine, 0, node.Lines().Len())
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		whole := r.text[segment.Start:segment.Stop]
		trimmed := strings.TrimLeft(whole, " \t")
		line := rawLine{text: strings.TrimSpace(trimmed), at: r.position(segment.Stop - len(trimmed))}
		line.forced = strings.HasSuffix(whole, "  \n")
		if i+1 < node.Lines().Len() && strings.Count(line.text, `\`) == 1 && strings.HasSuffix(line.text, `\`) {
			line.text, line.forced = strings.TrimSpace(strings.TrimSuffix(line.text, `\`)), true
		}
		lines = append(lines, line)
	}
	return lines
}

func (r *reader) code(node *ast.FencedCodeBlock) blocks.Block {
	block := blocks.Block{Kind: blocks.Code, Position: r.position(node.Pos()), Language: string(node.Language(r.source))}
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		line := strings.TrimRight(string(segment.Value(r.source)), "\n")
		block.Lines = append(block.Lines, blocks.PlainLine(line, r.position(segment.Start)))
	}
	return block
}

func (r *reader) list(node *ast.List) blocks.Block {
	list := blocks.Block{Kind: blocks.List, Position: r.position(node.Pos()), Items: make([]blocks.Item, 0, node.ChildCount())}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		item := blocks.Item{Position: r.position(child.Pos())}
		if first := child.FirstChild(); first != nil && first.Lines().Len() > 0 {
			segment := first.Lines().At(0)
			item.Position = r.position(segment.Start)
			item.Marker = orderedMarker(r.text[r.lineStarts[item.Position.Line-1]:segment.Start])
			if box := checkbox.Find(r.source[segment.Start:segment.Stop]); box != nil {
				item.Checkbox = true
				first.Lines().Set(0, segment.WithStart(segment.Start+len(box)))
			}
		}
		item.Blocks = r.children(child)
		list.Items = append(list.Items, item)
	}
	// Markdown lets an author number every item "1." and shows them in sequence.
	if len(list.Items) > 1 && node.IsOrdered() && list.Items[0].Marker == list.Items[1].Marker {
		for i := range list.Items {
			list.Items[i].Marker = fmt.Sprintf("%d.", node.Start+i)
		}
	}
	return list
}

// orderedMarker gives the "3." or "3)" that ends what stands before an item's text, or "".
func orderedMarker(before string) string {
	before = strings.TrimRight(before, " \t")
	if !strings.HasSuffix(before, ".") && !strings.HasSuffix(before, ")") {
		return ""
	}
	if start := len(strings.TrimRight(before[:len(before)-1], "0123456789")); start < len(before)-1 {
		return before[start:]
	}
	return ""
}

func (r *reader) table(node *extast.Table) blocks.Block {
	table := blocks.Block{Kind: blocks.Table}
	for rowNode := node.FirstChild(); rowNode != nil; rowNode = rowNode.NextSibling() {
		var row blocks.Row
		for cell := rowNode.FirstChild(); cell != nil; cell = cell.NextSibling() {
			raw := r.rawLines(cell)
			if len(raw) > 0 && row.Position.Line == 0 {
				row.Position = raw[0].at
			}
			row.Cells = append(row.Cells, blocks.Cell{Blocks: paragraph(styledLines(raw, inTable))})
		}
		if row.Position.Line == 0 { // A row may have no cell at all, and goldmark gives a header no position.
			row.Position = r.position(max(rowNode.Pos(), node.Pos()))
		}
		table.Rows = append(table.Rows, row)
	}
	if len(table.Rows) > 0 {
		table.Position = table.Rows[0].Position
	}
	return table
}
