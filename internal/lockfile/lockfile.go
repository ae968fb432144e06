// Package lockfile reads the records that an output folder keeps of its generated files.
package lockfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

const (
	// Folder holds the locks, inside the output folder.
	Folder = ".qagen"
	// Version is that of the locks which this program reads and writes.
	Version = 1
	suffix  = ".lock"
)

// Lock records what was generated into one file. Each file has its own, so that
// branches which change different features never conflict.
type Lock struct {
	Version  int    `json:"version"`
	Producer string `json:"producer,omitempty"`
	// Document is a slash-separated path, relative to the output folder.
	Document string `json:"document,omitempty"`
	// Key is the document's, and KeyedIDs are the file's IDs that start with it.
	Key      string   `json:"key,omitempty"`
	KeyedIDs []string `json:"keyedIds,omitempty"`
	SHA256   string   `json:"sha256"`
}

// The errors of [Read], besides those of the file system.
var (
	ErrDamaged = errors.New("its lock file is damaged")
	ErrNewer   = errors.New("its lock file is from a newer qagen")
)

// Path gives the place of a file's lock. Both are relative to the output folder.
func Path(file string) string {
	return path.Join(Folder, file+suffix)
}

// Read gives the lock of a file in the output folder.
func Read(folder fs.FS, file string) (Lock, error) {
	content, err := fs.ReadFile(folder, Path(file))
	if err != nil {
		return Lock{}, err
	}
	var l Lock
	err = json.Unmarshal(content, &l)
	switch {
	case l.Version > Version:
		return Lock{}, ErrNewer
	case err != nil || l.Version != Version || l.SHA256 == "":
		return Lock{}, ErrDamaged
	}
	return l, nil
}

// Files lists the paths that have been generated into a folder, edited since or
// not. It is empty for any other folder.
func Files(folder fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(folder, Folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("list the lock files: %w", err)
		case !entry.IsDir() && strings.HasSuffix(name, suffix):
			files = append(files, name[len(Folder)+1:len(name)-len(suffix)])
		}
		return nil
	})
	return files, err
}
