package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// Row is an obligation as plain data: what goes in, and what must come out. The rows of
// one criterion that have the same Table are one table, with the same columns in the same order.
// Rows that all have one result are no table, unless they list values that must be accepted.
type Row struct {
	// Table counts, from 0, among the criterion's tables.
	Table int
	// Given is what holds in every row of the table.
	Given           []string
	Inputs, Outputs []Cell
}

// AcceptedOutput names the output that is true where the input is taken, and false where it is refused.
const AcceptedOutput = "accepted"

// Cell is one value of a [Row].
type Cell struct {
	// Name is a field, a column's header, or a statement whose Value is true or false.
	Name string
	// Value is null where Entry or Outside describes it, and where any value will do.
	Value parse.Value
	// Unit is that of a measured number, such as "kg". A count has none.
	Unit string
	// Written is the cell of the author's table that a number or a truth was read from.
	Written string
	// Described is true where Value only says what kind of value is meant: "in the past".
	Described bool
	// Entry describes a value that has to be made. Where it is Unread, it still has the rules that were understood.
	Entry *Entry
	// Outside lists the values that this one must differ from.
	Outside []string
}

// rowDraft is a Row in the making. The field that its check tries is added last.
type rowDraft struct {
	Row
	// outcome is the statement that follows or not. It serves where there are no Outputs.
	outcome string
	follows bool
	// probed is the input that holds the check's probe, counted from 1.
	probed int
	// entry is what the check puts in its field.
	entry *Entry
	// designed is false for an example, which makes no table by itself.
	designed bool
}

func truthCell(statement string, holds bool) Cell {
	return Cell{Name: statement, Value: parse.Boolean(holds)}
}

// amountCell gives the value of a limited quantity, or describes a text of that length.
func (t *task) amountCell(tried *attempt, amount float64) Cell {
	l := *tried.limit
	cell := Cell{Name: tried.label()}
	if tried.measure() != Amount {
		cell.Entry = &Entry{Field: cell.Name, Alphabet: l.Alphabet(), Spans: []Span{{tried.measure(), &amount, &amount}}}
		return cell
	}
	if t.language == nil {
		cell.Name = quantityName(l)
	}
	cell.Value, cell.Unit = parse.Number(amount), measuredIn(l)
	return cell
}

// quantityName adds what is measured to the thing that a limit is about: "order amount".
func quantityName(l sentence.Limit) string {
	thing, column := sentence.FieldName(l.Subject), l.Column()
	if l.Nameless() || sentence.IsRole(thing) && column != "value" {
		thing = ""
	}
	switch {
	case strings.HasPrefix(l.Subject, "number of "):
		return l.Subject
	case column == string(sentence.Count) && l.Unit != "" && !sentence.Stems(thing).HasAll(l.Unit):
		counted := l.Unit
		if !strings.HasSuffix(counted, "s") {
			counted = english.Plural(counted)
		}
		return strings.TrimSuffix("number of "+counted+" in "+thing, " in ")
	case thing != "" && (l.Dimension == sentence.Plain || column == "value" || sentence.Stems(thing).HasAll(column)):
		return thing
	}
	return english.Join(thing, column)
}

func measuredIn(l sentence.Limit) string {
	if l.Dimension == sentence.Plain || l.Dimension == sentence.Count || l.Dimension == sentence.Length {
		return ""
	}
	if l.Dimension == sentence.Money && len(l.Unit) == len("EUR") {
		return strings.ToUpper(l.Unit)
	}
	return l.Unit
}

func (a *attempt) label() string { return cmp.Or(a.name, sentence.FieldName(a.field), "value") }

