package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen/internal/words"
)

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags, not %q; see '%s --help'", command.Name(), args[0], command.CommandPath())
	}
	return nil
}

// needsArguments refuses fewer than least, and says which are wanted.
func needsArguments(least int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least {
			return fmt.Errorf("name %s; see '%s --help'", wanted, command.CommandPath())
		}
		return nil
	}
}

func explainFlagError(command *cobra.Command, err error) error {
	var invalid *pflag.InvalidValueError
	var unknown *pflag.NotExistError
	switch {
	case errors.As(err, &invalid):
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, valueError(invalid.GetFlag(), invalid.GetValue(), invalid.Unwrap()))
	case errors.As(err, &unknown):
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if meant := likelyFlags(unknown.GetSpecifiedName(), names); len(meant) > 0 {
			return fmt.Errorf("%w; did you mean --%s?", err, strings.Join(meant, " or --"))
		}
	}
	return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
}

// likelyFlags gives the few names of which the typed one is a whole word, or else the one nearest in spelling.
func likelyFlags(typed string, names []string) []string {
	const few = 3
	longer := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains("-"+name+"-", "-"+typed+"-") })
	if 0 < len(longer) && len(longer) <= few {
		return longer
	}
	if nearest := words.Nearest(typed, names); nearest != "" {
		return []string{nearest}
	}
	return nil
}

// valueError replaces the wording of package strconv.
func valueError(flag *pflag.Flag, value string, err error) error {
	if err != nil && flag.Value.Type() == "bool" {
		return fmt.Errorf("%s must be true or false, not %q", flag.Name, value)
	}
	return err
}
