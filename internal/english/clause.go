package english

import (
	"strings"

	"github.com/qagen/qagen/internal/recent"
)

// Form is the grammatical shape of a clause.
type Form int

// The shapes of a clause.
const (
	// Fragment has no verb that could be found: "Error handling for time-outs".
	Fragment Form = iota
	// Finite has a subject and a verb: "the list is sorted".
	Finite
	// Imperative starts with a plain verb: "sort the list".
	Imperative
	// Gerund starts with an "-ing" form: "sorting the list".
	Gerund
	// Headline leaves out "is": "list sorted by name".
	Headline
	// Predicate leaves out its subject: "sorts the list".
	Predicate
)

// Clause is a phrase with its verb found.
type Clause struct {
	Phrase
	Form Form
	// Verb is the first token of the verb group, and Main the last, which
	// carries the meaning.
	Verb, Main int
	// Lemma is the plain form of the main verb.
	Lemma string
	// Modal is "must" for any modal of duty, "can" for any of permission, or "".
	Modal string
	// Negated is true where the verb group holds "not" or "never".
	Negated bool
	Passive bool
	// lead is the first verb after the modal.
	lead int
}

// Parse finds the verb of a clause.
func Parse(text string) Clause {
	return recentClauses.Of(text, func(text string) Clause { return ParsePhrase(Split(text).Trim()) })
}

var recentClauses recent.Results[Clause]

// ParsePhrase is [Parse] for text that is already split.
func ParsePhrase(p Phrase) Clause {
	c := Clause{Phrase: p}
	if c.Form, c.Verb = findVerb(p); c.Form != Fragment {
		c.readVerbGroup()
	}
	return c
}

// Subject returns the words before the verb.
func (c Clause) Subject() string { return c.subject().String() }

func (c Clause) subject() Phrase {
	end := c.Verb
	for end > 0 && IsAdverb(c.Word(end-1)) && c.Word(end-1) != "there" {
		end--
	}
	return c.Slice(0, end)
}

// Rest returns the words after the main verb.
func (c Clause) Rest() Phrase { return c.From(c.Main + 1) }

// HasVerb tells whether the clause has both a subject and a verb.
func (c Clause) HasVerb() bool { return c.Form == Finite || c.Form == Headline }

// Denies tells whether the verb or the subject is negative: "nobody may enter".
func (c Clause) Denies() bool {
	return c.Negated != (c.Is(0, "no", "nobody", "none", "nothing", "neither") && !c.Is(2, "than"))
}

// IsState tells whether the clause describes how things are, not what happens.
func (c Clause) IsState() bool {
	perfect := c.Main > c.Verb && c.Is(c.Verb, "has", "have", "had")
	switch {
	case c.Form == Gerund || c.Form == Imperative:
		return false
	case c.Form == Fragment, c.Denies(), c.Modal != "", perfect, IsGerund(c.Word(c.Main)):
		return true
	case c.Is(c.Len()-1, "again"):
		return false
	case c.Passive:
		return stateWords.Has(c.Word(c.Main)) || strings.HasPrefix(c.Word(c.Main), "un") && !pureVerbs.Has(c.Lemma) || c.Slice(c.Verb, c.Main).Has("already", "still")
	}
	return stativeVerbs.Has(c.Lemma) && (!c.Is(c.Main, "apply", "applies") || !IsPerson(HeadWord(c.Subject())))
}

func (c *Clause) readVerbGroup() {
	at := c.Verb
	first := c.Word(at)
	if full := contractions.Value(first); full != "" {
		first, c.Negated = full, true
	}
	c.Negated = c.Negated || c.Slice(c.subject().Len(), at).Has("never")
	if modals.Has(first) {
		c.Modal = modals.Value(first)
		at = c.skipAdverbs(at + 1)
	} else if length := c.dutyLength(at); length > 0 {
		c.Modal, c.Negated = "must", c.Negated || c.Is(at+1, "not")
		at = c.skipAdverbs(at + length)
	} else if auxiliaries.Value(first) == "do" && (c.Negated || c.Is(at+1, "not")) {
		at = c.skipAdverbs(at + 1)
	}
	c.lead = at
	for lemma := c.lemmaAt(at); lemma == "be" || lemma == "have"; lemma = c.lemmaAt(at) {
		next := c.skipAdverbs(at + 1)
		word := c.Word(next)
		perfect := lemma == "have" && IsParticiple(word) && (!IsNoun(c.At(next+1)) || word == "been" || !IsVerb(word) && !stateWords.Has(word))
		if !perfect && (lemma != "be" || !IsParticiple(word) && !IsGerund(word)) {
			break
		}
		c.Passive = lemma == "be" && !IsGerund(word)
		at = next
	}
	c.Main, c.Lemma = min(at, c.Len()-1), c.lemmaAt(at)
	c.Passive = c.Passive || c.Form == Headline && IsParticiple(c.Word(at))
	if c.Form == Headline && !c.Passive {
		c.Lemma = "be"
	}
}

