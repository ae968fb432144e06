package service

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// CoverageRequest asks how far some tests cover an input. Its features, cases and job
// count together; with none of them, every obligation is a gap.
type CoverageRequest struct {
	Input
	Settings
	// Features are Gherkin files, and any of the lock files beside them.
	Features []Document      `json:"features,omitempty"`
	Cases    []scenario.Case `json:"cases,omitempty"`
	// Job is the ID of one whose features count.
	Job string `json:"job,omitempty"`
}

// Coverage is the answer to a [CoverageRequest].
type Coverage struct {
	Version int `json:"version"`
	// Covered is true where "qagen check" would pass.
	Covered bool `json:"covered"`
	check.Report
	Questions []coverage.Question `json:"questions"`
}

// Analyze computes what an input obliges to be tested, and which of that the tests do.
// A test counts only where its steps bear it out.
func (s *Service) Analyze(ctx context.Context, request CoverageRequest) (result *Coverage, err error) {
	_, refused := Require(ctx, Generate, Read)
	if request.URL != "" || request.Repository != "" {
		_, refused = Require(ctx, Generate)
	}
	if err := cmp.Or(refused, s.CheckInput(request.Input), s.checkTests(request)); err != nil {
		return nil, err
	}
	request.RulesOnly = request.RulesOnly || !s.Base().Pipeline.Reading.Prose && !s.Base().Pipeline.Reading.Translate
	err = s.Admit(ctx, s.GateFor(request.Input, request.Settings), func() error {
		return InScratch(func(dir string) (err error) {
			if err := s.unpackTests(ctx, request, dir); err != nil {
				return err
			}
			result, err = s.analyze(ctx, request, dir)
			return err
		})
	})
	return result, err
}

func (s *Service) checkTests(request CoverageRequest) error {
	for i, c := range request.Cases {
		if err := checkCase(fmt.Sprintf("cases[%d]", i), c); err != nil {
			return err
		}
	}
	for i, file := range request.Features {
		if path.Ext(file.Name) != ".feature" && !strings.Contains("/"+file.Name, "/.qagen/") {
			return fault.In(fmt.Sprintf("features[%d].name", i), fault.Invalid, "it must end in .feature")
		}
	}
	return s.checkDocuments("features", request.Features)
}

func (s *Service) unpackTests(ctx context.Context, request CoverageRequest, dir string) error {
	if request.Job != "" {
		if err := s.Unpack(ctx, "job", request.Job, dir); err != nil {
			return err
		}
	}
	for i, file := range request.Features {
		if err := writeInside(dir, file.Name, file.Bytes()); err != nil {
			return &fault.Error{Code: fault.Invalid, Field: fmt.Sprintf("features[%d].name", i), Message: "no file can have this name", Cause: err}
		}
	}
	if len(request.Cases) == 0 {
		return nil
	}
	feature := scenario.Feature{Requirement: "cases", Document: "cases", Name: "Cases"}
	for _, c := range request.Cases {
		tags := c.Tags
		if c.Criterion != "" {
			tags = append([]string{c.Criterion}, tags...)
		}
		feature.Scenarios = append(feature.Scenarios, scenario.Scenario{ID: c.ID, Name: c.Title, Tags: tags, Steps: c.AllSteps()})
	}
	output, err := format.Gherkin{}.Format(ctx, format.Input{Features: []scenario.Feature{feature}})
	if err != nil || len(output.Files) == 0 {
		return fault.In("cases", fault.Invalid, "they cannot be written as Gherkin: %v", cmp.Or(err, fmt.Errorf("%v", output.Diagnostics)))
	}
	return writeInside(dir, "request-cases.feature", output.Files[0].Content)
}

func (s *Service) analyze(ctx context.Context, request CoverageRequest, dir string) (*Coverage, error) {
	var options check.Options
	pipeline, inputs, err := s.Prepare(ctx, request.Input, request.Settings, func(config *qagen.Config) {
		if config.Out = dir; config.Steps != nil {
			options.Defines = config.Steps.DefinesAs
		}
	})
	if err != nil {
		return nil, err
	}
	planned, err := pipeline.Plan(ctx, inputs...)
	if err != nil {
		return nil, Explain(ctx, request.Field(), err)
	}
	inventory, err := suite.Read(ctx, dir, planned.Plan)
	if err != nil {
		return nil, unusable(ctx, "features", fmt.Errorf("%s", strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), "")))
	}
	inventory.Diagnostics = aboutUploads(inventory.Diagnostics, dir)
	report, err := check.Run(ctx, planned.Plan, inventory, options)
	if err != nil {
		return nil, err
	}
	for i, finding := range report.Findings {
		report.Findings[i].Hint = withoutCommands(finding.Hint)
	}
	report.Criteria, report.Findings = lists.OrEmpty(report.Criteria), lists.OrEmpty(report.Findings)
	return &Coverage{Version: jsontext.Version, Covered: !report.Failed(), Report: report, Questions: lists.OrEmpty(planned.Plan.Questions)}, nil
}

// aboutUploads lets a feature come without its lock. It then counts by its steps.
func aboutUploads(diagnostics []parse.Diagnostic, dir string) []parse.Diagnostic {
	return slices.DeleteFunc(HideFolder(diagnostics, dir), func(d parse.Diagnostic) bool { return d.Code == "foreign-file" })
}
