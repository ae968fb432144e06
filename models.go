package qagen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/inputs"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/assist"
	"github.com/qagen/qagen/scenario"
)

// ErrFallback is what [Result.Write] gives, and it then writes nothing, where a
// model fell short and NoFallback is set. The result's diagnostics say where.
var ErrFallback = errors.New("the model fell short, and falling back to the rules is turned off")

// Origins counts scenarios by their [scenario.Origin], each row of an outline as one.
type Origins struct {
	Model     int `json:"model"`
	Repaired  int `json:"repaired"`
	Fallback  int `json:"fallback"`
	Kept      int `json:"kept"`
	Suggested int `json:"suggested"`
}

func (o *Origins) add(origin scenario.Origin, count int) {
	switch origin {
	case scenario.Written:
		o.Model += count
	case scenario.Repaired:
		o.Repaired += count
	case scenario.Fallback:
		o.Fallback += count
	case scenario.Kept:
		o.Kept += count
	case scenario.Suggested:
		o.Suggested += count
	}
}

func (r *Result) refusesFallback() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d parse.Diagnostic) bool { return isError(d) && d.Code == scenario.CodeFallback })
}

// connectModels builds the client, and the stages that the configuration gives to it.
func (p *Pipeline) connectModels() error {
	config := &p.config
	client, models := config.Client, config.Models
	var err error
	if client == nil {
		models.Logger = cmp.Or(models.Logger, config.Logger)
		if client, err = config.Plugins.NewClient(models); err != nil {
			return err
		}
	}
	if config.Reading.Prose || config.Reading.Translate {
		if p.reader, err = assist.New(client, config.Reading); err != nil {
			return err
		}
	}
	if len(client.Route(llm.Code).Models) > 0 {
		p.coder = client
	}
	switch {
	case config.Generator != nil:
	case len(client.Route(llm.Write).Models) == 0:
		config.Generator = scenario.RuleGenerator{}
	default:
		writing := config.Writing
		writing.Focus, writing.Max = cmp.Or(writing.Focus, p.emitter.Focus), cmp.Or(writing.Max, config.Coverage.Max)
		if writing.Vocabulary == nil {
			writing.Vocabulary = config.Steps
		}
		if writing.Memory == nil {
			writing.Memory = config.Memory
		}
		if writing.Progress == nil {
			writing.Progress = func(done, total int) { config.Progress(Progress{Stage: StageGenerate, Done: done, Total: total}) }
		}
		config.Generator, err = scenario.NewModelGenerator(client, writing)
	}
	return err
}

// assist has the model read what the rules left of a file. A folder's other files,
// such as its licence, are not sent.
func (p *Pipeline) assist(ctx context.Context, file inputs.File, r reading) (reading, error) {
	barren := errors.Is(r.err, parse.ErrNoRequirements)
	if p.reader == nil || r.err != nil && (!barren || file.Companion) {
		return r, nil
	}
	document, diagnostics, err := p.reader.Read(ctx, r.document)
	if err != nil {
		return r, fmt.Errorf("read %s with a model: %w", file.Name, err)
	}
	r.document, r.diagnostics = document, append(document.RecountSkipped(r.diagnostics), diagnostics...)
	if len(document.Requirements) > 0 {
		r.err = nil
	}
	for _, d := range diagnostics { // If no file is read, errors are all that the user sees.
		if r.err != nil && d.Severity != parse.SeverityNote {
			r.err = fmt.Errorf("%w; with the model, %s", r.err, d.Message)
		}
	}
	return r, nil
}

// inRun gives the stages one budget, and their result its usage.
func inRun(ctx context.Context, inputs []Input, stages func(context.Context, []Input) (*Result, error)) (*Result, error) {
	ctx, run := llm.StartRun(ctx)
	result, err := stages(ctx, inputs)
	if err != nil {
		return nil, err
	}
	result.Usage = run.Usage()
	for _, usage := range result.Usage {
		result.Diagnostics = append(result.Diagnostics, usageDiagnostics(usage)...)
	}
	return result, nil
}

func usageDiagnostics(usage llm.Usage) []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	add := func(severity parse.Severity, code, message string) {
		diagnostics = append(diagnostics, parse.Diagnostic{Severity: severity, Code: code, Message: usage.Model.String() + message})
	}
	if usage.GivenUp != "" {
		add(parse.SeverityWarning, "model-given-up", " kept failing, and got no more calls: "+usage.GivenUp)
	}
	if usage.NotCached != "" {
		add(parse.SeverityWarning, "not-cached", ": replies could not be kept, so another run pays for them again: "+usage.NotCached)
	}
	if slices.Contains(usage.Unsupported, llm.NoTemperature) {
		add(parse.SeverityNote, "unsupported-setting", " takes no temperature, and was asked without one")
	}
	if slices.Contains(usage.Unsupported, llm.NoSchema) {
		add(parse.SeverityNote, "unsupported-setting", " has no structured output, and got the schema in its instructions")
	}
	return diagnostics
}
