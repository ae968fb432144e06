package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/stepslots"
	"github.com/qagen/qagen/parse"
)

// Definitions names the files of step definitions.
type Definitions struct {
	Steps []string `json:"steps,omitempty" jsonschema:"Files or folders of step definitions (godog, Cucumber, behave, pytest-bdd, SpecFlow). Default: the project's."`
}

// Step is a wording that the project has.
type Step struct {
	Text    string `json:"text" jsonschema:"The step, with its keyword where that is known. {number} and {text} stand for values."`
	Defined bool   `json:"defined" jsonschema:"True where a step definition matches it."`
	Uses    int    `json:"uses" jsonschema:"How often the features have it."`
}

// loadSteps gives nil where no steps are named, and puts the others in the pipeline's configuration.
func (v *visit) loadSteps(ctx context.Context, named Definitions) (*stepdefs.Library, error) {
	paths := named.Steps
	if len(paths) == 0 && v.root != nil {
		paths = v.project.Steps
		if at := slices.IndexFunc(paths, func(given string) bool { _, inside := v.root.relative(given); return !inside }); at >= 0 {
			v.notes = append(v.notes, parse.Diagnostic{
				Severity: parse.SeverityWarning, Code: "steps-outside-root",
				Message: "the project's step definitions are not listed, since some are outside the root folder", Hint: "name those inside it in steps",
			})
			return nil, nil
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	names := make([]string, len(paths))
	for i, given := range paths {
		var err error
		if names[i], err = v.root.existing("steps", given); err != nil {
			return nil, err
		}
	}
	library, diagnostics, err := stepdefs.Load(ctx, v.root.FS(), names...)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), fault.In("steps", fault.Unusable, "%s", err))
	}
	v.notes, v.config.Steps = append(v.notes, diagnostics...), library
	return library, nil
}

// stepsOf lists the library's wordings and the features' other steps. Those
// that share most words with the obligations come first.
func stepsOf(library *stepdefs.Library, inventory suite.Inventory, near []Obligation) []Step {
	var steps []Step
	places := map[string]int{}
	add := func(keyword parse.Keyword, wording string, defined bool) *Step {
		text := Clip(strings.TrimSpace(string(keyword)+" "+wording), longestLine)
		if _, listed := places[text]; !listed {
			places[text], steps = len(steps), append(steps, Step{Text: text, Defined: defined})
		}
		return &steps[places[text]]
	}
	for _, file := range inventory.Files {
		written := slices.Clone(file.Feature.Background)
		samples := slices.Clone(written)
		for _, s := range scenariosOf(file.Feature) {
			written, samples = append(written, s.Steps...), append(samples, append(s.Expand(), s)[0].Steps...)
		}
		for i, step := range written {
			wording := stepslots.Mark(step.Text)
			_, listed := places[string(step.Keyword)+" "+wording]
			add(step.Keyword, wording, !listed && library.DefinesAs(step.Keyword, samples[i].Text)).Uses++
		}
	}
	for _, wording := range library.Wordings() {
		step := add(wording.Keyword, wording.Text, wording.Defined)
		step.Uses = max(step.Uses, wording.Uses)
	}
	wanted := map[string]bool{}
	for _, obligation := range near {
		for _, word := range longWords(obligation.Draft) {
			wanted[word] = true
		}
	}
	nearness := map[string]int{}
	for _, step := range steps {
		shared := len(slices.DeleteFunc(longWords(step.Text), func(word string) bool { return !wanted[word] }))
		if nearness[step.Text] = min(shared, 2); step.Defined && shared > 0 {
			nearness[step.Text] += 2
		}
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Or(nearness[b.Text]-nearness[a.Text], b.Uses-a.Uses) })
	return steps
}

// longWords leaves out the keywords, and with the short words most of those that say little.
func longWords(text string) []string {
	return slices.DeleteFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
		return len(word) < 4 || slices.Contains([]string{"given", "when", "then"}, word)
	})
}
