package english

import "strings"

// How sure the evidence for a verb must be.
const (
	likely  = 3
	certain = 6
)

// findVerb weighs each word that could be the finite verb. English lets most
// nouns be verbs, so the neighbours decide: "the search results show a map".
func findVerb(p Phrase) (Form, int) {
	start := 0
	for IsAdverb(p.Word(start)) && !p.Is(start, "there") && start < p.Len()-1 {
		start++
	}
	if IsHelper(p.Word(start)) && !p.Is(start+1, "statement") {
		if p.Is(start, "do", "don't") {
			return Imperative, start
		}
		return Predicate, start
	}
	if colon := p.Index(":"); colon > start && colon <= start+5 && listingVerbs.Has(p.Word(colon-1)) && !p.Slice(0, colon).Has("and", "of", "the", "following") {
		if colon == start+1 {
			return Predicate, start
		}
		if _, score := bestFinite(p.Slice(0, colon-1), start); score < certain {
			return Finite, colon - 1
		}
	}
	best, score := bestFinite(p, start)
	if form, found := leadingVerb(p, start, best, score); found {
		return form, start
	}
	if score >= certain {
		return Finite, best
	}
	if headline := findHeadline(p); headline > 0 && (score < likely || headline < best && !IsHelper(p.Word(best))) {
		return Headline, headline
	}
	if score >= likely {
		return Finite, best
	}
	if IsGerund(p.Word(start)) && p.Len() > start+1 && !p.Is(start+1, "of", ":") {
		return Gerund, start
	}
	return Fragment, 0
}

// leadingVerb decides whether a clause starts with its verb.
func leadingVerb(p Phrase, start, rival, rivalScore int) (Form, bool) {
	word, next := p.Word(start), p.At(start+1)
	form, found := formOf(word)
	if !found || form.inflection != plain && form.inflection != third || p.Is(start+1, ":", "of") || strings.HasPrefix(next.Text, "/") && p.At(start).Text == strings.ToUpper(word) || rival == start+1 && IsHelper(next.Lower) {
		return Fragment, false
	}
	if compoundNouns.Has(word+" "+Singular(next.Lower)) || p.Len() == 3 && p.Is(2, "option", "button") && !opensObject(next) && !pureVerbs.Has(word) && !p.Is(0, "show", "display", "click", "press", "tap") {
		return Fragment, false
	}
	object := opensObject(next) && !p.Is(start+1, "that") && !Capitalised(next) || p.Is(start+1, "that") && pureVerbs.Has(form.lemma)
	subordinate := rival > 0 && p.Slice(start+1, rival).Has("that", "which", "so", "and", ",", "to", "whether")
	measured := p.Is(start+3, ":") && p.Is(start+4, "<", ">", "≤", "≥", "<=", ">=") && IsNoun(p.At(start+2))
	if !object && (measured || p.Is(start+2, ":") && p.Len() > start+3 || topicNouns.Has(next.Lower)) {
		return Fragment, false
	}
	weight := verbWeight(form.lemma)
	alone := rivalScore < likely || subordinate && !IsHelper(p.Word(rival))
	headline := findHeadline(p)
	switch {
	case object && next.Kind == Word && !IsHelper(p.Word(rival)), object && alone, object && subordinate:
	case weight == pure && (rivalScore < certain || subordinate) && !IsHelper(p.Word(rival)) && (headline < 0 || headline > start+3):
	case adjectives.Has(word):
		return Fragment, false
	case weight >= verbal && alone && (headline < 0 || headline > start+3) && (form.lemma != "support" || !p.Is(start+1, "for")):
	default:
		return Fragment, false
	}
	if form.inflection == third {
		return Predicate, true
	}
	return Imperative, true
}

// How much more often a word is a verb than a noun.
const (
	nominal = 1
	verbal  = 3
	pure    = 5
)

func verbWeight(lemma string) int {
	switch {
	case likelyNouns.Has(lemma):
		return nominal
	case likelyVerbs.Has(lemma):
		return verbal
	}
	return pure
}

func opensObject(token Token) bool {
	return IsDeterminer(token.Lower) || token.Kind == Quoted || token.Kind == Number ||
		IsPronoun(token.Lower) && !strings.HasPrefix(token.Lower, "wh") && token.Lower != "they" && token.Lower != "i"
}

