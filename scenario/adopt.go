package scenario

import (
	"context"
	"maps"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// Ruling is what [Adopt] decided on one scenario or outline. It has either
// obligations or faults.
type Ruling struct {
	Scenario string         `json:"scenario"`
	Source   parse.Position `json:"source"`
	// Obligations are the IDs of those that it was adopted for, all of one criterion.
	Obligations []string `json:"obligations,omitempty"`
	Faults      []Fault  `json:"faults,omitempty"`
}

// Adopt is for a writer that is no provider, such as a coding agent. It holds written
// scenarios to the checks of a [ModelGenerator], and gives a ruling on each, in order.
// The suite has only those that passed, in their writer's words, with the engine's IDs,
// rules and tags.
//
// A scenario is tried on the obligations whose IDs it has as tags, or else as [Verify]
// tries it. A scenario or a row is adopted for the one that it is most like, unless its
// tags name several, and each obligation is adopted once. The steps of an API operation
// and the author's own Given/When/Then must be as the rules write them.
func Adopt(ctx context.Context, plan coverage.Plan, written ...Feature) (Suite, []Ruling, error) {
	a, err := newAdoption(ctx, plan)
	if err != nil {
		return Suite{}, nil, err
	}
	var rulings []Ruling
	for _, feature := range written {
		for _, rule := range slices.Concat([]Rule{{Scenarios: feature.Scenarios}}, feature.Rules) {
			for _, s := range rule.Scenarios {
				if err := ctx.Err(); err != nil {
					return Suite{}, nil, err
				}
				s.Steps = slices.Concat(feature.Background, s.Steps)
				rulings = append(rulings, a.rule(s, slices.Concat(feature.Tags, rule.Tags)))
			}
		}
	}
	suite, err := a.suite(ctx, plan)
	return suite, rulings, err
}

// adoption is one call of [Adopt].
type adoption struct {
	index *planIndex
	// drafts are the rules' scenarios and rows, by obligation. One that is omitted has none.
	drafts map[string]Scenario
	// families are those of the plan's IDs, such as "REG-".
	families map[string]bool
	// holders give the name of the adopted case for each obligation, and gists those of each requirement.
	holders map[string]string
	gists   map[*scope]map[string]string
	// worded are the adopted scenarios by criterion, other than those whose words are fixed.
	worded map[string][]Scenario
}

func newAdoption(ctx context.Context, plan coverage.Plan) (*adoption, error) {
	ruled, err := RuleGenerator{}.Generate(ctx, plan)
	if err != nil {
		return nil, err
	}
	a := &adoption{
		index: indexPlan(plan), drafts: map[string]Scenario{}, families: map[string]bool{},
		holders: map[string]string{}, gists: map[*scope]map[string]string{}, worded: map[string][]Scenario{},
	}
	for i := range ruled.Features {
		for _, s := range ruled.Features[i].scenarios() {
			for _, row := range s.Expand() {
				a.drafts[row.Obligations[0]] = row
			}
		}
	}
	for id := range a.index.scopeOf {
		a.families[familyOf(id)] = familyOf(id) != ""
	}
	return a, nil
}

// rule adopts a scenario whole, or not at all.
func (a *adoption) rule(s Scenario, inherited []string) Ruling {
	h := a.hear(s, inherited)
	ruling := Ruling{Scenario: s.Name, Source: s.Source, Faults: h.faults}
	if len(h.faults) > 0 {
		return ruling
	}
	first := h.rows[0][0]
	for _, demands := range h.rows {
		ruling.Obligations = append(ruling.Obligations, idsOf(demands)...)
	}
	maps.Copy(a.holders, h.holders)
	a.gists[first.scope] = h.gists
	if !first.scope.hasFixedWords(first.Criterion) {
		s.Steps = first.scope.withoutBackground(s.Steps)
		a.worded[first.Criterion] = append(a.worded[first.Criterion], a.labelled(s, h.rows))
	}
	return ruling
}

// labelled gives a scenario the ID, the kind and the tags of its obligations, which are by row.
func (a *adoption) labelled(s Scenario, rows [][]*demand) Scenario {
	first := a.drafts[rows[0][0].ID]
	s.ID, s.Criterion, s.Kind, s.Priority, s.Source = scenarioID(rows[0][0].ID), first.Criterion, first.Kind, first.Priority, first.Source
	shared := slices.DeleteFunc(slices.Clone(first.Tags), func(tag string) bool {
		return slices.ContainsFunc(slices.Concat(rows...), func(d *demand) bool { return !slices.Contains(a.drafts[d.ID].Tags, tag) })
	})
	if s.Tags = a.withOwnTags(shared, s.Tags); s.Examples == nil {
		s.Obligations = idsOf(rows[0])
		return s
	}
	s.Examples = &Examples{Columns: s.Examples.Columns, Rows: slices.Clone(s.Examples.Rows)}
	for i, written := range s.Examples.Rows {
		draft := a.drafts[rows[i][0].ID]
		tags := slices.DeleteFunc(a.withOwnTags(draft.Tags, written.Tags), func(tag string) bool { return slices.Contains(s.Tags, tag) })
		s.Examples.Rows[i] = Row{Values: written.Values, Kind: draft.Kind, Priority: draft.Priority, Tags: tags, Obligations: idsOf(rows[i])}
	}
	return s
}

// withOwnTags adds to the engine's tags those of the writer that are not the engine's to give.
func (a *adoption) withOwnTags(engines, written []string) []string {
	reserved := []string{
		TagAssumed, TagManual, TagSuggested,
		string(coverage.Functional), string(coverage.Negative), string(coverage.Boundary), string(coverage.EdgeCase),
	}
	tags := slices.Clone(engines)
	for _, tag := range written {
		if a.index.scopeOf[tag] == nil && a.index.demands[tag] == nil && !slices.Contains(reserved, tag) && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// suite has the rules write the features of the adopted obligations, and puts the writer's scenarios in their place.
func (a *adoption) suite(ctx context.Context, plan coverage.Plan) (Suite, error) {
	plan.Obligations = slices.DeleteFunc(slices.Clone(plan.Obligations), func(o coverage.Obligation) bool { return a.holders[o.ID] == "" })
	suite, err := RuleGenerator{}.Generate(ctx, plan)
	for _, feature := range suite.Features {
		for i, rule := range feature.Rules {
			if worded := a.worded[rule.Criterion]; worded != nil {
				feature.Rules[i].Scenarios = worded
			}
		}
		names := scenarioNames{}
		for _, s := range feature.scenarios() {
			names.settle(s)
		}
	}
	return suite, err
}

// hasFixedWords holds for steps that a runner reads word for word, or that the author wrote.
func (s *scope) hasFixedWords(criterion string) bool {
	return s.Operation != nil || slices.ContainsFunc(s.Criteria, func(c parse.Criterion) bool { return c.ID == criterion && len(c.Steps) > 0 })
}

// withoutBackground takes off the requirement's Background, where the steps open with it.
func (s *scope) withoutBackground(steps []Step) []Step {
	background := stepsOf(coverage.Sketch{Steps: s.background})
	if len(steps) >= len(background) && slices.EqualFunc(steps[:len(background)], background, sameStep) {
		return steps[len(background):]
	}
	return steps
}

func idsOf(demands []*demand) []string {
	ids := make([]string, len(demands))
	for i, d := range demands {
		ids[i] = d.ID
	}
	return ids
}
