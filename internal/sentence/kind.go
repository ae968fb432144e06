package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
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
func EffectOf(outcome string) Effect {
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
	failing := refusing || reportsError(c) || c.Has("disabled", "disable", "disables") && c.Has("button", "submit", "save")
	switch {
	case failing && c.Denies():
		return Accepts
	case failing:
		return Refuses
	case c.Denies() && c.Lemma == "offer":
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

// reportsError finds an error message, or a status from 400 to 499.
func reportsError(c english.Clause) bool {
	for i, token := range c.Tokens {
		status := token.Kind == english.Number && len(token.Lower) == 3 && token.Lower[0] == '4' &&
			c.Is(i-1, "http", "status", "code", "with", "returns", "return", "a", "receive", "receives", "get", "gets", "answers", "responds", "yields", "in", "replies", "gives", "causes", "sends", "respond", "reply", "answer", "is") && !units.Has(c.Word(i+1))
		_, named := errorWords.At(c.Phrase, i)
		named = named || token.Kind != english.Symbol && (strings.HasSuffix(strings.Trim(token.Text, "`"), "Error") || strings.HasSuffix(strings.Trim(token.Text, "`"), "Exception"))
		if status || named && (i == 1 || !c.Is(i-1, "no")) && !c.Is(i-1, "without", "any", "the") && !c.Is(i+1, "count", "rate", "log", "handling") && c.Lemma != "log" {
			return true
		}
	}
	return false
}

// Kind says how a limit is tested.
type Kind string

// The kinds of limit.
const (
	Validity  Kind = "validity"
	Threshold Kind = "threshold"
	Capacity  Kind = "capacity"
	Outcome   Kind = "outcome"
)

var (
	qualities     = limitWords.Get("qualities")
	capacities    = limitWords.Get("capacities")
	capacityVerbs = limitWords.Get("capacity verbs")
	productVerbs  = limitWords.Get("product verbs")
	inputs        = limitWords.Get("inputs")
	takingVerbs   = limitWords.Get("verbs that take")
	needingVerbs  = limitWords.Get("verbs that need")
	havingVerbs   = limitWords.Get("verbs that have")
	movingVerbs   = limitWords.Get("verbs that move")
	measures      = limitWords.Get("measures")
)

// Modifies tells whether the limit picks out the things that the clause is
// about, as in "bags over 23 kg cost extra", where "a bag weighs over 23 kg"
// makes the limit its point.
func (l Limit) Modifies() bool { return l.modified() >= 0 }

// modified returns the last token of the noun phrase that the limit picks from, or -1.
func (l Limit) modified() int {
	c := l.clause
	if c.Form == english.Fragment || l.bracketed() >= 0 || l.syntax != quantifier && l.syntax != comparative && l.syntax != position && l.syntax != verbal {
		return -1
	}
	noun := l.start - 1
	for i := l.start - 1; i > 0 && i >= l.start-5 && (i > c.Main || l.start < c.Verb); i-- {
		if c.Is(i, "that", "who", "which", "whose") {
			return i - 1
		}
	}
	if l.start < c.Verb {
		if head := english.Head(c.Slice(0, l.start)); head >= 0 && english.IsNoun(c.At(head)) && l.end <= c.Verb && !c.Is(l.start-1, ":") {
			return head
		}
		return -1
	}
	linked := c.Is(noun, "with", "of", "aged", "at") || english.IsGerund(c.Word(noun)) && noun != c.Main || c.Is(noun, "worth")
	if linked {
		noun--
	}
	amount := l.syntax == quantifier || c.Is(l.start, "more", "less", "fewer", "no") && l.adjective == "" && !c.Is(l.start+1, "larger", "higher", "greater", "smaller", "lower", "heavier", "bigger")
	frequency := l.Dimension == Duration && l.adjective == "" && !linked && !english.IsPerson(c.Word(noun))
	if noun <= c.Main || !english.IsNoun(c.At(noun)) || amount && !linked || frequency || l.start == c.Main || havingVerbs.Has(c.Lemma) && !c.Has("to", "for") && c.Lemma != "be" ||
		c.Lemma == "be" && !c.Slice(c.Main, noun).Has("to", "for", "on", "from") || needingVerbs.Has(c.Lemma) && !c.Slice(c.Main, noun).Has("for", "on") {
		return -1
	}
	return noun
}

// KindInOutcome classifies a limit that stands in a statement's outcome.
func (l Limit) KindInOutcome() Kind {
	c := l.clause
	subject := english.HeadWord(c.Subject())
	byPerson := c.Form == english.Finite && english.IsPerson(subject) && !c.Passive
	counted := l.Dimension == Count || l.Dimension == Plain
	switch {
	case l.syntax == "":
		return Outcome
	case l.bracketed() >= 0:
		if inputs.In(c.Slice(l.bracketed()-3, l.bracketed())) || takingVerbs.Has(c.Lemma) {
			return Validity
		}
		return Outcome
	case c.Is(l.start, "one") && c.Is(l.start+2, "more") && !byPerson:
		return Outcome
	case l.syntax == repetition, l.syntax == truncation, l.syntax == recency:
		return Threshold
	case capacities.In(c.Phrase) && (capacityVerbs.Has(c.Lemma) || l.Bounds[0].IsLower()) && counted:
		return Capacity
	case l.syntax == deadline:
		if (c.Modal == "can" || byPerson && c.Modal == "must" || takingVerbs.Has(c.Lemma) || c.Has("valid")) && !productVerbs.Has(c.Lemma) && !isInstant(l.Unit) && !c.Has("able") {
			return Validity
		}
		return Outcome
	case capacityVerbs.Has(c.Lemma) && !c.Passive && !byPerson && l.isLoad():
		return Capacity
	case l.Modifies():
		if qualities.In(c.Slice(l.start-3, l.start)) && l.start > c.Main {
			return Outcome
		}
		return KindUnder(EffectOf(c.String()), c.Has("only"))
	case qualities.In(c.Slice(0, l.end+3)) && !inputs.In(c.Slice(0, l.start)):
		return Outcome
	case byPerson && !(c.Has("able") && l.Dimension == Duration) && !isInstant(l.Unit) && !c.Is(c.Main, "see", "sees", "receive", "receives", "get", "gets"), takingVerbs.Has(c.Lemma) && !(c.Lemma == "take" && l.Dimension == Duration && !l.clause.Is(l.end, "old")), EffectOf(c.String()) == Refuses && !l.folded:
		return Validity
	case productVerbs.Has(c.Lemma) && c.Modal != "can" && !(c.Passive && inputs.In(c.Slice(0, c.Verb))):
		if l.keepsFew() {
			return Threshold
		}
		return Outcome
	case inputs.In(c.Slice(0, l.start)):
		return Validity
	case l.Dimension == Reading, isInstant(l.Unit) && !c.Has("long", "longer", "shorter", "length", "duration"), english.IsMachine(subject) && c.Form == english.Finite && !havingVerbs.Has(c.Lemma) && !needingVerbs.Has(c.Lemma) && l.syntax != ceiling:
		return Outcome
	}
	return Validity
}

// bracketed returns the opening bracket of a limit that is an aside on the noun
// before it, "the flag (0 to 1)", or -1.
func (l Limit) bracketed() int {
	open := l.start
	for l.clause.At(open).Nested && !l.clause.Is(open, "(") {
		open--
	}
	if !l.clause.At(l.start).Nested || !english.IsNoun(l.clause.At(open-1)) || open-1 <= l.clause.Main && l.clause.Verb < open && l.clause.Form != english.Fragment {
		return -1
	}
	return open
}

// isLoad tells "handles at least 500 orders" and "supports up to 50 users" from
// "supports no more than 8 players", where a ninth is refused.
func (l Limit) isLoad() bool {
	c, first := l.clause, l.Bounds[0]
	if c.Denies() || len(l.Bounds) > 1 {
		return false
	}
	if first.IsLower() {
		return first.Value > 1
	}
	return (l.Dimension == Count || l.Dimension == Plain) && c.Is(l.start, "up")
}

// keepsFew tells "shows at most 7 suggestions", where an eighth is left out.
func (l Limit) keepsFew() bool {
	return retentionVerb.Has(l.clause.Lemma) && l.Dimension == Count && len(l.Bounds) == 1 && l.Bounds[0].Op[0] == '<'
}

func isInstant(unit string) bool {
	switch unit {
	case "ms", "msec", "millisecond", "milliseconds", "µs", "μs", "microseconds", "ns", "nanoseconds", "s", "sec", "secs", "second", "seconds":
		return true
	}
	return false
}

// KindUnder classifies a limit that decides whether an outcome happens.
func KindUnder(effect Effect, only bool) Kind {
	if effect == Refuses || effect == Accepts || only && effect != Reacts {
		return Validity
	}
	return Threshold
}

// KindInCondition classifies a limit that stands in a condition of an outcome.
func (l Limit) KindInCondition(effect Effect, only bool) Kind {
	if l.syntax == "" || l.syntax == recency || l.syntax == truncation {
		return Outcome
	}
	return KindUnder(effect, only)
}
