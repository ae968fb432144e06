package qagen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/assist"
	"github.com/qagen/qagen/plugin"
)

// Pipeline runs the four stages. It keeps nothing between runs, and is safe for
// concurrent use. Build it with [New].
type Pipeline struct {
	config  Config
	emitter plugin.Emitter
	// reader is nil unless a model helps with reading.
	reader *assist.Reader
	// coder is nil unless a model writes code.
	coder *llm.Client
}

// Parse finds the requirements, and so fills in Result.Plan.Documents.
//
// An input that cannot be read becomes a diagnostic of severity error, and the
// others go on. If none can be read, the error holds an [*InputError] for each.
func (p *Pipeline) Parse(ctx context.Context, inputs ...Input) (*Result, error) {
	return inRun(ctx, inputs, p.parse)
}

func (p *Pipeline) parse(ctx context.Context, inputs []Input) (*Result, error) {
	result, err := p.readAll(ctx, inputs)
	if err != nil {
		return nil, err
	}
	var earlier []parse.Naming
	if dir := cmp.Or(p.config.exportedFolder(), p.config.Out); dir != "" {
		earlier = lockfile.Namings(dir, result.onDisk)
	}
	result.Diagnostics = append(result.Diagnostics, result.assignIDs(earlier)...)
	result.Plan.Diagnostics = slices.Clone(result.Diagnostics)
	p.config.Logger.InfoContext(ctx, "parsed", "documents", len(result.Plan.Documents), "diagnostics", len(result.Diagnostics))
	return result, nil
}

// assignIDs names a document of a confined folder as a run in that folder would, since a key can come from a parent's name.
func (r *Result) assignIDs(earlier []parse.Naming) []parse.Diagnostic {
	for i, naming := range earlier {
		earlier[i].Path = cmp.Or(r.within[naming.Path], naming.Path)
	}
	documents := r.Plan.Documents
	paths := make([]string, len(documents))
	for i, document := range documents {
		paths[i], documents[i].Path = document.Path, cmp.Or(r.within[document.Path], document.Path)
	}
	diagnostics := parse.AssignIDs(documents, earlier...)
	for i := range documents {
		documents[i].Path = paths[i]
	}
	return diagnostics
}

// Plan does what [Pipeline.Parse] does, and fills in the rest of Result.Plan.
// Criteria that the analyzer gave neither an obligation nor a question are named
// in warnings with the code "unplanned-criterion".
func (p *Pipeline) Plan(ctx context.Context, inputs ...Input) (*Result, error) {
	return inRun(ctx, inputs, p.plan)
}

func (p *Pipeline) plan(ctx context.Context, inputs []Input) (*Result, error) {
	result, err := p.parse(ctx, inputs)
	if err != nil {
		return nil, err
	}
	p.config.Progress(Progress{Stage: StagePlan})
	plan, err := p.config.CoverageAnalyzer.Analyze(ctx, result.Plan.Documents)
	if err != nil {
		return nil, fmt.Errorf("plan the tests: %w", err)
	}
	if len(plan.Documents) == 0 {
		plan.Documents = result.Plan.Documents
	}
	unplanned := unplannedDiagnostics(result.Plan.Documents, plan)
	result.unplanned = len(unplanned)
	result.Diagnostics = slices.Concat(result.Diagnostics, plan.Diagnostics, unplanned)
	plan.Diagnostics = slices.Clone(result.Diagnostics)
	result.Plan = plan
	p.config.Logger.InfoContext(ctx, "planned", "obligations", len(plan.Obligations), "questions", len(plan.Questions))
	return result, nil
}

// Generate does what [Pipeline.Plan] does, and fills in Result.Features and
// Result.Files. It writes nothing. Obligations for which the generator wrote no
// scenario are named in warnings with the code "unmet-obligation", and names
// that repeat in a feature with "duplicate-scenario". Where a model fell short
// and NoFallback forbids that, the result has failed and has no Files.
func (p *Pipeline) Generate(ctx context.Context, inputs ...Input) (*Result, error) {
	return inRun(ctx, inputs, p.generate)
}

func (p *Pipeline) generate(ctx context.Context, inputs []Input) (*Result, error) {
	result, err := p.plan(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if err := p.leaveOutUnsuited(result); err != nil {
		return nil, err
	}
	if err := p.leaveOutCovered(ctx, result); err != nil {
		return nil, err
	}
	p.config.Progress(Progress{Stage: StageGenerate})
	generated, err := p.config.Generator.Generate(ctx, result.Plan)
	if err != nil {
		return nil, fmt.Errorf("write the scenarios: %w", err)
	}
	if generated, err = p.enrich(ctx, result, generated); err != nil {
		return nil, err
	}
	sharedNames, err := sharedNameDiagnostics(ctx, generated.Features)
	if err != nil {
		return nil, err
	}
	result.Features, result.refresh = generated.Features, p.config.Refresh
	result.Diagnostics = slices.Concat(result.Diagnostics, generated.Diagnostics, unmetDiagnostics(result), sharedNames)
	p.config.Logger.InfoContext(ctx, "generated", "features", len(result.Features))
	if result.refusesFallback() {
		return result, nil
	}

	p.config.Progress(Progress{Stage: StageFormat})
	if err := p.format(ctx, result); err != nil {
		return nil, err
	}
	result.generated = true
	p.config.Logger.InfoContext(ctx, "formatted", "files", len(result.Files))
	return result, nil
}

func (p *Pipeline) format(ctx context.Context, result *Result) error {
	input := format.Input{Plan: result.Plan, Features: result.Features}
	var formatted format.Output
	var err error
	if exporter, exports := p.config.Formatter.(format.Exporter); exports {
		formatted, err = p.export(ctx, exporter, result, input)
	} else {
		formatted, err = p.config.Formatter.Format(ctx, input)
	}
	if err != nil {
		return fmt.Errorf("format the scenarios: %w", err)
	}
	result.addOutput(p.config.Format, formatted)
	if data := p.config.TestData; data.Source != nil && data.Fixtures {
		fixtures, err := p.fixtureFiles(ctx, input)
		if err != nil {
			return fmt.Errorf("make the test data: %w", err)
		}
		result.addOutput("test data", fixtures)
	}
	return p.emit(ctx, result, plugin.Input{Input: input, Files: formatted.Files})
}
