package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// ErrNoCode is the error for a folder with nothing to review.
var ErrNoCode = errors.New("there is no Go, Python, TypeScript or JavaScript file")

const largestFile = 2 << 20

// foreignFolders hold other people's code, data, or what tools made.
var foreignFolders = strings.Fields("node_modules vendor site-packages testdata dist htmlcov playwright-report test-results allure-report")

// toolFolders are not worth a mention.
var toolFolders = setOf(".git .qagen __pycache__ .pytest_cache .mypy_cache .ruff_cache")

// Folder reviews the files that [Read] finds. Its positions are relative to the folder.
func Folder(ctx context.Context, folder fs.FS, options Options) (Report, error) {
	files, skipped, err := Read(folder)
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

// Read gives a folder's source files in the order of their paths. It leaves out hidden folders,
// those of dependencies and reports, and links; the diagnostics name them, and what could not be read.
func Read(folder fs.FS) ([]File, []parse.Diagnostic, error) { return readFrom(folder, ".") }

func readFrom(folder fs.FS, top string) ([]File, []parse.Diagnostic, error) {
	var files []File
	var diagnostics []parse.Diagnostic
	var skipped []string
	err := fs.WalkDir(folder, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil:
		case entry.IsDir() && (toolFolders[entry.Name()]):
			return fs.SkipDir
		case entry.IsDir() && isForeign(folder, name):
			skipped = append(skipped, name+"/")
			return fs.SkipDir
		case entry.IsDir():
		case !entry.Type().IsRegular() || strings.HasSuffix(name, ".min.js"):
			skipped = append(skipped, name)
		case LanguageOf(name) != "":
			var content []byte
			if content, err = readSource(folder, name); err == nil {
				files = append(files, File{Path: name, Content: content})
			}
		}
		if err != nil {
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: parse.Position{File: name}, Severity: parse.SeverityError, Code: "unreadable", Message: "this was not reviewed: " + err.Error(),
			})
		}
		return nil
	})
	if len(skipped) > 0 {
		diagnostics = append(diagnostics, parse.Diagnostic{
			Severity: parse.SeverityNote, Code: "not-reviewed",
			Message: "passed over dependencies, reports, hidden folders and links: " + words.Some(skipped, 8),
		})
	}
	return files, diagnostics, err
}

func isForeign(folder fs.FS, name string) bool {
	_, err := fs.Stat(folder, path.Join(name, "pyvenv.cfg"))
	return err == nil || strings.HasPrefix(path.Base(name), ".") || slices.Contains(foreignFolders, path.Base(name))
}

func readSource(folder fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(folder, name); err == nil && info.Size() > largestFile {
		return nil, fmt.Errorf("it is larger than %d MiB", largestFile>>20)
	}
	return fs.ReadFile(folder, name)
}
