package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

const defaultGapBaseline = "gaps.yaml"

// CheckOutput is what "check --json" prints.
type CheckOutput struct {
	Version int `json:"version"`
	check.Report
}

// checkSettings are the targets of the flags that only check has.
type checkSettings struct {
	options          check.Options
	features, report string
	resultFiles      []string
	baseline         string
	updateBaseline   bool
}

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check PATH... --features DIR",
		Short: "Tell whether the features still cover the requirements",
		Long: `Compare a folder of features with the requirements, whoever wrote the features.
The exit code is 1 for a criterion or an obligation with no scenario, a stale
scenario, or a tag that points nowhere. Nothing is changed.`,
		Example: `  qagen check requirements.md --features features
  qagen check docs/ --features features --steps steps/ --results cucumber.json --min-passing 80
  qagen check docs/ --features legacy --update-gap-baseline
  qagen check docs/ --features features --report sarif > qagen.sarif`,
		RunE: a.runCheck,
	}
	a.settings.addPlanFlags(command)
	a.settings.sources.addStepsFlag(command)
	a.settings.addOutFlag(command, "the `folder` of the features, where --features names none")
	s, flags := &a.checkSettings, command.Flags()
	flags.StringVar(&s.features, "features", "", "check the features in this `folder` (default: that of --out)")
	flags.BoolVar(&s.options.Strict, "strict", false, "fail on warnings and questions too")
	flags.StringSliceVar(&s.resultFiles, "results", nil, "read a run's Cucumber JSON or JUnit XML from this `file`, or from those that match a pattern")
	s.report = "text"
	addChoice(command, &s.report, "report", []string{"text", "json", "sarif", "github"}, "what to print")
	addShare(command, "min-designed", "fail if a smaller share of the criteria is designed", func(share float64) { s.options.MinDesigned = share })
	addShare(command, "min-automated", "fail if a smaller share of the criteria is automated", func(share float64) { s.options.MinAutomated = share })
	addShare(command, "min-passing", "fail if a smaller share of the criteria is passing", func(share float64) { s.options.MinPassing = share })
	addShare(command, "max-restated", "fail if a larger share of the criteria is only restated", func(share float64) { s.options.MaxRestated = &share })
	flags.StringVar(&s.baseline, "gap-baseline", "", "read the gaps that do not fail from this `file` (default DIR/"+defaultGapBaseline+", if it exists)")
	flags.BoolVar(&s.updateBaseline, "update-gap-baseline", false, "record today's gaps in the baseline, so that only new ones fail")
	markFile(command, "gap-baseline")
	_ = command.MarkFlagDirname("features") // These fail only for a missing flag.
	_ = command.MarkFlagFilename("results", "json", "xml")
	return command
}

func addShare(command *cobra.Command, name, usage string, set func(float64)) {
	command.Flags().Var(&checked{kind: "percent", set: func(text string) error {
		share, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
		if set(share); err != nil || !(share >= 0 && share <= 100) {
			return fmt.Errorf("%s must be a percentage from 0 to 100", name)
		}
		return nil
	}}, name, usage)
}

func (a *app) runCheck(command *cobra.Command, paths []string) error {
	s, flags := &a.checkSettings, command.Flags()
	if flags.Changed("out") { // What was typed outranks the other flag's setting in a file.
		flags.Lookup("features").Changed = true
	}
	pipeline, inputs, err := a.prepare(command, paths)
	if err != nil {
		return err
	}
	options := s.options
	options.Dir = cmp.Or(s.features, a.settings.out)
	if options.Results, err = readResults(s.resultFiles); err != nil {
		return err
	}
	if options.MinAutomated > 0 && options.Results == nil && a.steps == nil {
		fmt.Fprintln(a.stderr, "note: without --steps or --results, only an API's scenarios count as automated [no-steps]")
	}
	baseline := cmp.Or(s.baseline, filepath.Join(options.Dir, defaultGapBaseline))
	if options.Baseline, err = readGapBaseline(baseline, s.baseline != "" && !s.updateBaseline); err != nil {
		return err
	}
	a.progress.start("parse", "plan", "check")
	report, err := pipeline.Check(command.Context(), options, inputs...)
	a.progress.stop()
	if err != nil {
		return err
	}
	if s.updateBaseline {
		known := check.BaselineOf(report)
		if err := atomicfile.Write(baseline, 0o666, known.Bytes()); err != nil {
			return fmt.Errorf("write the baseline: %w", err)
		}
		fmt.Fprintf(a.stderr, "recorded %s in %s\n", words.Count(known.Len(), "gap"), filepath.ToSlash(baseline))
		report = known.Apply(report)
	}
	return a.printCheck(report)
}

func readResults(patterns []string) ([]results.Scenario, error) {
	var all []results.Scenario
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern) // What is no pattern is a name.
		if len(names) == 0 {
			names = []string{pattern}
		}
		for _, name := range names {
			content, err := bounded.Records.ReadFile(name)
			if err != nil {
				return nil, fmt.Errorf("read the results: %w", err)
			}
			scenarios, err := results.ReadReport(content)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			all = append(all, scenarios...)
		}
		if all == nil {
			all = []results.Scenario{}
		}
	}
	return all, nil
}

func readGapBaseline(name string, mustExist bool) (check.Baseline, error) {
	content, err := bounded.Records.ReadFile(name)
	switch {
	case !mustExist && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)):
		return check.Baseline{}, nil
	case err != nil:
		return check.Baseline{}, fmt.Errorf("read the baseline: %w", err)
	}
	baseline, err := check.ReadBaseline(content)
	if err != nil {
		return baseline, fmt.Errorf("%s: %w", name, err)
	}
	return baseline, nil
}

// printCheck keeps standard output for the chosen report. With any but text, errors
// and the last line go to standard error, so that a log explains the exit code.
func (a *app) printCheck(report check.Report) error {
	kind := a.checkSettings.report
	if a.settings.json {
		kind = "json"
	}
	var err error
	switch kind {
	case "json":
		err = writeJSON(a.stdout, CheckOutput{Version: jsontext.Version, Report: report})
	case "sarif":
		err = check.WriteSARIF(a.stdout, report)
	case "github":
		err = check.WriteGitHub(a.stdout, report)
	default:
		err = check.WriteTable(a.stdout, report)
	}
	for _, errorsNow := range []bool{false, true} {
		for _, f := range report.Findings {
			if isError := f.Severity == parse.SeverityError; isError == errorsNow && !f.Known && (kind == "text" || isError && kind != "github") {
				fmt.Fprintln(a.stderr, f.Diagnostic)
			}
		}
	}
	fmt.Fprintln(map[bool]*output{true: a.stdout, false: a.stderr}[kind == "text"], report.Summary)
	if err == nil && report.Failed() {
		return errFindings
	}
	return err
}
