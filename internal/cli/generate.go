package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/scenario"
)

func (a *app) generateCommand() *cobra.Command {
	var refresh bool
	var named *storeSettings
	var exports *exportSettings
	command := &cobra.Command{
		Use:   "generate PATH...",
		Short: "Write test scenarios",
		Long: `Write one file of scenarios for each requirement.

Run it again whenever the requirements change. Untouched scenarios follow their
criterion. Those that you edited or added stay as they are, and those that you
deleted stay deleted. Commit the .qagen folder inside the output folder: it is
how qagen tells them apart. See also accept, waive, restore and relock.

With --provider, a model words the scenarios. Each is checked against the plan,
and the rules write what the model gets wrong.

With --type, the tests are audited afterwards, and each finding is a warning.`,
		Example: `  qagen generate requirements.md
  qagen generate docs/ --out test/features --dry-run
  qagen generate requirements.md --format markdown --out test-cases
  qagen generate requirements.md --format xray
  qagen generate requirements.md --level quick --max 20
  qagen generate requirements.md --type e2e --base-url http://localhost:3000
  qagen generate requirements.md --provider ollama --model qwen3
  cat story.txt | qagen generate - --out -`,
		RunE: func(command *cobra.Command, paths []string) error {
			return a.runGenerate(command, paths, &refresh, named, exports)
		},
	}
	a.settings.addGenerateFlags(command)
	a.settings.addGroundFlags(command)
	named, exports = a.addStoreFlags(command), a.addExportFlags(command)
	command.Flags().BoolVar(&refresh, "refresh", false, "give untouched scenarios the new wording, also where what they test is unchanged")
	a.settings.audit.addPolicyFlag(command)
	command.Flags().BoolVar(&a.settings.audit.off, "no-audit", false, "with --type, do not audit the tests afterwards")
	return command
}

// runGenerate takes refresh by its place, since the settings are settled only here.
func (a *app) runGenerate(command *cobra.Command, paths []string, refresh *bool, named *storeSettings, exports *exportSettings) error {
	var opened *projectStore
	var notes []parse.Diagnostic
	defer func() { opened.close() }()
	pipeline, inputs, err := a.prepare(command, paths, func(config *qagen.Config) (err error) {
		if err := a.configureExport(command, exports, config); err != nil {
			return err
		}
		opened, err = a.openNamedStore(command.Context(), named)
		config.Memory, config.Refresh = opened.memory(), *refresh
		notes = a.settings.tests.code.unusedContext(config)
		return err
	})
	if err != nil {
		return err
	}
	if a.settings.json && a.settings.out == standardStream {
		return errors.New("--json and --out - both want standard output; use --json --dry-run, or --format json --out -")
	}
	audits := a.emits(command) && !a.settings.audit.off && !a.settings.dryRun && a.settings.out != standardStream
	var review audit.Options
	if audits { // A mistake in the policy stops the run before a model is paid.
		if review, err = a.auditOptions(a.settings.out); err != nil {
			return err
		}
	}
	a.progress.start("parse", "plan", "generate", "format", "write")
	result, err := pipeline.Generate(command.Context(), inputs...)
	if err != nil {
		return err
	}
	result.Diagnostics = append(result.Diagnostics, notes...)
	if a.settings.out == standardStream {
		a.progress.stop()
		return a.printFiles(result)
	}
	a.progress.update(qagen.Progress{Stage: "write"})
	var report suite.Report
	request, err := result.Request(a.settings.out)
	if err == nil {
		request.DryRun = a.settings.dryRun
		report, err = suite.Write(command.Context(), request)
	}
	a.progress.stop()
	if err != nil && !errors.Is(err, qagen.ErrFallback) { // The diagnostics say where it fell short.
		return err
	}
	if err == nil && !a.settings.dryRun && a.settings.format == "gherkin" {
		if err := opened.recordFolder(command.Context(), a.settings.out); err != nil { // The features are written, and stand.
			report.Diagnostics = append(report.Diagnostics, parse.Diagnostic{Severity: parse.SeverityWarning, Code: scenario.CodeMemoryFailed, Message: err.Error()})
		}
	}
	if err == nil && audits {
		findings, err := a.auditGenerated(command.Context(), result.Files, review)
		if err != nil {
			return fmt.Errorf("the tests are written, but their audit failed: %w", err)
		}
		report.Diagnostics = append(report.Diagnostics, findings...)
	}
	return a.printReport(result, report)
}
