// Package pyapi writes the features of API descriptions as pytest modules, with the
// Python package that they run on. That package, in the folder support, gives the
// verdicts of package httpsteps: a change to either belongs in both.
package pyapi

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

const (
	python = codegen.Python
	root   = "integration"
	// supportPackage opens with an underscore, as no document's folder does.
	supportPackage = "_api"
)

//go:embed support/*.py
var support embed.FS

// Emit gives a test module for each feature of an operation, and passes over all other
// features. It adds api.json and fixtures.yaml where the formatter has not.
func Emit(ctx context.Context, input plugin.Input) (format.Output, error) {
	var output format.Output
	names := format.FileNames(input.Features)
	for _, document := range input.Plan.Documents {
		modules, err := modulesOf(ctx, input, document, names)
		if err != nil {
			return format.Output{}, err
		}
		if len(modules.Files) == 0 {
			continue
		}
		companions, err := companionsOf(ctx, input, document, path.Dir(modules.Files[0].Path))
		if err != nil {
			return format.Output{}, fmt.Errorf("%s: %w", document.Path, err)
		}
		output.Files = slices.Concat(output.Files, modules.Files, companions)
		output.Diagnostics = append(output.Diagnostics, modules.Diagnostics...)
	}
	if len(output.Files) == 0 {
		return output, nil
	}
	shared, err := sharedFiles()
	output.Files = append(output.Files, shared...)
	return output, err
}

// modulesOf takes the file name of each of the input's features.
func modulesOf(ctx context.Context, input plugin.Input, document parse.Document, names []string) (format.Output, error) {
	operations := map[string]*parse.Operation{}
	for _, requirement := range document.Requirements {
		operations[requirement.ID] = requirement.Operation
	}
	var output format.Output
	for i, feature := range input.Features {
		if err := ctx.Err(); err != nil {
			return format.Output{}, err
		}
		operation := operations[feature.Requirement]
		if operation == nil || feature.Document != document.Key {
			continue
		}
		m := writeModule(feature, operation)
		if m.tests == 0 {
			continue
		}
		// Linters want the name of a module in ASCII, as that of a folder is.
		folder, name := path.Split(names[i])
		output.Files = append(output.Files, format.File{
			Path:    path.Join(root, python.Folder(path.Clean(folder)), python.Folder("test-"+name)+".py"),
			Content: m.content(), Source: document.Path, Requirement: feature.Requirement,
		})
		output.Diagnostics = append(output.Diagnostics, m.diagnostics...)
	}
	return output, nil
}

// sharedFiles are the same for every input.
func sharedFiles() ([]format.File, error) {
	files := []format.File{{Path: path.Join(root, "__init__.py")}}
	err := fs.WalkDir(support, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := support.ReadFile(name)
		files = append(files, format.File{Path: path.Join(root, supportPackage, entry.Name()), Content: content})
		return err
	})
	return files, err
}
