package format

import (
	"bytes"
	"context"
	"fmt"

	"github.com/qagen/qagen/scenario"
)

// Gherkin is the [Formatter] of feature files, each in its feature's language.
// The zero value is ready to use.
//
// Pipes, backslashes, angle brackets, "@" and "#" stay text. Where Gherkin has no escape:
//
//   - a line break in a name or a step becomes a space;
//   - a line of a description that would be read as syntax gets "> " in front;
//   - a row that an Examples table would change becomes a plain scenario after its outline;
//   - a cell of a step's table loses the spaces at its ends;
//   - a space or "@" within a tag becomes "-";
//   - a step's table joins its doc string, where it has both;
//   - an empty step, or a scenario with none, gets the step "…", which no definition matches;
//   - a name or a step beyond 63 KiB is cut, and stands whole in a description or a doc string.
type Gherkin struct {
	// NoRules leaves out "Rule:", for tools that cannot read it. A rule's text
	// becomes a comment, and its tags move to its scenarios.
	NoRules bool
}

// Format gives one .feature file for each feature that has a scenario. It reads
// each file back with the official parser, and fails unless that finds the same
// names, descriptions, tags, steps and data as the feature holds.
//
// Beside the features of an API it puts what a run of them needs: the
// description as api.json, and fixtures.yaml.
func (g Gherkin) Format(ctx context.Context, input Input) (Output, error) {
	output, err := g.features(ctx, input)
	if err != nil {
		return Output{}, err
	}
	companions, err := apiFiles(input.Plan)
	return Output{Files: append(output.Files, companions...)}, err
}

func (g Gherkin) features(ctx context.Context, input Input) (Output, error) {
	return perFeatureInParallel(ctx, input, ".feature", func(feature scenario.Feature) (File, error) {
		d, err := dialectOf(feature.Language)
		if err != nil {
			return File{}, err
		}
		if feature, err = d.fitFeature(ctx, feature); err != nil {
			return File{}, err
		}
		w := newGherkinWriter(d, g.NoRules)
		defer w.release()
		w.feature(feature)
		if err := readBack(ctx, w.text.String(), w.meanings); err != nil {
			return File{}, fmt.Errorf("requirement %s cannot be written as Gherkin: %w", feature.Requirement, err)
		}
		return File{Content: bytes.Clone(w.text.Bytes()), Scenarios: tracesOf(feature)}, nil
	})
}
