package suite

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
)

// place is an output folder, and the documents of a run as its locks name them.
type place struct {
	dir    string
	folder *journal.Folder
	// absoluteDir is what the documents in lock files are relative to.
	absoluteDir string
	// origins holds the documents by their Path, and inRun by their name in a lock file.
	origins map[string]origin
	inRun   map[string]bool
}

// origin is what the locks record of a document.
type origin struct {
	name, key string
	// keyedIDs are by requirement. Those of the whole document are under "".
	keyedIDs map[string][]string
}

func newPlace(dir string, documents []parse.Document) (place, error) {
	absoluteDir, err := filepath.Abs(dir)
	if err != nil {
		return place{}, err
	}
	p := place{dir: dir, absoluteDir: absoluteDir, origins: map[string]origin{}, inRun: map[string]bool{}}
	for _, document := range documents {
		absolute, err := filepath.Abs(filepath.FromSlash(document.Path))
		if err != nil {
			return place{}, err
		}
		// A document on another drive has no relative path, and so goes unrecorded.
		if relative, err := filepath.Rel(absoluteDir, absolute); err == nil {
			o := origin{name: filepath.ToSlash(relative), key: document.Key, keyedIDs: map[string][]string{}}
			for _, requirement := range document.Requirements {
				ids := lockfile.KeyedIDs(document.Key, requirement)
				o.keyedIDs[requirement.ID], o.keyedIDs[""] = ids, append(o.keyedIDs[""], ids...)
			}
			p.origins[document.Path], p.inRun[o.name] = o, true
		}
	}
	return p, nil
}

// belongsToAnother tells whether a lock names a document that still exists, and is not part of this run.
func (p place) belongsToAnother(l *lockfile.Lock) bool {
	if l.Document == "" || p.inRun[l.Document] {
		return false
	}
	_, err := os.Stat(filepath.Join(p.absoluteDir, filepath.FromSlash(l.Document)))
	return !errors.Is(err, fs.ErrNotExist)
}

// speaksFor tells whether a plan has the say over a feature. That holds for those of its documents,
// and for one whose document has gone if the plan needs its path or has most of its criteria.
func (p place) speaksFor(r *record, wanted bool, texts map[string]bool) bool {
	if p.inRun[r.lock.Document] || p.belongsToAnother(r.lock) {
		return p.inRun[r.lock.Document]
	}
	shared := 0
	for _, c := range r.lock.Criteria {
		if texts[c.Text] {
			shared++
		}
	}
	return wanted || r.lock.Document != "" && len(p.inRun) > 0 && 2*shared > len(r.lock.Criteria)
}

func criteriaTexts(requirements []*identity.Requirement) map[string]bool {
	texts := map[string]bool{}
	for _, r := range requirements {
		for _, c := range r.Criteria {
			texts[c.Text] = true
		}
	}
	return texts
}

// unselected gives a test for the locks of operations that a filter left out of the plan. Those have not gone.
func unselected(plan coverage.Plan) func(*lockfile.Lock) bool {
	operations := map[[2]string]bool{}
	for _, document := range plan.Documents {
		for _, operation := range cmp.Or(document.API, &parse.API{}).Unselected {
			operations[[2]string{document.Key, operation.String()}] = true
		}
	}
	return func(lock *lockfile.Lock) bool {
		return len(lock.Criteria) > 0 && operations[[2]string{lock.Key, lock.Criteria[0].Text}]
	}
}

// shown gives a path in the output folder as the user would type it.
func (p place) shown(name string) string { return path.Join(filepath.ToSlash(p.dir), name) }

// record is a path in the output folder, with its lock.
type record struct {
	path           string
	file, lockFile journal.File
	// lock is never nil. Beside a lockErr, which may be fs.ErrNotExist, it has what could be read.
	lock    *lockfile.Lock
	lockErr error
}

func (p place) records(ctx context.Context, names []string) ([]*record, error) {
	records := make([]*record, len(names))
	return records, parallel.All(ctx, len(names), func(_ context.Context, i int) (err error) {
		r := &record{path: names[i], lock: &lockfile.Lock{}, lockErr: fs.ErrNotExist}
		if records[i] = r; !fs.ValidPath(r.path) {
			return nil
		}
		if r.file, err = p.folder.Read(r.path); err != nil {
			return err
		}
		if r.lockFile, err = p.folder.Read(lockfile.Path(r.path)); err == nil && r.lockFile.Sum != journal.Absent {
			r.lock, r.lockErr = lockfile.Parse(r.lockFile.Content)
		}
		return err
	})
}

func (r *record) isAbsent() bool  { return r.file.Sum == journal.Absent }
func (r *record) lacksLock() bool { return errors.Is(r.lockErr, fs.ErrNotExist) }

// editsFor gives the edit that makes a path hold the content, or none if it does. Nil content removes it.
func editsFor(name string, current journal.File, content []byte) journal.Group {
	if content == nil && current.Sum == journal.Absent || content != nil && current.Sum == journal.Checksum(content) {
		return nil
	}
	return journal.Group{{Path: name, Content: content, Remove: content == nil, Expect: current.Sum}}
}

func (r *record) lockEdits(lock *lockfile.Lock) journal.Group {
	if lock == nil {
		return editsFor(lockfile.Path(r.path), r.lockFile, nil)
	}
	return editsFor(lockfile.Path(r.path), r.lockFile, lock.Bytes())
}
