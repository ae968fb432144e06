package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

func (a *app) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run DIR",
		Short: "Run API features against a server",
		Long: `Run the features that "qagen generate" wrote from an API description.

Requests go only to --base-url. Off loopback the run only reads, unless you give
--allow-writes. It removes what it created, also after an interruption.

The exit code is 1 if a scenario failed or was blocked, or if all were skipped.`,
		Example: `  qagen run features --base-url http://localhost:8080 --token "$TOKEN"
  qagen run features --profile staging --allow-writes --dry-run
  qagen run features --profile staging --tags "not @assumed" --junit report.xml
  qagen run features --base-url http://localhost:8080 --update-baseline`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder of features; see 'qagen run --help'")
			}
			return nil
		},
		RunE: a.runFeatures,
	}
	a.addRunFlags(command)
	return command
}

func (a *app) runFeatures(command *cobra.Command, args []string) error {
	ctx, dir, s := command.Context(), args[0], &a.runSettings
	if err := a.applyLayers(command); err != nil {
		return err
	}
	if err := cmp.Or(checkFolder(dir), s.validate()); err != nil {
		return err
	}
	baselineFile := cmp.Or(s.baseline, filepath.Join(dir, defaultBaseline))
	baseline, err := results.ReadBaseline(baselineFile)
	if mayBeMissing := s.baseline == "" || s.updateBaseline; err != nil && (!mayBeMissing || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	// A run makes much garbage and keeps little, so at the usual pace collecting it takes a third of the time.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	run, summary, stopped := a.runAgainstServer(ctx, dir, baseline)
	if len(run.Scenarios) == 0 {
		a.printTraffic(summary)
		return stopped
	}
	var saving error
	if s.updateBaseline {
		run, saving = a.updateBaseline(baselineFile, baseline, run)
	}
	if err := errors.Join(stopped, saving, a.printRun(dir, run, summary), s.writeReports(run)); err != nil {
		return err
	}
	counts := run.Counts()
	if run.Clean() || s.http.DryRun && counts.Failed+counts.Blocked == 0 {
		return nil
	}
	return errFindings
}

func checkFolder(dir string) error {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: there is no such folder; write one with 'qagen generate'", dir)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s: this is a file; name the folder that 'qagen generate' wrote, and choose scenarios with --tags", dir)
	}
	// Without this, the steps would first complain of names that no description has.
	missing := noAPIFeatures(dir)
	err := fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == apifolder.DescriptionFile {
			missing = nil
			return fs.SkipAll
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return missing
}

func noAPIFeatures(dir string) error {
	return fmt.Errorf("%s: there are no API features here; write them with 'qagen generate openapi.yaml', and keep each api.json beside its features", dir)
}

// runAgainstServer has cleaned up by the time that it returns.
func (a *app) runAgainstServer(ctx context.Context, dir string, baseline results.Baseline) (results.Run, httpsteps.Summary, error) {
	s, features := &a.runSettings, os.DirFS(dir)
	steps, err := httpsteps.New(ctx, features, s.stepsConfig(a.settings.profile))
	if err != nil {
		return results.Run{}, httpsteps.Summary{}, err
	}
	a.progress.start("run")
	defer a.progress.stop()
	run, err := runner.Run(ctx, runner.Config{
		Features: features, Dir: filepath.ToSlash(dir), Include: steps.Covers, Tags: s.tags,
		Steps: steps.Register, Start: steps.Connect, Concurrency: s.concurrency, Baseline: baseline,
		Progress: func(done, total int) { a.progress.update(qagen.Progress{Stage: "run", Done: done, Total: total}) },
	})
	if errors.Is(err, runner.ErrNoFeatures) {
		err = noAPIFeatures(dir)
	}
	return run, steps.Close(ctx), err
}
