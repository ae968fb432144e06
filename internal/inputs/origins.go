package inputs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Origin is a [Disk], a [Tree], a [Stream] or a [Whole].
type Origin interface {
	addTo(ctx context.Context, search *Search) error
}

// Disk is the path of a file or a folder.
type Disk string

func (d Disk) addTo(ctx context.Context, search *Search) error {
	if d == "" {
		return errors.New("a path is empty; name a file or a folder")
	}
	name := string(d)
	shown := filepath.ToSlash(filepath.Clean(name))
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return search.walk(ctx, folder{fsys: os.DirFS(name), shown: shown, onDisk: true})
	}
	search.add(File{
		Name: shown, OnDisk: true, beside: os.DirFS(filepath.Dir(name)),
		open: func() (io.ReadCloser, error) { return os.Open(name) },
	})
	return nil
}

// Tree is a file or a folder in a file system.
type Tree struct {
	FS   fs.FS
	Name string
}

func (t Tree) addTo(ctx context.Context, search *Search) error {
	if t.FS == nil {
		return fmt.Errorf("the file system of %q is nil", t.Name)
	}
	name := path.Clean(t.Name)
	if confined, isConfined := t.FS.(Confined); isConfined {
		return confined.addTo(ctx, search, name)
	}
	if info, err := fs.Stat(t.FS, name); err != nil || !info.IsDir() {
		search.add(folder{fsys: t.FS}.file(name))
		return nil //nolint:nilerr // Reading the file reports the error, with those of the other files.
	}
	sub, err := fs.Sub(t.FS, name)
	if err != nil {
		return fmt.Errorf("open %s: %w", name, err)
	}
	return search.walk(ctx, folder{fsys: sub, shown: name})
}

// Stream is content that has no place.
type Stream struct {
	Name   string
	Reader io.Reader
}

func (s Stream) addTo(_ context.Context, search *Search) error {
	if s.Reader == nil {
		return fmt.Errorf("the reader of %q is nil", s.Name)
	}
	search.add(File{Name: cmp.Or(s.Name, "input"), open: func() (io.ReadCloser, error) { return io.NopCloser(s.Reader), nil }})
	return nil
}
