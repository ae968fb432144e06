package coverage

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// tableRow is a draft with the check that it comes from.
type tableRow struct {
	rowDraft
	check *check
}

// describeRows gives Rows to the checks that form tables. The deepest checks count only
// at their level, since their second side would make a table of each plain example.
func (t *task) describeRows() {
	var all []tableRow
	for i := range t.checks {
		c := &t.checks[i]
		if c.sketch.Manual || c.Corrected || !t.options.due(c.deep, c.Kind) {
			continue
		}
		for _, draft := range c.drafts() {
			if len(draft.Inputs) > 0 {
				all = append(all, tableRow{draft, c})
			}
		}
	}
	number := 0
	for _, rows := range tablesOf(all) {
		settleOutputs(rows)
		moveConstantsToGiven(rows)
		if !slices.ContainsFunc(rows, func(r tableRow) bool { return r.designed }) || !outputsVary(rows) && !listsAcceptedValues(rows) {
			continue
		}
		for _, r := range rows {
			r.Table = number
			r.check.Rows = append(r.check.Rows, r.Row)
		}
		number++
	}
}

// outputsVary is false for a table that code would pass by returning a constant.
func outputsVary(rows []tableRow) bool {
	return slices.ContainsFunc(rows, func(r tableRow) bool {
		return !slices.EqualFunc(r.Outputs, rows[0].Outputs, func(a, b Cell) bool { return a.Value == b.Value && a.Unit == b.Unit })
	})
}

// listsAcceptedValues tells several values that a field must take, which catch code that forgets one.
func listsAcceptedValues(rows []tableRow) bool {
	const mostWords = 4
	isProse := func(c Cell) bool { return c.Described || len(strings.Fields(c.Value.String())) > mostWords }
	return len(rows) > 1 && !slices.ContainsFunc(rows, func(r tableRow) bool {
		return r.Outputs[0].Name != AcceptedOutput || r.Outputs[0].Value != parse.Boolean(true) || slices.ContainsFunc(r.Inputs, isProse)
	})
}

// tablesOf groups rows by their columns. Some rows have a last one that the others lack,
// a guard or a listed value, which those then leave open.
func tablesOf(all []tableRow) [][]tableRow {
	further := map[string]Cell{}
	for _, r := range all {
		last := len(r.Inputs) - 1
		open := Cell{Name: r.Inputs[last].Name}
		if r.Inputs[last].Described {
			open.Value = parse.Text("")
		}
		further[r.columns(r.Inputs[:last])] = open
	}
	var tables [][]tableRow
	places := map[string]int{}
	for _, r := range all {
		if open, found := further[r.columns(r.Inputs)]; found {
			r.Inputs = append(slices.Clip(r.Inputs), open)
		}
		columns := r.columns(r.Inputs)
		at, found := places[columns]
		if !found {
			at, places[columns], tables = len(tables), len(tables), append(tables, nil)
		}
		tables[at] = append(tables[at], r)
	}
	return tables
}

// columns is the same for the rows of one table, if the row had these inputs.
func (r *tableRow) columns(inputs []Cell) string {
	key := make([]byte, 0, 512)
	add := func(kind byte, name string) {
		key = append(binary.AppendUvarint(append(key, kind), uint64(len(name))), name...)
	}
	for _, given := range r.Given {
		add('g', given)
	}
	for i := range inputs {
		add('i', inputs[i].Name)
	}
	for i := range r.Outputs {
		add('o', r.Outputs[i].Name)
	}
	add('=', r.outcome)
	return string(key)
}

// settleOutputs takes an outcome that turns the attempt down for the verdict itself.
func settleOutputs(rows []tableRow) {
	refuses := slices.ContainsFunc(rows, func(r tableRow) bool { return r.follows && r.check.Expect == Refusal && !sentence.IsDeed(r.outcome) })
	for i, r := range rows {
		switch {
		case len(r.Outputs) > 0:
		case r.outcome == "" || refuses:
			rows[i].Outputs = []Cell{truthCell(AcceptedOutput, r.check.Expect != Refusal)}
		default:
			rows[i].Outputs = []Cell{truthCell(r.outcome, r.follows)}
		}
	}
}

// moveConstantsToGiven takes out the conditions that hold in every row, such as the event.
func moveConstantsToGiven(rows []tableRow) {
	for column := len(rows[0].Inputs) - 1; column >= 0 && len(rows[0].Inputs) > 1; column-- {
		cell := rows[0].Inputs[column]
		if cell.Written != "" || slices.ContainsFunc(rows, func(r tableRow) bool { return r.Inputs[column].Value != parse.Boolean(true) }) {
			continue
		}
		for i := range rows {
			rows[i].Given, rows[i].Inputs = append([]string{cell.Name}, rows[i].Given...), slices.Delete(slices.Clone(rows[i].Inputs), column, column+1)
		}
	}
}
