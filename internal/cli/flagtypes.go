package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen/internal/words"
)

// checked is a flag that refuses a bad value at once, so that the error can say
// where the value came from.
type checked struct {
	kind, text string
	set        func(text string) error
}

func (c *checked) Type() string   { return c.kind }
func (c *checked) String() string { return c.text }

func (c *checked) Set(text string) error {
	c.text = text
	return c.set(text)
}

// listType is what help calls a flag that takes several values.
const listType = "strings"

// addChoice adds a flag that takes one of the choices, the target's value by default.
func addChoice[T ~string](command *cobra.Command, target *T, name string, choices []T, usage string) {
	addWithChoices(command, name, choices, usage, &checked{kind: "string", text: string(*target), set: func(text string) error {
		*target = T(text)
		return words.OneOf(name, *target, choices...)
	}})
}

// addChoices adds a flag that can be repeated, or hold several choices between commas.
func addChoices[T ~string](command *cobra.Command, target *[]T, name string, choices []T, usage string) {
	addWithChoices(command, name, choices, usage, &checked{kind: listType, set: func(list string) error {
		for text := range strings.SplitSeq(list, ",") {
			choice := T(strings.TrimSpace(text))
			if err := words.OneOf(name, choice, choices...); err != nil {
				return err
			}
			*target = append(*target, choice)
		}
		return nil
	}})
}

func addWithChoices[T ~string](command *cobra.Command, name string, choices []T, usage string, flag *checked) {
	command.Flags().Var(flag, name, usage+": "+strings.Join(words.Strings(choices), ", "))
	// This fails only for a flag that is missing, or registered twice.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words.Strings(choices), cobra.ShellCompDirectiveNoFileComp))
}

// addNumber adds a flag for a whole number from least to most.
func addNumber(command *cobra.Command, target *int, name string, least, most int, usage string) {
	command.Flags().Var(&checked{kind: "int", text: strconv.Itoa(*target), set: func(text string) (err error) {
		*target, err = strconv.Atoi(text)
		switch {
		case err == nil && least <= *target && *target <= most:
			return nil
		case most == math.MaxInt:
			return fmt.Errorf("%s must be a whole number, %d or more", name, least)
		}
		return fmt.Errorf("%s must be a whole number from %d to %d", name, least, most)
	}}, name, usage)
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
