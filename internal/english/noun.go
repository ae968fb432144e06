package english

import (
	"strings"

	"github.com/qagen/qagen/internal/recent"
)

// Singular returns the singular of a noun, and any other word unchanged.
func Singular(noun string) string {
	lower := strings.ToLower(noun)
	switch {
	case oddPlurals.Has(lower):
		return oddPlurals.Value(lower)
	case len(noun) < 3 || !strings.HasSuffix(noun, "s") || singularsInS.Has(lower) || invariants.Has(lower) || hasSuffix(noun, "ss", "us", "sis", "itis", "'s"):
		return noun
	case strings.HasSuffix(noun, "ies") && len(noun) > 4:
		return noun[:len(noun)-3] + "y"
	case hasSuffix(noun, "sses", "xes", "ches", "shes"):
		return noun[:len(noun)-2]
	}
	return noun[:len(noun)-1]
}

// Plural returns the plural of a singular noun.
func Plural(noun string) string {
	for _, plural := range oddPlurals.Entries() {
		if oddPlurals.Value(plural) == noun {
			return plural
		}
	}
	if isPluralNoun(noun) || massNouns.Has(noun) || invariants.Has(noun) {
		return noun
	}
	return Third(noun)
}

func isPluralNoun(word string) bool { return Singular(word) != word || word == "staff" }

// Head finds the noun that a noun phrase is about: "list" in "the full list of
// users". It returns -1 for an empty phrase.
func Head(p Phrase) int {
	for i := 1; i < p.Len(); i++ {
		word, afterNoun := p.Word(i), IsNoun(p.At(i-1)) && !IsAdjective(p.Word(i-1))
		next := p.At(i + 1)
		trailing := !IsNoun(next) || isPluralNoun(p.Word(i-1))
		switch {
		case p.At(i).Nested, p.Is(i, ",", "that", "which", "who", "whose", "where"), IsPreposition(word):
			return i - 1
		case afterNoun && (IsDeterminer(word) || IsPronoun(word) || IsAdverb(word) || p.Is(i+1, "than")):
			return i - 1
		case afterNoun && IsGerund(word) && (isPluralNoun(p.Word(i-1)) || next.Kind == Number):
			return i - 1
		case afterNoun && trailing && (hasForm(word, past) || IsAdjective(word) || IsGerund(word) && IsDeterminer(next.Lower)):
			return i - 1
		}
	}
	return p.Len() - 1
}

// HeadWord returns the [Head] of a noun phrase in lower case.
func HeadWord(text string) string {
	p := Split(text)
	return p.Word(Head(p))
}

// IsPlural tells whether a subject takes "are" or "am" rather than "is".
func IsPlural(subject string) bool { return recentPlurals.Of(subject, isPluralSubject) }

var recentPlurals recent.Results[bool]

func isPluralSubject(subject string) bool {
	p := Split(subject)
	head := Head(p)
	switch {
	case p.Is(0, "i", "we", "you", "they", "these", "those", "both"):
		return true
	case p.Is(0, "each", "every", "one") || IsGerund(p.Word(0)) && IsDeterminer(p.Word(1)):
		return false
	case p.Is(head, "all", "some", "any", "most") && p.Is(head+1, "of"):
		return IsPlural(p.From(head + 2).String())
	case p.Is(0, "at", "up", "more", "fewer", "less") && head < p.Len()-1:
		return IsPlural(p.From(head + 2).String())
	case p.Slice(0, head).Has("and") || p.Is(head+1, ",") && p.Has("and"):
		return true
	case invariants.Has(p.Word(head)):
		several := p.Is(0, "all", "some", "several", "multiple", "other", "such")
		return several || head > 0 && !IsDeterminer(p.Word(0)) && !isPossessive(p.Word(head-1)) && !p.Is(0, "1")
	}
	return p.At(head).Kind == Word && isPluralNoun(p.At(head).Text)
}

