package suite

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

const (
	lockFolder  = ".qagen"
	lockSuffix  = ".lock"
	lockVersion = 1
)

// lock records what was generated into one file. Each file has its own, so that
// branches which change different features never conflict.
type lock struct {
	Version  int    `json:"version"`
	Producer string `json:"producer,omitempty"`
	// Document is a slash-separated path, relative to the output folder.
	Document string `json:"document,omitempty"`
	SHA256   string `json:"sha256"`
}

var (
	errDamagedLock = errors.New("its lock file is damaged")
	errNewerLock   = errors.New("its lock file is from a newer qagen")
)

func lockPath(file string) string {
	return path.Join(lockFolder, file+lockSuffix)
}

func readLock(folder fs.FS, file string) (lock, error) {
	content, err := fs.ReadFile(folder, lockPath(file))
	if err != nil {
		return lock{}, err
	}
	var l lock
	err = json.Unmarshal(content, &l)
	switch {
	case l.Version > lockVersion:
		return lock{}, errNewerLock
	case err != nil || l.Version != lockVersion || l.SHA256 == "":
		return lock{}, errDamagedLock
	}
	return l, nil
}

// checksum ignores the kind of line ending, which Git may change on checkout.
func checksum(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}

// Files lists the paths that [Write] has generated into a folder, edited since
// or not. It is empty for any other folder.
func Files(folder fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(folder, lockFolder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("list the lock files: %w", err)
		case !entry.IsDir() && strings.HasSuffix(name, lockSuffix):
			files = append(files, name[len(lockFolder)+1:len(name)-len(lockSuffix)])
		}
		return nil
	})
	return files, err
}
