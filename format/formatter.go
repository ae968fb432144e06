package format

import (
	"context"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/scenario"
)

// Formatter turns features into files. It writes nothing itself, is safe for
// concurrent use and leaves its input unchanged.
type Formatter interface {
	Format(ctx context.Context, input Input) ([]File, error)
}

// Input is what a formatter or an emitter works from.
type Input struct {
	Plan     coverage.Plan
	Features []scenario.Feature
}

// File is one output.
type File struct {
	// Path is slash-separated, and relative to the output folder.
	Path    string
	Content []byte
	// Source is the Path of the document that the file comes from. It lets a later
	// run remove the file once its requirement has gone. It may be empty.
	Source string
}
