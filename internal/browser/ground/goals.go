package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
)

var (
	// kindredVerbs name the same deed on a button.
	kindredVerbs = [][]string{{"remove", "delete"}, {"add", "create", "new", "put"}, {"empty", "clear"}, {"send", "submit", "post"}, {"book", "reserve"}, {"apply", "redeem"}}
	plainButton  = lazy.Regexp(`(?i)^(?:submit|save|send|ok|go|continue|done|confirm)(?: \w+)?$`)
	smallWords   = strings.Fields("from in into on at up now new valid me named called titled")
	// qualifiers change what a deed is, so a step that has one is not the plain deed.
	qualifiers = lazy.Regexp(`^(?:\d.*|twice|again|another|two|three|four|five|several|many|all|every|each|more|same|second|last|other|not|no|without|with|using|as|by|which|who|over|above|below|under|after|before|while|when|than|invalid|wrong|unknown|empty|duplicate)$`)
	anyOne     = lazy.Regexp(`\b(?:an?|any|some|one) `)
)

func isKin(a, b string) bool {
	return a == b || slices.ContainsFunc(kindredVerbs, func(verbs []string) bool { return slices.Contains(verbs, a) && slices.Contains(verbs, b) })
}

// goalFit counts the words of a goal that a name has. The name must open with the goal's verb, and say nothing else.
func goalFit(goal []string, item, name string) int {
	have := wordsOf(name)
	if len(have) > 0 {
		have = append(have[:1], lists.Without(have[1:], smallWords)...)
	}
	if len(have) == 0 || len(goal) == 0 || !isKin(have[0], goal[0]) || len(lists.Without(lists.Without(have[1:], goal), wordsOf(item))) > 0 {
		return 0
	}
	return 1 + shared(have, goal)
}

// planGoal finds the button that does what a step names by its purpose: "adds "Blue mug" to the cart".
func (t *trip) planGoal(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	goal := lists.Without(wordsOf(in.Name), smallWords)
	switch {
	case len(goal) == 0:
		return nil, stuckf("the rules do not know this wording")
	case in.Name == "search":
		return t.planSearch(in, page)
	}
	buttons := t.buttonsFor(goal, in, page)
	if len(buttons) == 0 {
		return nil, stuckf("%s has no button to %s", address(page), strings.ReplaceAll(in.Name, "§", `"`+in.Within+`"`))
	}
	rest := lists.Without(goal[1:], wordsOf(buttons[0].Name))
	f := formOf(buttons[0], page)
	isRepeated := len(buttons) > 1 || around(buttons[0], isRow) != nil
	if in.Within == "" && isRepeated && len(rest) > 0 && !anyOne.MatchString(in.Name) {
		if _, why := inRow(buttons, unquotedItem(in.Name, rest), page); why == nil {
			in.Within, rest = unquotedItem(in.Name, rest), nil
		}
	}
	if len(rest) > 3 || slices.ContainsFunc(rest, func(word string) bool {
		return qualifiers.MatchString(word) || english.IsAdjective(word) && !english.IsThing(word) || strings.HasSuffix(word, "ed") && english.IsParticiple(word)
	}) {
		return nil, stuckf("the step says more than the button %q does", buttons[0].Name)
	}
	switch typed := those(f.fields, isTyped); {
	case in.Within != "" && !isRepeated && f.isSentBy(buttons[0]) && len(typed) > 0 && rowOf(buttons[0], buttons, in.Within) == nil:
		field := preferring(those(typed, func(n *node) bool { return n.Field.Type != "number" }), func(n *node) bool { return shared(rest, wordsOf(nameOf(n))) > 0 })
		if len(field) == 0 {
			return nil, stuckf("%s has no field for %q", address(page), in.Within)
		}
		in.With, in.Within = append([]intent.Intent{{Kind: intent.Set, Name: nameOf(field[0]), Value: intent.Value{Text: in.Within}}}, in.With...), ""
	case !isRepeated && (len(f.fields) == 0 || !f.isSentBy(buttons[0])) && opener.MatchString(buttons[0].Name) && !acting.MatchString(buttons[0].Name) && rowOf(buttons[0], buttons, cmp.Or(in.Within, "§")) == nil:
		return func() error { return t.openFormFor(buttons[0], in) }, nil
	case in.Within == "" && len(buttons) > 1 && anyOne.MatchString(in.Name) && !destructive.MatchString(buttons[0].Name):
		buttons = preferring(buttons, func(n *node) bool { return !n.Disabled })[:1]
	}
	button, why := t.one(buttons, in, "button", page)
	if why != nil {
		return nil, why
	}
	if f = formOf(button.node, page); !f.isSentBy(button.node) {
		if len(in.With) > 0 {
			return nil, stuckf("%q belongs to no form", button.Name)
		}
		return func() error { return t.pressFor(button) }, nil
	}
	if !t.canSet(in.With, f, page) {
		return nil, stuckf("the form of %q does not have the step's fields", button.Name)
	}
	return func() error {
		if t.guessed = t.guessed || in.Within == "" && len(in.With) == 0; len(in.With) == 0 {
			if err := t.submit(f, button, true); err != nil {
				return err
			}
		} else if err := t.complete(f, in); err != nil {
			return err
		}
		return t.achieved(in)
	}, nil
}

