package coverage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// designSteps keeps the author's own Given/When/Then as written. It adds only
// the edges of the limits that the steps name.
func (t *task) designSteps() {
	steps := t.criterion.Steps
	setup, results := inPhase(steps, parse.Given, parse.When), textsOf(inPhase(steps, parse.Then))
	read := sentence.ReadSteps(textsOf(setup))
	if t.language != nil {
		read.SetConditions(textsOf(setup), false)
	}
	read.Text, read.Outcome = strings.ReplaceAll(t.criterion.Text, "\n", " "), strings.Join(results, " and ")
	whole := &statement{Statement: read}
	var probes []check
	if t.language == nil && t.criterion.Table == nil && len(results) > 0 {
		whole.limits, probes = t.stepProbes(setup, results)
	}
	reading := whole.reading()
	reading.Text = read.Text
	if t.language != nil {
		reading.Limits = t.foreignLimits(textsOf(steps)...)
	}
	t.addReading(reading)
	t.noteUnprobed(whole)

	hollow := 0
	for _, step := range steps {
		if t.doubtClause(step.Text) && step.Keyword == parse.Then {
			hollow++
		}
	}
	if len(results) == 0 {
		t.askOf(Doubt{Kind: "steps"}, NoOutcome, read.Text, "it has no Then step. What must happen?")
	}
	if hollow == len(results) {
		return
	}
	own := example(cmp.Or(t.criterion.Title, t.stepsName(setup, results)), steps, read.Text)
	if t.language == nil {
		own = own.expecting(expectationOf(results))
	}
	t.add(t.exampleRows(own)...)
	for _, probe := range probes {
		probe.main = false
		t.add(probe)
	}
}

// stepsName names a scenario after its action, and after the state that sets it
// apart where another scenario has the same action.
func (t *task) stepsName(setup []parse.Step, results []string) string {
	actions, states := textsOf(inPhase(setup, parse.When)), textsOf(inPhase(setup, parse.Given))
	if len(actions) == 0 {
		return slices.Concat(states, results)[max(len(states)-1, 0)]
	}
	if english.Split(actions[0]).Has("it", "them", "they") && len(states) > 0 && t.language == nil {
		return states[len(states)-1] + ", and " + actions[0]
	}
	if t.stepUses[actions[0]] > 1 && len(states) > 0 {
		return actions[0] + ": " + states[len(states)-1]
	}
	return actions[0]
}

func stepUsesIn(criteria []parse.Criterion) map[string]int {
	uses := map[string]int{}
	for _, criterion := range criteria {
		texts := textsOf(criterion.Steps)
		slices.Sort(texts)
		for _, text := range slices.Compact(texts) {
			uses[text]++
		}
	}
	return uses
}

// exampleRows gives each row of the author's own Examples its check.
func (t *task) exampleRows(outline check) []check {
	table := t.criterion.Table
	if table == nil || len(table.Rows) == 0 {
		return []check{outline}
	}
	var checks []check
	seen := map[string]bool{}
	for _, row := range table.Rows {
		key := fmt.Sprintf("%q", row)
		if seen[key] {
			t.ask(Repeat, strings.Join(row, "|"), t.criterion.ID+" has the example "+quoted(strings.Join(row, " | "))+" twice. Was another meant?")
			continue
		}
		c := outline
		seen[key] = true
		for i, cell := range row {
			c.sketch.Blanks = append(c.sketch.Blanks, Blank{table.Header[i], cellValue(cell)})
			c.row.place(table.Header[i], cell, outline.sketch.Steps)
		}
		c.Values = valuesOf(c.sketch.Blanks)
		checks = append(checks, c)
	}
	return checks
}

