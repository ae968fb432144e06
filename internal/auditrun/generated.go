package auditrun

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/codefolder"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
)

// mostAfterGeneration keeps the findings in old code from burying what a generation has to say.
const mostAfterGeneration = 20

// Generated reviews the tests that a generation wrote to a folder, as they now stand: all code in each
// top-level folder that has one of the paths. Every finding is a warning, since the generation itself
// succeeded. The errors come first, and a note counts those past the first 20. Positions are relative to the folder.
func Generated(ctx context.Context, folder fs.FS, paths []string, options audit.Options) ([]parse.Diagnostic, error) {
	var files []format.File
	var findings []parse.Diagnostic
	for _, top := range topsOf(paths) {
		found, unread, err := codefolder.Read(ctx, folder, top)
		if err != nil {
			return nil, err
		}
		files, findings = append(files, found...), append(findings, unread...)
	}
	if len(files) == 0 {
		return nil, nil
	}
	report, err := audit.Review(ctx, files, options)
	if err != nil {
		return nil, err
	}
	findings = append(findings, report.Diagnostics...)
	var warnings []parse.Diagnostic
	for _, severity := range []parse.Severity{parse.SeverityError, parse.SeverityWarning} {
		for _, finding := range findings {
			if finding.Severity == severity {
				finding.Severity = parse.SeverityWarning
				warnings = append(warnings, finding)
			}
		}
	}
	if more := len(warnings) - mostAfterGeneration; more > 0 {
		warnings = append(warnings[:mostAfterGeneration], parse.Diagnostic{
			Severity: parse.SeverityNote, Code: "more-findings", Message: fmt.Sprintf("the audit has %s more", words.Count(more, "finding")), Hint: `"qagen audit" lists them all`,
		})
	}
	return warnings, nil
}

func topsOf(paths []string) []string {
	var tops []string
	for _, name := range paths {
		if top, _, _ := strings.Cut(path.Clean(name), "/"); codegen.LanguageOf(name) != "" {
			tops = append(tops, top)
		}
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}