// openFormFor presses a button such as "New task", and sends the form that it shows.
func (t *trip) openFormFor(button *node, in intent.Intent) error {
	if err := t.click(target{node: button}); err != nil {
		return err
	}
	forms := those(formsOf(t.page), func(f form) bool {
		return f.button != nil && !f.isSearch() && slices.ContainsFunc(f.fields, isTyped) && t.before != nil && t.before.ByRef(f.button.Ref) == nil
	})
	forms = preferring(forms, func(f form) bool { return inDialog(f.button) })
	switch {
	case t.halted != "":
		return stuckf("%s", t.halted)
	case len(forms) == 0 && in.Within == "" && len(in.With) == 0:
		return nil
	case len(forms) != 1:
		return stuckf("%q does not show one form", button.Name)
	case in.Within != "":
		first := those(forms[0].fields, isTyped)[0]
		in.With = append([]intent.Intent{{Kind: intent.Set, Name: nameOf(first), Value: intent.Value{Text: in.Within}}}, in.With...)
	}
	return t.complete(forms[0], in)
}

// pressFor presses a button for a goal. It confirms a removal, unless a later step answers the question.
func (t *trip) pressFor(button target) error {
	if err := t.click(button); err != nil || t.halted != "" {
		return err
	}
	if len(nodesOf(t.page, func(n *node) bool { return isTyped(n) && inDialog(n) })) > 0 {
		return stuckf("%q opens a form; say what to enter there", button.Name)
	}
	isAnswered := slices.ContainsFunc(t.ahead(), func(c intent.Clause) bool { return c[0].Kind == intent.Confirm || c[0].Kind == intent.Click })
	if confirm, why := t.planConfirm(t.page); why == nil && !isAnswered && !inDialog(button.node) && destructive.MatchString(button.Name) {
		return confirm()
	}
	return nil
}

// achieved makes sure of a state that later steps take for granted.
func (t *trip) achieved(in intent.Intent) error {
	if t.halted != "" || t.isCheck(t.at+1) && t.clause == len(t.clauses[t.at])-1 && t.Steps[t.at].Keyword != parse.Given {
		return nil
	}
	if result, _ := t.outcome(); result != accepted && result != noEffect && result != unclear && len(in.With) == 0 {
		return stuckf("the form of %q was %s%s", t.form.sender, result, t.news())
	}
	return nil
}

func (t *trip) buttonsFor(goal []string, in intent.Intent, page *inspect.Outline) []*node {
	// A link to the page of a form is not the deed.
	controls := nodesOf(page, func(n *node) bool { return isClickable(n) && n.Role != "tab" && !isSafe(n) })
	if buttons := best(controls, func(n *node) int { return max(goalFit(goal, in.Within, n.Name), goalFit(goal, in.Within, n.Text)) }); len(buttons) > 0 {
		return buttons
	}
	// A button that only says "Save" does what its form or its page is headed with.
	var buttons []*node
	for _, f := range those(formsOf(page), func(f form) bool { return f.button != nil && !f.isSearch() && !inFurniture(f.button) }) {
		names := namesOf(page)
		if f.root != nil {
			names = append(names, f.root.Name)
		}
		isNamed := slices.ContainsFunc(names, func(name string) bool { return goalFit(goal, "", name) > 0 })
		if isNamed && (plainButton.MatchString(f.button.Name) || goal[0] == "signup") || goal[0] == "signin" && f.signsIn() {
			buttons = append(buttons, f.button)
		}
	}
	return buttons
}

// unquotedItem gives the stretch of a goal from the first to the last of some of its words.
func unquotedItem(goal string, words []string) string {
	parts := strings.Fields(goal)[1:]
	isOwn := func(part string) bool { return shared(wordsOf(part), words) > 0 }
	parts = parts[max(slices.IndexFunc(parts, isOwn), 0):]
	if end := slices.IndexFunc(parts, func(part string) bool { return part == "to" || part == "from" || part == "in" }); end >= 0 {
		parts = parts[:end]
	}
	return strings.Join(parts, " ")
}

func (t *trip) planSearch(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	fields := nodesOf(page, func(n *node) bool {
		f := formOf(n, page)
		return isSearchField(n) || isTyped(n) && len(those(f.fields, isTyped)) == 1 && (f.isSearch() || f.button != nil && fitOf("search", f.button.Name) > noFit)
	})
	field, why := t.one(fields, intent.Intent{Name: "search"}, "field", page)
	if why != nil {
		return nil, why
	}
	in.With = []intent.Intent{{Kind: intent.Set, Name: nameOf(field.node), Value: intent.Value{Text: in.Within}}}
	return func() error { return t.complete(formOf(field.node, t.page), in) }, nil
}
