// Package testcode finds where a suite's source spells a locator, and makes the smallest edit
// to it or to a time-out. It reads TypeScript, JavaScript and Python, and never runs them.
//
// An edit is only a proposal: package guard decides whether it may be made. Each error of a
// [Suite] is a refusal, and gives the reason.
package testcode

import (
	"context"
	"fmt"
	"maps"
	"os"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/codefolder"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

// Files maps slash-separated paths, relative to the test folder, to their content.
type Files map[string][]byte

// With gives a copy in which the changed files replace those of the same path.
func (f Files) With(changed Files) Files {
	all := make(Files, len(f))
	maps.Copy(all, f)
	maps.Copy(all, changed)
	return all
}

// Read gives a folder's TypeScript, JavaScript and Python files. It leaves out links, hidden folders and those
// of dependencies and reports. A file that cannot be read is an error, as it may hold an assertion.
func Read(ctx context.Context, dir string) (Files, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("reading the tests: %w", err)
	}
	defer func() { _ = root.Close() }() // Nothing was written.
	sources, diagnostics, err := codefolder.Read(ctx, root.FS(), ".")
	if err != nil {
		return nil, fmt.Errorf("reading the tests: %w", err)
	}
	for _, d := range diagnostics {
		if d.Code == "unreadable" {
			return nil, fmt.Errorf("reading the tests: %s: %s", d.Position.File, d.Message)
		}
	}
	files := Files{}
	for _, source := range sources {
		if codegen.LanguageOf(source.Path) != codegen.Go {
			files[source.Path] = source.Content
		}
	}
	return files, nil
}

var (
	openingComments = lazy.Regexp(`^\x{FEFF}?(?:\s+|(?://|#).*|(?s:/\*.*?\*/|""".*?"""))*`)
	generatedMark   = lazy.Regexp(`(?i)\bdo not edit\b|@generated\b`)
	hypothesisLine  = lazy.Regexp(`(?m)^\x{FEFF}?\s*(//|#) HYPOTHESIS:.*`)
)

// Generated tells whether a file's opening comments say "Do not edit" or "@generated".
func Generated(content []byte) bool {
	return generatedMark.Match(hypothesisLine.ReplaceAll(openingComments.Find(content), nil))
}

// Suite is parsed source. It is not safe for concurrent use.
type Suite struct {
	flow *dataflow.Suite
}

// Parse reads the files. One with a syntax error is refused only when it is needed.
func Parse(files Files) *Suite { return &Suite{flow: dataflow.New(files)} }

// Imports lists, in order, the suite's files that a file loads directly or through others.
// For Python, each conftest.py in its folder or above is among them.
func (s *Suite) Imports(file string) []string { return s.flow.Imports(file) }
