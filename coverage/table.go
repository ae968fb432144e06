package coverage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// designTable reads a table of transitions, options, permissions or decisions.
// Any other is checked whole.
func (t *task) designTable(table parse.Table) {
	roles := make([]string, len(table.Header))
	for i, header := range table.Header {
		roles[i] = sentence.Column(header)
	}
	lead := strings.TrimRight(cmp.Or(t.criterion.Text, table.Caption), ".:。：")
	reading := Reading{Text: lead}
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
	case slices.Contains(roles, "outcome") || slices.Contains(roles, "action") || decides(table, lead):
		t.addReading(reading)
		t.addDecisionTable(table, roles)
	case t.language != nil:
		t.addReading(reading)
		steps := then(lead + ":")
		steps[0].Table = append([][]string{table.Header}, table.Rows...)
		t.add(example(lead, steps, lead))
	default:
		s := t.newStatement(t.leadIn())
		s.table = append([][]string{table.Header}, table.Rows...)
		t.designStatement(s)
	}
}

// decides tells a table whose last column follows from the others.
func decides(table parse.Table, lead string) bool {
	return sentence.AnnouncesRule(lead) || !slices.ContainsFunc(table.Rows, func(row []string) bool {
		answer := sentence.Cell(row[0])
		return answer == "" && len(sentence.Limits(row[0])) == 0
	})
}

func cellValue(cell string) parse.Value {
	if number, err := strconv.ParseFloat(cell, 64); err == nil && cell == strings.TrimSpace(cell) {
		if value := numberValue(cell, number); value.Type() == parse.NumberType && value.String() == cell {
			return value
		}
	}
	return parse.Text(cell)
}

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
		inputs, outputs = inputs[:len(inputs)-1], inputs[len(inputs)-1:]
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
		if text := t.cellStep(table.Header[i], blank); slices.Contains(inputs, i) {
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
		for k, i := range slices.Concat(inputs, outputs) {
			c.sketch.Blanks[k].Value = cellValue(row[i])
			if k >= len(inputs) {
				results = append(results, row[i])
				t.doubt(sentence.Placeholders(row[i]))
			} else if sentence.Cell(row[i]) == "any" {
				c.sketch.Blanks[k].Value = parse.Text(cmp.Or(map[bool]string{true: "any"}[t.language == nil], "*"))
			}
		}
		if sentence.EffectOf(strings.Join(results, " ")) == sentence.Refuses {
			c.Expect = Refusal
		}
		t.add(t.rangeRows(c, len(inputs))...)
	}
	t.compareRows(table, inputs, outputs)
}

func (t *task) cellStep(header string, blank Blank) string {
	if t.language != nil || strings.HasSuffix(header, "?") || english.Parse(header).HasVerb() || english.IsAdjective(strings.ToLower(header)) {
		return strings.TrimRight(header, "?") + ": " + blank.mark()
	}
	subject := english.Definite(english.Lower(header))
	return english.Join(subject, english.Agree(subject, "be"), blank.mark())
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
			probes := slices.DeleteFunc(l.Probes(false), func(p sentence.Probe) bool { return p.Third || !l.Admits(p.Value) })
			if len(probes) > 0 {
				ranges = append(ranges, edges{i, l, probes})
				row.sketch.Blanks[i].Value = cellValue(l.Amount(probes[0]))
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
			checks = append(checks, c)
		}
	}
	return checks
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

// isPermissionMatrix tells a table of yes and no, with roles along one side.
func isPermissionMatrix(table parse.Table) bool {
	for _, row := range table.Rows {
		if sentence.Cell(row[0]) != "" || slices.ContainsFunc(row[1:], func(cell string) bool { return sentence.Cell(cell) == "" }) {
			return false
		}
	}
	return len(table.Header) > 2 && (slices.ContainsFunc(table.Header[1:], sentence.IsRole) || rolesInRows(table))
}

func rolesInRows(table parse.Table) bool {
	return strings.HasPrefix(strings.ToLower(table.Header[0]), "role") || !slices.ContainsFunc(table.Rows, func(row []string) bool { return !sentence.IsRole(row[0]) })
}

func (t *task) matrixChecks(table parse.Table) []check {
	crossMeansNo := slices.ContainsFunc(slices.Concat(table.Rows...), func(cell string) bool { return sentence.Cell(cell) == "yes" })
	var checks []check
	for _, row := range table.Rows {
		for i, cell := range row[1:] {
			who, what := table.Header[i+1], row[0]
			if rolesInRows(table) {
				who, what = what, who
			}
			role, action := Blank{t.column("role"), parse.Text(who)}, Blank{t.column("action"), parse.Text(what)}
			attempt := "tries " + quoted(action.mark())
			if english.IsVerb(english.Split(what).Word(0)) {
				attempt, action.Value = "tries to "+action.mark(), parse.Text(english.LowerFirst(what))
			}
			allowed := sentence.Cell(cell) == "yes" || sentence.Cell(cell) == "mark" && !crossMeansNo
			c := t.judged(ByPartition, role.mark()+" "+attempt+":", when("a user with the role "+quoted(role.mark())+" "+attempt), "the attempt", allowed, role, action)
			c.Words = row[0] + " | " + table.Header[i+1] + " | " + cell
			checks = append(checks, c)
		}
	}
	return checks
}
