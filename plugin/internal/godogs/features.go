package godogs

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

// features gives what the suite will run, as godog will read it. A merge keeps people's
// scenarios and edits, so the features in the folder count beside the new ones.
func (s Suite) features(ctx context.Context, input plugin.Input) ([]scenario.Feature, []parse.Diagnostic, error) {
	operations := map[string]bool{}
	for _, document := range input.Plan.Documents {
		for _, requirement := range document.Requirements {
			operations[requirement.ID] = requirement.Operation != nil
		}
	}
	files := slices.DeleteFunc(slices.Concat(input.Files, s.Features), func(file format.File) bool { return !isFeature(file) || operations[file.Requirement] })
	earlier, err := featuresIn(ctx, input.Folder)
	if err != nil {
		return nil, nil, err
	}
	var features []scenario.Feature
	var diagnostics []parse.Diagnostic
	for _, file := range append(files, earlier...) {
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

// featuresIn searches a folder, which may be nil, as the emitted featureFiles does.
func featuresIn(ctx context.Context, folder fs.FS) (files []format.File, err error) {
	if folder == nil {
		return nil, nil
	}
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Type().IsRegular() && path.Ext(name) == ".feature":
			content, err := fs.ReadFile(folder, name)
			files = append(files, format.File{Path: name, Content: content})
			return err
		case entry.IsDir() && name != ".":
			description, _ := fs.ReadFile(folder, path.Join(name, "api.json")) // Most folders have none.
			if base := entry.Name(); base[0] == '.' || base == "node_modules" || base == "vendor" || base == "testdata" || bytes.Contains(description, []byte(`"qagen-api"`)) {
				return fs.SkipDir
			}
		}
		return ctx.Err()
	})
	return files, err
}
