package sentence

import "github.com/qagen/qagen/internal/english"

// Prerequisite is what must hold of a person before they can do something.
type Prerequisite struct {
	// Met and Unmet say that it holds, and that it does not.
	Met, Unmet string
	Action     Capability
}

// ReadPrerequisite reads "users must be signed in to comment" and "a guest must
// accept the terms before they can book".
func ReadPrerequisite(text, role string) (Prerequisite, bool) {
	c := english.Parse(text)
	for _, read := range []func(english.Clause) (Prerequisite, bool){neededState, neededThing} {
		if p, found := read(c); found {
			return p, true
		}
	}
	if c.Form != english.Finite || c.Modal != "must" || c.Denies() || !english.IsPerson(english.HeadWord(c.Subject())) || c.Has("or", "only") {
		return Prerequisite{}, false
	}
	thing := c.Rest().String()
	standing := clauseWords.Get("standings").Has(c.Word(c.Main)) || c.Lemma == "be" && clauseWords.Get("standings").Has(c.Word(c.Main+1)) ||
		c.Is(c.Main+1, "a", "an", "the") && (c.Lemma == "be" && english.IsPerson(english.HeadWord(thing)) || c.Lemma == "have" && clauseWords.Get("credentials").Has(english.HeadWord(thing)))
	end, action := purposeIn(c, standing)
	capability, found := Capability{Actor: c.Subject(), Action: action}.checked()
	if !found || clauseWords.Get("purposes").Has(english.Split(action).Word(0)) || !standing && (c.Has("should") || c.Lemma == "have" || c.Passive || c.Lemma == "be" || !english.IsVerb(c.Lemma) || perceptions.Has(c.Lemma) || c.Slice(c.Main, end).Has("and")) {
		return Prerequisite{}, false
	}
	who := capability.Who(role)
	p := Prerequisite{Action: capability}
	p.Action.Actor = english.Definite(who)
	switch need := english.ThirdPerson(c.Slice(c.Main+1, end).Trim().String()); {
	case !standing:
		deed := english.Join(english.Participle(c.Lemma), need)
		p.Met, p.Unmet = english.Join(who, "has", deed), english.Join(who, "has not", deed)
	case c.Lemma == "have":
		p.Met, p.Unmet = english.Join(who, "has", need), english.Join(who, "does not have", need)
	case c.Lemma == "be":
		p.Met, p.Unmet = english.Join(who, "is", need), english.Join(who, "is not", need)
	default:
		p.Met, p.Unmet = english.Join(who, "is", c.Word(c.Main), need), english.Join(who, "is not", c.Word(c.Main), need)
	}
	return p, true
}

// neededState reads "the account must be verified before the user can sign in".
func neededState(c english.Clause) (Prerequisite, bool) {
	before := c.Index("before")
	if c.Form != english.Finite || c.Modal != "must" || c.Denies() || before <= c.Main || !clauseWords.Get("standings").Has(c.Word(before-1)) || c.Slice(0, before).Has("and", "or") {
		return Prerequisite{}, false
	}
	action, found := ReadCapability(c.From(before + 1).String())
	if !found || action.Denied || english.IsPronoun(english.HeadWord(action.Actor)) || english.IsPerson(english.HeadWord(c.Subject())) {
		return Prerequisite{}, false
	}
	met := english.Present(c.Slice(0, before).String(), "")
	return Prerequisite{Met: met, Unmet: Denial(met), Action: action}, true
}

// neededThing reads "consent is a prerequisite for using the app" and "a ticket is
// required to board".
func neededThing(c english.Clause) (Prerequisite, bool) {
	at, action := c.Index("prerequisite", "precondition", "required", "needed"), ""
	switch {
	case at < 2 || c.Form != english.Finite || c.Denies() || !c.Is(c.Verb, "is", "are") || at > c.Verb+2 || c.Has("or", "only"):
	case c.Is(at+1, "for", "before") && namesWork(c.Word(at+2)):
		action = english.Join(english.Lemma(c.Word(at+2)), c.From(at+3).String())
	case c.Is(at+1, "to") && (deeds.Has(english.HeadWord(c.Subject())) || clauseWords.Get("credentials").Has(english.HeadWord(c.Subject()))) && !c.Is(at+2, "have", "contain", "expire", "include", "match"):
		action = c.From(at + 2).String()
	}
	capability, found := Capability{Action: action}.checked()
	thing := english.Lower(c.Subject())
	return Prerequisite{Met: english.Join("there", english.Agree(thing, "be"), thing), Unmet: english.Join("there", english.Agree(thing, "be"), "no", english.Bare(thing)), Action: capability}, found
}

// ReadEnclosure reads "move requests must include a player token": what is sent, and
// what it must carry.
func ReadEnclosure(text string) (message, item string, found bool) {
	c := english.Parse(text)
	rest := c.Rest()
	if c.Form != english.Finite || c.Modal != "must" || c.Denies() || c.Passive || c.Lemma != "include" && c.Lemma != "carry" && c.Lemma != "contain" ||
		english.Singular(english.HeadWord(c.Subject())) != "request" || !rest.Is(0, "a", "an", "the") || rest.Has("and", "or", ",", ":") {
		return "", "", false
	}
	return english.Indefinite(c.Subject()), rest.Slice(0, english.Head(rest)+1).String(), true
}

// purposeIn finds the action that a demand is for, and where the demand ends. A bare
// "to" counts only after a standing: in "must click Save to finish" it names a means.
func purposeIn(c english.Clause, standing bool) (end int, action string) {
	for i := c.Main + 1; i < c.Len(); i++ {
		switch {
		case c.At(i).Nested:
		case c.Is(i, "before") && c.Is(i+1, "they", "he", "she", "i") && c.Is(i+2, "can", "may"):
			return i, c.From(i + 3).String()
		case c.Is(i, "before") && c.Is(i+1, "being") && c.Is(i+3, "to"):
			return i, c.From(i + 4).String()
		case c.Is(i, "before") && english.IsGerund(c.Word(i+1)):
			return i, english.Join(english.Lemma(c.Word(i+1)), c.From(i+2).String())
		case c.Is(i, "in") && c.Is(i+1, "order") && c.Is(i+2, "to"):
			return i, c.From(i + 3).String()
		case c.Is(i, "to") && standing && english.IsVerb(c.Word(i+1)):
			return i, c.From(i + 1).String()
		}
	}
	return 0, ""
}
