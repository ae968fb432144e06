package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/testfiles"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/plugin/runner"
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
  qagen run e2e --grep checkout --repeat 10 --env SHOP_PASSWORD`,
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

// folderRun is what a folder's features and suites came to.
type folderRun struct {
	suiterun.Result
	traffic httpsteps.Summary
	// tests counts the scenarios that came from suites.
	tests int
}

func (a *app) runFolder(command *cobra.Command, args []string) error {
	ctx, dir, s := command.Context(), args[0], &a.runSettings
	var typed []string
	command.Flags().Visit(func(flag *pflag.Flag) { typed = append(typed, flag.Name) })
	if err := a.applyLayers(command); err != nil {
		return err
	}
	options := s.suiteOptions(dir, a.settings.profile, a.stderr)
	hasFeatures, suites, err := findRunnable(options)
	if err = cmp.Or(err, s.validate(hasFeatures)); err != nil {
		return err
	}
	a.warnOfIdleFlags(typed, hasFeatures, suites)
	baselineFile := cmp.Or(s.baseline, filepath.Join(dir, defaultBaseline))
	options.Baseline, err = results.ReadBaseline(baselineFile)
	if mayBeMissing := s.baseline == "" || s.updateBaseline; err != nil && (!mayBeMissing || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	var plan *suiterun.Plan
	if len(suites) > 0 {
		if plan, err = suiterun.Prepare(ctx, options, suites); err != nil {
			return err
		}
	}
	recording := runs.Unkept(options.Start())
	if !options.DryRun {
		recording, err = runs.Open(dir).Begin(ctx, options.Start())
		a.warnOf(err)
	}
	outcome, stopped := a.runParts(ctx, options, hasFeatures, plan, recording)
	var saving error
	switch {
	case !s.updateBaseline || len(outcome.Run.Scenarios) == 0:
	case outcome.Broken:
		saving = errors.New("the baseline is not updated, since a suite failed outside its tests")
	default:
		outcome.Run, saving = a.updateBaseline(baselineFile, options.Baseline, outcome.Run)
	}
	outcome.Run, err = recording.Finish(outcome.Run)
	if a.warnOf(err); len(outcome.Run.Scenarios) == 0 {
		a.printTraffic(outcome.traffic)
		return stopped
	}
	if err := errors.Join(stopped, saving, a.printRun(dir, outcome), s.writeReports(outcome.Run)); err != nil {
		return err
	}
	a.made.run, a.made.files = outcome.Run.ID, outcome.Records()
	counts := outcome.Run.Counts()
	if outcome.Run.Clean() || options.DryRun && counts.Failed+counts.Blocked == 0 {
		return nil
	}
	return errFindings
}

// runParts runs the features and then the suites. It is enough that a filter selects from either.
func (a *app) runParts(ctx context.Context, options suiterun.Options, hasFeatures bool, plan *suiterun.Plan, recording *runs.Recording) (outcome folderRun, err error) {
	var features results.Run
	if hasFeatures {
		selects, malformed := suiterun.Grep(options.Grep)
		if malformed != nil {
			return outcome, malformed
		}
		features, outcome.traffic, err = a.runAgainstServer(ctx, options.Dir, options.Baseline, selects)
		for _, scenario := range features.Scenarios {
			recording.LogResult(scenario)
		}
	}
	noFeature, passedOver := errors.AsType[*runner.NoneSelectedError](err)
	if plan == nil || err != nil && !passedOver {
		outcome.Run = features
		return outcome, err
	}
	if passedOver {
		features.Unselected = noFeature.Scenarios
	}
	outcome.Result, err = plan.Run(ctx, recording)
	if _, noTest := errors.AsType[suiterun.NoneSelectedError](err); noTest && len(features.Scenarios) > 0 {
		err = nil
	}
	outcome.tests = len(outcome.Run.Scenarios)
	outcome.Run = options.Baseline.Apply(features.Join(outcome.Run))
	return outcome, err
}

func findRunnable(options suiterun.Options) (hasFeatures bool, suites []suiterun.Suite, err error) {
	dir := options.Dir
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil, fmt.Errorf("%s: there is no such folder; write one with 'qagen generate'", dir)
	case err != nil:
		return false, nil, err
	case !info.IsDir():
		return false, nil, fmt.Errorf("%s: this is a file; name its folder, and choose scenarios with --tags or --grep", dir)
	}
	if suites, err = suiterun.Find(options); err != nil {
		return false, nil, err
	}
	err = testfiles.Walk(dir, func(name string) {
		for folder := name; path.Ext(name) == ".feature" && folder != "." && !hasFeatures; {
			folder = path.Dir(folder)
			_, missing := os.Stat(filepath.Join(dir, folder, apifolder.DescriptionFile))
			hasFeatures = missing == nil
		}
	})
	if err == nil && !hasFeatures && len(suites) == 0 {
		err = fmt.Errorf("%s: there are no API features or tests here; qagen looked for *.feature files with their api.json, %s; "+
			"write some with 'qagen generate openapi.yaml' or 'qagen generate requirements.md --type e2e'", dir, suiterun.LookedFor)
	}
	return hasFeatures, suites, err
}

func (a *app) warnOf(err error) {
	if err != nil {
		fmt.Fprintln(a.stderr, "warning:", err)
	}
}

// runAgainstServer has cleaned up by the time that it returns.
func (a *app) runAgainstServer(ctx context.Context, dir string, baseline results.Baseline, selects func(results.Scenario) bool) (results.Run, httpsteps.Summary, error) {
	s, features := &a.runSettings, os.DirFS(dir)
	steps, err := httpsteps.New(ctx, features, s.stepsConfig(a.settings.profile))
	if err != nil {
		return results.Run{}, httpsteps.Summary{}, err
	}
	// A run makes much garbage and keeps little, so at the usual pace collecting it takes a third of the time.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	a.progress.start("run")
	defer a.progress.stop()
	run, err := runner.Run(ctx, runner.Config{
		Features: features, Dir: filepath.ToSlash(dir), Include: steps.Covers, Tags: s.tags, Select: selects,
		Steps: steps.Register, Start: steps.Connect, Concurrency: s.suites.options.Workers, Baseline: baseline,
		Progress: func(done, total int) { a.progress.update(qagen.Progress{Stage: "run", Done: done, Total: total}) },
	})
	return run, steps.Close(ctx), err
}
