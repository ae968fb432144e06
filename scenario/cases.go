package scenario

import (
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// Case is a test case that stands alone: a scenario, or one row of an outline,
// with all that it inherits from its feature and its rule.
type Case struct {
	// ID is the scenario's. A row adds a digest of its values, so it keeps its ID
	// when other rows come and go.
	ID          string         `json:"id"`
	Requirement string         `json:"requirement"`
	Criterion   string         `json:"criterion"`
	Title       string         `json:"title"`
	Description string         `json:"description,omitempty"`
	Kind        coverage.Kind  `json:"kind"`
	Priority    parse.Priority `json:"priority"`
	Source      parse.Position `json:"source"`
	// Preconditions are the opening Given steps, those of the Background first.
	Preconditions  []Step     `json:"preconditions,omitempty"`
	Steps          []CaseStep `json:"steps"`
	Postconditions []string   `json:"postconditions,omitempty"`
	// Data are the scenario's values, then the row's.
	Data []Datum `json:"data,omitempty"`
	// Tags are the inherited tags, then the case's own, each once. The
	// criterion's ID is always among them.
	Tags        []string `json:"tags,omitempty"`
	Obligations []string `json:"obligations,omitempty"`
}

// CaseStep is one thing to do, and what must be seen after it.
type CaseStep struct {
	// Action is nil where the case starts with a check.
	Action   *Step  `json:"action,omitempty"`
	Expected []Step `json:"expected,omitempty"`
}

// AllSteps gives the steps in the order in which they run, in a new list. The
// postconditions close it, as Then steps.
func (c Case) AllSteps() []Step {
	steps := slices.Clone(c.Preconditions)
	for _, step := range c.Steps {
		if step.Action != nil {
			steps = append(steps, *step.Action)
		}
		steps = append(steps, step.Expected...)
	}
	for _, text := range c.Postconditions {
		steps = append(steps, Step{Keyword: parse.Then, Text: text})
	}
	return steps
}

// Cases lists the feature's test cases in order. They share doc strings, tables
// and lists with the feature, so treat them as read-only.
func (f Feature) Cases() []Case {
	count := 0
	for _, s := range f.scenarios() {
		if count++; s.Examples != nil {
			count += len(s.Examples.Rows) - 1
		}
	}
	cases := slices.Grow([]Case(nil), count)
	add := func(rule Rule) {
		for _, written := range rule.Scenarios {
			for _, scenario := range written.Expand() {
				cases = append(cases, f.caseOf(rule, scenario))
			}
		}
	}
	add(Rule{Scenarios: f.Scenarios})
	for _, rule := range f.Rules {
		add(rule)
	}
	return cases
}

func (f Feature) caseOf(rule Rule, s Scenario) Case {
	c := Case{
		ID: s.ID, Requirement: f.Requirement, Criterion: s.Criterion, Title: s.Name, Description: s.Description,
		Kind: s.Kind, Priority: s.Priority, Source: s.Source,
		Postconditions: s.Postconditions, Data: s.Data, Obligations: s.Obligations,
	}
	if c.Criterion == "" {
		c.Criterion = rule.Criterion
	}
	tags := slices.Concat(f.Tags, rule.Tags, s.Tags, []string{c.Criterion})
	kept := tags[:0]
	for _, tag := range tags {
		if tag != "" && !slices.Contains(kept, tag) {
			kept = append(kept, tag)
			c.Tags = slices.Clip(kept)
		}
	}
	steps := slices.Concat(f.Background, s.Steps) // The case's parts are cut from this one copy.
	for i, step := range steps {
		switch {
		case step.Keyword == parse.Given && len(c.Steps) == 0:
			c.Preconditions = steps[: i+1 : i+1]
		case step.Keyword != parse.Then:
			c.Steps = append(c.Steps, CaseStep{Action: &steps[i]})
		case len(c.Steps) == 0:
			c.Steps = []CaseStep{{Expected: steps[i : i+1 : i+1]}}
		default:
			last := &c.Steps[len(c.Steps)-1]
			last.Expected = steps[i-len(last.Expected) : i+1 : i+1]
		}
	}
	return c
}
