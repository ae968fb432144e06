package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/cycle"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/runs"
)

// The stages that others look back on.
const (
	runStage    = "run"
	healStage   = "heal"
	reportStage = "report"
)

// cycleRun holds what the stages of a cycle share.
type cycleRun struct {
	*app
	flags []typedFlag
	paths []string
	// kind is the type of the runnable tests, and empty for API features alone.
	dir, kind string
	proposer  *proposer
}

// prepare plans, which every try does anew: the plan tells whether the requirements have changed.
func (c *cycleRun) prepare(ctx context.Context) (stages []cycle.Stage, plan string, err error) {
	if err := c.undoKilledHealing(); err != nil {
		return nil, "", err
	}
	planned, err := c.runStage(ctx, stageCall{command: "plan", flags: c.flags, operands: c.paths, shown: io.Discard})
	if err != nil {
		fmt.Fprint(c.stderr, planned.stderr)
		return nil, "", err
	}
	if c.kind == "" && planned.stories {
		c.kind = "e2e"
	}
	stages = []cycle.Stage{
		{Name: "plan", Run: func(context.Context, cycle.Outcomes) (cycle.Outcome, error) {
			return cycle.Outcome{Summary: planned.outcome().Summary}, nil // Its findings come again from generate.
		}},
		{Name: "generate", Run: c.generate}, {Name: "audit", Run: c.audit}, {Name: runStage, Run: c.run}, {Name: healStage, Run: c.heal},
		{Name: reportStage, Run: c.report},
	}
	if c.proposer != nil {
		stages = append(stages, cycle.Stage{Name: "git", Run: c.commit})
	}
	return stages, planned.stdout, nil
}

// undoKilledHealing keeps a patch that was only on trial from passing for part of the tests.
func (c *cycleRun) undoKilledHealing() error {
	if !guard.Interrupted(c.dir) {
		return nil
	}
	folder, err := guard.OpenFolder(c.dir)
	if err != nil {
		return err
	}
	if _, err = folder.Recover(); err == nil {
		fmt.Fprintln(c.stderr, "note: took back the patches that an interrupted healing was trying")
	}
	return errors.Join(err, folder.Close())
}

func (c *cycleRun) call(ctx context.Context, command string, operands []string, flags []typedFlag) (stageOutput, error) {
	fmt.Fprintln(c.stderr, "==", command)
	return c.runStage(ctx, stageCall{command: command, flags: flags, operands: operands, shown: c.stderr})
}

// with gives the typed flags, and then some that overrule them and the settings.
func (c *cycleRun) with(more ...typedFlag) []typedFlag { return slices.Concat(c.flags, more) }

func (c *cycleRun) generate(ctx context.Context, _ cycle.Outcomes) (cycle.Outcome, error) {
	flags := c.with(typedFlag{"no-audit", "true"}, typedFlag{"dry-run", "false"}, typedFlag{"format", "gherkin"})
	if c.kind != "" {
		flags = append(flags, typedFlag{typeFlag, c.kind})
	}
	if c.kind != "e2e" {
		flags = slices.DeleteFunc(flags, func(flag typedFlag) bool { return flag.name == "base-url" })
	}
	output, err := c.call(ctx, "generate", c.paths, flags)
	outcome := output.findings()
	for _, file := range output.files {
		outcome.Files = append(outcome.Files, lockfile.Path(file))
	}
	outcome.Files = append(outcome.Files, lockfile.WaiversFile)
	return outcome, err
}

func (c *cycleRun) audit(ctx context.Context, _ cycle.Outcomes) (cycle.Outcome, error) {
	if c.kind == "" {
		return cycle.Outcome{Summary: "API features have no code to audit"}, nil
	}
	output, err := c.call(ctx, "audit", []string{c.dir}, c.flags)
	if err == nil && output.unsafe {
		err = errors.New("a model's code does what is forbidden, so nothing was run; mend or delete it")
	}
	return output.findings(), err
}

func (c *cycleRun) run(ctx context.Context, _ cycle.Outcomes) (cycle.Outcome, error) {
	output, err := c.call(ctx, runStage, []string{c.dir}, c.with(typedFlag{"dry-run", "false"}, typedFlag{"update-baseline", "false"}))
	if err == nil && output.run == "" {
		err = errors.New("the run could not be kept, so it can be neither healed nor reported")
	}
	return output.outcome(), err
}

// heal leaves the outcome's Run empty where it had nothing to work on.
func (c *cycleRun) heal(ctx context.Context, before cycle.Outcomes) (cycle.Outcome, error) {
	record, err := runs.Open(c.dir).Load(before.Of(runStage).Run)
	switch counts := record.Run.Counts(); {
	case err != nil:
		return cycle.Outcome{}, err
	case counts.Failed+counts.Blocked == 0:
		return cycle.Outcome{Summary: "no test failed"}, nil
	case len(record.Suites) == 0:
		return cycle.Outcome{Summary: "API features are not healed"}, nil
	}
	output, err := c.call(ctx, healStage, []string{c.dir}, c.with(
		typedFlag{"run", record.ID}, typedFlag{"patch", ""}, typedFlag{"commit", "false"}, typedFlag{"pull-request", "false"}))
	return output.outcome(), err
}

func (c *cycleRun) report(_ context.Context, before cycle.Outcomes) (cycle.Outcome, error) {
	file, text, err := keepReport(c.dir, before.Of(runStage).Run, before)
	if err == nil {
		_, err = cycle.Keep(c.dir, reportFile, []byte(text))
	}
	return cycle.Outcome{Summary: "wrote " + file}, err
}

func (c *cycleRun) commit(ctx context.Context, before cycle.Outcomes) (cycle.Outcome, error) {
	reported := slices.DeleteFunc(slices.Clone(before), func(outcome cycle.Outcome) bool { return outcome.Stage == reportStage })
	summary, err := c.proposer.propose(ctx, "Update the tests", before.Of(runStage).Run, reported)
	return cycle.Outcome{Summary: summary}, err
}
