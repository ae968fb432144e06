package unit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// table is one rule as typed columns. It becomes one test, with one adapter.
type table struct {
	requirement parse.Requirement
	criterion   parse.Criterion
	shape
	rows []row
	// limits are the numbers in the rule whose edges the rows try.
	limits []string
	// adapter is nil until the table is attached to one.
	adapter *adapter
}

// shape is all that an adapter depends on.
type shape struct {
	rule, given     string
	inputs, outputs []*column
}

// isNameless is true where only the rule says what is tried, as with a lone "value" that is accepted or not.
func (s shape) isNameless() bool {
	return len(s.inputs) == 1 && len(s.outputs) == 1 && s.outputs[0].isAccepted() && s.given == "" && termsOf(s.inputs[0].name).shared(termsOf(s.rule)) == 0
}

type row struct {
	name string
	// tested is false for a row that has no scenario in this run.
	tested, assumed, refused bool
	// withdrawn is true where that is a person's choice, as with a waiver, and not a filter's.
	withdrawn bool
	values    map[*column]value
}

func (r row) isDoubtful() bool {
	for _, v := range r.values {
		if v.doubtful {
			return true
		}
	}
	return false
}

func (t *table) isTested() bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.tested })
}

func (t *table) columns() []*column { return slices.Concat(t.inputs, t.outputs) }

// verdict gives the output that says whether the rule's outcome follows, or nil in a table of values.
func (t *table) verdict() *column {
	if at := slices.IndexFunc(t.outputs, (*column).isAccepted); at >= 0 {
		return t.outputs[at]
	}
	if len(t.outputs) == 1 && t.outputs[0].kind == truthKind {
		return t.outputs[0]
	}
	return nil
}

// control gives a row whose verdict is true. While that one fails, a false verdict proves nothing.
// It is never one that a person has withdrawn.
func (t *table) control() (row, bool) {
	if verdict := t.verdict(); verdict != nil {
		for _, assumed := range []bool{false, true} {
			if at := slices.IndexFunc(t.rows, func(r row) bool { return r.values[verdict].truth && r.assumed == assumed && !r.withdrawn }); at >= 0 {
				return t.rows[at], true
			}
		}
	}
	return row{}, false
}

// refuses tells whether a row's attempt is turned down, as against one whose outcome is to cancel or to block.
func (t *table) refuses() bool {
	verdict := t.verdict()
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.refused && (verdict == nil || !r.values[verdict].truth) })
}

// isTransition tells a table that gives the state after an event.
func (t *table) isTransition() bool {
	return len(t.outputs) == 1 && t.outputs[0].name == "to" && t.input("from") != nil
}

func (t *table) input(name string) *column {
	if at := slices.IndexFunc(t.inputs, func(c *column) bool { return c.name == name }); at >= 0 {
		return t.inputs[at]
	}
	return nil
}

// source is a row as the plan has it.
type source struct {
	coverage.Row
	obligation coverage.Obligation
}

func tablesOf(requirement parse.Requirement, criterion parse.Criterion, readings []coverage.Reading, obligations []coverage.Obligation, written, withdrawn map[string]bool) []*table {
	var sources []source
	for _, o := range obligations {
		for _, r := range o.Rows {
			sources = append(sources, source{r, o})
		}
	}
	slices.SortStableFunc(sources, func(a, b source) int { return a.Table - b.Table })
	var tables []*table
	for len(sources) > 0 {
		first, end := sources[0], 1
		for end < len(sources) && sources[end].Table == first.Table && len(sources[end].Inputs) == len(first.Inputs) && len(sources[end].Outputs) == len(first.Outputs) {
			end++
		}
		if len(first.Inputs) > 0 && len(first.Outputs) > 0 {
			t := &table{requirement: requirement, criterion: criterion, shape: shape{rule: ruleOf(sources[:end], readings, criterion), given: strings.Join(first.Given, ", ")}}
			t.fill(sources[:end], written, withdrawn)
			tables = append(tables, t)
		}
		sources = sources[end:]
	}
	return tables
}

