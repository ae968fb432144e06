package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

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
	linked := c.Is(noun, "with", "without", "of", "aged", "at") || english.IsGerund(c.Word(noun)) && noun != c.Main || c.Is(noun, "worth")
	if linked {
		noun--
	}
	amount := l.syntax == quantifier || c.Is(l.start, "more", "less", "fewer", "no") && l.adjective == "" && !c.Is(l.start+1, "larger", "higher", "greater", "smaller", "lower", "heavier", "bigger")
	frequency := l.Dimension == Duration && l.adjective == "" && !linked && !english.IsPerson(c.Word(noun))
	if l.moved() || c.Is(l.start-2, "from") && english.IsGerund(c.Word(l.start-1)) || c.Is(noun-1, "in") && c.Is(noun, "front", "case", "terms", "favour", "favor", "place") || noun <= c.Main || !english.IsNoun(c.At(noun)) || amount && !linked || frequency || l.start == c.Main || havingVerbs.Has(c.Lemma) && !c.Has("to", "for") && c.Lemma != "be" ||
		c.Lemma == "be" && !c.Slice(c.Main, noun).Has("to", "for", "on", "from") || needingVerbs.Has(c.Lemma) && !c.Slice(c.Main, noun).Has("for", "on") {
		return -1
	}
	return noun
}

// KindInOutcome classifies a limit that stands in a statement's outcome.
func (l Limit) KindInOutcome() Kind {
	if kind, decided := l.kindBySyntax(); decided {
		return kind
	}
	c := l.clause
	switch {
	case capacityVerbs.Has(c.Lemma) && !c.Passive && !l.byPerson() && l.isLoad():
		return Capacity
	case l.Modifies() && l.start > c.Main && (qualities.In(c.Slice(l.start-3, l.start)) || l.sizesResult()):
		return Outcome
	case l.Modifies():
		return KindUnder(EffectOf(c.String()), IsExclusive(c.String()))
	case l.boundsAnAttempt():
		return Validity
	case l.onQuality():
		return Outcome
	case l.onInput():
		return Validity
	case productVerbs.Has(c.Lemma) && c.Modal != "can" && l.keepsFew():
		return Threshold
	case l.onProduct(), l.timesAResponse():
		return Outcome
	}
	return Validity
}

// kindBySyntax settles the limits whose wording alone tells their kind.
func (l Limit) kindBySyntax() (Kind, bool) {
	c := l.clause
	open := l.bracketed()
	switch {
	case open >= 0 && (inputs.In(c.Slice(open-3, open)) || takingVerbs.Has(c.Lemma)):
		return Validity, true
	case open >= 0 && l.syntax == lifetime:
		return Threshold, true
	case l.syntax == quantifier && c.Is(l.start-1, "for", "with") && slices.ContainsFunc(quantities(c.Slice(c.Main, l.start)), func(q quantity) bool { return isInstant(q.unit) }):
		return Capacity, true // "answers within 1 s for up to 500 rows"
	case l.isLeastSupported():
		return Capacity, true
	case isSuccessRate(c.Phrase), c.Slice(0, l.start).Has("hardly", "rarely", "seldom"), l.timesADeed(), c.Is(l.start-1, "to") && limitWords.Get("verbs that shrink").Has(c.Lemma):
		return Outcome, true
	case l.syntax == "", open >= 0, c.Is(l.start, "one") && c.Is(l.start+2, "more") && !l.byPerson():
		return Outcome, true
	case l.syntax == repetition, l.syntax == truncation, l.syntax == recency, l.syntax == lifetime, l.clamps(), l.bringsState(), l.broughtEnd() > 0:
		return Threshold, true
	case l.start == 0 && !c.HasVerb() && english.IsVerb(c.Word(l.end)) && l.end < c.Len()-1, l.start == 0 && c.Form == english.Finite && c.Modal == "" && !takingVerbs.Has(c.Lemma) && !needingVerbs.Has(c.Lemma) && !l.Refused() && c.Lemma != "be":
		return Outcome, true
	case capacities.In(c.Phrase) && (capacityVerbs.Has(c.Lemma) || l.Bounds[0].IsLower()) && (l.Dimension == Count || l.Dimension == Plain):
		return Capacity, true
	case l.syntax != deadline:
		return "", false
	case (c.Modal == "can" || l.byPerson() && c.Modal == "must" || takingVerbs.Has(c.Lemma) || c.Has("valid")) && !productVerbs.Has(c.Lemma) && !isInstant(l.Unit) && !c.Has("able"):
		return Validity, true
	}
	return Outcome, true
}

