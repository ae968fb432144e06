package ground

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
)

func (t *trip) check(readings intent.Clause) error {
	in := readings[0]
	if in.Kind == intent.Set {
		return t.tryOut(readings)
	}
	if t.page != nil && t.form != nil && !t.form.sent && t.needsSending(readings) {
		if err := t.sendPending(); err != nil {
			return err
		}
		if t.halted != "" {
			return stuckf("%s", t.halted)
		}
	}
	if t.page != nil {
		// After an act that named no page, a figure may be on another one. A message never is.
		namesPage := slices.ContainsFunc(readings, func(in intent.Intent) bool {
			return in.Name != "" && (in.Kind == intent.See || in.Kind == intent.Heading)
		})
		_, _, why := first(readings, t.page, t.planCheck)
		if namesPage && why != nil && !why.ambiguous && !why.final {
			return t.checkOnNamedPage(readings, why)
		}
		stayed := t.before != nil && address(t.before) == t.path()
		return t.reach(readings, t.planCheck, t.at == 1 && t.isOnlyTheGoal() && in.Kind == intent.Present || in.Kind == intent.Shows && (t.roams || stayed && t.form == nil))
	}
	if name := pageNamedBy(readings); name != "" {
		if path, from, err := t.pathFor(name); err != nil {
			return err
		} else if path != "" {
			if err := t.startOn(from, path); err != nil {
				return err
			}
		}
	}
	if t.page == nil && (in.Not && in.Kind != intent.Enabled && in.Kind != intent.Checked || in.Kind == intent.OnPage || in.Kind == intent.Accepted) {
		return stuckf("no step before it opens a page")
	}
	return t.reach(readings, t.planCheck, false)
}

// tryOut sets a field for a check such as "the name is required". If an earlier step has closed its form, it opens that again.
func (t *trip) tryOut(readings intent.Clause) error {
	if t.page != nil {
		_, _, why := first(readings, t.page, t.planAction)
		openers := nodesOf(t.page, func(n *node) bool { return opensForm(n) && !formOf(n, t.page).isSentBy(n) })
		if why != nil && len(openers) == 1 {
			if err := t.click(target{node: openers[0]}); err != nil {
				return err
			}
		}
	}
	return t.reach(readings, t.planAction, true)
}

func pageNamedBy(readings intent.Clause) string {
	for _, in := range readings {
		if len(in.With) > 0 {
			return in.With[0].Name
		}
		if (in.Kind == intent.See || in.Kind == intent.Heading) && in.Name != "" {
			return in.Name
		}
		if in.Kind == intent.Count {
			return in.Role
		}
	}
	return ""
}

// checkOnNamedPage goes to the page that a check speaks of: "the cart contains X".
func (t *trip) checkOnNamedPage(readings intent.Clause, why *stuck) error {
	path, _, err := t.pathFor(pageNamedBy(readings))
	if err != nil {
		return err
	}
	if path == "" || isAt(t.path(), path) {
		return why
	}
	if err := t.do(script.Op{Kind: script.Visit, Value: script.Value{Text: path}}); err != nil {
		return err
	}
	return t.reach(readings, t.planCheck, false)
}

// needsSending tells whether a check is about what follows a form that the steps have filled and not sent.
func (t *trip) needsSending(readings intent.Clause) bool {
	switch in := readings[0]; in.Kind {
	case intent.Enabled, intent.Checked, intent.Focused, intent.Present:
		return false
	case intent.Accepted, intent.OnPage, intent.SignedIn:
		return true
	default:
		if _, why := t.findField(in, t.page); in.Kind == intent.Shows && why == nil {
			return false
		}
		// A page may answer as one types.
		isLive := !slices.Equal(linesOf(t.page), t.form.before)
		if part, why := t.findPart(in, t.page); in.Kind == intent.Shows && why == nil && isLive && !slices.Contains(t.form.before, part.Text) {
			return false
		}
		return !isLive || !in.Not && in.Value.Text != "" && !showsText(t.page, in.Value.Text) && in.Kind != intent.Count
	}
}

// expect adds a check to the body. One that does not hold now is still right, and is reported.
func (t *trip) expect(op script.Op, holds bool, showed string) {
	if op.Not && op.Kind != script.Text && op.Kind != script.Heading && op.Kind != script.Enabled && op.Kind != script.Checked {
		t.record(script.Op{Kind: script.Rested})
	}
	if status := t.page.Status; op.Not && (status >= 500 || status == 404) {
		holds, showed = false, fmt.Sprintf("the page has the status %d", status)
	}
	if t.record(op); !holds && !t.Steps[t.at].Foreign {
		t.failures = append(t.failures, fmt.Sprintf("at %q, %s", t.Steps[t.at].Text, showed))
	}
}

