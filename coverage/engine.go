package coverage

import (
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
)

// Engine is the built-in [CoverageAnalyzer]. It works by rules, so the same documents and
// options give the same plan, on any number of processors. Build it with [NewEngine].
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
	known, err := consult(ctx, e.options.Domain, documents)
	if err != nil {
		return Plan{}, err
	}
	plan, err := analysis{options: &e.options, names: identities{}, settled: newSettlement(e.options.Answers), known: known}.plan(ctx, documents)
	if err != nil {
		return Plan{}, fmt.Errorf("analyze the requirements: %w", err)
	}
	return plan, nil
}

// analysis is one run of the engine. Its names and its settlement depend on the order in
// which they are asked, so the work that is done side by side never touches them.
type analysis struct {
	options *Options
	names   identities
	settled *settlement
	known   *domain
}

func (a analysis) plan(ctx context.Context, documents []parse.Document) (Plan, error) {
	designed, err := a.designAnswered(ctx, documents)
	if err != nil {
		return Plan{}, err
	}
	prose := slices.Concat(designed...)
	if err := each(ctx, prose, (*task).draftIDs); err != nil {
		return Plan{}, err
	}
	plan := Plan{Documents: documents, Readings: slices.Grow([]Reading(nil), len(prose))}
	var all []*task
	for i, tasks := range designed {
		for _, t := range tasks {
			t.settle(a.names, a.settled)
			plan.Readings = append(plan.Readings, t.readings...)
			plan.Questions = append(plan.Questions, t.questions...)
			plan.Diagnostics = append(plan.Diagnostics, t.diagnostics...)
		}
		plan.Diagnostics = append(plan.Diagnostics, keptInOwnWords(&documents[i], tasks)...)
		operations, err := a.designOperations(ctx, &documents[i], &plan)
		if err != nil {
			return Plan{}, err
		}
		all = append(append(all, tasks...), operations...)
	}
	a.known.place(prose, a.options.Level, a.names, a.settled)
	if err := each(ctx, byRequirement(prose), describe); err != nil {
		return Plan{}, err
	}
	plan.Obligations, plan.Omitted = choose(all, a.options)
	plan.Diagnostics = append(append(plan.Diagnostics, a.known.diagnostics...), a.settled.unused()...)
	a.settled.leaveOutWithdrawn(&plan)
	return plan, nil
}

// designAnswered gives the tasks of each document. It reads a document twice where answers
// apply, since their IDs name the questions that the author's own words raise.
func (a analysis) designAnswered(ctx context.Context, documents []parse.Document) ([][]*task, error) {
	designed, asWritten := make([][]*task, len(documents)), make([][]task, len(documents))
	for i := range documents {
		designed[i] = newTasks(&documents[i], a.options, a.names)
		if a.settled.rewords() {
			for _, t := range designed[i] {
				asWritten[i] = append(asWritten[i], *t)
			}
		}
	}
	if err := a.design(ctx, designed); err != nil {
		return nil, err
	}
	var again [][]*task
	for i, blank := range asWritten {
		changed := false
		var kept []*task
		for k := range blank {
			changed = a.settled.apply(&blank[k], designed[i][k].questions) || changed
			if !a.settled.withdraws(&blank[k]) {
				kept = append(kept, &blank[k])
			}
		}
		if changed || len(kept) < len(blank) {
			designed[i], again = kept, append(again, kept)
		}
	}
	return designed, a.design(ctx, again)
}

// design works on each task alone, then beside the others of its document, and then beside
// those of its requirement.
func (a analysis) design(ctx context.Context, documents [][]*task) error {
	tasks := slices.Concat(documents...)
	if err := each(ctx, tasks, func(t *task) { t.design(); t.takeStance() }); err != nil {
		return err
	}
	if err := each(ctx, documents, findRepeatsAndDenials); err != nil {
		return err
	}
	requirements := byRequirement(tasks)
	return parallel.All(ctx, len(requirements), func(ctx context.Context, i int) error {
		siblings := requirements[i]
		tiers := tiersOf(siblings)
		compareTiers(tiers)
		compareLimits(siblings)
		settleAssumptions(siblings, tiers)
		addForbiddenTransitions(siblings)
		fitSamples(siblings)
		if err := addCombinations(ctx, siblings); err != nil {
			return err
		}
		a.known.offer(siblings)
		return nil
	})
}

// describe gives the settled checks of a requirement their summaries, entries and rows.
func describe(siblings []*task) {
	describeEntries(siblings)
	for _, t := range siblings {
		t.summarise()
		t.describeRows()
	}
}

func each[T any](ctx context.Context, items []T, work func(T)) error {
	return parallel.All(ctx, len(items), func(_ context.Context, i int) error {
		work(items[i])
		return nil
	})
}

// byRequirement gives the tasks of each requirement together.
func byRequirement(tasks []*task) [][]*task {
	var requirements [][]*task
	for start, end := 0, 0; start < len(tasks); start = end {
		for end < len(tasks) && tasks[end].requirement == tasks[start].requirement {
			end++
		}
		requirements = append(requirements, tasks[start:end])
	}
	return requirements
}
