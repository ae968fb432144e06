// Package playwright makes the emitters of package e2e, whose comment describes their files.
// It also makes those that package builtin grounds in a running application.
package playwright

import (
	"context"
	"embed"
	"fmt"
	"path"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

// root is the type's name, and its folder within the output folder.
const root = "e2e"

const focus = "These scenarios run in a browser: word each step as something that a person does or sees on a page. " +
	"Name no selector, URL, label or message that the criterion does not give."

//go:embed static
var static embed.FS

// TypeScript emits specs for Playwright Test. The walk, which may be nil, goes through the
// running application and finds the bodies of unwritten methods.
func TypeScript(walk script.Walk) plugin.Emitter { return emitterFor(typeScript{}, walk) }

// Python is [TypeScript] for pytest and pytest-playwright.
func Python(walk script.Walk) plugin.Emitter { return emitterFor(python{}, walk) }

// dialect is all that differs between the languages. Its paths are within the output folder.
type dialect interface {
	language() codegen.Language
	// paths gives a requirement's files, from the two parts of its name in [format.FileNames].
	paths(document, requirement string) (spec, page string)
	// specPattern matches the base name of any spec.
	specPattern() string
	// setup lists the files of the static folder: those that are ours, and those that people edit.
	setup() (fixed, editable []string)
	// packageFiles gives the empty files without which a file cannot be imported.
	packageFiles(file string) []string
	readPage(file string, source []byte) ([]*class, *parse.Diagnostic)
	// newPage gives a file whose one class has no method yet.
	newPage(name, title string) string
	// addMethods gives what to put into a file so that its class has the methods too.
	addMethods(source []byte, to *class, methods []stub) []insertion
	// writeMethod gives a method under its comment, indented by tabs.
	writeMethod(m stub, body string) string
	expectImport() string
	writeSpec(s *spec) string
}

func emitterFor(d dialect, walk script.Walk) plugin.Emitter {
	runner := map[codegen.Language]string{ts: "Playwright Test", py: "pytest with Playwright"}[d.language()]
	return plugin.Emitter{
		Name: root, Language: string(d.language()), Doc: "what a person sees and does, in " + runner, Suits: suits, Focus: focus,
		Emit: func(ctx context.Context, input plugin.Input) (format.Output, error) { return emit(ctx, d, walk, input) },
	}
}

func emit(ctx context.Context, d dialect, walk script.Walk, input plugin.Input) (format.Output, error) {
	if err := ctx.Err(); err != nil {
		return format.Output{}, err
	}
	pages, err := openLibrary(d, input)
	if err != nil {
		return format.Output{}, fmt.Errorf("read the page objects: %w", err)
	}
	features := input.Merged
	if features == nil {
		features = input.Features
	}
	all := specsOf(d, input.Plan, features)
	pages.assignHomes(all)
	takeovers := pages.takeovers(all)
	specs, diagnostics := pages.holdBack(all)
	added, err := pages.complete(ctx, specs)
	if err != nil {
		return format.Output{}, err
	}
	var grounded []parse.Diagnostic
	if walk != nil {
		if grounded, err = pages.ground(ctx, walk, specs); err != nil {
			return format.Output{}, err
		}
		added = nil // The walk names the steps that stay unwritten.
	}
	output := format.Output{Diagnostics: slices.Concat(diagnostics, takeovers, added, leftOut(features), grounded)}
	for _, s := range specs {
		if err := ctx.Err(); err != nil {
			return format.Output{}, err
		}
		if err := s.bind(pages); err != nil {
			return format.Output{}, err
		}
		output.Files = append(output.Files, format.File{Path: s.path, Content: []byte(d.writeSpec(s)), Source: s.source, Requirement: s.feature.Requirement})
	}
	rosters, err := pages.rosterFiles(all)
	if err != nil {
		return format.Output{}, err
	}
	output.Files = slices.Concat(output.Files, pages.usedBy(specs), rosters)
	output.Diagnostics = slices.Concat(output.Diagnostics, pages.unusedMethods(specs), pages.oldSpecs())
	if len(specs) == 0 {
		return output, nil
	}
	shared, err := sharedFiles(d, input, output.Files)
	output.Files = append(output.Files, shared...)
	return output, err
}

// sharedFiles gives what all documents in a folder have in common.
func sharedFiles(d dialect, input plugin.Input, own []format.File) ([]format.File, error) {
	var files []format.File
	fixed, editable := d.setup()
	for _, name := range slices.Concat(fixed, editable) {
		content, err := static.ReadFile("static/" + name + ".txt")
		file := format.File{Path: path.Join(root, name), Content: content}
		if err == nil && slices.Contains(editable, name) {
			file, err = input.Editable(file.Path, content)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	var empty []string
	for _, file := range own {
		empty = append(empty, d.packageFiles(file.Path)...)
	}
	slices.Sort(empty)
	for _, name := range slices.Compact(empty) {
		files = append(files, format.File{Path: name, Content: []byte{}})
	}
	return files, nil
}