// bestFinite skips the verb of a relative clause, and stops at the first verb
// that is certain.
func bestFinite(p Phrase, start int) (best, bestScore int) {
	relative := false
	for i := start + 1; i < p.Len(); i++ {
		if p.Tokens[i].Nested {
			continue
		}
		word, score := p.Word(i), finiteScore(p, i)
		switch {
		case p.Is(i, "who", "which", "that", "whose", "where") && IsNoun(p.At(i-1)) && bestScore < likely:
			relative = true
		case bestScore >= likely && (conjunctions.Has(word) || p.Is(i, "that", "which", "who", "what", "how", ":", ";")) && (!p.Is(i, "and", "or") || bestScore >= certain-1 || closesClause(p, best, i)):
			return best, bestScore
		case relative && (score >= likely || Lemma(word) != "" && (p.Is(i-1, "who", "which", "that") || p.Is(i-1, "never") && p.Is(i-2, "who", "which", "that"))):
			relative = false
			for IsHelper(p.Word(i)) && (IsAdverb(p.Word(i+1)) || IsVerb(p.Word(i+1))) {
				i++
			}
		case p.Is(i-1, "and", "or") && bestScore < likely && p.Slice(0, i).Has("who", "which", "that"):
		case score >= certain:
			if modal := nearModal(p, i); modal > 0 {
				return modal, certain
			}
			return i, score
		case score > bestScore:
			best, bestScore = i, score
		}
	}
	return best, bestScore
}

// closesClause tells "the gate opens and the lamp is lit" from a subject in two parts.
func closesClause(p Phrase, verb, link int) bool {
	if verb != link-1 || !IsDeterminer(p.Word(link+1)) {
		return false
	}
	rest := ParsePhrase(p.Slice(link+1, link+8))
	return rest.Form == Finite && (rest.Is(rest.Verb, "is", "has") || hasForm(rest.Word(rest.Verb), third))
}

// nearModal finds a modal that shows a seeming verb to be part of the subject:
// "files the user uploads must be scanned".
func nearModal(p Phrase, from int) int {
	if IsHelper(p.Word(from)) {
		return 0
	}
	for i := from + 1; i < p.Len() && !p.At(i).Nested; i++ {
		if conjunctions.Has(p.Word(i)) || IsPronoun(p.Word(i)) || p.Is(i, ",", ";", ":", "that", "how", "why", "—", "-") {
			break
		}
		if p.Is(i, "shall", "must", "should") {
			return i
		}
	}
	return 0
}

func finiteScore(p Phrase, i int) int {
	word := p.Word(i)
	before := i - 1
	for before > 0 && IsAdverb(p.Word(before)) && !p.Is(before, "there") {
		before--
	}
	previous, next := p.At(before), p.At(i+1)
	if IsHelper(word) {
		month := p.At(i).Text == "May" && (IsDeterminer(previous.Lower) || IsPreposition(previous.Lower) || previous.Kind == Number)
		if month || p.Is(before, "to", "a", "the") && p.At(before).Text != "A" || before == 0 && p.Is(0, "a") {
			return 0
		}
		return certain + 1
	}
	if IsPhrasalVerb(p, i) && !IsDeterminer(previous.Lower) && !IsPreposition(previous.Lower) && !commonNouns.Has(previous.Lower) && !likelyNouns.Has(previous.Lower) {
		return certain
	}
	if keepsState(p, i, before) {
		return certain
	}
	subject := IsNoun(previous) || p.Is(before, "over", "under", "above", "below", "more", "less", "up") && p.Is(before-1, "and", "or") || previous.Lower == "will" && IsDeterminer(p.Word(before-1)) || previous.Kind == Number || IsPronoun(previous.Lower) || p.Is(before, ")", "this", "%", ">") ||
		p.Is(before, "in", "out", "up") && IsGerund(p.Word(before-1))
	if !subject || p.At(i).Kind != Word || p.Is(i+1, "of") && !p.Is(i, "consists", "consist") || Capitalised(p.At(i)) && !IsPerson(previous.Lower) {
		return 0
	}
	score := agreementScore(p, i, before)
	if score == 0 {
		return 0
	}
	switch {
	case IsHelper(next.Lower):
		return 0
	case opensObject(next) && next.Lower != "that":
		score += 3
	case next.Text == "" || IsPreposition(next.Lower) || IsAdverb(next.Lower) || IsAdjective(next.Lower):
		score++
	case hasForm(next.Lower, past) && !IsNoun(p.At(i+2)), next.Text == ":", next.Text == ",":
		score -= 2
	}
	if IsPerson(previous.Lower) || IsMachine(previous.Lower) || IsPronoun(previous.Lower) || before < i-1 {
		score += 2
	} else if IsDeterminer(p.Word(0)) && !p.Slice(0, i).hasPreposition() {
		score++
	}
	return score
}

