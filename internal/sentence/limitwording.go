package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// findSubject names what the limit is on, or returns "".
func (l Limit) findSubject() string {
	c := l.clause
	words := c.Slice(0, l.start)
	switch noun := l.modified(); {
	case l.bringsState() && l.Dimension == Count:
		return "number of " + strings.TrimSpace(l.plural())
	case l.bringsState():
		return ""
	case l.broughtEnd() > 0:
		words = c.Slice(l.broughtEnd()+1, l.start)
	case l.bracketed() >= 0:
		words = c.Slice(l.nounStart(l.bracketed()-1), l.bracketed())
	case noun >= 0:
		words = c.Slice(l.nounStart(noun), noun+1)
	case c.At(l.start).Nested && c.Is(l.start-1, "("):
		words = c.Slice(0, l.start-1)
	case l.syntax == ceiling && ceilings.Has(c.Word(l.start)) && !c.Is(l.start+1, "to", "at", "of"):
		words = l.ceilingSubject()
	case c.Has(":") && c.Index(":") < l.start && c.Form != english.Finite:
		words = c.Slice(0, c.Index(":"))
	case l.Dimension == Count && (!c.HasVerb() || l.start < c.Verb || english.IsPerson(english.HeadWord(c.Subject())) || c.Is(0, "there") || !havingVerbs.Has(c.Lemma) && !needingVerbs.Has(c.Lemma) && l.syntax != verbal && l.syntax != ceiling && l.syntax != position) && l.Unit != "times":
		return "number of " + strings.TrimSpace(l.plural())
	case c.HasVerb() && c.Verb <= l.start, c.Form == english.Imperative && c.Main == l.start:
		words = english.Split(c.Subject())
	}
	if comma := words.Index(","); comma > 0 && english.IsPreposition(words.Word(0)) {
		words = words.From(comma + 1)
	}
	if colon := words.Index(":"); colon >= 0 {
		words = words.From(colon + 1)
	}
	if open := strings.Index(words.String(), " ("); open > 0 {
		words = english.Split(words.String()[:open])
	}
	for english.IsPreposition(words.Word(words.Len() - 1)) {
		words = words.Slice(0, words.Len()-1)
	}
	if subject := english.Bare(words.Trim().String()); words.Len() <= 8 && !english.IsDeterminer(subject) {
		return subject
	}
	return ""
}

// ceilingSubject finds "file size" in "the maximum file size is", and "upload"
// in "upload limit:".
func (l Limit) ceilingSubject() english.Phrase {
	c := l.clause
	end := l.start + 1
	for end < l.end && !c.Is(end, "is", "are", "shall", "must", "should", "will", ":", "=", "to", "at", "-", "(") && len(quantities(c.Slice(end, end+2))) == 0 {
		end++
	}
	if english.IsNoun(c.At(end)) && c.At(end).Kind == english.Word && end < l.end-1 && spelled(c.Word(end)) < 0 && c.At(end+1).Kind != english.Word {
		end++
	}
	words := c.Slice(l.start+1, end)
	for english.IsPreposition(words.Word(0)) || words.Is(0, "allowed", "permitted", ".", "limit") {
		words = words.From(1)
	}
	if words.Is(words.Len()-1, "of") {
		words = words.Slice(0, words.Len()-1)
	}
	if words.Len() > 0 {
		return words
	}
	return c.Slice(l.nounStart(l.start-1), l.start)
}

// nounStart finds the first token of the noun phrase that ends at token noun.
func (l Limit) nounStart(noun int) int {
	c, start := l.clause, noun
	for start > 0 && (start-1 > c.Main || noun < c.Verb || c.Form == english.Fragment) && (english.IsNoun(c.At(start-1)) || strings.HasSuffix(c.Word(start-1), "'s")) {
		start--
	}
	if english.IsDeterminer(c.Word(start - 1)) {
		start--
	}
	return max(start, 0)
}

// OnAge tells whether the limit is on how old someone or something is, in years.
func (l Limit) OnAge() bool {
	return (l.Unit == "" || l.Unit == "years") && (l.adjective == "old" || l.clause.Has("aged", "age", "old", "older", "younger") ||
		english.IsPerson(english.HeadWord(l.Subject)) && l.syntax == position && !l.clause.Has("level") || l.Unit == "years" && l.isAgeBand())
}

// isAgeBand tells "is free under 12 years" from "is free up to 2 years" and "is charged over 3 years".
func (l Limit) isAgeBand() bool {
	return l.syntax == position && l.bringsState() && (!l.clause.Passive || !l.clause.Is(l.start, "over"))
}

