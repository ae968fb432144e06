package suite

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/parse"
)

// survey compares a request with the output folder and decides on the edits. It
// only reads, so a dry run reports exactly what a real one does.
type survey struct {
	Request
	folder fs.FS
	// absoluteDir is what the documents in lock files are relative to.
	absoluteDir string
	// origins holds the request's documents by their Path.
	origins map[string]origin
	// inRun holds them by their name in a lock file.
	inRun map[string]bool

	report Report
	edits  []edit
}

// origin is what the locks record of a document.
type origin struct {
	name, key string
	// keyedIDs are by requirement. Those of the whole document are under "".
	keyedIDs map[string][]string
}

func originOf(name string, document parse.Document) origin {
	o := origin{name: name, key: document.Key, keyedIDs: map[string][]string{}}
	for _, requirement := range document.Requirements {
		ids := lockfile.KeyedIDs(document.Key, requirement)
		o.keyedIDs[requirement.ID], o.keyedIDs[""] = ids, append(o.keyedIDs[""], ids...)
	}
	return o
}

func newSurvey(request Request, folder fs.FS) (*survey, error) {
	dir, err := filepath.Abs(request.Dir)
	if err != nil {
		return nil, err
	}
	s := &survey{Request: request, folder: folder, absoluteDir: dir, origins: map[string]origin{}, inRun: map[string]bool{}}
	for _, document := range request.Documents {
		absolute, err := filepath.Abs(filepath.FromSlash(document.Path))
		if err != nil {
			return nil, err
		}
		// A document on another drive has no relative path, and so goes unrecorded.
		if relative, err := filepath.Rel(dir, absolute); err == nil {
			name := filepath.ToSlash(relative)
			s.origins[document.Path], s.inRun[name] = originOf(name, document), true
		}
	}
	return s, nil
}

