package heal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/qagen/qagen/internal/browser/testcode"
)

// mostSteps bounds the patches for one test.
const mostSteps = 12

// round makes patches for the same files, so that they can be tried in one run.
type round struct {
	*healer
	base  []*patch
	files testcode.Files
	suite *testcode.Suite
	made  []*patch
}

func (h *healer) newRound() *round {
	files := h.draft.files(h.active)
	return &round{healer: h, base: slices.Clone(h.active), files: files, suite: testcode.Parse(files)}
}

// failing lists the tests in mending that are known not to pass with the active patches.
func (h *healer) failing() map[*subject]*attempt {
	failing, changed := map[*subject]*attempt{}, h.draft.changed(h.active)
	for _, s := range h.subjects {
		if a := s.attempts[s.state(changed)]; s.standing == mending && a != nil && (!a.passed() || a.Flaky) {
			failing[s] = a
		}
	}
	return failing
}

// mendAll gives each failing test one more patch, or gives it up.
func (h *healer) mendAll(ctx context.Context) error {
	failing := h.failing()
	if len(failing) == 0 {
		return nil
	}
	r := h.newRound()
	for _, s := range h.subjects {
		if a := failing[s]; a != nil {
			if err := r.mend(ctx, s, a); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *round) mend(ctx context.Context, s *subject, a *attempt) error {
	s.passing = false
	switch {
	case a.Flaky:
		s.setAsideAsFlaky(0.9, "with the patch, it both passed and failed")
		return nil
	case !a.failed():
		s.giveUp("With the patch the test was skipped, which proves nothing: " + a.Reason + ".")
		return nil
	}
	d := r.diagnose(a)
	inVain := s.waitedInVain(d)
	s.diagnosis = d
	switch {
	case inVain != nil:
		s.endWaiting(inVain)
		return nil
	case r.options.Patch != nil:
		s.giveUp("")
		return nil
	case len(s.steps) >= mostSteps:
		s.giveUp(fmt.Sprintf("It still fails after %d patches, which is the most for one test.", mostSteps))
		return nil
	}
	p, refusal := r.byRules(d)
	if p == nil && d.entry != nil && r.adviser != nil {
		var err error
		if p, refusal, err = r.consult(ctx, s, d, refusal); err != nil {
			return err
		}
	}
	if p == nil && d.ifLate != nil && r.options.Apply {
		if p, _ = r.byRules(d.ifLate); p != nil { // A trial that cannot be made leaves the diagnosis as it is.
			r.adopt(s, step{patch: p, diagnosis: d.ifLate, otherwise: d, refusal: refusal})
			return nil
		}
	}
	switch {
	case p != nil:
		r.adopt(s, step{patch: p, diagnosis: d})
	case refusal != nil:
		s.refuse(refusal)
	case d.ifLate != nil && !r.options.Apply:
		s.giveUp(d.advice + " With --apply, a trial with a longer wait first tells whether it is only late.")
	default:
		s.giveUp("")
	}
	return nil
}

// waitedInVain gives the step that has already made the failing call wait longer, unless the
// page that came at last calls for another locator, or the other time limit ended the call this time.
func (s *subject) waitedInVain(d *diagnosis) *step {
	again := cmp.Or(d.ifLate, d).wait
	for i, earlier := range slices.Backward(s.steps) {
		tried := earlier.diagnosis.wait
		if tried != nil && d.match == nil && slices.Contains(d.scene.patches, earlier.patch) && d.scene.isAt(tried) &&
			(again == nil || again.wholeTest == tried.wholeTest) {
			return &s.steps[i]
		}
	}
	return nil
}

func (s *subject) endWaiting(inVain *step) {
	d := s.diagnosis
	switch {
	case d.class == Timing:
		d.class, d.confidence, d.advice = ProductBug, 0.75, adviceFor[ProductBug]
		d.cause = "the page never got ready for " + d.scene.step(d.scene.call)
		d.evidence = append(d.evidence, "then "+d.scene.symptom())
	case inVain.otherwise != nil && inVain.otherwise.class == d.class:
		d.evidence = inVain.otherwise.evidence
	}
	d.wait = nil
	d.evidence = append(slices.Clip(d.evidence), "a trial with a time-out of "+seconds(inVain.diagnosis.wait.to)+" failed at the same step")
	if s.giveUp(""); inVain.refusal != nil {
		s.refuse(inVain.refusal)
	}
}

func (s *subject) refuse(refusal error) {
	rejected, wasMade := errors.AsType[*rejection](refusal)
	switch {
	case wasMade:
		s.rejected = &rejected.Patch
		s.giveUp("The patch is rejected: " + rejected.reason + ".")
	case s.diagnosis.class == Timing:
		s.giveUp("No patch could be made: " + refusal.Error() + ". If the page may be this slow, raise the time-out in the suite's configuration.")
	default:
		s.giveUp("No patch could be made: " + refusal.Error() + ".")
	}
}

// adopt puts a patch on trial, unless the round has one for the same place. The test then shares that.
func (r *round) adopt(s *subject, next step) {
	p := next.patch
	same := func(other *patch) bool { return maps.EqualFunc(p.files, other.files, bytes.Equal) }
	if at := slices.IndexFunc(r.made, same); at >= 0 {
		next.patch = r.made[at]
		next.patch.renames = appendNew(next.patch.renames, p.renames...)
	} else if rivals := filtered(r.draft.weave(p, r.base), r.isActive); len(rivals) == 0 {
		r.made, r.active = append(r.made, p), append(r.active, p)
	} else if r.options.Apply {
		next.patch, next.shared = rivals[0], true
	}
	s.steps = append(s.steps, next)
	r.spread(next.patch, s)
}

func (h *healer) isActive(p *patch) bool { return slices.Contains(h.active, p) }
