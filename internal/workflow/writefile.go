package workflow

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/atomicfile"
)

// WriteFile writes a file in one step, for an [Effect]. No name or link leads it out of the folder dir, which must
// exist. Its Undo puts back the earlier content, or removes the file and the folders that were made for it.
func WriteFile(dir, name string, content []byte) (Undo, error) {
	return writeFile(dir, name, content, true)
}

func writeFile(dir, name string, content []byte, overwrite bool) (undo Undo, err error) {
	name = filepath.Clean(filepath.FromSlash(name))
	err = inFolder(dir, func(root *os.Root) error {
		info, err := root.Lstat(name)
		if errors.Is(err, fs.ErrNotExist) {
			undo, err = create(root, name, content)
			return err
		}
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is a folder or a link, not a file", name)
		}
		earlier, err := root.ReadFile(name)
		if err != nil || bytes.Equal(earlier, content) {
			return err
		}
		if !overwrite {
			return fmt.Errorf(`%s is already there with other content; move it away, or give the effect "overwrite: true"`, name)
		}
		undo = func() error {
			return inFolder(dir, func(root *os.Root) error { return atomicfile.WriteIn(root, name, 0o644, earlier) })
		}
		return atomicfile.WriteIn(root, name, 0o644, content)
	})
	if err != nil {
		return nil, err
	}
	return undo, nil
}

// inFolder keeps the folder's own path out of errors, since they may go to a server's caller.
func inFolder(dir string, work func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err == nil {
		err = errors.Join(work(root), root.Close())
	} else {
		err = &fs.PathError{Path: "the folder", Err: errors.Unwrap(err)}
	}
	if failure, found := errors.AsType[*fs.PathError](err); found {
		return fmt.Errorf("%s: %w", filepath.Base(failure.Path), failure.Err)
	}
	return err
}

func create(root *os.Root, name string, content []byte) (Undo, error) {
	var folders []string
	for folder := filepath.Dir(name); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := root.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
			folders = append(folders, folder)
		}
	}
	remove := func(root *os.Root, names []string) error {
		for _, made := range names {
			if err := root.Remove(made); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	}
	err := root.MkdirAll(filepath.Dir(name), 0o755)
	if err == nil {
		err = atomicfile.WriteIn(root, name, 0o644, content)
	}
	if err != nil {
		return nil, errors.Join(err, remove(root, folders))
	}
	dir := root.Name()
	return func() error {
		return inFolder(dir, func(root *os.Root) error { return remove(root, slices.Insert(folders, 0, name)) })
	}, nil
}
