package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

var antonyms = clauseWords.Get("antonyms")

// Claim reduces a clause to a key that its opposite shares, and tells whether the
// clause affirms that key: "the code is invalid" denies "the code is valid".
func Claim(clause string) (key string, affirmed bool) {
	affirmed = true
	if english.Parse(clause).Denies() {
		if positive, ok := english.Negate(clause); ok {
			clause, affirmed = positive, false
		}
	}
	words := slices.DeleteFunc(strings.Fields(english.Key(clause)), func(word string) bool { return word == "there" || word == "be" })
	for i, word := range words {
		if positive := antonyms.Value(word); positive != "" {
			words[i], affirmed = english.Key(positive), !affirmed
		}
	}
	return strings.Join(words, " "), affirmed
}

// Gist reduces a criterion to what two wordings of it share. Unlike [english.Key],
// it keeps "each", "any" and their kin.
func Gist(text string) string {
	gist := english.Key(text)
	for _, token := range english.Split(text).Tokens {
		if english.IsDeterminer(token.Lower) && !slices.Contains([]string{"a", "an", "the"}, token.Lower) || token.Kind == english.Quoted {
			gist += " " + token.Text
		}
	}
	return gist
}

// LeansOnContext tells whether a criterion says little without its neighbours.
func LeansOnContext(text string) bool {
	p := english.Split(text)
	return p.Len() < 5 || p.Has("it", "this", "these", "such", "they", "above", "below") || !english.Parse(Read(text).Outcome).HasVerb()
}

// Frame is what the alternatives of an outcome share: "shipping costs $5" and
// "shipping costs $9" have the same.
func Frame(outcome string) string {
	c := english.Parse(outcome)
	switch {
	case !c.HasVerb():
		return english.Key(outcome)
	case english.IsPerson(english.HeadWord(c.Subject())):
		return c.Lemma
	case english.IsMachine(english.HeadWord(c.Subject())), c.Is(0, "this", "these"):
		return english.Key(c.Subject()) + " " + c.Lemma
	}
	return english.Key(c.Subject())
}

// SaysTheSame tells whether two clauses have the same verb and subject, so that
// one cannot be the action and the other its result.
func SaysTheSame(a, b string) bool {
	first, second := english.Parse(a), english.Parse(b)
	return first.HasVerb() && first.Lemma == second.Lemma && english.Key(first.Subject()) == english.Key(second.Subject()) && second.Modal == ""
}

// Restricts tells whether a text allows one thing only together with another.
func Restricts(text string) bool {
	c := english.Parse(text)
	return !c.Denies() && (c.Has("only", "always", "must", "shall") || needingVerbs.Has(c.Lemma))
}

// ValueKey spells text so that a listed value can be found in it. A value of one
// letter keeps its case, which tells size "A" from the article.
func ValueKey(text string) string {
	var words []string
	for _, token := range english.Split(text).Tokens {
		word := strings.Trim(token.Text, "`\"'“”")
		if len(word) > 1 {
			word = english.Singular(strings.ToLower(word))
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// SharesVerb tells whether two clauses have the same main verb.
func SharesVerb(a, b string) bool { return english.Parse(a).Lemma == english.Parse(b).Lemma }

// Names tells whether a text holds a name, in any of its forms.
func Names(text, name string) bool {
	return strings.Contains(" "+english.Key(text)+" ", " "+english.Key(name)+" ")
}

// NamesMove tells whether a text holds the verb of an event, or a state's name.
func NamesMove(text, move string) bool {
	if c := english.Parse(move); c.Form != english.Fragment {
		return Names(text, c.Lemma)
	}
	return Names(text, english.Split(move).Word(0))
}

// SwitchesOn tells whether a text speaks of a switch by its name or its verb:
// "compressed" for "compression".
func SwitchesOn(text, name string) bool {
	stem := strings.ToLower(name)
	stem = stem[:max(len(stem)-len("ion"), min(len(stem), 5))]
	return strings.Contains(strings.ToLower(text), stem)
}

// RulesOut tells whether a text denies a value outright: "GBP is not supported".
func RulesOut(text, value string) bool {
	c := english.Parse(text)
	return ValueKey(english.Bare(c.Subject())) == ValueKey(value) && c.Rest().Len() <= 1 && EffectOf(text) == Refuses
}
