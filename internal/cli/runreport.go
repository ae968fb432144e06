package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/folderrun"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/scenario/results"
)

// RunOutput is what "run --json" prints.
type RunOutput struct {
	Version  int            `json:"version"`
	Summary  results.Counts `json:"summary"`
	Dir      string         `json:"dir"`
	DryRun   bool           `json:"dryRun"`
	Requests int            `json:"requests"`
	Writes   int            `json:"writes"`
	results.Run
	Warnings  []string `json:"warnings"`
	Leftovers []string `json:"leftovers"`
	// Folder has the run's log and artifacts.
	Folder string `json:"folder,omitempty"`
	// Isolation is empty where no suite ran.
	Isolation sandbox.Kind `json:"isolation,omitempty"`
	// Flaky are those of the run's scenarios that this or an earlier run shows to be so.
	Flaky []runs.Flaky `json:"flaky"`
}

func (a *app) printRun(dir string, outcome folderrun.Outcome) error {
	s, run, summary := &a.runSettings, outcome.Run, outcome.Traffic
	dir = path.Clean(filepath.ToSlash(dir))
	// Beside suites, such features are what those were generated from.
	if len(run.LeftOut) > 0 && len(outcome.Suites) == 0 {
		shown := 3
		if s.verbose {
			shown = len(run.LeftOut)
		}
		fmt.Fprintf(a.stderr, "%s: note: left out %s with no API description: %s [not-api]\n",
			dir, words.Count(len(run.LeftOut), "feature"), words.Some(run.LeftOut, shown))
	}
	a.printTraffic(summary)
	var folder string
	var flaky []runs.Flaky
	if store := runs.Open(dir); run.ID != "" {
		var err error
		folder = filepath.ToSlash(store.Folder(run.ID))
		flaky, err = store.FlakyIn(run)
		a.warnOf(err)
	}
	if !a.settings.json {
		writeFlaky(a.stdout, dir, flaky)
		if len(outcome.Suites) > 0 && run.ID != "" {
			fmt.Fprintf(a.stderr, "run %s is kept in %s\n", run.ID, folder)
		}
		return results.WriteText(a.stdout, run, results.TextOptions{
			Dir: dir, Verbose: s.verbose, DryRun: s.http.DryRun, Requests: summary.Requests, Writes: summary.Writes,
			Tests: outcome.Tests, Artifacts: folder,
		})
	}
	counts := run.Counts()
	if counts.Skipped == counts.Total && !s.http.DryRun && !run.Stopped {
		fmt.Fprintln(a.stderr, "qagen: nothing was checked: every scenario was skipped")
	}
	return writeJSON(a.stdout, RunOutput{
		Version: jsontext.Version, Summary: counts, Dir: dir, DryRun: s.http.DryRun, Requests: summary.Requests, Writes: summary.Writes,
		Run: run, Warnings: slices.Concat(summary.Warnings, outcome.Warnings), Leftovers: summary.Leftovers,
		Folder: folder, Isolation: outcome.Isolation, Flaky: flaky,
	})
}

func (a *app) printTraffic(summary httpsteps.Summary) {
	for _, warning := range summary.Warnings {
		fmt.Fprintln(a.stderr, "warning:", warning)
	}
	label := "left on the server:"
	if a.runSettings.http.DryRun {
		label = "would be " + label
	}
	for _, leftover := range summary.Leftovers {
		fmt.Fprintln(a.stderr, label, leftover)
	}
}

// writeReports leaves the reports of an earlier run alone in a dry run.
func (s *runSettings) writeReports(run results.Run) error {
	if s.http.DryRun {
		return nil
	}
	return errors.Join(writeRunReport(s.junit, results.WriteJUnit, run), writeRunReport(s.cucumber, results.WriteCucumber, run))
}

func writeRunReport(name string, write func(io.Writer, results.Run) error, run results.Run) error {
	if name == "" {
		return nil
	}
	var content bytes.Buffer
	err := write(&content, run)
	if err == nil {
		err = atomicfile.Write(name, 0o666, content.Bytes())
	}
	if err != nil {
		return fmt.Errorf("write the report %s: %w", name, err)
	}
	return nil
}

// updateBaseline gives the run as the new baseline sees it, or unchanged if that
// could not be written.
func (a *app) updateBaseline(name string, baseline results.Baseline, run results.Run) (results.Run, error) {
	updated := baseline.Update(run)
	before, after := baseline.Deviations(), updated.Deviations()
	if slices.Equal(before, after) {
		fmt.Fprintf(a.stderr, "%s: %s, unchanged\n", name, words.Count(len(after), "known deviation"))
		return run, nil
	}
	if err := updated.WriteFile(name); err != nil {
		return run, err
	}
	counts := run.Counts()
	added := counts.Failed + counts.Blocked
	fmt.Fprintf(a.stderr, "%s: %s; added %d, removed %d\n", name, words.Count(len(after), "known deviation"), added, len(before)+added-len(after))
	return updated.Apply(run), nil
}
