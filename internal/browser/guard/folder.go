package guard

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/atomicfile"
)

// ErrChanged is the error for a file that no longer holds what the patch was made for.
var ErrChanged = errors.New("it has changed since it was read")

// foreignFolders hold code that is not the suite's.
var foreignFolders = []string{"node_modules", "site-packages", ".git", ".qagen", ".venv"}

// Folder is a test folder. Nothing outside it is read or written, not even through a symbolic link.
type Folder struct {
	root *os.Root
	// dir is absolute, with no link in it.
	dir  string
	lock *os.File
}

// OpenFolder opens a folder for writing. It fails while another process has it open.
func OpenFolder(dir string) (*Folder, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the test folder: %w", err)
	}
	root, err := os.OpenRoot(resolved)
	if err != nil {
		return nil, fmt.Errorf("opening the test folder: %w", err)
	}
	f := &Folder{root: root, dir: resolved}
	if err := f.acquire(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Close lets the next writer in. A trial that is still open stays on disk for [Folder.Recover].
func (f *Folder) Close() error {
	if f.lock == nil {
		return f.root.Close()
	}
	return errors.Join(f.lock.Close(), f.root.Close())
}

// resolve gives the plain file that a name stands for, if that may be written.
func (f *Folder) resolve(name string) (string, error) {
	if !fs.ValidPath(name) || strings.Contains(name, `\`) || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q is not a path within the test folder", name)
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.dir, name))
	if err != nil {
		return "", fmt.Errorf("finding %s: %w", name, err)
	}
	inside, err := filepath.Rel(f.dir, target)
	if err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s leads out of the test folder through a symbolic link", name)
	}
	inside = filepath.ToSlash(inside)
	for part := range strings.SplitSeq(name+"/"+inside, "/") {
		if slices.Contains(foreignFolders, strings.ToLower(part)) {
			return "", fmt.Errorf("%s is in %s, which is no part of the tests", name, part)
		}
	}
	if info, err := f.root.Lstat(inside); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a plain file", name)
	}
	return inside, nil
}

// holding is resolve for a file that must have a certain content.
func (f *Folder) holding(name string, content []byte) (string, error) {
	target, err := f.resolve(name)
	if err != nil {
		return "", err
	}
	current, err := f.root.ReadFile(target)
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", name, err)
	}
	if !bytes.Equal(current, content) {
		return "", fmt.Errorf("%s was not written: %w", name, ErrChanged)
	}
	return target, nil
}

// replace swaps a file's content in one step, and keeps its mode.
func (f *Folder) replace(name string, from, to []byte) error {
	target, err := f.holding(name, from)
	if err != nil {
		return err
	}
	info, err := f.root.Stat(target)
	if err == nil {
		err = atomicfile.WriteIn(f.root, target, info.Mode().Perm(), to)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return nil
}
