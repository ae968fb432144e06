package review

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/caselist"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// gherkin is the format that people edit, and so that every review has.
const gherkin = "gherkin"

func (r *Reviews) work(ctx context.Context, task jobs.Task) (outcome jobs.Outcome, err error) {
	o, err := service.Payload[order](task)
	if err != nil {
		return outcome, err
	}
	o.State.Origin = cmp.Or(o.State.Origin, task.ID)
	err = service.InScratch(func(dir string) error {
		result, err := r.generate(ctx, o, dir, task.Emit)
		if err != nil {
			return err
		}
		kept, badState := json.Marshal(o.State)
		files, unreadable := service.ReadFiles(os.DirFS(dir))
		outcome.Files = slices.Concat(files, []jobs.File{{Path: service.RequestFile, Content: kept}})
		outcome.Result, err = json.Marshal(result)
		return cmp.Or(badState, unreadable, err)
	})
	return outcome, err
}

func (r *Reviews) generate(ctx context.Context, o order, dir string, emit func(jobs.Event)) (Result, error) {
	if err := r.fill(ctx, dir, o); err != nil {
		return Result{}, err
	}
	request := o.State.Request
	request.Format = gherkin
	written, generated, err := r.service.GenerateInFolder(ctx, request, dir, emit, func(config *qagen.Config) { config.Out = dir })
	if err != nil {
		return Result{}, err
	}
	if len(o.Accepted) > 0 {
		if _, err := suite.Accept(ctx, dir, suite.Selection{IDs: o.Accepted}); err != nil {
			return Result{}, cmp.Or(ctx.Err(), error(fault.In("accepted", fault.Unusable, "only a scenario that is edited or stale can be accepted")))
		}
		// The decision answers those warnings. Each scenario says for itself whether it is still stale.
		written.Diagnostics = slices.DeleteFunc(written.Diagnostics, func(d parse.Diagnostic) bool { return d.Code == "stale-scenario" })
	}
	found, err := survey(ctx, dir, generated.Plan)
	if err != nil {
		return Result{}, err
	}
	diagnostics := written.Diagnostics
	if cmp.Or(o.State.Request.Format, gherkin) != gherkin {
		more, err := r.convert(ctx, o.State.Request, dir, generated, found)
		if err != nil {
			return Result{}, err
		}
		diagnostics = append(diagnostics, more...)
	}
	return Result{
		Version: jsontext.Version, Origin: o.State.Origin, Revision: o.State.Revision, Summary: found.report.Summary,
		Requirements: found.requirements(o.State), Diagnostics: lists.OrEmpty(service.HideFolder(diagnostics, dir)), Metadata: written.Metadata,
	}, nil
}

// fill gives a folder the files of the review that is revised, with the edits.
func (r *Reviews) fill(ctx context.Context, dir string, o order) error {
	if o.Base == "" {
		return nil
	}
	if err := r.service.Unpack(ctx, "id", o.Base, dir); err != nil {
		return err
	}
	for name, content := range o.Edited { // Each name is that of one of the job's files.
		if err := os.WriteFile(filepath.Join(dir, filepath.FromSlash(name)), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// convert writes the scenarios in the request's own format too, and asks no model to word them again.
func (r *Reviews) convert(ctx context.Context, request service.Request, dir string, generated *qagen.Result, found folder) ([]parse.Diagnostic, error) {
	request.Type, request.Lang, request.TestData = "", "", "none"
	pipeline, inputs, err := r.service.Prepare(ctx, request.Input, request.Settings, func(config *qagen.Config) {
		features := generated.Features
		if named, err := config.Plugins.Formatter(request.Format); err == nil && !isExporter(named.Formatter) {
			features = withEdits(generated, found.inventory) // An exporter reads the folder by itself.
		}
		config.Out, config.Generator, config.Steps, config.Memory = dir, finished(features), nil, nil
	})
	if err != nil {
		return nil, err
	}
	converted, err := pipeline.Generate(ctx, inputs...)
	if err != nil {
		return nil, service.Explain(ctx, request.Field(), err)
	}
	report, err := converted.Write(ctx, dir)
	fresh := slices.DeleteFunc(converted.Diagnostics[len(converted.Plan.Diagnostics):], func(d parse.Diagnostic) bool {
		return d.Code == "unmet-obligation" || slices.Contains(generated.Diagnostics, d)
	})
	return append(fresh, report.Diagnostics...), err
}

func isExporter(formatter format.Formatter) bool {
	_, exports := formatter.(format.Exporter)
	return exports
}

// finished is a generator whose features are written already.
type finished []scenario.Feature

func (f finished) Generate(context.Context, coverage.Plan) (scenario.Suite, error) {
	return scenario.Suite{Features: f}, nil
}

// withEdits gives each feature that a person has changed the cases of its file.
func withEdits(generated *qagen.Result, inventory suite.Inventory) []scenario.Feature {
	changed := map[string]bool{}
	for _, file := range inventory.Files {
		for _, standing := range file.Scenarios {
			for _, tag := range file.Feature.Tags {
				changed[tag] = changed[tag] || standing.Author != suite.Generated
			}
		}
	}
	cases, _ := caselist.InFolder(inventory, format.Input{Plan: generated.Plan, Features: generated.Features})
	kept := map[string][]scenario.Scenario{}
	for _, c := range cases {
		kept[c.Requirement] = append(kept[c.Requirement], scenario.Scenario{
			ID: c.ID, Criterion: c.Criterion, Name: c.Title, Description: c.Description, Kind: c.Kind, Priority: c.Priority,
			Source: c.Source, Tags: c.Tags, Steps: c.AllSteps(), Data: c.Data, Obligations: c.Obligations,
		})
	}
	features := slices.Clone(generated.Features)
	for i := range features {
		if f := &features[i]; changed[f.Requirement] {
			f.Background, f.Rules, f.Scenarios = nil, nil, kept[f.Requirement]
		}
	}
	return features
}