func (s *survey) run(ctx context.Context) error {
	wanted := map[string]bool{}
	for _, batch := range s.Batches {
		for _, file := range batch.Files {
			wanted[file.Path] = true
			if err := errors.Join(ctx.Err(), s.wantedFile(batch.Producer, file)); err != nil {
				return err
			}
		}
	}
	// A file that was not written may be the successor of any earlier one, since
	// requirements are renamed and move between documents.
	s.Partial = s.Partial || s.report.Count(Conflict) > 0
	earlier, err := lockfile.Files(s.folder)
	if err != nil {
		return err
	}
	for _, name := range earlier {
		if !wanted[name] {
			if err := errors.Join(ctx.Err(), s.earlierFile(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

const regenerateHint = "move the file away and generate again, then copy back what you need"

func (s *survey) wantedFile(producer string, file format.File) error {
	current, err := currentChecksum(s.folder, file.Path)
	if err != nil {
		return err
	}
	from := s.origins[file.Source]
	fresh := lockfile.Lock{
		Version: lockfile.Version, Producer: producer, SHA256: checksum(file.Content),
		Document: from.name, Key: from.key, KeyedIDs: from.keyedIDs[file.Requirement],
	}
	old, lockErr := lockfile.Read(s.folder, file.Path)
	switch {
	case errors.Is(lockErr, lockfile.ErrNewer):
		s.conflict(file.Path, "newer-lock", lockErr.Error(), "upgrade qagen")
		return nil
	case lockErr != nil && !errors.Is(lockErr, fs.ErrNotExist) && !errors.Is(lockErr, lockfile.ErrDamaged):
		return lockErr
	case current == absent:
		s.put(file, Created, current)
	case current == fresh.SHA256:
		// This also mends a lock that is missing or damaged, or that a kill left behind.
		s.record(file.Path, Unchanged)
		if s.belongsToAnother(old) {
			return nil
		}
	case errors.Is(lockErr, lockfile.ErrDamaged):
		s.conflict(file.Path, "damaged-lock", lockErr.Error(), "restore "+s.shown(lockfile.Path(file.Path))+", or "+regenerateHint)
		return nil
	case lockErr != nil:
		s.conflict(file.Path, "foreign-file", "qagen has no record of writing it", regenerateHint)
		return nil //nolint:nilerr // A lock that is missing or damaged is reported as a conflict.
	case s.belongsToAnother(old):
		s.conflict(file.Path, "foreign-file", "it was generated from "+s.shown(old.Document),
			"generate both documents in one run, or into separate folders")
		return nil
	case current == old.SHA256:
		s.put(file, Updated, current)
	case fresh.SHA256 == old.SHA256:
		s.record(file.Path, Edited)
	default:
		s.conflict(file.Path, "edited-file", "it has been edited since it was generated", regenerateHint)
		return nil
	}
	return s.putLock(file.Path, fresh)
}

func (s *survey) putLock(name string, lock lockfile.Lock) error {
	content, err := jsontext.Marshal(lock)
	if err != nil {
		return err
	}
	if old, err := fs.ReadFile(s.folder, lockfile.Path(name)); err != nil || checksum(old) != checksum(content) {
		s.edits = append(s.edits, edit{path: lockfile.Path(name), content: content})
	}
	return nil
}

// earlierFile decides on a file that has a lock, and is not in the request.
func (s *survey) earlierFile(name string) error {
	old, err := lockfile.Read(s.folder, name)
	produced := slices.ContainsFunc(s.Batches, func(batch Batch) bool { return batch.Producer == old.Producer })
	if err != nil || !produced || old.Document == "" || s.belongsToAnother(old) {
		return nil //nolint:nilerr // Without a readable lock, nothing shows that the file is this run's to remove.
	}
	disown := "delete it, or delete " + s.shown(lockfile.Path(name)) + " to keep it as your own"
	current, err := currentChecksum(s.folder, name)
	switch {
	case err != nil:
		return err
	case current == absent:
		s.edits = append(s.edits, edit{path: lockfile.Path(name), remove: true})
	case !s.inRun[old.Document]:
		s.orphan(name, "its document "+s.shown(old.Document)+" has gone", disown)
	case current != old.SHA256:
		s.orphan(name, "it is no longer generated, and has been edited", disown)
	case s.Partial:
		s.orphan(name, "this run did not generate it", "a run that fails or skips something removes nothing; mend the other findings and generate again")
	default:
		s.record(name, Removed)
		s.edits = append(s.edits, edit{path: name, remove: true, expect: current}, edit{path: lockfile.Path(name), remove: true})
	}
	return nil
}

// belongsToAnother tells whether a lock names a document that still exists, and
// is not part of this run.
func (s *survey) belongsToAnother(l lockfile.Lock) bool {
	if l.Document == "" || s.inRun[l.Document] {
		return false
	}
	_, err := os.Stat(filepath.Join(s.absoluteDir, filepath.FromSlash(l.Document)))
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *survey) put(file format.File, status Status, current string) {
	s.record(file.Path, status)
	s.edits = append(s.edits, edit{path: file.Path, content: file.Content, expect: current})
}

func (s *survey) record(name string, status Status) {
	s.report.Changes = append(s.report.Changes, Change{Path: name, Status: status})
}

func (s *survey) conflict(name, code, cause, hint string) {
	s.record(name, Conflict)
	s.report.Diagnostics = append(s.report.Diagnostics, parse.Diagnostic{
		Position: parse.Position{File: s.shown(name)}, Severity: parse.SeverityError, Code: code,
		Message: "the file was not updated: " + cause, Hint: hint,
	})
}

func (s *survey) orphan(name, cause, hint string) {
	s.record(name, Orphaned)
	s.report.Diagnostics = append(s.report.Diagnostics, parse.Diagnostic{
		Position: parse.Position{File: s.shown(name)}, Severity: parse.SeverityWarning, Code: "orphaned-file",
		Message: "the file was kept, but " + cause, Hint: hint,
	})
}

// shown gives a path in the output folder as the user would type it.
func (s *survey) shown(name string) string {
	return path.Join(filepath.ToSlash(s.Dir), name)
}

// checksum ignores the kind of line ending, which Git may change on checkout.
func checksum(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}

// What currentChecksum gives for a path that holds no plain file.
const (
	absent  = "absent"
	special = "special"
)

func currentChecksum(folder fs.FS, name string) (string, error) {
	info, err := fs.Lstat(folder, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return absent, nil
	case err != nil:
		return "", fmt.Errorf("%w; the folders on that path must be real folders inside the output folder", err)
	case !info.Mode().IsRegular():
		return special, nil
	}
	content, err := fs.ReadFile(folder, name)
	return checksum(content), err
}
