package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/coder"
)

// codeSettings say how a model writes the bodies of tests.
type codeSettings struct {
	context []string
	rounds  int
	off     bool
	// relock takes the same flags, and would throw the bodies away.
	relock *cobra.Command
}

func (s *codeSettings) addFlags(command *cobra.Command) {
	s.rounds = 3
	flags := command.Flags()
	flags.StringSliceVar(&s.context, "code-context", nil, "show the model the application's code in this file or `folder`, so that it can write the tests' bodies")
	addNumber(command, &s.rounds, "code-rounds", 1, 10, "ask the model at most this many times for one body")
	flags.BoolVar(&s.off, "no-code", false, "have no model write the tests' bodies")
	markFile(command, "code-context")
	if command.Name() == "relock" {
		s.relock = command
	}
}

// options fails for a missing path before any call is paid for.
func (s *codeSettings) options(config *qagen.Config) (coder.Options, error) {
	if s.off || s.relock != nil && s.relock.CalledAs() != "" {
		delete(config.Models.Routes, llm.Code)
	}
	for _, path := range s.context {
		if _, err := os.Stat(path); err != nil {
			return coder.Options{}, fmt.Errorf("--code-context: %w", err)
		}
	}
	return coder.Options{Context: s.context, Rounds: s.rounds, Prompts: config.Writing.Prompts, NoFallback: config.Writing.NoFallback}, nil
}

// unusedContext gives a note where no model will read the code. It is no error, since one
// settings file serves runs with and without a model.
func (s *codeSettings) unusedContext(config *qagen.Config) []parse.Diagnostic {
	hint := "name one with --provider, or with --model-route code=MODEL"
	switch {
	case len(s.context) == 0 || s.off:
		return nil
	case config.Emitter == "":
		hint = "add --type"
	case len(config.Models.Routes[llm.Code].Models)+len(config.Models.Default.Models) > 0:
		return nil
	}
	return []parse.Diagnostic{{
		Severity: parse.SeverityNote, Code: "unused-code-context", Message: "--code-context was not read, since no model writes tests in this run", Hint: hint,
	}}
}