// dutyLength counts the tokens of "has to", "is required to" and the like.
func (c Clause) dutyLength(at int) int {
	length := 0
	switch {
	case c.Is(at, "has", "have", "needs", "need", "ought") && c.Is(at+1, "to"):
		length = 2
	case c.Is(at, "is", "are") && c.Is(at+1, "required", "expected", "not") && c.Is(at+2, "to"):
		length = 3
	}
	if length == 0 || !IsVerb(c.Word(at+length)) && !IsAdverb(c.Word(at+length)) {
		return 0
	}
	return length
}

func (c *Clause) skipAdverbs(at int) int {
	for IsAdverb(c.Word(at)) && at < c.Len()-1 || c.Is(at, "longer") && c.Is(at-1, "no") && !c.Is(at+1, "than") ||
		c.Is(at, "no") && c.Is(at+1, "longer") && !c.Is(at+2, "than") || c.Is(at, "both", "all") && IsParticiple(c.Word(at+1)) {
		c.Negated = c.Negated || c.Is(at, "not", "never", "no") && !c.Is(at+2, "than")
		at++
	}
	return at
}

func (c Clause) lemmaAt(at int) string {
	word := c.Word(at)
	if full := contractions.Value(word); full != "" {
		word = full
	}
	if lemma := auxiliaries.Value(word); lemma != "" {
		return lemma
	}
	if lemma := Lemma(word); lemma != "" {
		return lemma
	}
	if c.Modal == "" && !c.Negated {
		return Singular(word)
	}
	return word
}

// ParseClause is [Parse] for words that must have a verb, such as those after
// "if". It takes weaker evidence: "the belt slips" could be a noun phrase.
func ParseClause(p Phrase) Clause {
	c := ParsePhrase(p)
	for i := 1; i < p.Len() && c.Form == Fragment && !IsPreposition(p.Word(i)); i++ {
		singular := IsNoun(p.At(i-1)) && !isPluralNoun(p.Word(i-1)) && !IsAdjective(p.Word(i-1))
		third := hasForm(p.Word(i), third) || isPluralNoun(p.Word(i)) && !isCommon(p.Word(i))
		if p.At(i).Kind == Word && !p.Is(i+1, "of") && (singular && third && IsDeterminer(p.Word(0)) || isPluralNoun(p.Word(i-1)) && IsVerb(p.Word(i))) {
			c.Form, c.Verb = Finite, i
			c.readVerbGroup()
		}
	}
	return c
}

// WithVerbAfter reads the clause again with tokens start to end as part of its
// subject, where a verb follows them: "pledges over $500 trigger a call".
func (c Clause) WithVerbAfter(start, end int) Clause {
	if c.Form == Finite && (c.Verb >= end || IsHelper(c.Word(c.Verb)) || ParsePhrase(c.Slice(0, start)).Form == Finite && !IsGerund(c.Word(start-1))) || start == 0 || c.Slice(0, start).Has(":") {
		return c
	}
	for c.Is(end, "long", "old", "wide", "tall", "high") || IsAdverb(c.Word(end)) {
		end++
	}
	subject := c.Slice(0, start)
	if c.Form == Imperative && !isPluralNoun(subject.Word(Head(subject))) || c.Form == Imperative && IsDeterminer(c.Word(1)) {
		return c
	}
	if agrees := map[bool]inflection{true: plain, false: third}[IsPlural(subject.String())]; hasForm(c.Word(end), agrees) && end < c.Len()-1 && !c.Is(end+1, "of") {
		c = Clause{Phrase: c.Phrase, Form: Finite, Verb: end}
		c.readVerbGroup()
	}
	return c
}

// IsPhrasalVerb tells whether a verb and its particle start at token i: "leads to".
func IsPhrasalVerb(p Phrase, i int) bool {
	_, found := phrasalVerbs.At(p, i)
	return found
}
