package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen/internal/cycle"
)

// made is what a command leaves for the stages after it, when it runs as one.
type made struct {
	// stories is true for a plan with more than API operations.
	stories bool
	// files are within the folder of the tests.
	files []string
	run   string
	// unsafe is true where the audit has refused a model's code.
	unsafe bool
}

// stageFlags hands the flags of a command line on to the commands that run as its stages.
type stageFlags struct {
	// lender owns the flags' targets, so a value is checked before any stage runs.
	lender *app
	typed  []typedFlag
}

type typedFlag struct{ name, value string }

// recorded is a flag's value while the command line is read.
type recorded struct {
	pflag.Value
	record func(string)
}

func (r recorded) Set(text string) error {
	r.record(text)
	return r.Value.Set(text)
}

// borrow adds the flags of other commands that a command lacks.
func (s *stageFlags) borrow(command *cobra.Command, from []*cobra.Command, except ...string) {
	flags := command.Flags()
	for _, stage := range from {
		stage.Flags().VisitAll(func(flag *pflag.Flag) {
			if flags.Lookup(flag.Name) == nil && !slices.Contains(except, flag.Name) {
				flags.AddFlag(flag)
			}
		})
	}
}

// watch records the flags from now until the command line has been read.
func (s *stageFlags) watch(command *cobra.Command, except ...string) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(except, flag.Name) {
			flag.Value = recorded{flag.Value, func(text string) { s.typed = append(s.typed, typedFlag{flag.Name, text}) }}
		}
	})
	unwatch := func() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if value, watched := flag.Value.(recorded); watched {
				flag.Value = value.Value
			}
		})
	}
	command.PreRun = func(*cobra.Command, []string) { unwatch() }
	command.SetHelpFunc(func(command *cobra.Command, args []string) {
		unwatch()
		command.Parent().HelpFunc()(command, args)
	})
}

// stageCall is one command that runs as a stage. Its flags come from those that were typed, where it has them.
type stageCall struct {
	command  string
	flags    []typedFlag
	operands []string
	// shown gets all that the command prints.
	shown io.Writer
}

// stageOutput is what a stage printed and left.
type stageOutput struct {
	made
	stdout, stderr string
	failed         bool
}

// runStage runs a command as a new process would, with its own settings.
func (a *app) runStage(ctx context.Context, call stageCall) (stageOutput, error) {
	var stdout, stderr bytes.Buffer
	stage := &app{
		stdin: strings.NewReader(""), progress: a.progress,
		stdout: &output{w: io.MultiWriter(&stdout, call.shown)}, stderr: &output{w: io.MultiWriter(&stderr, call.shown)},
	}
	root, args := stage.rootCommand(), []string{call.command}
	command, _, err := root.Find(args)
	if err != nil {
		return stageOutput{}, err
	}
	for _, flag := range call.flags {
		if command.Flags().Lookup(flag.name) != nil {
			args = append(args, "--"+flag.name+"="+flag.value)
		}
	}
	root.SetArgs(slices.Concat(args, []string{"--json=false", "--"}, call.operands))
	err = root.ExecuteContext(ctx)
	a.progress.stop()
	result := stageOutput{made: stage.made, stdout: stdout.String(), stderr: stderr.String(), failed: errors.Is(err, errFindings)}
	if result.failed {
		err = nil
	}
	return result, err
}

// outcome takes the last line for a summary, and the rest of standard output for the details.
func (o stageOutput) outcome() cycle.Outcome {
	text := strings.TrimSpace(o.stdout)
	last := strings.LastIndexByte(text, '\n') + 1
	return cycle.Outcome{Summary: text[last:], Detail: strings.TrimSpace(text[:last]), Failed: o.failed, Run: o.run, Files: o.files}
}

// findings is the outcome of a command that prints its findings on standard error.
func (o stageOutput) findings() cycle.Outcome {
	outcome := o.outcome()
	outcome.Detail = strings.TrimSpace(o.stderr + outcome.Detail)
	return outcome
}