// Stated says that the subject has a value: "the title is 9 characters long".
func (l Limit) Stated(amount string) string {
	subject := english.Definite(l.Subject)
	switch head := english.Singular(english.HeadWord(l.Subject)); {
	case strings.HasPrefix(l.Subject, "number of ") && l.Unit != "":
		return english.Join("there are", amount, l.Scope())
	case measures.Has(head):
	case l.Dimension == Length && !strings.HasSuffix(amount, "long"):
		amount += " long"
	case l.Dimension == Count && l.Unit != "times":
		return english.Join(subject, english.Agree(subject, "have"), amount, l.Scope())
	}
	return english.Be(subject, amount, l.Scope())
}

// Scope returns the "per day" after a limit.
func (l Limit) Scope() string {
	if rest := l.clause.From(l.end); rest.Is(0, "per") || rest.Is(0, "a", "an", "each") && units.Has(rest.Word(1)) {
		if rest.At(1).Kind == english.Number {
			return rest.Slice(0, 3).String()
		}
		return rest.Slice(0, 2).String()
	}
	return ""
}

// Case gives the words that confine a limit to one case, as in "0 to 50 for grade C", or "".
func (l Limit) Case() string {
	rest := l.clause.From(l.end)
	if at := rest.Index("for", "on", "in", "during"); at >= 0 && at <= 1 && !rest.Is(at+1, "length", "total", "size", "all", "each", "every", "any") {
		return strings.TrimPrefix(strings.ToLower(rest.From(at+1).String()), "the ")
	}
	return ""
}

// With rewrites the limit's clause so that it states one amount: "the total
// exceeds $50" becomes "the total is $49".
func (l Limit) With(amount string) string {
	c := l.clause
	if c.Form == english.Fragment && english.IsDeterminer(c.Word(0)) && l.start > 1 && l.syntax != ceiling && l.bracketed() < 0 && !c.Has(":") {
		if !english.IsPreposition(c.Word(l.start-1)) && !english.IsGerund(c.Word(l.start-1)) && !c.Is(l.start-1, "aged", "worth") {
			amount = "of " + amount
		}
		return c.Replace(l.start, l.end, amount)
	}
	several := len(Limits(c.String())) > 1
	if l.syntax == ceiling || l.bracketed() >= 0 || !c.HasVerb() && c.Form != english.Gerund || several && !l.Modifies() && havingVerbs.Has(c.Lemma) {
		return l.Stated(amount)
	}
	text := l.substitute(amount)
	if l.Modifies() {
		return text
	}
	rewritten := english.Parse(text)
	if rewritten.Form == english.Gerund {
		return text
	}
	return english.Happening(text)
}

// Denied tells whether the clause holds where the limit does not admit a value,
// as in "no payment arrives within 30 days".
func (l Limit) Denied() bool {
	return !l.folded && !l.Modifies() && l.syntax != ceiling && l.clause.Denies()
}

func (l Limit) substitute(amount string) string {
	c, start, end := l.clause, l.start, l.end
	if l.OnAge() && l.Unit == "" && l.adjective == "old" {
		amount += " years"
	}
	if noun := l.modified(); noun >= 0 && l.folded {
		return c.Replace(noun+1, end, "with "+amount)
	} else if noun >= 0 {
		return c.Replace(l.linkStart(noun), end, l.asModifier(noun, amount))
	}
	if l.folded && c.Modal != "" && start-1 > c.Main && c.Is(start-1, "not", "never") {
		start-- // "must be never above 5"
	}
	be := func(verb int) string {
		if c.Modal != "" && c.Main == verb {
			return "be"
		}
		return english.Agree(c.Subject(), "be")
	}
	if l.adjective != "" && c.Lemma == "be" && !c.Is(end, l.adjective) {
		amount = english.Join(amount, l.adjective)
	}
	switch {
	case l.syntax == verbal && c.Main == start, l.syntax == position && c.Main == start-1 && movingVerbs.Has(c.Lemma), c.Is(start, "ranges", "range"):
		if l.Dimension == Length || l.Dimension == Count && !measures.Has(english.Singular(english.HeadWord(c.Subject()))) || c.Main > c.Verb {
			return l.Stated(amount)
		}
		start, amount = c.Main, english.Join(be(c.Main), amount)
	case c.Is(start-1, "anything", "something", "everything"):
		start, amount = start-1, "a value of "+amount
	case l.folded && c.Is(start-1, "without"):
		start, amount = start-1, "with "+amount
	case l.syntax == deadline && c.Is(end, "of", "from", "after"):
		end, amount = end+1, amount+" after"
	case l.syntax == deadline:
		amount = "after " + amount
	case l.syntax == verbal && !english.IsGerund(c.Word(start)):
		return l.Stated(amount)
	case l.moved():
		amount = "to " + amount
	case l.isDistanceInTime():
	case (c.Is(start-2, "from", "to") || c.Lemma == "let" && english.IsPerson(c.Word(start-2))) && english.Lemma(c.Word(start-1)) != "":
	case english.IsNoun(c.At(start-1)) && start-1 > c.Main && l.Unit != "times" && !english.IsAdjective(c.Word(start-1)) && !c.Is(end, "ahead", "before", "after", "in", "late", "early", "ago", "away") && !c.Is(start-1, "worth"):
		amount = "of " + amount
	case c.Is(start, "from", "between") && c.Passive, l.syntax == position && c.Lemma != "be" && !havingVerbs.Has(c.Lemma) && c.Passive:
		amount = "to " + amount
	}
	return c.Replace(start, end, amount)
}

