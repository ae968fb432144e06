package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// IsProcess tells whether a criterion is about how the work is done.
func IsProcess(text string) bool {
	c := english.Parse(text)
	for _, match := range clauseWords.Get("process").All(c.Phrase) {
		if match.Start <= max(c.Main+2, 3) || c.Form == english.Fragment {
			return true
		}
	}
	return false
}

// IsAdvice tells whether a statement tells the developer which tools to use.
func IsAdvice(text, outcome string) bool {
	c := english.Parse(outcome)
	return c.Lemma == "use" && (c.Form == english.Imperative || c.Passive) && len(clauseWords.Get("tools").All(english.Split(text))) > 0
}

// IsTopic tells whether a fragment only names a subject: "Error handling for time-outs".
func IsTopic(text string) bool {
	c := english.Parse(text)
	return c.Form == english.Fragment && clauseWords.Get("topics").Has(c.Word(english.Head(c.Phrase))) && !hasMeasure(c.Phrase) &&
		!c.Has("with", "to", "via", ":") && !strings.ContainsAny(text, "`\"")
}

// OnlyPermits tells whether a clause leaves the product free, so that no check of it
// could fail: "a trial route may exist", "the server may cache replies".
func OnlyPermits(text string) bool {
	c := english.Parse(text)
	free := c.Lemma == "exist" || !c.Passive && english.IsMachine(english.HeadWord(c.Subject())) && !havingVerbs.Has(c.Lemma) && !choiceVerbs.Has(c.Lemma)
	return c.Form == english.Finite && c.Is(c.Verb, "may") && free && !c.Denies() && !c.Has("only", "but", "and", "or")
}

// Calculation returns what an outcome calculates without saying how, or "".
func Calculation(outcome, context string) string {
	c := english.Parse(outcome)
	whole := english.Split(context)
	if !clauseWords.Get("calculations").Has(c.Lemma) || c.Denies() || clauseWords.Get("formulas").In(whole) || len(quantities(whole)) > 0 {
		return ""
	}
	thing := c.Rest()
	if c.Passive {
		thing = english.Split(c.Subject())
	}
	if thing.Is(0, "and", "or") {
		thing = thing.From(2)
	}
	if thing.Is(0, "based", "according", "depending") { // It names the inputs, and not what they give.
		return "the result"
	}
	return english.Definite(thing.Slice(0, english.Head(thing)+1).String())
}
