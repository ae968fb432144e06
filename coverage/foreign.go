package coverage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// designForeign reads one condition, the limits and the field rules of each
// sentence in another language. All else stays in the author's words.
func (t *task) designForeign() {
	g := t.language
	sentences := g.Sentences(t.criterion.Text)
	for i, text := range sentences {
		read := g.Read(text)
		if read.Outcome == "" {
			continue
		}
		var setup []parse.Step
		name, condition := read.Outcome, ""
		if len(read.Conditions) > 0 {
			condition = read.Conditions[0].Text
			name, setup = condition, when(condition)
			if !read.Conditions[0].Event {
				setup = given(condition)
			}
		}
		reading := (&statement{Statement: read}).reading()
		reading.Text, reading.Limits = read.Text, t.foreignLimits(condition, read.Outcome)
		t.addReading(reading)
		if t.doubtClause(text) && condition == "" && len(t.criterion.Items) == 0 {
			continue
		}

		plain := example(name, inOrder(setup, then(g.Lower(read.Outcome))), read.Text)
		if i == len(sentences)-1 {
			plain.sketch.Steps[len(setup)].Table = itemTable(t.criterion.Items)
		}
		plain.sketch.Manual = g.IsProcess(text) && condition == ""
		if g.Refuses(read.Outcome) {
			plain = plain.expecting(Refusal)
		}
		probes := slices.Concat(t.foreignConditionProbes(condition, read.Text, plain), t.foreignOutcomeProbes(read.Outcome, setup), t.foreignFieldChecks(read.Outcome, setup))
		if len(probes) == 0 && condition == "" {
			probes = t.foreignAbilityChecks(read.Outcome)
		}
		if len(probes) == 0 || plain.sketch.Manual || len(t.criterion.Items) > 0 {
			t.add(plain)
		} else {
			t.add(probes...)
		}
	}
}

func (t *task) foreignLimits(clauses ...string) []Limit {
	var limits []Limit
	for _, clause := range clauses {
		for _, l := range t.language.Limits(clause) {
			limits = append(limits, limit{Limit: l.Limit, kind: LimitKind(l.Kind)}.readings()...)
		}
	}
	return limits
}

func (t *task) foreignConditionProbes(condition, rule string, plain check) []check {
	g := t.language
	limits := g.Limits(condition)
	if len(limits) != 1 || g.Joins(limits[0].Before+" "+limits[0].After) {
		return nil
	}
	l, outcome := limits[0], plain.sketch.Steps[len(plain.sketch.Steps)-1].Text
	return t.eachProbe(l.Limit, l.Probes(plain.Expect == Refusal), func(probe sentence.Probe, amount string) (check, bool) {
		c := plain
		c.sketch.Name = g.Say("value", "") + " " + amount
		c.sketch.Steps = inOrder(when(g.Say("input", amount)), then(outcome))
		if !l.Admits(probe.Value) {
			c.sketch.Steps[1].Text, c.Assumed, c.main = g.Say("fails", rule), true, false
			c.Expect = map[bool]Expectation{true: Success, false: Absence}[plain.Expect == Refusal]
		}
		return c, true
	})
}

func (t *task) foreignOutcomeProbes(outcome string, setup []parse.Step) []check {
	g := t.language
	var checks []check
	for _, l := range g.Limits(outcome) {
		if l.Kind != sentence.Validity && l.Kind != sentence.Threshold {
			continue
		}
		checks = append(checks, t.eachProbe(l.Limit, l.Probes(l.Kind == sentence.Validity), func(probe sentence.Probe, amount string) (check, bool) {
			input, admitted := g.Say("input", amount), l.Admits(probe.Value)
			name := g.Say("value", "") + " " + amount
			c := example(name, inOrder(setup, when(input), then(g.Say("holds", outcome))), l.Words)
			switch {
			case l.Kind == sentence.Validity:
				result := Blank{t.column(g.Say("result", "")), parse.Text(g.Say(accepted, ""))}
				if c.main = admitted != l.Refused; !c.main {
					c.Expect, result.Value = Refusal, parse.Text(g.Say(refused, ""))
				}
				c.sketch = Sketch{Name: name + ": " + result.mark(), Steps: inOrder(setup, when(input), then(g.Say("judged", result.mark()))), Blanks: []Blank{result}}
			case !admitted:
				c.sketch.Steps[len(c.sketch.Steps)-1].Text = g.Say("fails", outcome)
				c.Expect, c.Assumed, c.main = Absence, true, false
			}
			return c, true
		})...)
	}
	return checks
}

func (t *task) foreignFieldChecks(outcome string, setup []parse.Step) []check {
	g := t.language
	kind := string(g.FieldKind(outcome))
	if kind == "" {
		return nil
	}
	side := func(state, verdict string, expect Expectation) check {
		c := example(outcome+": "+g.Say(verdict, ""), inOrder(setup, when(g.Say(kind+" "+state, "")), then(g.Say("judged", g.Say(verdict, "")))), outcome).expecting(expect)
		c.Technique, c.main = ByPartition, expect == Refusal
		return c
	}
	return []check{side("met", accepted, Success), side("broken", refused, Refusal)}
}

func (t *task) foreignAbilityChecks(outcome string) []check {
	g := t.language
	ability, found := g.ReadAbility(outcome)
	if !found {
		return nil
	}
	stopped := func(name, attempt string) check {
		return example(name, inOrder(when(attempt), then(g.Say("stopped", ""))), outcome).expecting(Refusal)
	}
	if ability.Denied {
		return []check{stopped(outcome, ability.Attempt)}
	}
	checks := []check{example(outcome, inOrder(when(ability.Attempt), then(g.Say("succeeds", ""))), outcome)}
	if ability.Beyond != "" {
		checks = append(checks, stopped(ability.Beyond, ability.Beyond))
		checks[0].Technique, checks[1].Technique, checks[1].main = ByPartition, ByPartition, false
	}
	return checks
}

// keptInOwnWords counts the criteria of a document in another language from which
// nothing was computed.
func keptInOwnWords(document *parse.Document, tasks []*task) []parse.Diagnostic {
	var ids []string
	for _, t := range tasks {
		computed := slices.ContainsFunc(t.checks, func(c check) bool { return c.Technique != ByExample })
		if t.language != nil && len(t.checks) > 0 && len(t.criterion.Steps) == 0 && !computed {
			ids = append(ids, t.criterion.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []parse.Diagnostic{{
		Position: parse.Position{File: document.Path}, Severity: parse.SeverityNote, Code: "kept-as-written",
		Message: fmt.Sprintf("%s in the language %q kept the author's words, with no rows computed: %s", words.Count(len(ids), "criterion"), strings.ToLower(document.Language), words.Some(ids, 3)),
		Hint:    "outside English, only short conditions, limits in digits and a few kinds of rule are read",
	}}
}