// writtenCell reads a cell of the author's table as a truth, an amount or a text.
func writtenCell(header, text string) Cell {
	cell := Cell{Name: header, Value: cellValue(text), Written: text}
	switch meaning := sentence.Cell(text); {
	case cell.Value.Type() == parse.NumberType:
	case meaning == "any":
		cell.Value = parse.Value{}
	case meaning == "yes" || meaning == "no":
		cell.Value = parse.Boolean(meaning == "yes")
	case sentence.IsNoAmount(text) || strings.EqualFold(text, "free"):
		cell.Value = parse.Number(0)
	case strings.ContainsAny(text, "0123456789") && len(strings.Fields(text)) <= 2:
		if l, found := sentence.CellLimit("at most " + text); found && len(l.Bounds) == 1 && l.Dimension != sentence.Plain {
			cell.Value, cell.Unit = parse.Number(l.Bounds[0].Value), measuredIn(l)
		}
	}
	return cell
}

func blankCells(blanks ...Blank) []Cell {
	cells := make([]Cell, len(blanks))
	for i, blank := range blanks {
		cells[i] = Cell{Name: blank.Name, Value: blank.Value}
	}
	return cells
}

// decidedByStatement makes a table of checks in which one statement decides whether the attempt is taken.
func decidedByStatement(statement string, checks ...check) []check {
	for i := range checks {
		checks[i].row.Inputs = []Cell{truthCell(statement, checks[i].Expect != Refusal)}
	}
	return checks
}

// draft gives each condition an input: an amount, a listed value or a truth.
func (d decision) draft(row []bool, probed *variable, probe float64) rowDraft {
	draft := rowDraft{Row: Row{Given: textsOf(d.frame)}, outcome: d.present(d.parts[0]), follows: d.Formula.Holds(row)}
	for i, text := range d.texts {
		stated := true
		for k := range d.variables {
			v := &d.variables[k]
			first := v.limits[0]
			if !v.shared && slices.ContainsFunc(v.limits, func(l limit) bool { return l.condition == i }) {
				stated = false
			}
			if value, found := v.valueFor(row); first.condition == i && v == probed {
				draft.Inputs, stated = append(draft.Inputs, d.amountCell(d.probing(first.Limit), probe)), false
				draft.probed = len(draft.Inputs)
			} else if first.condition == i && found && !v.shared {
				draft.Inputs = append(draft.Inputs, d.amountCell(d.probing(first.Limit), value.Value))
			}
		}
		if stated {
			draft.Inputs = append(draft.Inputs, truthCell(text, row[i]))
		}
	}
	return draft
}

// bestEntryFor is [fieldLimits.entryFor] with the demands that were understood, since a row needs some value.
func (f fieldLimits) bestEntryFor(c check) *Entry {
	f.Unread, f.opaque, f.unread = f.opaque || f.unread, false, false
	return f.entryFor(c)
}

// triedCell gives the value that a check puts in a field.
func (c check) triedCell() Cell {
	tried, entry := c.tries, c.row.entry
	cell := Cell{Name: tried.label(), Entry: entry}
	switch {
	case tried.rule != nil && tried.rule.Kind == sentence.Unique:
		return truthCell(english.Join(english.Be(english.Definite(cell.Name), "already in use"), tried.rule.Scope), c.Expect == Refusal)
	case entry != nil && entry.Value != nil:
		cell.Value, cell.Entry = *entry.Value, nil
	case tried.options != nil:
		cell.Outside = tried.options
	case tried.rule != nil && tried.rule.Kind == sentence.Sided:
		cell.Value, cell.Described = parse.Text(tried.class), true
	case entry == nil:
		cell.Entry = &Entry{Field: cell.Name, Unread: true}
	}
	return cell
}

// drafts gives the rows that a check is, once it has its Entry.
func (c check) drafts() []rowDraft {
	draft := c.row
	draft.Inputs = slices.Clone(draft.Inputs)
	switch {
	case draft.probed > 0:
		if cell := &draft.Inputs[draft.probed-1]; cell.Entry != nil && draft.entry != nil {
			cell.Entry = draft.entry
		}
	case c.tries != nil:
		draft.Inputs = []Cell{c.triedCell()}
	}
	if c.alsoRow != nil {
		return []rowDraft{draft, *c.alsoRow}
	}
	return []rowDraft{draft}
}