// isLeastSupported tells "works on phones with at least 2 GB" and "accepts texts of at
// least 5,000 characters", which promise nothing about less.
func (l Limit) isLeastSupported() bool {
	c := l.clause
	if len(l.Bounds) > 1 || !l.Bounds[0].IsLower() || c.Denies() || c.Has("only") || l.start <= c.Main {
		return false
	}
	runs := slices.Contains([]string{"work", "function", "run", "operate"}, c.Lemma) && c.Is(c.Main+1, "on")
	return runs || c.Lemma == "accept" && l.Dimension == Length && l.Bounds[0].Value >= 1000
}

// timesADeed tells "finishes in under 2 minutes" and "closes after 3 to 5 seconds",
// where a slower run is a fault, and nothing is refused.
func (l Limit) timesADeed() bool {
	c := l.clause
	effort := l.Dimension == Duration || limitWords.Get("units of effort").HasNoun(l.Unit)
	if !effort || l.start <= c.Main || EffectOf(c.String()) == Refuses {
		return false
	}
	if l.syntax == deadline {
		return limitWords.Get("verbs of achievement").Has(c.Lemma) && c.Modal == "can" && !c.Denies() && !c.Has("only") && (isInstant(l.Unit) || strings.HasPrefix(l.Unit, "min"))
	}
	if c.Passive && c.Modal == "must" && !productVerbs.Has(c.Lemma) && !isInstant(l.Unit) {
		return false // "must be repaid in at most 36 months"
	}
	return c.Is(l.start-1, "in") && !l.Bounds[0].IsLower() && l.Bounds[0].Op != "==" || c.Is(l.start-1, "after", "every") && len(l.Bounds) == 2
}

// boundsAnAttempt tells "the kiosk lets a guest buy up to 8 tickets" and "does not sell
// more than 6", where the product is the subject but a person supplies the number.
func (l Limit) boundsAnAttempt() bool {
	capability, able := ReadCapability(l.clause.String())
	return l.Dimension == Count && (able && !capability.Perceives() && l.clause.Lemma == "let" || l.folded && clauseWords.Get("verbs whose denial refuses").Has(l.clause.Lemma) && l.clause.Lemma != "send" && l.clause.Lemma != "store")
}

// timesAResponse tells "errors are tolerated for up to 3 polls", which says how the
// product behaves, and gives nobody anything to attempt.
func (l Limit) timesAResponse() bool {
	c := l.clause
	return c.Passive && c.Modal == "" && l.syntax == quantifier && c.Is(l.start-1, "for", "after") && l.start-1 == c.Main+1 && !acceptances.Has(c.Lemma) && !inputs.Has(c.Lemma)
}

// isSuccessRate finds "90% of the time", which no single run can show.
func isSuccessRate(p english.Phrase) bool {
	at := p.Index("%")
	return at > 0 && p.Is(at+1, "of") && (p.Is(at+2, "the") && p.Is(at+3, "time") || p.Is(at+2, "attempts", "cases"))
}

// sizesResult tells "gives a rest of at least 11 hours" from "flags orders of at least $500".
func (l Limit) sizesResult() bool {
	c := l.clause
	start := l.nounStart(l.modified())
	effect := EffectOf(c.String())
	held := c.Is(l.start-1, "at") && c.Is(start, "the") && productVerbs.Has(c.Lemma) || c.Is(l.start-1, "at") && c.Lemma == "hold"
	return (held || c.Is(l.start-1, "of") && c.Is(start, "a", "an")) && !english.IsPreposition(c.Word(start-1)) && (effect == Acts || effect == Reacts) && !l.byPerson()
}

// clamps tells "the discount is capped at $50" from a cap on an input.
func (l Limit) clamps() bool {
	return l.syntax == ceiling && l.clause.Has("capped", "caps") && len(l.Bounds) == 1 && limitWords.Get("computed amounts").HasNoun(english.HeadWord(l.Subject)) && !inputs.In(l.clause.Slice(0, l.start))
}

func (l Limit) byPerson() bool {
	return l.clause.Form == english.Finite && !l.clause.Passive && english.IsPerson(english.HeadWord(l.clause.Subject()))
}

// onQuality tells a limit on what is measured: latency, uptime, the size of a build.
func (l Limit) onQuality() bool {
	words := l.clause.Slice(0, l.end+3)
	return (qualities.In(words) || l.Dimension == Size && limitWords.Get("qualities of size").In(words)) && !inputs.In(l.clause.Slice(0, l.start))
}

