package godogs

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

// features gives what the suite will run, as godog will read it: people's own features too.
func (s Suite) features(ctx context.Context, input plugin.Input) ([]scenario.Feature, []parse.Diagnostic, error) {
	passedOver := map[string]bool{}
	files := slices.DeleteFunc(slices.Concat(input.Files, s.Features), func(file format.File) bool {
		folder := path.Dir(file.Path)
		if _, known := passedOver[folder]; !known {
			passedOver[folder] = isPassedOver(input, folder)
		}
		return !isFeature(file) || passedOver[folder]
	})
	ranks := map[string]int{}
	for i, name := range format.FileNames(input.Features) {
		ranks[name+".feature"] = i - len(input.Features)
	}
	slices.SortStableFunc(files, func(a, b format.File) int { return ranks[a.Path] - ranks[b.Path] })
	var features []scenario.Feature
	var diagnostics []parse.Diagnostic
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		feature, err := format.ReadGherkin(file.Path, file.Content)
		if broken, found := errors.AsType[*format.SyntaxError](err); found {
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: shown(input, broken.Position), Severity: parse.SeverityWarning, Code: "unreadable-feature", Message: "its steps got no definitions: " + broken.Message,
			})
		} else if !slices.Contains(feature.Tags, s.LeavesOut) {
			features = append(features, withData(feature, file.Scenarios))
		}
	}
	return features, diagnostics, nil
}

// withData gives plain scenarios their typed values again, which name the parameters.
func withData(feature scenario.Feature, traces []format.Trace) scenario.Feature {
	for _, rule := range append([]scenario.Rule{{Scenarios: feature.Scenarios}}, feature.Rules...) {
		for i := 0; i < len(rule.Scenarios) && len(traces) > 0; i, traces = i+1, traces[1:] {
			if len(traces[0].Data) == 1 {
				rule.Scenarios[i].Data = traces[0].Data[0]
			}
		}
	}
	return feature
}

// isPassedOver tells of a folder what the emitted featureFiles decides when it runs.
func isPassedOver(input plugin.Input, folder string) bool {
	read := func(name string) []byte {
		if at := slices.IndexFunc(input.Files, func(file format.File) bool { return file.Path == name }); at >= 0 {
			return input.Files[at].Content
		}
		file, _ := input.Editable(name, nil) // Most folders have no such file.
		return file.Content
	}
	for ; folder != "."; folder = path.Dir(folder) {
		if strings.Contains(folder, "/") && (path.Base(folder) == "vendor" || path.Base(folder) == "testdata") || bytes.Contains(read(folder+"/api.json"), []byte(`"qagen-api"`)) {
			return true
		}
	}
	return false
}
