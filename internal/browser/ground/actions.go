package ground

import (
	"slices"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/parse"
)

func (t *trip) act(readings intent.Clause) error {
	switch in := readings[0]; in.Kind {
	case intent.Fresh:
		if t.isFresh = true; t.page == nil || !slices.ContainsFunc(t.legs, func(l *leg) bool { return l.writes() }) {
			return nil
		}
		if readings = readings[1:]; len(readings) == 0 {
			return stuckf("an earlier step may have changed this state")
		}
	case intent.Open, intent.Be:
		if done, err := t.open(in); done || err != nil {
			return err
		}
		if readings = readings[1:]; len(readings) == 0 {
			return stuckf("no link leads to a page named %q", in.Name)
		}
	case intent.Exists:
		if slices.ContainsFunc(t.fresh.pages, func(page *inspect.Outline) bool { return showsText(page, in.Within) }) {
			return nil
		}
		in.Kind = intent.Goal
		readings = intent.Clause{in}
	case intent.Refrain:
		return nil
	default:
	}
	if t.isSparedAhead(readings[0]) {
		t.spares = true
		return nil
	}
	isGoal := readings[0].Kind == intent.Goal || readings[0].Kind == intent.Submit && readings[0].Name != ""
	err := t.reach(readings, t.planAction, t.roams || isGoal)
	t.roams = isGoal && (t.isSetup || t.Steps[t.at].Keyword == parse.Given || len(t.ahead()) > 0)
	return err
}

func (l *leg) writes() bool {
	return slices.ContainsFunc(slices.Concat(l.Start, l.Ops), func(op script.Op) bool { return op.Kind != script.Open && op.Kind != script.Visit })
}

func (t *trip) planAction(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	switch in.Kind {
	case intent.Set:
		return t.planSet(in, page)
	case intent.Tick:
		return t.planTick(in, page)
	case intent.Click, intent.Hover:
		return t.planClick(in, page)
	case intent.Fill, intent.Submit:
		return t.planForm(in, page)
	case intent.Goal:
		return t.planGoal(in, page)
	case intent.Key:
		return func() error { return t.press(in.Name) }, nil
	case intent.Reload:
		return func() error { return t.do(script.Op{Kind: script.Reload}) }, nil
	case intent.Back:
		return func() error { return t.do(script.Op{Kind: script.Back}) }, nil
	case intent.Confirm:
		return t.planConfirm(page)
	default:
		return nil, stuckf("the rules do not know this wording")
	}
}

// isSparedAhead tells that a Given step leaves a field alone, and that only the next step shows the field.
func (t *trip) isSparedAhead(in intent.Intent) bool {
	next := t.ahead()
	if t.Steps[t.at].Keyword != parse.Given || len(next) == 0 || in.Probe || (in.Kind != intent.Set || in.Value.Kind != intent.Empty) && (in.Kind != intent.Tick || !in.Not) {
		return false
	}
	return next[0][0].Kind == intent.Open || next[0][0].Kind == intent.Click && opener.MatchString(next[0][0].Name) && (t.page == nil || t.fitting([]intent.Clause{{in}}, t.page) == 0) &&
		!slices.ContainsFunc(t.fresh.pages, func(page *inspect.Outline) bool { return t.fitting([]intent.Clause{{in}}, page) > 0 })
}
