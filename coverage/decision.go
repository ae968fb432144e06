package coverage

import (
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// mostForFullTable is the most conditions whose every combination is listed.
const mostForFullTable = 6

// decision is a statement with conditions, ready to be worded row by row.
type decision struct {
	*task
	*statement
	// texts are the conditions in the present tense.
	texts []string
	// action is the first condition that is a When step, or -1.
	action    int
	variables []variable
}

func (t *task) newDecision(s *statement) decision {
	d := decision{task: t, statement: s, action: -1, variables: variablesOf(s)}
	_, _, acted := t.ownAction(s.parts[0])
	for i, condition := range s.Conditions {
		d.texts = append(d.texts, t.situation(condition.Text, s))
		if !acted && !acts(s.frame) && d.isAction(i) {
			d.action = i
		}
	}
	if last := len(s.Conditions) - 1; d.action < 0 && !acted && t.goal != "" && s.Conditions[last].Trigger && !s.Only {
		d.action = last // The author's "when" comes before the story's goal.
	}
	if event := slices.IndexFunc(s.Conditions, isEvent); event >= 0 {
		d.action = event
	}
	return d
}

func (d decision) isAction(i int) bool {
	return !d.Conditions[i].Lasting && !english.Parse(d.texts[i]).IsState()
}

// actionIn finds the When step of one row. Among alternatives, one that does not
// take place is no action.
func (d decision) actionIn(row []bool) int {
	if d.action < 0 || row[d.action] || !d.Formula.Uses(sentence.Or) && !d.Formula.Holds(row) {
		return d.action
	}
	for i := len(row) - 1; i >= 0; i-- {
		if row[i] && d.isAction(i) {
			return i
		}
	}
	return -1
}

func isEvent(c sentence.Condition) bool { return c.Event }

// decisionChecks probes the limits among the conditions, and then adds the rows
// that those probes have not set up.
func (t *task) decisionChecks(s *statement) []check {
	d := t.newDecision(s)
	probes := d.probeChecks()
	var checks []check
	seen := map[string]bool{}
	for _, probe := range probes {
		seen[rowKey(probe.Conditions)] = true
	}
	add := func(rows [][]bool, deep bool) {
		for _, row := range rows {
			if key := rowKey(row); !seen[key] && d.happens(row) {
				seen[key] = true
				own := d.rowChecks(row, len(checks) == 0)
				for i := range own {
					own[i].deep = own[i].deep || deep
				}
				checks = extended(checks, own)
			}
		}
	}
	rows := s.Formula.MCDC(len(s.Conditions))
	holding := slices.DeleteFunc(slices.Clone(rows), func(row []bool) bool { return !s.Formula.Holds(row) })
	switch {
	case (s.Concedes() || s.doubted) && !s.Exclusive:
		add(holding, false)
	case len(s.Conditions) == 1 && !s.Exclusive:
		add(holding, false)
		add(rows, true)
	default:
		add(rows, false)
		add(d.fullTable(rows), true)
	}
	if len(probes) > 0 { // Probes show the outcome whole, so its own limits and lists are still due.
		if texts, possible := d.word(rows[0], nil); possible {
			for _, part := range s.parts {
				checks = append(checks, t.partChecks(s, part, d.setup(rows[0], texts))...)
			}
		}
	}
	return extended(probes, checks)
}

func rowKey(row []bool) string {
	key := make([]byte, len(row))
	for i, truth := range row {
		key[i] = byte(count(truth))
	}
	return string(key)
}

func (d decision) fullTable(fallback [][]bool) [][]bool {
	n := len(d.Conditions)
	if n > mostForFullTable {
		if d.options.Level == Exhaustive {
			d.report(parse.SeverityWarning, "capped", fmt.Sprintf("%s has %d conditions, so it gets its %d MC/DC rows and no full table", d.criterion.ID, n, len(fallback)),
				fmt.Sprintf("split it into rules of at most %d conditions", mostForFullTable))
		}
		return nil
	}
	rows := make([][]bool, 1<<n)
	for i := range rows {
		for condition := range n {
			rows[i] = append(rows[i], i>>(n-1-condition)&1 == 0)
		}
	}
	return rows
}

// happens is false for a row in which the event does not take place, and for one
// in which two alternative events do.
func (d decision) happens(row []bool) bool {
	events, happening := 0, 0
	for i, condition := range d.Conditions {
		if condition.Event {
			events++
			if row[i] {
				happening++
			}
		}
	}
	return events == 0 || happening == 1 || happening == 0 && d.Formula.Holds(row)
}

// word states each condition as the row has it, with "" for one that needs no
// step. It fails where no value of a quantity fits the row.
func (d decision) word(row []bool, probed *variable) (texts []string, possible bool) {
	texts = make([]string, len(row))
	for i, truth := range row {
		switch {
		case truth:
			texts[i] = d.texts[i]
		case !d.Conditions[i].Event && !d.goesWithoutSaying(row, i):
			texts[i] = sentence.Denial(d.texts[i])
		}
	}
	for i := range d.variables {
		v := &d.variables[i]
		if v == probed || probed != nil && v.limits[0].condition == probed.limits[0].condition {
			continue
		}
		probe, found := v.valueFor(row)
		if !found {
			return nil, false
		}
		if !v.shared {
			d.state(texts, v, v.limits[0].Amount(probe))
		}
	}
	return texts, true
}

// goesWithoutSaying is true for an alternative that does not hold, where the one that
// does is about the same thing: an expired token need not also be called valid.
func (d decision) goesWithoutSaying(row []bool, i int) bool {
	holding := slices.Index(row, true)
	if holding < 0 || len(d.variables) > 0 || d.Formula.Uses(sentence.And) || d.Formula.Uses(sentence.Not) {
		return false
	}
	subject := english.Key(english.Parse(d.texts[i]).Subject())
	return subject != "" && subject == english.Key(english.Parse(d.texts[holding]).Subject())
}

// state gives a quantity one amount, in the first of its conditions.
func (d decision) state(texts []string, v *variable, amount string) {
	for _, l := range v.limits {
		texts[l.condition] = ""
	}
	texts[v.limits[0].condition] = d.situation(v.limits[0].With(amount), d.statement)
}

func (d decision) setup(row []bool, texts []string) []parse.Step {
	steps, action := slices.Clone(d.frame), d.actionIn(row)
	for i, text := range texts {
		follows := action >= 0 && i > action && row[i] && d.Conditions[i].Trigger && d.isAction(i)
		if i == action || d.Conditions[i].Event || follows || acts(d.frame) {
			steps = append(steps, when(text)...)
		} else {
			steps = append(steps, given(text)...)
		}
	}
	return inOrder(steps)
}

// name lists the conditions that decide a row: those that would each change its outcome.
func (d decision) name(row []bool, texts []string) string {
	var deciding, all []string
	for i, text := range texts {
		flipped := slices.Clone(row)
		flipped[i] = !flipped[i]
		if text != "" && d.Formula.Holds(flipped) != d.Formula.Holds(row) {
			deciding = append(deciding, text)
		}
		if text != "" {
			all = append(all, text)
		}
	}
	if len(deciding) == 0 {
		deciding = all
	}
	return english.Conjoin(deciding)
}

// rowChecks gives a row its check. The first row also goes into the lists and
// limits of the statement.
func (d decision) rowChecks(row []bool, first bool) []check {
	texts, possible := d.word(row, nil)
	if !possible {
		return nil
	}
	checks := []check{d.rowCheck(row, texts)}
	if d.Formula.Holds(row) {
		if each := d.conditionChoices(row, texts); len(each) > 0 {
			checks = each
		} else if first && len(d.variables) == 0 && d.hasOwnChecks() {
			whole := checks[0].row
			checks = d.outcomeChecks(d.statement, d.setup(row, texts), d.name(row, texts))
			if at := slices.IndexFunc(checks, func(c check) bool { return c.main }); at >= 0 {
				checks[at].alsoRow = &whole
			}
		}
	}
	for i := range checks {
		c := &checks[i]
		if c.Technique == ByExample && (len(row) > 1 || d.Exclusive || !d.Formula.Holds(row)) {
			c.Technique = ByDecision
		}
		if c.Technique != ByExample {
			c.Conditions = row
		}
	}
	return checks
}

// hasOwnChecks tells whether a part of the outcome calls for more than one plain check.
func (d decision) hasOwnChecks() bool {
	scratch := *d.task // Trying a part files its transitions and options.
	return slices.ContainsFunc(d.parts, func(part string) bool { return len(scratch.partChecks(d.statement, part, given("-"))) > 0 })
}

func (d decision) rowCheck(row []bool, texts []string) check {
	setup, name := d.setup(row, texts), d.name(row, texts)
	c := d.plainCheck(d.statement, slices.Concat(d.parts, d.Also), setup, name)
	if !d.Formula.Holds(row) {
		c.sketch.Steps, c.Expect = d.otherEnding(d.statement, setup)
		c.Kind, c.main, c.Assumed, c.denies = Negative, false, d.Otherwise == "" && !d.Only, d.present(d.parts[0])
		if c.Expect == Success {
			c.Kind = Functional
		}
	}
	if len(row) > 1 || !d.Formula.Holds(row) {
		c.Words = english.Conjoin(d.reading().Conditions)
		if d.Formula.Uses(sentence.Or) || len(row) == 1 {
			c.Words = d.ConditionWords()
		}
	}
	c.row = d.draft(row, nil, 0)
	if len(d.frame) == 0 {
		referBack(c.sketch.Steps)
	}
	for i, truth := range row {
		c.facts = append(c.facts, factOf(d.texts[i], truth))
	}
	return c
}

// conditionChoices gives each value of "a PDF or PNG file is uploaded" its check.
func (d decision) conditionChoices(row []bool, texts []string) []check {
	for i, text := range texts {
		choice, found := sentence.ReadChoice(text, true)
		if !found || !row[i] {
			continue
		}
		worded := slices.Clone(texts)
		return d.eachValue(choice, func(standIn string) check {
			worded[i] = choice.With(standIn)
			return d.rowCheck(row, worded)
		})
	}
	return nil
}

// referBack turns "an order" into "the order" once a step has named it.
func referBack(steps []parse.Step) {
	for i := range steps {
		for _, earlier := range steps[:i] {
			steps[i].Text = english.Mentioned(steps[i].Text, earlier.Text)
		}
	}
}
