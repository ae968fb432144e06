package ground

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
)

// The outcomes of a form. They follow the helper "expectForm" of the generated tests.
const (
	accepted   = "accepted"
	refused    = "refused"
	otherField = "stopped by the field "
	unclear    = "answered with a text that tells neither success nor failure"
	noEffect   = "without any effect"
)

func linesOf(page *inspect.Outline) []string {
	var lines []string
	for _, n := range nodesOf(page, func(n *node) bool { return n.OwnText && !isField(n) }) {
		lines = append(lines, n.Text)
	}
	return lines
}

// blame tells whose fault it is that some fields are invalid, or gives "" if there are none.
func (a *attempt) blame(invalid []*node) string {
	supplied := those(invalid, func(n *node) bool { return a.has(n, true) })
	switch {
	case len(invalid) == 0:
		return ""
	case len(supplied) > 0 && !slices.ContainsFunc(invalid, func(n *node) bool { return a.has(n, false) }):
		return otherField + `"` + nameOf(supplied[0]) + `"`
	}
	return refused
}

var (
	successWords = lazy.Regexp(`(?i)\b(saved|success\w*|thanks?|updated|changed|added|created|sent|submitted|received|welcome|done|applied|confirmed|subscribed|booked|placed)\b`)
	errorClass   = lazy.Regexp(`(?i)error|invalid|danger`)
	redClass     = lazy.Regexp(`(?i)(?:^|-)red(?:-|$)`)
	// unfulfilled has the words of success that report none: "not saved", "can be booked".
	unfulfilled  = lazy.Regexp(`(?i)(?:\bnot|n['’]t|\bbe)(?: been| be)? \w+`)
	notWording   = lazy.Regexp(`s\b|\PL`)
	brokenStatus = lazy.Regexp(`^(?:\S+ \S+: (5\d\d)|(?:POST|PUT|PATCH|DELETE) \S+: (404|405))$`)
	refusal      = lazy.Regexp(`^(?:POST|PUT|PATCH|DELETE) \S+: 4\d\d$`)
)

func isErrorStyled(n *node) bool {
	return !n.IsControl() && slices.ContainsFunc(n.Classes, errorClass.MatchString)
}

func isInList(n *node) bool { return n.Role == "listitem" && n.Parent() != nil }

func isRed(n *node) bool {
	return !n.IsControl() && slices.ContainsFunc(n.Classes, redClass.MatchString)
}

func reportsSuccess(line string) bool {
	return successWords.MatchString(unfulfilled.ReplaceAllString(line, ""))
}

// remarks gives the lines that differ from all earlier ones by more than their figures.
func remarks(lines, before []string) []string {
	known := map[string]bool{"": true}
	for _, line := range before {
		known[notWording.ReplaceAllString(line, "")] = true
	}
	return those(lines, func(line string) bool { return !known[notWording.ReplaceAllString(line, "")] })
}

// tookOver tells that a typed text has left its field and stands in one of some lines, as a new item of a list does.
func (t *trip) tookOver(lines []string) bool {
	return slices.ContainsFunc(t.form.values, func(e entry) bool {
		emptied := nodesOf(t.page, func(n *node) bool { return isTyped(n) && fieldKey(n) == e.key && n.Field.Value == "" })
		return len(emptied) > 0 && strings.ContainsFunc(e.text, unicode.IsLetter) && slices.ContainsFunc(lines, func(line string) bool {
			return strings.HasPrefix(line, e.text) || len(e.text) > 2 && strings.Contains(line, e.text)
		})
	})
}

// errorPageLines is the most that a page adds which only complains.
const errorPageLines = 4

// outcome tells what became of the last form, and whether the page said that of the step's own field.
func (t *trip) outcome() (result string, isSpecific bool) {
	a := t.form
	for _, failure := range a.answer.Failures {
		if found := brokenStatus.FindStringSubmatch(failure); found != nil {
			return "answered with the status " + found[1] + found[2], false
		}
	}
	marked := nodesOf(t.page, func(n *node) bool { return isField(n) && n.Field.MarkedInvalid })
	if result = a.outcome; result == "" {
		result = a.blame(marked)
	}
	if result != "" {
		return result, !slices.ContainsFunc(marked, func(n *node) bool { return !a.has(n, false) })
	}
	lines := linesOf(t.page)
	added := lists.Without(lines, a.before)
	for _, dialog := range a.answer.Dialogs {
		added = append(added, dialog.Message)
	}
	stays := len(nodesOf(t.page, func(n *node) bool { return (isButton(n) || isField(n)) && nameOf(n) == a.sender })) > 0
	styled := nodesOf(t.page, func(n *node) bool {
		return slices.Contains(added, n.Text) && (isErrorStyled(n) || isInList(n) && isErrorStyled(n.Parent()))
	})
	alerts := nodesOf(t.page, func(n *node) bool { return n.Role == "alert" && slices.Contains(added, n.Text) })
	said, complains, succeeds := remarks(lines, a.before), slices.ContainsFunc(added, complaintWords.MatchString), slices.ContainsFunc(added, reportsSuccess)
	isOpen := stays && len(said) > 0 && !succeeds && !t.tookOver(said)
	red := nodesOf(t.page, func(n *node) bool { return slices.Contains(said, n.Text) && (isRed(n) || around(n, isRed) != nil) })
	switch {
	case stays && complains, stays && len(alerts) > 0 && !succeeds, len(styled) > 0, isOpen && len(red) > 0,
		a.answer.Navigated && a.answer.Status >= 400, slices.ContainsFunc(a.answer.Failures, refusal.MatchString):
		return refused, false
	case isOpen, complains && !succeeds && len(added) <= errorPageLines:
		return unclear, false
	case len(lines) > 0 && (!stays || !slices.Equal(lines, a.before) || a.answer.Navigated):
		return accepted, false
	}
	return noEffect, false
}