// place makes a cell of the author's Examples an input or an output, by the steps that use it.
func (d *rowDraft) place(header, text string, steps []parse.Step) {
	usedIn := func(keywords ...parse.Keyword) bool {
		return strings.Contains(strings.Join(textsOf(inPhase(steps, keywords...)), "\n"), Blank{Name: header}.mark())
	}
	cell := writtenCell(header, text)
	if cell.Value.Type() == parse.NullType {
		cell.Value = parse.Text(text)
	}
	d.designed, d.outcome, d.follows = true, strings.Join(textsOf(inPhase(steps, parse.Then)), " and "), true
	d.Given = textsOf(inPhase(steps, parse.Given, parse.When))
	if usedIn(parse.Given, parse.When) {
		d.Inputs = append(d.Inputs, cell)
	} else if usedIn(parse.Then) {
		d.Outputs = append(d.Outputs, cell)
	}
}

// stepProbes reads the limits of each step, and probes them with the other steps
// as written.
func (t *task) stepProbes(setup []parse.Step, results []string) (limits []limit, probes []check) {
	ordered := slices.IsSortedFunc(t.criterion.Steps, byPhase)
	add := func(s *statement, checks func() []check) {
		limits = append(limits, s.limits...)
		if !ordered || !slices.ContainsFunc(s.limits, limit.probed) {
			return
		}
		for _, c := range checks() {
			if c.Conditions = nil; c.Technique == ByBoundary {
				probes = append(probes, c)
			}
		}
	}
	for i, step := range setup {
		read := sentence.ReadSteps([]string{step.Text})
		first := sentence.Read("if it is so, then " + results[0])
		read.Outcome, read.Otherwise, read.Also = cmp.Or(first.Outcome, results[0]), first.Otherwise, results[1:]
		s := t.newStatement(read)
		s.limits = slices.DeleteFunc(s.limits, func(l limit) bool { return l.condition < 0 })
		add(s, func() []check {
			// "Exactly 500" in an author's step is the value that is tried, not a rule.
			if len(s.limits) == 1 && (s.limits[0].MeansSome() || s.limits[0].Bounds[0].Op == "==") {
				return nil
			}
			return t.probesInStep(s, setup, i)
		})
	}
	for _, result := range results {
		s := t.newStatement(sentence.Read(result))
		s.frame = setup
		add(s, func() []check {
			switch {
			case len(s.parts) == 0:
				return nil
			case len(s.Conditions) > 0:
				return t.newDecision(s).probeChecks()
			}
			return t.outcomeChecks(s, setup, "")
		})
	}
	return limits, probes
}

// probesInStep puts the conditions of each probe in the place of the step that they came from.
func (t *task) probesInStep(s *statement, setup []parse.Step, at int) []check {
	s.frame = when("-") // Keeps the goal out, and puts the conditions after it.
	checks := t.newDecision(s).probeChecks()
	for i := range checks {
		steps := checks[i].sketch.Steps
		own := stepsOf(setup[at].Keyword, textsOf(inPhase(steps, parse.When)[1:]))
		results := inPhase(steps, parse.Then)
		if checks[i].main {
			results = inPhase(t.criterion.Steps, parse.Then)
		}
		checks[i].sketch.Steps = slices.Concat(setup[:at], own, setup[at+1:], results)
		checks[i].facts, checks[i].row.Given = nil, textsOf(slices.Concat(setup[:at], setup[at+1:]))
		for k, step := range setup {
			if k != at && english.Split(step.Text).Len() > 0 {
				checks[i].facts = append(checks[i].facts, factOf(step.Text, true))
			}
		}
	}
	return checks
}

// inlineSteps reads an answer of the form "Given A, when B, then C". It returns
// none for any other.
func inlineSteps(text string) []parse.Step {
	p := english.Split(text).Trim()
	if !p.Is(0, "given") || !p.Has("then") {
		return nil
	}
	var steps []parse.Step
	for _, keyword := range []parse.Keyword{parse.Then, parse.When, parse.Given} {
		if at := p.Index(strings.ToLower(string(keyword))); at >= 0 {
			steps, p = append(stepsOf(keyword, []string{p.From(at + 1).Trim().String()}), steps...), p.Slice(0, at)
		}
	}
	return steps
}
