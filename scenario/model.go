package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/llm"
)

// CodeFallback is the code of the diagnostic that says what the rules wrote in a
// model's place, and why.
const CodeFallback = "model-fallback"

// ModelOptions configure a [ModelGenerator]. The zero value is ready to use.
type ModelOptions struct {
	// Prompts holds templates that replace those of the same name in [Prompts]. It may be nil.
	Prompts fs.FS
	// BatchSize is the most scenarios and outlines in one question, up to 8, which is
	// the default. A small model mixes them up, and does better with 1.
	BatchSize int
	// Suggestions is the most ideas beyond the obligations for one requirement, up
	// to 10. It defaults to 2; a negative number asks for none. A plan that a cap or
	// a filter has thinned gets none.
	Suggestions int
	// Max is the most test cases that suggestions may fill a suite up to, and 0 is no limit.
	// It never costs an obligation its scenario.
	Max int
	// Vocabulary and Memory give the model the project's nearest steps, and past
	// cases and patterns like each criterion. Either may be nil.
	Vocabulary Vocabulary
	Memory     Memory
	// Focus is a sentence for the model on what the tests look at, such as what a person sees.
	Focus string
	// NoFallback gives each [CodeFallback] diagnostic the severity error.
	NoFallback bool
	// Progress is told how many questions to the model are settled. Calls for one
	// plan never overlap. It may be nil.
	Progress func(done, total int)
}

// ModelGenerator is a [Generator] whose scenarios a model words, and the checks of
// [Verify] prove. It meets every obligation, whatever the model does.
//
// The values of an outline, the tags and the IDs stay the engine's. So do whole
// scenarios that must not be reworded: those of an API, the author's own
// Given/When/Then, manual checks, and those with a table or a doc string.
type ModelGenerator struct {
	client  *llm.Client
	options ModelOptions
	write   promptPair[writeData]
	suggest promptPair[suggestData]
}

// NewModelGenerator checks the options and the templates. The client needs a
// route for [llm.Write].
func NewModelGenerator(client *llm.Client, options ModelOptions) (*ModelGenerator, error) {
	switch {
	case client == nil || len(client.Route(llm.Write).Models) == 0:
		return nil, errors.New(`no model is named for the task "write"`)
	case options.Suggestions > mostSuggestions:
		return nil, fmt.Errorf("the number of suggestions is %d; it must be at most %d", options.Suggestions, mostSuggestions)
	case options.Max < 0:
		return nil, fmt.Errorf("the most test cases is %d; it must be positive, or 0 for no limit", options.Max)
	case options.BatchSize < 0 || options.BatchSize > mostCases:
		return nil, fmt.Errorf("the size of a batch is %d; it must be from 1 to %d, or 0 for the default", options.BatchSize, mostCases)
	}
	options.Suggestions, options.BatchSize = cmp.Or(options.Suggestions, 2), cmp.Or(options.BatchSize, mostCases)
	g := &ModelGenerator{client: client, options: options}
	var err error
	if g.write, err = loadPair(options.Prompts, "write", sampleWrite); err != nil {
		return nil, err
	}
	if g.suggest, err = loadPair(options.Prompts, "suggest", sampleSuggest); err != nil {
		return nil, err
	}
	return g, nil
}

// Generate asks for each requirement's scenarios in batches that fit the context.
// What fails the checks is asked for once more, with its faults, and is then left to
// the rules. Each scenario's Origin says which it was. The same replies give the
// same suite. It fails only where [llm.IsFatal] holds, or the context ends.
func (g *ModelGenerator) Generate(ctx context.Context, plan coverage.Plan) (Suite, error) {
	suite, err := RuleGenerator{}.Generate(ctx, plan)
	if err != nil {
		return Suite{}, err
	}
	index := indexPlan(plan)
	var rewrites []*rewrite
	for i := range suite.Features {
		rewrites = append(rewrites, newRewrite(g, index, &suite.Features[i]))
	}
	suite.Diagnostics = append(suite.Diagnostics, g.recall(ctx, rewrites)...)
	var jobs []func(context.Context) error
	for _, r := range rewrites {
		for _, batch := range r.batches(r.drafts) {
			jobs = append(jobs, func(ctx context.Context) error { return r.settle(ctx, batch) })
		}
		if g.options.Suggestions > 0 && len(plan.Omitted) == 0 && r.scope.Operation == nil {
			jobs = append(jobs, r.askForIdeas)
		}
	}
	if err := g.run(ctx, jobs); err != nil {
		return Suite{}, err
	}
	for _, r := range rewrites {
		r.finish()
	}
	unifySteps(suite.Features)
	suite.Diagnostics = append(suite.Diagnostics, g.report(rewrites)...)
	if g.options.Max > 0 {
		keepSuggestions(suite.Features, g.options.Max-len(plan.Obligations))
	}
	return suite, nil
}

func (g *ModelGenerator) run(ctx context.Context, jobs []func(context.Context) error) error {
	var reporting sync.Mutex
	done := 0
	report := func(more int) {
		reporting.Lock()
		defer reporting.Unlock()
		if done += more; g.options.Progress != nil {
			g.options.Progress(done, len(jobs))
		}
	}
	report(0)
	return parallel.Each(ctx, len(jobs), g.client.Concurrency(), func(ctx context.Context, i int) error {
		defer report(1)
		return jobs[i](ctx)
	})
}

// endsRun tells whether an error must not be hidden behind the rules' scenarios.
func endsRun(ctx context.Context, err error) bool {
	return err != nil && (llm.IsFatal(err) || ctx.Err() != nil)
}
