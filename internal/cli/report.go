package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/format/report"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/ownfile"
	"github.com/qagen/qagen/parse"
)

const (
	defaultReport   = "report.html"
	defaultFeatures = "features"
)

// ReportOutput is what "report --json" prints.
type ReportOutput struct {
	Version int `json:"version"`
	// Out is the report's file.
	Out     string         `json:"out"`
	Summary report.Summary `json:"summary"`
}

// reportSettings are the targets of report's own flags.
type reportSettings struct {
	features, title, run string
	resultFiles          []string
}

func (a *app) reportCommand() *cobra.Command {
	var s reportSettings
	command := &cobra.Command{
		Use:   "report PATH... --features DIR --out FILE",
		Short: "Show the coverage of the requirements as one HTML file",
		Long: `Write one HTML file that works offline: each criterion with its coverage, and a
matrix from criterion to obligation, scenario and last result.

The results are those of the last run that "qagen run" kept in the folder, unless
--results or --run names others. Gaps do not fail this command; see "qagen check".`,
		Example: `  qagen report requirements.md --features features --out report.html
  qagen report docs/ --results 'reports/*.xml' --title "Release 4"`,
		RunE: func(command *cobra.Command, paths []string) error { return a.runReport(command, paths, &s) },
	}
	a.settings.addPlanFlags(command)
	flags := command.Flags()
	flags.StringVarP(&a.settings.out, "out", "o", defaultFeatures, "write the report to this `file`, or with - to standard output")
	flags.Lookup("out").DefValue = defaultReport // See takeReportFile.
	flags.StringVar(&s.features, "features", "", "read the features from this `folder` (default: where generate writes them)")
	flags.StringSliceVar(&s.resultFiles, "results", nil, "read a run's Cucumber JSON or JUnit XML from this `file`, or from those that match a pattern")
	flags.StringVar(&s.run, "run", "", `show the kept run with this `+"`ID`"+`, or "last", or "none"`)
	flags.StringVar(&s.title, "title", "", "head the report with this `text` (default: the document's title)")
	markOnce(command, "run")
	_ = command.MarkFlagFilename("out", "html") // These fail only for a missing flag.
	_ = command.MarkFlagDirname("features")
	_ = command.MarkFlagFilename("results", "json", "xml")
	return command
}

// takeReportFile gives the --out that was typed, and hands that flag back to the variables and
// the settings file, where it names the folder of the features.
func (a *app) takeReportFile(command *cobra.Command) string {
	flag, file := command.Flags().Lookup("out"), defaultReport
	if flag.Changed {
		file = a.settings.out
	}
	flag.Changed, a.settings.out = false, defaultFeatures
	return file
}

func (a *app) runReport(command *cobra.Command, paths []string, s *reportSettings) error {
	file := a.takeReportFile(command)
	pipeline, inputs, err := a.prepare(command, paths)
	if err != nil {
		return err
	}
	if file == standardStream && a.settings.json {
		return errors.New("--json and --out - both need standard output; name a file for the report")
	}
	if err := mayHoldReport(file); err != nil {
		return err
	}
	options := check.Options{Dir: cmp.Or(s.features, a.settings.out)}
	if _, err := os.Stat(options.Dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf(`there is no folder %s; write the features with "qagen generate" first, or name their folder with --features`, options.Dir)
	}
	input := report.Input{Title: s.title}
	if options.Results, input.Results, err = a.resultsToReport(options.Dir, s); err != nil {
		return err
	}
	a.progress.start("parse", "plan", "check")
	input.Check, err = pipeline.Check(command.Context(), options, inputs...)
	a.progress.stop()
	if err != nil {
		return err
	}
	var page bytes.Buffer
	summary, err := report.Write(command.Context(), &page, input)
	if err != nil {
		return err
	}
	for _, finding := range input.Check.Findings {
		if finding.Severity == parse.SeverityError && len(finding.Gaps) == 0 || finding.Code == "unknown-result" {
			fmt.Fprintln(a.stderr, finding.Diagnostic)
		}
	}
	if err := a.deliverReport(file, page.Bytes(), summary); err != nil || summary.Errors == 0 {
		return err
	}
	return errFindings
}

// mayHoldReport lets a report replace only an earlier one, or an empty file.
func mayHoldReport(file string) error {
	info, err := os.Stat(file)
	switch {
	case file == "":
		return errors.New("--out is empty; name the report's file")
	case file == standardStream, errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("--out: %w", err)
	case info.IsDir():
		return fmt.Errorf("--out %s is a folder; here --out names the report's file, and --features the folder of the features", file)
	case !info.Mode().IsRegular():
		return fmt.Errorf("--out %s is no regular file; use --out - for standard output", file)
	case info.Size() == 0:
		return nil
	}
	earlier, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	defer earlier.Close() //nolint:errcheck // Nothing was written.
	if !ownfile.IsReport(earlier) {
		return fmt.Errorf("%s is not a report of qagen, so it stays as it is; name another file with --out", file)
	}
	return nil
}

func (a *app) deliverReport(file string, page []byte, summary report.Summary) error {
	if file == standardStream {
		fmt.Fprintln(a.stderr, summary)
		_, err := a.stdout.Write(page)
		return err
	}
	if err := atomicfile.Write(file, 0o666, page); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	if a.settings.json {
		return writeJSON(a.stdout, ReportOutput{Version: jsontext.Version, Out: filepath.ToSlash(file), Summary: summary})
	}
	fmt.Fprintf(a.stdout, "%s; wrote %s\n", summary, filepath.ToSlash(file))
	return nil
}
