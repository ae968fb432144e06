// Package atomicfile replaces a file in one step.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write makes the file and its folders, so that a full disk or a kill leaves an earlier file whole.
// Mode is for a new file; one that is there keeps its own. A device or a pipe is written to as it is.
func Write(name string, mode fs.FileMode, content []byte) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, content, mode)
	}
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	if err := os.MkdirAll(filepath.Dir(target), mode|mode>>2&0o111); err != nil {
		return err
	}
	folder, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	return failure(name, replace(folder, filepath.Base(target), mode, content))
}

// WriteIn is [Write] for a file in a root. Its folder must exist, and a link in its place is replaced.
func WriteIn(root *os.Root, name string, mode fs.FileMode, content []byte) error {
	return failure(name, replace(root, name, mode, content))
}

func replace(root *os.Root, name string, mode fs.FileMode, content []byte) error {
	stagedName := filepath.Join(filepath.Dir(name), ".qagen-"+rand.Text())
	staged, err := root.OpenFile(stagedName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if replaced, missing := root.Stat(name); missing == nil {
		err = staged.Chmod(replaced.Mode().Perm())
	}
	if err == nil {
		_, err = staged.Write(content)
	}
	if err = cmp.Or(err, staged.Sync(), staged.Close()); err == nil {
		err = root.Rename(stagedName, name)
	}
	if err != nil {
		_ = root.Remove(stagedName) // The first error is the one to report.
	}
	return err
}

func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: name, Err: Cause(err)}
}

// Cause takes the paths off the error of a file operation, since the name of a staged file tells nobody anything.
func Cause(err error) error {
	for {
		if path, is := errors.AsType[*fs.PathError](err); is {
			err = path.Err
		} else if link, is := errors.AsType[*os.LinkError](err); is {
			err = link.Err
		} else {
			return err
		}
	}
}
