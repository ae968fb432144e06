package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lockfile"
)

// runName matches no document's key, which has no capitals.
var runName = lazy.Regexp(`^(` + stagingPrefix + `|` + pendingPrefix + `)[A-Z2-7]{26,}$`)

// leftovers lists what killed runs left: those that had staged everything, and the folders of all.
func (f *Folder) leftovers() (pending []run, dirs []string, err error) {
	entries, err := fs.ReadDir(f.root.FS(), lockfile.Folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	for _, entry := range entries {
		found := runName.FindStringSubmatch(entry.Name())
		if found == nil {
			continue
		}
		r := run{dir: path.Join(lockfile.Folder, entry.Name())}
		if dirs = append(dirs, r.dir); found[1] == stagingPrefix {
			continue
		}
		list, err := f.root.ReadFile(path.Join(r.dir, listName))
		if errors.Is(err, fs.ErrNotExist) { // Its writer is alive, and has just finished.
			continue
		}
		if err == nil {
			r.groups, err = parseList(list)
		}
		switch {
		case errors.Is(err, errNewerList):
			return nil, nil, fmt.Errorf("finish the interrupted run in %s: %w", r.dir, err)
		case err != nil:
			return nil, nil, fmt.Errorf("read what an interrupted run left: %w; delete %s", err, r.dir)
		}
		pending = append(pending, r)
	}
	return pending, dirs, err
}

var errNewerList = errors.New("a newer qagen wrote it; upgrade qagen")

func parseList(content []byte) ([]Group, error) {
	var list editList
	err := json.Unmarshal(content, &list)
	if list.Version > listVersion {
		return nil, errNewerList
	}
	for _, e := range slices.Concat(list.Groups...) {
		if !fs.ValidPath(e.Path) { // Another spelling of a path would get past its checksum.
			return nil, fmt.Errorf("%q is no plain path", e.Path)
		}
	}
	return list.Groups, err
}

// remainder is an edit that a begun group still lacks.
type remainder struct {
	Edit
	staged string
	// overtaken is true where its file has changed since, so that it cannot be made.
	overtaken bool
}

func (f *Folder) remainders(r run) ([]remainder, error) {
	var all []remainder
	for g, group := range r.groups {
		var left []remainder
		overtaken := map[string]bool{}
		for i, e := range group {
			staged, stagedErr := f.Read(r.staged(g, i))
			current, err := f.Read(e.Path)
			if err = errors.Join(err, stagedErr); err != nil {
				return nil, err
			}
			if e.Remove && current.Sum == Absent || !e.Remove && staged.Sum == Absent {
				continue
			}
			if current.Sum != e.Expect {
				overtaken[e.Path], overtaken[lockfile.Path(e.Path)] = true, true
			}
			left = append(left, remainder{e, r.staged(g, i), overtaken[e.Path]})
		}
		if len(left) < len(group) {
			all = append(all, left...)
		}
	}
	return all, nil
}

func (f *Folder) foresee(r run) error {
	left, err := f.remainders(r)
	for _, e := range left {
		switch {
		case e.overtaken:
		case e.Remove:
			f.overlay[e.Path] = ""
		default:
			f.overlay[e.Path] = e.staged
		}
	}
	return err
}

func (f *Folder) recover() error {
	pending, dirs, err := f.leftovers()
	if err != nil {
		return err
	}
	for _, r := range pending {
		left, err := f.remainders(r)
		if err != nil {
			return err
		}
		for _, e := range left {
			if _, isLock := lockfile.FileOf(e.Path); e.overtaken && (isLock || e.Remove) {
				continue
			}
			if e.overtaken { // It may hold the only copy of a scenario that was on its way from another file.
				e.Path = f.rescuePath(e.Path)
				f.Rescued = append(f.Rescued, e.Path)
			}
			if err := f.commit(e.Edit, e.staged); err != nil {
				return fmt.Errorf("finish an interrupted run: %w", failedAt(e.Path, err))
			}
		}
	}
	for _, dir := range dirs {
		if err := f.discard(dir); err != nil {
			return fmt.Errorf("clear up after an interrupted run: %w", failedAt(dir, err))
		}
	}
	return nil
}

// rescuePath numbers its name where an earlier rescue still stands.
func (f *Folder) rescuePath(name string) string {
	free := name + ".recovered"
	for n := 2; ; n++ {
		if _, err := f.root.Lstat(free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s.recovered-%d", name, n)
	}
}
