package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	amount = lazy.Regexp(`\p{Sc}\s*\d|\d\s*[\p{Sc}%]|\d[.,]\d|\(\d+\)|:\s*\d`)
	// patternSigns leaves the words of a regular expression.
	patternSigns = lazy.Regexp(`^/|/\w*$|[\\^$]`)
)

// pin gives the reason why a text of the old locator must stay, if there is one.
func (j ruling) pin(text fact) (Rule, string) {
	inScope := text.level < j.was.depth() || j.isScope
	switch {
	case text.kind == areaName && inScope && j.recorded:
	case text.kind == controlName && j.onlyAwaited && len(j.presence) > 0:
	case j.lost != nil:
		return ExpectedValue, "may be an expected value: what is done with it cannot be followed beyond " + at(j.lost)
	case len(j.presence) > 0:
		return ExpectedValue, "is the expected value of the check at " + at(j.presence[0])
	case text.kind <= datum && j.partial != nil:
		return ExpectedValue, "is part of what the check at " + at(j.partial) + " expects"
	case text.kind == datum && (inScope || len(j.actions) > 0), text.kind == content && inScope, text.role == "radio" && !j.recorded:
		return InputChanged, "chooses the item that the test works on"
	}
	return "", ""
}

func (j ruling) keepsTexts() (Rule, string) {
	for _, old := range j.was.where(fact.isText) {
		rule, reason := j.pin(old)
		i := slices.IndexFunc(j.now, old.same)
		switch {
		case i >= 0 && old.exact && !j.now[i].exact:
			return Widened, "the text " + old.String() + " is no longer matched exactly"
		case i >= 0 && rule == ExpectedValue && !j.findsAlike(old, j.now[i]):
			return Widened, "the text " + old.String() + " " + reason + ", and is now looked for in another kind of element"
		case i >= 0 && !j.dropped.has(old):
		case rule != "":
			return rule, "the text " + old.String() + " " + reason + ", so it may not change or go"
		default:
			if rule, message := j.renames(old); rule != "" {
				return rule, message
			}
		}
	}
	return "", ""
}

// findsAlike tells whether a kept text says as much as it did.
func (j ruling) findsAlike(old, now fact) bool {
	if old.level == j.was.depth() && now.level != j.now.depth() || old.level < j.was.depth() && now.level == j.now.depth() {
		return false
	}
	isShown := func(f fact) bool { return f.way == locator.Text || f.way == locator.HasText }
	return old.way == now.way && old.role == now.role ||
		isShown(old) && (now.way == locator.Role || now.way == locator.HasText || j.recorded && isShown(now)) ||
		old.way == locator.Label && now.way == locator.Role || j.recorded && j.onlyAwaited
}

// renames judges the change of a text that only serves to find the element.
func (j ruling) renames(old fact) (Rule, string) {
	names := j.added.where(fact.isText)
	numbers := digits.FindAllString(old.value, -1)
	keepsNumbers := slices.ContainsFunc(names, func(f fact) bool { return slices.Equal(digits.FindAllString(f.value, -1), numbers) })
	hasNumbers := slices.ContainsFunc(names, func(f fact) bool { return digits.MatchString(f.value) })
	isStated := j.partial == nil && len(j.actions) == 0
	if len(numbers) > 0 && !keepsNumbers && !isStated && (hasNumbers || amount.MatchString(old.value)) {
		return ExpectedValue, "the number in " + old.String() + " is checked by finding it, so it may not change or go"
	}
	for _, f := range names {
		isPart := !f.exact && strings.Contains(strings.ToLower(old.value), strings.ToLower(f.value))
		switch {
		case old.exact && !f.exact && f.way == old.way:
			return Widened, "the text " + f.String() + " is no longer matched exactly"
		case f.regexp, isPart && !j.recorded && !old.regexp, strings.TrimSpace(f.value) == "":
			return Widened, "the text " + old.String() + " gives way to " + f.String() + ", which matches more"
		}
	}
	return "", ""
}

// avoidsExpected rejects a locator that searches for what is then asserted of its element, and so finds it anywhere.
func (j ruling) avoidsExpected() (Rule, string) {
	for _, f := range j.added {
		isOwnText := f.kind <= datum || f.kind == controlName && (f.way == locator.Role || f.way == locator.HasText)
		hadText := len(j.dropped.where(fact.isText)) > 0
		switch {
		case j.state == nil && !j.readsText:
		case f.isText() && isOwnText && j.readsText && (!hadText || f.kind <= datum || j.overlapsExpected(f.value)),
			f.isText() && slices.ContainsFunc(j.expected, func(text string) bool { return strings.EqualFold(text, f.value) }),
			f.kind == class && !j.readsText && j.overlapsExpected(f.value):
			return Widened, "the locator now selects by " + f.String() + ", which the check at " + at(cmp.Or(append(slices.Clone(j.presence), j.state)...)) + " is to test"
		}
	}
	return "", ""
}

func (j ruling) overlapsExpected(text string) bool {
	plain := func(text string) string { return strings.ToLower(patternSigns.ReplaceAllString(text, "")) }
	return slices.ContainsFunc(j.expected, func(expected string) bool {
		return plain(expected) != "" && (strings.Contains(plain(expected), plain(text)) || strings.Contains(plain(text), plain(expected)))
	})
}
