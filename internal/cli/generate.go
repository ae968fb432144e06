package cli

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/scenario"
)

// GenerateOutput is what "generate --json" prints.
type GenerateOutput struct {
	Version      int                   `json:"version"`
	Summary      qagen.Summary         `json:"summary"`
	Out          string                `json:"out"`
	DryRun       bool                  `json:"dryRun"`
	Files        []suite.Change        `json:"files"`
	Stale        int                   `json:"stale"`
	DroppedSteps []string              `json:"droppedSteps,omitempty"`
	Features     []scenario.Feature    `json:"features"`
	Questions    []coverage.Question   `json:"questions"`
	Omitted      []coverage.Obligation `json:"omitted,omitempty"`
	Diagnostics  []parse.Diagnostic    `json:"diagnostics"`
	Usage        []llm.Usage           `json:"usage,omitempty"`
}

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

func (a *app) printFiles(result *qagen.Result) error {
	if slices.ContainsFunc(result.Files, isBinary) {
		if err := a.printBinary(result.Files); err != nil {
			return err
		}
		return a.finish(a.stderr, result, generated(result.Summary()))
	}
	for i, file := range result.Files {
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		fmt.Fprintf(a.stdout, "%s", file.Content)
	}
	return a.finish(a.stderr, result, generated(result.Summary()))
}

func (a *app) printReport(result *qagen.Result, report suite.Report) error {
	counts := generated(result.Summary()) // The writer's errors are counted as conflicts.
	result.Diagnostics = append(result.Diagnostics, report.Diagnostics...)
	out := path.Clean(filepath.ToSlash(a.settings.out))
	if a.settings.json {
		return finishJSON(a, result, GenerateOutput{
			Version: jsontext.Version, Summary: result.Summary(), Out: out, DryRun: a.settings.dryRun, Files: report.Changes,
			Stale: report.Stale, DroppedSteps: report.DroppedSteps,
			Features: result.Features, Questions: result.Plan.Questions, Omitted: result.Plan.Omitted, Diagnostics: result.Diagnostics, Usage: result.Usage,
		})
	}
	dryVerbs := map[suite.Status]string{suite.Created: "create", suite.Updated: "update", suite.Removed: "remove"}
	for _, change := range report.Changes {
		if a.made.files = append(a.made.files, change.Path); change.From != "" {
			a.made.files = append(a.made.files, change.From)
		}
		switch verb := dryVerbs[change.Status]; {
		case a.settings.dryRun && change.From != "":
			fmt.Fprintf(a.stdout, "would move %s to %s\n%s", path.Join(out, change.From), path.Join(out, change.Path), change.Diff)
		case a.settings.dryRun && verb != "":
			fmt.Fprintf(a.stdout, "would %s %s\n%s", verb, path.Join(out, change.Path), change.Diff)
		case change.From != "":
			fmt.Fprintln(a.stdout, "moved", path.Join(out, change.From), "to", path.Join(out, change.Path))
		case change.Status == suite.Removed:
			fmt.Fprintln(a.stdout, "removed", path.Join(out, change.Path))
		}
	}
	var defines func(string) bool
	if a.steps != nil {
		defines = a.steps.Defines
	}
	if a.settings.dryRun {
		a.printStepChanges(report, defines)
	}
	return a.finish(a.stdout, result, counts+"; "+written(report, out, a.settings.dryRun)+takeGrounded(result))
}

// printStepChanges says what a dry run means for the step definitions. Without
// defines, any step that goes may have had one.
func (a *app) printStepChanges(report suite.Report, defines func(string) bool) {
	list := func(title string, steps []string) {
		if len(steps) > 0 {
			fmt.Fprintf(a.stdout, "%s %s:\n  %s\n", words.Count(len(steps), "step"), title, strings.Join(steps, "\n  "))
		}
	}
	if defines == nil {
		list("would be in no feature any longer (--steps tells which have definitions)", report.DroppedSteps)
		return
	}
	var added []string
	for _, change := range report.Changes {
		added = append(added, change.AddedSteps...)
	}
	slices.Sort(added)
	list("with a definition would be in no feature any longer", slices.DeleteFunc(slices.Clone(report.DroppedSteps), func(step string) bool { return !defines(step) }))
	list("would have no definition", slices.DeleteFunc(slices.Compact(added), defines))
}

func generated(summary qagen.Summary) string {
	return found(summary, words.Count(summary.Scenarios, "scenario")+origins(summary.Origins), words.Count(summary.Questions, "question"))
}

// written gives the end of the last line: "wrote 1 file to features/, 3 unchanged".
func written(report suite.Report, out string, dryRun bool) string {
	verb, removed := "wrote", "removed"
	if dryRun {
		verb, removed = "would write", "to remove"
	}
	files := words.Count(report.Count(suite.Created)+report.Count(suite.Updated), "file")
	text := fmt.Sprintf("%s %s to %s/", verb, files, strings.TrimSuffix(out, "/"))
	for _, other := range []struct {
		status suite.Status
		label  string
	}{
		{suite.Removed, removed}, {suite.Unchanged, "unchanged"}, {suite.Edited, "kept as edited"},
		{suite.Orphaned, "orphaned"}, {suite.Conflict, "not updated"},
	} {
		if count := report.Count(other.status); count > 0 {
			text += fmt.Sprintf(", %d %s", count, other.label)
		}
	}
	if report.Stale > 0 {
		text += "; " + words.Count(report.Stale, "stale scenario")
	}
	return text
}
