package qagen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/caselist"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// exportedFolder is the folder of features that an export follows. It is empty for any other format.
func (c Config) exportedFolder() string {
	if _, exports := c.Formatter.(format.Exporter); !exports {
		return ""
	}
	return cmp.Or(c.FeaturesDir, c.Out)
}

// export gives the exporter the cases that people keep, with the IDs that they had before.
func (p *Pipeline) export(ctx context.Context, exporter format.Exporter, result *Result, input format.Input) (format.Output, error) {
	cases, err := p.keptCases(ctx, result, input)
	if err != nil {
		return format.Output{}, err
	}
	ledger, err := readLedger(p.config.Out, p.config.FeaturesDir)
	if err != nil {
		return format.Output{}, err
	}
	notes, err := ledger.Identify(ctx, input.Plan, cases)
	if err != nil {
		return format.Output{}, err
	}
	result.Diagnostics = append(result.Diagnostics, notes...)
	if len(cases) > 0 {
		result.caseIDs = ledger.Bytes()
	}
	return exporter.Export(ctx, input, cases)
}

// keptCases are those that the folder of features would have after a run that writes Gherkin.
func (p *Pipeline) keptCases(ctx context.Context, result *Result, input format.Input) ([]scenario.Case, error) {
	dir := p.config.exportedFolder()
	if dir == "" {
		return caselist.Generated(input.Features), nil
	}
	present, err := suite.Read(ctx, dir, input.Plan)
	switch {
	case errors.Is(err, fs.ErrNotExist) && p.config.FeaturesDir != "":
		return nil, fmt.Errorf("the folder of features %s does not exist", dir)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case len(present.Files)+len(present.Deleted)+len(present.Waived) == 0 && !slices.ContainsFunc(present.Diagnostics, isError):
		return caselist.Generated(input.Features), nil
	}
	gherkin, err := format.Gherkin{}.Format(ctx, input)
	if err != nil {
		return nil, err
	}
	request := result.request(dir)
	request.Batches = []suite.Batch{{Producer: "gherkin", Files: gherkin.Files}}
	inventory, err := suite.Foresee(ctx, request)
	if err != nil {
		return nil, err
	}
	cases, notes := caselist.InFolder(inventory, input)
	if generated := len(caselist.Generated(input.Features)); generated != len(cases) { // The summary counts the generated ones.
		notes = append(notes, parse.Diagnostic{
			Severity: parse.SeverityNote, Code: "kept-cases",
			Message: fmt.Sprintf("the export follows the features in %s, so it has %s, not %d", dir, words.Count(len(cases), "case"), generated),
		})
	}
	result.Diagnostics = append(result.Diagnostics, notes...)
	return cases, nil
}

// readLedger takes that of the first folder which has one.
func readLedger(dirs ...string) (*caselist.Ledger, error) {
	for _, dir := range slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" }) {
		root, err := os.OpenRoot(dir)
		var content []byte
		if err == nil {
			content, err = bounded.Records.ReadIn(root, lockfile.CaseIDsFile)
			_ = root.Close() // A folder handle has nothing to flush.
		}
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var ledger *caselist.Ledger
		if err == nil {
			ledger, err = caselist.ParseLedger(content)
		}
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", filepath.Join(dir, lockfile.CaseIDsFile), err)
		}
		return ledger, nil
	}
	return &caselist.Ledger{}, nil
}
