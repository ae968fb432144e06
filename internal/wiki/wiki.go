// Package wiki reads the markup of Jira's text fields into blocks.
package wiki

import (
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	heading  = lazy.Regexp(`^h([1-6])\.\s*(.*)`)
	listItem = lazy.Regexp(`^([*#]+|-{1,3})\s+(.*)`)
	verbatim = lazy.Regexp(`\{(code|noformat)(?::([^{}]*))?\}`)
	// A frame's content is read as if the frame were not there.
	frame      = lazy.Regexp(`\{(?:panel|quote|info|note|tip|warning|expand)(?::([^{}]*))?\}`)
	frameTitle = lazy.Regexp(`(?:^|\|)title=([^|]+)`)
	telltale   = lazy.Regexp(`(?m)^h[1-6]\. |\{(?:code|noformat|panel|color|quote)[:}]|^\|\|.*\|\|\s*$`)
)

// Recognise is true for text with markup that only Jira has.
func Recognise(text string) bool {
	return (strings.ContainsAny(text, "{|") || strings.Contains(text, ". ")) && telltale.MatchString(text)
}

type reader struct {
	flow compose.Flow
	text compose.Text
	rows []compose.GridRow
	// counts holds the number of the last item at each depth.
	counts []int
	// item is the one whose text is being read, at depth len(counts).
	item *blocks.Item
}

// Read takes text with "\n" line ends. Lines count from 1.
func Read(source string) []blocks.Block {
	var r reader
	line := 1
	for source != "" {
		found := verbatim.FindStringSubmatchIndex(source)
		if found == nil {
			r.prose(source, line)
			break
		}
		r.prose(source[:found[0]], line)
		line += strings.Count(source[:found[1]], "\n")
		code := blocks.Block{Kind: blocks.Code, Position: blocks.Position{Line: line}}
		if found[4] >= 0 {
			if name, _, _ := strings.Cut(source[found[4]:found[5]], "|"); !strings.Contains(strings.TrimPrefix(name, "language="), "=") {
				code.Language = strings.TrimPrefix(name, "language=")
			}
		}
		var body string
		body, source, _ = strings.Cut(source[found[1]:], "{"+source[found[2]:found[3]]+"}")
		for text := range strings.SplitSeq(body, "\n") {
			code.Lines = append(code.Lines, blocks.PlainLine(text, blocks.Position{Line: line + len(code.Lines)}))
		}
		line += len(code.Lines) - 1
		r.add(code)
	}
	r.add()
	return r.flow.Blocks()
}

func (r *reader) prose(source string, line int) {
	for text := range strings.SplitSeq(source, "\n") {
		r.text.At = blocks.Position{Line: line}
		line++
		if parts := frame.FindStringSubmatch(text); parts != nil {
			r.add()
			if title := frameTitle.FindStringSubmatch(parts[1]); title != nil {
				r.text.Add(title[1], blocks.Bold)
				r.add()
			}
			text = frame.ReplaceAllString(text, " ")
		}
		r.line(strings.TrimSpace(text))
	}
}

func (r *reader) line(text string) {
	at := r.text.At
	if strings.HasPrefix(text, "|") {
		if r.rows == nil {
			r.add()
		}
		r.rows = append(r.rows, tableRow(text, at))
		return
	}
	if r.rows != nil {
		r.add()
	}
	if parts := heading.FindStringSubmatch(text); parts != nil {
		r.add()
		addInline(&r.text, parts[2])
		if lines := r.text.Take(); len(lines) > 0 {
			r.add(blocks.Block{Kind: blocks.Heading, Level: int(parts[1][0] - '0'), Position: at, Lines: lines})
		}
		return
	}
	parts := listItem.FindStringSubmatch(text)
	switch {
	case text == "":
		r.endText()
	case len(text) >= len("----") && strings.Trim(text, "-") == "":
		r.add(blocks.Block{Kind: blocks.Rule, Position: at})
	case parts != nil:
		r.startItem(parts[1])
		addInline(&r.text, parts[2])
	default:
		if r.item == nil {
			r.counts = nil
		} else if startsLabel(text) {
			r.add()
		}
		addInline(&r.text, strings.TrimPrefix(text, "bq. "))
	}
	r.text.Break()
}

// startsLabel is true for a line that ends a list though no blank line does.
func startsLabel(text string) bool {
	const longest = 40
	return len(text) <= longest && strings.HasSuffix(strings.TrimRight(text, "*_+"), ":")
}

func (r *reader) startItem(signs string) {
	r.endText()
	depth := len(signs)
	r.counts = append(r.counts, make([]int, max(0, depth-len(r.counts)))...)[:depth]
	r.item = &blocks.Item{Position: r.text.At}
	if signs[depth-1] == '#' {
		r.counts[depth-1]++
		r.item.Marker = strconv.Itoa(r.counts[depth-1]) + "."
	}
}

func (r *reader) endText() {
	lines := r.text.Take()
	switch {
	case len(lines) == 0:
	case r.item != nil:
		r.item.Blocks = []blocks.Block{compose.Paragraph(lines)}
		r.flow.Item(len(r.counts), *r.item)
	default:
		r.flow.Add(compose.Paragraph(lines))
	}
	r.item = nil
}

// add ends whatever is open, and then appends blocks.
func (r *reader) add(content ...blocks.Block) {
	r.endText()
	r.flow.Add(compose.Table(r.rows)...)
	r.flow.Add(content...)
	r.rows, r.counts = nil, nil
}

// cellText is what stands between bars, where the bar of a link divides nothing.
var cellText = lazy.Regexp(`(?:\[[^\[\]]*\]|\\.|[^|])+`)

func tableRow(line string, at blocks.Position) compose.GridRow {
	row := compose.GridRow{At: at}
	for _, source := range cellText.FindAllString(line, -1) {
		text := compose.Text{At: at}
		addInline(&text, source)
		var cell compose.GridCell
		if lines := text.Take(); len(lines) > 0 {
			cell.Blocks = []blocks.Block{compose.Paragraph(lines)}
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}
