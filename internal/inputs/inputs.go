// Package inputs finds the files behind the paths and streams of a run, reads
// them, and words what went wrong with one.
package inputs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/qagen/qagen/parse"
)

// File is one input that is yet to be read.
type File struct {
	// Name is the slash-separated path that messages show.
	Name string
	// OnDisk is true where Name is a path of the operating system.
	OnDisk bool
	// Within is the path inside a [Confined] folder, and else empty. A parser gets it as the name.
	Within string
	// InFolder is true where a search found the file, and nobody named it.
	InFolder bool
	// Companion marks a file in a folder that need not hold requirements: a README, or a CSV file.
	Companion bool
	// Parser is set for a [Whole] folder, which has no content of its own.
	Parser parse.Parser

	open   func() (io.ReadCloser, error)
	beside fs.FS
}

// Read gives the file's content, or an error past the limit in bytes. It
// returns when the context ends, also if a terminal or a pipe blocks the read.
func (f File) Read(ctx context.Context, limit int64) (parse.Source, error) {
	if f.Parser != nil {
		return parse.Source{Name: f.Name, FS: f.beside}, nil
	}
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = f.read(limit)
		done <- err
	}()
	select {
	case err := <-done:
		return parse.Source{Name: cmp.Or(f.Within, f.Name), Content: content, FS: f.beside}, err
	case <-ctx.Done():
		return parse.Source{}, ctx.Err()
	}
}

func (f File) read(limit int64) ([]byte, error) {
	reader, err := f.open()
	if err != nil {
		return nil, err
	}
	defer reader.Close() //nolint:errcheck // Nothing was written.
	tooLarge := fmt.Errorf("%w: it is larger than %s; split it into smaller files", parse.ErrTooLarge, size(limit))
	if file, ok := reader.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return nil, tooLarge
		}
	}
	content, err := io.ReadAll(io.LimitReader(reader, max(limit, limit+1)))
	if int64(len(content)) > limit {
		return nil, tooLarge
	}
	return content, err
}

func size(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}

func failing(name string, err error) File {
	return File{Name: name, open: func() (io.ReadCloser, error) { return nil, err }}
}

// Explain turns the error of one input into a diagnostic that says what to do.
func Explain(name string, err error) parse.Diagnostic {
	d := parse.Diagnostic{
		Position: parse.Position{File: name}, Severity: parse.SeverityError,
		Code: "unreadable-file", Message: strings.TrimPrefix(err.Error(), name+": "),
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		d.Code, d.Message = "missing-file", "there is no such file or folder; check the path"
	case errors.Is(err, fs.ErrPermission):
		d.Message = "permission to read it is denied; change its permissions, or name a copy"
	case errors.Is(err, parse.ErrEmpty):
		d.Code = "empty-file"
	case errors.Is(err, parse.ErrBinary):
		d.Code = "binary-file"
	case errors.Is(err, parse.ErrTooLarge):
		d.Code = "file-too-large"
	case errors.Is(err, parse.ErrNoRequirements):
		d.Code, d.Hint = "no-requirements", "if it is not meant to hold any, leave it out with the exclude setting"
	}
	return d
}
