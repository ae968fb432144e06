// Package godogs writes the godog suites of the integration and system emitters.
package godogs

import (
	"context"
	_ "embed"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

var (
	//go:embed static/godog.go.txt
	storyRunner string
	//go:embed static/api.go.txt
	apiRunner string
)

// Suite describes a Go package of tests. Its files are given by name, and in their
// content PACKAGE stands for Name. Those that open with "// Code generated" stay qagen's.
type Suite struct {
	// Name is the folder and the package.
	Name string
	// Files are always written, Stories where the input has some, and API likewise.
	// Stories declare the type world, and API the functions service and apiSteps.
	Files, Stories, API map[string]string
	// Features are the suite's own feature files.
	Features []format.File
	// LeavesOut is the tag of the features that the suite does not run. It may be empty.
	LeavesOut string
}

// Emit gives the package, with a definition for each step that has none yet.
func (s Suite) Emit(ctx context.Context, input plugin.Input) (format.Output, error) {
	if len(input.Files) > 0 && !slices.ContainsFunc(input.Files, isFeature) {
		return format.Output{}, errors.New("godog runs feature files, so the format must be gherkin")
	}
	var hasAPI, hasStories bool
	for _, document := range input.Plan.Documents {
		for _, requirement := range document.Requirements {
			hasAPI, hasStories = hasAPI || requirement.Operation != nil, hasStories || requirement.Operation == nil
		}
	}
	sources := map[string]string{}
	maps.Copy(sources, s.Files)
	if hasStories {
		maps.Copy(sources, s.Stories)
		sources["godog_test.go"] = storyRunner
	}
	if hasAPI {
		maps.Copy(sources, s.API)
		sources["api_test.go"] = apiRunner
	}
	output := format.Output{Files: slices.Clone(s.Features)}
	code, problems, err := readPackage(input, s.Name)
	if err != nil {
		return format.Output{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		text := strings.NewReplacer("PACKAGE", s.Name, "\r\n", "\n").Replace(sources[name])
		file := format.File{Path: path.Join(s.Name, name), Content: []byte(text)}
		if !strings.HasPrefix(text, "// Code generated") {
			if file, err = input.Editable(file.Path, file.Content); err != nil {
				return format.Output{}, err
			}
			if file.Base == nil && code.declaresPartOf(file.Content) {
				continue // A person has moved it.
			}
		}
		output.Files = append(output.Files, file)
	}
	if !hasStories || len(problems) > 0 {
		output.Diagnostics = problems
		return output, ctx.Err()
	}
	steps, err := s.missingSteps(ctx, input, code)
	return format.Output{Files: append(output.Files, steps.Files...), Diagnostics: steps.Diagnostics}, err
}

func isFeature(file format.File) bool { return path.Ext(file.Path) == ".feature" }

// shown gives a place in the output folder as the user would type it.
func shown(input plugin.Input, position parse.Position) parse.Position {
	position.File = path.Join(strings.ReplaceAll(input.Dir, `\`, "/"), position.File)
	return position
}
