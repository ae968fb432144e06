// Package codefolder reads the source files of a folder of tests.
package codefolder

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

const largestFile = 2 << 20

// foreignFolders hold other people's code, data, or what tools made.
var foreignFolders = []string{"node_modules", "vendor", "site-packages", "testdata", "dist", "htmlcov", "playwright-report", "test-results", "allure-report"}

// toolFolders are not worth a mention.
var toolFolders = []string{".git", ".qagen", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"}

// Read gives the source files at or below top, in the order of their paths. It leaves out hidden folders,
// those of dependencies and reports, and links; the diagnostics name them, and what could not be read.
func Read(ctx context.Context, folder fs.FS, top string) ([]format.File, []parse.Diagnostic, error) {
	var files []format.File
	var diagnostics []parse.Diagnostic
	var skipped []string
	err := fs.WalkDir(folder, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case name == ".":
			return err
		case err != nil:
		case entry.IsDir() && slices.Contains(toolFolders, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() && isForeign(folder, name):
			skipped = append(skipped, name+"/")
			return fs.SkipDir
		case entry.IsDir():
		case !entry.Type().IsRegular() || strings.HasSuffix(name, ".min.js"):
			skipped = append(skipped, name)
		case codegen.LanguageOf(name) != "":
			var content []byte
			if content, err = readSource(folder, name); err == nil {
				files = append(files, format.File{Path: name, Content: content})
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
