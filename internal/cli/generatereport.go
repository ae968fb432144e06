package cli

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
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

func isBinary(file format.File) bool { return !utf8.Valid(file.Content) }

// printBinary passes a workbook on as it is, which no terminal may get and no other file may follow.
func (a *app) printBinary(files []format.File) error {
	file := files[slices.IndexFunc(files, isBinary)]
	switch {
	case len(files) > 1:
		return fmt.Errorf("%s is no text, so it cannot share standard output with other files; name a folder with --out", file.Path)
	case isTerminal(a.stdout.w):
		return fmt.Errorf("%s is no text; redirect standard output to a file, or name a folder with --out", file.Path)
	}
	_, a.stdout.err = a.stdout.w.Write(file.Content)
	return nil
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

// origins gives the part of the last line that says who worded the scenarios.
func origins(o qagen.Origins) string {
	if o == (qagen.Origins{}) {
		return ""
	}
	parts := []string{fmt.Sprintf("%d by the model", o.Model)}
	for _, part := range []struct {
		count int
		label string
	}{{o.Repaired, "after repair"}, {o.Fallback, "fell back to the rules"}, {o.Kept, "not for a model to word"}, {o.Suggested, "suggested"}} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.count, part.label))
		}
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
