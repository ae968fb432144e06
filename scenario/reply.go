package scenario

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// The limits of a reply. The tags below repeat them, since a local server then
// keeps a small model from running on.
const (
	mostCases       = 8
	mostSuggestions = 10
	mostSteps       = 6
	longestStep     = 300
)

type (
	writeReply struct {
		Scenarios []caseReply `json:"scenarios" jsonschema:"maxItems=8"`
	}
	singleReply struct {
		Scenarios []caseReply `json:"scenarios" jsonschema:"minItems=1,maxItems=1"`
	}
	caseReply struct {
		ID string `json:"id" jsonschema:"maxLength=8"`
		wording
	}
	suggestReply struct {
		Suggestions []suggestionReply `json:"suggestions" jsonschema:"maxItems=10"`
	}
	suggestionReply struct {
		Criterion string `json:"criterion" jsonschema:"maxLength=100"`
		wording
	}
	// wording is all that a model may decide of a scenario.
	wording struct {
		Name  string   `json:"name" jsonschema:"maxLength=160"`
		Given []string `json:"given" jsonschema:"maxItems=6,maxLength=300"`
		When  []string `json:"when" jsonschema:"maxItems=6,maxLength=300"`
		Then  []string `json:"then" jsonschema:"minItems=1,maxItems=6,maxLength=300"`
	}
)

var (
	leadingKeyword = lazy.Regexp(`^(?i:given that|given|when|then|and|but)\s+`)
	placeholder    = lazy.Regexp(`<[^<>]{1,40}>`)
)

// applyTo gives a scenario the model's name and steps, and lists the faults of
// their form. Known tells whether the requirement itself has some text.
func (w wording) applyTo(s Scenario, known func(text string) bool) (Scenario, []Fault) {
	var faults []Fault
	add := func(message string) { faults = append(faults, Fault{Code: Malformed, Message: message}) }
	s.Name, s.Steps = english.Capital(strings.TrimRight(words.OneLine(w.Name), ".")), nil
	texts := []string{s.Name}
	for i, phase := range [][]string{w.Given, w.When, w.Then} {
		keyword := []parse.Keyword{parse.Given, parse.When, parse.Then}[i]
		if len(phase) > mostSteps {
			add(fmt.Sprintf("it has more than %d %s steps", mostSteps, keyword))
		}
		for _, text := range phase {
			if text = tidied(text); text != "" {
				s.Steps, texts = append(s.Steps, Step{Keyword: keyword, Text: text}), append(texts, text)
			}
		}
	}
	for _, text := range texts {
		if utf8.RuneCountInString(text) >= longestStep || strings.ContainsFunc(text, isUnprintable) {
			add("a step or the name is too long, or has a control character")
		}
		for _, mark := range placeholder.FindAllString(text, -1) {
			if !known(mark) && (s.Examples == nil || !slices.Contains(s.Examples.Columns, mark[1:len(mark)-1])) {
				add(fmt.Sprintf("%s is not a placeholder of this case", mark))
			}
		}
	}
	for i, step := range s.Steps {
		if slices.ContainsFunc(s.Steps[:i], func(earlier Step) bool { return strings.EqualFold(earlier.Text, step.Text) }) {
			add(fmt.Sprintf("it has the step %q twice", step.Text))
		}
	}
	return s, faults
}

func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == utf8.RuneError
}

// tidied writes a step as the rules do: with no keyword, capital or full stop.
func tidied(text string) string {
	text = leadingKeyword.ReplaceAllString(words.OneLine(text), "")
	if !strings.HasSuffix(text, "..") {
		text = strings.TrimRight(text, ".,;。")
	}
	return english.Lower(text)
}
