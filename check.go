package qagen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// Check plans the inputs, and tells whether the features in options.Dir cover
// that plan, whoever wrote them. It changes nothing. Gaps are no error: they are
// findings, for which [check.Report.Failed] holds.
func (p *Pipeline) Check(ctx context.Context, options check.Options, inputs ...Input) (check.Report, error) {
	if err := errors.Join(options.Validate(), isFolder(options.Dir)); err != nil {
		return check.Report{}, err
	}
	if options.Defines == nil && p.config.Steps != nil {
		options.Defines = p.config.Steps.DefinesAs
	}
	placed := *p
	placed.config.Out = options.Dir // Documents have the IDs that they were given there.
	result, err := placed.Plan(ctx, inputs...)
	if err != nil {
		return check.Report{}, err
	}
	p.config.Progress(Progress{Stage: StageCheck})
	inventory, err := suite.Read(ctx, options.Dir, result.Plan)
	if err != nil {
		return check.Report{}, err
	}
	return check.Run(ctx, result.Plan, inventory, options)
}

func isFolder(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case err != nil:
		return fmt.Errorf("read the features: %w; name the folder that holds them", err)
	case !info.IsDir():
		return fmt.Errorf("read the features: %s is a file; name its folder", dir)
	}
	return nil
}

// leaveOutCovered takes from the plan what people's own scenarios already test.
func (p *Pipeline) leaveOutCovered(ctx context.Context, result *Result) error {
	if len(p.config.Existing) == 0 {
		return nil
	}
	planned := len(result.Plan.Obligations)
	for _, dir := range p.config.Existing {
		if err := isFolder(dir); err != nil {
			return err
		}
		inventory, err := suite.Read(ctx, dir, result.Plan)
		if err != nil {
			return err
		}
		for _, diagnostic := range inventory.Diagnostics { // What cannot be read covers nothing, and stops nothing.
			diagnostic.Severity = parse.SeverityWarning
			result.Diagnostics = append(result.Diagnostics, diagnostic)
		}
		covered, err := check.CoveredByPeople(ctx, result.Plan, inventory)
		if err != nil {
			return err
		}
		result.Plan.Obligations = slices.DeleteFunc(slices.Clone(result.Plan.Obligations), func(o coverage.Obligation) bool { return covered[o.ID] })
	}
	result.Diagnostics = append(result.Diagnostics, parse.Diagnostic{
		Severity: parse.SeverityNote, Code: "already-covered", Hint: `"qagen check --json" names the scenario for each`,
		Message: fmt.Sprintf("your own scenarios meet %d of %s, so those get none", planned-len(result.Plan.Obligations), words.Count(planned, "obligation")),
	})
	return nil
}
