package coverage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// longestText is the most bytes of one criterion that are analysed. A longer
// one is kept whole.
const longestText = 4000

// theSystem acts where a sentence leaves out its subject.
const theSystem = "the system"

// task is the work on one criterion, or on a requirement that has none.
type task struct {
	options  *Options
	document *parse.Document
	// requirement holds any translation in place of the author's words.
	requirement *parse.Requirement
	// stepUses counts the criteria of the requirement that have a step, by its text.
	stepUses map[string]int
	// criterion holds the wording to read, which a model or an answer may have replaced.
	criterion parse.Criterion
	// written is the author's own text, and story the one in the criterion's language.
	written string
	story   *parse.Story
	// before is the criterion that stands before it on the same line.
	before string
	// identity comes from the author's own words.
	identity   string
	correction Correction
	corrected  bool
	// person is the story's role, with its article, and goal what that person does.
	person, goal string
	// language is nil for English.
	language *sentence.Language
	tooLong  bool
	stance   stance

	statements  []*statement
	checks      []check
	transitions []sentence.Transition
	parameters  []parameter
	readings    []Reading
	questions   []Question
	diagnostics []parse.Diagnostic
	// offers are the lessons that concern this criterion most among its siblings.
	offers  []offer
	stemmed sentence.Stemmed
	// presented is the latest result of [task.present], which each row of a rule asks for.
	presented struct{ clause, person, fact string }
}

func newTasks(document *parse.Document, options *Options, names identities) []*task {
	var tasks []*task
	for i := range document.Requirements {
		requirement := &document.Requirements[i]
		if requirement.Operation != nil && len(requirement.Criteria) == 0 {
			continue
		}
		worded := requirement.Worded()
		t := task{options: options, document: document, requirement: &worded, stepUses: stepUsesIn(worded.Criteria)}
		t.cast(requirement.Story)
		inEnglish := t
		if document.TranslatedFrom != "" {
			inEnglish.cast(cmp.Or(requirement.Wording, &parse.RequirementWording{}).Story)
		}
		for k, criterion := range requirement.Criteria {
			next, read := t, worded.Criteria[k]
			if criterion.Wording != nil {
				if next = inEnglish; len(read.Steps) == 0 && read.Table == nil {
					read.Steps = inlineSteps(read.Text)
				}
			}
			read.Table = squared(read.Table)
			next.criterion, next.written = read, criterion.Text
			next.identity = names.next(document.Key, loosely(criterion.Text))
			if k > 0 && requirement.Criteria[k-1].Position.Line == criterion.Position.Line {
				next.before = worded.Criteria[k-1].Text
			}
			tasks = append(tasks, &next)
		}
		if len(requirement.Criteria) == 0 {
			t.criterion = parse.Criterion{ID: requirement.ID, Position: requirement.Position}
			t.identity = names.next(document.Key, loosely(requirement.Title))
			tasks = append(tasks, &t)
		}
	}
	return tasks
}

// cast takes the person and the goal from a story, which may be nil.
func (t *task) cast(story *parse.Story) {
	t.story, t.person, t.goal = story, "the user", ""
	if story == nil {
		return
	}
	if !sentence.IsForOthers(story.Goal) {
		t.person = sentence.PersonOf(story.Role)
	}
	t.goal = sentence.GoalAction(story.Goal, t.person)
}

// reword keeps a list or a table only where the new wording still introduces it.
func (t *task) reword(text string) {
	c := &t.criterion
	t.corrected = true
	if steps := editedSteps(*c, text); steps != nil {
		c.Text, c.Steps = text, steps
		return
	}
	c.Text, c.Steps = text, lineSteps(text)
	if c.Steps == nil {
		c.Steps = inlineSteps(text)
	}
	if !strings.HasSuffix(text, ":") {
		c.Items, c.Table, c.Sample, c.Diagram = nil, nil, nil, ""
	}
}

