package format

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// appendOutline adds the fitted outline, with rows of the same tags together, and then a
// plain scenario for each row that an Examples table would change.
func (d *dialect) appendOutline(scenarios []scenario.Scenario, outline scenario.Scenario, inherited []string) []scenario.Scenario {
	fitted := d.fitScenario(outline, inherited)
	columns, above := outline.Examples.Columns, slices.Concat(inherited, fitted.Tags)
	table := newExamplesTable(fitted)
	var blocks [][]scenario.Row
	var spelledOut []scenario.Scenario
	for _, row := range outline.Examples.Rows {
		if !table.holds(row) {
			spelledOut = append(spelledOut, d.fitScenario(filledIn(outline, row), inherited))
			continue
		}
		row.Tags = fitTags(row.Tags, above)
		block := slices.IndexFunc(blocks, func(rows []scenario.Row) bool { return sameTags(rows[0].Tags, row.Tags) })
		if block < 0 {
			block, blocks = len(blocks), append(blocks, nil)
		}
		blocks[block] = append(blocks[block], row)
	}
	if len(blocks) > 0 {
		fitted.Examples = &scenario.Examples{Columns: columns, Rows: slices.Concat(blocks...)}
		scenarios = append(scenarios, fitted)
	}
	return append(scenarios, spelledOut...)
}

func filledIn(outline scenario.Scenario, row scenario.Row) scenario.Scenario {
	outline.Examples = &scenario.Examples{Columns: outline.Examples.Columns, Rows: []scenario.Row{row}}
	return outline.Expand()[0]
}

// examplesTable knows what Cucumber would make of an outline's rows. It trims cells, and it fills
// in one column after the other, so it would also replace a placeholder that stands inside a value.
type examplesTable struct {
	outline scenario.Scenario
	texts   []string
	// usable is false where the columns themselves would change.
	usable bool
	// plain is true where each "<" opens a placeholder, so that only a value could bring in another.
	plain bool
}

func newExamplesTable(outline scenario.Scenario) examplesTable {
	columns, texts := outline.Examples.Columns, textsOf(outline)
	return examplesTable{
		outline: outline, texts: texts,
		usable: len(columns) > 0 && !slices.ContainsFunc(columns, changesInCell),
		plain: !slices.ContainsFunc(columns, func(column string) bool { return strings.ContainsAny(column, "<>") }) &&
			!slices.ContainsFunc(texts, func(text string) bool { return hasStrayBracket(text, columns) }),
	}
}

func changesInCell(text string) bool { return fitCell(text) != text }

func hasStrayBracket(text string, columns []string) bool {
	for {
		_, rest, opens := strings.Cut(text, "<")
		if !opens {
			return false
		}
		name, after, closes := strings.Cut(rest, ">")
		if !closes || !slices.Contains(columns, name) {
			return true
		}
		text = after
	}
}

// holds tells whether Cucumber makes the intended scenario of a row.
func (t examplesTable) holds(row scenario.Row) bool {
	columns, values := t.outline.Examples.Columns, lists.Map(row.Values, parse.Value.String)
	line := strings.Join(values, " | ")
	if !t.usable || len(values) != len(columns) || len(line) > maxText/2 || slices.ContainsFunc(values, changesInCell) {
		return false
	}
	if t.plain && !strings.Contains(line, "<") {
		return true
	}
	return slices.Equal(textsOf(filledIn(t.outline, row)), lists.Map(t.texts, func(text string) string {
		for i, column := range columns {
			text = strings.ReplaceAll(text, "<"+column+">", values[i])
		}
		return text
	}))
}

// textsOf lists every text in which a placeholder is filled in.
func textsOf(s scenario.Scenario) []string {
	texts := append(make([]string, 0, 1+len(s.Steps)), s.Name)
	for _, step := range s.Steps {
		texts = append(texts, step.Text)
		if step.DocString != nil {
			texts = append(texts, step.DocString.MediaType, step.DocString.Content)
		}
		for _, cells := range step.Table {
			texts = append(texts, cells...)
		}
	}
	return texts
}
