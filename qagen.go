package qagen

import (
	"context"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// The four stages. [Config] replaces any of them.
type (
	// Parser finds the requirements in one source.
	Parser = parse.Parser
	// CoverageAnalyzer computes what must be tested.
	CoverageAnalyzer = coverage.CoverageAnalyzer
	// Generator writes scenarios for a plan.
	Generator = scenario.Generator
	// Formatter turns features into files.
	Formatter = format.Formatter
)

// Generate turns Markdown or text into Gherkin with the default settings. It
// writes nothing; [Result.Write] does. See [Pipeline.Generate] for its errors.
func Generate(ctx context.Context, inputs ...Input) (*Result, error) {
	pipeline, err := New(Config{})
	if err != nil {
		return nil, err
	}
	return pipeline.Generate(ctx, inputs...)
}
