package english

// role is what the word after "and", "or" or a comma turns out to be.
type role int

const (
	nounRole role = iota
	verbRole
	doubtfulRole
)

// coordinated tells whether token i is a further verb of the clause's subject.
// The verb before it stands at last.
func (c Clause) coordinated(i, last int) role {
	link := i - 1
	for IsAdverb(c.Word(link)) && link > last {
		link--
	}
	word, next := c.Word(i), c.At(i+1)
	form, known := formOf(word)
	if !c.Is(link, "and", "or", ",", "but") || c.At(i).Nested || c.At(i).Text != word {
		return nounRole
	}
	if !known {
		if c.Modal != "" && IsNoun(c.At(i)) && c.At(i).Kind == Word && !isCommon(word) && IsDeterminer(next.Lower) && next.Lower != "that" {
			return verbRole
		}
		return nounRole
	}
	if form.inflection != c.leadInflection() || IsHelper(next.Lower) || next.Lower == "of" {
		return nounRole
	}
	between := c.Slice(last+1, link).Trim()
	if between.Len() == 0 {
		return verbRole
	}
	if hasSuffix(c.Word(link-1), "tion", "sion") && hasSuffix(next.Lower, "tion", "sion") && c.Is(link, ",") { // "game creation, move submission"
		return nounRole
	}
	if both := between.Index("both", "between"); both >= 0 && !between.From(both).Has("and") {
		return nounRole
	}
	role := coordinatedRole(verbWeight(form.lemma), between, next)
	if role == nounRole || form.inflection != plain {
		return role
	}
	return afterInfinitive(between, c.Is(link, "or"), role)
}

func coordinatedRole(weight int, between Phrase, next Token) role {
	ends := next.Text == "" || next.Text == "," || next.Lower == "and" || next.Lower == "or" || next.Nested
	switch {
	case opensObject(next) && next.Lower != "that":
		return verbRole
	case between.Has(",") && (weight < pure || ends), weight == nominal && !IsAdjective(next.Lower) && !IsParticiple(next.Lower):
		return nounRole
	case weight == pure && next.Lower != "button" && next.Lower != "buttons":
		return verbRole
	case ends, between.Has("for", "with", "including", "of") && IsNoun(next) && !IsAdjective(next.Lower):
		return doubtfulRole
	}
	return verbRole
}

// afterInfinitive settles "ask the buyer to retry or choose another card", where
// the second verb belongs to "to" and not to the subject.
func afterInfinitive(between Phrase, alternative bool, otherwise role) role {
	for i := range between.Tokens {
		if (between.Is(i, "to") || modals.Has(between.Word(i))) && IsVerb(between.Word(i+1)) && (!likelyNouns.Has(between.Word(i+1)) || !IsNoun(between.At(i+2))) {
			if alternative || i+2 == between.Len() || between.From(i).Has(",") {
				return nounRole
			}
			return doubtfulRole
		}
	}
	return otherwise
}

func (c Clause) leadInflection() inflection {
	if c.Modal == "" && !c.Negated && (hasForm(c.Word(c.lead), third) || c.Is(c.lead, "is")) {
		return third
	}
	return plain
}

// Parts splits a clause at "and" into clauses that stand alone, and repeats a
// subject that they share. Alternatives stay together.
func Parts(text string) []string {
	c := Parse(text)
	if c.Form == Fragment || c.Form == Gerund || c.Is(c.Main+1, "that") && c.Is(c.Main, "ensure", "ensures", "verify", "verifies", "validate", "validates", "check", "checks", "confirm", "confirms", "require", "requires", "guarantee", "guarantees") {
		return []string{c.String()}
	}
	last := c.Main
	for i := c.Main + 2; i < c.Len(); i++ {
		if c.At(i).Nested || c.Is(i, "that") && IsPreposition(c.Word(i-1)) {
			continue
		}
		if c.Is(i, "that", "which", "who", "whose", "whether", "so", "because", "if", "when", "either", "both", "between", "where", "until", ":") && (!c.Is(i, "that") || !IsNoun(c.At(i+1)) || i != last+1) || c.Is(i, ",") && IsGerund(c.Word(i+1)) {
			break
		}
		if c.Is(i-1, "or") && c.coordinated(i, last) == verbRole {
			break
		}
		if c.coordinated(i, last) == verbRole && c.Slice(last+1, i-1).Trim().Len() == 0 {
			last = i
			continue
		}
		if rest := c.nextPart(i, last); rest != "" {
			end := i - 1
			if c.Is(end-1, ",") {
				end--
			}
			return append([]string{c.Slice(0, end).String()}, Parts(rest)...)
		}
	}
	return []string{c.String()}
}

// nextPart returns the clause that starts at token i, or "".
func (c Clause) nextPart(i, last int) string {
	if !c.Is(i-1, "and", "but", ",") || c.Is(i, "and", "but", "or") {
		return ""
	}
	if c.Is(i, "then") {
		i++
	}
	rest := c.From(i)
	verb := i
	for IsAdverb(c.Word(verb)) {
		verb++
	}
	switch {
	case IsHelper(c.Word(verb)) && !c.Is(i-1, ",") && !c.Is(verb, "have", "do"):
		return Join(c.Subject(), rest.String())
	case c.coordinated(verb, last) == verbRole && !c.Negated && (!c.Is(i-1, ",") || !rest.Has("or")):
		shared := c.Slice(0, c.Verb)
		if c.Modal != "" {
			shared = c.Slice(0, c.lead)
			for IsAdverb(shared.Word(shared.Len() - 1)) {
				shared = shared.Slice(0, shared.Len()-1)
			}
		}
		if shared.Is(0, "a", "an") {
			return Join(shared.Replace(0, 1, "the"), rest.String())
		}
		return Join(shared.String(), rest.String())
	}
	own := ParsePhrase(rest)
	if own.Form == Finite && own.Is(own.Verb, "be") && c.Modal != "" {
		return own.Replace(own.Verb, own.Verb, c.Word(c.Verb))
	}
	if own.Form == Finite && !c.Is(i-1, ",") && StandsAlone(own) {
		return rest.String()
	}
	return ""
}

// StandsAlone tells whether a clause that follows "and" is surely no noun phrase.
func StandsAlone(c Clause) bool {
	subject := c.subject()
	if c.Form != Finite || subject.Has(",", "that", "which", "to", "if", "when") || subject.Len() > 8 || IsPreposition(c.Word(0)) && !c.Is(0, "at") {
		return false
	}
	if !IsHelper(c.Word(c.Verb)) && !IsDeterminer(c.Word(0)) && subject.hasPreposition() {
		return false
	}
	return IsHelper(c.Word(c.Verb)) || finiteScore(c.Phrase, c.Verb) >= certain-1 ||
		(IsDeterminer(c.Word(0)) || IsPronoun(c.Word(0))) && verbWeight(c.Lemma) > nominal
}

// FirstAction cuts a clause before a word after "and" that may be a further verb.
func FirstAction(text string) string {
	c := Parse(text)
	for i := c.Main + 3; i < c.Len() && c.Form == Finite && !c.Is(i, "that", "which", "who"); i++ {
		if c.Is(i-1, "and") && c.coordinated(i, c.Main) != nounRole && c.Is(i+1, "no", "not", "only", "the", "a", "an", "it") {
			return c.Slice(0, i-1).Trim().String()
		}
	}
	return text
}
