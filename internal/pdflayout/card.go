package pdflayout

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// resolveSpanningRows deals with rows that are no part of a table's columns. On a
// story card they become fields. Elsewhere they are headings or prose, and leave
// the table, whose header then stands again.
func resolveSpanningRows(flow []element) []element {
	var result []element
	for _, e := range flow {
		if e.table == nil {
			result = append(result, e)
			continue
		}
		var header row
		if first := e.table.rows[0]; len(first) > 2 && isHeader(first) {
			header = first
		} else {
			e.table.rows = asFields(e.table.rows)
		}
		var piece *table
		for i, r := range e.table.rows {
			if lines := r.foreignLines(); lines != nil {
				if piece != nil && len(piece.rows) == 1 && header != nil && i == 1 {
					result = result[:len(result)-1]
				}
				for _, l := range lines {
					result = append(result, element{line: l})
				}
				piece = nil
				continue
			}
			if piece == nil {
				piece = &table{Box: e.table.Box}
				if i > 0 && len(r) == len(header) {
					piece.rows = []row{header}
				}
				result = append(result, element{table: piece})
			}
			piece.rows = append(piece.rows, r)
		}
	}
	return result
}

// foreignLines gives the text of a row that is a numbered heading or spans the
// table with more than a title, and nil for any other row.
func (r row) foreignLines() []*line {
	const titleWords = 9
	filled := r.filled()
	if len(filled) != 1 {
		return nil
	}
	lines := filled[0].lines
	first := lines[0]
	if readMarker(first).kind == sectionMarker && first.isBold() ||
		len(r) == 1 && (len(lines) > 1 || len(first.words) > titleWords || runes.EndsSentence(first.text) && len(first.words) > titleWords/2) {
		return lines
	}
	return nil
}

// asFields makes a name and a value of each label in a row of one cell, and of
// the text that follows it there or in the next such row.
func asFields(rows []row) []row {
	const widestForm = 4
	if slices.ContainsFunc(rows, func(r row) bool { return len(r) > widestForm || len(r) > 1 && hasKey(r[:1]) }) {
		return rows
	}
	var result []row
	open := false
	for _, r := range rows {
		if len(r) > 1 {
			result, open = append(result, r), false
			continue
		}
		for i, l := range r[0].lines {
			length := l.labelLength()
			if length > 0 && (len(result)+i > 0 || runes.EndsWithColon(l.words[length-1].text)) {
				result, open = append(result, row{{lines: []*line{l.part(0, length)}}, {}}), true
			} else if length = 0; !open {
				result, open = append(result, row{{}}), true
			}
			if field := result[len(result)-1]; length < len(l.words) {
				field[len(field)-1].lines = append(field[len(field)-1].lines, l.part(length, len(l.words)))
			}
		}
		last := result[len(result)-1]
		open = len(last) == 2 && len(last[1].lines) == 0
	}
	return result
}

// labelLength counts the words of a short bold label that starts the line: up to
// a colon, or the whole line. It is 0 where there is none.
func (l *line) labelLength() int {
	const longest = 5
	for i, w := range l.words[:min(len(l.words), longest)] {
		switch {
		case w.style&blocks.Bold == 0 && w.text != ":", strings.ContainsAny(w.text, "0123456789"), isBullet(w):
			return 0
		case runes.EndsWithColon(w.text), i+1 == len(l.words) && !runes.EndsSentence(w.text):
			return i + 1
		}
	}
	return 0
}

func (r row) filled() []cell {
	return slices.DeleteFunc(slices.Clone(r), func(c cell) bool { return len(c.lines) == 0 })
}
