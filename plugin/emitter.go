package plugin

import (
	"context"
	"errors"
	"io/fs"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Emitter makes runnable tests, which are written beside the formatter's files.
// Package codegen has helpers for writing one, and package emittertest checks it.
type Emitter struct {
	// Name is the type of test: "unit".
	Name string
	// Language is the tests' programming language. Several emitters may share a
	// name; the first of them is the default.
	Language string
	// Doc says in a few words what it makes.
	Doc string
	// Suits tells whether this type of test can check an obligation. The others get no
	// scenario, and are counted in the plan's Omitted. The criterion of an API operation is
	// the zero value. Nil takes all.
	Suits func(parse.Requirement, parse.Criterion, coverage.Obligation) bool
	// Focus is a sentence that tells a model how to word scenarios of this type. It may be empty.
	Focus string
	// Emit writes nothing itself, is safe for concurrent use and leaves its input unchanged.
	Emit func(ctx context.Context, input Input) (format.Output, error)
}

// Input is what an emitter works from. Write its literals with field names.
type Input struct {
	// Input's Features lack the cases that a person has waived, deleted or tagged @manual in Dir.
	format.Input
	// Merged has the same features as they will stand in Dir, with people's edits and own
	// scenarios. An edited one is read from Gherkin, and so has no typed values, actions or
	// obligations. It may be nil, and Features then serve.
	Merged []scenario.Feature
	// Files are the formatter's. Their feature files are all that Dir will hold after this run.
	Files []format.File
	// Dir is the output folder, or empty where none was named.
	Dir string
	// Folder holds what is in Dir before this run. It is nil where there is no such folder.
	Folder fs.FS
	// Client is nil unless a model is named for [llm.Code].
	Client *llm.Client
}

// Editable gives a file that people fill in. It has the content on disk, which the
// emitter may add to, or else the first content.
func (i Input) Editable(path string, first []byte) (format.File, error) {
	file := format.File{Path: path, Content: first, Editable: true}
	if i.Folder == nil {
		return file, nil
	}
	content, err := fs.ReadFile(i.Folder, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return file, nil
	case err != nil:
		return format.File{}, err
	}
	file.Base, file.Content = append([]byte{}, content...), content
	return file, nil
}
