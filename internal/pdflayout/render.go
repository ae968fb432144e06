package pdflayout

import (
	"math"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// maxListDepth keeps a staircase of indents within the limits of a block tree.
const maxListDepth = 12

// renderer turns parts into blocks.
type renderer struct {
	vocabulary vocabulary
}

func (r renderer) blocks(parts []*part) []blocks.Block {
	content, _ := r.under(nil, parts, 0)
	return content
}

// under renders the leading parts that belong to an item, or all where it is nil.
func (r renderer) under(parent *part, parts []*part, depth int) (content []blocks.Block, rest []*part) {
	for len(parts) > 0 && (parent == nil || depth < maxListDepth && parts[0].nestsIn(parent)) {
		p := parts[0]
		parts = parts[1:]
		switch {
		case p.table != nil:
			content = append(content, r.table(p.table))
		case p.level > 0:
			content = append(content, blocks.Block{Kind: blocks.Heading, Level: p.level, Position: p.lines[0].position(), Lines: r.lines(p, 0)})
		case p.code:
			content = append(content, code(p))
		case p.marker.kind == noMarker:
			content = append(content, r.paragraph(p, 0))
		default:
			item := r.item(p)
			var nested []blocks.Block
			nested, parts = r.under(p, parts, depth+1)
			item.Blocks = append(item.Blocks, nested...)
			if len(content) == 0 || content[len(content)-1].Kind != blocks.List {
				content = append(content, blocks.Block{Kind: blocks.List, Position: item.Position})
			}
			list := &content[len(content)-1]
			list.Items = append(list.Items, item)
		}
	}
	return content, parts
}

func (p *part) nestsIn(item *part) bool {
	first, last := item.lines[0], item.last().text
	// A numbered title may be a heading, which the extractor looks for at the top.
	isTitle := item.marker.kind == sectionMarker && !runes.EndsSentence(last) && !runes.EndsWithColon(last) && len(item.lines) == 1
	switch {
	case p.level > 0 || isTitle:
		return false
	case p.table != nil:
		return runes.EndsWithColon(last) && p.table.Left > first.left
	case p.marker.kind == noMarker:
		return p.lines[0].left > max(item.textLeft()-0.4*first.size, first.left+0.4*first.size) && !startsWithID(p.lines[0])
	case p.marker.kind == sectionMarker && item.marker.kind == sectionMarker:
		return false
	}
	indent := p.lines[0].left - first.left
	if indent > 0.5*first.size && p.textLeft() > item.textLeft()+0.3*first.size {
		return true
	}
	// Without an indent, a list is under an item that introduces another kind.
	return indent > -0.5*first.size && p.marker.kind != item.marker.kind && p.marker.kind < sectionMarker && item.marker.kind != bulletMarker &&
		(runes.EndsWithColon(last) || p.marker.kind == letterMarker)
}

func (r renderer) item(p *part) blocks.Item {
	item := blocks.Item{Position: p.lines[0].position()}
	skipped := p.marker.words
	if p.marker.kind != bulletMarker {
		item.Marker = strings.ToLower(p.marker.text)
		if p.marker.kind == idMarker {
			item.Marker = p.marker.text
		}
		item.Marker = markerSigns.Replace(item.Marker)
	}
	words := p.lines[0].words
	if skipped+1 < len(words) && isBullet(words[skipped]) && strings.Contains(checkboxes, words[skipped].text) {
		skipped++
	}
	item.Checkbox = strings.Contains(checkboxes, words[skipped-1].text)
	item.Blocks = []blocks.Block{r.paragraph(p, skipped)}
	return item
}

func (r renderer) paragraph(p *part, skipped int) blocks.Block {
	return blocks.Block{Kind: blocks.Paragraph, Position: p.lines[0].position(), Lines: r.lines(p, skipped)}
}

// lines joins wrapped lines, without the first words that are skipped. The first
// sentence on a new page starts a line too, so that its position names that page.
func (r renderer) lines(p *part, skipped int) []blocks.Line {
	var lines []blocks.Line
	var text spanWriter
	at := p.lines[0].position()
	finish := func(forced bool, next *line) {
		lines, at = append(lines, blocks.Line{Position: at, Spans: text.take(), Break: forced}), next.position()
	}
	for n, l := range p.lines {
		space := false
		if p.forced[n] && p.level == 0 {
			finish(true, l)
		} else if n > 0 {
			var dropHyphen bool
			if space, dropHyphen = r.vocabulary.mend(p.lines[n-1], l); dropHyphen {
				text.dropLastRune()
			}
		}
		for i := skipped; i < len(l.words); i++ {
			space = space || i > skipped && l.spaceBefore(i)
			if space && l.frame.page != at.Page && text.endsSentence() {
				finish(false, l)
			}
			text.write(l.words[i], space)
			space = false
		}
		skipped = 0
	}
	finish(false, p.last())
	return lines
}

func (r renderer) table(t *table) blocks.Block {
	block := blocks.Block{Kind: blocks.Table}
	for _, source := range t.aligned() {
		rendered := blocks.Row{Position: source.first().position()}
		for _, c := range source {
			flow := make([]element, len(c.lines))
			for i, l := range c.lines {
				flow[i].line = l
			}
			parts := paragraphs(flow)
			for _, p := range parts {
				p.code = false
			}
			content := r.blocks(parts)
			if id, found := c.brokenID(); found {
				content = []blocks.Block{{Position: rendered.Position, Lines: []blocks.Line{blocks.PlainLine(id, rendered.Position)}}}
			}
			rendered.Cells = append(rendered.Cells, blocks.Cell{Blocks: content})
		}
		block.Rows = append(block.Rows, rendered)
	}
	// A borrowed header lies further up than the table.
	block.Position = block.Rows[min(1, len(block.Rows)-1)].Position
	return block
}

// code restores indents and blank lines from the places of the words.
func code(p *part) blocks.Block {
	const advance, deepest = 0.6, 80
	left := math.Inf(1)
	for _, l := range p.lines {
		left = min(left, l.left)
	}
	block := blocks.Block{Kind: blocks.Code, Position: p.lines[0].position()}
	for i, l := range p.lines {
		if i > 0 && l.frame == p.lines[i-1].frame && l.baseline-p.lines[i-1].baseline > 2*l.size {
			block.Lines = append(block.Lines, blocks.PlainLine("", l.position()))
		}
		indent := min(int(math.Round((l.left-left)/(advance*l.size))), deepest)
		block.Lines = append(block.Lines, blocks.PlainLine(strings.Repeat(" ", indent)+l.text, l.position()))
	}
	return block
}

var markerSigns = strings.NewReplacer("（", "(", "）", ")", "．", ".", "、", ".", ".)", ")", ":", "")
