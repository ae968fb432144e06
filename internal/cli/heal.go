package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/builtin"
)

// HealOutput is what "heal --json" prints.
type HealOutput struct {
	Version int `json:"version"`
	heal.Report
}

// healSettings are the targets of the flags that only "heal" has.
type healSettings struct {
	suites                suiteSettings
	git                   gitSettings
	baseURL, runID, patch string
	apply                 bool
	rounds                int
}

func (a *app) healCommand() *cobra.Command {
	s := &healSettings{rounds: heal.DefaultRounds}
	command := &cobra.Command{
		Use:   "heal DIR",
		Short: "Explain why browser tests fail, and mend their locators and waits",
		Long: `Run a Playwright or pytest suite, and classify each failure from its error and trace:
locator, timing, data, environment, flaky or product bug. A drifted locator or a
slow step gets the smallest patch. What a test asserts is never changed.

Locators are mended against what they found in a passing run, so run the suite
with 'qagen run' while it passes, and commit .qagen/locators.json.

Without --apply the patches are only shown. The exit code is 1 while a test fails.`,
		Example: `  qagen heal tests --base-url http://localhost:3000
  qagen heal tests --run last --apply
  qagen heal tests --apply --provider anthropic
  qagen heal tests --apply --patch fix.diff`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder of tests, as in 'qagen heal tests'")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.settleWithGit(command, &s.git); err != nil {
				return err
			}
			return a.runHeal(command, args[0], s)
		},
	}
	flags := command.Flags()
	a.settings.addCommonFlags(command)
	flags.StringVar(&s.baseURL, "base-url", "", "test the server at this `URL`, in place of a suite's own")
	flags.BoolVar(&s.apply, "apply", false, "try the patches, and keep those with which a test passes")
	flags.StringVar(&s.runID, "run", "", "analyse the kept run with this `ID`, or \"last\", and do not run the suite first")
	flags.StringVar(&s.patch, "patch", "", "check and try the unified diff in this `file`, or - for standard input, in place of qagen's own patches")
	markFile(command, "patch")
	markOnce(command, "run", "patch")
	addNumber(command, &s.rounds, "heal-rounds", 1, 10, "ask the model at most this many times about one failed test")
	s.suites.addFlags(command)
	s.git.addFlags(command)
	a.settings.addModelFlags(command)
	for _, forDocuments := range []string{"assist", "no-fallback"} {
		_ = flags.MarkHidden(forDocuments) // This fails only for a missing flag.
	}
	return command
}

func (a *app) runHeal(command *cobra.Command, dir string, s *healSettings) (err error) {
	options := heal.Options{Run: s.suites.optionsFor(dir, s.baseURL, a.stderr), RunID: s.runID, Apply: s.apply, Rounds: s.rounds}
	if options.Patch, err = a.readPatch(command.Context(), s.patch); err != nil {
		return fmt.Errorf("--patch: %w", err)
	}
	if err := a.connectHealer(&options); err != nil {
		return err
	}
	proposer, err := a.newProposer(command.Context(), s.git, dir)
	if err != nil {
		return err
	} else if proposer != nil && !s.apply {
		return errors.New("without --apply there is no change to commit")
	}
	report, err := heal.Run(command.Context(), options)
	if err != nil {
		return err
	}
	a.made.run, a.made.files = report.RunID, report.Changed
	for _, usage := range report.Usage {
		fmt.Fprintln(a.stderr, usageLine(usage))
	}
	if a.settings.json {
		fmt.Fprintln(a.stderr, report.Summary())
		err = writeJSON(a.stdout, HealOutput{Version: jsontext.Version, Report: report})
	} else {
		fmt.Fprintln(a.stderr)
		err = report.WriteText(a.stdout)
	}
	if err == nil && proposer != nil {
		err = proposer.proposeHealing(command.Context(), report)
	}
	if err == nil && !report.Clean() {
		return errFindings
	}
	return err
}

func (a *app) readPatch(ctx context.Context, file string) ([]byte, error) {
	switch file {
	case "":
		return nil, nil
	case standardStream:
		return a.readStdin(ctx, bounded.Settings.Read)
	}
	return bounded.Settings.ReadFile(file)
}

// connectHealer gives a healing the model that the settings name, if they name one.
func (a *app) connectHealer(options *heal.Options) (err error) {
	config, models := qagen.Config{Plugins: builtin.Registry(a.settings.plugins)}, a.settings.models
	models.assist = nil
	if err := models.configure(&config, []llm.Task{llm.Debug}); err != nil || len(config.Models.Routes) == 0 {
		return err
	}
	options.Prompts = config.Writing.Prompts
	options.Models, err = config.Plugins.NewClient(config.Models)
	return err
}
