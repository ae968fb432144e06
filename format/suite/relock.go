package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// Relock rebuilds the locks of a request's documents that are missing, damaged or marked by
// a merge. It touches no other file. Entries that can still be read are kept, from both sides
// of a merge. A scenario that differs from both them and the request counts as a person's.
// The report's paths are those of the locks.
func Relock(ctx context.Context, request Request) (Report, error) {
	s, err := newSurvey(ctx, request)
	if err != nil {
		return Report{}, fmt.Errorf("relock %s: %w", request.Dir, err)
	}
	defer s.folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if err = s.relock(ctx); err == nil && !request.DryRun {
		err = apply(ctx, s.folder, s.lockMoves, s.groups)
	}
	if err != nil {
		return Report{}, fmt.Errorf("relock %s: %w", request.Dir, err)
	}
	return s.report, nil
}

func (s *survey) relock(ctx context.Context) error {
	if err := s.load(ctx); err != nil {
		return err
	}
	var homeless []*wantedFile
	for _, w := range s.wanted {
		if w.draft != nil && w.isVacant() {
			homeless = append(homeless, w)
		}
		switch {
		case w.Editable || !s.needsLock(w.record):
		case w.draft != nil:
			if err := s.relockFeature(ctx, w.record, w, nil); err != nil {
				return err
			}
		default:
			lock := s.wholeLock(w)
			if w.lock.SHA256 != "" && w.file.Sum != lock.SHA256 {
				lock.SHA256, lock.Lines = w.lock.SHA256, w.lock.Lines
			}
			s.putLock(w.record, lock)
		}
	}
	for _, r := range s.earlier {
		switch {
		case !s.needsLock(r):
		case strings.HasSuffix(r.path, ".feature"):
			if err := s.relockFeature(ctx, r, nil, homeless); err != nil {
				return err
			}
		case r.lock.SHA256 != "":
			s.putLock(r, r.lock)
		}
	}
	loose, file, problem, err := s.looseWaivers()
	switch {
	case problem == nil:
	case problem.Code == newerLock:
		s.refuse(lockfile.WaiversFile, *problem)
	default:
		s.note(lockfile.WaiversFile, Updated)
		s.queue(editsFor(lockfile.WaiversFile, file, lockfile.WaiversBytes(loose)))
	}
	return err
}

func (s *survey) needsLock(r *record) bool {
	if errors.Is(r.lockErr, lockfile.ErrNewer) {
		s.refuse(lockfile.Path(r.path), s.badLock(r, "", nil))
		return false
	}
	return r.lockErr != nil && (!r.lacksLock() || !r.isAbsent()) && !s.belongsToAnother(r.lock)
}

// relockFeature takes nil for a file whose requirement has another path now, or has gone.
// Homeless are the new files that may then be its successor.
func (s *survey) relockFeature(ctx context.Context, r *record, w *wantedFile, homeless []*wantedFile) error {
	text, problem := s.text(r)
	if problem != nil {
		s.note(lockfile.Path(r.path), Conflict)
		s.report.Diagnostics = append(s.report.Diagnostics, *problem)
		return nil
	}
	if w = cmp.Or(w, successor(r, text, homeless)); w == nil && (r.lock.Version == 0 || !r.lock.IsFeature()) {
		s.putLock(r, nil)
		s.warn(r.path, "disowned-file", "no requirement fits the file, so it counts as your own from now on", "")
		return nil
	}
	var draft *merge.Draft
	if w != nil {
		r.lock.Header, draft = s.headerOf(w), w.draft
	}
	unlisted, err := merge.Relock(ctx, r.lock, text, draft)
	if unlisted > 0 {
		s.report.Diagnostics = append(s.report.Diagnostics, parse.Diagnostic{
			Position: parse.Position{File: s.shown(r.path)}, Severity: parse.SeverityNote, Code: "unlisted-scenarios",
			Message: fmt.Sprintf("the next generate adds %s, of which the file has no trace and the lock no record", words.Count(unlisted, "scenario")),
			Hint:    "if you had deleted any, delete them again then",
		})
	}
	s.putLock(r, r.lock)
	return err
}

// successor gives the new file of the requirement that an old one is tagged with, or nil.
func successor(r *record, text *featuretext.File, homeless []*wantedFile) *wantedFile {
	ids := []string{r.lock.Feature.Requirement}
	if text != nil && len(text.Parts) > 0 {
		ids = append(ids, text.Parts[0].Tags()...)
	}
	for _, w := range homeless {
		if slices.Contains(ids, w.Requirement) {
			return w
		}
	}
	return nil
}

func (s *survey) putLock(r *record, lock *lockfile.Lock) {
	status := Updated
	if lock == nil {
		status = Removed
	} else if r.lacksLock() {
		status = Created
	}
	s.note(lockfile.Path(r.path), status)
	s.queue(r.lockEdits(lock))
}
