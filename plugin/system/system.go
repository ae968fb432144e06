// Package system emits a godog suite that tests the running application: whole flows
// across requirements, and each requirement's own scenarios.
//
// People write two hooks, which start and stop the application, and the bodies of the steps.
// A later run adds only the steps that are missing.
package system

import (
	"context"
	_ "embed"
	"path"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/plugin/internal/godogs"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/flow"
)

const name = "system"

var (
	//go:embed static/main.go.txt
	mainFile string
	//go:embed static/hooks.go.txt
	hooksFile string
	//go:embed static/suite.go.txt
	suiteFile string
	//go:embed static/world.go.txt
	worldFile string
	//go:embed static/service.go.txt
	serviceFile string
)

// Go gives the emitter. It writes the package system in the output folder, and needs Gherkin.
func Go() plugin.Emitter {
	return plugin.Emitter{
		Name: name, Language: string(codegen.Go), Doc: "a godog suite of whole flows through the running application", Emit: emit,
		Focus: "These are system tests of the running application. Say what a person achieves from start to end, and name no screen, endpoint or function.",
	}
}

func emit(ctx context.Context, input plugin.Input) (format.Output, error) {
	flows, err := flowFiles(ctx, input)
	if err != nil {
		return format.Output{}, err
	}
	output, err := godogs.Suite{
		Name: name, Features: flows,
		Files:   map[string]string{"main_test.go": mainFile, "hooks_test.go": hooksFile},
		Stories: map[string]string{"suite_test.go": suiteFile, "world_test.go": worldFile},
		API:     map[string]string{"service_test.go": serviceFile},
	}.Emit(ctx, input)
	for _, document := range input.Plan.Documents {
		if len(flows) == 0 && document.API == nil && len(document.Requirements) > 1 {
			output.Diagnostics = append(output.Diagnostics, parse.Diagnostic{
				Position: parse.Position{File: document.Path}, Severity: parse.SeverityNote, Code: "no-flows",
				Message: "no requirement was seen to lead to another, so the suite has no flow",
				Hint:    "write one in a feature of your own in the output folder; the next run adds its steps",
			})
		}
	}
	return output, err
}

// flowFiles gives "system/flows/shop.feature". Each is kept whole, as no one criterion owns a flow.
func flowFiles(ctx context.Context, input plugin.Input) ([]format.File, error) {
	sources := map[string]string{}
	for _, document := range input.Plan.Documents {
		sources[document.Key] = document.Path
	}
	var files []format.File
	for _, feature := range flow.Features(input.Plan, input.Features) {
		output, err := format.Gherkin{}.Format(ctx, format.Input{Features: []scenario.Feature{feature}})
		if err != nil {
			return nil, err
		}
		for _, file := range output.Files {
			files = append(files, format.File{Path: path.Join(name, "flows", path.Dir(file.Path)+".feature"), Content: file.Content, Source: sources[feature.Document]})
		}
	}
	return files, nil
}
