package coverage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// The sorts of lesson, as messages name them.
const (
	fieldLesson = "field"
	ruleLesson  = "rule"
	edgeLesson  = "edge case"
)

// lesson is one piece of domain knowledge that is placed as a whole: a field, a
// rule or an edge case.
type lesson struct {
	sort string
	// label names it in messages, and identity in IDs.
	label, identity string
	position        parse.Position
	// entity and field have no name where the lesson is about none.
	entity Entity
	field  Field
	action string
	// demand is what a rule or an edge case says, and terms are its content words.
	demand parse.Criterion
	terms  []string
}

func lessonsOf(k Knowledge) []*lesson {
	var lessons []*lesson
	for _, entity := range k.Entities {
		for _, field := range entity.Fields {
			if label := words.OneLine(entity.Name + "." + field.Name); len(field.demands(field.Name)) > 0 {
				lessons = append(lessons, &lesson{sort: fieldLesson, label: label, identity: loosely(label), position: field.Position, entity: entity, field: field})
			}
		}
	}
	for _, rule := range k.Rules {
		lessons = append(lessons, k.lessonOn(rule.Topic, ruleLesson, rule.Position, worded(rule.Text)))
	}
	for _, known := range k.EdgeCases {
		demand := worded(known.Text)
		if len(known.Steps) > 0 {
			demand = stepped(known.Steps)
		}
		if len(demand.Steps) > 0 {
			demand.Title = words.OneLine(known.Name)
		}
		lessons = append(lessons, k.lessonOn(known.Topic, edgeLesson, known.Position, demand))
	}
	return lessons
}

func (k Knowledge) lessonOn(topic Topic, sort string, position parse.Position, demand parse.Criterion) *lesson {
	l := &lesson{
		sort: sort, label: quoted(cmp.Or(demand.Title, strings.TrimRight(words.OneLine(demand.Text), "."))), identity: loosely(demand.Text), position: position,
		entity: Entity{Name: topic.Entity}, field: Field{Name: topic.Field}, action: topic.Action, demand: demand, terms: sentence.Terms(demand.Text),
	}
	// A topic that names no entity is about the first one in the wording.
	about, first := sentence.Stems(cmp.Or(topic.Entity, demand.Text)), math.MaxInt
	for _, entity := range k.Entities {
		for _, name := range entity.names() {
			at := about.Index(name)
			if at >= 0 && at < first && (topic.Entity == "" && topic.Action == "" && !english.IsPerson(english.HeadWord(name)) || about == sentence.Stems(name)) {
				l.entity, first = entity, at
			}
		}
	}
	if field, found := l.entity.fieldCalled(topic.Field); found {
		l.field = field
	}
	return l
}

func (e Entity) names() []string { return append([]string{e.Name}, e.Synonyms...) }
func (f Field) names() []string  { return append([]string{f.Name}, f.Synonyms...) }

func (e Entity) fieldCalled(name string) (Field, bool) {
	for _, field := range e.Fields {
		if slices.ContainsFunc(field.names(), func(own string) bool { return fieldKey(own) == fieldKey(name) }) {
			return field, true
		}
	}
	return Field{}, false
}

func worded(text string) parse.Criterion {
	text = words.OneLine(text)
	return parse.Criterion{Text: text, Steps: inlineSteps(text)}
}

// wording gives a draft's demand on one line.
func (t *task) wording() string {
	return strings.TrimRight(english.Join(words.OneLine(t.criterion.Text), strings.Join(t.criterion.Items, ", ")), ".")
}

func stepped(steps []parse.Step) parse.Criterion {
	steps = slices.Clone(steps)
	lines := make([]string, len(steps))
	for i := range steps {
		steps[i].Text = strings.TrimRight(words.OneLine(steps[i].Text), ".,")
		lines[i] = string(steps[i].Keyword) + " " + steps[i].Text
	}
	return parse.Criterion{Text: strings.Join(lines, "\n"), Steps: steps}
}

// formatNames are the words for the types that have a form, as package sentence has them.
var formatNames = map[FieldType]string{EmailField: "email address", URLField: "URL", PhoneField: "phone number", DateField: "date"}

// demands words each of a field's rules as an author would, under the given name.
func (f Field) demands(name string) []parse.Criterion {
	field := "the " + sentence.Spaced(name)
	var demands []parse.Criterion
	mustBe := func(words ...string) {
		demands = append(demands, worded(english.Join(english.Capital(field), "must be", english.Join(words...))))
	}
	if f.Required {
		demands = append(demands, worded(english.Capital(english.Be(field, "required"))))
	}
	if format := formatNames[f.Type]; format != "" {
		mustBe("a valid", format)
	}
	if f.Unique {
		mustBe("unique")
	}
	if lengths := spanWords(positive(f.MinLength), positive(f.MaxLength)); lengths != "" {
		mustBe(lengths, "characters long")
	}
	if amounts := spanWords(f.Min, f.Max); amounts != "" {
		mustBe(amounts, f.Unit)
	}
	if len(f.Values) > 0 {
		mustBe("one of:")
		for _, value := range f.Values {
			demands[len(demands)-1].Items = append(demands[len(demands)-1].Items, words.OneLine(value))
		}
	}
	if fraction, found := f.fraction(); found {
		demand := stepped(inOrder(when(english.Be(field, parse.Number(fraction).String(), f.Unit)), then(english.Be(field, refused))))
		demand.Title = english.Join(english.Indefinite(field), "that is no whole number is", refused)
		demands = append(demands, demand)
	}
	return demands
}

// fraction gives a value that only the type rules out.
func (f Field) fraction() (float64, bool) {
	value := 1.5
	if f.Max != nil && value > *f.Max {
		value = math.Floor(*f.Max) - 0.5
	}
	if f.Min != nil && value < *f.Min {
		value = math.Ceil(*f.Min) + 0.5
	}
	return value, f.Type == IntegerField && len(f.Values) == 0 && (f.Max == nil || value < *f.Max)
}

func positive(n int) *float64 {
	if n <= 0 {
		return nil
	}
	return new(float64(n))
}

func spanWords(least, most *float64) string {
	switch {
	case least != nil && most != nil && *least == *most:
		return fmt.Sprint("exactly ", parse.Number(*least))
	case least != nil && most != nil:
		return fmt.Sprintf("between %s and %s", parse.Number(*least), parse.Number(*most))
	case least != nil:
		return fmt.Sprint("at least ", parse.Number(*least))
	case most != nil:
		return fmt.Sprint("at most ", parse.Number(*most))
	}
	return ""
}

// draft designs the lesson as if the host's requirement had it, in one task for each demand.
func (l *lesson) draft(host *task) []*task {
	demands := []parse.Criterion{l.demand}
	if l.sort == fieldLesson {
		demands = l.field.demands(cmp.Or(host.stems().Longest(l.field.names()), l.field.Name))
	}
	drafts := make([]*task, len(demands))
	for i, demand := range demands {
		demand.ID, demand.Priority, demand.Position = host.criterion.ID, host.criterion.Priority, l.position
		t := &task{options: host.options, document: host.document, requirement: host.requirement, stepUses: host.stepUses, criterion: demand, identity: digest(domainTag, l.identity)}
		if l.sort == fieldLesson {
			t.identity = digest(t.identity, loosely(l.field.demands(l.field.Name)[i].Text))
		}
		if t.cast(host.story); !l.servesGoal(t.goal) {
			t.goal = ""
		}
		t.design()
		if len(demand.Steps) > 0 { // The steps name the very value that is meant.
			t.checks = t.checks[:min(len(t.checks), 1)]
		}
		drafts[i] = t
	}
	return drafts
}
