package sentence

import (
	"cmp"
	"slices"
	"strings"
)

// FieldCase is one side of a rule that makes a field required or unique.
type FieldCase struct {
	Name, Input string
	Accepted    bool
}

// FieldCases gives both sides of a short rule about fields, and none for any other
// sentence. The inputs name the field wherever the sentence's subject is one.
func (g *Language) FieldCases(text string) []FieldCase {
	if g.mentions(text, "negations") || g.mentions(firstWords(text, 2), "no fields") {
		return nil
	}
	for _, found := range g.matches(text, "field forms") {
		fields, scope := g.fieldsIn(found["field"]+found["fields"], found["fields"] != ""), found["scope"]
		if len(fields) == 0 || g.hasFinite(scope) || g.Joins(scope) {
			continue
		}
		var cases []FieldCase
		for _, field := range fields {
			values := slots{"who": g.Say("user", ""), "field": field, "scope": scope}
			cases = append(cases, g.fieldCases(found["kind"]+" field", values)...)
		}
		return cases
	}
	_, kind := g.holds(text, "fields")
	if denial, _ := g.holds(text, "denials"); kind == "" || denial != "" || len(text) > 90 || g.Joins(text) {
		return nil
	}
	return g.fieldCases(kind, nil)
}

func (g *Language) fieldCases(phrase string, values slots) []FieldCase {
	side := func(state, verdict string) FieldCase {
		input := g.fill(phrase+" "+state, values)
		title := slots{"input": cmp.Or(g.fill(phrase+" "+state+" title", values), input), "verdict": g.Say(verdict, "")}
		return FieldCase{Name: g.fill("field title", title), Input: input, Accepted: state == "met"}
	}
	return []FieldCase{side("met", "accepted"), side("broken", "refused")}
}

// fieldsIn takes a subject apart into fields in the singular. It gives none where a part is no plain noun phrase.
func (g *Language) fieldsIn(subject string, several bool) []string {
	fields := []string{subject}
	if several {
		fields = strings.Split(strings.ReplaceAll(subject, " "+g.Say("and", "")+" ", ", "), ", ")
	}
	unfit := func(field string) bool {
		_, agreement, _ := g.after(field, "articles")
		_, _, adverbial := g.after(field, "prepositions")
		_, infinitive := g.verb(firstWord(field))
		return adverbial || infinitive || g.mentions(field, "subordinators") || g.hasFinite(field) || g.Joins(field) || len(wordsOf(field)) > 7 || strings.ContainsAny(field, ",:;、，") ||
			strings.HasSuffix(firstWord(agreement), "p") || g.is(firstWord(field), "quantifiers", "pronouns", "markers")
	}
	if several && len(fields) == 1 || slices.ContainsFunc(fields, unfit) {
		return nil
	}
	for i, field := range fields {
		fields[i] = g.Lower(field)
		if _, _, determined := g.after(field, "articles"); !determined {
			name, _, _ := g.after(field, "field words")
			fields[i] = cmp.Or(g.fill("bare field", slots{"field": strings.Trim(name, `«»"`)}), strings.Trim(field, `«»"`))
		}
	}
	return fields
}

func firstWords(text string, count int) string {
	words := wordsOf(text)
	return strings.Join(words[:min(count, len(words))], " ")
}
