package mdblocks

import (
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
)

var tableTag = lazy.Regexp(`(?i)<(/?)(table|thead|tbody|tfoot|tr|td|th)(?:\s[^<>]*)?>`)

func opensHTMLTable(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 6 && strings.EqualFold(line[:6], "<table") && (line[6] == '>' || line[6] == ' ')
}

func closesHTMLTable(line string) bool {
	return strings.Contains(line, "</table>") || strings.Contains(line, "</TABLE>")
}

// htmlTable reads the table that starts on lines[0], which has the given number,
// and returns how many lines it takes. End tags of rows and cells may be missing.
func htmlTable(lines []string, number int) (blocks.Block, int) {
	table := blocks.Block{Kind: blocks.Table, Position: blocks.Position{Line: number}}
	var cell []rawLine
	inCell, used := false, 0
	endCell := func() {
		if inCell {
			row := &table.Rows[len(table.Rows)-1]
			row.Cells = append(row.Cells, blocks.Cell{Blocks: paragraph(styledLines(cell, inTable))})
		}
		cell, inCell = nil, false
	}
	for done := false; !done && used < len(lines); used++ {
		line, start, at := lines[used], 0, blocks.Position{Line: number + used}
		addText := func(end int) {
			if text := strings.TrimSpace(line[start:end]); inCell && text != "" {
				cell = append(cell, rawLine{text: text, at: at})
			}
		}
		for _, tag := range tableTag.FindAllStringSubmatchIndex(line, -1) {
			addText(tag[0])
			endCell()
			start = tag[1]
			name, opens := strings.ToLower(line[tag[4]:tag[5]]), tag[2] == tag[3]
			inCell = opens && (name == "td" || name == "th")
			if opens && name == "tr" || inCell && len(table.Rows) == 0 {
				table.Rows = append(table.Rows, blocks.Row{Position: at})
			}
		}
		addText(len(line))
		done = closesHTMLTable(line)
	}
	endCell()
	return table, used
}
