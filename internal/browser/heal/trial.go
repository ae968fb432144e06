package heal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario/results"
)

// apply patches and reruns until every test that the patches can touch has run with exactly
// those that stay. It ends, since a test gets few patches and one that is given up gets none.
func (h *healer) apply(ctx context.Context) error {
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		var err error
		if len(h.failing()) > 0 {
			err = h.mendAll(ctx)
		} else if due := h.untried(func(s *subject) bool { return s.standing == mending && !s.passing }); len(due) > 0 {
			err = h.try(ctx, due)
		} else if h.verifyOne() || h.dropUnneeded() {
			continue
		} else if due := h.untried(func(s *subject) bool { return s.standing != setAside }); len(due) > 0 {
			err = h.try(ctx, due)
		} else if surprised := filtered(h.subjects, h.isSurprise); len(surprised) > 0 {
			err = h.explain(ctx, surprised)
		} else {
			return h.keep()
		}
		if err != nil {
			return err
		}
	}
}

// untried lists those of some tests that have not run with the active patches.
func (h *healer) untried(among func(*subject) bool) []*subject {
	changed := h.draft.changed(h.active)
	return filtered(h.subjects, func(s *subject) bool { return among(s) && s.attempts[s.state(changed)] == nil })
}

// try runs some tests with the active patches.
func (h *healer) try(ctx context.Context, due []*subject) error {
	h.announce(fmt.Sprintf("running %s with %s", words.Count(len(due), "test"), words.Count(len(h.active), "edit")))
	attempts, err := h.rerun(ctx, due, h.active)
	if byModel := filtered(h.active, (*patch).isByModel); errors.Is(err, suiterun.ErrUnisolated) && len(byModel) > 0 {
		h.adviser = nil
		h.takeBack(byModel, "it could not be tried: "+err.Error())
		return nil
	}
	changed := h.draft.changed(h.active)
	for s, a := range attempts {
		if state := s.state(changed); state != unpatched {
			s.attempts[state], s.passing = a, a.passed()
		}
	}
	return err
}

var serial = lazy.Regexp(`describe\.serial\b|mode:\s*['"]serial['"]`)

// rerun runs tests with some patches, and leaves the record of locators alone. It gives a result for each.
func (h *healer) rerun(ctx context.Context, due []*subject, patches []*patch) (map[*subject]*attempt, error) {
	if err := h.write(patches); err != nil {
		return nil, err
	}
	// Tests that are declared serial need those before them.
	due = filtered(h.subjects, func(s *subject) bool {
		return slices.ContainsFunc(due, func(other *subject) bool {
			return other == s || other.test.File == s.test.File && serial.Match(h.draft.original[s.test.File]) && !suiterun.IsSuiteFailure(s.test)
		})
	})
	options := h.options.Run
	options.Parent, options.NoRecord = h.report.RunID, true
	options.Only, options.Tags, options.Grep, options.Repeat, options.Baseline = nil, "", "", 0, results.Baseline{}
	for _, s := range due {
		options.Only = append(options.Only, s.test)
	}
	result, err := h.options.Runner.Run(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("rerunning %s: %w", words.Count(len(due), "test"), err)
	}
	h.report.Reruns = append(h.report.Reruns, result.Run.ID)
	attempts := map[*subject]*attempt{}
	for _, s := range due {
		a := &attempt{Scenario: s.test, run: &result, patches: slices.Clone(patches)}
		if at := slices.IndexFunc(result.Run.Scenarios, s.is); at >= 0 {
			a.Scenario = result.Run.Scenarios[at]
		} else {
			a.Status, a.Reason, a.Failure, a.Artifacts = results.Skipped, "the runner did not report it", nil, nil
		}
		attempts[s] = a
	}
	return attempts, nil
}

// dropUnneeded takes back the patches that no passing test needed, and tells whether there were any.
func (h *healer) dropUnneeded() bool {
	var needed []*patch
	for _, s := range h.subjects {
		if s.standing == mending {
			needed = appendNew(needed, filtered(s.patches(), h.isActive)...)
		}
	}
	needed, before := withFoundations(needed), len(h.active)
	h.active = filtered(h.active, func(p *patch) bool { return slices.Contains(needed, p) })
	return len(h.active) < before
}

