package sentence

import "github.com/qagen/qagen/internal/english"

type marker struct {
	english.Match
	only bool
}

func (m marker) found() bool { return m.End > m.Start }

// markerAt finds a word that opens a condition. Its value is if, when, while, unless,
// or "first" with one of those for a word that does so only before the outcome.
func markerAt(p english.Phrase, i int) marker {
	only := p.Is(i, "only")
	start := i
	if only {
		i++
	}
	match, found := conditionMarkers.At(p, i)
	if !found || p.At(i).Nested || match.End == p.Len() || p.Is(start-1, "even", "as", "what", "especially", "including") {
		return marker{}
	}
	shouted := p.At(i).Text == "WHERE" || p.At(i).Text == "GIVEN"
	switch match.Value {
	case "first if", "first while":
		if start > 0 && !shouted && !only && (!p.Is(i, "where") || !whereIsIf(p, i)) {
			return marker{}
		}
		match.Value = match.Value[len("first "):]
	}
	if !opensCondition(p, start, match) {
		return marker{}
	}
	match.Start = start
	return marker{match, only || p.Is(i+2, "only")}
}

// whereIsIf tells "is paid where the claimant is resident" from a place.
func whereIsIf(p english.Phrase, i int) bool {
	if p.Is(i-1, ",") {
		return markerAt(p, 0).found()
	}
	before, after := english.ParsePhrase(p.Slice(0, i)), english.ParsePhrase(untilComma(p.From(i+1)))
	return before.Main == i-1 && (before.Passive || before.Lemma == "apply") && after.Form == english.Finite && english.IsHelper(after.Word(after.Verb)) && !reportingVerbs.Has(before.Lemma) && !clauseWords.Get("verbs of place").Has(before.Lemma)
}

// opensCondition tells a marker from the same words in another role: "after 3
// days", "once a week", "if possible".
func opensCondition(p english.Phrase, start int, match english.Match) bool {
	i, next := match.Start, match.End
	gerund := english.IsGerund(p.Word(next)) && !p.Is(next+1, ",")
	switch single := next == i+1; {
	case clauseWords.Get("escapes").Has(p.Word(next)) && (next+1 == p.Len() || p.Is(next+1, ",", ")")), isEscape(p, i):
		return false
	case p.Is(i, "until", "till"):
		before := english.ParsePhrase(p.Slice(0, i))
		held := before.Denies() || before.IsState() && before.Modal != "can" || before.Slice(before.Main, i).Has("hidden", "disabled", "locked", "blocked")
		return (i == 0 || (before.HasVerb() || before.Has("is", "are")) && held) && english.ParsePhrase(untilComma(p.From(next))).Form == english.Finite && !p.Is(i-1, "up")
	case p.Is(i, "after") && p.Is(next+1, "first"):
		return p.Is(next+2, "time") && english.ParsePhrase(p.From(next+3)).HasVerb()
	case p.Is(i, "should"):
		return english.IsDeterminer(p.Word(next)) && p.Has(",")
	case single && p.Is(i, "on", "upon"):
		return gerund
	case p.Is(i, "after") && (units.Has(p.Word(start-1)) || p.Is(start-1, "and", "or", "soon", "shortly")), p.Is(i, "the") && english.IsPreposition(p.Word(i-1)):
		return false
	case p.Is(i, "after") && gerund:
		return next < p.Len()-1
	case p.Is(i, "after", "once", "provided", "providing", "the"):
		ordinary := english.IsPreposition(p.Word(next)) || p.At(next).Kind == english.Number || spelled(p.Word(next)) > 1 || english.IsHelper(p.Word(i-1)) || p.Is(i-1, "be", "least", "most", "than", "at")
		clause := english.ParsePhrase(untilComma(p.From(next)))
		return !ordinary && clause.HasVerb() && !p.Is(next, "too", "several", "many", "multiple", "repeated", "each", "every")
	}
	return true
}

func untilComma(p english.Phrase) english.Phrase {
	if comma := p.Index(",", "then"); comma >= 0 {
		return p.Slice(0, comma)
	}
	return p
}

func findMarkers(p english.Phrase) []marker {
	var markers []marker
	for i := 0; i < p.Len(); i++ {
		if m := markerAt(p, i); m.found() && !reported(p, i) {
			markers = append(markers, m)
			i = m.End - 1
		}
	}
	return markers
}

// reported tells the "when" of "a field that says when it left" from a condition.
func reported(p english.Phrase, i int) bool {
	if !p.Is(i, "if", "when") {
		return false
	}
	if p.Is(i-3, "what", "how") && p.Is(i-2, "to") { // "explains what to do if"
		return true
	}
	verb := i - 1
	if p.Is(verb, "me", "them", "us", "out") || english.IsPerson(p.Word(verb)) && !english.IsVerb(p.Word(verb)) {
		verb--
	}
	if p.Is(verb, "the", "a") {
		verb--
	}
	if p.Is(i-1, "and", "or", ",") && p.Slice(i-8, i).Has("who", "what", "how", "why", "whom") || english.IsPreposition(p.Word(i-1)) && p.Is(i-1, "of", "about", "for", "to") {
		return true
	}
	strength := reportingVerbs.Value(english.Lemma(p.Word(verb)))
	active := !english.IsParticiple(p.Word(verb)) && (!english.IsDeterminer(p.Word(verb-1)) || p.Is(verb-1, "that") && verb > 1)
	return active && (strength == "always" || strength == "sometimes" && (p.Is(verb-1, "that", "which", "to") || english.IsGerund(p.Word(verb)) || verb == i-1 && p.Is(i, "when") && p.From(i).Has("was", "were", "will", "last")))
}

// withFreedCondition frees a closing "(only if both are set)", which decides the outcome.
func withFreedCondition(p english.Phrase) english.Phrase {
	open := p.Len() - 1
	for p.At(open).Nested && !p.Is(open, "(") {
		open--
	}
	inside := english.Split(p.Slice(open+1, p.Len()-1).String())
	if open < 2 || !p.Is(p.Len()-1, ")") || !inside.Is(0, "only", "unless") || !markerAt(inside, 0).found() || !english.ParsePhrase(inside.From(markerAt(inside, 0).End)).HasVerb() {
		return p
	}
	return english.Split(english.Join(p.Slice(0, open).String(), inside.String()))
}
