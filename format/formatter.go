package format

import (
	"context"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Formatter turns features into files. It writes nothing itself, is safe for
// concurrent use and leaves its input unchanged.
type Formatter interface {
	Format(ctx context.Context, input Input) (Output, error)
}

// Exporter is a [Formatter] that lists test cases for another tool, where they must be known again.
// A pipeline calls Export in place of Format. It passes the cases as people keep them in the folder
// of features, each with the ID that it had in earlier exports.
type Exporter interface {
	Formatter
	Export(ctx context.Context, input Input, cases []scenario.Case) (Output, error)
}

// Input is what a formatter works from.
type Input struct {
	Plan     coverage.Plan
	Features []scenario.Feature
}

// Output is what a formatter or an emitter made.
type Output struct {
	Files []File
	// Diagnostics name what was skipped or changed on the way. A warning or an
	// error says that a file may be missing, so the run removes no earlier file.
	Diagnostics []parse.Diagnostic
}

// File is one output. With only a Path and Content, a later run replaces it unless a person
// has edited it. Editable, Scenarios and MergeLines each change that, and the first that applies counts.
type File struct {
	// Path is slash-separated, and relative to the output folder.
	Path    string
	Content []byte
	// Source is the Path of the document that the file comes from. It lets a later
	// run remove the file once its requirement has gone. It may be empty.
	Source string
	// Requirement is the ID of the one requirement that the file is for. It may be empty.
	Requirement string
	// Scenarios traces each scenario of a feature file, in order. With them a later run
	// merges the file by scenario; without, it replaces the file whole or not at all.
	Scenarios []Trace
	// MergeLines marks a file that people edit, into which a later run merges its changes by line.
	MergeLines bool
	// Editable marks a file that belongs to people once it is written, such as step definitions.
	// It has no lock and is never removed. It is replaced only while it holds exactly Base.
	Editable bool
	// Base is the content on disk that an Editable file's Content builds on, or nil if there was none.
	Base []byte
}

// Trace says what a scenario in a feature file was written for. [Gherkin] fills it in
// for the lock file, and a host passes it on as it is.
type Trace struct {
	ID, Criterion string
	// Obligations has the IDs for each row of an outline, or one list for a plain scenario.
	Obligations [][]string
	// Data has the typed values, in the same order.
	Data [][]scenario.Datum
	// Suggested marks a model's idea beyond the obligations.
	Suggested bool
}
