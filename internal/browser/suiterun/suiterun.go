// Package suiterun runs the Playwright Test and pytest suites in a folder, whoever wrote them,
// and gives the outcome as a [results.Run].
//
// [Run] does all of it, and keeps the run. A caller that has more to put into the same run uses
// [Find], [Prepare] and [Plan.Run] with a recording of its own.
package suiterun

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/scenario/results"
)

// defaultTestTimeout ends a test whose suite gives it no time-out.
const defaultTestTimeout = 2 * time.Minute

// Options describe a run. Only Dir is needed.
type Options struct {
	// Dir is the test folder: the only one, besides Writable, that tests may change.
	Dir string
	// BaseURL replaces the suites' own.
	BaseURL string

	// Only selects tests by File and Name. One that does not exist is an error. The tests of
	// Playwright's set-up projects also run, and are in the result only if they fail.
	Only []results.Scenario
	// Tags is a Cucumber tag expression. Grep is a regular expression, which is looked for in a
	// test's file, name and tags, whatever their case.
	Tags, Grep string
	// Projects chooses among those of a Playwright configuration.
	Projects []string
	// Repeat runs each test this many times. One that fails in any of them fails.
	Repeat int
	// Workers defaults to the suite's own setting for Playwright Test, and to 1 for pytest.
	Workers int
	// TestTimeout replaces the suites' own time for one test.
	TestTimeout time.Duration
	Headed      bool
	// DryRun lists the tests as skipped.
	DryRun   bool
	Baseline results.Baseline

	// Chromium and Python are settings for package tools.
	Chromium, Python string
	// PlaywrightConfig is used in place of those that would be found.
	PlaywrightConfig string

	Isolation sandbox.Options
	Limits    sandbox.Limits
	// AllowUnisolated lets model-written code run where nothing isolates it.
	AllowUnisolated bool
	// Env names the variables that are passed on. Their values are secrets.
	Env []string
	// Variables, as NAME=value, go to every suite.
	Variables []string
	// ForOthers is for a run whose reader must not learn which variables are set here.
	ForOthers bool
	// Secrets are more values to keep out of logs and results.
	Secrets []string
	// APIVariables, as NAME=value, go only to a suite that has generated API tests.
	APIVariables []string
	// Readable and Writable are paths that tests need beyond their project and their folder.
	Readable, Writable []string

	// Parent is the ID of the run whose failures this one tries again. Such a trial does not
	// count towards flakiness.
	Parent string
	// NoRecord leaves the record of locators alone, and keeps the traces for a later [Record].
	NoRecord bool
	// KeepTraces also keeps those of tests that passed.
	KeepTraces bool
	// KeepDays defaults as in [runs.Start].
	KeepDays int
	// Output gets a line for each test as it ends, and each warning. Nil drops them.
	Output io.Writer
	// Verbose also sends Output what the tests print.
	Verbose bool
}

// Start describes the run to package runs.
func (o Options) Start() runs.Start {
	secrets := slices.Clone(o.Secrets)
	for _, variable := range sandbox.Inherit(o.Env...) {
		_, value, _ := strings.Cut(variable, "=")
		secrets = append(secrets, value)
	}
	return runs.Start{Parent: o.Parent, BaseURL: o.BaseURL, KeepDays: o.KeepDays, Secrets: secrets}
}

// Result is the outcome of a run.
type Result struct {
	// Run has its files relative to Dir. A frame in a project's file outside Dir begins with "../".
	Run results.Run
	// Dir is the test folder, and Folder the run's own, which holds the artifacts. Both are
	// absolute. Folder is empty where the run could not be kept.
	Dir, Folder string
	BaseURL     string
	// Suites are those that had a test in the run.
	Suites []Suite
	// Isolation is never [sandbox.Auto].
	Isolation sandbox.Kind
	// Broken is true where a suite failed outside its tests, so that some may be missing.
	Broken   bool
	Warnings []string
}

// SuiteOf gives the suite of a scenario's File.
func (r Result) SuiteOf(file string) (Suite, bool) {
	var found Suite
	for _, suite := range r.Suites {
		if suite.Runner == runnerOf(file) && ospath.Holds(suite.Root, filepath.Join(r.Dir, file)) && len(suite.Root) > len(found.Root) {
			found = suite
		}
	}
	return found, found.Root != ""
}

// Records gives the suites' locator records, slash-separated and within the folder that was run. They need not exist.
func (r Result) Records() []string {
	var files []string
	dir, _ := filepath.Abs(r.Dir) // Rel then fails.
	for _, suite := range r.Suites {
		if root, err := filepath.Rel(dir, suite.Root); err == nil {
			files = append(files, filepath.ToSlash(filepath.Join(root, record.File)))
		}
	}
	return files
}

// Run runs the suites in a folder, and keeps the run. A failed test is a result, and no error.
// Cancellation stops the run, whose results so far are kept, and come with the error.
func Run(ctx context.Context, options Options) (Result, error) {
	suites, err := Find(options)
	if err != nil {
		return Result{}, err
	}
	if len(suites) == 0 {
		return Result{}, fmt.Errorf("%s: there are no tests here; qagen looked for %s", options.Dir, LookedFor)
	}
	plan, err := Prepare(ctx, options, suites)
	if err != nil {
		return Result{}, err
	}
	recording := runs.Unkept(options.Start())
	if !options.DryRun {
		recording, err = runs.Open(plan.dir).Begin(ctx, options.Start())
		plan.warnOf(err)
	}
	result, stopped := plan.Run(ctx, recording)
	result.Run, err = recording.Finish(options.Baseline.Apply(result.Run))
	plan.warnOf(err)
	result.Warnings = plan.warnings
	return result, stopped
}

// Load gives a kept run, by an ID as in [runs.Store.Load].
func Load(dir, id string) (Result, error) {
	kept, err := runs.Open(dir).Load(id)
	if err != nil {
		return Result{}, err
	}
	if dir, err = ospath.Real(dir); err != nil {
		return Result{}, err
	}
	result := Result{Run: kept.Run, Dir: dir, Folder: runs.Open(dir).Folder(kept.ID), BaseURL: kept.BaseURL, Isolation: sandbox.Kind(kept.Isolation)}
	for _, suite := range kept.Suites {
		if !filepath.IsLocal(suite.Root) {
			return Result{}, fmt.Errorf("the run %s is damaged: its suite %q is outside the folder", kept.ID, suite.Root)
		}
		result.Suites = append(result.Suites, Suite{Root: filepath.Join(dir, suite.Root), Runner: Runner(suite.Runner)})
	}
	result.Broken = slices.ContainsFunc(kept.Run.Scenarios, IsSuiteFailure)
	return result, nil
}
