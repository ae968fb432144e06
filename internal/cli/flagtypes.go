package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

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
	_ = command.Flags().SetAnnotation(name, choicesKey, words.Strings(choices)) // This fails only for a flag that is missing.
}

const choicesKey = "qagen-choices"

// offerChoices is only for a shell's request to complete, since cobra never frees a command whose flag has a completion.
func offerChoices(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if choices, found := flag.Annotations[choicesKey]; found {
			// This fails only for a flag that is registered already.
			_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
		}
	})
	for _, below := range command.Commands() {
		offerChoices(below)
	}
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

func addDuration(command *cobra.Command, target *time.Duration, name, usage string) {
	command.Flags().Var(&checked{kind: "duration", set: func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target < time.Millisecond {
			return errors.New(name + " must be a positive time with its unit, such as 30s or 5m")
		}
		return nil
	}}, name, usage)
}

// addSize adds a flag for bytes, such as 512K or 50M.
func addSize(command *cobra.Command, target *int64, name, usage string) {
	command.Flags().Var(&checked{kind: "size", set: func(text string) error {
		text = strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I")
		for unit, bytes := range map[string]float64{"K": 1 << 10, "M": 1 << 20, "G": 1 << 30} {
			number, hasUnit := strings.CutSuffix(text, unit)
			amount, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
			if size := amount * bytes; hasUnit && err == nil && size >= 1 && size < 1<<60 {
				*target = int64(size)
				return nil
			}
		}
		return errors.New(name + " must be a size with its unit, such as 4G or 1500M")
	}}, name, usage)
}
