package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/workspace"
	"github.com/qagen/qagen/parse"
)

// borrowProjectFlags adds the flags that decide what a project's plan and features are.
func borrowProjectFlags(command, root *cobra.Command) {
	names := []string{
		"exclude", "password", "id-column", "title-column", "description-column", "criteria-column", "priority-column",
		"operation-path", "operation-tag", "operation", "outside-refs", "level", "kind", "strength", "max", "answers", "documents",
		"out", "features", "format", "no-rules", "only-gaps",
	}
	for _, lender := range root.Commands() {
		for _, name := range names {
			flag := lender.Flags().Lookup(name)
			if flag != nil && command.Flags().Lookup(name) == nil && (lender.Name() == "generate" || lender.Name() == "check") {
				command.Flags().AddFlag(flag)
			}
		}
	}
}

// settingsIn gives the path of a folder's settings file, or "" if it has none of its own.
func settingsIn(dir string) string {
	file, err := os.OpenInRoot(dir, defaultConfigFile)
	if err != nil {
		return ""
	}
	_ = file.Close() // Nothing was written.
	return filepath.Join(dir, defaultConfigFile)
}

// projectArgs gives the command line of "qagen mcp" that a command's tools follow. Under
// another command, the root's own settings file outranks that of the service.
func (a *app) projectArgs(command *cobra.Command) []string {
	if command.Name() == mcpName {
		return a.args
	}
	file, profile := a.settings.configFile, a.settings.profile
	if roots := settingsIn(a.service.root); roots != "" && absolute(roots) != absolute(a.settings.settingsFile()) {
		file, profile = roots, ""
	}
	return []string{mcpName, "--root=" + a.service.root, "--config=" + file, "--profile=" + profile}
}

// project reads the settings anew for each call of a tool.
func (a *app) project(command *cobra.Command, notes ...parse.Diagnostic) workspace.Project {
	if command.Name() != mcpName && a.service.root == "" {
		return nil
	}
	return func() (workspace.Settings, error) {
		fresh := quietApp()
		again, flags, err := fresh.rootCommand().Find(a.projectArgs(command))
		if err == nil {
			err = again.ParseFlags(flags)
		}
		if err != nil {
			return workspace.Settings{}, err
		}
		again.PreRun(again, nil)
		if err := fresh.settleMCP(again); err != nil {
			return workspace.Settings{}, err
		}
		settings := fresh.projectSettings(again)
		if settings.Notes = notes; command.Name() != mcpName {
			settings.Record = nil // A service stores cases only on request.
		}
		return settings, nil
	}
}

// projectSettings makes the paths absolute, since the command's start at the working folder.
func (a *app) projectSettings(command *cobra.Command) workspace.Settings {
	s := &a.settings
	settings := workspace.Settings{
		Usual: service.Settings{
			Level: s.coverage.Level, Strength: s.coverage.Strength, Kinds: s.coverage.Kinds, Max: s.coverage.Max,
			Format: s.format, TestData: s.sources.testData, Seed: uint64(s.sources.seed),
		},
		Plugins: s.plugins, Exclude: s.exclude, Documents: lists.Map(s.documents, absolute),
		Features: absolute(a.checkSettings.features), Answers: absolute(s.answersFile), Domain: absolute(s.sources.domainFile),
		Steps: lists.Map(s.sources.steps, absolute), Existing: lists.Map(s.existing, absolute),
	}
	if command.Flags().Changed("out") && s.out != standardStream {
		settings.Out = absolute(s.out)
	}
	if beside := filepath.Join(filepath.Dir(s.configFile), answersfile.Name); s.answersFile == "" && s.configFile != "" {
		if _, err := os.Stat(beside); err == nil {
			settings.Answers = absolute(beside)
		}
	}
	settings.Record = func(ctx context.Context, dir string) error {
		opened, err := a.openNamedStore(ctx, a.service.stores[command])
		defer opened.close()
		return cmp.Or(err, opened.recordFolder(ctx, dir))
	}
	return settings
}

func absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil && path != "" {
		return resolved
	}
	return path
}
