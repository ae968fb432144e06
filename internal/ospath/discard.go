package ospath

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Discard removes a temporary folder in which tests ran, and so may have made folders read-only.
// It does its best: the system clears what stays.
func Discard(folder string) {
	if os.RemoveAll(folder) == nil {
		return
	}
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(folder)
}
