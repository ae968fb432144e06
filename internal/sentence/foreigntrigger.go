package sentence

import (
	"cmp"
	"slices"
	"strings"
)

// ReadFor reads a sentence as Read does, and also takes a leading phrase such as
// "après la suppression" or "al pulsar Guardar" for its trigger.
func (g *Language) ReadFor(text string, story Actor) Statement {
	s := g.Read(text)
	if len(s.Conditions) > 0 {
		return s
	}
	for _, found := range g.matches(s.Text, "trigger forms") {
		phrase, outcome := found["deed"]+found["event"], found["outcome"]
		if !g.partsAt(phrase, outcome) {
			continue
		}
		trigger := found["kind"] // A set phrase has its clause in the list.
		if found["event"] != "" {
			trigger = g.event(found["event"], cmp.Or(found["kind"], "happens"), story.Goal)
		} else if found["deed"] != "" {
			trigger = g.triggeringDeed(found["deed"], found["kind"], g.doerIn(outcome, story.Person))
		}
		if trigger != "" {
			s.Outcome, s.Conditions, s.Formula = outcome, []Condition{{Text: trigger, Trigger: true, Event: true}}, Formula{Operator: Leaf}
			break
		}
	}
	return s
}

// partsAt tells whether a leading phrase holds no clause, and the main clause surely starts after it.
func (g *Language) partsAt(phrase, outcome string) bool {
	if strings.Contains(phrase, ". ") || !balanced(phrase) || g.hasFinite(strings.TrimPrefix(phrase, firstWord(phrase))) {
		return false
	}
	if g.verbLast {
		return g.opensMainClause(outcome)
	}
	_, _, continues := g.after(outcome, "subordinators")
	opening, _, listed := strings.Cut(outcome, ", ")
	return !continues && !g.is(firstWord(outcome), "joins") && (!listed || g.hasFinite(opening))
}

func balanced(text string) bool {
	return strings.Count(text, `"`)%2 == 0 && strings.Count(text, "(") == strings.Count(text, ")") && strings.Count(text, "«") == strings.Count(text, "»")
}

// doerIn is the person who opens an outcome, since a leading infinitive shares its subject.
func (g *Language) doerIn(outcome, otherwise string) string {
	noun, _, _ := g.after(outcome, "articles")
	if words := wordsOf(noun); len(words) > 1 && g.is(words[0], "people") && g.isFinite(words[1]) {
		return g.person(words[0])
	}
	return otherwise
}

// triggeringDeed conjugates the verb of a leading phrase. Form is "participle", "gerund",
// "" for an infinitive, or the infinitive that a noun such as "Klick" stood for.
func (g *Language) triggeringDeed(phrase, form, who string) string {
	word := firstWord(phrase)
	switch form {
	case "":
	case "participle":
		phrase = g.infinitiveWith(func(v foreignVerb) bool { return v.participle == word }) + phrase[len(word):]
	case "gerund":
		phrase = strings.NewReplacer("eant ", "er ", "çant ", "cer ", "issant ", "ir ", "ant ", "er ").Replace(word+" ") + phrase[len(word):]
	default:
		phrase = g.fill("infinitive", slots{"rest": phrase, "infinitive": form})
	}
	var clauses []string
	for _, d := range g.deeds(phrase) {
		if d.class == "" || d.class == holdsState || g.mentions(phrase, "alternatives") && len(clauses) > 0 {
			return ""
		}
		clause := g.sayDeed("does", who, d)
		if d.class == serves {
			clause = g.byProduct(d)
		}
		clauses, who = append(clauses, clause), ""
	}
	return strings.Join(clauses, " "+g.Say("and", "")+" ")
}

// event makes a clause of a noun of action. A bare noun that names the story's goal stands for it.
func (g *Language) event(phrase, wording, goal string) string {
	noun, _, determined := g.after(phrase, "event articles")
	words := wordsOf(noun)
	at := 0
	if len(words) > 1 && g.is(words[0], "event adjectives") {
		at = 1
	}
	if len(words) == 0 || g.Joins(phrase) {
		return ""
	}
	ending, value := g.ending(words[at], "events")
	if _, isVerb := g.verb(words[at]); isVerb && g.verbLast {
		ending, value = words[at], "das"
	}
	if ending == "" {
		return ""
	}
	akin := func(word string) bool {
		return g.isConjugated(word) && strings.HasPrefix(plainWord(words[at]), stemOf(word, 4))
	}
	if len(words) == 1 && slices.ContainsFunc(wordsOf(goal), akin) {
		return goal
	}
	switch nominative, inflected := strings.CutPrefix(value, "-"); {
	case inflected:
		words[at] = strings.TrimSuffix(plainWord(words[at]), ending) + nominative
		if at == 1 {
			_, words[0] = g.ending(words[at], "successful")
		}
		phrase = strings.Join(words, " ")
	case g.verbLast:
		if at == 1 {
			words[0] = g.list("event adjectives").Value(words[0])
		}
		phrase = value + " " + strings.Join(words, " ")
	case !determined:
		phrase = g.elide(value, phrase)
	}
	return g.fill(wording, slots{"thing": phrase})
}

func (g *Language) isConjugated(word string) bool {
	return g.infinitiveWith(func(v foreignVerb) bool { return v.present == word }) != ""
}
