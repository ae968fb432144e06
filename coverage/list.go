package coverage

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
)

func itemTable(items []string) [][]string {
	var table [][]string
	for _, item := range items {
		table = append(table, []string{item})
	}
	return table
}

// leadIn designs the sentences before the one that introduces a list or a table,
// and returns that one.
func (t *task) leadIn() sentence.Statement {
	statements := sentence.Statements(t.criterion.Text)
	last := len(statements) - 1
	for _, read := range statements[:last] {
		t.designStatement(t.newStatement(read))
	}
	return statements[last]
}

// designList reads a sentence together with the list that it introduces.
func (t *task) designList(items []string) {
	lead := t.leadIn()
	if options := parametersIn(items); len(options) > 1 && sentence.Offers(lead.Text) {
		t.designOptions(lead, options)
		return
	}
	switch kind := sentence.ReadLeadIn(lead.Text, items); {
	case kind == sentence.AllOf || kind == sentence.AnyOf:
		t.designStatement(t.newStatement(sentence.ReadConditionList(lead.Text, items, kind == sentence.AnyOf)))
	case kind == sentence.Predicates:
		for _, item := range items {
			t.designStatement(t.newStatement(sentence.Read(sentence.Completed(lead.Text, item))))
		}
	case kind == sentence.Demands:
		for _, item := range items {
			t.designStatement(t.newStatement(sentence.Read(sentence.Unticked(item))))
		}
	case kind == sentence.Contents || len(lead.Conditions) > 0:
		t.designContents(lead, items)
	default:
		s := t.newStatement(lead)
		t.addReading(s.reading())
		t.doubtItems(items)
		choice := sentence.ListedChoice(lead.Text, items, kind == sentence.Inputs)
		if choice.Picked {
			t.parameters = append(t.parameters, newParameter(choice.Name, choice.Values, choice.Words))
		}
		t.add(t.valueChecks(s, choice, nil)...)
	}
}

// designContents checks the items at once, as a table. An item that is a rule of
// its own, with a limit or a condition, is also read alone.
func (t *task) designContents(lead sentence.Statement, items []string) {
	var rules []*statement
	items = slices.DeleteFunc(slices.Clone(items), func(item string) bool {
		var statements []*statement
		for _, read := range sentence.Statements(item) {
			statements = append(statements, t.newStatement(read))
		}
		own := len(lead.Conditions) == 0 && slices.ContainsFunc(statements, func(s *statement) bool {
			return english.Parse(s.Outcome).HasVerb() && (len(s.Conditions) > 0 || slices.ContainsFunc(s.limits, limit.probed))
		})
		if own {
			rules = append(rules, statements...)
		}
		return own
	})
	if len(items) > 0 {
		if lead.Outcome == "" {
			lead.Outcome = "the following holds"
		}
		lead.Outcome = sentence.Introducing(lead.Outcome)
		s := t.newStatement(lead)
		s.table = itemTable(items)
		t.doubtItems(items)
		t.designStatement(s)
	}
	for _, s := range rules {
		t.designStatement(s)
	}
}

func (t *task) doubtItems(items []string) {
	for _, item := range items {
		t.doubt(sentence.Vagueness(item))
	}
}

// nearbyValues returns the first column of the requirement's table, where the
// criterion points to that table for its values.
func (t *task) nearbyValues() []string {
	tables := t.requirement.Tables
	if len(tables) == 0 || !sentence.PointsToValues(t.criterion.Text) {
		return nil
	}
	at := 0
	for i, table := range tables {
		if table.Caption != "" && strings.Contains(english.Key(t.criterion.Text), english.Key(table.Caption)) {
			at = i
			break
		}
		if len(tables) > 1 && i == len(tables)-1 {
			return nil
		}
	}
	var values []string
	for _, row := range tables[at].Rows {
		if len(row) > 0 && row[0] != "" {
			values = append(values, row[0])
		}
	}
	return values
}
