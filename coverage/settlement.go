package coverage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// settlement applies the answers of one run, and knows which found no use.
type settlement struct {
	Answers
	// byText maps a criterion's loosely spelled text to its key in Readings.
	byText    map[string]string
	confirmed map[string]bool
	used      map[string]bool
	// gone holds the IDs of the criteria that were withdrawn.
	gone map[string]bool
}

func newSettlement(answers Answers) *settlement {
	s := &settlement{Answers: answers, byText: map[string]string{}, confirmed: map[string]bool{}, used: map[string]bool{}, gone: map[string]bool{}}
	for _, key := range slices.Sorted(maps.Keys(answers.Readings)) {
		s.byText[loosely(key)] = key
	}
	for _, id := range answers.Confirmed {
		s.confirmed[id] = true
	}
	return s
}

// loosely leaves out what an author changes without meaning anything by it.
func loosely(text string) string {
	return strings.TrimRight(words.Folded(text), ".。")
}

// rewords tells whether any entry could change or withdraw a criterion.
func (s *settlement) rewords() bool {
	return len(s.Answers.Answers)+len(s.Readings)+len(s.Withdrawn) > 0
}

// apply gives a task its new wording and its correction, and tells whether it has either.
func (s *settlement) apply(t *task, questions []Question) bool {
	wording := ""
	for _, question := range questions {
		answer, found := s.Answers.Answers[question.ID]
		s.used[question.ID] = s.used[question.ID] || found
		switch answer = strings.TrimSpace(answer); {
		case answer == "", answer == wording:
		case wording == "":
			wording = answer
		default:
			t.report(parse.SeverityWarning, "conflicting-answers", fmt.Sprintf("%s has two new wordings, and that under %s is not used", t.criterion.ID, question.ID),
				"write one wording that answers all of the criterion's questions")
		}
	}
	if answer, found := s.Answers.Answers[t.key()]; found {
		wording, s.used[t.key()] = cmp.Or(strings.TrimSpace(answer), wording), true
	}
	for _, key := range []string{s.byText[loosely(t.written)], t.criterion.ID} {
		if correction, found := s.Readings[key]; found && key != "" {
			t.correction, t.corrected, s.used[key] = correction, true, true
		}
	}
	if wording = cmp.Or(strings.TrimSpace(t.correction.As), wording); wording != "" {
		t.reword(wording)
	}
	return t.corrected
}

func (s *settlement) confirms(id string) bool {
	if s.confirmed[id] {
		s.used[id] = true
	}
	return s.confirmed[id]
}

// unused names the entries that match nothing, so that a typing mistake or an
// edited criterion is not passed over.
func (s *settlement) unused() []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	var unmatched []string
	add := func(keys []string, format string) {
		for _, key := range keys {
			if !s.used[key] {
				unmatched = append(unmatched, key)
				diagnostics = append(diagnostics, parse.Diagnostic{
					Severity: parse.SeverityWarning, Code: "unused-answer", Message: fmt.Sprintf(format, key),
					Hint: `its criterion may have changed, or be in another document; "qagen plan" shows the current IDs`,
				})
			}
		}
	}
	add(slices.Sorted(maps.Keys(s.Answers.Answers)), "the answer to %q matches no question")
	add(s.Confirmed, "the confirmed ID %q matches no obligation")
	add(slices.Sorted(maps.Keys(s.Outcomes)), "the outcome of %q matches no obligation")
	add(s.Withdrawn, "the withdrawn key %q matches no criterion")
	add(slices.Sorted(maps.Keys(s.Readings)), "the reading of %q matches no criterion")
	if s.Shared && len(unmatched) > 0 {
		return []parse.Diagnostic{{
			Severity: parse.SeverityNote, Code: "unused-answer", Hint: diagnostics[0].Hint,
			Message: fmt.Sprintf("these documents have no use for %s: %s", words.Count(len(unmatched), "answer"), words.Some(unmatched, 3)),
		}}
	}
	return diagnostics
}
