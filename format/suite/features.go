package suite

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// featureMerge is the part of a survey that concerns the files which are merged by scenario.
type featureMerge struct {
	*survey
	// drafted are the files of the request that can be written, and at has every record, by path.
	drafted map[string]*wantedFile
	at      map[string]*record
	// opened are the records whose features take part.
	opened []*record
	// settled has the paths that the merge has decided on.
	settled map[string]bool
	// holdsNew is true while an old file that cannot be read may be the forerunner of a new one.
	holdsNew bool
}

// mergeFeatures gives the paths that it has decided on.
func (s *survey) mergeFeatures(ctx context.Context) (map[string]bool, error) {
	m := featureMerge{survey: s, drafted: map[string]*wantedFile{}, at: map[string]*record{}, settled: map[string]bool{}}
	waived, _, problem, err := s.looseWaivers()
	if err != nil {
		return nil, err
	}
	if problem != nil {
		s.report.Diagnostics = append(s.report.Diagnostics, *problem)
	}
	m.admit()
	sheets, err := m.open(ctx)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{}
	var drafts []*merge.Draft
	for _, w := range s.wanted {
		if w.draft != nil {
			paths[w.Requirement] = w.Path
		}
		switch {
		case m.drafted[w.Path] == nil:
		case m.holdsNew && w.isAbsent() && w.lacksLock():
			s.conflict(w.Path, "held-file", "it may be the successor of a file that cannot be read", "mend the other findings and generate again")
		default:
			drafts = append(drafts, w.draft)
		}
	}
	suite, err := merge.Follow(ctx, sheets, s.requirements, paths)
	if err == nil {
		err = suite.Weave(ctx, drafts, merge.Options{Refresh: s.Refresh, Partial: s.isPartial(), Outage: s.Outage, Adopt: s.Adopt, Waived: waived})
	}
	if err != nil {
		return nil, err
	}
	return m.settled, m.conclude(ctx, suite, waived)
}

// admit sorts out which files can take part.
func (m *featureMerge) admit() {
	for _, w := range m.wanted {
		if w.draft == nil {
			continue
		}
		switch m.at[w.Path] = w.record; {
		case w.lacksLock() && w.isAbsent(), w.lockErr == nil && !w.lock.IsFeature() && (w.isAbsent() || w.file.Sum == w.lock.SHA256):
			m.drafted[w.Path] = w
		case w.lacksLock() && w.file.Sum == journal.Checksum(w.Content):
			m.drafted[w.Path] = w
			m.warn(w.Path, "missing-lock", "its lock file was missing, and is written again; the file is as qagen would write it", "commit "+m.shown(lockfile.Folder)+" with the features")
		case w.lockErr != nil:
			m.refuseLock(w)
		case m.belongsToAnother(w.lock):
			m.refuseAnothers(w)
		case !w.lock.IsFeature():
			m.conflict(w.Path, "edited-file", "it has been edited since it was generated", regenerateHint)
		default:
			m.drafted[w.Path], m.opened = w, append(m.opened, w.record)
		}
	}
	texts, isUnselected := criteriaTexts(m.requirements), unselected(m.Plan)
	mergesFeatures := slices.ContainsFunc(m.wanted, func(w *wantedFile) bool { return w.draft != nil })
	for _, r := range m.earlier {
		switch {
		case isUnselected(r.lock):
			m.settled[r.path] = true
		case r.lockErr == nil:
			if r.lock.IsFeature() && m.isProduced(r) && len(m.requirements) > 0 && m.speaksFor(r, m.drafted[r.lock.Feature.Home] != nil, texts) {
				m.at[r.path], m.opened = r, append(m.opened, r)
			}
		case mergesFeatures && strings.HasSuffix(r.path, ".feature") && !m.belongsToAnother(r.lock):
			m.refuse(r.path, m.badLock(r, "", m.Documents))
			m.holdsNew = true
		}
	}
}

