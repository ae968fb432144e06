package suiterun

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/sandbox"
)

//go:embed static/*.cjs static/*.py
var static embed.FS

// job is one start of a runner.
type job struct {
	// list asks only for the tests' names.
	list bool
	// only is nil for all tests.
	only []testKey
	// ignored are files that an earlier suite has run.
	ignored []string
	repeat  int
	// shard counts from 0, and takes every shards-th file.
	shard, shards int
}

// driver knows how to start one runner.
type driver interface {
	// jobs divides a job into rounds, whose jobs run at once.
	jobs(whole job) [][]job
	// command writes what the job needs into the scratch folder.
	command(work job, scratch string) (sandbox.Command, error)
}

func newDriver(suite Suite, options Options) (driver, error) {
	if suite.Runner == Pytest {
		return newPytest(suite, options)
	}
	return newPlaywright(suite, options)
}

// newScratch makes a folder for a job's scripts, settings and output.
func newScratch() (string, error) {
	scratch, err := os.MkdirTemp("", "qagen-run-")
	if err != nil {
		return "", err
	}
	return ospath.Real(scratch)
}

// install puts qagen's scripts into a folder, with the settings that they read.
func install[T any](folder string, settings T) error {
	scripts, opening := fs.Sub(static, "static")
	encoded, encoding := json.Marshal(settings)
	if err := errors.Join(opening, encoding); err != nil {
		return err
	}
	return errors.Join(os.CopyFS(folder, scripts), os.WriteFile(filepath.Join(folder, "settings.json"), encoded, 0o644))
}

// browserSettings are what the scripts of both runners are told about the browser.
type browserSettings struct {
	BaseURL string `json:"baseUrl"`
	Headed  bool   `json:"headed"`
	// ChromiumNamed lets QAGEN_CHROMIUM replace even a browser that the suite names.
	ChromiumNamed bool `json:"chromiumNamed"`
}

func browserSettingsOf(options Options) browserSettings {
	return browserSettings{options.BaseURL, options.Headed, options.Chromium != ""}
}

func filesOf(tests []testKey) (files []string) {
	for _, test := range tests {
		files = append(files, test.file)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
