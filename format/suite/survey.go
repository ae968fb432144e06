package suite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/parse"
)

// survey compares a request with the output folder and decides on the edits. It
// only reads, so a dry run reports exactly what a real one does.
type survey struct {
	Request
	folder fs.FS
	// absoluteDir is what the documents in lock files are relative to.
	absoluteDir string
	// lockNames gives, for each of the request's documents, its name in a lock file.
	lockNames map[string]string
	inRun     map[string]bool

	report Report
	edits  []edit
}

func newSurvey(request Request, folder fs.FS) (*survey, error) {
	dir, err := filepath.Abs(request.Dir)
	if err != nil {
		return nil, err
	}
	s := &survey{Request: request, folder: folder, absoluteDir: dir, lockNames: map[string]string{}, inRun: map[string]bool{}}
	for _, document := range request.Documents {
		absolute, err := filepath.Abs(filepath.FromSlash(document))
		if err != nil {
			return nil, err
		}
		// A document on another drive has no relative path, and so goes unrecorded.
		if relative, err := filepath.Rel(dir, absolute); err == nil {
			name := filepath.ToSlash(relative)
			s.lockNames[document], s.inRun[name] = name, true
		}
	}
	return s, nil
}

func (s *survey) run(ctx context.Context) error {
	wanted := map[string]bool{}
	for _, file := range s.Files {
		wanted[file.Path] = true
		if err := errors.Join(ctx.Err(), s.wantedFile(file)); err != nil {
			return err
		}
	}
	earlier, err := Files(s.folder)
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

func (s *survey) wantedFile(file format.File) error {
	current, err := currentChecksum(s.folder, file.Path)
	if err != nil {
		return err
	}
	fresh := lock{Version: lockVersion, Producer: s.Producer, Document: s.lockNames[file.Source], SHA256: checksum(file.Content)}
	old, lockErr := readLock(s.folder, file.Path)
	switch {
	case errors.Is(lockErr, errNewerLock):
		s.conflict(file.Path, "newer-lock", lockErr.Error(), "upgrade qagen")
		return nil
	case lockErr != nil && !errors.Is(lockErr, fs.ErrNotExist) && !errors.Is(lockErr, errDamagedLock):
		return lockErr
	case current == absent:
		s.put(file, Created, current)
	case current == fresh.SHA256:
		// This also mends a lock that is missing or damaged, or that a kill left behind.
		s.record(file.Path, Unchanged)
		if s.belongsToAnother(old) {
			return nil
		}
	case errors.Is(lockErr, errDamagedLock):
		s.conflict(file.Path, "damaged-lock", lockErr.Error(), "restore "+s.shown(lockPath(file.Path))+", or "+regenerateHint)
		return nil
	case lockErr != nil:
		s.conflict(file.Path, "foreign-file", "qagen has no record of writing it", regenerateHint)
		return nil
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
	if fresh == old {
		return nil
	}
	content, err := jsontext.Marshal(fresh)
	s.edits = append(s.edits, edit{path: lockPath(file.Path), content: content})
	return err
}

// earlierFile decides on a file that has a lock, and is not in the request.
func (s *survey) earlierFile(name string) error {
	old, err := readLock(s.folder, name)
	if err != nil || old.Producer != s.Producer || old.Document == "" || s.belongsToAnother(old) {
		return nil //nolint:nilerr // Without a readable lock, nothing shows that the file is this run's to remove.
	}
	current, err := currentChecksum(s.folder, name)
	switch {
	case err != nil:
		return err
	case current == absent:
		s.edits = append(s.edits, edit{path: lockPath(name), remove: true})
	case !s.inRun[old.Document]:
		s.orphan(name, "its document "+s.shown(old.Document)+" has gone")
	case current != old.SHA256:
		s.orphan(name, "it is no longer generated, and has been edited")
	default:
		s.record(name, Removed)
		s.edits = append(s.edits, edit{path: name, remove: true, expect: current}, edit{path: lockPath(name), remove: true})
	}
	return nil
}

// belongsToAnother tells whether a lock names a document that still exists, and
// is not part of this run.
func (s *survey) belongsToAnother(l lock) bool {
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

func (s *survey) orphan(name, cause string) {
	s.record(name, Orphaned)
	s.report.Diagnostics = append(s.report.Diagnostics, parse.Diagnostic{
		Position: parse.Position{File: s.shown(name)}, Severity: parse.SeverityWarning, Code: "orphaned-file",
		Message: "the file was kept, but " + cause,
		Hint:    "delete it, or delete " + s.shown(lockPath(name)) + " to keep it as your own",
	})
}

// shown gives a path in the output folder as the user would type it.
func (s *survey) shown(name string) string {
	return path.Join(filepath.ToSlash(s.Dir), name)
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
