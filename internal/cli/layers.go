package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen/internal/gitclone"
	"github.com/qagen/qagen/internal/lists"
)

const (
	configFlag     = "config"
	profileFlag    = "profile"
	variablePrefix = "QAGEN_"
	// onceOnly annotates a flag that is no setting.
	onceOnly = "once-only"
)

// applyLayers gives each flag that was not on the command line its value from
// the environment, or else from the profile, or else from the settings file.
func (a *app) applyLayers(command *cobra.Command) error {
	known, once := flagNames(command.Root(), isSetting), flagNames(command.Root(), isOnceOnly)
	a.warnOfMistypedVariables(known, once)
	a.settings.models.shield(command, func(name string) []string { return strings.Fields(os.Getenv(variableOf(name))) })
	for _, name := range known {
		flag, variable := command.Flags().Lookup(name), variableOf(name)
		if text := os.Getenv(variable); isSetting(flag) && !flag.Changed && text != "" {
			if err := setFlag(flag, text); err != nil {
				return fmt.Errorf("%s: %w", variable, err)
			}
		}
	}
	keys := slices.DeleteFunc(known, func(name string) bool { return name == configFlag || name == profileFlag })
	layers, err := readConfigFile(a.settings.configFile, a.settings.profile, keys, once)
	if err != nil {
		return err
	}
	for _, entries := range layers {
		if err := a.applyEntries(command, entries); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) applyEntries(command *cobra.Command, entries []configEntry) error {
	a.settings.models.shield(command, func(name string) []string {
		if at := slices.IndexFunc(entries, func(entry configEntry) bool { return entry.key == name }); at >= 0 {
			return entries[at].values
		}
		return nil
	})
	for _, entry := range entries {
		if flag := command.Flags().Lookup(entry.key); isSetting(flag) && !flag.Changed {
			if err := applyEntry(flag, entry, a.settings.projectDir()); err != nil {
				return fmt.Errorf("%s: %w", entry.position, err)
			}
		}
	}
	return nil
}

func applyEntry(flag *pflag.Flag, entry configEntry, dir string) error {
	values := entry.values
	if _, takesTasks := flag.Annotations[byTask]; entry.keyed && !takesTasks {
		return errors.New(flag.Name + " takes a plain value or a list of them")
	}
	list, isSlice := flag.Value.(pflag.SliceValue)
	if len(values) != 1 && !isSlice && flag.Value.Type() != listType {
		return errors.New(flag.Name + " takes one value, not a list")
	}
	flag.Changed = true // An empty list in a profile also hides the general setting.
	for _, value := range values {
		if !isSlice {
			value = startingAt(dir, flag, value)
		}
		if err := setFlag(flag, value); err != nil {
			return err
		}
	}
	if isSlice { // Its values are cut at commas, which the folder's name may have too.
		return list.Replace(lists.Map(list.GetSlice(), func(value string) string { return startingAt(dir, flag, value) }))
	}
	return nil
}

// startingAt puts a folder in front of a flag's value, if that is a relative path.
func startingAt(dir string, flag *pflag.Flag, value string) string {
	_, isFile := flag.Annotations[cobra.BashCompFilenameExt]
	_, isFolder := flag.Annotations[cobra.BashCompSubdirsInDir]
	isRepository := flag.Name == documentsFlag && gitclone.IsURL(value)
	if !isFile && !isFolder || value == "" || value == standardStream || filepath.IsAbs(value) || isRepository {
		return value
	}
	return filepath.Join(dir, value)
}

func setFlag(flag *pflag.Flag, text string) error {
	flag.Changed = true
	return valueError(flag, text, flag.Value.Set(text))
}

// markOnce keeps flags that are about one run alone, such as an answer, out of the variables and the settings file.
func markOnce(command *cobra.Command, flags ...string) {
	for _, flag := range flags {
		_ = command.Flags().SetAnnotation(flag, onceOnly, []string{"true"}) // This fails only for a missing flag.
	}
}

// wasTyped tells whether one of the flags is on the command line. Changed is also true for one from the settings.
func wasTyped(command *cobra.Command, flags ...string) (typed bool) {
	command.Flags().Visit(func(flag *pflag.Flag) { typed = typed || slices.Contains(flags, flag.Name) })
	return typed
}

func isSetting(flag *pflag.Flag) bool { return flag != nil && flag.Annotations[onceOnly] == nil }

func isOnceOnly(flag *pflag.Flag) bool { return !isSetting(flag) }

// flagNames lists the flags of a kind in all commands, since one settings file serves them all.
func flagNames(root *cobra.Command, ofKind func(*pflag.Flag) bool) []string {
	var names []string
	for _, command := range root.Commands() {
		names = append(names, flagNames(command, ofKind)...)
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Name != "help" && ofKind(flag) {
				names = append(names, flag.Name)
			}
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func variableOf(flag string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// warnOfMistypedVariables keeps quiet about names far from any setting, which
// may be a script's own.
func (a *app) warnOfMistypedVariables(known, once []string) {
	for _, assignment := range os.Environ() {
		variable, _, _ := strings.Cut(assignment, "=")
		name, ours := strings.CutPrefix(variable, variablePrefix)
		name = strings.ToLower(strings.ReplaceAll(name, "_", "-"))
		if !ours || slices.Contains(known, name) && variableOf(name) == variable {
			continue
		}
		if slices.Contains(once, name) {
			fmt.Fprintf(a.stderr, "warning: %s is not a setting; give --%s on the command line [unknown-variable]\n", variable, name)
		} else if meant := suggestion(name, known, variableOf); meant != "" {
			fmt.Fprintf(a.stderr, "warning: %s is not a setting; did you mean %s? [unknown-variable]\n", variable, meant)
		}
	}
}
