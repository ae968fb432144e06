package sentence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// passive states a deed's result with its object as the subject: "la liste est
// créée". It returns "" unless the object's gender and number are certain.
func (g *Language) passive(d deed) string {
	object, _ := g.cutBefore(d.rest, "means")
	if !d.takesPassive() || d.reflexive || d.clause != "" || object == "" || g.mentions(object, "subordinators", "negations") {
		return ""
	}
	if g.verbLast {
		return g.germanPassive(d, object)
	}
	thing, tail := g.cutBefore(object, "prepositions")
	noun, value, determined := g.after(thing, "articles")
	if g.Joins(thing) || strings.Contains(thing, ",") || noun == "" || g.is(firstWord(thing), "prepositions", "genitives") && !determined {
		return ""
	}
	if g.is(firstWord(thing), "prepositions") && g.is(firstWord(noun), "articles") {
		return "" // Portuguese "a" is an article too.
	}
	if tail != "" && g.mentions(thing, "genitives") && d.class == changesThing && g.list("agreements") != emptyList {
		return "" // The tail may belong to the last noun, and the verb would part them.
	}
	agreement, definite, _ := strings.Cut(value, " ")
	if !determined || strings.HasPrefix(agreement, "?") {
		agreement = g.agreementOf(noun, agreement)
	}
	// A French h may or may not take an elided article.
	if definite != "" && !d.unprompted && !g.is(firstWord(noun), "indefinite") && !strings.HasPrefix(noun, "h") {
		thing = g.elide(definite, noun)
	}
	participle := d.participle
	if suffixes := strings.Fields(g.list("agreements").Value(agreement)); len(suffixes) == 2 {
		participle = strings.TrimSuffix(participle, suffixes[0]) + suffixes[1]
	}
	return g.fill("passive "+agreement, slots{"thing": thing, "tail": tail, "present": d.present, "participle": participle})
}

// agreementOf finds the gender and number of a noun phrase whose article leaves them open.
func (g *Language) agreementOf(noun, given string) string {
	words := wordsOf(noun)
	if len(words) > 1 && g.is(words[0], "leading adjectives") {
		words = words[1:]
	}
	if given == "" {
		_, agreement := g.ending(words[0], "bare nouns")
		return agreement
	}
	number := given[1:]
	word := plainWord(words[0])
	if number == "p" {
		word = strings.TrimSuffix(word, "s")
	}
	_, gender := g.ending(word, "genders")
	return gender + number
}

// germanPassive turns an accusative into a nominative.
func (g *Language) germanPassive(d deed, object string) string {
	thing, tail := g.cutBefore(object, "prepositions")
	words := wordsOf(thing)
	at := slices.IndexFunc(words, func(word string) bool { return !startsLower(word) })
	if at < 0 || at > 2 || g.Joins(thing) || strings.Contains(thing, ",") {
		return ""
	}
	noun := words[at]
	_, agreement := g.ending(noun, "bare nouns")
	if at == 0 {
		if agreement != "p" || len(words) > 1 {
			return ""
		}
	} else {
		given, nominative, _ := strings.Cut(g.list("articles").Value(words[0]), " ")
		switch {
		case nominative == "", given == "m" && strings.HasSuffix(noun, "n") && !strings.HasSuffix(noun, "in") && !strings.HasSuffix(noun, "an"):
			return "" // The noun may be a dative plural, or have an ending of its own.
		case given != "?":
			agreement = "s"
		}
		if d.unprompted && strings.HasPrefix(words[0], "ein") && (given != "m" || at == 1) {
			words[0] = strings.TrimSuffix(words[0], "en")
		} else if words[0] = nominative; at == 2 && agreement == "s" {
			stem := strings.TrimRight(words[1], "ns")
			if !strings.HasSuffix(stem, "e") || strings.HasPrefix(nominative, "sein") {
				return ""
			}
			words[1] = stem
		}
	}
	if slices.ContainsFunc(words[at+1:], func(word string) bool { return g.is(word, "objects") }) {
		return ""
	}
	return g.fill("passive "+agreement, slots{"thing": strings.Join(words, " "), "tail": tail, "participle": d.participle})
}

