// Package storefeed fills a store from a project's files: folders of features,
// patterns, the results of runs, and exports.
package storefeed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/store"
)

// Feed saves what it reads under one project.
type Feed struct {
	Store   *store.Store
	Project string
	// Root is the project's folder, to which stored paths are relative.
	Root string
	// Report grows with each call.
	Report Report
}

// Report counts what was saved.
type Report struct {
	store.Totals
	// Fates counts the cases of feature files, with those that were found to be deleted.
	Fates map[store.Fate]int `json:"fates,omitempty"`
	// Dropped counts the generated cases that went with their requirement, and left the store.
	Dropped int `json:"dropped"`
	// Caught counts the cases that failed in a run.
	Caught      int                `json:"caught"`
	Diagnostics []parse.Diagnostic `json:"diagnostics"`
}

// Path is [Feed.File] for a file on disk. An export may have any size there, since it is a store's backup.
func (f *Feed) Path(ctx context.Context, name string) error {
	content, err := bounded.Records.ReadFile(name)
	if err == nil {
		return f.File(ctx, name, content)
	}
	if info, missing := os.Stat(name); missing != nil || !info.Mode().IsRegular() || !errors.Is(err, bounded.Records) {
		return err
	}
	file, failure := os.Open(name)
	if failure != nil {
		return failure
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	if failure = f.export(ctx, bounded.Records.Lines(file)); errors.Is(failure, store.ErrNotExport) {
		return err
	}
	return failure
}

func (f *Feed) export(ctx context.Context, reader io.Reader) error {
	totals, err := f.Store.Import(ctx, reader)
	f.Report.Cases += totals.Cases
	f.Report.Patterns += totals.Patterns
	f.Report.Runs += totals.Runs
	return err
}

// File reads an export, the output of "qagen run --json", or patterns.
func (f *Feed) File(ctx context.Context, name string, content []byte) error {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	if err := f.export(ctx, bytes.NewReader(content)); !errors.Is(err, store.ErrNotExport) {
		return err
	}
	var keys map[string]json.RawMessage
	if json.Unmarshal(content, &keys) == nil && keys["scenarios"] != nil {
		return f.run(ctx, name, content)
	}
	return f.patterns(ctx, content)
}

// within gives the slash-separated path of a folder from the root.
func (f *Feed) within(dir string) (string, error) {
	root, err := filepath.Abs(f.Root)
	if err != nil {
		return "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(root, dir); err == nil {
		dir = relative
	}
	return filepath.ToSlash(dir), nil
}

// stored lists the project's cases in a file or a folder.
func (f *Feed) stored(ctx context.Context, name string) (cases []store.Case, err error) {
	for c, err := range f.Store.Cases().All(ctx, store.Filter{Project: f.Project, Path: name}) {
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}
