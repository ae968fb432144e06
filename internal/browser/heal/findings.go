package heal

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const mostEvidence = 8

// findings gathers the tests that ended alike. What a person must act on comes last, nearest the summary.
func (h *healer) findings() []Finding {
	findings, patches := []Finding{}, map[int][]*patch{}
	for _, s := range h.subjects {
		if s.diagnosis == nil {
			continue
		}
		finding, own := h.findingOf(s)
		at := slices.IndexFunc(findings, func(other Finding) bool {
			return other.Class == finding.Class && other.Cause == finding.Cause && other.Outcome == finding.Outcome && other.Advice == finding.Advice
		})
		if at < 0 {
			at, findings = len(findings), append(findings, finding)
		}
		like := &findings[at]
		like.Tests = append(like.Tests, Test{File: s.test.File, Line: s.test.Line, Name: s.test.Name})
		like.Confidence = math.Round(min(like.Confidence, finding.Confidence)*100) / 100
		like.Evidence = appendNew(like.Evidence, finding.Evidence...)
		like.Evidence, like.Patches = like.Evidence[:min(len(like.Evidence), max(mostEvidence, len(finding.Evidence)))], appendNew(like.Patches, finding.Patches...)
		patches[at] = appendNew(patches[at], own...)
	}
	for at, own := range patches {
		findings[at].Patches = append(h.shown(own), findings[at].Patches...)
	}
	order := []Outcome{Healed, Proposed, Restored, Rejected, Left}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Compare(slices.Index(order, a.Outcome), slices.Index(order, b.Outcome))
	})
	return findings
}

// shown joins the patches of one author that rest on one hypothesis, or that edit one line in turn.
func (h *healer) shown(patches []*patch) (shown []Patch) {
	var earlier []*patch
	for rest := patches; len(rest) > 0; {
		first := rest[0]
		joined := filtered(rest, func(p *patch) bool {
			return p.author == first.author && (p.hypothesis == first.hypothesis || slices.Contains(withFoundations([]*patch{p}), first))
		})
		var hypotheses []string
		for _, p := range joined {
			hypotheses = appendNew(hypotheses, p.hypothesis)
		}
		shown = append(shown, Patch{Hypothesis: strings.Join(hypotheses, " "), Author: first.author, Diff: h.draft.diff(earlier, joined)})
		earlier = append(earlier, filtered(joined, h.isActive)...)
		rest = filtered(rest, func(p *patch) bool { return !slices.Contains(joined, p) })
	}
	return shown
}

// findingOf gives a finding with no tests yet, and the patches to show with it.
func (h *healer) findingOf(s *subject) (Finding, []*patch) {
	if s.standing == mending {
		return h.mended(s)
	}
	d := s.diagnosis
	finding := d.finding(Left)
	var dropped, shared []*patch
	var passed []string
	for _, own := range s.steps {
		inVain := own.diagnosis.wait != nil && d.scene != nil && d.scene.isAt(own.diagnosis.wait) && d.wait == nil
		switch {
		case inVain: // The evidence tells of the longer wait.
			continue
		case h.isActive(own.patch):
			shared = append(shared, own.patch)
		default:
			dropped = appendNew(dropped, own.patch)
		}
		if d.scene != nil && slices.Contains(d.scene.patches, own.patch) {
			passed = appendNew(passed, cmp.Or(mendedAs[own.diagnosis.class], "the patch was applied"))
		}
	}
	if len(passed) > 0 {
		finding.Cause = "after " + strings.Join(passed, " and ") + ": " + finding.Cause
	}
	if len(shared) > 0 {
		finding.Evidence = append(finding.Evidence, "it shares a patch with a test that now passes, so that patch stays")
	}
	switch {
	case s.rejected != nil:
		finding.Outcome, finding.Patches = Rejected, []Patch{*s.rejected}
	case len(dropped) > 0:
		finding.Outcome = Restored
	}
	return finding, dropped
}

var mendedAs = map[Class]string{Locator: "the locator was mended", Timing: "a longer wait"}

func (h *healer) mended(s *subject) (Finding, []*patch) {
	steps := filtered(s.steps, func(own step) bool { return !h.options.Apply || h.isActive(own.patch) })
	if len(steps) == 0 { // The patch of another test has made its own needless.
		steps = []step{{diagnosis: s.diagnosis}}
	}
	finding := steps[0].diagnosis.finding(Proposed)
	if finding.Advice = ""; h.options.Apply {
		finding.Outcome = Healed
	}
	var patches []*patch
	for _, own := range steps {
		if own.diagnosis != steps[0].diagnosis {
			finding.Evidence = appendNew(finding.Evidence, "further on, "+own.diagnosis.cause)
			finding.Confidence = min(finding.Confidence, own.diagnosis.confidence)
		}
		if own.diagnosis.wait != nil && h.options.Apply {
			finding.Advice = "The test passes with more patience; see whether the page may be this slow."
		}
		if own.patch != nil {
			patches = appendNew(patches, own.patch)
		}
	}
	return finding, patches
}

func (d *diagnosis) finding(outcome Outcome) Finding {
	return Finding{Class: d.class, Confidence: d.confidence, Cause: d.cause, Evidence: append([]string{}, d.evidence...), Outcome: outcome, Advice: d.advice}
}
