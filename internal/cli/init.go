package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/setup"
	"github.com/qagen/qagen/plugin/builtin"
)

// initCommand reads no settings, so that it can replace a file that is broken.
func (a *app) initCommand() *cobra.Command {
	d := a.newDialogue()
	command := &cobra.Command{
		Use:   "init",
		Short: "Write " + defaultConfigFile + " for the project in this folder",
		Long: `Find the documents in the working folder, ask which tests, model and store to use,
and write qagen.yaml. It asks before it replaces one, and writes no key or password.

On a terminal it asks with forms. Otherwise it prints the open question, and takes
answers from --answer. After an interruption, the same command goes on.`,
		Example: `  qagen init
  qagen init --answer docs --answer none --answer none --answer sqlite`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			w, err := setup.Open(setup.Config{Dir: ".", File: defaultConfigFile, Plugins: builtin.Registry(builtin.Options{}), Getenv: os.Getenv})
			if err != nil {
				return err
			}
			state, err := d.holdResumable(command.Context(), w, filepath.Join(progressFolder, "init.json"))
			if err != nil {
				return err
			}
			return d.report(state)
		},
	}
	command.Flags().BoolVar(&a.settings.json, "json", false, "print the result as JSON")
	d.addAnswerFlag(command)
	d.addRestartFlag(command)
	return command
}