// onInput looks for evidence that someone supplies the quantity.
func (l Limit) onInput() bool {
	c := l.clause
	switch {
	case l.byPerson():
		return (!c.Has("able") || l.Dimension != Duration) && (!isInstant(l.Unit) || l.Bounds[0].IsLower()) && !c.Is(c.Main, "see", "sees", "receive", "receives", "get", "gets")
	case strings.HasPrefix(l.Unit, "m") && isInstant(l.Unit) && !c.Has("timeout", "interval", "delay", "debounce"):
		return false
	case takingVerbs.Has(c.Lemma):
		return c.Lemma != "take" || l.Dimension != Duration || c.Is(l.end, "old")
	case productVerbs.Has(c.Lemma) && c.Modal != "can":
		counted := c.Modal == "must" && (c.Passive && c.Is(l.start-1, "with") || movingVerbs.Has(c.Lemma) && c.Has("number", "count", "length", "quantity", "amount", "total"))
		counted = counted || c.Modal == "must" && !english.IsMachine(english.HeadWord(c.Subject())) && !c.Passive && (l.Dimension == Length || l.Dimension == Count && l.Bounds[0].Op == "==")
		counted = counted || l.folded && movingVerbs.Has(c.Lemma) && limitWords.Get("tallies").HasNoun(english.HeadWord(l.Subject))
		return counted || c.Passive && inputs.In(c.Slice(0, c.Verb))
	}
	return inputs.In(c.Slice(0, l.start)) || l.Refused()
}

// onProduct looks for evidence that the product brings the quantity about.
func (l Limit) onProduct() bool {
	c := l.clause
	upper := len(l.Bounds) == 1 && !l.Bounds[0].IsLower()
	demand := l.syntax == ceiling || c.Lemma == "be" && c.Modal == "must" || c.Modal == "can"
	switch {
	case l.Dimension == Money && c.Lemma == "start":
		return false
	case productVerbs.Has(c.Lemma) && c.Modal != "can", c.Lemma == "last" && len(l.Bounds) == 1 && c.Modal != "can":
		return true
	case c.Form == english.Fragment && c.Slice(c.Index(":")+1, l.start).Len() > 4, c.Form == english.Fragment && c.Slice(0, l.start).Has("support"):
		return true
	case l.Dimension == Reading:
		return !demand
	case isInstant(l.Unit):
		return upper && l.syntax != ceiling && !c.Has("long", "longer", "shorter", "length", "duration", "timeout", "interval", "ttl")
	}
	acts := c.Form == english.Finite && !havingVerbs.Has(c.Lemma) && !needingVerbs.Has(c.Lemma) && l.syntax != ceiling && l.syntax != verbal
	return acts && (english.IsMachine(english.HeadWord(c.Subject())) || !c.Passive && c.Modal != "can" && !movingVerbs.Has(c.Lemma) && (l.Dimension == Duration || l.Dimension == Size))
}

// Rewordable tells whether the limit's clause is plain enough to put a probe in
// its place. In any other, a probe would be a guess.
func (l Limit) Rewordable() bool {
	c := l.clause
	if open := l.bracketed(); open >= 0 && l.syntax != lifetime {
		inside := c.From(open)
		return len(Limits(english.Split(strings.Trim(inside.String(), "()")).String())) == 1 && !c.Slice(0, open).Has("—", ";")
	}
	loose := len(quantities(c.Phrase))
	for _, other := range Limits(c.String()) {
		loose -= len(quantities(c.Slice(other.start, other.end)))
	}
	pronoun := english.IsPronoun(english.HeadWord(l.Subject)) && l.syntax == ceiling
	lost := !c.HasVerb() && c.Form != english.Imperative && c.Form != english.Gerund && c.Form != english.Predicate && c.From(l.end).Len() > 4 && !c.Is(l.end, "(", ",", "per", "and", ";")
	alternative := (c.Is(l.start-1, "or", "nor") || c.Is(l.end, "or", "nor")) && len(Limits(c.String())) == 1
	if c.Is(c.Main+1, "that") && l.start > c.Main {
		return false // The limit belongs to a clause inside this one.
	}
	if colon := c.Index(":"); colon > 0 && colon < l.start && (c.HasVerb() && c.Verb < colon && c.From(colon).Has(",") || l.syntax == repetition) {
		return false // One item of a list cannot be varied inside its lead-in.
	}
	return !lost && !alternative && !c.Has(";", "until", "unless") && c.Len() <= longestRewording && loose < 2 && !pronoun && !c.Slice(0, l.start).Has("—", "however", "whereas") && !c.From(l.end).Has("however", "whereas") && (loose == 0 || !c.From(l.end).Has("and"))
}

// longestRewording is the most tokens of a clause that is reworded around a probe.
const longestRewording = 30

func (l Limit) moved() bool {
	return l.syntax == position && limitWords.Get("verbs that move a thing").Has(l.clause.Lemma) && (l.clause.Denies() || l.clause.Modal == "can")
}

// bracketed returns the opening bracket of a limit that is an aside on the noun
// before it, "the flag (0 to 1)", or -1.
func (l Limit) bracketed() int {
	open := l.start
	for l.clause.At(open).Nested && !l.clause.Is(open, "(") {
		open--
	}
	if !l.clause.At(l.start).Nested || !l.clause.At(l.end-1).Nested || !english.IsNoun(l.clause.At(open-1)) || open-1 <= l.clause.Main && l.clause.Verb < open && l.clause.Form != english.Fragment {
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
