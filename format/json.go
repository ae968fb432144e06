package format

import (
	"context"
	"path"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// JSON is the [Formatter] for other programs. The zero value is ready to use.
type JSON struct{}

// JSONFile is the content of each file that [JSON] makes.
type JSONFile struct {
	// Version is 1. It rises when a field goes away or changes its meaning.
	Version int              `json:"version"`
	Feature scenario.Feature `json:"feature"`
	// Cases are the feature's scenarios and outline rows, each complete in itself.
	Cases []scenario.Case `json:"cases"`
}

// Format gives one .json file for each feature that has a scenario. Positions
// name their document without its folder, so that the bytes do not depend on
// where the command was run.
func (JSON) Format(ctx context.Context, input Input) (Output, error) {
	return perFeatureInParallel(ctx, input, ".json", func(feature scenario.Feature) (File, error) {
		portable := func(s scenario.Scenario) scenario.Scenario {
			s.Source = withoutFolder(s.Source)
			return s
		}
		feature.Source = withoutFolder(feature.Source)
		feature.Scenarios = lists.Map(feature.Scenarios, portable)
		feature.Rules = lists.Map(feature.Rules, func(rule scenario.Rule) scenario.Rule {
			rule.Scenarios = lists.Map(rule.Scenarios, portable)
			return rule
		})
		content, err := jsontext.Marshal(JSONFile{Version: jsontext.Version, Feature: feature, Cases: feature.Cases()})
		return File{Content: content}, err
	})
}

func withoutFolder(position parse.Position) parse.Position {
	if position.File != "" {
		position.File = path.Base(position.File)
	}
	return position
}
