package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// LeadIn says what a list that stands under a sentence is.
type LeadIn int

// The kinds of lead-in.
const (
	// Contents are all there at once: "the receipt shows:".
	Contents LeadIn = iota
	// Cases each stand alone: "the system supports:".
	Cases
	// Inputs are cases, and nothing else is allowed: "the status is one of:".
	Inputs
	// Predicates each complete the sentence: "the worker shall:".
	Predicates
	// AllOf and AnyOf are conditions: "an order ships if:".
	AllOf
	AnyOf
	// Demands each stand alone: "this feature is done when:".
	Demands
)

// ReadLeadIn classifies a list by the sentence that introduces it.
func ReadLeadIn(text string, items []string) LeadIn {
	c := english.Parse(text)
	last := c.Word(c.Len() - 1)
	verbs, clauses := 0, 0
	for _, item := range items {
		p := english.Parse(item)
		if english.IsVerb(p.Word(0)) {
			verbs++
		}
		if p.HasVerb() {
			clauses++
		}
	}
	markers := findMarkers(english.Split(c.String() + " x"))
	switch {
	case clauseWords.Get("pieces of work").Has(english.HeadWord(c.Subject())) && c.Has("complete", "done", "finished", "successful") && (last == "when" || last == "if") && c.Is(0, "this", "the"):
		return Demands
	case len(markers) > 0 && clauses*2 > len(items) && (markers[len(markers)-1].End == c.Len() || c.From(markers[len(markers)-1].End).Has("following", "these", "all", "any")):
		if c.Has("any", "either", "one") || english.Split(items[0]).Trim().Is(english.Split(items[0]).Trim().Len()-1, "or") {
			return AnyOf
		}
		return AllOf
	case (english.IsHelper(last) || last == "to" || last == "not") && verbs*2 > len(items):
		return Predicates
	case c.Has("one") && c.Has("of") && c.Lemma == "be", c.Has("only", "allowed", "accepted", "permitted", "valid") && (choiceVerbs.Has(c.Lemma) || !c.HasVerb() || c.Lemma == "be"):
		return Inputs
	case choiceVerbs.Has(c.Lemma) && !c.Passive && !strings.Contains(strings.Join(items, ""), ":"), refusals.Has(c.Lemma), refusals.Has(last):
		return Cases
	}
	return Contents
}

// Completed puts one item into the sentence that introduces its list.
func Completed(lead, item string) string {
	p := english.Split(lead).Trim()
	start, end, _ := gapIn(p)
	return p.Replace(start, end, bareItem(item))
}

// gapIn finds the words of a lead-in that stand for its items, and what they call them.
func gapIn(p english.Phrase) (start, end int, name string) {
	if match, found := pointer(p); found {
		return match.Start, match.End, match.Value
	}
	start, end = p.Len(), p.Len()
	if following := p.Index("following", "these"); following > 0 {
		for start, end = following, following+1; english.IsNoun(p.At(end)); end++ {
			name = english.Singular(p.Word(end))
		}
	} else if !p.Is(start-1, "of", "one") {
		return start, end, ""
	}
	for p.Is(start-1, "the", "of", "one", "any", "all", "each", "only", "exactly") {
		start--
	}
	return start, end, name
}

func bareItem(item string) string {
	words := english.Split(Unticked(item)).Trim()
	if words.Is(words.Len()-1, "and", "or") {
		words = words.Slice(0, words.Len()-1).Trim()
	}
	return words.String()
}

// ListedChoice makes a choice of the items under a lead-in.
func ListedChoice(lead string, items []string, closed bool) Choice {
	c := english.Parse(lead)
	choice := Choice{Closed: closed, Words: lead, clause: c.Phrase}
	choice.start, choice.end, choice.Name = gapIn(c.Phrase)
	if choice.start == c.Len() && c.Form != english.Imperative && english.IsNoun(c.At(c.Len()-1)) && c.Main < c.Len()-1 {
		choice.clause = english.Split(c.String() + ":")
		choice.start, choice.end = choice.clause.Len(), choice.clause.Len()
	}
	for _, item := range items {
		choice.Values = append(choice.Values, bareItem(item))
	}
	if capability, ok := ReadCapability(lead); ok {
		choice.Picked = choiceVerbs.Value(english.Split(capability.Action).Word(0)) == "picks"
	}
	choice.Picked = choice.Picked || closed && c.Lemma == "be"
	choice.Name = choice.name(c)
	return choice
}

var asCommas = strings.NewReplacer(" / ", ", ", " | ", ", ", "; ", ", ")

// ListedValues splits "S, M or L" into its values. It returns none for prose.
func ListedValues(text string) []string {
	var values []string
	for _, part := range chunks(english.Split(asCommas.Replace(text)).Trim()) {
		if part.Len() == 0 || part.Len() > longestValue+1 || len(Limits(part.String())) > 0 {
			return nil
		}
		if !slices.Contains(values, part.String()) {
			values = append(values, part.String())
		}
	}
	return values
}

// ReadConditionList reads "an order ships if:" with its conditions below it.
func ReadConditionList(lead string, items []string, alternatives bool) Statement {
	p := english.Split(lead).Trim()
	markers := findMarkers(english.Split(p.String() + " x"))
	m := markers[len(markers)-1]
	outcome := p.Slice(0, m.Start).Trim()
	if comma := p.Index(",", "then"); m.Start == 0 && comma > 0 {
		outcome = p.From(comma + 1).Trim()
	}
	conditions := make([]string, len(items))
	for i, item := range items {
		conditions[i] = bareItem(item)
	}
	s := Statement{Text: p.String(), Outcome: outcome.String(), Only: m.only, Exclusive: m.only || m.Value == "unless"}
	if s.SetConditions(conditions, alternatives); m.Value == "unless" {
		s.Formula = Formula{Operator: Not, Terms: []Formula{s.Formula}}
	}
	return s
}

// Unticked drops the check mark that starts an item.
func Unticked(item string) string { return strings.TrimLeft(item, "✅✔✓☑\ufe0f ") }
