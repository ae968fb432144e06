package coverage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// designTable reads a table of transitions, options, permissions or decisions.
// Any other is checked whole.
func (t *task) designTable(table parse.Table) {
	if len(table.Header) > 2 && !slices.ContainsFunc(table.Header[1:], func(header string) bool { return !sentence.IsRuleLabel(header) }) {
		table = rulesAsRows(table)
	}
	roles := make([]string, len(table.Header))
	for i, header := range table.Header {
		roles[i] = sentence.Column(header)
	}
	lead := strings.TrimRight(cmp.Or(t.criterion.Text, table.Caption), ".:。：")
	reading, unintroduced := Reading{Text: lead}, lead == strings.Join(table.Header, ", ")
	switch options := parametersInTable(table, roles); {
	case len(table.Rows) == 0 || len(table.Header) == 0:
		t.keepAsWritten()
	case len(table.Header) == 1 && t.language == nil:
		t.designList(slices.Concat(table.Rows...))
	case slices.Contains(roles, "from") && slices.Contains(roles, "to"):
		t.addReading(reading)
		t.addTransitions(transitionsInTable(table, roles, sentence.ThingWithStates(lead, t.requirement.Title)))
	case len(options) > 1 && t.language == nil:
		t.designOptions(sentence.Statement{Text: lead}, options)
	case t.language == nil && isPermissionMatrix(table):
		t.addReading(reading)
		t.add(t.matrixChecks(table)...)
	case slices.Contains(roles, "outcome") || slices.Contains(roles, "action") || decides(table, lead) || unintroduced && len(table.Header) == 2:
		t.addReading(reading)
		t.addDecisionTable(table, roles)
	case t.language != nil:
		t.addReading(reading)
		steps := then(lead + ":")
		steps[0].Table = append([][]string{table.Header}, table.Rows...)
		t.add(example(lead, steps, lead))
	default:
		read := t.leadIn()
		if unintroduced {
			read.Outcome = "the following holds"
		}
		s := t.newStatement(read)
		s.table = append([][]string{table.Header}, table.Rows...)
		t.designStatement(s)
	}
}

// decides tells a table whose last column follows from the others.
func decides(table parse.Table, lead string) bool {
	width := inputWidth(table)
	isInput := func(column int) bool { return columnIs(table, column, isCondition) || hasTiers(table, column) }
	return sentence.AnnouncesRule(lead) || isInput(0) || width > 1 && isInput(width-1) && !columnIs(table, width, isCondition) && !slices.Contains(table.Header, "Required")
}

// hasTiers tells a column of ranges in which some tiers are a single amount: "0", "1-7", "more than 7".
func hasTiers(table parse.Table, column int) bool {
	return slices.ContainsFunc(table.Rows, func(row []string) bool { return isRange(row[column]) }) && columnIs(table, column, func(cell string) bool {
		return isRange(cell) || sentence.Cell(cell) == "any" || writtenCell("", cell).Value.Type() == parse.NumberType
	})
}

// inputWidth guesses how many of a table's first columns are inputs: enough to tell
// the rows apart, and any columns of yes and no that follow those. It leaves one out.
func inputWidth(table parse.Table) int {
	last := len(table.Header) - 1
	for width := 1; width < last; width++ {
		keys := map[string]bool{}
		for _, row := range table.Rows {
			keys[strings.Join(row[:width], "\n")] = true
		}
		if len(keys) == len(table.Rows) && !columnIs(table, width, isCondition) {
			return width
		}
	}
	return last
}

func columnIs(table parse.Table, column int, test func(cell string) bool) bool {
	return !slices.ContainsFunc(table.Rows, func(row []string) bool { return !test(row[column]) })
}

// isCondition tells a cell that holds a range, or says yes, no or any.
func isCondition(cell string) bool { return sentence.Cell(cell) != "" || isRange(cell) }

func isRange(cell string) bool {
	_, found := sentence.CellLimit(cell)
	return found
}

// rulesAsRows turns the classic layout, with a column for each rule, into one with a
// row for each. Rows of crosses are the actions, and otherwise the last row is.
func rulesAsRows(table parse.Table) parse.Table {
	turned := parse.Table{Rows: make([][]string, len(table.Header)-1)}
	actions := make([][]string, len(turned.Rows))
	for _, row := range table.Rows {
		marks := func(cell string) bool { return sentence.Cell(cell) == "mark" }
		switch plain := slices.ContainsFunc(row[1:], func(cell string) bool { return !marks(cell) && sentence.Cell(cell) != "any" }); {
		case plain:
			turned.Header = append(turned.Header, row[0])
			for i, cell := range row[1:] {
				turned.Rows[i] = append(turned.Rows[i], cell)
			}
		default:
			for i, cell := range row[1:] {
				if marks(cell) {
					actions[i] = append(actions[i], row[0])
				}
			}
		}
	}
	if len(slices.Concat(actions...)) > 0 {
		turned.Header = append(turned.Header, "Action")
		for i := range turned.Rows {
			turned.Rows[i] = append(turned.Rows[i], cmp.Or(strings.Join(actions[i], ", "), "none"))
		}
	}
	return turned
}

func cellValue(cell string) parse.Value {
	if number, err := strconv.ParseFloat(cell, 64); err == nil && cell == strings.TrimSpace(cell) {
		if value := numberValue(cell, number); value.Type() == parse.NumberType && value.String() == cell {
			return value
		}
	}
	return parse.Text(cell)
}

// squared fills up the short rows of a table, which a host's parser may give. It takes nil.
func squared(table *parse.Table) *parse.Table {
	if table == nil || !slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) != len(table.Header) }) {
		return table
	}
	rows := append([][]string{table.Header}, table.Rows...)
	width := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	for i, row := range rows {
		rows[i] = slices.Concat(row, make([]string, width-len(row)))
	}
	square := *table
	square.Header, square.Rows = rows[0], rows[1:]
	return &square
}
