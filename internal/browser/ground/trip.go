package ground

import (
	"context"
	"slices"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
)

// trip is one case on its way through the application.
type trip struct {
	*walker
	*readCase
	ctx context.Context //nolint:containedctx // A trip lasts one call.
	// at is the step under way, and clause its part.
	at, clause int
	// page is nil until one is opened. Before is the one ahead of the last action.
	page, before *inspect.Outline
	effect       inspect.Effect
	form         *attempt
	// roams is true while the steps have only named states, and so have left open where the person is.
	roams bool
	// isFresh is true where a step has asked for a new visitor, and isSetup for a trip that only sets a scene.
	isFresh, isSetup bool
	// spares is true where a step has said that some field stays as it is, before its form was shown.
	spares bool
	// guessed is true once the trip has done something that its steps do not spell out.
	guessed bool
	// opened is the path that the last action asked for, if it was to open one.
	opened string
	// halted is why the page no longer follows the steps.
	halted string

	// legs has what each step has done so far, and stop why the step stopAt keeps the test from running.
	legs   []*leg
	stop   *stuck
	stopAt int
	// failures are the checks that do not hold now.
	failures []string
	// doubts names the forms that refused values which should be valid, and trusts those on whose general complaint a check rests.
	doubts, trusts []string
}

// leg is what one step did in one case.
type leg struct {
	script.Body
	// unbound is set where it found no body.
	unbound *stuck
	// from is the path on which the step began, or empty for a blank page.
	from string
	// withheld is true where the step sent a form that it could have completed, and hadEntered where a field was set by then.
	withheld, hadEntered bool
}

func (w *walker) newTrip(ctx context.Context, c *readCase) (*trip, error) {
	return &trip{walker: w, readCase: c, ctx: ctx, roams: true}, w.browser.Reset(ctx)
}

func (w *walker) walk(ctx context.Context, c *readCase) (*trip, error) {
	t, err := w.newTrip(ctx, c)
	for ; err == nil && t.at < len(c.Steps); t.at++ {
		t.legs = append(t.legs, &leg{from: t.path()})
		err = t.step()
		why := asStuck(err)
		if why == nil {
			continue
		}
		if t.leg().unbound, err = why, nil; t.stop == nil && (c.Steps[t.at].Open || !c.isCheck(t.at)) {
			t.stop, t.stopAt = why, t.at
		}
		// A check changes nothing, so the steps after it can still be walked.
		if !c.isCheck(t.at) || len(t.leg().Ops) > 0 || t.leg().Start != nil || t.page == nil {
			break
		}
	}
	return t, err
}

func (t *trip) step() error {
	if t.halted != "" {
		return stuckf("%s", t.halted)
	}
	err := t.byRules()
	if asStuck(err) != nil && t.at == 0 && t.isOnlyTheGoal() && t.page == nil {
		return nil
	}
	if s := asStuck(err); s != nil && !s.final && t.halted == "" && t.request.Models != nil {
		return t.byModel(s)
	}
	return err
}

func (t *trip) byRules() error {
	clauses := t.clauses[t.at]
	if clauses == nil {
		return stuckf("the rules do not know this wording")
	}
	for t.clause = range clauses {
		var err error
		switch {
		case t.halted != "":
			err = stuckf("%s", t.halted)
		case t.isCheck(t.at):
			err = t.check(clauses[t.clause])
		default:
			err = t.act(clauses[t.clause])
		}
		if err != nil {
			return err
		}
	}
	if t.endsProbe() {
		return t.sendPending()
	}
	return nil
}

func (c *readCase) isCheck(at int) bool {
	return at < len(c.Steps) && c.Steps[at].Keyword == parse.Then
}

// isOnlyTheGoal tells that the case's one action is its story's goal, which a criterion with no trigger
// of its own is given. Such a criterion states what a page is like, whatever was done before.
func (c *readCase) isOnlyTheGoal() bool {
	goal := wordsOf(english.ThirdPerson(c.Goal))
	isStatic := c.isCheck(1) && c.clauses[1] != nil && slices.ContainsFunc(c.clauses[1][0], func(in intent.Intent) bool {
		return in.Role == "page" && in.Kind != intent.OnPage || slices.Contains([]intent.Kind{intent.Heading, intent.Title, intent.Present, intent.Count}, in.Kind)
	})
	return isStatic && c.Steps[0].Keyword == parse.When && len(goal) > 0 && len(lists.Without(goal, wordsOf(c.Steps[0].Text))) == 0
}

func (t *trip) leg() *leg { return t.legs[len(t.legs)-1] }

func (t *trip) path() string {
	if t.page == nil {
		return ""
	}
	return pathOf(t.page.URL)
}

// ahead gives the clauses after the one under way.
func (t *trip) ahead() []intent.Clause {
	if t.at >= len(t.clauses) {
		return nil
	}
	own := t.clauses[t.at]
	return slices.Concat(own[min(t.clause+1, len(own)):], slices.Concat(t.clauses[t.at+1:]...))
}

// deed does what a reading asks, on the page for which it was planned.
type deed func() error

// planner finds a reading's elements on a page, which may be one that was seen earlier. It changes nothing.
type planner func(intent.Intent, *inspect.Outline) (deed, *stuck)

// first gives the deed of the first reading that fits a page, and its place among them.
func first(readings intent.Clause, page *inspect.Outline, plan planner) (deed, int, *stuck) {
	var why *stuck
	for i, in := range readings {
		do, s := plan(in, page)
		if s == nil {
			return do, i, nil
		}
		if why == nil || s.ambiguous || s.final {
			why = s
		}
		if s.ambiguous || s.final {
			break // A later reading would only be a way around the doubt.
		}
	}
	return nil, 0, why
}

// reach does a clause where it fits: here, or on another page if the steps leave that open.
func (t *trip) reach(readings intent.Clause, plan planner, mayLeave bool) error {
	if t.page == nil {
		if err := t.begin(readings, plan); err != nil {
			return err
		}
	}
	do, _, why := first(readings, t.page, plan)
	if why != nil && mayLeave && !why.ambiguous && !why.final {
		found, err := t.roam(func(page *inspect.Outline) bool {
			_, _, s := first(readings, page, plan)
			return s == nil
		})
		if err != nil {
			return err
		}
		if found {
			do, _, why = first(readings, t.page, plan)
		}
	}
	if why != nil {
		return why
	}
	return do()
}
