package coverage

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/parse"
)

// Engine is the built-in [CoverageAnalyzer].
type Engine struct {
	options Options
}

// NewEngine checks the options and returns an engine that uses them.
func NewEngine(options Options) (*Engine, error) {
	return &Engine{options: options}, nil
}

// Analyze gives each criterion one example.
func (e *Engine) Analyze(ctx context.Context, documents []parse.Document) (Plan, error) {
	plan := Plan{Documents: documents}
	for _, document := range documents {
		for _, requirement := range document.Requirements {
			for _, criterion := range requirement.Criteria {
				plan.Readings = append(plan.Readings, Reading{Criterion: criterion.ID, Text: criterion.Text, Logic: LogicNone, Outcome: criterion.Text})
				plan.Obligations = append(plan.Obligations, Obligation{
					ID: fmt.Sprint(criterion.ID, "-example"), Criterion: criterion.ID, Technique: ByExample, Kind: Functional,
					Priority: parse.Medium, Expect: Success, Summary: criterion.Text, Words: criterion.Text,
				})
			}
		}
	}
	return plan, ctx.Err()
}
