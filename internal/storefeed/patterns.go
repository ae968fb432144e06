package storefeed

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

const patternsVersion = 1

type patternFile struct {
	Version  int `yaml:"version"`
	Patterns []struct {
		Name   string   `yaml:"name"`
		Advice string   `yaml:"advice"`
		Steps  []string `yaml:"steps"`
		Tags   []string `yaml:"tags"`
	} `yaml:"patterns"`
}

func (f *Feed) patterns(ctx context.Context, content []byte) error {
	if !strings.Contains(string(content), "patterns") {
		return errors.New(`it is not an export, a file of patterns or the output of "qagen run --json"; for features, name their folder`)
	}
	if err := bounded.SettingsYAML(string(content)); err != nil {
		return fmt.Errorf("read the patterns: %w", err)
	}
	var stated struct {
		Version int `yaml:"version"`
	}
	if yaml.Unmarshal(content, &stated) == nil && stated.Version > patternsVersion { // Its new keys are no mistakes.
		return fmt.Errorf("the patterns have version %d, and this qagen reads version %d; upgrade qagen", stated.Version, patternsVersion)
	}
	var file patternFile
	if err := bounded.Recovering(func() error { return yaml.UnmarshalWithOptions(content, &file, yaml.Strict()) }); err != nil {
		return fmt.Errorf("read the patterns: %s", yaml.FormatError(err, false, false))
	}
	var patterns []store.Pattern
	seen := map[string]bool{}
	for i, written := range file.Patterns {
		steps, err := stepsOf(written.Steps)
		switch {
		case written.Name == "":
			return fmt.Errorf("pattern %d has no name", i+1)
		case seen[written.Name]:
			return fmt.Errorf("two patterns have the name %q", written.Name)
		case err != nil:
			return fmt.Errorf("the pattern %q: %w", written.Name, err)
		case written.Advice == "" && len(steps) == 0:
			return fmt.Errorf("the pattern %q has neither advice nor steps", written.Name)
		}
		seen[written.Name] = true
		patterns = append(patterns, store.Pattern{Project: f.Project, Name: written.Name, Advice: strings.TrimSpace(written.Advice), Steps: steps, Tags: written.Tags})
	}
	if err := f.Store.Patterns().Save(ctx, patterns...); err != nil {
		return err
	}
	f.Report.Patterns += len(patterns)
	return nil
}

func stepsOf(lines []string) ([]scenario.Step, error) {
	var steps []scenario.Step
	for _, line := range lines {
		word, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		step := scenario.Step{Keyword: parse.Keyword(word), But: word == "But", Text: strings.TrimSpace(text)}
		if (word == "And" || word == "But") && len(steps) > 0 {
			step.Keyword = steps[len(steps)-1].Keyword
		}
		if step.Text == "" || step.Keyword != parse.Given && step.Keyword != parse.When && step.Keyword != parse.Then {
			return nil, fmt.Errorf("write the step %q as Given, When or Then and some words; And and But can follow", line)
		}
		steps = append(steps, step)
	}
	return steps, nil
}
