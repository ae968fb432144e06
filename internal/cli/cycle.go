package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/cycle"
	"github.com/qagen/qagen/internal/jsontext"
)

// CycleOutput is what "cycle --json" prints.
type CycleOutput struct {
	Version int            `json:"version"`
	Run     string         `json:"run"`
	Passed  bool           `json:"passed"`
	Stages  cycle.Outcomes `json:"stages"`
}

// cycleSettings are the targets of the flags of "cycle".
type cycleSettings struct {
	stageFlags
	git     gitSettings
	restart bool
}

// ownCycleFlags change no stage's result, and are not handed on.
var ownCycleFlags = []string{"json", "restart", "commit", "pull-request", approveFlag, "remote"}

func (a *app) cycleCommand() *cobra.Command {
	s := &cycleSettings{stageFlags: stageFlags{lender: &app{}}}
	command := &cobra.Command{
		Use:   "cycle PATH...",
		Short: "Plan, generate, audit, run, heal and report, in one go",
		Long: `Go from requirements to a report. Each stage is the command of its name, and takes
its flags and settings. Stories get browser tests unless --type says otherwise.
Without --apply, heals are only proposed.

After an interruption, the same command line goes on with the stage that had not
ended. The exit code is 1 if a stage had errors, or a test still fails.`,
		Example: `  qagen cycle requirements.md --base-url http://localhost:3000
  qagen cycle docs/ --base-url http://localhost:3000 --apply --pull-request`,
		RunE: func(command *cobra.Command, paths []string) error {
			if err := a.settleWithGit(command, &s.git); err != nil {
				return err
			}
			paths, err := s.lender.settings.pathsToRead(command, paths)
			if err != nil {
				return err
			}
			return a.runCycle(command.Context(), s, paths)
		},
	}
	a.settings.addCommonFlags(command)
	s.git.addFlags(command)
	command.Flags().BoolVar(&s.restart, "restart", false, "begin anew, even if an earlier cycle was interrupted")
	markOnce(command, "restart")
	s.borrow(command, []*cobra.Command{s.lender.generateCommand(), s.lender.runCommand(), s.lender.healCommand()},
		"dry-run", "format", "features", "imported", "area-path", "no-audit", "run", "patch", "update-baseline")
	command.Flag("base-url").Usage = "write the steps against the application at this `URL`, and test it"
	command.Flag("allow-writes").Usage = "let the walk through the pages, and API features, change a server that is not on loopback"
	command.Flag("out").Usage = "keep the tests in this `folder`"
	s.watch(command, ownCycleFlags...)
	return command
}

func (a *app) runCycle(ctx context.Context, s *cycleSettings, paths []string) error {
	c := cycleRun{app: a, flags: s.typed, paths: paths, dir: s.lender.settings.out, kind: s.lender.settings.tests.kind}
	if c.dir == standardStream || slices.Contains(paths, standardStream) {
		return errors.New("a cycle reads and writes files, so that it can resume; name them in place of -")
	}
	var err error
	if c.proposer, err = a.newProposer(ctx, s.git, c.dir); err != nil {
		return err
	}
	stages, plan, err := c.prepare(ctx)
	if err != nil {
		return err
	}
	outcomes, err := cycle.Run(ctx, cycle.Config{
		Dir: c.dir, Basis: a.cycleBasis(plan, s.typed), Restart: s.restart, Stages: stages,
		Note: func(message string) { fmt.Fprintln(a.stderr, "note:", message) },
	})
	if err != nil {
		if len(outcomes) > 1 {
			fmt.Fprintf(a.stderr, "\n%s\nnote: the same command resumes after %s\n", outcomes, outcomes[len(outcomes)-1].Stage)
		}
		return err
	}
	output := CycleOutput{Version: jsontext.Version, Run: outcomes.Of(runStage).Run, Passed: len(failedStages(outcomes)) == 0, Stages: outcomes}
	if a.settings.json {
		err = writeJSON(a.stdout, output)
	} else {
		fmt.Fprintln(a.stderr)
		fmt.Fprintf(a.stdout, "%s\n%s\n", outcomes, verdict(outcomes))
	}
	if err == nil && !output.Passed {
		return errFindings
	}
	return err
}

// failedStages forgives a run whose failures were all healed.
func failedStages(outcomes cycle.Outcomes) (names []string) {
	healing := outcomes.Of(healStage)
	for _, outcome := range outcomes {
		if outcome.Failed && (outcome.Stage != runStage || healing.Run == "") {
			names = append(names, outcome.Stage)
		}
	}
	return names
}

func verdict(outcomes cycle.Outcomes) string {
	result := "passed"
	if failed := failedStages(outcomes); len(failed) > 0 {
		result = "failed in " + strings.Join(failed, " and ")
	}
	return fmt.Sprintf("the cycle %s; %s", result, outcomes.Of(reportStage).Summary)
}

// cycleBasis leaves secrets out, since they may be renewed between two tries.
func (a *app) cycleBasis(plan string, typed []typedFlag) string {
	var passedOver []string
	for _, name := range slices.Concat(ownCycleFlags, []string{"token", "other-token", "credential", "password", domainServiceFlag + "-token", dataServiceFlag + "-token"}) {
		passedOver = append(passedOver, variableOf(name))
	}
	settings := slices.Sorted(slices.Values(os.Environ()))
	for _, flag := range typed {
		settings = append(settings, variableOf(flag.name)+"="+flag.value)
	}
	settings = slices.DeleteFunc(settings, func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return !strings.HasPrefix(name, variablePrefix) || slices.Contains(passedOver, name)
	})
	file, _ := os.ReadFile(a.settings.settingsFile()) // There may be none.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", plan, settings, file))
	return hex.EncodeToString(sum[:])
}