// ruleOf gives the statements that some rows come from.
func ruleOf(sources []source, readings []coverage.Reading, criterion parse.Criterion) string {
	var texts []string
	for _, s := range sources {
		text := criterion.Text
		if o := s.obligation; o.Technique == coverage.ByDomain {
			text = o.Words
		} else if o.Reading >= 0 && o.Reading < len(readings) && readings[o.Reading].Text != "" {
			text = readings[o.Reading].Text
		}
		if text = strings.TrimRight(text, ". "); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ". ")
}

func (t *table) fill(sources []source, written, withdrawn map[string]bool) {
	summaries, uses := map[string]int{}, map[string]int{}
	for _, s := range sources {
		summaries[s.obligation.Summary]++
		if s.obligation.Probe != nil {
			t.limits = append(t.limits, numbersIn(s.obligation.Words)...)
		}
	}
	for _, s := range sources {
		o := s.obligation
		if summaries[o.Summary] > 1 && s.Inputs[0].Written != "" {
			o.Summary += ": " + joined(s.Inputs, func(c coverage.Cell) string { return c.Name + " " + c.Written })
		}
		r := row{name: strings.Join(strings.Fields(o.Summary), " "), tested: written[o.ID], withdrawn: withdrawn[o.ID], assumed: o.Assumed, refused: o.Expect == coverage.Refusal, values: map[*column]value{}}
		if uses[r.name]++; uses[r.name] > 1 {
			r.name += fmt.Sprintf(" (%d)", uses[r.name])
		}
		if r.assumed {
			r.name += " @assumed"
		}
		t.rows = append(t.rows, r)
	}
	for i := range sources[0].Inputs {
		cells := make([]coverage.Cell, len(sources))
		for k, s := range sources {
			cells[k] = s.Inputs[i]
		}
		t.inputs = append(t.inputs, newColumn(withOpenCellsFilled(cells), t.rows))
	}
	for i := range sources[0].Outputs {
		t.addOutput(sources, i)
	}
}

// addOutput keeps a column of amounts numeric where some rows say "rejected" in its place.
// The table then has a verdict too, and those rows expect no amount.
func (t *table) addOutput(sources []source, at int) {
	var all, taken []coverage.Cell
	var takenRows []row
	for k, s := range sources {
		if all = append(all, s.Outputs[at]); !t.rows[k].refused {
			taken, takenRows = append(taken, s.Outputs[at]), append(takenRows, t.rows[k])
		}
	}
	if len(taken) == 0 || kindOf(all) != textKind || kindOf(taken) != numberKind && kindOf(taken) != wholeKind {
		t.outputs = append(t.outputs, newColumn(all, t.rows))
		return
	}
	if !slices.ContainsFunc(t.outputs, (*column).isAccepted) {
		accepted := &column{name: coverage.AcceptedOutput, kind: truthKind}
		for _, r := range t.rows {
			r.values[accepted] = value{truth: !r.refused}
		}
		t.outputs = slices.Insert(t.outputs, 0, accepted)
	}
	amounts := newColumn(taken, takenRows)
	amounts.onlyIfAccepted = true
	t.outputs = append(t.outputs, amounts)
}

// withOpenCellsFilled gives a cell for which any value will do the first value of its column.
func withOpenCellsFilled(cells []coverage.Cell) []coverage.Cell {
	isOpen := func(c coverage.Cell) bool {
		return c.Value.Type() == parse.NullType && c.Entry == nil && c.Outside == nil
	}
	if at := slices.IndexFunc(cells, func(c coverage.Cell) bool { return !isOpen(c) }); at >= 0 {
		for i := range cells {
			if isOpen(cells[i]) {
				cells[i] = cells[at]
			}
		}
	}
	return cells
}

// heading says what a test checks, and in which units.
func (t *table) heading() string {
	text := t.criterion.ID + ": " + t.rule + "."
	for _, c := range t.columns() {
		if c.unit != "" {
			text += " The " + c.name + " is in " + c.unit + "."
		}
	}
	return text
}
