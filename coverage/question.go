package coverage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
)

// ask adds a question, once. About is the words that set it apart from the
// criterion's other questions.
func (t *task) ask(reason Reason, about, text string) {
	t.askOf(Doubt{}, reason, about, text)
}

func (t *task) askOf(doubt Doubt, reason Reason, about, text string) {
	t.askBeside(nil, doubt, reason, about, text)
}

func (t *task) askBeside(other *task, doubt Doubt, reason Reason, about, text string) {
	q := Question{Criterion: t.criterion.ID, Reason: reason, Text: text, Position: t.criterion.Position, Doubt: doubt}
	if other != nil && other != t {
		q.Related, about = other.criterion.ID, about+other.identity
	}
	q.ID = "Q-" + digest(t.identity, string(reason), strings.ToLower(about))
	if !slices.ContainsFunc(t.questions, func(asked Question) bool { return asked.ID == q.ID }) {
		t.questions = append(t.questions, q)
	}
}

// wordQuestions opens the questions about a criterion's own words, now that it is
// known whether any of it can be tested.
func (t *task) wordQuestions() {
	verdict := "cannot be tested"
	if len(t.checks) > 0 {
		verdict = "can be tested only in part"
	}
	for i, q := range t.questions {
		if q.Reason == Vague || q.Reason == NoOutcome || q.Reason == NoFormula {
			t.questions[i].Text = fmt.Sprintf("%s %s: %s", q.Criterion, verdict, q.Text)
		}
	}
}

// doubt asks each thing once, and tells whether a doubt leaves nothing to check.
func (t *task) doubt(doubts []sentence.Doubt) (central bool) {
	for _, d := range doubts {
		asked := slices.ContainsFunc(t.questions, func(q Question) bool { return strings.HasSuffix(q.Text, d.Ask) })
		if !asked {
			t.askOf(Doubt{Kind: d.Kind, Words: d.Term}, Vague, d.Words, fmt.Sprintf("%s %s. %s", quoted(d.Words), d.Problem, d.Ask))
		}
		central = central || d.Central
	}
	return central
}

func (t *task) doubtClause(clause string) (central bool) {
	if t.language != nil {
		return t.doubt(t.language.Doubts(clause))
	}
	return t.doubt(sentence.VaguenessIn(clause, t.criterion.Text))
}

// question asks about a statement, and drops the parts that cannot be checked.
func (t *task) question(s *statement) {
	for _, condition := range s.Conditions {
		t.doubtClause(condition.Text)
	}
	t.doubtClause(s.Otherwise)
	if words := sentence.BackwardRange(s.Text); words != "" {
		t.askOf(Doubt{Kind: "backward", Words: words}, Contradiction, words, fmt.Sprintf("%s says %s, which no value meets. Which ends are meant?", t.criterion.ID, quoted(words)))
	}
	switch {
	case strings.HasSuffix(s.Text, "?"):
		t.ask(NoOutcome, s.Text, "it asks, and does not answer. "+s.Text)
	case s.Outcome == "":
		t.askOf(Doubt{Kind: "trigger", Words: s.Text}, NoOutcome, s.Text, fmt.Sprintf("%s names no outcome. What must happen then?", quoted(s.Text)))
	}
	hollow := func(part string) bool { return t.doubtClause(part) && s.table == nil }
	clauses := len(s.parts) + len(s.Also)
	s.parts, s.Also = slices.DeleteFunc(s.parts, hollow), slices.DeleteFunc(s.Also, hollow)
	dropped := len(s.parts)+len(s.Also) < clauses
	if len(s.parts) == 0 {
		s.parts, s.Also = s.Also, nil
	} else if len(s.Also) == 0 && dropped && english.Parse(s.parts[0]).Form == english.Fragment {
		s.parts = nil
	}
	if len(s.parts) == 1 && len(s.Conditions) == 0 && s.table == nil && sentence.IsTopic(s.parts[0]) && !sentence.IsProcess(s.parts[0]) {
		t.askOf(Doubt{Kind: "topic", Words: s.parts[0]}, NoOutcome, s.Text, fmt.Sprintf("%s names a topic, and no outcome. What must a tester see, and when?", quoted(s.parts[0])))
		s.parts = nil
	}
	if len(s.parts) == 1 && len(s.Conditions)+len(s.limits) == 0 && s.table == nil && sentence.OnlyPermits(s.parts[0]) {
		t.askOf(Doubt{Kind: "permission", Words: "may"}, NoOutcome, s.Text, "it allows the product something, and demands nothing. Must it happen, and when?")
		s.parts = nil
	}
	s.doubted = len(s.parts) > 0 && strings.HasSuffix(s.parts[0], "ly") && slices.ContainsFunc(sentence.VaguenessIn(s.parts[0], t.criterion.Text), func(d sentence.Doubt) bool {
		return strings.HasSuffix(s.parts[0], d.Words) && strings.HasSuffix(d.Words, "ly")
	})
	for _, part := range s.parts {
		if thing := sentence.Calculation(part, t.criterion.Text); thing != "" && s.table == nil {
			t.askOf(Doubt{Words: thing}, NoFormula, thing, fmt.Sprintf("it gives no formula or example. How %s %s worked out, and from which inputs?", english.Agree(thing, "be"), thing))
		}
	}
}
