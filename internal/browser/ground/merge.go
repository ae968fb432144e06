package ground

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/parse"
)

// merger finds for each step the one body that holds in all cases that are to run.
type merger struct {
	legs   map[script.Key][]*leg
	result script.Result
	// inUse has the steps of the cases that were walked to their end and agree with each other.
	inUse map[script.Key]bool
}

func merge(trips []*trip) script.Result {
	m := merger{legs: map[script.Key][]*leg{}, inUse: map[script.Key]bool{}, result: script.Result{Bodies: map[script.Key]script.Body{}, Refusals: map[script.Key]script.Refusal{}}}
	distrust(trips)
	for _, t := range those(trips, func(t *trip) bool { return t.stop == nil }) {
		if at := m.add(t); at >= 0 {
			t.stopAt, t.stop = at, stuckf("the step %q needs another body here than in an earlier test; word one of them differently", t.Steps[at].Text)
			t.legs = t.legs[:at]
			continue
		}
		for _, step := range t.Steps {
			m.inUse[step.Key()] = true
		}
	}
	stopped := those(trips, func(t *trip) bool { return t.stop != nil })
	for _, t := range stopped {
		m.add(t)
	}
	for key, legs := range m.legs {
		m.result.Bodies[key], _ = joined(legs)
	}
	for _, t := range stopped {
		m.holdBack(t)
	}
	for _, t := range trips {
		runs := !slices.ContainsFunc(t.Steps, func(step script.Step) bool { _, isRefused := m.result.Refusals[step.Key()]; return isRefused })
		if runs && len(t.failures) > 0 {
			m.result.Diagnostics = append(m.result.Diagnostics, parse.Diagnostic{
				Position: t.Source, Severity: parse.SeverityWarning, Code: "fails-now",
				Message: fmt.Sprintf("%s: the test %q fails now: %s", t.Criterion, t.Title, strings.Join(t.failures, "; ")),
				Hint:    "the test follows the requirement, so this may be a bug in the application",
			})
		}
	}
	return m.result
}

// distrust stops the cases that would pass on a complaint which the form also makes of valid values.
func distrust(trips []*trip) {
	var doubted []string
	for _, t := range trips {
		doubted = append(doubted, t.doubts...)
	}
	for _, t := range trips {
		if t.stop == nil && shared(t.trusts, doubted) > 0 {
			t.stopAt, t.stop = len(t.Steps)-1, stuckf("the form also refuses values that should be valid, so its refusal shows nothing")
			t.doubts = t.trusts
		}
	}
}

// add takes all legs of a trip, or none. It gives the step at which they disagree with earlier ones, or -1.
func (m *merger) add(t *trip) int {
	legs := maps.Clone(m.legs)
	for i, l := range t.legs {
		if key := t.Steps[i].Key(); t.Steps[i].Open && l.unbound == nil {
			legs[key] = append(slices.Clone(legs[key]), l)
			if _, agree := joined(legs[key]); !agree {
				return i
			}
		}
	}
	m.legs = legs
	return -1
}

// holdBack leaves one step of a stopped case without a body, so that its test is skipped. It spares the steps of other tests if it can.
func (m *merger) holdBack(t *trip) {
	own, refusal := t.Steps[t.stopAt], t.stop.Refusal
	for i, l := range t.legs {
		if _, hasBody := m.result.Bodies[t.Steps[i].Key()]; l.unbound != nil && i != t.stopAt && !hasBody {
			m.result.Refusals[t.Steps[i].Key()] = l.unbound.Refusal
		}
	}
	candidates := t.Steps
	if !own.Open {
		candidates = t.Steps[t.stopAt:] // A written step may well work, so only those that it hides are in doubt.
	}
	free := those(candidates, func(step script.Step) bool { return step.Open && !m.inUse[step.Key()] })
	chosen := own
	switch {
	case own.Open && !m.inUse[own.Key()] && len(t.doubts) == 0:
	case len(free) > 0:
		chosen, refusal.Reason = free[0], fmt.Sprintf("at %q, %s", own.Text, refusal.Reason)
	case !own.Open:
		return
	case t.stop.Disagrees && t.isCheck(t.stopAt):
		t.failures = append(t.failures, fmt.Sprintf("at %q, %s", own.Text, refusal.Reason))
		return
	}
	delete(m.result.Bodies, chosen.Key())
	if _, known := m.result.Refusals[chosen.Key()]; !known {
		m.result.Refusals[chosen.Key()] = refusal
	}
}

// joined gives a body that does in each case what the step did there. Cases may differ in how they
// come to the page, and in whether the form still needs values.
func joined(legs []*leg) (body script.Body, agree bool) {
	var visit []script.Op
	for _, l := range legs {
		lead, ops := splitVisit(l)
		switch {
		case l.Start != nil && body.Start != nil && !reflect.DeepEqual(l.Start, body.Start),
			lead != nil && visit != nil && !reflect.DeepEqual(lead, visit),
			l != legs[0] && !slices.EqualFunc(ops, body.Ops, isSame):
			return body, false
		case l == legs[0]:
			body.Ops = slices.Clone(ops)
		}
		for i, op := range ops {
			if op.Rest != nil && body.Ops[i].Rest != nil && !reflect.DeepEqual(op.Rest.Ops, body.Ops[i].Rest.Ops) {
				return body, false
			} else if op.Rest != nil {
				body.Ops[i].Rest = op.Rest
			}
		}
		if body.ByModel = body.ByModel || l.ByModel; l.Start != nil {
			body.Start = l.Start
		}
		if lead != nil {
			visit = lead
		}
	}
	body.Ops = slices.Concat(visit, body.Ops)
	return body, mayVisit(legs, visit) && mayComplete(legs, body.Ops)
}

// splitVisit parts the visit that the walk added ahead of a step from what the step asks for.
func splitVisit(l *leg) (visit, ops []script.Op) {
	if len(l.Ops) > 1 && l.Ops[0].Kind == script.Visit {
		return l.Ops[:1], l.Ops[1:]
	}
	return nil, l.Ops
}

func isSame(a, b script.Op) bool {
	a.Rest, b.Rest = nil, nil
	return reflect.DeepEqual(a, b)
}

// mayVisit tells whether the cases that needed no visit were on that page anyway.
func mayVisit(legs []*leg, visit []script.Op) bool {
	return visit == nil || !slices.ContainsFunc(legs, func(l *leg) bool {
		from := l.from
		if l.Start != nil {
			from = l.Start[len(l.Start)-1].Value.Text
		}
		lead, _ := splitVisit(l)
		return lead == nil && !isAt(from, visit[0].Value.Text)
	})
}

// mayComplete spares the cases that send an empty form, and tells whether that serves all.
func mayComplete(legs []*leg, ops []script.Op) bool {
	at := slices.IndexFunc(ops, func(op script.Op) bool { return op.Rest != nil })
	if at < 0 || !slices.ContainsFunc(legs, func(l *leg) bool { return l.withheld }) {
		return true
	}
	ops[at].Rest = &script.Rest{Form: ops[at].Rest.Form, Ops: ops[at].Rest.Ops, OnlyIfEntered: true}
	return !slices.ContainsFunc(legs, func(l *leg) bool {
		completes := slices.ContainsFunc(l.Ops, func(op script.Op) bool { return op.Rest != nil })
		return l.withheld && l.hadEntered || completes && !l.hadEntered
	})
}
