package sentence

import (
	"slices"

	"github.com/qagen/qagen/internal/english"
)

// ReadLeadingMoment splits "after checkout, the cart is empty" and "before a file is
// deleted, a warning appears" into the event and the rest.
func ReadLeadingMoment(text, person string) (event, rest string, found bool) {
	p := english.Split(text)
	comma := p.Index(",")
	if comma < 2 || !p.Is(0, "after", "following", "before", "during", "by") || !english.ParsePhrase(p.From(comma+1)).HasVerb() {
		return "", "", false
	}
	moment := p.Slice(1, comma)
	if who := english.ParsePhrase(p.From(comma + 1)).Subject(); english.IsPerson(english.HeadWord(who)) && !english.IsPronoun(english.HeadWord(who)) {
		person = english.Definite(who)
	}
	switch c := english.ParsePhrase(moment); {
	case p.Is(0, "by") && namesWork(c.Word(0)):
		event = english.Present(moment.String(), person)
	case p.Is(0, "by"):
	case p.Is(0, "during"):
		event = duration(moment)
	case !p.Is(0, "before"):
		event = momentOf(moment, person)
	case c.Form == english.Finite && c.Passive && c.Main == c.Verb+1 && c.Modal == "":
		event = c.Replace(c.Main, c.Main, "about to be")
	case c.Form == english.Gerund && namesWork(c.Word(0)):
		event = english.Join(person, "is about to", c.Replace(0, 1, c.Lemma))
	}
	return event, p.From(comma + 1).String(), event != ""
}

// ReadTrailingMoment splits "the cart is empty after checkout".
func ReadTrailingMoment(text, person string) (event, rest string, found bool) {
	c := english.Parse(text)
	if before := c.Index("before"); before > c.Main && c.HasVerb() && !c.Denies() && !c.Has("only") && !hasNumber(c.Phrase) && english.ParsePhrase(c.From(before+1)).Passive {
		event, _, found = ReadLeadingMoment(english.Join(c.From(before).String()+",", c.Slice(0, before).String()), person)
		return event, c.Slice(0, before).String(), found && !units.HasNoun(c.Word(before-1)) && !english.IsPronoun(c.Word(before+1))
	}
	after := lastIndex(c.Phrase, "after", "upon", "during")
	if !c.HasVerb() || after <= c.Main || c.Has("only", "even", "before", "until") || c.Slice(c.Main, after).Has("and", "or", "that", "which") || hasNumber(c.Phrase) {
		return "", "", false
	}
	if units.HasNoun(c.Word(after-1)) || c.Is(after-1, "right", "just", "long", "soon", "shortly", "morning", "night") || slices.Contains([]string{"base", "depend", "rely", "name", "model", "look", "agree", "act"}, c.Lemma) {
		return "", "", false
	}
	if event = momentOf(c.From(after+1), person); c.Is(after, "during") {
		event = duration(c.From(after + 1))
	}
	return event, c.Slice(0, after).String(), event != ""
}

// momentOf states the noun after "after" as an event, or returns "".
func momentOf(noun english.Phrase, person string) string {
	bare := english.Split(english.Bare(noun.String()))
	switch {
	case noun.Len() > 4 || noun.Has("and", "or", "each", "every", "no", "first") || hasNumber(noun):
	case noun.Len() == 1 && namesWork(noun.Word(0)):
		return english.Present(english.Join(person, "must", english.Lemma(noun.Word(0))), "")
	case english.Head(bare) == bare.Len()-1 && (bare.Is(0, "successful", "failed", "unsuccessful") && bare.Len() > 1 || deeds.Has(bare.Word(bare.Len()-1))):
		return endOfDeed(bare)
	}
	return ""
}

// duration states the noun after "during" as an event, or returns "".
func duration(noun english.Phrase) string {
	if !deeds.Has(noun.Word(english.Head(noun))) || noun.Has("and", "or", "each", "every", "to") || noun.At(noun.Len()-1).Nested {
		return ""
	}
	return english.Definite(noun.String()) + " takes place"
}
