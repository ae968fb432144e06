package english

import (
	"slices"
	"strings"
)

// Present states a demand as a fact: "the system SHALL save it" becomes "the
// system saves it". An actor stands in for a subject that is left out.
func Present(text, actor string) string {
	c := Parse(text)
	switch c.Form {
	case Fragment:
		return tidy(c.String())
	case Headline:
		subject := c.Subject()
		if !IsPlural(subject) && !massNouns.Has(HeadWord(subject)) {
			subject = Definite(subject)
		}
		return tidy(Be(subject, c.From(c.subject().Len()).String()))
	case Gerund:
		return Present(Join(actor, "must", c.Replace(c.Verb, c.Verb+1, c.Lemma)), "")
	case Imperative:
		if c.Is(c.Verb, "do", "don't") && c.Negated {
			return Present(Join(actor, "must not", c.From(c.lead).String()), "")
		}
		return Present(Join(actor, "must", lowerFirstWord(c.Phrase)), "")
	case Predicate:
		if actor == "" {
			return tidy(c.String())
		}
		return Present(Join(actor, lowerFirstWord(c.Phrase)), "")
	}
	if subject := c.subject(); subject.Len() == 1 && (IsPerson(c.Word(0)) || c.Is(0, "system", "application", "app")) && !IsPronoun(c.Word(0)) && !IsPlural(c.Word(0)) {
		return Present(c.Replace(0, 1, "the "+c.Word(0)), actor)
	}
	if c.Modal != "must" {
		return tidy(c.String())
	}
	return c.withoutModal(c.Negated)
}

// Happening states a clause as something that takes place, without its modal or
// negation: "a guest may not book 9 seats" becomes "a guest books 9 seats".
func Happening(text string) string {
	c := Parse(text)
	if c.Form != Finite {
		return Present(text, "the user")
	}
	if c.Is(0, "no", "nobody") && !c.Is(2, "than") {
		subject := "someone"
		if c.Is(0, "no") && IsPlural(c.Subject()) && c.Modal == "" {
			subject = Bare(c.Subject())
		} else if c.Is(0, "no") {
			subject = Indefinite(c.Subject())
		}
		if c.Is(c.Verb+1, "ever") {
			c.Phrase = Split(c.Replace(c.Verb+1, c.Verb+2, ""))
		}
		c = Parse(Join(subject, c.From(c.Verb).String()))
	}
	switch {
	case c.Modal != "":
		return c.withoutModal(false)
	case c.Negated:
		positive, _ := Negate(c.String())
		return positive
	}
	return tidy(c.String())
}

func lowerFirstWord(p Phrase) string { return p.Replace(0, 1, p.Word(0)) }

// withoutModal keeps the author's words where it cannot tell which words are verbs.
func (c Clause) withoutModal(negated bool) string {
	subject, verb := c.subject(), c.Word(c.lead)
	agreeWith := subject.String()
	if comma := slices.IndexFunc(subject.Tokens, func(t Token) bool { return t.Text == "," }); comma > 0 && IsPreposition(subject.Word(0)) {
		agreeWith = subject.From(comma + 1).String()
	}
	if c.Is(0, "there") {
		agreeWith = c.From(c.lead + 1).String()
	}
	if c.At(c.lead).Kind != Word || IsFunctionWord(verb) && verb != "be" && verb != "have" && verb != "do" || c.Is(c.subject().Len()-1, ",") {
		return tidy(c.String())
	}
	var kept []string
	for _, token := range c.Slice(subject.Len(), c.lead).Tokens {
		if IsAdverb(token.Lower) && token.Lower != "not" && (negated || token.Lower != "never" && token.Lower != "ever") || token.Lower == "no" || token.Lower == "longer" {
			kept = append(kept, token.Lower)
		}
	}
	manner := strings.Join(kept, " ")
	not := negated && !slices.Contains(kept, "never") && !slices.Contains(kept, "no")
	if not && verb != "be" {
		return tidy(Join(subject.String(), Agree(agreeWith, "do"), "not", manner, c.From(c.lead).String()))
	}
	rest, sure := c.agreeRest(agreeWith)
	switch {
	case !sure:
		return tidy(c.String())
	case verb == "be" && not:
		return tidy(Join(subject.String(), Agree(agreeWith, verb), "not", manner, rest))
	case verb == "be":
		return tidy(Join(subject.String(), Agree(agreeWith, verb), manner, rest))
	}
	return tidy(Join(subject.String(), manner, Agree(agreeWith, verb), rest))
}

// agreeRest conjugates the further verbs that shared the modal.
func (c Clause) agreeRest(subject string) (string, bool) {
	rest, last := c.From(c.lead+1), c.lead
	for i := c.lead + 2; i < c.Len() && !IsPlural(subject); i++ {
		if IsHelper(c.Word(i)) && c.Is(i-1, "and", "but", "or") {
			break
		}
		switch c.coordinated(i, last) {
		case doubtfulRole:
			return "", false
		case verbRole:
			at := i - c.lead - 1
			rest, last = Split(rest.Replace(at, at+1, Agree(subject, c.Word(i)))), i
		case nounRole:
		}
	}
	return rest.String(), true
}

