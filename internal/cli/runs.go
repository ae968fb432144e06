package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario/results"
)

// RunsOutput is what "runs --json" prints. What was not asked for is empty.
type RunsOutput struct {
	Version int            `json:"version"`
	Runs    []runs.Summary `json:"runs"`
	Flaky   []runs.Flaky   `json:"flaky"`
	Run     *runs.Record   `json:"run,omitempty"`
}

func (a *app) runsCommand() *cobra.Command {
	var onlyFlaky bool
	command := &cobra.Command{
		Use:   "runs DIR [ID]",
		Short: "List a folder's runs, their artifacts and its flaky tests",
		Long: `List the runs that "qagen run DIR" kept, the latest first, or show one of them.

An ID may be cut to its end, and "last" is the latest run that was no trial of a healing.`,
		Example: `  qagen runs e2e
  qagen runs e2e last
  qagen runs e2e --flaky --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return errors.New("name one folder of tests, and perhaps a run; see 'qagen runs --help'")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.applyLayers(command); err != nil {
				return err
			}
			if info, err := os.Stat(args[0]); err != nil || !info.IsDir() {
				return fmt.Errorf("%s: there is no such folder", args[0])
			}
			return a.showRuns(filepath.ToSlash(args[0]), args[1:], onlyFlaky)
		},
	}
	command.Flags().BoolVar(&onlyFlaky, "flaky", false, "list only the flaky tests")
	markOnce(command, "flaky")
	a.settings.addCommonFlags(command)
	return command
}

func (a *app) showRuns(dir string, id []string, onlyFlaky bool) error {
	store, output := runs.Open(dir), RunsOutput{Version: jsontext.Version}
	history, unread := store.History()
	a.warnOf(unread)
	// What cannot be read of the history has just been named.
	if len(id) == 0 {
		output.Runs = history
		output.Flaky, _ = store.Flaky()
	} else {
		record, err := store.Load(id[0])
		if err != nil {
			return err
		}
		output.Run = &record
		output.Flaky, _ = store.FlakyIn(record.Run)
	}
	if onlyFlaky {
		output.Runs, output.Run = nil, nil
	}
	if a.settings.json {
		return writeJSON(a.stdout, output)
	}
	for _, run := range output.Runs {
		fmt.Fprintln(a.stdout, describeRun(run))
	}
	writeFlaky(a.stdout, dir, output.Flaky)
	if output.Run != nil {
		return a.showRun(dir, *output.Run)
	}
	fmt.Fprintf(a.stdout, "%s, %s\n", words.Count(len(history), "run"), words.Count(len(output.Flaky), "flaky test"))
	return nil
}

func describeRun(run runs.Summary) string {
	parts := []string{run.Counts.String()}
	if run.Stopped {
		parts = append(parts, "stopped early")
	}
	if run.Parent != "" {
		parts = append(parts, "a trial after "+run.Parent)
	}
	if run.Expired {
		parts = append(parts, "its files have expired")
	}
	return run.ID + "  " + strings.Join(parts, "; ")
}

func (a *app) showRun(dir string, record runs.Record) error {
	folder := filepath.ToSlash(runs.Open(dir).Folder(record.ID))
	fields := [][2]string{
		{"run", record.ID}, {"trial of", record.Parent}, {"base URL", record.BaseURL}, {"tests at", record.Commit},
		{"isolation", record.Isolation}, {"log", path.Join(folder, runs.LogFile)},
	}
	for _, note := range record.Notes {
		fields = append(fields, [2]string{"heal", note.Heal}, [2]string{"changed", strings.Join(note.Files, ", ")}, [2]string{"commit", note.Commit})
	}
	for _, field := range fields {
		if field[1] != "" {
			fmt.Fprintf(a.stdout, "%-10s %s\n", field[0]+":", field[1])
		}
	}
	heading := ""
	for _, artifact := range record.Artifacts {
		if test := path.Join(dir, artifact.File) + ": " + artifact.Test; test != heading {
			heading = test
			fmt.Fprintf(a.stdout, "\n%s\n", test)
		}
		fmt.Fprintf(a.stdout, "  %-10s %6d kB  %s\n", artifact.Kind, (artifact.Size+999)/1000, path.Join(folder, artifact.Path))
	}
	fmt.Fprintln(a.stdout)
	return results.WriteText(a.stdout, record.Run, results.TextOptions{Dir: dir, Artifacts: folder})
}

func writeFlaky(w io.Writer, dir string, flaky []runs.Flaky) {
	for _, test := range flaky {
		fmt.Fprintf(w, "flaky: %s: %s (%s; last in %s)\n", path.Join(dir, test.File), test.Name, test.Evidence(), test.Latest)
	}
}
