package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen/internal/lists"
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
		if meant := suggestion(unknown.GetSpecifiedName(), names, func(name string) string { return "--" + name }); meant != "" {
			return fmt.Errorf("%w; did you mean %s?", err, meant)
		}
	}
	return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
}

// suggestion spells the flags, settings or variables that a mistyped one may stand for: the few names of
// which it is a whole word, as "route" is of "model-route", or else the nearest. It is empty if none is close.
func suggestion(typed string, names []string, spell func(name string) string) string {
	const few = 3
	typed = strings.ToLower(typed)
	longer := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains("-"+name+"-", "-"+typed+"-") })
	if 0 < len(longer) && len(longer) <= few && !slices.Contains(longer, typed) {
		return strings.Join(lists.Map(longer, spell), " or ")
	}
	if nearest := words.Nearest(typed, names); nearest != "" {
		return spell(nearest)
	}
	return ""
}

// valueError replaces the wording of package strconv.
func valueError(flag *pflag.Flag, value string, err error) error {
	if err != nil && flag.Value.Type() == "bool" {
		return fmt.Errorf("%s must be true or false, not %q", flag.Name, value)
	}
	return err
}