// tidy lowers the first word, and the keywords of EARS.
func tidy(text string) string { return Lower(Quiet(text)) }

// Quiet lowers the keywords that EARS writes in capitals.
func Quiet(text string) string {
	if !hasTwoCapitalsInARow(text) {
		return strings.Replace(text, "the System ", "the system ", 1)
	}
	p := Split(text)
	lowered := []byte(text)
	for i, token := range p.Tokens {
		keyword := p.Is(i, "the", "shall", "must", "should", "may", "when", "if", "while", "where", "then") || p.Is(i, "not") && IsHelper(p.Word(i-1)) ||
			p.Is(i, "and", "or") && !p.Is(i+1, "logic", "operator") && !token.Nested
		if keyword && token.Text == strings.ToUpper(token.Lower) {
			copy(lowered[token.Start:], token.Lower)
		}
	}
	return strings.Replace(string(lowered), "the System ", "the system ", 1)
}

func hasTwoCapitalsInARow(text string) bool {
	isCapital := func(b byte) bool { return b >= 'A' && b <= 'Z' }
	for i := 1; i < len(text); i++ {
		if isCapital(text[i]) && isCapital(text[i-1]) {
			return true
		}
	}
	return false
}

// Passive turns a verb and its object into their result: "export a list as CSV"
// becomes "the list is exported as CSV". It fails where there is no plain object.
func Passive(action string) (string, bool) {
	p := Split(action)
	verb, rest := p.Word(0), p.From(1)
	if !IsVerb(verb) || stativeVerbs.Has(verb) || !IsNoun(rest.At(0)) && !IsDeterminer(rest.Word(0)) || IsGerund(rest.Word(0)) || rest.Has(",", "or", "that", "how", "which", "whether", "who") || !onlyJoinsNouns(rest) {
		return "", false
	}
	end := Head(rest) + 1
	for rest.Is(end, "of", "for") && !IsGerund(rest.Word(end+1)) {
		end += Head(rest.From(end+1)) + 2
	}
	if !IsNoun(rest.At(end-1)) || rest.Is(end-1, "one", "ones") {
		return "", false
	}
	for rest.At(end).Nested {
		end++
	}
	object := rest.Slice(0, end).String()
	if !rest.Is(0, "multiple", "several") && !Capitalised(rest.At(0)) {
		object = Definite(object)
	}
	return Be(object, Participle(verb), rest.From(end).String()), true
}

// onlyJoinsNouns tells whether no "and" could start a further action.
func onlyJoinsNouns(p Phrase) bool {
	for i, next := range p.From(1).Tokens {
		if p.Is(i, "and") && !next.Nested && (Lemma(next.Lower) != "" || !IsNoun(next) || !isCommon(next.Lower) && !strings.HasSuffix(next.Lower, "mum")) {
			return false
		}
	}
	return true
}

var thirdPersons = map[string]string{"i": "they", "me": "them", "my": "their", "myself": "themselves", "our": "their", "we": "they", "i'm": "they are", "i've": "they've", "am": "are"}

// ThirdPerson replaces "I", "me" and "my" with "they", "them" and "their".
func ThirdPerson(text string) string {
	p := Split(text)
	for i := p.Len() - 1; i >= 0; i-- {
		if swap := thirdPersons[p.Word(i)]; swap != "" && !Capitalised(p.At(i)) || swap != "" && strings.HasPrefix(p.Word(i), "i") {
			p = Split(p.Replace(i, i+1, swap))
		}
	}
	return p.String()
}

// Uninverted states the words after a leading "should" as a fact: "the pump fail"
// becomes "the pump fails".
func Uninverted(p Phrase) string {
	if verb := PlainVerbIn(p); verb > 0 {
		return Present(p.Replace(verb, verb, "must"), "")
	}
	return p.String()
}

// PlainVerbIn finds the verb of a clause whose modal was taken away, or returns 0.
func PlainVerbIn(p Phrase) int {
	for _, least := range []int{pure, verbal, nominal} {
		for i := 1; i < p.Len(); i++ {
			if p.Is(i, "not") || IsVerb(p.Word(i)) && verbWeight(p.Word(i)) >= least && !IsFunctionWord(p.Word(i-1)) {
				return i
			}
		}
	}
	return 0
}

// Uncontracted spells out "it's" and "there's", so that the verb is a token.
func Uncontracted(p Phrase) Phrase {
	for i := p.Len() - 1; i >= 0; i-- {
		if p.Is(i, "it's", "there's", "that's") && !p.Is(i+1, "been", "got", "own") && !p.Is(i-1, "of", "in", "on", "to", "from", "with", "by") {
			p = Split(p.Replace(i, i+1, p.At(i).Text[:len(p.Word(i))-len("'s")]+" is"))
		}
	}
	return p
}

// Be says in the present tense what a subject is: "the notes are sent".
func Be(subject string, rest ...string) string {
	return Join(append([]string{subject, Agree(subject, "be")}, rest...)...)
}
