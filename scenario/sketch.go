package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// scenariosFor follows the sketches of a criterion's obligations.
func scenariosFor(criterion parse.Criterion, obligations []coverage.Obligation) []Scenario {
	groups := outlineGroups(obligations)
	scenarios := make([]Scenario, len(groups))
	for i, group := range groups {
		alone := len(group) == 1 && (len(criterion.Steps) == 0 || criterion.Table == nil)
		if scenarios[i] = scenarioOf(criterion, group); alone {
			scenarios[i].fillIn(group[0])
		} else {
			scenarios[i].addRows(group)
		}
	}
	return scenarios
}

// outlineGroups puts together the obligations that one outline can hold. Each of them has a sketch.
func outlineGroups(obligations []coverage.Obligation) [][]*coverage.Obligation {
	groups := make([][]*coverage.Obligation, 0, len(obligations))
	places := map[string]int{}
	for i := range obligations {
		obligation := &obligations[i]
		if obligation.Sketch == nil {
			stated := *obligation
			stated.Sketch = &coverage.Sketch{Name: stated.Summary, Steps: []parse.Step{{Keyword: parse.Then, Text: stated.Summary}}}
			obligation = &stated
		}
		key := outlineKey(obligation)
		if _, found := places[key]; !found {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], obligation)
	}
	return groups
}

func scenarioID(firstObligation string) string {
	return "S-" + strings.TrimPrefix(firstObligation, "O-")
}

// outlineKey is the same for the obligations that one outline can hold.
func outlineKey(obligation *coverage.Obligation) string {
	sketch := obligation.Sketch
	if len(sketch.Blanks) == 0 {
		return obligation.ID
	}
	const partsOfMost = 16
	key := append(make([]string, 0, partsOfMost), sketch.Name)
	for _, step := range sketch.Steps {
		key = append(key, string(step.Keyword), step.Text)
	}
	for _, blank := range sketch.Blanks {
		key = append(key, blank.Name)
	}
	return strings.Join(key, "\x00")
}

// scenarioOf still has the sketch's placeholders. Its tags are those that the whole group shares.
func scenarioOf(criterion parse.Criterion, group []*coverage.Obligation) Scenario {
	first := group[0]
	tags := tagsOf(first)
	for _, other := range group[1:] {
		its := tagsOf(other)
		tags = slices.DeleteFunc(tags, func(tag string) bool { return !slices.Contains(its, tag) })
	}
	return Scenario{
		ID: scenarioID(first.ID), Criterion: criterion.ID, Name: first.Sketch.Name, Kind: first.Kind, Priority: first.Priority,
		Source: cmp.Or(first.Position, criterion.Position), Steps: stepsOf(*first.Sketch), Tags: append(tags, criterion.Tags...),
	}
}

// fillIn makes s the plain scenario of its one obligation.
func (s *Scenario) fillIn(obligation *coverage.Obligation) {
	var binding rowBinding
	for _, blank := range obligation.Sketch.Blanks {
		binding = append(binding, Datum(blank))
	}
	s.Name, s.Data, s.Obligations = binding.text(s.Name), binding, []string{obligation.ID}
	if s.Steps == nil {
		s.Steps = []Step{} // JSON shows a list.
	}
	for i, step := range s.Steps {
		s.Steps[i] = binding.step(step)
	}
}

// addRows makes s an outline, with a row for each obligation.
func (s *Scenario) addRows(group []*coverage.Obligation) {
	s.Examples = &Examples{Rows: make([]Row, len(group))}
	for _, blank := range group[0].Sketch.Blanks {
		s.Examples.Columns = append(s.Examples.Columns, blank.Name)
	}
	for i, obligation := range group {
		row := &s.Examples.Rows[i]
		row.Obligations = []string{obligation.ID}
		for _, tag := range tagsOf(obligation) {
			if !slices.Contains(s.Tags, tag) {
				row.Tags = append(row.Tags, tag)
			}
		}
		row.Values = slices.Grow(row.Values, len(obligation.Sketch.Blanks))
		for _, blank := range obligation.Sketch.Blanks {
			row.Values = append(row.Values, blank.Value)
		}
		if obligation.Kind != s.Kind {
			row.Kind = obligation.Kind
		}
		if obligation.Priority != s.Priority {
			row.Priority = obligation.Priority
		}
	}
}

func stepsOf(sketch coverage.Sketch) []Step {
	steps := slices.Grow([]Step(nil), len(sketch.Steps))
	for i, step := range sketch.Steps {
		steps = append(steps, Step{Keyword: step.Keyword, But: step.But, Text: step.Text, DocString: step.DocString, Table: step.Table})
		if i < len(sketch.Actions) {
			steps[i].Action = sketch.Actions[i].Name
			for _, arg := range sketch.Actions[i].Args {
				steps[i].Args = append(steps[i].Args, Datum(arg))
			}
		}
	}
	return steps
}

func tagsOf(obligation *coverage.Obligation) []string {
	var tags []string
	if obligation.Kind != "" {
		tags = append(tags, string(obligation.Kind))
	}
	if obligation.Assumed {
		tags = append(tags, TagAssumed)
	}
	if obligation.Sketch.Manual {
		tags = append(tags, TagManual)
	}
	return append(tags, obligation.Sketch.Tags...)
}