// isDistanceInTime tells "2 days ahead" and "2 days before the start", which need no word to link them.
func (l Limit) isDistanceInTime() bool {
	c := l.clause
	return l.Dimension == Duration && (c.Is(l.end, "ahead", "before", "after", "prior") || c.Is(l.end, "in") && c.Is(l.end+1, "advance"))
}

// linkStart is the first token that goes when the limit's words are replaced.
func (l Limit) linkStart(noun int) int {
	if c := l.clause; c.Is(noun+1, "that", "which", "who") && (l.syntax == verbal || l.start == noun+3 && movingVerbs.Has(english.Lemma(c.Word(noun+2)))) {
		return noun + 1
	}
	return l.start
}

func (l Limit) asModifier(noun int, amount string) string {
	c := l.clause
	switch direct := l.linkStart(noun) == noun+1; {
	case english.IsGerund(c.Word(noun)) && l.isDistanceInTime():
	case direct && l.OnAge() && english.IsPerson(c.Word(noun)):
		return "aged " + amount
	case direct && l.adjective != "" && l.Dimension != Length:
		return english.Join("that", english.Agree(c.Word(noun), "be"), amount, l.adjective)
	case direct, english.IsNoun(c.At(l.start-1)) && english.Lemma(c.Word(l.start-1)) == "" && !c.Is(l.start-1, "aged", "worth") && !english.IsAdjective(c.Word(l.start-1)), measures.HasNoun(c.Word(l.start-1)) && !c.Is(l.start-2, "that", "who", "which"):
		return "of " + amount
	case l.syntax == position && english.IsNoun(c.At(l.start-1)) && c.Is(l.start-2, "with", "a", "an"):
		return "of " + amount
	case c.Is(l.start-1, "is", "are") && l.adjective != "" && !c.Is(l.end, l.adjective):
		return english.Join(amount, l.adjective)
	case l.syntax == verbal && !english.IsGerund(c.Word(l.start)):
		return english.Join(english.Agree(c.Word(l.start-1), "be"), amount)
	case l.syntax == position && !c.Is(l.start-1, "is", "are", "with", "of", "aged", "at", "worth") && english.IsParticiple(c.Word(l.start-1)):
		return "at " + amount
	}
	return amount
}

// Nameless tells whether the clause does not say what the limit is on.
func (l Limit) Nameless() bool { return l.nameless }

// OnlyDescribes tells "a thumbnail is at most 150 px wide" from a demand, so that
// a refusal beyond the limit is no more than implied.
func (l Limit) OnlyDescribes() bool {
	c := l.clause
	if l.bracketed() >= 0 {
		return !takingVerbs.Has(c.Lemma)
	}
	return c.Form == english.Finite && c.Modal == "" && !c.Denies() && l.syntax != ceiling && (c.Lemma == "be" || !havingVerbs.Has(c.Lemma) && !l.onInput() && !needingVerbs.Has(c.Lemma)) && !inputs.In(c.Phrase)
}

// Deed returns the verb that the limit is a rule for, or "" where it is on a thing as such.
func (l Limit) Deed() string {
	if c := l.clause; c.HasVerb() && !havingVerbs.Has(c.Lemma) && !needingVerbs.Has(c.Lemma) && l.syntax != verbal && l.syntax != ceiling {
		return c.Lemma
	}
	return ""
}
