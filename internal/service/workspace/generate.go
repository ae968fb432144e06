package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// GenerateRequest asks qagen to write the scenarios itself.
type GenerateRequest struct {
	Scope
	Format string `json:"format,omitempty" jsonschema:"gherkin, markdown, json, or an export: testrail, xray, zephyr, azure, qase, csv or xlsx. Default: the project's, which is usually gherkin."`
	Type   string `json:"type,omitempty" jsonschema:"Also write runnable tests: unit, integration, system or e2e. Steps that qagen cannot write are marked qagen:unwritten, for you to fill in."`
	Lang   string `json:"lang,omitempty" jsonschema:"The language of those tests: go, python or typescript. Default: go, and typescript for e2e."`
	DryRun bool   `json:"dryRun,omitempty" jsonschema:"Give the diff of each file, and change nothing."`
	Definitions
}

// Generated is the answer to a [GenerateRequest].
type Generated struct {
	Summary     string       `json:"summary"`
	Written     bool         `json:"written" jsonschema:"True where the folder was brought up to date."`
	Files       []File       `json:"files"`
	Questions   []Question   `json:"questions" jsonschema:"What cannot be tested as written."`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// File is a generated file. A long one comes in several parts.
type File struct {
	Path      string `json:"path"`
	Content   string `json:"content,omitempty" jsonschema:"Set where the file goes to no folder."`
	Diff      string `json:"diff,omitempty" jsonschema:"Set in a dry run."`
	Continued bool   `json:"continued,omitempty" jsonschema:"True where this only adds to the text of the entry before."`
}

// Generate is "qagen generate". For inline text with no folder named, it gives the files' content and writes nothing.
func (w *Workspace) Generate(ctx context.Context, request GenerateRequest) (generated Generated, err error) {
	if _, err := service.Require(ctx, service.Generate); err != nil {
		return generated, err
	}
	settings := service.Settings{Level: request.Level, Format: request.Format, Type: request.Type, Lang: request.Lang}
	err = w.within(ctx, request.Source, settings, func(v *visit) error {
		if _, err := v.loadSteps(ctx, request.Definitions); err != nil {
			return err
		}
		if err := v.findExisting(); err != nil {
			return err
		}
		if v.root != nil && v.project.Features != "" {
			if name, err := v.root.features("the setting features", v.project.Features); err == nil { // Only an export uses it.
				v.config.FeaturesDir = v.root.onDisk(name)
			}
		}
		result, err := v.run(ctx, (*qagen.Pipeline).Generate)
		if err != nil {
			return err
		}
		for i, file := range result.Files { // Some formats name the documents.
			if utf8.Valid(file.Content) {
				result.Files[i].Content = []byte(v.root.shown(string(file.Content)))
			}
		}
		var report suite.Report
		outcome := "nothing was written, since no folder was named"
		if len(v.source.Paths) == 0 && request.Out == "" {
			for _, file := range result.Files {
				if !utf8.Valid(file.Content) {
					return fault.In("format", fault.Invalid, "%s is no text, so it needs a folder; name one as out, or choose the format csv", file.Path)
				}
				generated.Files = append(generated.Files, inParts(string(file.Content), func(part string) File { return File{Path: file.Path, Content: part} })...)
			}
		} else {
			if report, err = v.write(ctx, result, func(r *suite.Request) { r.DryRun = request.DryRun }); err != nil {
				return err
			}
			generated.Written, generated.Files, outcome = !request.DryRun, v.files(report, request.DryRun), v.outcome(report, request.DryRun)
		}
		summary := result.Summary()
		generated.Questions, generated.Diagnostics = v.questions(result.Plan, nil), v.diagnostics(result.Diagnostics, report.Diagnostics)
		generated.Summary = withErrors(fmt.Sprintf("%s, %s, %s; %s", words.Count(summary.Requirements, "requirement"),
			words.Count(summary.Scenarios, "scenario"), words.Count(summary.Questions, "question"), outcome), generated.Diagnostics)
		return nil
	})
	return generated, err
}

func (v *visit) findExisting() error {
	if v.root == nil {
		return nil
	}
	for _, given := range v.project.Existing {
		name, err := v.root.features("the setting only-gaps", given)
		if err == nil {
			_, err = v.root.existing("the setting only-gaps", name)
		}
		if err != nil {
			return err
		}
		v.config.Existing = append(v.config.Existing, v.root.onDisk(name))
	}
	return nil
}

func (v *visit) write(ctx context.Context, result *qagen.Result, adjust func(*suite.Request)) (suite.Report, error) {
	request, err := result.Request(v.config.Out)
	if errors.Is(err, qagen.ErrFallback) {
		return suite.Report{}, fault.New(fault.Unavailable, "%s, so nothing was written; write the scenarios yourself, with verify", err)
	} else if err != nil {
		return suite.Report{}, err
	}
	adjust(&request)
	report, err := suite.Write(ctx, request)
	if err != nil {
		return report, cmp.Or[error](ctx.Err(), fault.In("out", fault.Unusable, "%s", err))
	}
	if v.project.Record != nil && !request.DryRun && cmp.Or(v.config.Format, "gherkin") == "gherkin" {
		if err := v.project.Record(ctx, request.Dir); err != nil { // The features are written, and stand.
			report.Diagnostics = append(report.Diagnostics, parse.Diagnostic{Severity: parse.SeverityWarning, Code: scenario.CodeMemoryFailed, Message: err.Error()})
		}
	}
	return report, nil
}

// files gives the same list when a call is repeated for its next page, so only the summary says what changed.
func (v *visit) files(report suite.Report, dryRun bool) []File {
	var files []File
	for _, change := range report.Changes {
		name := path.Join(v.out, change.Path)
		switch {
		case dryRun:
			files = append(files, inParts(v.root.shown(change.Diff), func(part string) File { return File{Path: name, Diff: part} })...)
		case change.Status != suite.Removed:
			files = append(files, File{Path: name})
		}
	}
	return files
}

func (v *visit) outcome(report suite.Report, dryRun bool) string {
	var parts []string
	for _, status := range []suite.Status{suite.Created, suite.Updated, suite.Removed, suite.Conflict, suite.Orphaned, suite.Edited, suite.Unchanged} {
		var names []string
		for _, change := range report.Changes {
			if change.Status == status {
				names = append(names, change.Path)
			}
		}
		if len(names) > 0 && status == suite.Unchanged {
			parts = append(parts, fmt.Sprintf("%d %s", len(names), status))
		} else if len(names) > 0 {
			parts = append(parts, fmt.Sprintf("%d %s (%s)", len(names), status, words.Some(names, 3)))
		}
	}
	text := fmt.Sprintf("files in %s/: %s", v.out, cmp.Or(strings.Join(parts, ", "), "none"))
	if dryRun {
		return "dry run, " + text
	}
	return text
}

func inParts(text string, file func(part string) File) []File {
	var files []File
	for i, part := range Parts(text) {
		files = append(files, file(part))
		files[i].Continued = i > 0
	}
	return files
}
