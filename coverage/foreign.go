package coverage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// languageToRead is nil for English. A model's wording is in English; an answer
// that replaces it may be in either language.
func (t *task) languageToRead() *sentence.Language {
	code, text := cmp.Or(t.document.TranslatedFrom, t.document.Language), t.criterion.Text
	if wording := t.criterion.Wording; wording != nil && (text == wording.Text || lexicon.Language([]string{text}) != code) {
		return nil
	}
	return sentence.LanguageOf(code, text)
}

// designForeign reads one condition, the limits, the field rules and the abilities
// of each sentence in another language. All else stays in the author's words.
func (t *task) designForeign() {
	g := t.language
	sentences, actor := g.Sentences(t.criterion.Text), t.foreignActor()
	for i, text := range sentences {
		read := g.ReadFor(text, actor)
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
			if g.EndsInVerb() || condition == actor.Goal {
				name = read.Text
			}
		}
		reading := (&statement{Statement: read}).reading()
		reading.Text, reading.Limits = read.Text, t.foreignLimits(condition, read.Outcome)
		t.addReading(reading)
		if t.doubtClause(text) && condition == "" && len(t.criterion.Items) == 0 {
			continue
		}

		facts, steps := g.Facts(read.Outcome, actor.Person), setup
		if condition == "" && g.TakesGoal(read.Outcome, facts, actor.Goal) {
			steps = when(actor.Goal)
		}
		plain := example(name, inOrder(steps, then(facts...)), read.Text)
		if i == len(sentences)-1 {
			plain.sketch.Steps[len(plain.sketch.Steps)-1].Table = itemTable(t.criterion.Items)
		}
		plain.sketch.Manual = g.IsProcess(text) && condition == ""
		if g.Refuses(read.Outcome) {
			plain = plain.expecting(Refusal)
		}
		probes := slices.Concat(t.foreignConditionProbes(condition, read.Text, plain), t.foreignOutcomeProbes(read.Outcome, setup), t.foreignFieldChecks(read.Outcome, setup))
		if len(probes) == 0 && condition == "" {
			probes = attemptChecks(read.Outcome, g.Attempts(read.Outcome, actor))
		}
		if len(probes) == 0 || plain.sketch.Manual || len(t.criterion.Items) > 0 {
			t.add(plain)
		} else {
			t.add(probes...)
		}
	}
}

func (t *task) foreignActor() sentence.Actor {
	story := cmp.Or(t.story, &parse.Story{})
	return t.language.ActorOf(story.Role, story.Goal)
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
	l := limits[0]
	return t.eachProbe(l.Limit, l.Probes(plain.Expect == Refusal), func(probe sentence.Probe, amount string) (check, bool) {
		c := plain
		c.row.outcome, c.row.follows = rule, l.Admits(probe.Value)
		c.sketch.Name = g.Say("value", "") + " " + amount
		c.sketch.Steps = inOrder(when(g.Say("input", amount)), inPhase(plain.sketch.Steps, parse.Then))
		if !l.Admits(probe.Value) {
			c.sketch.Steps, c.Assumed, c.main = inOrder(c.sketch.Steps[:1], then(g.Say("fails", rule))), true, false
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
			if c.row.Given = textsOf(setup); l.Kind == sentence.Threshold {
				c.row.outcome, c.row.follows = outcome, admitted
			}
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
	var checks []check
	for _, side := range g.FieldCases(outcome) {
		verdict, expect := refused, Refusal
		if side.Accepted {
			verdict, expect = accepted, Success
		}
		c := example(side.Name, inOrder(setup, when(side.Input), then(g.Say("judged", g.Say(verdict, "")))), outcome).expecting(expect)
		c.Technique, c.main, c.row.Given = ByPartition, !side.Accepted, textsOf(setup)
		checks = append(checks, c)
		if last := len(checks) - 1; last%2 == 1 && checks[last-1].Expect != expect {
			taken := checks[last-count(!side.Accepted)]
			decidedByStatement(taken.sketch.Steps[len(taken.sketch.Steps)-2].Text, checks[last-1:]...)
		}
	}
	return checks
}

func attemptChecks(outcome string, attempts []sentence.Attempt) []check {
	exclusive := slices.ContainsFunc(attempts, func(a sentence.Attempt) bool { return a.Beyond })
	var checks []check
	for _, a := range attempts {
		c := example(cmp.Or(a.Name, outcome), inOrder(given(a.States...), when(a.Actions...), then(a.Result)), outcome)
		if a.Denied {
			c = c.expecting(Refusal)
		}
		if exclusive {
			c.Technique, c.main = ByPartition, !a.Beyond
		}
		checks = append(checks, c)
	}
	if exclusive && len(checks) == 2 && checks[0].Expect != Refusal && checks[1].Expect == Refusal {
		return decidedByStatement(checks[0].sketch.Name, checks...)
	}
	return checks
}

// keptInOwnWords counts the criteria of a document in another language from which
// nothing was computed or reworded.
func keptInOwnWords(document *parse.Document, tasks []*task) []parse.Diagnostic {
	var ids []string
	for _, t := range tasks {
		if t.language == nil {
			continue
		}
		computed := slices.ContainsFunc(t.checks, func(c check) bool {
			result := c.sketch.Steps[len(c.sketch.Steps)-1].Text
			return c.Technique != ByExample || !strings.Contains(strings.ToLower(t.criterion.Text), strings.ToLower(strings.TrimRight(result, ":")))
		})
		if len(t.checks) > 0 && len(t.criterion.Steps) == 0 && !computed {
			ids = append(ids, t.criterion.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []parse.Diagnostic{{
		Position: parse.Position{File: document.Path}, Severity: parse.SeverityNote, Code: "kept-as-written",
		Message: fmt.Sprintf("%s in the language %q kept the author's words, with no rows computed: %s", words.Count(len(ids), "criterion"), strings.ToLower(cmp.Or(document.TranslatedFrom, document.Language)), words.Some(ids, 3)),
		Hint:    "outside English, only short conditions, limits in digits and a few kinds of rule are read",
	}}
}
