// Package cli is the qagen command line: arguments and streams in, exit code out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/format/stepdefs"
)

// Streams are the command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitNotRun   = 2
)

// errFindings ends a run whose findings have been printed, and fail it.
var errFindings = errors.New("the run has findings")

// app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr *output
	progress       *progressBar
	settings       settings
	runSettings    runSettings
	checkSettings  checkSettings
	service        serviceSettings
	access         accessSettings
	// args are kept for a service, which reads its settings again.
	args []string
	// steps are the project's, and nil unless --steps names some.
	steps *stepdefs.Library
	// emitter is the type of the runnable tests, if it leaves out what does not suit it.
	emitter string
	made    made
}

// Run runs one command line, without the program's name, and gives its exit code.
func Run(ctx context.Context, args []string, streams Streams) int {
	a := &app{args: args, stdin: streams.In, stdout: &output{w: streams.Out}, stderr: &output{w: streams.Err}, progress: newProgressBar(streams.Err)}
	err := a.execute(ctx, streams.Out)
	a.progress.stop()
	if a.stdout.err != nil {
		err = fmt.Errorf("write to standard output: %w", a.stdout.err)
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(a.stderr, "qagen: interrupted")
	default:
		for _, cause := range causes(namingModelSetting(err)) {
			fmt.Fprintln(a.stderr, "qagen:", strings.TrimSpace(cause.Error()))
		}
	}
	return exitNotRun
}

func (a *app) execute(ctx context.Context, help io.Writer) error {
	if len(a.args) == 1 && (a.args[0] == "version" || a.args[0] == "--version") {
		a.printVersion() // This needs none of the commands, whose flags take a while to declare.
		return nil
	}
	root := a.rootCommand()
	if len(a.args) > 0 && (a.args[0] == cobra.ShellCompRequestCmd || a.args[0] == cobra.ShellCompNoDescRequestCmd) {
		offerChoices(root)
	}
	root.SetArgs(append([]string{}, a.args...)) // Given nil, cobra would read os.Args.
	root.SetOut(help)
	root.SetErr(a.stderr)
	return root.ExecuteContext(ctx)
}

// causes takes joined errors apart, so that each gets a line of its own.
func causes(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() {
		return joined.Unwrap()
	}
	return []error{err}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "qagen",
		Short: "Turn requirements into test scenarios",
		Long: `qagen reads requirements, computes what a careful tester would check, and writes
a scenario for each check. What cannot be tested becomes a question.

A PATH is a file, a folder, or - for standard input. Settings come from flags,
then QAGEN_* variables (QAGEN_LEVEL for --level), then qagen.yaml.

The exit code is 0 when clean, 1 for findings that fail the run, and 2 when
qagen could not run.`,
		Example: `  qagen generate requirements.md     write Gherkin to features/
  qagen plan requirements.md         see what would be tested, and why
  qagen check requirements.md        see whether features/ still covers them
  qagen parse docs/                  see which requirements were found`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("qagen {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.SetUsageFunc(printUsage)
	addGroup(root, "From requirements to scenarios", a.initCommand(), a.parseCommand(), a.planCommand(), a.generateCommand(), a.clarifyCommand())
	addGroup(root, "Keep a suite in step", append(a.suiteCommands(), a.checkCommand(), a.reportCommand())...)
	addGroup(root, "Run and repair tests",
		a.runCommand(), a.runsCommand(), a.auditCommand(), a.healCommand(), a.cycleCommand(), a.inspectCommand(), a.doctorCommand())
	addGroup(root, "Serve", append(a.serviceCommands(), a.mcpCommand(root))...)
	root.AddCommand(append(a.storeCommands(), a.workflowCommand(), a.versionCommand())...)
	return root
}
