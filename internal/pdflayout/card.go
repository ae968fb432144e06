package pdflayout

import "slices"

// liftProse takes the text that spans a whole table out of it. On a story card,
// such a cell holds the story and its criteria, between rows of fields.
func liftProse(flow []element) []element {
	var result []element
	for _, e := range flow {
		if e.table == nil || !slices.ContainsFunc(e.table.rows, row.isProse) {
			result = append(result, e)
			continue
		}
		var header []row
		if first := e.table.rows[0]; len(first) > 2 && isHeader(first) {
			header = []row{first}
		}
		var piece *table
		for i, r := range e.table.rows {
			if len(r) == 1 {
				for _, l := range r[0].lines {
					result = append(result, element{line: l})
				}
				piece = nil
				continue
			}
			if piece == nil {
				piece = &table{Box: e.table.Box}
				if i > 0 && len(header) > 0 && len(r) == len(header[0]) {
					piece.rows = slices.Clone(header)
				}
				result = append(result, element{table: piece})
			}
			piece.rows = append(piece.rows, r)
		}
	}
	return result
}

// isProse is true for a row of one cell that is more than a title.
func (r row) isProse() bool {
	const titleWords = 9
	if len(r) != 1 {
		return false
	}
	first := r[0].lines[0]
	return len(r[0].lines) > 1 || len(first.words) > titleWords || endsSentence(first.text) && len(first.words) > titleWords/2
}
