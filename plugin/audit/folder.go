package audit

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/qagen/qagen/internal/codefolder"
	"github.com/qagen/qagen/parse"
)

// ErrNoCode is the error for a folder with nothing to review.
var ErrNoCode = errors.New("there is no Go, Python, TypeScript or JavaScript file")

// Folder reviews a folder's source files. It passes over hidden folders, those of dependencies and
// reports, and links, which a note names. Positions are relative to the folder.
func Folder(ctx context.Context, folder fs.FS, options Options) (Report, error) {
	files, skipped, err := codefolder.Read(ctx, folder, ".")
	if err != nil {
		return Report{}, err
	}
	if len(files) == 0 && !slices.ContainsFunc(skipped, func(d parse.Diagnostic) bool { return d.Severity == parse.SeverityError }) {
		return Report{}, ErrNoCode
	}
	report, err := Review(ctx, files, options)
	if err != nil {
		return Report{}, err
	}
	report.Diagnostics = append(report.Diagnostics, skipped...)
	report.settle()
	return report, nil
}
