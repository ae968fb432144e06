package heal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
)

// verifyOne reads the traces of the tests that pass with the patches, until one passes for a
// wrong reason. It mends that or takes a patch back, and tells whether it did.
func (h *healer) verifyOne() bool {
	changed := h.draft.changed(h.active)
	for _, s := range h.subjects {
		a := s.attempts[s.state(changed)]
		if a == nil || a == s.attempts[unpatched] || !a.passed() || a.verified || s.standing == setAside {
			continue
		}
		if scene := h.sceneOf(a); scene.trace != nil && (h.catchWrongElement(s, scene) || h.catchHollowCheck(s, scene)) {
			return true
		}
		a.verified, a.scene = true, nil
	}
	return false
}

// catchWrongElement vets each patched locator wherever the test used it, and not only where it had failed.
func (h *healer) catchWrongElement(s *subject, scene *scene) bool {
	for _, call := range scene.trace.Calls {
		if scene.record == nil || call.Selector == "" || !scene.mayBePatched(call) {
			continue
		}
		page, found := scene.trace.Found(call)
		if len(found) == 0 {
			continue
		}
		former, through := scene.recordedAs(call, page)
		entry, recorded := scene.recall(call, page)
		proposal, readable := locator.FromSelector(withinFrame(call.Selector))
		if through = filtered(through, h.isActive); len(through) == 0 || !recorded || !readable || s.hasRelocated(entry) {
			continue
		}
		_, err := record.Vet(entry, page, proposal)
		if refusal, refused := errors.AsType[*record.Refusal](err); refused && isWrongElement(refusal, page, former, found, through) {
			h.takeBack(through, fmt.Sprintf("in %s, %s finds another element than it did: %s", s.label(), scene.describe(call.Selector), refusal.Detail))
			return true
		}
	}
	return false
}

func (s *scene) mayBePatched(call *trace.Call) bool {
	return slices.ContainsFunc(s.patches, func(p *patch) bool {
		return slices.ContainsFunc(p.renames, func(r rename) bool { return replaceSteps(call.Selector, r.to, r.from) != call.Selector })
	})
}

// hasRelocated tells whether the rules have already found this element again for the test.
func (s *subject) hasRelocated(entry record.Entry) bool {
	return slices.ContainsFunc(s.steps, func(own step) bool {
		d := own.diagnosis
		return d.match != nil && own.patch.author == byRules && !own.shared &&
			d.entry.Selector == entry.Selector && d.entry.Page == entry.Page && d.entry.Element.Item == entry.Element.Item
	})
}

// isWrongElement gives the benefit of a doubt only to the rules, which have proved the locator elsewhere.
func isWrongElement(refusal *record.Refusal, page *dom.Page, former string, found []*dom.Node, patches []*patch) bool {
	if refusal.Reason == record.StillThere {
		old, _ := page.Select(former) // An error finds nothing.
		return len(old) == 1 && !slices.ContainsFunc(found, func(n *dom.Node) bool { return n.Contains(old[0]) || old[0].Contains(n) })
	}
	return refusal.Reason == record.Gone || slices.ContainsFunc(patches, func(p *patch) bool { return p.author != byRules })
}

// catchHollowCheck finds a check of absence that still has a locator which a patch replaced
// elsewhere. It would hold whatever the page did, so it must follow.
func (h *healer) catchHollowCheck(s *subject, scene *scene) bool {
	if s.standing != mending {
		return false
	}
	for _, call := range filtered(scene.trace.Calls, expectsAbsence) {
		for _, own := range s.steps {
			if renamed := own.follow(call.Selector); renamed != call.Selector && h.isActive(own.patch) {
				if _, found := scene.trace.Found(call); len(found) == 0 {
					h.followUp(s, own, scene, call, renamed)
					return true
				}
			}
		}
	}
	return false
}

// follow gives a selector as the step's patch would have it, if that replaced one that had ceased to match.
func (own step) follow(selector string) string {
	for _, r := range own.patch.renames {
		if own.diagnosis.scene.foundNothing() && replaceSteps(selector, r.to, r.from) == selector {
			selector = replaceSteps(selector, r.from, r.to)
		}
	}
	return selector
}

func (h *healer) followUp(s *subject, earlier step, scene *scene, call *trace.Call, renamed string) {
	reason := fmt.Sprintf("the test also checks that %s is absent, which now holds whatever the page does", scene.describe(call.Selector))
	if to, ok := locator.FromSelector(withinFrame(renamed)); ok && earlier.patch.author == byRules && len(s.steps) < mostSteps {
		r := h.newRound()
		p, err := r.rewrite(scene, scene.sourceOf(call), earlier.patch.hypothesis, []locator.Locator{to})
		if err == nil {
			s.passing = false
			r.adopt(s, step{patch: p, diagnosis: earlier.diagnosis})
			return
		}
		reason += ", and that cannot be patched: " + err.Error()
	}
	h.takeBack([]*patch{earlier.patch}, reason)
}