// design fills in the readings, the checks and the questions of one criterion.
func (t *task) design() {
	c := t.criterion
	t.language, t.tooLong = t.languageToRead(), !t.readable()
	switch {
	case len(t.requirement.Criteria) == 0 && !t.corrected:
		t.ask(NoCriteria, "", fmt.Sprintf("%s has no acceptance criteria. What must a tester see to call %s done?", c.ID, quoted(t.requirement.Title)))
		return
	case t.tooLong:
		t.report(parse.SeverityNote, "too-long", c.ID+" is too long to be analysed, and is kept as written", "split it into several criteria")
		t.keepAsWritten()
	case strings.HasSuffix(c.Text, ":") && len(c.Items)+len(c.Steps)+len(c.Diagram) == 0 && c.Table == nil && c.Sample == nil && !t.corrected:
		t.addReading(Reading{Text: c.Text})
		t.askOf(Doubt{Kind: "colon"}, NoOutcome, c.Text, "it ends in a colon, and nothing follows. What belongs there?")
	case t.correction.Conditions != nil || t.correction.Limits != nil || t.correction.Outcome != "" || t.correction.Logic != "":
		t.designStatement(t.correctedStatement())
	case len(c.Steps) > 0:
		t.designSteps()
	case c.Diagram != "":
		t.designDiagram()
	case c.Table != nil:
		t.designTable(*c.Table)
	case t.language != nil:
		t.designForeign()
	case len(c.Items) > 0:
		t.designList(c.Items)
	default:
		t.designText(sentence.WithAntecedent(c.Text, t.before))
	}
	t.dropRepeatedChecks()
	if len(t.checks)+len(t.questions) == 0 {
		t.keepAsWritten()
	}
	t.attachSample()
	t.wordQuestions()
}

// attachSample shows the author's block under the step that introduces it.
func (t *task) attachSample() {
	for i := range t.checks {
		c := &t.checks[i]
		last := len(c.sketch.Steps) - 1
		if t.criterion.Sample != nil && c.main && c.Reading == len(t.readings)-1 && c.sketch.Steps[last].Table == nil && c.sketch.Steps[last].DocString == nil {
			c.sketch.Steps = slices.Clone(c.sketch.Steps)
			step := &c.sketch.Steps[last]
			step.Text, step.DocString = strings.TrimRight(step.Text, ":：")+":", t.criterion.Sample
		}
	}
}

func (t *task) readable() bool {
	texts := append([]string{t.criterion.Text}, t.criterion.Items...)
	if len(t.criterion.Steps) > 0 {
		texts = textsOf(t.criterion.Steps)
	}
	return !slices.ContainsFunc(texts, func(text string) bool { return len(text) > longestText || !sentence.Readable(text) })
}

func (t *task) designText(text string) {
	if items := t.nearbyValues(); len(items) > 0 {
		t.designList(items)
		return
	}
	if label, states := sentence.ReadChain(text); len(states) > 0 {
		t.designChain(label, states)
		return
	}
	for _, read := range sentence.Statements(text) {
		s := t.newStatement(read)
		s.frame = t.earlierScene(s)
		t.designStatement(s)
	}
}

// earlierScene gives "if it is checked again" the conditions of the sentence before.
func (t *task) earlierScene(s *statement) []parse.Step {
	if len(s.Conditions) != 1 || !strings.HasSuffix(s.Conditions[0].Text, " again") || t.before == "" {
		return nil
	}
	statements := sentence.Statements(t.before)
	earlier := t.newStatement(statements[len(statements)-1])
	if earlier.Formula.Uses(sentence.Or) || earlier.Formula.Uses(sentence.Not) {
		return nil
	}
	var steps []parse.Step
	for _, condition := range earlier.Conditions {
		steps = append(steps, given(t.situation(condition.Text, earlier))...)
	}
	return steps
}

