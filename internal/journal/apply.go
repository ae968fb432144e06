package journal

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strconv"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/lockfile"
)

// The usual modes, which the umask narrows.
const (
	FolderMode = 0o777
	fileMode   = 0o666
)

// A run's folder is renamed once it is complete.
const (
	stagingPrefix = "staging-"
	pendingPrefix = "pending-"
	listName      = "edits.json"
)

const listVersion = 1

// editList is the content of listName.
type editList struct {
	Version int     `json:"version"`
	Groups  []Group `json:"groups"`
}

// Edit is one change to the folder.
type Edit struct {
	Path    string `json:"path"`
	Content []byte `json:"-"`
	Remove  bool   `json:"remove,omitempty"`
	// Expect is the Sum on which the decision rests.
	Expect string `json:"expect"`
}

// Group is edits that make sense only together, such as a file and its lock. They are made in order.
type Group []Edit

// run is a folder of staged content.
type run struct {
	dir    string
	groups []Group
}

func (r run) staged(group, edit int) string {
	return path.Join(r.dir, strconv.Itoa(group)+"-"+strconv.Itoa(edit))
}

// Apply makes the edits. It can be cancelled only until the first file is replaced. By then it has written all
// content and made all folders, so that a full disk or a read-only folder stops it before that too.
func (f *Folder) Apply(ctx context.Context, groups []Group) error {
	if len(groups) == 0 {
		return nil
	}
	name := rand.Text()
	r := run{dir: path.Join(lockfile.Folder, stagingPrefix+name), groups: groups}
	pending := path.Join(lockfile.Folder, pendingPrefix+name)
	made, err := f.prepareFolders(groups)
	if err == nil {
		err = f.stage(ctx, r)
	}
	if err == nil {
		err = failedAt(lockfile.Folder, f.root.Rename(r.dir, pending))
	}
	if err != nil {
		_ = f.root.RemoveAll(r.dir) // The next run removes what is left.
		f.removeFolders(made)
		return fmt.Errorf("%w; no file was overwritten", err)
	}
	r.dir = pending
	for g, group := range groups {
		for _, e := range group {
			if current, err := f.Read(e.Path); err != nil || current.Sum != e.Expect {
				return errors.Join(fmt.Errorf("%s: the file changed during the run and was left alone; generate again", e.Path), err, f.discard(r.dir))
			}
		}
		for i, e := range group {
			f.pause()
			if err := f.commit(e, r.staged(g, i)); err != nil {
				return fmt.Errorf("%w; each file is whole, and the next run finishes what was begun", failedAt(e.Path, err))
			}
		}
	}
	f.pause()
	return f.discard(r.dir)
}

// failedAt names the user's path in place of a staged one. It gives nil for nil.
func failedAt(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, atomicfile.Cause(err))
}

func (f *Folder) pause() {
	if f.Pause != nil {
		f.Pause()
	}
}

func (f *Folder) stage(ctx context.Context, r run) error {
	if err := f.root.MkdirAll(r.dir, FolderMode); err != nil {
		return failedAt(lockfile.Folder, err)
	}
	for g, group := range r.groups {
		for i, e := range group {
			if f.pause(); e.Remove {
				continue
			}
			if err := cmp.Or(ctx.Err(), failedAt(e.Path, f.stageOne(e, r.staged(g, i)))); err != nil {
				return err
			}
		}
	}
	list, err := json.Marshal(editList{listVersion, r.groups})
	if err != nil {
		return err
	}
	defer f.pause()
	return failedAt(lockfile.Folder, f.root.WriteFile(path.Join(r.dir, listName), list, fileMode))
}

func (f *Folder) stageOne(e Edit, staged string) error {
	if err := f.root.WriteFile(staged, e.Content, fileMode); err != nil || e.Expect == Absent {
		return err
	}
	if replaced, err := f.root.Stat(e.Path); err == nil {
		return f.root.Chmod(staged, replaced.Mode().Perm())
	}
	return nil
}

func (f *Folder) commit(e Edit, staged string) error {
	if !e.Remove {
		if f.root.Rename(staged, e.Path) == nil {
			return nil
		}
		// A removal may have taken the folder along.
		if err := f.root.MkdirAll(path.Dir(e.Path), FolderMode); err != nil {
			return err
		}
		return f.root.Rename(staged, e.Path)
	}
	if err := f.root.Remove(e.Path); err != nil {
		return err
	}
	// Remove fails on a folder that still holds something, which ends the climb.
	for dir := path.Dir(e.Path); dir != "."; dir = path.Dir(dir) {
		if info, err := f.root.Lstat(dir); err != nil || !info.IsDir() || f.root.Remove(dir) != nil {
			break
		}
	}
	return nil //nolint:nilerr // The file has gone; a folder that stays is no failure.
}

// discard renames the folder first, since a staged file that is missing counts as an edit that was made.
func (f *Folder) discard(dir string) error {
	trash := path.Join(lockfile.Folder, stagingPrefix+rand.Text())
	if err := f.root.Rename(dir, trash); err != nil {
		return err
	}
	f.pause()
	return f.root.RemoveAll(trash)
}
