package coverage

import (
	"cmp"
	"context"
	"slices"

	"github.com/qagen/qagen/internal/apidesign"
	"github.com/qagen/qagen/parse"
)

// designOperations gives a finished task for each API operation of a document, and
// adds what they share to the plan.
func (a analysis) designOperations(ctx context.Context, document *parse.Document, plan *Plan) ([]*task, error) {
	level := a.options.Level
	design, err := apidesign.Of(ctx, document, apidesign.Options{Quick: level == Quick && len(a.options.Kinds) == 0, Exhaustive: level == Exhaustive, Strength: a.options.Strength})
	if err != nil {
		return nil, err
	}
	var tasks []*task
	for _, feature := range design.Features {
		requirement := feature.Requirement
		t := &task{options: a.options, checks: make([]check, len(feature.Checks))}
		for i, designed := range feature.Checks {
			c := &t.checks[i]
			*c = checkOf(designed)
			c.Criterion, c.Priority, c.main = requirement.ID, cmp.Or(requirement.Priority, priorityOf(designed, i == 0)), i == 0
			c.ID = "O-" + a.names.next(document.Key, requirement.Operation.String(), c.Summary)
			c.Assumed, c.Sketch = !a.settled.confirms(c.ID) && c.Assumed, &c.sketch
			if outcome := a.settled.outcomeOf(c.ID); outcome != "" && !c.restateStatus(outcome) {
				plan.Diagnostics = append(plan.Diagnostics, noStatus(c.ID, requirement))
			}
		}
		background := Background{requirement.ID, sketchOf(feature.Background)}
		background.Tags = feature.Tags
		tasks, plan.Backgrounds, plan.Readings = append(tasks, t), append(plan.Backgrounds, background), append(plan.Readings, readingOf(feature))
	}
	for _, r := range design.Resources {
		plan.Resources = append(plan.Resources, Resource{document.Key, r.Name, r.Key, r.Needs, callOf(r.Create), callOf(r.Read), callOf(r.List), callOf(r.Delete), callOf(r.Cancel)})
	}
	plan.Diagnostics = append(plan.Diagnostics, design.Diagnostics...)
	return tasks, nil
}

func checkOf(designed apidesign.Check) check {
	c := check{sketch: sketchOf(designed.Steps), deep: designed.Deep, Obligation: Obligation{
		Technique: Technique(designed.Technique), Kind: Functional, Expect: Success, Words: designed.About,
		Assumed: designed.Assumed, Probe: designed.Probe, Values: designed.Values, Position: designed.Position,
	}}
	c.sketch.Name, c.sketch.Blanks, c.sketch.Tags = designed.Name, blanksOf(designed.Blanks), designed.Tags
	c.Summary = c.sketch.filled(c.sketch.Name)
	switch designed.Outcome {
	case apidesign.Refused:
		c.Kind, c.Expect = Negative, Refusal
	case apidesign.Handled:
		c.Kind, c.Expect = EdgeCase, Absence
	case apidesign.Accepted:
	}
	if c.Technique == ByBoundary && c.Kind != EdgeCase {
		if c.Kind = Boundary; c.Expect == Refusal {
			c.sketch.Tags = append(slices.Clip(c.sketch.Tags), string(Negative))
		}
	}
	return c
}

func priorityOf(designed apidesign.Check, main bool) parse.Priority {
	switch {
	case designed.Deep, designed.Outcome == apidesign.Handled, designed.Technique == apidesign.Pairwise:
		return parse.Low
	case main, designed.Technique == apidesign.State, designed.Technique == apidesign.Contract:
		return parse.High
	}
	return parse.Medium
}

func sketchOf(steps []apidesign.Step) Sketch {
	sketch := Sketch{Steps: make([]parse.Step, len(steps)), Actions: make([]Action, len(steps))}
	for i, step := range steps {
		sketch.Steps[i], sketch.Actions[i] = step.Step, Action{step.Action, blanksOf(step.Args)}
	}
	return sketch
}

func blanksOf(data []apidesign.Datum) []Blank {
	var blanks []Blank
	for _, datum := range data {
		blanks = append(blanks, Blank(datum))
	}
	return blanks
}

func callOf(call *apidesign.Call) *Call {
	if call == nil {
		return nil
	}
	return &Call{call.Request, blanksOf(call.Set), call.Body}
}

// readingOf shows the limits that were read from prose. Those of a schema need no reading.
func readingOf(feature apidesign.Feature) Reading {
	reading := Reading{Criterion: feature.Requirement.ID, Text: feature.Requirement.Title, Logic: LogicNone}
	for _, l := range feature.Limits {
		reading.Limits = append(reading.Limits, Limit{Subject: l.Input, Op: l.Op, Value: l.Value, Unit: l.Unit, Kind: Validity, Words: l.Words})
	}
	return reading
}
