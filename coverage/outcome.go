package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// outcomeChecks checks an outcome once its conditions are set up. A part that
// holds a limit, a list or a rule for a field gets checks of its own, and the
// other parts share one. The name is that of the set-up, if there is one.
func (t *task) outcomeChecks(s *statement, setup []parse.Step, name string) []check {
	var checks []check
	var plain []string
	for i, part := range s.parts {
		own := t.partChecks(s, part, setup)
		if len(own) == 0 && len(plain) == 0 && i > 0 && english.Split(part).Has("it", "them") {
			plain = append(plain, s.parts[i-1]) // It names what the pronoun stands for.
		}
		if len(own) == 0 {
			plain = append(plain, part)
		}
		checks = extended(checks, own)
	}
	if plain = append(plain, s.Also...); len(plain) == 0 {
		return checks
	}
	return append([]check{t.plainCheck(s, plain, setup, name)}, checks...)
}

func (t *task) partChecks(s *statement, part string, setup []parse.Step) []check {
	if s.table != nil {
		return nil
	}
	for _, technique := range []func(*statement, string, []parse.Step) []check{
		t.transitionChecks, t.limitChecks, t.pagingChecks, t.fieldChecks, t.prerequisiteChecks, t.enclosureChecks,
		t.cueChecks, t.choiceChecks, t.permissionChecks,
	} {
		if checks := technique(s, part, setup); len(checks) > 0 {
			for i := range checks {
				checks[i].row.Given = append(textsOf(setup), checks[i].row.Given...)
			}
			return checks
		}
	}
	return nil
}

func (t *task) plainCheck(s *statement, parts []string, setup []parse.Step, name string) check {
	steps := t.withTable(s, t.ending(parts, setup))
	if name == "" {
		name = t.title(parts[0])
		if s.table != nil && len(s.table[0]) == 1 {
			name += ": " + strings.Join(slices.Concat(s.table...), ", ")
		}
	}
	return example(name, steps, s.Text).expecting(expectationOf(parts))
}

// title names a check after what it shows.
func (t *task) title(part string) string {
	if capability, ok := sentence.ReadCapability(part); ok {
		return capability.Title(t.person)
	}
	return t.present(part)
}

func expectationOf(parts []string) Expectation {
	switch {
	case slices.ContainsFunc(parts, func(part string) bool {
		return sentence.EffectOf(part) == sentence.Refuses && !sentence.Withholds(part)
	}):
		return Refusal
	case sentence.Withholds(parts[0]):
		return Absence
	}
	return Success
}

// ending adds the steps that show an outcome. Where the set-up has no action, it
// takes one from the outcome itself, or else from the story's goal.
func (t *task) ending(parts []string, setup []parse.Step) []parse.Step {
	var action string
	var results []string
	for i, part := range parts {
		result := t.present(part)
		if own, rest, found := t.ownAction(part); found && !acts(setup) && (action == "" && (i == 0 || expectationOf([]string{part}) == Refusal && rest != attemptRefused) || own == action) {
			action, result = own, rest
		}
		results = append(results, result)
	}
	if action == "" && !acts(setup) {
		action = t.usualAction(parts[0], setup)
	}
	return inOrder(setup, when(action), then(slices.Compact(results)...))
}

// usualAction is the story's goal, unless that is the outcome itself or would undo
// the set-up: "no project is selected" cannot go with selecting one.
func (t *task) usualAction(part string, setup []parse.Step) string {
	undoes := func(step parse.Step) bool { return sentence.SharesVerb(t.goal, step.Text) }
	if t.goal == "" || t.actedBefore() || !sentence.Leads(t.goal, part) || sentence.SaysTheSame(t.goal, t.present(part)) || slices.ContainsFunc(setup, undoes) {
		return sentence.Call(part, t.requirement.Title)
	}
	return t.goal
}

// actedBefore tells whether an earlier sentence of the criterion has taken the
// story's action, so that this one is about something else.
func (t *task) actedBefore() bool {
	return len(t.statements) > 1 && slices.ContainsFunc(t.statements[:len(t.statements)-1], func(s *statement) bool {
		capability, found := sentence.ReadCapability(s.Outcome)
		return found && sentence.SharesVerb(t.goal, capability.Action)
	})
}

// ownAction finds the action that a clause holds: "users can export a list",
// "pressing Enter saves the note".
func (t *task) ownAction(part string) (action, result string, found bool) {
	capability, found := sentence.ReadCapability(part)
	switch {
	case !found:
		return t.trigger(part)
	case capability.Denied:
		return capability.Attempt(t.person), attemptRefused, true
	case capability.Perceives() && t.goal != "" && english.Key(capability.Who(t.person)) == english.Key(t.person):
		return t.goal, capability.Result(t.person), true
	}
	return capability.Attempt(t.person), capability.Result(t.person), true
}

// trigger finds the event in a clause that is about nobody's ability. The story's
// goal says more than a closing "after checkout", and so comes first.
func (t *task) trigger(part string) (action, result string, found bool) {
	if errand, found := sentence.ReadErrand(part); found {
		return errand.Attempt(t.person), errand.Result(t.person), true
	}
	if t.goal == "" {
		if event, rest, found := sentence.ReadTrailingMoment(part, t.person); found {
			return event, t.present(rest), true
		}
	}
	return sentence.ReadTrigger(part, t.person, theSystem)
}

// unconditionalChecks checks a statement that has no condition. A leading "after
// checkout," sets the scene.
func (t *task) unconditionalChecks(s *statement) []check {
	event, rest, found := sentence.ReadLeadingMoment(s.parts[0], t.person)
	if !found || len(s.limits) > 0 {
		return t.outcomeChecks(s, nil, "")
	}
	later := *s
	later.parts = nil
	for _, part := range s.parts { // Parts that share a subject repeat its opening.
		later.parts = append(later.parts, strings.TrimPrefix(part, strings.TrimSuffix(s.parts[0], rest)))
	}
	if _, _, acted := t.ownAction(rest); acted {
		return t.outcomeChecks(&later, given(event), "")
	}
	return t.outcomeChecks(&later, when(event), "")
}

const attemptRefused = sentence.AttemptRefused

// otherEnding adds the steps that show what happens when the conditions are not
// met, and says what to expect.
func (t *task) otherEnding(s *statement, setup []parse.Step) ([]parse.Step, Expectation) {
	expect := Absence
	switch {
	case s.Otherwise != "" && expectationOf([]string{s.Otherwise}) == Refusal:
		expect = Refusal
	case s.effect == sentence.Refuses:
		expect = Success
	case s.Otherwise == "" && sentence.KindUnder(s.effect, s.Only) == sentence.Validity:
		expect = Refusal
	}
	first := s.parts[0]
	action, _, _ := t.ownAction(first)
	if acts(setup) {
		action = ""
	} else {
		action = cmp.Or(action, t.usualAction(first, setup))
	}
	capability, attempted := sentence.ReadCapability(first)
	var results []string
	switch attempted = attempted && !acts(setup); {
	case s.Otherwise != "":
		for _, part := range english.Parts(sentence.Completing(s.Otherwise, first)) {
			results = append(results, t.present(part))
		}
	case attempted && capability.Denied:
		results = []string{capability.Result(t.person)}
	case attempted && !capability.Perceives():
		results = []string{attemptRefused}
	default:
		results = []string{sentence.Opposite(inPhase(t.ending(s.parts[:1], setup), parse.Then)[0].Text)}
	}
	return inOrder(setup, when(action), then(results...)), expect
}
