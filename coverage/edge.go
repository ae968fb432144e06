package coverage

import (
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

func edgeCase(name string, steps []parse.Step, words string, expect Expectation, assumed bool) check {
	c := example(name, steps, words)
	c.Technique, c.Kind, c.Expect, c.Assumed, c.deep, c.main = ByPartition, EdgeCase, expect, assumed, true, false
	return c
}

// textChecks adds the edge cases of a text whose length is limited: none at all,
// and the longest in letters that take several bytes each.
func (t *task) textChecks(l limit, setup []parse.Step) []check {
	if l.kind != Validity || !l.OnText() || l.Modifies() || l.Refused() {
		return nil
	}
	field := english.Definite(l.Subject)
	is := english.Join(field, english.Agree(field, "be"))
	var checks []check
	if !l.Admits(0) && !l.Admits(1) {
		checks = append(checks, edgeCase(english.Join(english.Indefinite("empty "+l.Subject), "is", refused), inOrder(setup, when(is+" left empty"), then(is+" "+refused)), l.Words, Refusal, false))
		checks[0].tries = &attempt{field: l.Subject, class: leftEmpty, validates: true}
	}
	for _, probe := range l.Probes(true) {
		if !probe.Third && l.Admits(probe.Value) && !l.Admits(probe.Value+1) {
			entry := fmt.Sprintf(`%s "é" repeated %s times`, is, l.Number(probe))
			name := english.Join(english.Indefinite(l.Subject), "of", l.Number(probe), "non-ASCII characters is", accepted)
			checks = append(checks, edgeCase(name, inOrder(setup, when(entry), then(is+" "+accepted)), l.Words, Success, true))
			last, cell := &checks[len(checks)-1], Cell{Name: sentence.FieldName(l.Subject)}
			cell.Entry = &Entry{Field: cell.Name, Alphabet: "é", Spans: []Span{{Characters, &probe.Value, &probe.Value}}}
			last.accented, last.row.Inputs = l.Subject, []Cell{cell}
		}
	}
	return checks
}

// repetitionChecks adds the edge cases of a statement's own action: doing it
// twice, and doing it with something that has expired.
func (t *task) repetitionChecks(s *statement, checks []check) []check {
	at := slices.IndexFunc(checks, func(c check) bool { return c.main && c.Expect == Success && len(c.sketch.Blanks) == 0 })
	if at < 0 || len(s.Conditions) == 0 || s.table != nil {
		return nil
	}
	steps := checks[at].sketch.Steps
	actions, setup := textsOf(inPhase(steps, parse.When)), inPhase(steps, parse.Given)
	if len(actions) != 1 || actions[0] == t.goal {
		return nil
	}
	action, result := actions[0], inPhase(steps, parse.Then)[0].Text
	var edges []check
	if sentence.IsSubmission(action) && sentence.Accumulates(result) {
		twice := action + " twice in a row"
		edges = append(edges, edgeCase(twice, inOrder(setup, when(twice), then(result+" only once")), action, Success, true))
	}
	if thing := sentence.Expiring(action); thing != "" {
		expired := english.Definite(thing) + " has expired"
		edges = append(edges, edgeCase(expired, inOrder(setup, given(expired), when(action), then(sentence.Opposite(result))), thing, Refusal, true))
	}
	return edges
}
