package qagen

import (
	"context"
	"io"
	"io/fs"

	"github.com/qagen/qagen/internal/inputs"
	"github.com/qagen/qagen/parse"
)

// Input is somewhere to read requirements from. Make one with [Path], [FS], [Reader] or [Folder].
type Input struct {
	origin inputs.Origin
}

// Path is a file or a folder on disk.
//
// A folder is searched, in order of name, for files that a registered parser
// reads. The search passes over hidden files and folders other than those that
// hold specifications (such as .kiro), vendored code and qagen's own output.
func Path(name string) Input {
	return Input{inputs.Disk(name)}
}

// FS is a file or a folder in a file system; "." is all of it. A folder is
// searched as for [Path].
func FS(fsys fs.FS, name string) Input {
	return Input{inputs.Tree{FS: fsys, Name: name}}
}

// Reader is a stream, which the first run reads to its end. The name is what
// positions show, and its extension helps to tell the format.
func Reader(name string, r io.Reader) Input {
	return Input{inputs.Stream{Name: name, Reader: r}}
}

// Folder is a whole folder, from [Path] or [FS], that the parser reads as one
// document. The parser's source has the folder as its FS, and no Content. Package
// [github.com/qagen/qagen/parse/source] has one that finds HTTP routes.
func Folder(folder Input, parser parse.Parser) Input {
	return Input{inputs.Whole{Origin: folder.origin, Parser: parser}}
}

// Reconciler is a parser for a [Folder] whose document depends on the run's other
// documents. Once all are read, Reconcile gives the document that takes the place
// of its own. It changes none of its arguments.
type Reconciler interface {
	parse.Parser
	Reconcile(ctx context.Context, source parse.Source, own parse.Document, others []parse.Document) (parse.Document, []parse.Diagnostic, error)
}

// InputError says why an input could not be read. It wraps the cause, such as
// [fs.ErrNotExist] or [github.com/qagen/qagen/parse.ErrEmpty].
type InputError struct {
	// Name is the input's name, as positions show it.
	Name string
	Err  error
}

// Error names the input, the cause and what to do.
func (e *InputError) Error() string {
	return e.Name + ": " + inputs.Explain(e.Name, e.Err).Message
}

// Unwrap gives the cause.
func (e *InputError) Unwrap() error {
	return e.Err
}