func (m *featureMerge) open(ctx context.Context) ([]*merge.Sheet, error) {
	sheets, problems := make([]*merge.Sheet, len(m.opened)), make([]*parse.Diagnostic, len(m.opened))
	err := parallel.All(ctx, len(m.opened), func(ctx context.Context, i int) (err error) {
		r := m.opened[i]
		text, problem := m.text(r)
		if problems[i] = problem; problem == nil {
			sheets[i], err = merge.Open(ctx, r.path, r.lock, text)
		}
		return err
	})
	for i, r := range m.opened {
		if m.settled[r.path] = true; problems[i] != nil {
			m.refuse(r.path, *problems[i])
			m.holdsNew = m.holdsNew || m.drafted[r.path] == nil
			delete(m.drafted, r.path)
		}
	}
	return slices.DeleteFunc(sheets, func(sheet *merge.Sheet) bool { return sheet == nil }), err
}

// conclude turns the woven sheets into edits. Those that passed work to each other are written together or not at all.
func (m *featureMerge) conclude(ctx context.Context, suite *merge.Suite, waived map[string]string) error {
	contents, failures := make([][]byte, len(suite.Sheets)), make([]error, len(suite.Sheets))
	err := parallel.All(ctx, len(suite.Sheets), func(_ context.Context, i int) error {
		sheet := suite.Sheets[i]
		contents[i], failures[i] = sheet.Content(m.at[sheet.Path].file.Content, cmp.Or(m.drafted[sheet.Home()], &wantedFile{}).Content)
		return nil
	})
	if err != nil {
		return err
	}
	var moveFailure error
	for i, sheet := range suite.Sheets {
		if sheet.Moved {
			moveFailure = cmp.Or(moveFailure, failures[i])
		}
	}
	partial := m.isPartial()
	var moves, leavings journal.Group
	var written []*merge.Sheet
	for i, sheet := range suite.Sheets {
		failure := failures[i]
		if sheet.Moved {
			failure = moveFailure
		}
		if failure != nil {
			m.conflict(cmp.Or(sheet.From, sheet.Path), "unmergeable-file", failure.Error(),
				`if the document's language changed, move the file away, run "`+m.command("restore "+words.Shell(sheet.Lock.Feature.Requirement))+`" and generate again`)
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		written = append(written, sheet)
		edits := m.settle(sheet, contents[i], partial)
		if !sheet.Moved {
			m.queue(edits)
			continue
		}
		if moves = append(moves, edits...); sheet.From != "" && sheet.From != sheet.Path {
			old := m.at[sheet.From]
			leavings = append(leavings, slices.Concat(editsFor(old.path, old.file, nil), old.lockEdits(nil))...)
		}
	}
	m.queue(moves, leavings)
	m.remark(suite, written, waived)
	return nil
}

// settle reports what becomes of a sheet, and gives the edits at its path.
func (m *featureMerge) settle(sheet *merge.Sheet, content []byte, partial bool) journal.Group {
	r, lock := m.at[sheet.Path], sheet.Lock
	if sheet.IsGenerated() {
		lock.Header = m.headerOf(m.drafted[sheet.Home()])
	} else if content == nil && !sheet.Remembers() {
		lock = nil
	}
	edits := editsFor(r.path, r.file, content)
	renamed := sheet.From != "" && sheet.From != sheet.Path && !m.at[sheet.From].isAbsent()
	switch {
	case renamed && content == nil:
		m.note(sheet.From, Removed)
	case renamed:
		m.report.Changes = append(m.report.Changes, Change{Path: r.path, Status: Updated, From: sheet.From})
	case content == nil && r.isAbsent():
		if sheet.IsGenerated() {
			m.note(r.path, Edited)
		}
	case content == nil:
		m.note(r.path, Removed)
	case r.isAbsent():
		m.note(r.path, Created)
	case len(edits) > 0:
		m.note(r.path, Updated)
	case !sheet.IsGenerated() && partial:
		m.orphan(r.path, "this run did not generate it", partialHint)
	case !sheet.IsGenerated() && len(sheet.Standings(nil)) == 0:
		m.orphan(r.path, "it is no longer generated, and has been edited", m.disownHint(r.path))
	case sheet.IsEdited():
		m.note(r.path, Edited)
	default:
		m.note(r.path, Unchanged)
	}
	return append(edits, r.lockEdits(lock)...)
}
