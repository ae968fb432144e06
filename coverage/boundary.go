package coverage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// eachProbe makes a check for each probe. The wording gets a stand-in for the
// amount, which then becomes a placeholder.
func (t *task) eachProbe(l sentence.Limit, probes []sentence.Probe, word func(probe sentence.Probe, amount string) (check, bool)) []check {
	standIn, bare := t.standIn(), l.NumbersSuffice(probes)
	column := l.Column()
	if t.language != nil {
		column = t.language.Say("value", "")
	}
	checks := make([]check, 0, len(probes))
	amount, tried := l.Around(standIn), t.probing(l)
	for _, probe := range probes {
		c, possible := word(probe, amount)
		if !possible {
			continue
		}
		blank := Blank{Name: t.column(column, c.sketch.Blanks...), Value: numberValue(l.Number(probe), probe.Value)}
		if !bare {
			blank.Value = parse.Text(l.Amount(probe))
			c = c.replacing(amount, blank.mark())
		}
		c = c.replacing(standIn, blank.mark())
		if probe.Value == 1 {
			c = c.replacing("there are "+blank.mark(), "there is "+blank.mark()).replacing("there have been "+blank.mark(), "there has been "+blank.mark())
		}
		c.sketch.Blanks = append([]Blank{blank}, c.sketch.Blanks...)
		c.Technique, c.Kind, c.Words, c.Probe, c.Values, c.deep = ByBoundary, Boundary, l.Words, &probe.Value, nil, probe.Third
		c.tries = tried
		if c.row.outcome = strings.ReplaceAll(c.row.outcome, standIn, "N"); c.row.probed == 0 {
			c.row.Inputs, c.row.probed = []Cell{t.amountCell(tried, probe.Value)}, 1
		}
		checks = append(checks, c)
	}
	// A limit that refuses nothing says nothing of which values are valid.
	tried.validates = slices.ContainsFunc(checks, func(c check) bool { return c.Expect == Refusal })
	return checks
}

// numberValue keeps the digits as shown, so that 5.10 stays 5.10. With a decimal
// comma, they are text.
func numberValue(digits string, number float64) parse.Value {
	var value parse.Value
	switch {
	case number == 0 && strings.HasPrefix(digits, "-"):
		return parse.Number(0)
	case value.UnmarshalJSON([]byte(digits)) != nil:
		return parse.Text(digits)
	}
	return value
}

// limitChecks probes the limits in one part of an outcome.
func (t *task) limitChecks(s *statement, part string, setup []parse.Step) []check {
	var checks []check
	for _, l := range s.limits {
		if l.part != part || l.condition >= 0 || !l.probed() {
			continue
		}
		trial, refusing := t.trialOf(l, s), l.Refused()
		checks = extended(checks, t.eachProbe(l.Limit, l.Probes(l.kind == Validity), func(probe sentence.Probe, _ string) (check, bool) {
			if trial.Outcome == "" {
				c := t.judged(ByBoundary, trial.Name, inOrder(setup, when(trial.Input)), trial.Object, l.Admits(probe.Value) != refusing)
				c.Assumed = c.Expect == Refusal && l.OnlyDescribes()
				if s.Otherwise != "" && len(s.Conditions) == 0 && c.Expect == Refusal {
					c.sketch.Steps, c.Assumed = append(c.sketch.Steps, then(t.present(s.Otherwise))...), false
				}
				return c, true
			}
			c := t.sideCheck(l, trial, l.Admits(probe.Value), setup)
			c.Assumed = c.Assumed && (s.Otherwise == "" || len(s.Conditions) > 0)
			c.point = &point{quantityOf(l.Limit), probe.Value}
			return c, true
		}))
		checks = append(checks, t.textChecks(l, setup)...)
	}
	return checks
}

// trialOf words the probes of a limit in an outcome, around the stand-in for their amounts.
func (t *task) trialOf(l limit, s *statement) sentence.Trial {
	amount := l.Around(t.standIn())
	trial := l.Try(amount, sentence.ActorOf(l.part, t.person, theSystem), t.person)
	if l.stated && l.kind == Threshold {
		trial = sentence.Trial{Input: l.Stated(amount), State: true, Outcome: t.present(l.part), Otherwise: sentence.Opposite(t.present(l.part))}
	}
	if trial.Outcome != "" && s.Otherwise != "" && len(s.Conditions) == 0 {
		trial.Otherwise = t.present(s.Otherwise)
	}
	return trial
}

