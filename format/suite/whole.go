package suite

import (
	"bytes"
	"errors"

	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/linediff"
	"github.com/qagen/qagen/internal/lockfile"
)

const regenerateHint = "move the file away and generate again, then copy back what you need"

func (s *survey) wholeLock(w *wantedFile) *lockfile.Lock {
	lock := &lockfile.Lock{Header: s.headerOf(w)}
	if lock.SHA256 = journal.Checksum(w.Content); w.MergeLines {
		lock.Lines = linediff.Prints(w.Content)
	}
	if w.isTest {
		lock.Basis = s.bases()[basisOf{lock.Key, w.Requirement}]
	}
	if w.Requirement == "" && !w.isDescription() {
		if selected, left := s.selection(w.Source); len(left) > 0 {
			lock.Operations = selected
		}
	}
	return lock
}

// wholeFile decides on a file that is not merged by scenario.
func (s *survey) wholeFile(w *wantedFile) {
	fresh, old := s.wholeLock(w), w.lock
	put := func(status Status, content []byte) {
		s.note(w.Path, status)
		s.queue(editsFor(w.Path, w.file, append([]byte{}, content...)), w.lockEdits(fresh))
	}
	switch {
	case errors.Is(w.lockErr, lockfile.ErrNewer):
		s.refuseLock(w)
	case w.isAbsent():
		put(Created, w.Content)
	case w.file.Sum == fresh.SHA256 && s.belongsToAnother(old):
		s.note(w.Path, Unchanged)
	case w.lockErr == nil && !s.belongsToAnother(old) && s.coversUnselected(w):
		s.sharedFile(w)
	case w.file.Sum == fresh.SHA256: // This also mends a lock that is missing or damaged.
		put(Unchanged, w.Content)
	case w.lockErr != nil:
		s.refuseLock(w)
	case s.belongsToAnother(old):
		s.refuseAnothers(w)
	case w.file.Sum == old.SHA256:
		put(Updated, w.Content)
	case fresh.SHA256 == old.SHA256:
		s.note(w.Path, Edited)
		s.queue(w.lockEdits(fresh))
	case w.MergeLines && old.Lines != "" && w.file.Sum != journal.Special:
		if merged, fits := linediff.Merge(old.Lines, w.file.Content, w.Content); fits {
			put(Updated, merged)
		} else {
			s.conflict(w.Path, "edited-file", "it has been edited where the new content differs too", regenerateHint)
		}
	default:
		s.conflict(w.Path, "edited-file", "it has been edited since it was generated", regenerateHint)
	}
}

// editableFile decides on a file that is people's once it is written.
func (s *survey) editableFile(w *wantedFile) {
	put := func(status Status) {
		s.note(w.Path, status)
		s.queue(editsFor(w.Path, w.file, append([]byte{}, w.Content...)))
	}
	switch {
	case w.isAbsent():
		put(Created)
	case w.file.Sum == journal.Checksum(w.Content):
		s.note(w.Path, Unchanged)
	case w.Base == nil || bytes.Equal(w.Base, w.Content):
		s.note(w.Path, Edited)
	case w.file.Sum == journal.Checksum(w.Base):
		put(Updated)
	default:
		s.conflict(w.Path, "edited-file", "it was edited during this run", "generate again")
	}
}

// earlierFile decides on a file that has a lock, is not in the request, and took no part in the merge.
func (s *survey) earlierFile(r *record) {
	// Without a readable lock, nothing shows that the file is this run's to remove.
	if r.lockErr != nil || !s.isProduced(r) || r.lock.Document == "" || s.belongsToAnother(r.lock) {
		return
	}
	switch {
	case isFiltered(s.Plan, r.lock.Key): // It may be that of an operation which was not selected.
	case r.isAbsent():
		s.queue(r.lockEdits(nil))
	case !s.inRun[r.lock.Document]:
		s.orphan(r.path, "its document "+s.shown(r.lock.Document)+" has gone", s.disownHint(r.path))
	case r.file.Sum != r.lock.SHA256:
		s.orphan(r.path, "it is no longer generated, and has been edited", s.disownHint(r.path))
	case s.isPartial():
		s.orphan(r.path, "this run did not generate it", partialHint)
	default:
		s.note(r.path, Removed)
		s.queue(editsFor(r.path, r.file, nil), r.lockEdits(nil))
	}
}

// keepCaseIDs queues the request's list of exported cases.
func (s *survey) keepCaseIDs() error {
	if s.CaseIDs == nil {
		return nil
	}
	current, err := s.folder.Read(lockfile.CaseIDsFile)
	s.queue(editsFor(lockfile.CaseIDsFile, current, s.CaseIDs))
	return err
}
