package sentence

import (
	"slices"
	"strings"
)

// verbClass says who does a verb, and how its result is stated.
type verbClass string

const (
	// A person does it to a thing, which can be the subject of a passive.
	changesThing verbClass = "change"
	// A person does it, and it has no passive.
	movesAbout verbClass = "move"
	// A person looks, and then sees.
	perceives verbClass = "look"
	// It happens to a person.
	receives verbClass = "get"
	// The product does it.
	serves verbClass = "serve"
	// A person or the product does it to a thing.
	eitherDoes verbClass = "either"
	// It is a state: to be, to have.
	holdsState verbClass = "state"
)

// foreignVerb holds the forms of a listed verb. No other verb is ever conjugated.
type foreignVerb struct {
	class verbClass
	// present is the third person singular, and past what the phrase "done" takes.
	present, participle, past string
	// marked is the German infinitive with its "zu".
	marked string
}

func (v foreignVerb) takesPassive() bool {
	return v.class == changesThing || v.class == serves || v.class == eitherDoes
}

func (g *Language) readVerbs() (verbs map[string]foreignVerb, finite map[string]bool) {
	verbs, finite = map[string]foreignVerb{}, map[string]bool{}
	for _, entry := range g.list("verbs").Entries() {
		particle, base, separable := strings.Cut(entry, "|")
		if !separable {
			particle, base = "", entry
		}
		ending, value := g.ending(base, "conjugations")
		stem, forms := strings.TrimSuffix(base, ending), strings.Fields(value)
		v := foreignVerb{class: verbClass(g.list("verbs").Value(entry)), present: particle + stem + forms[0], participle: stem + forms[1], past: stem + forms[len(forms)-1]}
		if g.verbLast {
			unstressed := slices.ContainsFunc(g.list("unstressed prefixes").Entries(), func(prefix string) bool { return strings.HasPrefix(base, prefix) })
			if !unstressed && !strings.HasSuffix(base, "ieren") {
				v.participle = "ge" + v.participle
			}
			v.participle, v.past, v.marked = particle+v.participle, particle+v.participle, "zu "+base
			if separable {
				v.marked = particle + "zu" + base
			}
		}
		verbs[particle+base], finite[stem+forms[0]] = v, true
		for _, suffix := range g.list("plural suffixes").Entries() {
			finite[stem+forms[0]+suffix] = true
		}
	}
	for _, entry := range g.list("finite verbs").Entries() {
		finite[entry] = true
	}
	return verbs, finite
}

func (g *Language) verb(word string) (foreignVerb, bool) {
	v, known := g.grammar().verbs[plainWord(word)]
	return v, known
}

// infinitiveWith finds the listed verb for which a test holds. Of several, it takes the first by spelling.
func (g *Language) infinitiveWith(test func(foreignVerb) bool) string {
	found := ""
	for infinitive, v := range g.grammar().verbs {
		if test(v) && (found == "" || infinitive < found) {
			found = infinitive
		}
	}
	return found
}

// fromSubjunctive turns "edite y elimine sus datos" into infinitives. It returns ""
// where a word that may be such a verb is not listed.
func (g *Language) fromSubjunctive(text string) string {
	words := wordsOf(text)
	for i, word := range words {
		if i > 0 && !g.is(words[i-1], "joins") && !strings.HasSuffix(words[i-1], ",") || g.is(word, "articles", "joins", "prepositions") {
			continue
		}
		bare := strings.TrimRight(plainWord(word), "nm")
		ending, indicatives := g.ending(bare, "subjunctives")
		infinitive := g.infinitiveWith(func(v foreignVerb) bool {
			return slices.ContainsFunc(strings.Fields(indicatives), func(end string) bool { return v.present == strings.TrimSuffix(bare, ending)+end })
		})
		if infinitive != "" {
			words[i] = infinitive + word[len(strings.TrimRight(word, ",")):]
		} else if ending != "" || i == 0 {
			return ""
		}
	}
	return strings.Join(words, " ")
}

func (g *Language) looksInfinitive(word string) bool {
	ending, _ := g.ending(word, "infinitive endings")
	_, known := g.verb(word)
	return known || ending != "" && startsLower(word) && len(word) > len(ending)+1 && !g.is(word, "articles", "prepositions", "no infinitives")
}

func (g *Language) isFinite(word string) bool {
	if g.verbLast && !startsLower(word) {
		return false
	}
	word = plainWord(word)
	if _, elided, found := strings.Cut(word, "'"); found && !strings.HasPrefix(word, "l'") && !strings.HasPrefix(word, "d'") {
		word = elided
	}
	ending, _ := g.ending(word, "finite endings")
	return ending != "" || g.grammar().finite[word]
}

// hasFinite passes over a form after an article or a preposition, which is a noun: "la copie".
func (g *Language) hasFinite(text string) bool {
	words := wordsOf(text)
	for i, word := range words {
		if g.isFinite(word) && (i == 0 || g.verbLast || !g.is(words[i-1], "articles", "prepositions", "genitives")) {
			return true
		}
	}
	return false
}
