package docx

import (
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/extract"
)

// assemble turns a run of paragraphs into headings, lists and code.
func assemble(entries []entry) []blocks.Block {
	var flow compose.Flow
	var open []entry
	for i := 0; i < len(entries); i++ {
		e := entries[i]
		isItem := false
		switch {
		case len(e.lines) == 0:
			flow.Add(e.ready...)
		case e.code && e.marker == nil:
			code := blocks.Block{Kind: blocks.Code, Position: e.lines[0].Position, Lines: e.lines}
			for ; i+1 < len(entries) && entries[i+1].code; i++ {
				code.Lines = append(code.Lines, entries[i+1].lines...)
			}
			flow.Add(code)
		case e.level != notHeading && !isProse(e.lines):
			flow.Add(e.heading())
		case e.marker == nil || e.marker.blank && len(open) == 0:
			flow.Add(compose.Paragraph(e.lines))
		case e.marker.blank:
			for isItem = true; len(open) > 1 && open[len(open)-1].indent > e.indent+indentTolerance; {
				open = open[:len(open)-1]
			}
			flow.Continue(len(open)-1, compose.Paragraph(e.lines))
		default:
			for isItem = true; len(open) > 0 && !e.nestsUnder(open[len(open)-1]); {
				open = open[:len(open)-1]
			}
			flow.Item(len(open), blocks.Item{
				Marker: e.marker.text, Checkbox: e.marker.checkbox, Position: e.lines[0].Position, Blocks: []blocks.Block{compose.Paragraph(e.lines)},
			})
			open = append(open, e)
		}
		if !isItem {
			open = nil
		}
	}
	return flow.Blocks()
}

// indentTolerance is how far the items of one level may stray, about 2 mm.
const indentTolerance = 120

// nestsUnder goes by levels within a list, and by what the eye sees between lists.
func (e entry) nestsUnder(parent entry) bool {
	own, other := e.marker, parent.marker
	switch {
	case strings.Contains(strings.Trim(own.text, "."), ".") && isName(parent.lines):
		// "2.1" under "2 Scope" is a subsection, which is found only at the top level.
		return false
	case own.list == other.list && own.level != other.level:
		return own.level > other.level
	case own.list == other.list && own.text != "":
		return false
	case e.indent > parent.indent+indentTolerance:
		return true
	}
	return e.indent >= parent.indent-indentTolerance && own.level > other.level
}

func (e entry) heading() blocks.Block {
	heading := blocks.Block{Kind: blocks.Heading, Level: e.level, Position: e.lines[0].Position, Lines: e.lines}
	if e.marker != nil && e.marker.text != "" {
		first := &heading.Lines[0]
		first.Spans = slices.Insert(first.Spans, 0, blocks.Span{Text: e.marker.text + " ", Style: first.Spans[0].Style &^ blocks.Monospace})
	}
	return heading
}

// isProse is true for a sentence. Authors give those a heading's style, to have
// them numbered or by accident.
func isProse(lines []blocks.Line) bool {
	const fewest, most = 6, 30
	text := compose.Words(lines)
	count := strings.Count(text, " ") + 1
	return count > most || count >= fewest && (strings.HasSuffix(text, ".") || strings.Contains(text, " shall ") && extract.Demands(text))
}

func isName(lines []blocks.Line) bool {
	const mostWords = 10
	text := compose.Words(lines)
	return strings.Count(text, " ") < mostWords && strings.TrimRight(text, ".:;,") == text && !extract.Demands(text)
}

// promoteLargeText finds the headings of a document that has no heading styles:
// the names that are set larger than most of its text, by rank of size. Beside
// styled headings, such a name counts only if it is numbered.
func promoteLargeText(entries []entry) {
	const larger = 3 // In half points.
	bytesOfSize := map[int]int{}
	styled := 0
	for _, e := range entries {
		if e.level > compose.TitleLevel {
			styled++
		}
		bytesOfSize[e.size] += len(compose.Words(e.lines))
	}
	body := 0
	for _, size := range slices.Sorted(maps.Keys(bytesOfSize)) {
		if bytesOfSize[size] > bytesOfSize[body] {
			body = size
		}
	}
	var headings []*entry
	sizes := map[int]bool{}
	for i := range entries {
		if e := &entries[i]; e.size >= body+larger && e.level == notHeading && len(e.lines) == 1 && !e.code && isName(e.lines) {
			headings, sizes[e.size] = append(headings, e), true
		}
	}
	// One or two styled headings among many large lines are strays.
	if styled > 0 && (styled > 2 || len(headings) < 4*styled) {
		for _, e := range headings {
			if e.marker != nil && e.marker.text != "" {
				e.level = e.marker.level + 1
			}
		}
		return
	}
	ranks := slices.Sorted(maps.Keys(sizes))
	for _, e := range headings {
		rank, _ := slices.BinarySearch(ranks, e.size)
		e.level = len(ranks) - rank
	}
}
