package ground

import (
	"crypto/rand"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
)

func (t *trip) record(op script.Op) { t.leg().Ops = append(t.leg().Ops, op) }

// do performs an operation and adds it to the step's body.
func (t *trip) do(op script.Op) error {
	if err := t.perform(op); err != nil {
		return err
	}
	if len(t.effect.Dialogs) > 0 && op.Target != nil {
		t.record(script.Op{Kind: script.AcceptDialog})
	}
	t.record(op)
	return nil
}

// halt keeps an operation whose element was seen, but which the walk may not perform.
func (t *trip) halt(op script.Op) {
	t.record(op)
	t.halted = t.readOnly
}

var verbs = map[script.Kind]inspect.Verb{
	script.Click: inspect.Click, script.Submit: inspect.Click, script.Hover: inspect.Hover, script.Press: inspect.Press, script.SubmitByKey: inspect.Press,
	script.Enter: inspect.Fill, script.Choose: inspect.Select, script.Tick: inspect.Check, script.Reload: inspect.Reload, script.Back: inspect.Back,
}

// perform does in the browser what the operation's statement will do, and looks at the page again.
func (t *trip) perform(op script.Op) error {
	err := t.performBlind(op)
	if err == nil {
		err = t.look()
	}
	return err
}

func (t *trip) look() error {
	page, err := t.browser.Outline(t.ctx)
	if err == nil {
		t.before, t.page = t.page, page
	}
	return err
}

func (t *trip) performBlind(op script.Op) (err error) {
	if t.opened = ""; op.Kind == script.Open || op.Kind == script.Visit {
		t.form, t.opened = nil, op.Value.Text
		t.effect, err = t.browser.Goto(t.ctx, op.Value.Text)
		return err
	}
	if op.Kind == script.Leave {
		return nil
	}
	action := inspect.Action{Verb: verbs[op.Kind], Target: op.Target, Value: t.concrete(op.Value), AcceptDialogs: true}
	switch {
	case op.Kind == script.SubmitByKey:
		action.Value = "Enter"
	case op.Kind == script.Tick && op.Not:
		action.Verb = inspect.Uncheck
	}
	t.effect, err = t.browser.Do(t.ctx, action)
	return err
}

const (
	// longestValue keeps a step from asking for a text that fills the memory.
	longestValue = 100_000
	emailDomain  = "@example.com"
)

var localEnd = lazy.Regexp(`\w@`)

// concrete gives a text that the value's expression could give.
func (t *trip) concrete(v script.Value) string {
	number, _ := strconv.Atoi(v.Text) // The forms that have no number do not use it.
	count := min(max(number, 0), longestValue)
	switch v.Form {
	case script.Cycled:
		return cycled(v.Seed, count)
	case script.Repeated:
		return v.Prefix + strings.Repeat(v.Seed, count)
	case script.NewName:
		return newName(count)
	case script.NewEmailOf:
		return newName(max(count-len(emailDomain), 0)) + emailDomain
	case script.NewEmail:
		if at := localEnd.FindStringIndex(v.Text); at != nil {
			return v.Text[:at[1]-1] + newName(10) + v.Text[at[1]-1:]
		}
	case script.Day:
		return time.Now().AddDate(0, 0, number).Format(time.DateOnly)
	case script.SameAs:
		if at := slices.IndexFunc(t.form.values, func(e entry) bool { return slices.Equal(e.target, v.Of) }); at >= 0 {
			return t.form.values[at].text
		}
	case script.Beside, script.Below:
		return v.In(t.Steps[t.at].Table)
	case script.DocString:
		return t.Steps[t.at].DocString.Content
	default:
	}
	return v.Text
}

func cycled(seed string, length int) string {
	return string([]rune(strings.Repeat(seed, length))[:length])
}

func newName(length int) string {
	return cycled(strings.Map(func(r rune) rune { return 'a' + r%26 }, rand.Text()), length)
}
