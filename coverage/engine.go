package coverage

import (
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/parse"
)

// Engine is the built-in [CoverageAnalyzer]. It works by rules, so the same
// documents and options give the same plan. Build it with [NewEngine].
type Engine struct {
	options Options
}

// NewEngine checks the options and returns an engine that keeps a copy of them.
func NewEngine(options Options) (*Engine, error) {
	options, err := options.settled()
	if err != nil {
		return nil, err
	}
	return &Engine{options: options}, nil
}

// Analyze gives each criterion at least one obligation or question. Only a
// cancelled context makes it fail.
func (e *Engine) Analyze(ctx context.Context, documents []parse.Document) (Plan, error) {
	plan := Plan{Documents: documents}
	settled := newSettlement(e.options.Answers)
	names := identities{}
	var all []*task
	for i := range documents {
		tasks, err := e.design(ctx, &documents[i], names, settled)
		if err != nil {
			return Plan{}, fmt.Errorf("analyze %s: %w", documents[i].Path, err)
		}
		for _, t := range tasks {
			t.finish(names, settled)
			plan.Readings = append(plan.Readings, t.readings...)
			plan.Questions = append(plan.Questions, t.questions...)
			plan.Diagnostics = append(plan.Diagnostics, t.diagnostics...)
		}
		plan.Diagnostics = append(plan.Diagnostics, keptInOwnWords(&documents[i], tasks)...)
		operations, err := e.designOperations(ctx, &documents[i], &plan, names, settled)
		if err != nil {
			return Plan{}, fmt.Errorf("analyze %s: %w", documents[i].Path, err)
		}
		all = append(append(all, tasks...), operations...)
	}
	plan.Obligations, plan.Omitted = choose(all, e.options)
	plan.Diagnostics = append(plan.Diagnostics, settled.unused()...)
	return plan, nil
}

// design reads a document twice where answers apply, since their IDs name the
// questions that the author's own words raise.
func (e *Engine) design(ctx context.Context, document *parse.Document, names identities, settled *settlement) ([]*task, error) {
	asWritten := newTasks(document, e.options, names)
	tasks, err := designAll(ctx, asWritten)
	if err != nil {
		return nil, err
	}
	changed := false
	for i, t := range tasks {
		changed = settled.apply(&asWritten[i], t.questions) || changed
	}
	if !changed {
		return tasks, nil
	}
	return designAll(ctx, asWritten)
}

// designAll works on copies of the tasks: each alone, then beside the others.
func designAll(ctx context.Context, blank []task) ([]*task, error) {
	tasks := make([]*task, len(blank))
	for i, t := range blank {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.diagnostics = slices.Clone(t.diagnostics)
		t.design()
		tasks[i] = &t
	}
	findRepeatsAndDenials(tasks)
	for start, end := 0, 0; start < len(tasks); start = end {
		for end < len(tasks) && tasks[end].requirement == tasks[start].requirement {
			end++
		}
		siblings := tasks[start:end]
		compareLimits(siblings)
		settleAssumptions(siblings)
		addForbiddenTransitions(siblings)
		if err := addCombinations(ctx, siblings); err != nil {
			return nil, err
		}
	}
	return tasks, nil
}
