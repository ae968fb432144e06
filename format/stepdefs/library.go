package stepdefs

import (
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Library holds a project's step definitions and the steps of its features. It
// never changes, and is safe for concurrent use. A nil Library is an empty one.
type Library struct {
	definitions []definition
	index       literalIndex
	steps       []writtenStep
	catalogue   func() *catalogue
}

// writtenStep is one line of a feature.
type writtenStep struct {
	keyword parse.Keyword
	text    string
	// sample is the text with the values of an outline's first row.
	sample string
	// hasArgument is true for a step with a table or a doc string.
	hasArgument bool
	generated   bool
}

func newLibrary(definitions []definition, steps []writtenStep) *Library {
	l := &Library{definitions: definitions, index: indexLiterals(definitions), steps: steps}
	l.catalogue = sync.OnceValue(l.readCatalogue)
	return l
}

// Len counts the definitions whose patterns could be read.
func (l *Library) Len() int {
	if l == nil {
		return 0
	}
	return len(l.definitions)
}

// Defines tells whether a definition matches a step under any keyword. The text has
// no keyword, and an outline's values are filled in.
func (l *Library) Defines(stepText string) bool { return l.DefinesAs("", stepText) }

// DefinesAs is [Library.Defines] for a step in one phase. Under godog, SpecFlow,
// Reqnroll, behave and pytest-bdd, a definition made with Given serves no When.
func (l *Library) DefinesAs(keyword parse.Keyword, stepText string) bool {
	return l != nil && l.find(keyword, stepText) >= 0
}

// find gives the place of the first definition that matches, or -1.
func (l *Library) find(keyword parse.Keyword, stepText string) int {
	lower := strings.ToLower(stepText)
	lacks := func(literal string) bool { return !strings.Contains(lower, literal) }
	for _, i := range l.index.candidates(lower) {
		d := &l.definitions[i]
		if (!d.bound || keyword == "" || d.keyword == keyword) && !slices.ContainsFunc(d.literals, lacks) && d.pattern.MatchString(stepText) {
			return i
		}
	}
	return -1
}

func stepsOf(feature scenario.Feature, generated bool) []writtenStep {
	scenarios := slices.Concat([]scenario.Scenario{{Steps: feature.Background}}, feature.Scenarios)
	for _, rule := range feature.Rules {
		scenarios = append(scenarios, rule.Scenarios...)
	}
	var steps []writtenStep
	for _, s := range scenarios {
		filled := s
		if s.Examples != nil && len(s.Examples.Rows) > 0 {
			filled.Examples = &scenario.Examples{Columns: s.Examples.Columns, Rows: s.Examples.Rows[:1]}
			filled = filled.Expand()[0]
		}
		for i, step := range s.Steps {
			steps = append(steps, writtenStep{
				keyword: step.Keyword, text: strings.TrimSpace(step.Text), sample: strings.TrimSpace(filled.Steps[i].Text),
				hasArgument: step.Table != nil || step.DocString != nil, generated: generated,
			})
		}
	}
	return steps
}
