package coverage

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// addDecisionTable gives each row a check, and a row with a range one for each edge.
func (t *task) addDecisionTable(table parse.Table, roles []string) {
	var inputs, outputs []int
	for i, role := range roles {
		switch role {
		case "outcome", "action":
			outputs = append(outputs, i)
		case "remark":
		default:
			inputs = append(inputs, i)
		}
	}
	if len(outputs) == 0 && len(inputs) > 1 {
		width := inputWidth(table)
		cut := max(slices.IndexFunc(inputs, func(column int) bool { return column >= width }), 0)
		if cut == 0 {
			cut = len(inputs) - 1
		}
		inputs, outputs = inputs[:cut], inputs[cut:]
	}
	if len(inputs) == 0 || len(outputs) == 0 {
		return
	}
	template := example("", nil, strings.Join(table.Header, " | "))
	template.Technique = ByDecision
	var named []string
	for _, i := range slices.Concat(inputs, outputs) {
		blank := Blank{Name: t.column(english.Lower(table.Header[i]), template.sketch.Blanks...)}
		template.sketch.Blanks = append(template.sketch.Blanks, blank)
		if text := t.cellStep(table.Header[i], blank, columnIs(table, i, func(cell string) bool { return sentence.Cell(cell) != "" })); slices.Contains(inputs, i) {
			named, template.sketch.Steps = append(named, blank.Name+" "+blank.mark()), append(template.sketch.Steps, given(text)...)
		} else {
			template.sketch.Steps = append(template.sketch.Steps, then(text)...)
		}
	}
	template.sketch.Name, template.sketch.Steps = strings.Join(named, ", "), inOrder(template.sketch.Steps, when(t.goal))
	for _, row := range table.Rows {
		c := template
		c.sketch.Blanks = slices.Clone(c.sketch.Blanks)
		var results []string
		var cells []Cell
		for k, i := range slices.Concat(inputs, outputs) {
			c.sketch.Blanks[k].Value = cellValue(row[i])
			cells = append(cells, writtenCell(c.sketch.Blanks[k].Name, row[i]))
			if k >= len(inputs) {
				results = append(results, row[i])
				t.doubt(sentence.Placeholders(row[i]))
			} else if sentence.Cell(row[i]) == "any" {
				c.sketch.Blanks[k].Value = parse.Text("any")
				if t.language != nil {
					c.sketch.Blanks[k].Value = parse.Text("*")
				}
			}
		}
		if sentence.EffectOf(strings.Join(slices.DeleteFunc(results, sentence.IsNoAmount), " ")) == sentence.Refuses {
			c.Expect = Refusal
		}
		c.row.Inputs, c.row.Outputs = cells[:len(inputs)], cells[len(inputs):]
		t.add(t.rangeRows(c, len(inputs))...)
	}
	t.compareRows(table, inputs, outputs)
}

func (t *task) cellStep(header string, blank Blank, yesNo bool) string {
	if t.language != nil || strings.HasSuffix(header, "?") || english.Parse(header).HasVerb() || english.IsAdjective(strings.ToLower(header)) || english.IsParticiple(strings.ToLower(header)) || yesNo {
		return strings.TrimRight(header, "?") + ": " + blank.mark()
	}
	subject := english.Definite(english.Lower(header))
	return english.Be(subject, blank.mark())
}

// rangeRows gives a row once for each edge of each of its ranges, with its other
// ranges at their first edge.
func (t *task) rangeRows(row check, inputs int) []check {
	type edges struct {
		column int
		limit  sentence.Limit
		probes []sentence.Probe
	}
	var ranges []edges
	for i, blank := range row.sketch.Blanks[:inputs] {
		if l, found := sentence.CellLimit(blank.Value.String()); found {
			probes := slices.DeleteFunc(l.Probes(false), func(p sentence.Probe) bool { return !l.Admits(p.Value) })
			if edge := slices.IndexFunc(probes, func(p sentence.Probe) bool { return !p.Third }); edge >= 0 {
				probes[0], probes[edge] = probes[edge], probes[0]
				ranges = append(ranges, edges{i, l, probes})
				row.sketch.Blanks[i].Value, row.row.Inputs[i] = cellValue(l.Amount(probes[0])), rangeCell(blank.Name, l, probes[0])
			}
		}
	}
	row.Values = valuesOf(row.sketch.Blanks[:inputs])
	if len(ranges) == 0 {
		return []check{row.expecting(row.Expect)}
	}
	var checks []check
	for k, r := range ranges {
		for _, probe := range r.probes[min(k, 1):] {
			c := row
			c.sketch.Blanks = slices.Clone(row.sketch.Blanks)
			c.sketch.Blanks[r.column].Value = cellValue(r.limit.Amount(probe))
			c.Technique, c.Kind, c.Probe, c.Words, c.Values = ByBoundary, Boundary, &probe.Value, r.limit.Words, valuesOf(c.sketch.Blanks[:inputs])
			c.deep, c.row.Inputs = probe.Third, slices.Clone(row.row.Inputs)
			c.row.Inputs[r.column] = rangeCell(c.sketch.Blanks[r.column].Name, r.limit, probe)
			checks = append(checks, c)
		}
	}
	return checks
}

func rangeCell(header string, l sentence.Limit, probe sentence.Probe) Cell {
	return Cell{Name: header, Value: parse.Number(probe.Value), Unit: measuredIn(l), Written: l.Amount(probe)}
}

// compareRows asks about rows that disagree, and about the gaps and overlaps
// between the ranges of rows that are otherwise alike.
func (t *task) compareRows(table parse.Table, inputs, outputs []int) {
	cells := func(row []string, columns []int, without int) string {
		var texts []string
		for _, i := range columns {
			if i != without {
				texts = append(texts, row[i])
			}
		}
		return strings.Join(texts, ", ")
	}
	results := map[string]string{}
	for _, row := range table.Rows {
		input, result := cells(row, inputs, -1), cells(row, outputs, -1)
		if earlier, found := results[input]; found && earlier != result {
			t.ask(Contradiction, input, t.criterion.ID+" gives both "+quoted(earlier)+" and "+quoted(result)+" for "+quoted(input)+". Which is right?")
		}
		results[input] = result
	}
	for _, column := range inputs {
		var tiers []tier
		for _, row := range table.Rows {
			if l, found := sentence.CellLimit(row[column]); found {
				tiers = append(tiers, tier{task: t, limit: l, family: cells(row, inputs, column) + "\n" + l.Unit, outcome: cells(row, outputs, -1)})
			}
		}
		compareTiers(tiers)
	}
}