// byProduct states a deed of the product as a fact.
func (g *Language) byProduct(d deed) string {
	whole := d
	whole.unprompted = true
	if whole.rest, _ = g.cutBefore(d.rest, "means"); whole.rest != d.rest {
		whole.class = movesAbout // The passive would drop the means, which no action step holds here.
	}
	if g.verbLast && !strings.HasPrefix(d.marked, "zu ") {
		return cmp.Or(g.passive(whole), g.sayDeed("done", g.Say("system", ""), d))
	}
	return cmp.Or(g.passive(whole), g.sayDeed("states", g.Say("system", ""), d))
}

// Facts words an outcome as Then steps. It makes a statement of a bare infinitive
// or noun phrase, and leaves all else in the author's words.
func (g *Language) Facts(outcome, person string) []string {
	var facts []string
	for _, d := range g.bareDeeds(outcome) {
		switch {
		case d.class == receives:
			facts = append(facts, g.sayDeed("states", person, d))
		case d.class == perceives:
			facts = append(facts, g.sayDeed("sees", person, d))
		case d.takesPassive():
			facts = append(facts, g.byProduct(d))
		default:
			return []string{g.Lower(outcome)}
		}
	}
	if len(facts) > 0 {
		return facts
	}
	return []string{cmp.Or(g.existence(outcome), g.verbFirst(g.Lower(outcome)))}
}

// bareDeeds reads a criterion that is nothing but listed infinitives and what depends on them.
func (g *Language) bareDeeds(text string) []deed {
	main, _ := g.cutBefore(text, "subordinators")
	if g.hasFinite(main) || strings.Contains(text, ":") {
		return nil
	}
	if g.verbLast {
		if g.mentions(text, "negations", "exclusive", "people", "purposes") {
			return nil
		}
		text = g.Lower(text)
	}
	deeds := g.deeds(text)
	if slices.ContainsFunc(deeds, func(d deed) bool { return d.class == "" || d.class == holdsState || d.rest == "" }) {
		return nil
	}
	return deeds
}

// existence makes "il y a un bouton de retour" of a noun phrase. It returns "" unless
// each word follows one after which no finite verb can stand.
func (g *Language) existence(text string) string {
	noun, _, determined := g.after(text, "articles")
	rest, article, found := g.after(noun, "things")
	if !found || determined || g.hasFinite(rest) || strings.ContainsAny(text, ":;") || !strings.HasSuffix(text, " "+rest) && rest != "" {
		return ""
	}
	expectsNoun := false
	for _, word := range wordsOf(rest) {
		_, infinitive := g.verb(word)
		_, _, elided := g.after(word, "genitives")
		links := g.is(word, "prepositions", "genitives") || expectsNoun && (infinitive || g.is(word, "articles")) || g.is(word, "joins")
		if !links && !expectsNoun && !elided && startsLower(word) && !g.is(word, "adjectives") {
			return ""
		}
		expectsNoun = links || strings.HasSuffix(word, ",")
	}
	if head := text[:len(text)-len(rest)]; !g.verbLast {
		text = strings.ToLower(head) + rest
	}
	return g.fill("exists", slots{"thing": english.Join(strings.Trim(article, "-"), text)})
}

// verbFirst puts the verb of a German main clause before its subject, as "Dann" demands.
func (g *Language) verbFirst(clause string) string {
	words := wordsOf(clause)
	if !g.verbLast || len(words) < 3 || !g.is(words[0], "articles") {
		return clause
	}
	for i, word := range words {
		adjective, _ := g.ending(word, "adjective endings")
		_, infinitive := g.verb(word)
		switch {
		case i > 1 && g.isFinite(word) && !strings.HasSuffix(word, ",") && !startsLower(words[i-1]):
			return strings.Join(slices.Concat(words[i:i+1], words[:i], words[i+1:]), " ")
		case strings.ContainsAny(word, ",:.") || infinitive && startsLower(word) || startsLower(word) && adjective == "" && !g.is(word, "articles", "prepositions", "genitives"):
			return clause
		}
	}
	return clause
}
