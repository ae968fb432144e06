package guard

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/filelock"
)

const (
	backups      = ".qagen/backups"
	trialFile    = backups + "/trial.json"
	trialVersion = 1
)

// trialRecord is on disk from before the first write of a trial until its end.
type trialRecord struct {
	Version int         `json:"version"`
	Files   []trialEdit `json:"files"`
}

type trialEdit struct {
	Path   string `json:"path"`
	Before []byte `json:"before"`
	// Written lists all that the trial has put in the file, or was about to.
	Written [][]byte `json:"written"`
}

// backup ends in ".orig", so that no runner takes it for a test.
func (e trialEdit) backup() string {
	sum := sha256.Sum256(e.Before)
	return fmt.Sprintf("%s/%s.%x.orig", backups, e.Path, sum[:4])
}

// Trial is a patch that is on disk but not yet accepted. End it with Keep or Restore.
type Trial struct {
	folder *Folder
	edits  []trialEdit
	ended  bool
}

// Restored tells how a trial was undone.
type Restored struct {
	// Files hold what they held before the trial.
	Files []string
	// Left maps each file that someone has edited or removed since, and that stays so, to its backup.
	Left map[string]string
}

func (f *Folder) acquire() error {
	err := f.root.MkdirAll(backups, 0o777)
	if err == nil {
		f.lock, err = f.root.OpenFile(backups+"/lock", os.O_RDWR|os.O_CREATE, 0o666)
	}
	if err != nil {
		return fmt.Errorf("preparing %s: %w", backups, err)
	}
	// Where there are no locks, the second of two writers still finds the first one's trial.
	if !filelock.Try(f.lock) {
		return errors.New("another process is healing this folder; wait for it to end")
	}
	return atomicfile.WriteIn(f.root, backups+"/.gitignore", 0o644, []byte("*\n"))
}

// Begin backs up and replaces the changed files, each of which must still hold what it does in before.
// After an error they are all as they were. It does not check the patch: see [Check].
func (f *Folder) Begin(before, changed testcode.Files) (*Trial, error) {
	if _, err := f.root.Lstat(trialFile); err == nil {
		return nil, fmt.Errorf("an earlier trial has not ended: see %s", trialFile)
	}
	t := &Trial{folder: f}
	if err := t.Add(before, changed); err != nil {
		_, undoing := t.Restore()
		return nil, errors.Join(err, undoing)
	}
	return t, nil
}

// Add makes one more patch within the trial. Before holds the files as the earlier patches left them.
func (t *Trial) Add(before, changed testcode.Files) error {
	names := slices.Sorted(maps.Keys(changed))
	for _, name := range names {
		if _, err := t.folder.holding(name, before[name]); err != nil {
			return err
		}
	}
	for _, name := range names {
		i := slices.IndexFunc(t.edits, func(e trialEdit) bool { return e.Path == name })
		if i < 0 {
			i, t.edits = len(t.edits), append(t.edits, trialEdit{Path: name, Before: before[name]})
		}
		t.edits[i].Written = append(t.edits[i].Written, changed[name])
	}
	if err := t.save(); err != nil {
		return fmt.Errorf("making a backup: %w", err)
	}
	for _, name := range names {
		if err := t.folder.replace(name, before[name], changed[name]); err != nil {
			return err
		}
	}
	return nil
}

func (t *Trial) save() error {
	for _, e := range t.edits {
		if err := t.folder.root.MkdirAll(path.Dir(e.backup()), 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteIn(t.folder.root, e.backup(), 0o600, e.Before); err != nil {
			return err
		}
	}
	record, err := json.Marshal(trialRecord{Version: trialVersion, Files: t.edits})
	if err != nil {
		return err
	}
	return atomicfile.WriteIn(t.folder.root, trialFile, 0o600, record)
}

// Backups maps each changed file to the copy of what it held, which outlives the trial.
// All paths are relative to the folder.
func (t *Trial) Backups() map[string]string {
	copies := map[string]string{}
	for _, e := range t.edits {
		copies[e.Path] = e.backup()
	}
	return copies
}

// Keep accepts the patch. A later Restore does nothing.
func (t *Trial) Keep() error {
	if t.ended {
		return nil
	}
	if err := t.folder.root.Remove(trialFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("ending the trial: %w", err)
	}
	t.ended = true
	return nil
}

// Restore undoes the patch, except in files that someone has edited since.
// After an error the trial stays on disk for [Folder.Recover].
func (t *Trial) Restore() (Restored, error) {
	restored := Restored{Left: map[string]string{}}
	if t.ended {
		return restored, nil
	}
	var failures error
	for _, e := range t.edits {
		versions := append([][]byte{e.Before}, e.Written...)
		i := slices.IndexFunc(versions, func(content []byte) bool {
			_, err := t.folder.holding(e.Path, content)
			return err == nil
		})
		if i < 0 {
			restored.Left[e.Path] = e.backup()
		} else if i > 0 {
			if err := t.folder.replace(e.Path, versions[i], e.Before); err != nil {
				failures = errors.Join(failures, err)
				continue
			}
			restored.Files = append(restored.Files, e.Path)
		}
	}
	if failures != nil {
		return restored, failures
	}
	return restored, t.Keep()
}

// Interrupted tells whether a trial in a test folder has not ended, so that its patches may still
// be in the files. It writes nothing. [Folder.Recover] undoes such a trial.
func Interrupted(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, trialFile))
	return err == nil
}

// Recover undoes the trial of a process that was killed, if there is one. Call it before reading the tests.
func (f *Folder) Recover() (Restored, error) {
	content, err := f.root.ReadFile(trialFile)
	if errors.Is(err, fs.ErrNotExist) {
		return Restored{}, nil
	}
	var record trialRecord
	if err == nil {
		err = json.Unmarshal(content, &record)
	}
	switch {
	case record.Version > trialVersion:
		return Restored{}, fmt.Errorf("%s has version %d, which needs a newer qagen", trialFile, record.Version)
	case err == nil && record.Version < 1:
		err = errors.New("it has no version")
	}
	if err != nil {
		return Restored{}, fmt.Errorf("reading %s (compare the tests with the copies beside it, then delete it): %w", trialFile, err)
	}
	return (&Trial{folder: f, edits: record.Files}).Restore()
}
