package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/recent"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// stems gives all the words of the criterion.
func (t *task) stems() sentence.Stemmed {
	if t.stemmed == "" {
		c := t.criterion
		texts := append([]string{c.Title, c.Text}, c.Items...)
		if c.Table != nil {
			texts = slices.Concat(texts, c.Table.Header, slices.Concat(c.Table.Rows...))
		}
		t.stemmed = sentence.Stems(strings.Join(texts, " ; "))
	}
	return t.stemmed
}

// theme gives the requirement's title and goal. What a story's role gains is about something else.
func (t *task) theme() sentence.Stemmed {
	return sentence.Stems(t.requirement.Title + " ; " + cmp.Or(t.story, &parse.Story{}).Goal)
}

// concern rates how much a criterion has to do with the lesson. 0 means not at all.
func (l *lesson) concern(t *task, theme sentence.Stemmed) int {
	// An untestable criterion would then look tested, and an author's outline has only its rows.
	if len(t.checks) == 0 || t.isManual() || len(t.criterion.Steps) > 0 && t.criterion.Table != nil {
		return 0
	}
	if l.sort == fieldLesson {
		return l.fieldConcern(t, theme)
	}
	own := t.stems()
	rate := func(wanted string, inCriterion, inTheme bool) int {
		switch {
		case wanted == "":
			return 0
		case !inCriterion && !inTheme:
			return -1
		}
		return 3*count(inCriterion) + 2*count(inTheme)
	}
	entity := rate(l.entity.Name, own.Longest(l.entity.names()) != "", theme.Longest(l.entity.names()) != "")
	action := rate(l.action, own.HasAll(l.action), theme.HasAll(l.action))
	field := rate(l.field.Name, own.Longest(l.field.names()) != "", false)
	if l.field.Name != "" { // Where a field is entered counts for more than where it is mentioned.
		if entered := l.fieldConcern(t, theme); entered > 1 {
			entity, field = max(entity, 0), max(field, 0)+entered
		}
	}
	shared := own.Count(l.terms)
	// A noun in passing is no concern: the criterion needs a second word, or a requirement about the thing.
	loose := action+field == 0 && shared < 2 && theme.Longest(l.entity.names()) == ""
	if entity < 0 || action < 0 || field < 0 || loose {
		return 0
	}
	return entity + 3*(action+field) + 3*shared + 2*theme.Count(l.terms)
}

// fieldConcern looks for the place where the field is entered.
func (l *lesson) fieldConcern(t *task, theme sentence.Stemmed) int {
	own, entity := t.stems(), l.entity.names()
	name := own.Longest(l.field.names())
	// Many things have a "name", and few a "delivery note".
	if own.Longest(entity) == "" && theme.Longest(entity) == "" && !strings.Contains(sentence.Spaced(name), " ") {
		return 0
	}
	rules := func(c check) bool { return c.tries != nil && l.subject(c.tries) == fieldKey(l.field.Name) }
	switch {
	case slices.ContainsFunc(t.checks, rules):
		return 4
	case own.Records(l.field.names()):
		return 3
	case name != "" && theme.Records(entity):
		return 2
	}
	return count(own.Records(entity))
}

func count(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

// fieldKey is the same for the ways to write one field's name.
func fieldKey(name string) string {
	return recentFieldKeys.Of(name, func(name string) string {
		key := english.Key(sentence.Spaced(strings.Trim(english.Bare(name), "`\"")))
		return strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(key, " field"), " length"), "length of ")
	})
}

var recentFieldKeys recent.Results[string]

// subject names what a check tries in the lesson's own words, so that "the parcel's
// weight", "the weight" and "a package" in kilograms are one thing.
func (l *lesson) subject(tried *attempt) string {
	key := fieldKey(strings.ReplaceAll(tried.field, "'s ", " "))
	keys := []string{key}
	for _, name := range l.entity.names() {
		entity := fieldKey(name)
		if key == entity {
			at := slices.IndexFunc(l.entity.Fields, func(f Field) bool { return f.Unit != "" && fieldKey(f.Unit) == tried.unit() })
			if at >= 0 {
				return fieldKey(l.entity.Fields[at].Name)
			}
			return fieldKey(l.entity.Name)
		}
		keys = append(keys, strings.TrimSuffix(strings.TrimPrefix(key, entity+" "), " of "+entity))
	}
	for _, key := range keys {
		if field, found := l.entity.fieldCalled(key); found {
			return fieldKey(field.Name)
		}
	}
	return key
}