// keepsState finds the verb of "the safe stays shut", whose subject may look like an
// adjective, and whose state like a verb.
func keepsState(p Phrase, i, before int) bool {
	if !p.Is(i, "stays", "remains", "keeps") || !IsNoun(p.At(before)) || isPluralNoun(p.Word(before)) || !IsDeterminer(p.Word(0)) || p.Slice(0, i).hasPreposition() || ParsePhrase(p.Slice(0, i)).Form == Finite {
		return false
	}
	if IsAdjective(p.Word(before)) && (p.Is(i+1, "for") || opensObject(p.At(i+2)) && IsVerb(p.Word(i+1))) {
		return false // "the previous stays show a badge"
	}
	// "The hotel stays booked online are listed" has its verb further on.
	return p.At(i+1).Kind == Word && !p.Is(i+1, "of") && !p.From(i).Has("are", "have", "must", "shall", "should", "can", "will")
}

// agreementScore is 0 where the word's ending does not fit the subject before it.
func agreementScore(p Phrase, i, before int) int {
	word, previous := p.Word(i), p.Word(before)
	plural := func() bool { return IsPlural(p.Slice(0, before+1).String()) }
	if before == 1 && i == p.Len()-1 && p.Is(0, "the") && hasForm(word, third) && verbWeight(Lemma(word)) == pure {
		return pure // "the original expires"
	}
	if IsAdjective(previous) && Head(p.Slice(0, i)) == before && !IsPerson(previous) && (previous != "safe" || verbWeight(Lemma(word)) == nominal) || previous != "1" && p.At(before).Kind == Number && !IsNoun(p.At(before-1)) {
		return 0
	}
	form, known := formOf(word)
	switch {
	case !known:
		if isPluralNoun(word) && !plural() && (IsDeterminer(p.Word(i+1)) && !p.Is(i+1, "that") || IsPerson(previous) && !commonNouns.HasNoun(word)) {
			return nominal
		}
	case form.inflection == third && (!plural() || IsGerund(p.Word(0))):
		return verbWeight(form.lemma)
	case invariants.Has(previous) && previous != "means" && (form.inflection == plain || form.inflection == third):
		return verbWeight(form.lemma)
	case form.inflection == plain && (plural() || previous == "data"):
		if !isPluralNoun(previous) && IsNoun(p.At(before)) && !p.Slice(0, i).Has("and") && verbWeight(form.lemma) < pure && !opensObject(p.At(i+1)) {
			return 0
		}
		return verbWeight(form.lemma)
	case form.inflection == past && p.Is(before, "i", "we", "they", "he", "she", "you") && before == 0:
		return verbal
	case form.inflection == past && opensObject(p.At(i+1)) && p.At(i+1).Kind != Number && (IsPerson(previous) || IsPronoun(previous) || IsMachine(previous)):
		return nominal
	}
	return 0
}

// findHeadline finds the participle or adjective before which "is" was left out.
func findHeadline(p Phrase) int {
	for i := 1; i < p.Len(); i++ {
		word, next := p.Word(i), p.At(i+1)
		before := i - 1
		for before > 0 && IsAdverb(p.Word(before)) {
			before--
		}
		if p.Is(i, "on", "off") && i == p.Len()-1 && i > 1 && IsNoun(p.At(before)) && !IsGerund(p.Word(before)) {
			return i
		}
		if IsPreposition(word) || p.Is(i, ":", ",", "that", "which") || p.At(i).Nested {
			break
		}
		ends := !IsNoun(next) || next.Kind == Quoted || p.Is(i+1, "using")
		if IsNoun(p.At(before)) && !IsAdjective(p.Word(before)) && ends &&
			(IsParticiple(word) && !IsVerb(word) && word != "based" && word != "aged" || adjectives.Has(word) && (next.Text == "" || IsPreposition(next.Lower))) {
			return i
		}
	}
	return -1
}