func (t *trip) planVerdict(in intent.Intent) (deed, *stuck) {
	switch {
	case t.form == nil && in.Not && t.opened != "" && !isAt(t.path(), t.opened) && t.isFresh:
		// A stranger who is sent elsewhere is refused the page.
		return t.checking(script.Op{Kind: script.Path, Value: script.Value{Text: t.opened}, Not: true}, false, ""), nil
	case t.form == nil || !t.form.sent:
		return nil, stuckf("no step before it sends a form")
	case in.Name != "" && !namesDeed(in.Name, t.form.name+" "+t.form.subject):
		return nil, stuckf("it does not say what the page shows, and the last button was %q", t.form.sender)
	case t.formIsForeign():
		return nil, stuckf("an earlier step's body does not use the helpers ui.enter and ui.submit, which this check needs")
	}
	return func() error {
		wanted := accepted
		if in.Not {
			wanted = refused
		}
		result, isSpecific := t.outcome()
		supplied := slices.ContainsFunc(t.form.values, func(e entry) bool { return e.isSupplied })
		news := t.news()
		isOwn := isSpecific || slices.ContainsFunc(t.form.values, func(e entry) bool { return !e.isSupplied && shared(wordsOf(e.key), wordsOf(news)) > 0 })
		switch {
		case strings.HasPrefix(result, otherField), result == refused && !in.Not && supplied && !isOwn:
			t.doubts = append(t.doubts, t.form.key)
			return &stuck{final: true, Refusal: script.Refusal{
				Reason: fmt.Sprintf("with made-up values in the other fields, the form was %s%s; give valid ones in a criterion", result, news),
			}}
		case result == unclear:
			said := brief(strings.Join(remarks(linesOf(t.page), t.form.before), " "))
			return &stuck{final: true, Refusal: script.Refusal{
				Reason: fmt.Sprintf("the answer %q tells neither success nor failure; quote the expected message in the criterion", said),
			}}
		case result == noEffect && t.form.byKey:
			t.doubts = append(t.doubts, t.form.key)
			return stuckf("the field has no button, and the Enter key had no effect")
		case result == refused && supplied && !isOwn:
			t.trusts = append(t.trusts, t.form.key)
		}
		t.expect(script.Op{Kind: script.Verdict, Value: script.Value{Text: wanted}}, result == wanted, "the form was "+result+news)
		return nil
	}, nil
}

// formIsForeign tells whether a step that set a field, or the last one, has a body that the helpers know nothing of.
func (t *trip) formIsForeign() bool {
	for i, step := range t.Steps[:t.at] {
		sets := slices.ContainsFunc(t.clauses[i], func(c intent.Clause) bool { return c[0].Kind == intent.Set || c[0].Kind == intent.Tick })
		if step.Foreign && !t.isCheck(i) && (sets || t.isCheck(i+1)) {
			return true
		}
	}
	return false
}

// namesDeed tells whether an outcome such as "create the account" is what a form is for.
// The verb alone does not tell, and a mail is nothing that a page shows.
func namesDeed(outcome, form string) bool {
	words := wordsOf(outcome)
	return len(words) > 0 && shared(words[min(1, len(words)-1):], wordsOf(form)) > 0 && shared(words, []string{"email", "mail", "sms", "notification", "link"}) == 0
}

// messages gives what the page says in its alerts and notices that it did not say before.
func (t *trip) messages() []string {
	var texts []string
	for _, n := range nodesOf(t.page, func(n *node) bool { return n.Text != "" && (hasRole("alert", "status")(n) || isErrorStyled(n)) }) {
		if t.before == nil || !slices.Contains(linesOf(t.before), n.Text) {
			texts = append(texts, n.Text)
		}
	}
	return slices.Compact(texts)
}

// news gives the end of a sentence that quotes the page's new messages, or "".
func (t *trip) news() string {
	texts := t.messages()
	if len(texts) == 0 {
		return ""
	}
	return fmt.Sprintf(", and the page says %q", brief(strings.Join(texts, " ")))
}

func brief(text string) string {
	const most = 160
	return dom.Clip(text, most)
}
