package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/words"
)

// DecisionOutput is what accept, waive and restore print with --json.
type DecisionOutput struct {
	Version   int              `json:"version"`
	Decisions []suite.Decision `json:"decisions"`
}

func (a *app) suiteCommands() []*cobra.Command {
	return []*cobra.Command{a.acceptCommand(), a.waiveCommand(), a.restoreCommand(), a.relockCommand()}
}

// decision is one of the library's ways to change the locks, and how to speak of it.
type decision struct {
	decide           func(context.Context, string, suite.Selection) ([]suite.Decision, error)
	verb, noun, next string
}

func (a *app) acceptCommand() *cobra.Command {
	return a.decisionCommand(&cobra.Command{
		Use:   "accept ID...",
		Short: "Confirm stale scenarios",
		Long: `Confirm that a scenario which you edited or added is right for its criterion as
that stood at the last generate. An ID is a scenario's, as the warning prints it,
or that of a criterion or a requirement. A Background that you changed above
those scenarios is confirmed too. Only lock files change.`,
		Example: `  qagen accept S-4f09a1c27e
  qagen accept REG-1.1 REG-2
  qagen accept --all`,
	}, "every stale scenario", func() (decision, error) { return decision{suite.Accept, "accepted", "scenario", ""}, nil })
}

func (a *app) waiveCommand() *cobra.Command {
	var reason string
	var undo bool
	command := a.decisionCommand(&cobra.Command{
		Use:   "waive ID... --reason TEXT",
		Short: "Leave obligations out on purpose",
		Long: `Record why something is not tested, so that check counts no gap. An ID is that of
an obligation, a scenario, a criterion or a requirement. Only lock files change;
the next generate takes out an untouched scenario that is waived.`,
		Example: `  qagen waive S-4f09a1c27e --reason "the payment provider tests this"
  qagen waive --all --reason "covered by unit tests"
  qagen waive --undo REG-1.2`,
	}, "all that you deleted, or with --undo every waiver", func() (decision, error) {
		if undo {
			return decision{suite.Unwaive, "took back", "waiver", ""}, nil
		}
		if strings.TrimSpace(reason) == "" {
			return decision{}, errors.New(`say why: qagen waive ID --reason "covered by unit tests"`)
		}
		return decision{func(ctx context.Context, dir string, which suite.Selection) ([]suite.Decision, error) {
			return suite.Waive(ctx, dir, which, reason)
		}, "recorded", "waiver", ""}, nil
	})
	command.Flags().StringVar(&reason, "reason", "", "record this `text` as the reason")
	command.Flags().BoolVar(&undo, "undo", false, "take waivers back")
	markOnce(command, "reason", "undo")
	return command
}

func (a *app) restoreCommand() *cobra.Command {
	return a.decisionCommand(&cobra.Command{
		Use:   "restore ID...",
		Short: "Have deleted scenarios written again",
		Long: `Forget that scenarios or rows were deleted, so that the next generate writes them.
An ID is that of a scenario, an obligation, a criterion or a requirement.`,
		Example: `  qagen restore REG-1.2 && qagen generate requirements.md
  qagen restore --all`,
	}, "all that you deleted", func() (decision, error) {
		return decision{suite.Restore, "restored", "scenario", "; generate again to have the text back"}, nil
	})
}

// decisionCommand makes the flags that decide once-only, so that no variable or file decides for a person.
func (a *app) decisionCommand(command *cobra.Command, everything string, choose func() (decision, error)) *cobra.Command {
	flags := command.Flags()
	all := flags.Bool("all", false, "take "+everything)
	markOnce(command, "all")
	a.settings.addCommonFlags(command)
	a.settings.addOutFlag(command, "the `folder` that holds the features; --features says the same")
	aliasFeaturesFlag(command)
	command.RunE = func(command *cobra.Command, ids []string) error {
		which := suite.Selection{IDs: ids, All: *all}
		if which.All == (len(ids) > 0) {
			return fmt.Errorf("give either IDs or --all; see %s --help", command.CommandPath())
		}
		d, err := choose()
		if err == nil {
			err = a.applyLayers(command)
		}
		if err != nil {
			return err
		}
		decisions, err := d.decide(command.Context(), a.settings.out, which)
		if err != nil {
			return err
		}
		return a.printDecisions(d, decisions)
	}
	return command
}

func aliasFeaturesFlag(command *cobra.Command) {
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "features" {
			return "out"
		}
		return pflag.NormalizedName(name)
	})
}

func (a *app) printDecisions(d decision, decisions []suite.Decision) error {
	if a.settings.json {
		return writeJSON(a.stdout, DecisionOutput{Version: jsontext.Version, Decisions: decisions})
	}
	for _, one := range decisions {
		if name, _, _ := strings.Cut(one.Name, "\n"); one.Path == "" {
			fmt.Fprintf(a.stdout, "%s is in no lock, so its waiver goes by that ID alone\n", one.ID)
		} else {
			fmt.Fprintf(a.stdout, "%s: %s %s\n", path.Join(filepath.ToSlash(a.settings.out), one.Path), one.ID, name)
		}
	}
	if len(decisions) == 0 {
		d.next = ""
	}
	fmt.Fprintf(a.stdout, "%s %s%s\n", d.verb, words.Count(len(decisions), d.noun), d.next)
	return nil
}
