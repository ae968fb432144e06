package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/recent"
)

// Effect is what an outcome does to an input.
type Effect int

// The effects.
const (
	// Acts is an outcome that neither takes nor turns down: "the fan starts".
	Acts Effect = iota
	Accepts
	Refuses
	// Reacts is an outcome whose absence is surely no refusal: "a badge is shown".
	Reacts
)

var (
	refusals    = clauseWords.Get("refusals")
	errorWords  = clauseWords.Get("errors")
	acceptances = clauseWords.Get("acceptances")
	reactions   = clauseWords.Get("reactions")
	abilities   = clauseWords.Get("abilities")
)

// EffectOf tells what an outcome does.
func EffectOf(outcome string) Effect { return recentEffects.Of(outcome, effectOfParts) }

var recentEffects recent.Results[Effect]

func effectOfParts(outcome string) Effect {
	effect := Acts
	for i, part := range english.Parts(outcome) {
		next := effectOfClause(english.Parse(part))
		if next == Refuses && (i == 0 || !Withholds(part)) {
			return Refuses
		}
		if i == 0 || effect == Reacts && next == Accepts && english.Parse(outcome).Denies() {
			effect = next
		}
	}
	return effect
}

func effectOfClause(c english.Clause) Effect {
	verb := c.Slice(c.Main, c.Main+4)
	if c.Form == english.Fragment {
		verb = c.Phrase
	}
	_, refusing := refusals.At(verb, 0)
	_, accepting := acceptances.At(verb, 0)
	if capability, found := ReadCapability(c.String()); found && capability.Denied {
		return Refuses
	}
	refusing = refusing || refusals.Has(c.Lemma) || (c.Lemma == "be" || c.Form == english.Fragment) && refusals.In(verb) ||
		c.Passive && refusals.In(c.Rest().Slice(0, 3)) && c.Rest().Is(0, "as", "invalid")
	refusing = refusing || clauseWords.Get("verbs that lead to a verdict").Has(c.Lemma) && refusals.In(c.Rest().Slice(0, 4))
	failing := refusing || reportsError(c) || c.Has("disabled", "disable", "disables") && (c.Has("button", "submit", "save") || english.IsGerund(c.Word(0)))
	switch {
	case failing && c.Denies():
		return Accepts
	case failing:
		return Refuses
	case c.Denies() && clauseWords.Get("verbs whose denial refuses").Has(c.Lemma):
		return Refuses
	case reactions.Has(c.Lemma) && !abilities.In(c.Phrase), c.Lemma == "be" && reactions.In(verb):
		return Reacts
	case c.Denies() || c.Has("unable", "unavailable"):
		return Refuses
	case accepting, acceptances.Has(c.Lemma), c.Modal == "can", (c.Lemma == "be" || c.Form == english.Fragment) && acceptances.In(verb):
		return Accepts
	}
	return Acts
}

// IsDeed tells an outcome that does something to a thing, as "cancels the order" does,
// from one that turns an attempt down. [EffectOf] takes both for refusals.
func IsDeed(outcome string) bool {
	parts := english.Parts(outcome)
	if len(parts) == 0 {
		return false
	}
	c := english.Parse(parts[0])
	if _, isAbility := ReadCapability(c.String()); isAbility || !c.HasVerb() || c.Denies() || reportsError(c) || effectOfClause(c) != Refuses {
		return false
	}
	thing := c.Rest().String()
	if c.Passive || thing == "" {
		thing = c.Subject()
	}
	if clauseWords.Get("verbs that turn down an attempt").Has(c.Lemma) {
		head := english.HeadWord(thing)
		return !clauseWords.Get("attempts").HasNoun(head) && !english.IsPronoun(head)
	}
	return !clauseWords.Get("verbs that turn down").Has(c.Lemma) && !clauseWords.Get("verbs that lead to a verdict").Has(c.Lemma)
}

// reportsError finds an error message, or a status from 400 to 499.
func reportsError(c english.Clause) bool {
	for i, token := range c.Tokens {
		status := token.Kind == english.Number && len(token.Lower) == 3 && token.Lower[0] == '4' &&
			c.Is(i-1, "http", "status", "code", "with", "returns", "return", "a", "receive", "receives", "get", "gets", "answers", "responds", "yields", "in", "replies", "gives", "causes", "sends", "respond", "reply", "answer", "is") && !units.Has(c.Word(i+1))
		status = status || token.Kind == english.Quoted && strings.HasPrefix(token.Lower, "`http 4")
		_, named := errorWords.At(c.Phrase, i)
		named = named || token.Kind != english.Symbol && (strings.HasSuffix(strings.Trim(token.Text, "`"), "Error") || strings.HasSuffix(strings.Trim(token.Text, "`"), "Exception"))
		if status || named && (i == 1 || !c.Is(i-1, "no")) && !c.Is(i-1, "without", "any", "the") && !c.Is(i+1, "count", "rate", "log", "handling") && c.Lemma != "log" {
			return true
		}
	}
	return false
}

// IsNoAmount tells whether a table's result only says that there is none of something,
// such as a fee, which refuses nothing.
func IsNoAmount(cell string) bool {
	return valueWords.Get("no amount").Has(strings.ToLower(strings.Trim(cell, " .()")))
}

// IsExclusive tells whether a clause is for the things that it names alone.
func IsExclusive(clause string) bool {
	return len(clauseWords.Get("exclusive words").All(english.Split(clause))) > 0
}