// keepAsWritten gives one faithful check of what cannot be read.
func (t *task) keepAsWritten() {
	text := cmp.Or(strings.TrimRight(t.criterion.Text, ".。"), t.criterion.Text, t.criterion.Title, t.requirement.Title, "…")
	if len(t.readings) == 0 {
		t.addReading(Reading{Text: text, Outcome: text})
	}
	steps := t.criterion.Steps
	if !hasPhase(steps, parse.Then) {
		steps = then(text)
		steps[0].Table = itemTable(t.criterion.Items)
	}
	t.add(example(cmp.Or(t.criterion.Title, text), steps, text))
}

func (t *task) addReading(r Reading) {
	r.Criterion, r.Logic, r.Corrected = t.criterion.ID, cmp.Or(r.Logic, LogicNone), t.corrected
	t.readings = append(t.readings, r)
}

// add files checks under the latest reading, without any that expect nothing. It takes the list over.
func (t *task) add(checks ...check) {
	checks = slices.DeleteFunc(checks, func(c check) bool { return !hasPhase(c.sketch.Steps, parse.Then) })
	for i := range checks {
		c := &checks[i]
		c.Reading, c.row.designed = len(t.readings)-1, c.row.designed || c.Technique != ByExample
	}
	t.checks = extended(t.checks, checks)
}

func (t *task) report(severity parse.Severity, code, message, hint string) {
	t.diagnostics = append(t.diagnostics, parse.Diagnostic{Position: t.criterion.Position, Severity: severity, Code: code, Message: message, Hint: hint})
}

// present states a clause as a fact, with whoever does it.
func (t *task) present(clause string) string {
	if last := &t.presented; clause != last.clause || t.person != last.person {
		last.clause, last.person, last.fact = clause, t.person, sentence.Fact(clause, cmp.Or(t.criterion.Title, t.requirement.Title), t.person, theSystem)
	}
	return t.presented.fact
}

// situation states a condition. Where it has no subject, the outcome's person acts.
func (t *task) situation(condition string, s *statement) string {
	person := t.person
	if capability, found := sentence.ReadCapability(s.Outcome); found {
		person = capability.Who(person)
	} else if who := english.Parse(s.Outcome).Subject(); english.IsPerson(english.HeadWord(who)) && english.IsPlural(who) && english.Split(who).Len() <= 3 && !english.IsPronoun(english.HeadWord(who)) {
		person = english.Indefinite(english.LowerFirst(who))
	}
	text := sentence.Situation(condition, person, theSystem)
	if rest, found := strings.CutPrefix(text, "it is "); found && !strings.HasPrefix(strings.ToLower(condition), "it") {
		if thing := sentence.Topic(t.present(s.Outcome)); thing != "" {
			return thing + " " + rest
		}
		if title := english.Split(t.requirement.Title); title.Len() == 1 && english.IsGerund(title.Word(0)) {
			return title.Word(0) + " is " + rest
		}
	}
	return text
}

// column returns a name for a placeholder that is neither among the blanks nor
// in angle brackets in the author's text.
func (t *task) column(name string, blanks ...Blank) string {
	if isUnfit := func(r rune) bool { return strings.ContainsRune("<>|\\?:`\" \t\n", r) }; name == "" || strings.ContainsFunc(name, isUnfit) {
		name = cmp.Or(strings.Join(strings.FieldsFunc(name, isUnfit), " "), "value")
	}
	written := ""
	if strings.Contains(t.criterion.Text, "<") || strings.Contains(t.goal, "<") || strings.Contains(t.person, "<") {
		written = t.criterion.Text + t.goal + t.person
	}
	for n, candidate := 2, name; ; n++ {
		taken := written != "" && strings.Contains(written, "<"+candidate+">")
		for _, blank := range blanks {
			taken = taken || blank.Name == candidate
		}
		if !taken {
			return candidate
		}
		candidate = fmt.Sprintf("%s %d", name, n)
	}
}

// standIn returns a number that the author's text does not hold. A clause is
// reworded around it, since the grammar would misread a placeholder's brackets.
func (t *task) standIn() string {
	number := "987654"
	for strings.Contains(t.criterion.Text+t.goal+strings.Join(t.criterion.Items, ""), number) {
		number += "3"
	}
	return number
}

func quoted(text string) string { return `"` + text + `"` }
