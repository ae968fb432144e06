package unit

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	refusedThing = lazy.Regexp(`(?i)\b(?:reject|refuse|den(?:y|ie)|decline|block|prevent|abort)s? (to )?([\pL ]+?)(?: (?:and|with|if|when|unless|from|for|that)\b|[^\pL ]|$)`)
	thingRefused = lazy.Regexp(`(?i)(?:^|, |then )([\pL ]+?) (?:(?:is|are|\pL+ be) (?:rejected|refused|denied|declined|blocked)|fails)\b`)
	deedAllowed  = lazy.Regexp(`(?i)\b(?:tries to|cannot|can only|can|able to|allowed to) ([\pL ]+?)(?: (?:and|if|when|unless|only)\b|[^\pL ]|$)`)
	uniqueField  = lazy.Regexp(`^(.+) (?:is|are) already in use`)
)

// outcomeName gives the words for what a table's adapter tells.
func outcomeName(t *table) string {
	for _, output := range t.outputs {
		if t.isTransition() {
			return "next state"
		} else if !output.isAccepted() {
			return brief(output.name)
		}
	}
	switch first := t.inputs[0]; {
	case t.input("from") != nil && t.input("to") != nil:
		return "accepts transition"
	case first.kind == truthKind || first.name == "role" && t.given != "":
		return attemptName(t)
	case t.isNameless() && !first.listed:
		return "accepts under " + brief(t.rule)
	case len(t.inputs) > 1:
		return "accepts " + brief(first.name) + " with " + brief(t.inputs[1].name)
	default:
		return "accepts " + brief(first.name)
	}
}

// attemptName names what some conditions let through, or else the requirement's goal.
func attemptName(t *table) string {
	if found := uniqueField.FindStringSubmatch(t.inputs[0].name); found != nil {
		return "accepts " + brief(found[1])
	}
	// The outcome comes last, and a condition may have the same verbs.
	outcome := t.rule
	if opening := strings.ToLower(strings.SplitN(outcome, " ", 2)[0]); opening == "if" || opening == "when" || opening == "while" {
		outcome = outcome[strings.LastIndex(outcome, ", ")+1:]
	}
	if found := refusedThing.FindStringSubmatch(outcome); found != nil && found[1] != "" {
		return "may " + brief(found[2])
	} else if found != nil && len(termsOf(found[2])) > 0 {
		return "accepts " + brief(found[2])
	}
	if found := thingRefused.FindStringSubmatch(outcome); found != nil && len(termsOf(found[1])) > 0 {
		return "accepts " + brief(found[1])
	}
	if found := deedAllowed.FindStringSubmatch(t.given + ". " + outcome); found != nil && !strings.HasPrefix(found[1], "be ") {
		return "may " + brief(found[1])
	}
	const mostWords = 4
	if goal := strings.Fields(brief(t.requirement.Title)); len(goal) > 0 && len(goal) <= mostWords {
		return "allows " + strings.Join(goal, " ")
	}
	return "accepts given " + brief(t.inputs[0].name)
}
