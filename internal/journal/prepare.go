package journal

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
)

// prepareFolders makes the folders that the edits need, and fails if one takes no change.
// It lists those that it made, each behind its parent, also beside an error.
func (f *Folder) prepareFolders(groups []Group) (made []string, err error) {
	ready := map[string]bool{}
	var prepare func(dir string) error
	prepare = func(dir string) error {
		if ready[dir] {
			return nil
		}
		ready[dir] = true
		if _, err := f.root.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == "." {
			return failedAt(dir, mayChange(filepath.Join(f.root.Name(), filepath.FromSlash(dir))))
		}
		if err := prepare(path.Dir(dir)); err != nil {
			return err
		}
		if err := f.root.Mkdir(dir, FolderMode); err != nil {
			return failedAt(dir, err)
		}
		made = append(made, dir)
		return nil
	}
	for _, group := range groups {
		for _, e := range group {
			if err := prepare(path.Dir(e.Path)); err != nil {
				return made, err
			}
		}
	}
	return made, nil
}

func (f *Folder) removeFolders(made []string) {
	for _, dir := range slices.Backward(made) {
		_ = f.root.Remove(dir) // An empty folder that stays does no harm.
	}
}
