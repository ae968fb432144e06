package heal

import (
	"context"
	"slices"

	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario/results"
)

// sortOutFlaky sets aside the failures that come and go, since any patch would seem to heal them.
func (h *healer) sortOutFlaky(ctx context.Context) error {
	failed := func(s *subject) bool { return s.standing == mending }
	if !slices.ContainsFunc(h.subjects, failed) {
		return nil
	}
	h.consultHistory(filtered(h.subjects, failed))
	edited := h.editedSinceRun(filtered(h.subjects, failed))
	if h.options.RunID != "" && !h.options.Apply {
		if len(edited) > 0 {
			h.note("the code of %s was edited after run %s, so a patch may not fit; leave out --run to run the suite again", words.Count(len(edited), "test"), h.report.RunID)
		}
		return nil
	}
	// A page that shows the recorded element under another locator needs no second look.
	due := filtered(h.subjects, func(s *subject) bool { return failed(s) && (s.diagnosis.match == nil || slices.Contains(edited, s)) })
	if len(due) == 0 {
		return nil
	}
	h.announce("running " + words.Count(len(due), "failed test") + " again with no change, to tell flaky ones")
	attempts, err := h.rerun(ctx, due, nil)
	if err != nil {
		return err
	}
	for _, s := range due {
		switch again, wasEdited := attempts[s], slices.Contains(edited, s); {
		case again.passed() && wasEdited:
			s.standing, s.diagnosis, s.test.Status, s.attempts[unpatched] = watched, nil, results.Passed, again
			h.note("%s passes now; its code was edited after run %s", s.label(), h.report.RunID)
		case again.passed():
			s.setAsideAsFlaky(0.9, "it passed when it was run again with no change")
		case again.failed() && (wasEdited || h.showsMore(again, s.attempts[unpatched])):
			s.attempts[unpatched], s.diagnosis = again, h.diagnose(again)
		}
	}
	return nil
}

// showsMore tells whether a second failure has the page that the first one's trace lacks.
func (h *healer) showsMore(again, first *attempt) bool {
	if scene := h.sceneOf(first); scene.page != nil && len(scene.trace.Damage) == 0 || again.Failure.Cause != first.Failure.Cause {
		return false
	}
	if h.sceneOf(first).trace == nil && h.sceneOf(again).page != nil {
		h.note("the trace of a second run was used for %q in %s, since %s", first.Name, first.File, h.sceneOf(first).blind)
	}
	return h.sceneOf(again).page != nil
}

func (s *subject) setAsideAsFlaky(confidence float64, why string) {
	s.standing = setAside
	s.diagnosis = &diagnosis{
		class: Flaky, confidence: confidence, cause: s.diagnosis.cause, advice: adviceFor[Flaky],
		evidence: append([]string{why}, s.diagnosis.evidence...),
	}
}

// consultHistory takes a flaky test's failure for more of the same, unless it is new, or the record proves a drift.
func (h *healer) consultHistory(failed []*subject) {
	store := runs.Open(h.options.Run.Dir)
	known, err := store.FlakyIn(h.analysed.Run)
	if err != nil {
		h.note("the history of runs was read in part: %v", err)
	}
	for _, s := range failed {
		at := slices.IndexFunc(known, func(f runs.Flaky) bool { return f.File == s.test.File && f.Name == s.test.Name })
		switch d := s.diagnosis; {
		case s.test.Flaky:
			s.setAsideAsFlaky(0.95, "it both passed and failed in this run")
		case at < 0:
		case d.match == nil && (known[at].Mixed > 0 && d.confidence < 0.9 || h.cameAndWent(store, s)):
			s.setAsideAsFlaky(0.75, "it "+known[at].Evidence())
		default:
			h.note("%s has been flaky, which does not explain this failure: it %s", s.label(), known[at].Evidence())
		}
	}
}

// cameAndWent tells whether a kept run has the same failure, and a later one a pass.
func (h *healer) cameAndWent(store runs.Store, s *subject) bool {
	const searched = 50
	history, _ := store.History() // The caller has named the runs that cannot be read.
	history = filtered(history, func(run runs.Summary) bool { return run.Parent == "" && !run.Expired })
	passedLater := false
	for _, summary := range history[:min(len(history), searched)] {
		kept, err := store.Load(summary.ID)
		at := slices.IndexFunc(kept.Run.Scenarios, s.is)
		if err != nil || at < 0 {
			continue
		}
		then := kept.Run.Scenarios[at]
		passedLater = passedLater || then.Status == results.Passed || then.Flaky
		if passedLater && then.Failure != nil && then.Failure.Cause == s.test.Failure.Cause {
			return true
		}
	}
	return false
}

// editedSinceRun gives those of some tests whose code is no longer that of the kept run.
func (h *healer) editedSinceRun(subjects []*subject) []*subject {
	if h.options.RunID == "" {
		return nil
	}
	edited, _ := runs.Open(h.options.Run.Dir).Edited(h.report.RunID) // A run with no history is taken to be current.
	return filtered(subjects, func(s *subject) bool { return edited[s.test.File] })
}