func (t *trip) planCheck(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	value := script.Value{Text: in.Value.Text}
	if in.Value.Kind == intent.Literal && slices.Contains([]intent.Kind{intent.See, intent.Heading, intent.Title, intent.Address}, in.Kind) && strings.TrimSpace(value.Text) == "" {
		return nil, stuckf("an empty text is on every page")
	}
	switch in.Kind {
	case intent.See, intent.Heading:
		return t.planText(in, page)
	case intent.Title:
		if !hasPhrase(page.Title, value.Text) && !in.Not {
			return nil, stuckf("the title of %s is %q", address(page), brief(page.Title))
		}
		return t.checking(script.Op{Kind: script.Title, Value: value, Not: in.Not}, hasPhrase(page.Title, value.Text), "the title is "+page.Title), nil
	case intent.Address:
		return t.checking(script.Op{Kind: script.Address, Value: value, Not: in.Not}, hasPhrase(page.URL, value.Text), "the page is "+address(page)), nil
	case intent.OnPage:
		return t.planOnPage(in, page)
	case intent.Accepted:
		return t.planVerdict(in)
	case intent.SignedIn:
		return t.planSignedIn(in, page)
	case intent.Shows:
		return t.planShows(in, page)
	case intent.Count:
		return t.planCount(in, page)
	default:
		return t.planState(in, page)
	}
}

// checking gives the deed of a check that needs no element. IsSo tells whether the page is as the check, without its Not, says.
func (t *trip) checking(op script.Op, isSo bool, showed string) deed {
	return func() error {
		t.expect(op, isSo != op.Not, showed)
		return nil
	}
}

func showsText(page *inspect.Outline, text string) bool {
	return len(nodesOf(page, func(n *node) bool { return hasPhrase(n.Text, text) && (!isField(n) || isSelect(n)) })) > 0
}

var wholeContent = lazy.Regexp(`(?i)^(?:search )?results?(?: list)?$|^list$|^page$`)

func (t *trip) planText(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	text := in.Value.Text
	if in.Within != "" || in.Name != "" && in.Role != "page" {
		do, why := t.planTextIn(in, page)
		if why == nil || why.ambiguous || in.Within != "" {
			return do, why
		}
	}
	isHere := homeName.MatchString(in.Name) && isAt(address(page), t.home) || pageFit(in.Name, page) > noFit || slices.ContainsFunc(t.fresh.pathsNamed(in.Name), func(path string) bool { return isAt(address(page), path) })
	// A page that no link leads to, such as a confirmation, is known only by being reached.
	isReached := in.Role == "page" && page == t.page && len(t.fresh.pathsNamed(in.Name)) == 0 && !homeName.MatchString(in.Name)
	// A sentence that the last action brought up needs no place.
	isNews := page == t.page && t.before != nil && !in.Not && strings.Contains(text, " ") && showsText(page, text) && !showsText(t.before, text) && len(t.fresh.pathsNamed(in.Name)) == 0
	if in.Name != "" && !isNews && !isHere && !isReached && !wholeContent.MatchString(in.Name) {
		return nil, stuckf("%s has no part named %q", address(page), in.Name)
	}
	op, isSo := script.Op{Kind: script.Text, Value: script.Value{Text: text}, Not: in.Not}, showsText(page, text)
	if in.Kind == intent.Heading {
		op.Kind, isSo = script.Heading, slices.ContainsFunc(nodesOf(page, hasRole("heading")), func(n *node) bool { return hasPhrase(n.Text, text) })
	}
	switch {
	case in.Not || isSo:
		return t.checking(op, isSo, fmt.Sprintf("the page shows %q", text)), nil
	case page != t.page:
		return nil, stuckf("%s does not show %q", address(page), text)
	case slices.ContainsFunc(t.effect.Dialogs, func(d inspect.Dialog) bool { return hasPhrase(d.Message, text) }):
		op.Kind = script.Dialog
		return t.checking(op, true, ""), nil
	case in.Kind == intent.Heading && mainHeading(page) != nil && !t.guessed:
		return t.checking(op, false, fmt.Sprintf("the heading is %q", brief(mainHeading(page).Text))), nil
	case len(t.messages()) > 0 && !t.guessed:
		return t.checking(op, false, "the text is missing"+t.news()), nil
	}
	return nil, disagreef("%s does not show %q%s", t.describe(), text, t.news())
}

// describe names the page, with what may explain why it is not as expected.
func (t *trip) describe() string {
	text := t.path()
	if heading := mainHeading(t.page); heading != nil {
		text += fmt.Sprintf(" (%q)", brief(heading.Text))
	}
	if t.form != nil && t.form.sent && t.form.outcome != "" {
		text += ", where the browser did not send the form,"
	}
	if len(t.effect.Failures) > 0 {
		text += ", after " + brief(t.effect.Failures[0]) + ","
	}
	return text
}