// sideCheck words one side of a limit that decides what the product does.
func (t *task) sideCheck(l limit, trial sentence.Trial, admitted bool, setup []parse.Step) check {
	result := trial.Outcome
	if !admitted {
		result = trial.Otherwise
	}
	if trial.State {
		setup = inOrder(setup, given(trial.Input))
	} else {
		setup = inOrder(setup, when(trial.Input))
	}
	c := example(trial.Input, t.ending(english.Parts(result), setup), l.Words)
	effect, stated := sentence.EffectOf(l.part), admitted != trial.Cuts
	switch {
	case l.kind == Validity && admitted == (effect == sentence.Refuses):
		c.Expect = Refusal
	case l.kind == Threshold && !stated:
		c.Expect = Absence
	}
	if c.row.outcome, c.row.follows = trial.Outcome, stated; trial.Cuts {
		c.row.outcome = trial.Otherwise
	}
	if c.main = stated; !stated {
		c.Assumed, c.denies = !sentence.IsExclusive(l.part) && !trial.Cuts, trial.Outcome
	}
	return c
}

// variable is a quantity that one or more conditions compare.
type variable struct {
	limits []limit
	// shared is true where its condition also compares another quantity.
	shared bool
}

func variablesOf(s *statement) []variable {
	var variables []variable
	inCondition := map[int]int{}
	for _, l := range s.limits {
		inCondition[l.condition]++
	}
	for _, l := range s.limits {
		if l.condition < 0 || !l.probed() {
			continue
		}
		at := slices.IndexFunc(variables, func(v variable) bool {
			first := v.limits[0]
			return !v.shared && inCondition[l.condition] == 1 && first.Subject == l.Subject && (first.Unit == "" || l.Unit == "" || quantityOf(first.Limit) == quantityOf(l.Limit))
		})
		if at < 0 {
			variables = append(variables, variable{limits: []limit{l}, shared: inCondition[l.condition] > 1})
			continue
		}
		v := &variables[at]
		if v.limits = append(v.limits, l); v.limits[0].Unit == "" {
			v.limits[0].Limit = v.limits[0].InUnitOf(l.Limit)
		}
	}
	return variables
}

func (v variable) probes() []sentence.Probe {
	all := v.limits[0].Limit
	all.Bounds = nil
	for _, l := range v.limits {
		all.Bounds, all.Decimals = append(all.Bounds, l.Bounds...), max(all.Decimals, l.Decimals)
	}
	return all.Probes(v.limits[0].kind == Validity)
}

// set returns the row with the truths that a value gives the variable's conditions.
func (v variable) set(row []bool, value float64) []bool {
	row = slices.Clone(row)
	for _, l := range v.limits {
		row[l.condition] = l.Admits(value) != l.Denied()
	}
	return row
}

func (v variable) valueFor(row []bool) (sentence.Probe, bool) {
	for _, probe := range v.probes() {
		if !probe.Third && slices.Equal(v.set(row, probe.Value), row) {
			return probe, true
		}
	}
	return sentence.Probe{}, false
}

// probeChecks probes each quantity among the conditions, with the others set so
// that it alone decides.
func (d decision) probeChecks() []check {
	var checks []check
	for i := range d.variables {
		v := &d.variables[i]
		base, found := d.decidedBy(v)
		if !found {
			continue
		}
		first := v.limits[0]
		checks = extended(checks, d.eachProbe(first.Limit, v.probes(), func(probe sentence.Probe, amount string) (check, bool) {
			row := v.set(base, probe.Value)
			texts, possible := d.word(row, v)
			if !possible {
				return check{}, false
			}
			d.state(texts, v, amount)
			c := d.rowCheck(row, texts)
			c.sketch.Name, c.Conditions, c.row = texts[first.condition], row, d.draft(row, v, probe.Value)
			c.point = &point{quantityOf(first.Limit), probe.Value}
			return c, true
		}))
	}
	return checks
}

func (d decision) decidedBy(v *variable) ([]bool, bool) {
	for _, row := range d.Formula.MCDC(len(d.Conditions)) {
		holds, fails := false, false
		for _, probe := range v.probes() {
			if set := v.set(row, probe.Value); d.Formula.Holds(set) {
				holds = true
			} else {
				fails = true
			}
		}
		if _, possible := d.word(row, v); holds && fails && possible {
			return row, true
		}
	}
	return nil, false
}

// noteUnprobed names a limit whose edges are not tried.
func (t *task) noteUnprobed(s *statement) {
	words := sentence.UnreadLimit(s.Text)
	if at := slices.IndexFunc(s.limits, func(l limit) bool { return l.unclear && (l.kind == Validity || l.kind == Threshold) }); at >= 0 {
		words = s.limits[at].Words
	}
	if words != "" && t.correction.Limits == nil {
		t.report(parse.SeverityNote, "limit-not-probed", fmt.Sprintf("the edges of %s in %s are not tried", quoted(words), t.criterion.ID),
			"give the limit a short sentence with one plain number, or state it in the answers file")
	}
}
