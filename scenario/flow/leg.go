package flow

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// leg is a requirement's part in a journey: its main way of succeeding.
type leg struct {
	requirement, title, document, language string
	steps                                  []scenario.Step
	criteria                               []string
	// verb and things are the stems of what the leg does, and to what. Mentions are those
	// of the whole requirement, and benefit those of its story's "so that".
	verb                      string
	things, mentions, benefit []string
	// ends is true where nothing can follow, since the leg removes its thing or leaves.
	ends          bool
	startsInState bool
}

var (
	endings = strings.Fields("delete remove cancel clear close archive revoke deactivate unsubscribe uninstall discard quit exit stop disable logout reject")
	// mishaps mark a scenario in the author's words as one of failure, or of an empty start.
	mishaps = strings.Fields(`no not cannot can't doesn't never without invalid incorrect wrong error errors fail fails failed failure denied refused rejected
		unauthorized expired missing empty duplicate already exceeds unavailable warning offline timeout malformed insufficient
		unchanged nothing neither none ignored ignores blocked blocks prevented prevents refuses rejects denies disabled locked unable too lost corrupt corrupted`)
	// asides name the sections of a document that are no stage of anyone's work.
	asides   = strings.Fields("edge entities outcomes metrics criteria non-functional nonfunctional constraints assumptions performance reliability glossary")
	controls = sync.OnceValue(func() []string {
		return sentence.Terms("button link page screen tab menu icon form field dialog list view option app application data information detail feature way")
	})
)

// newLeg gives nil for a requirement in which nobody does anything.
func newLeg(document parse.Document, r parse.Requirement, cases []scenario.Case, obligations map[string]coverage.Obligation, lifecycles []path) *leg {
	title := english.Split(r.Title)
	if r.Story == nil && len(lifecycles) == 0 && (title.From(max(title.Len()-2, 0)).Has(asides...) || title.Is(0, "non-functional")) {
		return nil
	}
	story := cmp.Or(r.Story, &parse.Story{})
	l := &leg{requirement: r.ID, title: r.Title, document: document.Key, language: cmp.Or(document.Language, "en")}
	texts := []string{r.Title, story.Goal, story.Benefit}
	for _, criterion := range r.Criteria {
		texts = append(texts, criterion.Text)
	}
	for _, text := range texts {
		l.mentions = append(l.mentions, termsOf(text)...)
	}
	l.benefit = termsOf(story.Benefit)

	isEnglish, goal := l.language == "en", ""
	if isEnglish && len(cases) > 0 && !sentence.IsForOthers(story.Goal) {
		goal = sentence.GoalAction(story.Goal, sentence.PersonOf(story.Role))
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(c scenario.Case) bool { return !succeeds(c, obligations) || !isDeed(c, isEnglish, goal) })
	action := goal
	switch {
	case len(lifecycles) > 0:
		longest := slices.MaxFunc(lifecycles, func(a, b path) int { return len(a.steps) - len(b.steps) })
		l.steps, l.criteria, l.startsInState, l.ends = longest.steps, longest.criteria, true, true
		l.things = sentence.Terms(english.Parse(l.steps[0].Text).Subject())
		return l
	case len(cases) > 0:
		topic := sentence.Terms(r.Title + " " + story.Goal)
		best := slices.MaxFunc(cases, func(a, b scenario.Case) int { return fitness(a, goal, topic) - fitness(b, goal, topic) })
		l.steps, l.criteria, action = best.AllSteps(), []string{best.Criterion}, cmp.Or(goal, best.Steps[0].Action.Text)
	case goal != "":
		l.steps = []scenario.Step{{Keyword: parse.When, Text: goal}}
	default:
		return nil
	}
	if !isEnglish { // With no grammar to go by, a title's long words stand for its things.
		l.things = slices.DeleteFunc(sentence.Terms(r.Title), func(term string) bool { return utf8.RuneCountInString(term) < 5 })
		return l
	}
	clause := english.Parse(action)
	l.verb, l.ends = strings.TrimSpace(string(sentence.Stems(clause.Lemma))), isEnding(clause)
	l.things = slices.DeleteFunc(termsOf(clause.Rest().String()), func(term string) bool { return slices.Contains(controls(), term) })
	l.things = l.things[:min(len(l.things), 3)]
	return l
}

// termsOf also keeps "products" and "a service": only "the product" is the one under test.
func termsOf(text string) []string {
	terms, p := sentence.Terms(text), english.Split(text)
	for i := range p.Len() {
		if noun := english.Singular(p.Word(i)); english.IsMachine(noun) && (noun != p.Word(i) || p.Is(i-1, "a", "an")) {
			terms = append(terms, noun)
		}
	}
	return terms
}

// isDeed tells whether a case is a person's action with a good outcome, which does not undo the goal.
func isDeed(c scenario.Case, isEnglish bool, goal string) bool {
	if len(c.Steps) == 0 || c.Steps[0].Action == nil || len(c.Steps[len(c.Steps)-1].Expected) == 0 {
		return false
	}
	if !isEnglish {
		return c.Kind == coverage.Functional
	}
	for _, step := range c.AllSteps() {
		if english.Split(step.Text).Has(mishaps...) || strings.Contains(step.Text, " out of ") {
			return false
		}
	}
	action := english.Parse(c.Steps[0].Action.Text)
	actor := english.HeadWord(action.Subject())
	byPerson := english.IsPerson(actor) || action.Is(0, "i", "they", "we", "he", "she") || c.Steps[0].Action.Text == goal
	return byPerson && !action.IsState() && (goal == "" || !isEnding(action) || isEnding(english.Parse(goal)))
}

func isEnding(action english.Clause) bool {
	return slices.Contains(endings, action.Lemma) || (action.Lemma == "log" || action.Lemma == "sign") && action.Has("out", "off")
}

// fitness is higher the closer a case's action is to what the requirement is about.
func fitness(c scenario.Case, goal string, topic []string) int {
	action := c.Steps[0].Action.Text
	points := 2 * min(sentence.Stems(action).Count(topic), 2)
	if action == goal {
		points++
	}
	if slices.Contains(c.Tags, scenario.TagAssumed) {
		points -= 2
	}
	return points
}
