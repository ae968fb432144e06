package format

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/qagen/qagen/internal/lists"
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// isPrintableASCII is true of most texts, and spares them the search for what needs mending.
func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// cleanText gives valid UTF-8 whose lines end in "\n".
func cleanText(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if strings.Contains(text, "\r") {
		return lineEndings.Replace(text)
	}
	return text
}

// isLineBreak covers every character at which some editor or parser ends a line.
func isLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// oneLine joins the lines of a text with a space. Spaces within a line stay.
func oneLine(text string) string {
	if isPrintableASCII(text) {
		return strings.TrimSpace(text)
	}
	var lines []string
	for line := range strings.FieldsFuncSeq(cleanText(text), isLineBreak) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

// proseLines splits a description into lines with no trailing space, and no
// blank line at either end.
func proseLines(text string) []string {
	if text == "" {
		return nil
	}
	text = strings.Map(func(r rune) rune {
		if isLineBreak(r) {
			return '\n'
		}
		return r
	}, strings.TrimSpace(cleanText(text)))
	if text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	return lines
}

// cutAt gives the longest start of a text that has at most limit bytes.
func cutAt(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// maxPadding stops one long cell from pushing all other rows off the screen.
const maxPadding = 60

// alignedRows gives the lines of a table whose cells are already escaped.
func alignedRows(rows [][]string) []string {
	var widths []int
	for _, cells := range rows {
		for i, cell := range cells {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if columns := displayWidth(cell); columns <= maxPadding {
				widths[i] = max(widths[i], columns)
			}
		}
	}
	lines := make([]string, len(rows))
	var line []byte
	for r, cells := range rows {
		line = append(line[:0], '|')
		for i, cell := range cells {
			line = append(append(line, ' '), cell...)
			line = append(append(line, strings.Repeat(" ", max(widths[i]-displayWidth(cell), 0))...), " |"...)
		}
		lines[r] = string(line)
	}
	return lines
}

// displayWidth counts the columns that a text takes in a fixed-width font.
func displayWidth(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	columns := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		case !unicode.Is(unicode.Mn, r):
			columns++
		}
	}
	return columns
}

// mappedCells gives a new table of what change makes of each cell.
func mappedCells(rows [][]string, change func(string) string) [][]string {
	return lists.Map(rows, func(cells []string) []string { return lists.Map(cells, change) })
}
