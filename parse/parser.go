package parse

import (
	"context"
	"io/fs"
)

// Parser finds the requirements in one source.
//
// An error means that the source could not be read at all. Findings about a
// source that was read come back as diagnostics, in source order, beside the
// document. A Parser is safe for concurrent use.
type Parser interface {
	Parse(ctx context.Context, source Source) (Document, []Diagnostic, error)
}

// Source is one input.
type Source struct {
	// Name is the slash-separated path that positions and messages show.
	Name string
	// Content is the whole input, as stored.
	Content []byte
	// FS holds the files beside the source, for formats that refer to them.
	// It is nil for a stream.
	FS fs.FS
}
