package suite

import (
	"context"
	"slices"
	"sync"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
)

// survey compares a request with the output folder and decides on the edits. It
// only reads, so a dry run reports exactly what a real one does.
type survey struct {
	Request
	place
	requirements []*identity.Requirement
	bases        func() map[basisOf]string
	wanted       []*wantedFile
	// earlier are the files that have a lock, and are not in the request.
	earlier []*record

	report Report
	// lockMoves take locks to the features that a person moved.
	lockMoves, groups []journal.Group
}

// wantedFile is a file of the request, with what its path holds now.
type wantedFile struct {
	format.File
	*record
	producer string
	isTest   bool
	// draft is nil unless the file is merged by scenario.
	draft *merge.Draft
}

func newSurvey(ctx context.Context, request Request) (*survey, error) {
	p, err := newPlace(request.Dir, request.Documents)
	if err != nil {
		return nil, err
	}
	if p.folder, err = openFolder(ctx, request); err != nil {
		return nil, err
	}
	p.folder.Pause = request.pause
	s := &survey{Request: request, place: p, requirements: identity.Of(request.Plan)}
	s.bases = sync.OnceValue(func() map[basisOf]string { return bases(s.requirements) })
	for _, name := range p.folder.Rescued {
		s.warn(name, "recovered-file", "an interrupted run had this content for a file that has been edited since", "copy what you need, and delete it")
	}
	return s, nil
}

// load reads the folder, and the generated features.
func (s *survey) load(ctx context.Context) error {
	var names []string
	isWanted := map[string]bool{}
	for _, batch := range s.Batches {
		for _, file := range batch.Files {
			s.wanted, names, isWanted[file.Path] = append(s.wanted, &wantedFile{File: file, producer: batch.Producer, isTest: batch.Tests}), append(names, file.Path), true
		}
	}
	locked, err := s.folder.Locked()
	if err != nil {
		return err
	}
	records, err := s.records(ctx, append(names, slices.DeleteFunc(locked, func(name string) bool { return isWanted[name] })...))
	if err != nil {
		return err
	}
	s.earlier = records[len(names):]
	if err := s.findMoved(ctx, records); err != nil {
		return err
	}
	requirements := map[string]*identity.Requirement{}
	for _, r := range s.requirements {
		requirements[r.ID] = r
	}
	// A requirement has one merged file. Any other that claims it is kept whole.
	owners := make([]*identity.Requirement, len(s.wanted))
	for i, w := range s.wanted {
		if w.record = records[i]; len(w.Scenarios) > 0 && !w.Editable {
			owners[i], requirements[w.Requirement] = requirements[w.Requirement], nil
		}
	}
	return parallel.All(ctx, len(s.wanted), func(_ context.Context, i int) error {
		s.wanted[i].draft = merge.NewDraft(s.wanted[i].File, owners[i])
		return nil
	})
}

func (s *survey) run(ctx context.Context) error {
	if err := s.load(ctx); err != nil {
		return err
	}
	if err := s.keepCaseIDs(); err != nil {
		return err
	}
	for _, w := range s.wanted {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case w.Editable:
			s.editableFile(w)
		case w.draft == nil:
			s.wholeFile(w)
		}
	}
	merged, err := s.mergeFeatures(ctx)
	if err != nil {
		return err
	}
	for _, r := range s.earlier {
		if !merged[r.path] {
			s.earlierFile(r)
		}
	}
	others := slices.DeleteFunc(slices.Clone(s.earlier), s.isProduced)
	s.report.Diagnostics = append(s.report.Diagnostics, s.staleTests(others, s.Plan, s.requirements)...)
	places := map[string]int{}
	for i, w := range s.wanted {
		places[w.Path] = i - len(s.wanted)
	}
	slices.SortStableFunc(s.report.Changes, func(a, b Change) int { return places[a.Path] - places[b.Path] })
	return ctx.Err()
}

// isPartial tells whether a file may be missing. It may be the successor of any earlier one,
// since requirements are renamed and move between documents.
func (s *survey) isPartial() bool { return s.Partial || s.Adopt || s.report.Count(Conflict) > 0 }

func (s *survey) isProduced(r *record) bool {
	return slices.ContainsFunc(s.Batches, func(batch Batch) bool { return batch.Producer == r.lock.Producer })
}

func (s *survey) headerOf(w *wantedFile) lockfile.Header {
	from := s.origins[w.Source]
	return lockfile.Header{Producer: w.producer, Document: from.name, Key: from.key, KeyedIDs: from.keyedIDs[w.Requirement]}
}

func (s *survey) queue(edits ...journal.Group) {
	if group := slices.Concat(edits...); len(group) > 0 {
		s.groups = append(s.groups, group)
	}
}

func (s *survey) note(name string, status Status) {
	s.report.Changes = append(s.report.Changes, Change{Path: name, Status: status})
}

func (s *survey) refuse(name string, problem parse.Diagnostic) {
	s.note(name, Conflict)
	problem.Message = "the file was not updated: " + problem.Message
	s.report.Diagnostics = append(s.report.Diagnostics, problem)
}

func (s *survey) conflict(name, code, cause, hint string) {
	s.refuse(name, parse.Diagnostic{Position: parse.Position{File: s.shown(name)}, Severity: parse.SeverityError, Code: code, Message: cause, Hint: hint})
}

func (s *survey) orphan(name, cause, hint string) {
	if s.Adopt { // It is not meant to generate every file.
		return
	}
	s.note(name, Orphaned)
	s.warn(name, "orphaned-file", "the file was kept, but "+cause, hint)
}

func (s *survey) warn(name, code, message, hint string) {
	s.report.Diagnostics = append(s.report.Diagnostics, parse.Diagnostic{
		Position: parse.Position{File: s.shown(name)}, Severity: parse.SeverityWarning, Code: code, Message: message, Hint: hint,
	})
}

func (s *survey) refuseLock(w *wantedFile) {
	w.lock.Producer = w.producer
	s.refuse(w.Path, s.badLock(w.record, w.Source, nil))
}

func (s *survey) refuseAnothers(w *wantedFile) {
	s.conflict(w.Path, "foreign-file", "it was generated from "+s.shown(w.lock.Document), "generate both documents in one run, or into separate folders")
}

func (s *survey) disownHint(name string) string {
	return "delete it, or delete " + s.shown(lockfile.Path(name)) + " to keep it as your own"
}

const partialHint = "a run that fails or skips something removes nothing; mend the other findings and generate again"
