package sentence

import (
	"cmp"
	"slices"

	"github.com/qagen/qagen/internal/english"
)

var characterClasses = valueWords.Get("classes of character")

// checkedDemand turns "the system shall validate that the title is unique" into "the
// title must be unique". It returns "" where the clause is no rule for an input.
func checkedDemand(part string) string {
	c := english.Parse(part)
	if !clauseWords.Get("verbs that check").Has(c.Lemma) || c.Passive || c.Denies() || !c.Rest().Is(0, "that") {
		return ""
	}
	inner := english.ParsePhrase(c.Rest().From(1))
	if !inner.HasVerb() && !hasVerbAfterLimit(inner.Phrase) {
		return ""
	}
	for i := range inner.Tokens { // "checks that it is paid and sends a receipt"
		if verb := english.Lemma(inner.Word(i + 1)); inner.Is(i, "and") && verb != "" && !havingVerbs.Has(verb) {
			return ""
		}
	}
	demand := inner.String()
	if (c.Lemma == "validate" || needingVerbs.Has(c.Lemma)) && inner.Modal == "" && !inner.Negated && inner.Form == english.Finite && inner.Main == inner.Verb && len(english.Parts(demand)) == 1 {
		demand = inner.Replace(inner.Verb, inner.Verb+1, "must "+inner.Lemma)
	}
	if _, field := ReadFieldRule(demand); !field && len(Limits(demand)) == 0 {
		return ""
	}
	return demand
}

// hasVerbAfterLimit finds the verb of "orders over $9 get a gift".
func hasVerbAfterLimit(p english.Phrase) bool {
	limits := Limits(p.String())
	return len(limits) > 0 && limits[0].clause.HasVerb()
}

// listedDemands gives each rule of "password rules: at least 8 characters, one digit"
// a clause of its own. It returns none where an item is no such rule.
func listedDemands(part string) []string {
	c := english.Parse(part)
	field, list := labelledField(c.Phrase)
	labelled := field != ""
	if !labelled {
		if c.Form != english.Finite || c.Modal != "must" && !needingVerbs.Has(c.Lemma) || c.Denies() || !havingVerbs.Has(c.Lemma) && !needingVerbs.Has(c.Lemma) || !fieldNouns.HasNoun(english.HeadWord(c.Subject())) {
			return nil
		}
		field, list = english.Definite(c.Subject()), c.Rest()
	}
	var demands []string
	classes := 0
	for _, item := range ruleItems(list) {
		demand := demandOn(field, item)
		if demand == "" {
			return nil
		}
		if _, class := classIn(item); class {
			classes++
		}
		demands = append(demands, demand)
	}
	if !labelled && (classes == 0 || len(demands) < 2) {
		return nil
	}
	return demands
}

// bracketedDemands reads "Title (required, max 80 characters)" and "the title is
// required (max 80 characters)".
func bracketedDemands(part string) []string {
	p := english.Split(part).Trim()
	open := p.Bracket()
	if open < 1 || !p.Is(p.Len()-1, ")") {
		return nil
	}
	var demands []string
	lead := p.Slice(0, open)
	field := english.Definite(english.LowerFirst(lead.String()))
	if rule, found := ReadFieldRule(field); found && len(rule.Fields) == 1 {
		field, demands = rule.Fields[0], []string{field}
	} else if open > 3 || !fieldNouns.HasNoun(lead.Word(open-1)) || english.ParsePhrase(lead).Form != english.Fragment {
		return nil
	}
	for _, item := range ruleItems(english.Split(p.Slice(open+1, p.Len()-1).String())) {
		demands = append(demands, demandOn(field, item))
	}
	if slices.Contains(demands, "") {
		return nil
	}
	return demands
}

// validatedDemands reads "the form validates: name 1-50 characters, role required".
func validatedDemands(part string) []string {
	p := english.Split(part).Trim()
	verb := p.Index("validate", "validates")
	if verb < 0 || p.Slice(0, verb).Has("not", "never") {
		return nil
	}
	var demands []string
	for _, item := range ruleItems(p.From(verb + 1).Trim()) {
		end := 0
		for item.At(end).Kind == english.Word && english.IsNoun(item.At(end)) && !item.Is(end, "required", "optional", "unique", "max", "min", "maximum", "minimum") {
			end++
		}
		if end == 0 || end > 3 {
			return nil
		}
		field, rule := english.Definite(item.Slice(0, end).String()), item.From(end)
		demand := cmp.Or(demandOn(field, rule), english.Join(field, "must be", rule.String()))
		_, ruled := ReadFieldRule(demand)
		switch limits := Limits(demand); {
		case ruled && rule.Len() == 1:
		case len(limits) != 1 || rule.Len() > 5 || limits[0].start != limits[0].clause.Main+1:
			return nil
		case limits[0].Unit == "" && limits[0].end == limits[0].clause.Len() && valueWords.Get("fields of text").Has(item.Word(end-1)):
			demand += " characters"
		}
		demands = append(demands, demand)
	}
	return demands
}

// demandOn makes a clause of one rule for a field, or returns "" for other words.
func demandOn(field string, item english.Phrase) string {
	is, has := english.Join(field, "must be", item.String()), english.Join(field, "must have", item.String())
	_, class := classIn(item)
	switch limits := Limits(has); {
	case class, item.Is(0, "no") && item.Len() == 2:
		return has
	case item.Len() == 1 && item.Is(0, "required", "optional", "unique", "mandatory"):
		return english.Join(field, "is", item.Word(0))
	case len(limits) != 1 || limits[0].Unit == "" || item.Len() > 6:
		return ""
	case limits[0].Dimension == Count || limits[0].Dimension == Length && !item.Has("characters", "chars"):
		return has
	}
	return is
}

func labelledField(p english.Phrase) (field string, list english.Phrase) {
	colon := p.Index(":")
	for i := 1; i < colon; i++ {
		if valueWords.Get("names for rules").Has(p.Word(i)) && fieldNouns.Has(p.Word(i-1)) {
			return "the " + p.Word(i-1), p.From(colon + 1)
		}
	}
	return "", p
}

// ruleItems splits a list of rules, and drops their verbs and their asides.
func ruleItems(list english.Phrase) []english.Phrase {
	var items []english.Phrase
	start := 0
	for i := 0; i <= list.Len(); i++ {
		if i < list.Len() && (list.At(i).Nested || !list.Is(i, ",", "and", "with", "including", "containing") || list.Is(i, "and") && list.Is(i-2, "between")) {
			continue
		}
		item := list.Slice(start, i)
		for item.Is(0, "must", "shall", "should", "be", "contain", "contains", "include", "includes", "have") {
			item = item.From(1)
		}
		if aside := item.Bracket(); aside > 0 && item.At(item.Len()-1).Nested {
			item = item.Slice(0, aside)
		}
		if start = i + 1; item.Len() > 0 {
			items = append(items, item)
		}
	}
	return items
}

// classIn reads "one uppercase letter" and "a digit".
func classIn(p english.Phrase) (string, bool) {
	if p.Is(0, "one", "a", "an", "1") {
		p = p.From(1)
	}
	match, found := characterClasses.At(p, 0)
	return match.Value, found && match.End == p.Len()
}
