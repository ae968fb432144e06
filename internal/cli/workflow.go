package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/internal/workflow"
)

// workflowRun is one of the subcommands of "workflow".
type workflowRun struct {
	*dialogue
	progressFile  string
	server, token string
	review        bool
}

// opener opens the interview of a subcommand. Saved is nil for start.
type opener func(ctx context.Context, host workflowHost, args []string, saved []byte) (workflow.Interview, error)

func (a *app) workflowCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "workflow",
		Short: "Run an interview from a workflow file",
		Long: `Run a workflow file: in this process, or with --mcp-server as the client of an MCP
server. On a terminal it asks with forms. Otherwise it prints the open question,
and "qagen workflow answer" answers it. Progress is saved after each answer.`,
		Example: `  qagen workflow start release.yaml
  qagen workflow answer 1.4.0 staging
  qagen workflow restore --review
  qagen workflow start release.yaml --mcp-server "qagen mcp"`,
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				return words.Unknown("workflow command", args[0], []string{"start", "answer", "restore", "restart"})
			}
			return command.Help()
		},
	}
	r := &workflowRun{dialogue: a.newDialogue()}
	start := r.subcommand("start FILE", "Begin a workflow", func(ctx context.Context, host workflowHost, args []string, _ []byte) (workflow.Interview, error) {
		return host.start(ctx, workflow.Origin{Workflow: args[0], Paths: args[1:]})
	})
	answer := r.subcommand("answer TEXT...", "Answer the open question, and the next ones", func(ctx context.Context, host workflowHost, args []string, saved []byte) (workflow.Interview, error) {
		r.answers, r.scripted = args, true
		return host.restore(ctx, saved, false)
	})
	restore := r.subcommand("restore", "Go on at the open question", func(ctx context.Context, host workflowHost, _ []string, saved []byte) (workflow.Interview, error) {
		return host.restore(ctx, saved, r.review)
	})
	restart := r.subcommand("restart", "Begin again, with the earlier answers as defaults; the workflow may have changed", func(ctx context.Context, host workflowHost, _ []string, saved []byte) (workflow.Interview, error) {
		return host.restart(ctx, saved)
	})
	start.Args, answer.Args = needsArgument("name a workflow file", "release.yaml"), needsArgument(`give an answer, or "" for the default`, "yes")
	restore.Args, restart.Args = takesNoFile, takesNoFile
	// The parser's own message would quote the answer, which may be a pasted secret.
	answer.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown shorthand flag") {
			return errors.New(`put -- before an answer that starts with "-": qagen workflow answer -- -5`)
		}
		return explainFlagError(command, err)
	})
	answer.Flags().StringVar(&r.question, "question", "", "change the earlier answer to the question with this `ID`")
	markOnce(answer, "question")
	restore.Flags().BoolVar(&r.review, "review", false, "go through the earlier answers first, each as its question's default")
	markOnce(restore, "review")
	for _, asking := range []*cobra.Command{start, restore, restart} {
		r.addAnswerFlag(asking)
	}
	command.AddCommand(start, answer, restore, restart)
	return command
}

func needsArgument(what, example string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s: %s %s", what, command.CommandPath(), example)
		}
		return nil
	}
}

func takesNoFile(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no file, since the saved progress names the workflow; --progress-file chooses other progress", command.CommandPath())
	}
	return nil
}

func (r *workflowRun) subcommand(use, short string, open opener) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, RunE: func(command *cobra.Command, args []string) error {
		return r.run(command, args, open)
	}}
	r.settings.addCommonFlags(command)
	flags := command.Flags()
	flags.StringVar(&r.progressFile, "progress-file", "", "keep the answers so far in this `file` (default "+progressFolder+"/workflow.json)")
	flags.StringVar(&r.server, "mcp-server", "", "run the workflow on the MCP server of this `command` or URL")
	flags.StringVar(&r.token, "mcp-token", "", "give the URL of --mcp-server this API key or `token`; QAGEN_MCP_TOKEN keeps it out of the process list")
	_ = command.MarkFlagFilename("progress-file", "json") // This fails only for a missing flag.
	return command
}

func (r *workflowRun) run(command *cobra.Command, args []string, open opener) error {
	ctx, repeated := command.Context(), ""
	for _, name := range []string{"progress-file", "mcp-server", configFlag} {
		if flag := command.Flag(name); flag.Changed && name == "mcp-server" {
			repeated += " --mcp-server SERVER" // A URL may hold a password.
		} else if flag.Changed {
			repeated += " --" + name + " " + words.Shell(flag.Value.String())
		}
	}
	r.answerWith, r.resumeWith = "run: qagen workflow answer TEXT"+repeated, "to go on, run: qagen workflow restore"+repeated
	if err := r.applyLayers(command); err != nil {
		return err
	}
	if r.progressFile == "" {
		r.progressFile = r.settings.besideSettings(progressFolder, "workflow.json")
	}
	store, starts := workflow.FileStore(r.progressFile), command.Name() == "start"
	saved, err := store.Load()
	if errors.Is(err, workflow.ErrNoProgress) && !starts {
		return fmt.Errorf("%w; begin with: qagen workflow start FILE", err)
	} else if err != nil && !errors.Is(err, workflow.ErrNoProgress) {
		return err
	}
	var kept workflow.Store = store
	if starts && len(saved) > 0 {
		kept = &succeedingStore{FileStore: store, earlier: saved, note: func(file string) { fmt.Fprintln(r.stderr, "note: the earlier progress is now in", file) }}
	}
	host, err := r.host(kept)
	if err != nil {
		return err
	}
	defer host.close()
	interview, err := open(ctx, host, args, saved)
	if errors.Is(err, workflow.ErrChanged) || errors.Is(err, workflow.ErrDamaged) || errors.Is(err, workflow.ErrNewer) {
		return fmt.Errorf("%s: %w", r.progressFile, err)
	} else if err != nil {
		return err
	}
	if command.Name() == "answer" && interview.State().Status == workflow.Completed {
		return errors.New(`the workflow is completed; "qagen workflow restart" goes through its answers again`)
	}
	if err := r.hold(ctx, interview); err != nil {
		return err
	}
	return r.report(interview.State())
}

// succeedingStore sets the progress of the interview before aside, once the new one has any.
type succeedingStore struct {
	workflow.FileStore
	earlier []byte
	note    func(file string)
}

func (s *succeedingStore) Save(progress []byte) error {
	if s.earlier != nil {
		aside := string(s.FileStore) + ".earlier"
		if err := workflow.FileStore(aside).Save(s.earlier); err != nil {
			return err
		}
		s.earlier = nil
		s.note(aside)
	}
	return s.FileStore.Save(progress)
}

// loadWorkflow lets a file nest others in the working folder, or in its own where it lies outside that.
// Its effects write in the working folder.
func loadWorkflow(file string) (*workflow.Workflow, error) {
	if working, err := os.Getwd(); err == nil {
		if inside, err := filepath.Rel(working, absolute(file)); err == nil && filepath.IsLocal(inside) {
			return workflow.Loader{Out: "."}.Load(filepath.ToSlash(inside))
		}
	}
	return workflow.Loader{Root: filepath.Dir(file), Out: "."}.Load(filepath.Base(file))
}