// takeBack withdraws patches and those that build on them. A model may try again.
func (h *healer) takeBack(patches []*patch, reason string) {
	dropped := filtered(h.active, func(p *patch) bool {
		return slices.ContainsFunc(withFoundations([]*patch{p}), func(base *patch) bool { return slices.Contains(patches, base) })
	})
	h.active = filtered(h.active, func(p *patch) bool { return !slices.Contains(dropped, p) })
	for _, s := range h.subjects {
		at := slices.IndexFunc(s.steps, func(own step) bool { return slices.Contains(dropped, own.patch) })
		if s.standing != mending || at < 0 {
			continue
		}
		s.diagnosis, s.passing = s.steps[at].diagnosis, false
		if s.steps[at].patch.isByModel() && h.adviser != nil && s.asked < h.adviser.rounds {
			s.refusals = append(s.refusals, reason)
		} else {
			s.giveUp("The patch was taken back: " + reason + ".")
		}
	}
}

// isSurprise tells a test that no patch was for, and whose result the patches seem to have changed.
func (h *healer) isSurprise(s *subject) bool {
	if s.standing != watched && s.standing != givenUp {
		return false
	}
	switch a := h.current(s); {
	case a == s.attempts[unpatched]:
		return false
	case s.standing == givenUp:
		return a.passed()
	case s.test.Status == results.Passed:
		return !a.passed()
	default:
		return a.failed()
	}
}

// explain finds out whether the patches are behind some surprises, and takes back those that are.
func (h *healer) explain(ctx context.Context, surprised []*subject) error {
	var unexplained []*subject
	for _, s := range surprised {
		if culprits := h.patchesAtFailure(s); s.standing == watched && s.test.Status != results.Passed {
			s.standing, s.diagnosis = mending, h.diagnose(h.current(s)) // An earlier failure had kept it from running.
			return nil
		} else if h.joinTwin(s) {
			return nil
		} else if len(culprits) > 0 {
			h.blame(s, culprits)
			return nil
		}
		unexplained = append(unexplained, s)
	}
	h.announce(fmt.Sprintf("running %s without the patches, to compare", words.Count(len(unexplained), "test")))
	controls, err := h.rerun(ctx, unexplained, nil)
	if err != nil {
		return err
	}
	for _, s := range unexplained {
		switch control := controls[s]; {
		case !h.isSurprise(s):
		case control.passed() == (s.standing == watched):
			h.blame(s, filtered(h.active, func(p *patch) bool { return p.touches(s) }))
		case control.failed():
			s.diagnosis, s.standing = h.diagnose(control), setAside
			s.diagnosis.evidence = append(s.diagnosis.evidence, "it passed at first, and now fails with and without the patches")
		case control.passed():
			s.setAsideAsFlaky(0.9, "it passed when it was run again with no change")
		default:
			s.standing = setAside
			h.note("%s could not be checked, for it is now skipped: %s", s.label(), control.Reason)
		}
	}
	return nil
}

func (p *patch) touches(s *subject) bool {
	return slices.ContainsFunc(s.uses, func(file string) bool { return p.files[file] != nil })
}

func (h *healer) blame(s *subject, culprits []*patch) {
	if s.standing == watched {
		h.takeBack(culprits, fmt.Sprintf("with it %s no longer passes", s.label()))
	} else {
		h.takeBack(culprits, fmt.Sprintf("it would hide why %s fails (%s)", s.label(), s.diagnosis.cause))
	}
}

// joinTwin lets a test with too little evidence of its own be healed along with one that failed alike.
func (h *healer) joinTwin(s *subject) bool {
	if s.standing != givenUp || s.test.Failure == nil || s.diagnosis.class != Unknown && s.diagnosis.class != Locator {
		return false
	}
	for _, twin := range h.subjects {
		if twin.standing == mending && twin.test.Failure != nil && twin.test.Failure.Cause == s.test.Failure.Cause {
			s.standing, s.diagnosis, s.steps, s.rejected = mending, twin.diagnosis, slices.Clone(twin.steps), nil
			return true
		}
	}
	return false
}

// patchesAtFailure gives the active patches that edit a line of the call at which a test fails,
// now or before them.
func (h *healer) patchesAtFailure(s *subject) (patches []*patch) {
	a := h.current(s)
	if !a.failed() {
		a = s.attempts[unpatched]
	}
	if !a.failed() {
		return nil
	}
	frames := slices.Clone(a.Failure.Stack)
	if scene := h.sceneOf(a); scene.call != nil && scene.call.Selector != "" {
		if place, err := h.draft.parse(a.patches).Find(scene.sourceOf(scene.call)); err == nil {
			frames = append(frames, results.Frame{File: place.File, Line: place.Line})
		}
	}
	for _, frame := range frames {
		if lines := h.draft.lines(frame.File, a.patches); 0 < frame.Line && frame.Line <= len(lines) {
			patches = appendNew(patches, filtered(lines[frame.Line-1].touchedBy(), h.isActive)...)
		}
	}
	return patches
}
