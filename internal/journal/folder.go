// Package journal changes the files of an output folder so that a kill at any point does no harm.
//
// All new content is staged first, with a list of the edits. A group of edits that was begun
// is finished by the next writer, and shown as finished to a reader. The others are dropped.
package journal

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lockfile"
)

// Folder is an output folder. It touches nothing outside it, not even through a symbolic link.
type Folder struct {
	// Rescued lists the files in which an interrupted run's content was saved, because its place had been edited.
	Rescued []string
	// Pause, if set, is called between any two changes to the disk.
	Pause func()

	root    *os.Root
	held    *os.File
	release func()
	// overlay gives the staged file for each path that an interrupted run did not reach, or "" for a removal.
	overlay map[string]string
}

// Open gives a folder to read. One that does not exist is empty.
func Open(dir string) (*Folder, error) {
	f, err := open(dir)
	if err != nil || f.root == nil {
		return f, err
	}
	pending, _, err := f.leftovers()
	for _, run := range pending {
		err = errors.Join(err, f.foresee(run))
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// OpenToWrite waits for any other writer, and then clears up after those that were killed.
func OpenToWrite(ctx context.Context, dir string) (*Folder, error) {
	f, err := open(dir)
	if err != nil || f.root == nil {
		return f, err
	}
	if f.held, err = f.root.Open("."); err == nil {
		f.release, err = hold(ctx, f.held)
	}
	if err == nil {
		err = f.recover()
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func open(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return &Folder{root: root, overlay: map[string]string{}}, nil
}

// Exists tells whether the folder is there.
func (f *Folder) Exists() bool { return f.root != nil }

// Close lets the next writer in.
func (f *Folder) Close() error {
	var err error
	if f.release != nil {
		f.release()
	}
	if f.held != nil {
		err = f.held.Close()
	}
	if f.root != nil {
		err = errors.Join(err, f.root.Close())
	}
	return err
}

// File is what a path holds.
type File struct {
	Content []byte
	// Sum is the [Checksum] of a plain file, or else [Absent] or [Special].
	Sum string
}

// The Sum of a path that holds no plain file.
const (
	Absent  = "absent"
	Special = "special"
)

// Checksum ignores the kind of line ending, which Git may change on checkout.
func Checksum(content []byte) string {
	if bytes.IndexByte(content, '\r') >= 0 {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Read gives what a slash-separated path holds.
func (f *Folder) Read(name string) (File, error) {
	if staged, found := f.overlay[name]; found {
		name = staged
	}
	if f.root == nil || name == "" {
		return File{Sum: Absent}, nil
	}
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return File{Sum: Absent}, nil
	case err != nil:
		return File{}, fmt.Errorf("%w; the folders on that path must be real folders inside the output folder", err)
	case !info.Mode().IsRegular():
		return File{Sum: Special}, nil
	}
	content, err := bounded.Records.ReadIn(f.root, name)
	return File{Content: content, Sum: Checksum(content)}, err
}

// Locked lists the files that have a lock, in order.
func (f *Folder) Locked() ([]string, error) {
	if f.root == nil {
		return nil, nil
	}
	files, err := lockfile.Files(f.root.FS())
	for name := range f.overlay {
		if file, isLock := lockfile.FileOf(name); isLock {
			files = append(files, file)
		}
	}
	return f.settled(files, lockfile.Path), err
}

// Features lists the feature files, in order. It enters no hidden folder, and none of installed packages.
func (f *Folder) Features() ([]string, error) {
	if f.root == nil {
		return nil, nil
	}
	var files []string
	err := fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			files = append(files, name)
		case name != "." && strings.HasPrefix(entry.Name(), "."), entry.Name() == "node_modules":
			return fs.SkipDir
		}
		return nil
	})
	for name := range f.overlay {
		files = append(files, name)
	}
	files = slices.DeleteFunc(files, func(name string) bool { return !strings.HasSuffix(name, ".feature") })
	return f.settled(files, func(name string) string { return name }), err
}

// settled sorts the files, and leaves out those whose removal is pending.
func (f *Folder) settled(files []string, pathOf func(string) string) []string {
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		staged, found := f.overlay[pathOf(file)]
		return found && staged == ""
	})
}