// Bare drops the determiners from the front of a noun phrase.
func Bare(text string) string { return recentBare.Of(text, withoutDeterminers) }

var recentBare recent.Results[string]

func withoutDeterminers(text string) string {
	p := Split(text)
	for p.Len() > 1 && (IsDeterminer(p.Word(0)) && !p.Is(0, "another", "other") || p.Is(0, "only")) {
		if p = p.From(1); p.Len() > 1 && p.Is(0, "of") { // "each of the files"
			p = p.From(1)
		}
	}
	return Lower(p.String())
}

// Definite makes a noun phrase refer to something already known: "the order".
func Definite(text string) string { return recentDefinite.Of(text, madeDefinite) }

var recentDefinite recent.Results[string]

func madeDefinite(text string) string {
	p := Split(Lower(text))
	first := p.At(0)
	switch {
	case picksFromGroup(p):
		return p.String()
	case p.Is(0, "a", "an", "each", "every", "any"):
		return p.Replace(0, 1, "the")
	case first.Kind == Quoted && p.Len() > 1 && IsNoun(p.At(1)):
	case first.Kind != Word, IsDeterminer(first.Lower), IsPronoun(first.Lower), p.Len() == 1 && !isCommon(first.Lower) && first.Text != first.Lower:
		return p.String()
	}
	return Join("the", p.String())
}

// picksFromGroup tells "one of the pages" and "each of them", which take no article.
func picksFromGroup(p Phrase) bool {
	return p.Is(1, "of") && (IsDeterminer(p.Word(0)) || counts.Has(p.Word(0)))
}

// Indefinite makes a noun phrase refer to any one of its kind: "an order".
func Indefinite(text string) string {
	p := Split(Bare(text))
	head := Head(p)
	if head < 0 || p.At(0).Kind != Word || IsPronoun(p.Word(0)) || IsDeterminer(p.Word(0)) || picksFromGroup(p) || massNouns.Has(p.Word(head)) {
		return p.String()
	}
	if p.Word(head) == "staff" {
		return Indefinite(p.Replace(head, head+1, "staff member"))
	}
	singular := p.Replace(head, head+1, Singular(p.At(head).Text))
	return Join(article(Split(singular).At(0)), singular)
}

func article(first Token) string {
	spelled := len(first.Text) > 1 && len(first.Text) < 5 && first.Text == strings.ToUpper(first.Text)
	for _, prefix := range []string{"use", "usa", "uni", "uti", "eu", "one"} {
		if strings.HasPrefix(first.Lower, prefix) {
			return "a"
		}
	}
	switch {
	case spelled && strings.ContainsRune("AEFHILMNORSX", rune(first.Text[0])) && !strings.ContainsAny(first.Text[1:2], "AEIOU"):
		return "an"
	case spelled && first.Text[0] == 'U':
		return "a"
	case first.Lower != "" && strings.ContainsRune("aeiou", rune(first.Lower[0])), strings.HasPrefix(first.Lower, "hour"):
		return "an"
	}
	return "a"
}

// Key reduces text to its content words in their plain forms, so that two
// wordings of one thing compare equal.
func Key(text string) string { return recentKeys.Of(text, keyOf) }

var recentKeys recent.Results[string]

func keyOf(text string) string {
	key := make([]byte, 0, 2*keyRoom)
	for _, token := range Split(text).Tokens {
		word := token.Lower
		if token.Kind == Symbol && !strings.ContainsAny(word, "<>=≤≥%$€£+") || IsDeterminer(word) && word != "no" || word == "be" || auxiliaries.Has(word) || modals.Has(word) && modals.Value(word) == "must" {
			continue
		}
		if len(key) > 0 {
			key = append(key, ' ')
		}
		if lemma := Lemma(word); lemma != "" {
			key = append(key, lemma...)
		} else {
			key = append(key, Singular(word)...)
		}
	}
	return string(key)
}
