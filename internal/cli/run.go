package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/folderrun"
	"github.com/qagen/qagen/scenario/results"
)

func (a *app) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run DIR",
		Short: "Run API features, and Playwright and pytest suites",
		Long: `Run the tests in a folder, and keep the run with its log and artifacts.

API features are those that "qagen generate" wrote from an API description. Their
requests go only to --base-url. Off loopback they only read, unless you give
--allow-writes. What they created is removed, also after an interruption.

Playwright Test and pytest suites may be anyone's. They run headless and isolated,
with a clean environment, and can write only in DIR.

The exit code is 1 if a scenario failed or was blocked, or if all were skipped.`,
		Example: `  qagen run features --base-url http://localhost:8080 --token "$TOKEN"
  qagen run features --profile staging --allow-writes --dry-run
  qagen run features --profile staging --tags "not @assumed" --junit report.xml
  qagen run features --base-url http://localhost:8080 --update-baseline
  qagen run e2e --allure allure-results
  qagen run e2e --grep checkout --repeat 10 --pass-env SHOP_PASSWORD`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder of features or tests; see 'qagen run --help'")
			}
			return nil
		},
		RunE: a.runFolder,
	}
	a.addRunFlags(command)
	return command
}

func (a *app) runFolder(command *cobra.Command, args []string) error {
	dir, s := args[0], &a.runSettings
	var typed []string
	command.Flags().Visit(func(flag *pflag.Flag) { typed = append(typed, flag.Name) })
	if err := a.applyLayers(command); err != nil {
		return err
	}
	options := folderrun.Options{Suites: s.suiteOptions(dir, a.stderr), API: s.stepsConfig(a.settings.profile), Warn: a.warnOf, Watch: a.watchFeatures}
	found, err := folderrun.Find(options.Suites)
	if err = cmp.Or(err, s.validate(found.HasFeatures)); err != nil {
		return err
	}
	a.warnOfIdleFlags(typed, found.HasFeatures, found.Suites)
	baselineFile := cmp.Or(s.baseline, filepath.Join(dir, folderrun.BaselineFile))
	options.Suites.Baseline, err = results.LoadBaseline(baselineFile)
	if mayBeMissing := s.baseline == "" || s.updateBaseline; err != nil && (!mayBeMissing || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	var saving error
	options.Settle = func(outcome folderrun.Outcome) results.Run {
		switch {
		case !s.updateBaseline:
		case outcome.Broken:
			saving = errors.New("the baseline is not updated, since a suite failed outside its tests")
		default:
			outcome.Run, saving = a.updateBaseline(baselineFile, options.Suites.Baseline, outcome.Run)
		}
		return outcome.Run
	}
	started := time.Now()
	outcome, stopped := folderrun.Run(command.Context(), options, found)
	if len(outcome.Run.Scenarios) == 0 {
		a.printTraffic(outcome.Traffic)
		return stopped
	}
	if err := errors.Join(stopped, saving, a.printRun(dir, outcome), s.writeReports(outcome.Run), a.writeAllure(options, outcome.Run, started)); err != nil {
		return err
	}
	a.made.run, a.made.files = outcome.Run.ID, outcome.Records()
	counts := outcome.Run.Counts()
	if outcome.Run.Clean() || s.http.DryRun && counts.Failed+counts.Blocked == 0 {
		return nil
	}
	return errFindings
}

func (a *app) warnOf(err error) {
	if err != nil {
		fmt.Fprintln(a.stderr, "warning:", err)
	}
}

func (a *app) watchFeatures() (progress func(done, total int), end func()) {
	progress = func(done, total int) { a.progress.update(qagen.Progress{Stage: "run", Done: done, Total: total}) }
	a.progress.start("run")
	if os.Getenv("GOGC") != "" {
		return progress, a.progress.stop
	}
	// A run makes much garbage and keeps little, so at the usual pace collecting it takes a third of the time.
	pace := debug.SetGCPercent(400)
	return progress, func() {
		a.progress.stop()
		debug.SetGCPercent(pace)
	}
}
