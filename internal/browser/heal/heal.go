// Package heal explains why browser tests failed, and repairs how they find things and how long
// they wait, never what they assert.
//
// [Run] reads each failure's error and trace, and gives it a [Class]. A drifted locator or a slow
// step gets the smallest patch, from rules, a model or a diff, and package guard checks each.
// With [Options.Apply] the patches are tried, and only those stay that make a test pass.
package heal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
)

// DefaultRounds is how often a model is asked about one test.
const DefaultRounds = 3

// Options describe a healing. Only Run.Dir is needed.
type Options struct {
	// Run says how the tests are run. Its Output also gets a line before each rerun.
	Run suiterun.Options
	// RunID names a kept run to analyse, as in [suiterun.Load]. Empty runs the suite.
	// A kept run's base URL serves where Run has none.
	RunID string
	// Apply tries the patches, and keeps those that work. Without it no test file changes.
	Apply bool
	// Patch is a unified diff, which takes the place of qagen's own patches.
	Patch []byte
	// Models, which may be nil, get the locators that rules cannot mend, as the task [llm.Debug].
	Models *llm.Client
	// Rounds defaults to [DefaultRounds].
	Rounds int
	// Prompts may hold templates in place of those of [Prompts].
	Prompts fs.FS
	// Runner defaults to package suiterun.
	Runner Runner
}

// Runner runs tests, with the contracts of the functions of package suiterun.
type Runner interface {
	Run(ctx context.Context, options suiterun.Options) (suiterun.Result, error)
	Load(dir, id string) (suiterun.Result, error)
	Record(result suiterun.Result) (warnings []string, err error)
}

type suiteRunner struct{}

func (suiteRunner) Run(ctx context.Context, options suiterun.Options) (suiterun.Result, error) {
	return suiterun.Run(ctx, options)
}
func (suiteRunner) Load(dir, id string) (suiterun.Result, error)    { return suiterun.Load(dir, id) }
func (suiteRunner) Record(result suiterun.Result) ([]string, error) { return suiterun.Record(result) }

// healer is one call of [Run].
type healer struct {
	options Options
	// analysed is the run whose failures are healed.
	analysed suiterun.Result
	subjects []*subject
	draft    draft
	// active are the patches under trial, in the order in which they were made.
	active []*patch
	bench  bench
	// adviser is nil without a model.
	adviser *adviser
	// records has each suite's record by its root, or nil for one that cannot be read.
	records map[string]*record.Record
	report  Report
}

// Run analyses the failures of a run, and proposes or applies patches. A test that still fails is
// a finding, and no error. After an error or a cancellation, the test files are as they were.
func Run(ctx context.Context, options Options) (_ Report, err error) {
	h := &healer{options: options, records: map[string]*record.Record{}}
	h.report = Report{Dir: filepath.ToSlash(options.Run.Dir), Reruns: []string{}, Findings: []Finding{}, Changed: []string{}, Notes: []string{}}
	if h.options.Runner == nil {
		h.options.Runner = suiteRunner{}
	}
	if h.adviser, err = newAdviser(options); err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, h.leaveBench()) }()
	if err := h.openBench(); err != nil {
		return Report{}, err
	}
	if err := h.heal(ctx); err != nil {
		return Report{}, err
	}
	return h.report, nil
}

func (h *healer) heal(ctx context.Context) error {
	files, err := testcode.Read(ctx, h.options.Run.Dir)
	if err != nil {
		return err
	}
	h.draft = draft{original: files, woven: map[string][]*line{}}
	offered, err := h.readPatchFile()
	if err != nil {
		return err
	}
	if err := h.takeRun(ctx); err != nil {
		return err
	}
	h.admit()
	if err := h.sortOutFlaky(ctx); err != nil {
		return err
	}
	ctx, calls := llm.StartRun(ctx)
	if offered != nil {
		h.offer(offered)
	}
	if h.options.Apply {
		err = h.apply(ctx)
	} else {
		err = h.mendAll(ctx)
	}
	if err != nil {
		return err
	}
	h.report.Findings, h.report.Usage = h.findings(), calls.Usage()
	h.report.Diff = diffOf(files, h.draft.changed(h.active))
	h.noteOnRun()
	return nil
}

// takeRun gets the run to analyse, and refuses one that shows nothing.
func (h *healer) takeRun(ctx context.Context) (err error) {
	if id := h.options.RunID; id != "" {
		h.analysed, err = h.options.Runner.Load(h.options.Run.Dir, id)
		h.options.Run.BaseURL = cmp.Or(h.options.Run.BaseURL, h.analysed.BaseURL)
	} else {
		h.analysed, err = h.options.Runner.Run(ctx, h.options.Run)
	}
	if err != nil {
		return err
	}
	run := h.analysed.Run
	h.report.RunID, h.report.Counts = run.ID, run.Counts()
	switch counts := h.report.Counts; {
	case counts.Skipped == counts.Total:
		return fmt.Errorf("no test ran, so there is nothing to heal: %s skipped; 'qagen run' gives the reasons", words.Count(counts.Total, "test"))
	case run.Stopped && counts.Failed+counts.Blocked == 0:
		return fmt.Errorf("run %s was stopped before any test failed; run the suite again", run.ID)
	case run.Stopped:
		h.note("run %s was stopped, so some tests did not run", run.ID)
	case run.Unselected > 0 && h.options.Apply:
		h.note("run %s left out %s, which no patch is tried on", run.ID, words.Count(run.Unselected, "test"))
	}
	return nil
}

func (h *healer) noteOnRun() {
	if h.report.RunID == "" || len(h.report.Findings) == 0 {
		return
	}
	note := runs.Note{Heal: h.report.Summary(), Files: h.report.Changed, Trials: h.report.Reruns}
	if err := runs.Open(h.options.Run.Dir).Note(h.report.RunID, note); err != nil {
		h.note("the healing was not noted on run %s: %v", h.report.RunID, err)
	}
}

func (h *healer) note(format string, arguments ...any) {
	h.report.Notes = appendNew(h.report.Notes, fmt.Sprintf(format, arguments...))
}

func (h *healer) announce(line string) {
	if h.options.Run.Output != nil {
		fmt.Fprintln(h.options.Run.Output, line)
	}
}

func filtered[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
