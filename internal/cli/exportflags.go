package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/export"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/reqlink"
	"github.com/qagen/qagen/plugin/builtin"
)

// exportSettings are the targets of the flags that only exports use.
type exportSettings struct {
	imported string
}

func (a *app) addExportFlags(command *cobra.Command) *exportSettings {
	s, flags := &exportSettings{}, command.Flags()
	flags.StringVar(&a.checkSettings.features, "features", "", "export the scenarios as you keep them in this `folder` (default: that of --out)")
	flags.StringVar(&s.imported, "imported", "", "take the tool's keys from this CSV `file` that it exported, so that an import updates its cases")
	flags.StringVar(&a.settings.plugins.Export.AreaPath, "area-path", "", "with --format azure, the area `path` of the cases")
	a.addRequirementURLFlag(command)
	// These fail only for a missing flag.
	_ = command.MarkFlagDirname("features")
	_ = command.MarkFlagFilename("imported", "csv")
	return s
}

func (a *app) addRequirementURLFlag(command *cobra.Command) {
	command.Flags().Var(&checked{kind: "URL", set: func(pattern string) error {
		a.settings.plugins.Export.RequirementURL = pattern
		return reqlink.Check(pattern)
	}}, "requirement-url", "in exports and Allure results, link to requirements at this address, with {id} for the ID")
}

// configureExport objects only to flags on the command line, since one settings file serves all formats.
func (a *app) configureExport(command *cobra.Command, s *exportSettings, config *qagen.Config) error {
	named, err := config.Plugins.Formatter(a.settings.format)
	if err != nil {
		return err
	}
	if _, exports := named.Formatter.(format.Exporter); !exports {
		if wasTyped(command, "features") {
			return errors.New("--features is for exports, such as --format csv; name the folder to write to with --out")
		}
		for _, name := range []string{"imported", "area-path", "requirement-url"} {
			if wasTyped(command, name) {
				fmt.Fprintf(a.stderr, "warning: --%s is for exports, and the format is %s [idle-flag]\n", name, named.Name)
			}
		}
		return nil
	}
	if extension := filepath.Ext(a.settings.out); extension == ".csv" || extension == ".xlsx" {
		fmt.Fprintf(a.stderr, "warning: --out names a folder, so the export goes into %s/; for a file of that name, redirect --out - [out-is-folder]\n", a.settings.out)
	}
	if config.FeaturesDir = a.checkSettings.features; s.imported == "" {
		return nil
	}
	content, err := bounded.Records.ReadFile(s.imported)
	if err == nil {
		a.settings.plugins.Export.Imported, err = export.ReadKeys(content)
	}
	if err != nil {
		return fmt.Errorf("--imported %s: %w", s.imported, err)
	}
	formatter, err := builtin.Registry(a.settings.plugins).Formatter(named.Name)
	config.Formatter = formatter.Formatter
	return err
}
