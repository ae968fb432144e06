package pdflayout

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// table has at least one row, and each row a filled cell.
type table struct {
	Box
	// page and frame are where it ends so far.
	page  int
	frame *frame
	// order is that of its first word.
	order int
	rows  []row
	ruled bool
}

type row []cell

type cell struct {
	left, right float64
	// words wait for typeset to make lines of them.
	words []word
	lines []*line
}

// typeset makes each cell's lines, and counts the cells that have any.
func (r row) typeset(page int) (filled int) {
	for i := range r {
		c := &r[i]
		f := &frame{page: page, left: c.right, right: c.right}
		c.lines, c.words = makeLines(c.words, f), nil
		for _, l := range c.lines {
			f.left = min(f.left, l.left)
		}
		if len(c.lines) > 0 {
			filled++
			f.right -= min(max(f.left-c.left, 0), c.lines[0].size)
		}
	}
	return filled
}

func (c cell) text() string {
	var parts []string
	for _, l := range c.lines {
		parts = append(parts, l.text)
	}
	return strings.Join(parts, " ")
}

// brokenID mends an ID that a narrow column has broken at any character.
func (c cell) brokenID() (string, bool) {
	text := c.text()
	id := strings.ReplaceAll(text, " ", "")
	return id, len(c.lines) > 1 && len(text)-len(id) == len(c.lines)-1 && len(id) < 40 && id == strings.ToUpper(id) && idForm.MatchString(id) &&
		!idForm.MatchString(c.lines[1].text)
}

func (r row) sameText(other row) bool {
	return slices.EqualFunc(r, other, func(a, b cell) bool { return a.text() == b.text() })
}

// sameColumns allows for the mirrored margins of facing pages.
func (r row) sameColumns(other row) bool {
	return slices.EqualFunc(r, other, func(a, b cell) bool { return near(a.right-a.left, b.right-b.left, 4) })
}

// first is the row's highest line.
func (r row) first() *line {
	var first *line
	for _, c := range r {
		if len(c.lines) > 0 && (first == nil || c.lines[0].frame.page < first.frame.page ||
			c.lines[0].frame.page == first.frame.page && c.lines[0].number < first.number) {
			first = c.lines[0]
		}
	}
	return first
}

func (r row) lineCount() int {
	count := 0
	for _, c := range r {
		count = max(count, len(c.lines))
	}
	return count
}

// continues is true where r is the rest of the row above it, cut by the end of a
// page or a line: it has no key of its own, or it starts inside a sentence.
func (r row) continues(above row) bool {
	if len(r) != len(above) {
		return false
	}
	filled, lacksKey, midSentence := 0, false, false
	for i, c := range r {
		if len(c.lines) == 0 {
			lacksKey = lacksKey || len(above[i].lines) > 0 && (i == 0 || i == 1 && isKey(above[i].text()))
			continue
		}
		if filled++; i < 2 && isKey(c.text()) && isKey(above[i].text()) {
			return false
		}
		if before := above[i].lines; len(before) > 0 && c.lines[0].startsLower() && !before[0].startsLower() {
			midSentence = midSentence || !runes.EndsSentence(before[len(before)-1].text) && len(before[len(before)-1].words) > 1
		}
	}
	return midSentence && (lacksKey || filled < len(r) || r[0].lines[0].startsLower()) || lacksKey && (filled == 1 || filled < len(r)-1 || isKey(above[0].text()))
}

func (r row) absorb(rest row) {
	for i := range r {
		r[i].lines = append(r[i].lines, rest[i].lines...)
	}
}

// joinTables makes one table of the parts on successive pages. A table that has
// no header takes that of an earlier one with the same columns.
func joinTables(flow []element) []element {
	var result []element
	var header row
	for _, e := range flow {
		if e.table == nil {
			result = append(result, e)
			continue
		}
		if last := len(result) - 1; last >= 0 && result[last].table != nil && result[last].table.extend(e.table) {
			continue
		}
		if first := e.table.rows[0]; isHeader(first) {
			header = first
		} else if len(first) > 2 && hasKey(first) && header.alignsWith(first) {
			e.table.rows = append([]row{header}, e.table.rows...)
		}
		result = append(result, e)
	}
	return result
}

func hasKey(r row) bool {
	return slices.ContainsFunc(r[:min(len(r), 2)], func(c cell) bool { return isKey(c.text()) })
}

func isHeader(r row) bool {
	return !hasKey(r) && !slices.ContainsFunc(r, func(c cell) bool { return len(c.text()) > 40 })
}

func (r row) isBoldHeader() bool {
	return !slices.ContainsFunc(r, func(c cell) bool { return len(c.lines) == 0 || !c.lines[0].all(blocks.Bold) }) && isHeader(r)
}

// alignsWith is true where each cell's text lies in the other row's column.
func (r row) alignsWith(other row) bool {
	return slices.EqualFunc(r, other, func(a, b cell) bool {
		return len(b.lines) == 0 || b.lines[0].left >= a.left-snap && b.lines[0].left < a.right
	})
}

// extend appends next if it is the rest of t, on the next page or in the next column.
func (t *table) extend(next *table) bool {
	rows := next.rows
	if next.page > t.page+1 || next.frame == t.frame || !t.ruled || !next.ruled || !near(t.width(), next.width(), 4) {
		return false
	}
	for i := 0; i < len(t.rows) && len(rows) > 0 && rows[0].sameText(t.rows[i]); i++ {
		rows = rows[1:]
	}
	if repeatsHeader := len(rows) < len(next.rows); !repeatsHeader && !t.goesOnWith(rows) {
		return false
	}
	if last := t.rows[len(t.rows)-1]; len(rows) > 0 && (rows[0].continues(last) || len(last) == 1 && len(rows[0]) == 1 && last.foreignLines() != nil) {
		last.absorb(rows[0])
		rows = rows[1:]
	}
	t.rows, t.page, t.frame = append(t.rows, rows...), next.page, next.frame
	return true
}

// goesOnWith is false for other columns, for a new header, and for the next of
// several forms, which has the same labels again.
func (t *table) goesOnWith(rows []row) bool {
	recent := t.rows[max(0, len(t.rows)-30):]
	if !slices.ContainsFunc(rows[:min(len(rows), 3)], func(r row) bool { return slices.ContainsFunc(recent, r.sameColumns) }) {
		return false
	}
	if first := rows[0]; len(first) > 2 {
		return !first.isBoldHeader()
	}
	repeated := 0
	for _, r := range rows {
		if label := r[0].text(); label != "" && slices.ContainsFunc(recent, func(old row) bool { return old[0].text() == label }) {
			repeated++
		}
	}
	return repeated*2 < len(rows) && (rows[0][0].text() == "" || rows[0][0].text() != t.rows[0][0].text())
}

// aligned gives rows in which a cell that spans columns is followed by empty ones.
func (t *table) aligned() []row {
	widths := tally{}
	for _, r := range t.rows {
		if len(r) > 1 {
			widths.add(float64(len(r)), 1)
		}
	}
	usual := slices.IndexFunc(t.rows, func(r row) bool { return len(r) == int(widths.mode()) })
	if usual < 0 {
		return t.rows
	}
	rows, model := slices.Clone(t.rows), t.rows[usual]
	for i, r := range rows {
		if len(r) >= len(model) || r[0].right == 0 {
			continue
		}
		rows[i] = nil
		for _, c := range r {
			for len(rows[i]) < len(model) && model[len(rows[i])].right-model[0].left <= c.left-r[0].left+snap {
				rows[i] = append(rows[i], cell{})
			}
			rows[i] = append(rows[i], c)
		}
	}
	return rows
}
