package qagen

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// Pipeline runs the four stages. It keeps nothing between runs, and is safe for
// concurrent use. Build it with [New].
type Pipeline struct {
	config  Config
	emitter plugin.Emitter
}

// Parse finds the requirements, and so fills in Result.Plan.Documents.
//
// An input that cannot be read becomes a diagnostic of severity error, and the
// others go on. If none can be read, the error holds an [*InputError] for each.
func (p *Pipeline) Parse(ctx context.Context, inputs ...Input) (*Result, error) {
	result, err := p.readAll(ctx, inputs)
	if err != nil {
		return nil, err
	}
	result.Diagnostics = append(result.Diagnostics, parse.AssignIDs(result.Plan.Documents)...)
	result.Plan.Diagnostics = slices.Clone(result.Diagnostics)
	p.config.Logger.InfoContext(ctx, "parsed", "documents", len(result.Plan.Documents), "diagnostics", len(result.Diagnostics))
	return result, nil
}

// Plan does what [Pipeline.Parse] does, and fills in the rest of Result.Plan.
func (p *Pipeline) Plan(ctx context.Context, inputs ...Input) (*Result, error) {
	result, err := p.Parse(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	p.config.Progress(Progress{Stage: "plan"})
	plan, err := p.config.CoverageAnalyzer.Analyze(ctx, result.Plan.Documents)
	if err != nil {
		return nil, fmt.Errorf("plan the tests: %w", err)
	}
	if plan.Documents == nil {
		plan.Documents = result.Plan.Documents
	}
	result.Diagnostics = append(result.Diagnostics, plan.Diagnostics...)
	plan.Diagnostics = slices.Clone(result.Diagnostics)
	result.Plan = plan
	p.config.Logger.InfoContext(ctx, "planned", "obligations", len(plan.Obligations), "questions", len(plan.Questions))
	return result, nil
}

// Generate does what [Pipeline.Plan] does, and fills in Result.Features and
// Result.Files. It writes nothing. Obligations for which the generator wrote no
// scenario are named in warnings with the code "unmet-obligation".
func (p *Pipeline) Generate(ctx context.Context, inputs ...Input) (*Result, error) {
	result, err := p.Plan(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	p.config.Progress(Progress{Stage: "generate"})
	generated, err := p.config.Generator.Generate(ctx, result.Plan)
	if err != nil {
		return nil, fmt.Errorf("write the scenarios: %w", err)
	}
	result.Features = generated.Features
	result.Diagnostics = slices.Concat(result.Diagnostics, generated.Diagnostics, unmetDiagnostics(result))
	p.config.Logger.InfoContext(ctx, "generated", "features", len(result.Features))

	p.config.Progress(Progress{Stage: "format"})
	input := format.Input{Plan: result.Plan, Features: result.Features}
	if result.Files, err = p.config.Formatter.Format(ctx, input); err != nil {
		return nil, fmt.Errorf("format the scenarios: %w", err)
	}
	if p.emitter.Emit != nil {
		tests, err := p.emitter.Emit(ctx, input)
		if err != nil {
			return nil, fmt.Errorf("emit %s tests: %w", p.emitter.Name, err)
		}
		result.Files = slices.Concat(result.Files, tests)
	}
	result.producer = strings.TrimSpace(p.config.Format + " " + p.emitter.Name + " " + p.emitter.Language)
	result.generated = true
	p.config.Logger.InfoContext(ctx, "formatted", "files", len(result.Files))
	return result, nil
}

// unmetDiagnostics gives one warning for each criterion that has unmet obligations.
func unmetDiagnostics(result *Result) []parse.Diagnostic {
	var criteria []string
	summaries := map[string][]string{}
	for _, obligation := range result.unmet() {
		if summaries[obligation.Criterion] == nil {
			criteria = append(criteria, obligation.Criterion)
		}
		summaries[obligation.Criterion] = append(summaries[obligation.Criterion], obligation.Summary)
	}
	positions := map[string]parse.Position{}
	for _, document := range result.Plan.Documents {
		for _, requirement := range document.Requirements {
			for _, criterion := range requirement.Criteria {
				positions[criterion.ID] = criterion.Position
			}
		}
	}
	var diagnostics []parse.Diagnostic
	for _, id := range criteria {
		diagnostics = append(diagnostics, parse.Diagnostic{
			Position: positions[id], Severity: parse.SeverityWarning, Code: "unmet-obligation",
			Message: fmt.Sprintf("%s has %s with no scenario: %s", id, words.Count(len(summaries[id]), "obligation"), words.Some(summaries[id], 3)),
			Hint:    "the generator must name each obligation in a scenario or in an outline's row",
		})
	}
	return diagnostics
}
