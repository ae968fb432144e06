package english

import (
	_ "embed"
	"strings"
)

//go:embed words.txt
var wordData string

var (
	lists         = ReadLists(wordData)
	determiners   = lists.Get("determiners")
	counts        = lists.Get("counts")
	prepositions  = lists.Get("prepositions")
	pronouns      = lists.Get("pronouns")
	conjunctions  = lists.Get("conjunctions")
	auxiliaries   = lists.Get("auxiliaries")
	modals        = lists.Get("modals")
	contractions  = lists.Get("contractions")
	adverbs       = lists.Get("adverbs")
	notAdverbs    = lists.Get("not adverbs")
	adjectives    = lists.Get("adjectives")
	pureVerbs     = lists.Get("verbs")
	likelyVerbs   = lists.Get("verbs that can be nouns")
	likelyNouns   = lists.Get("nouns that can be verbs")
	irregular     = lists.Get("irregular verbs")
	doubling      = lists.Get("verbs that double their last letter")
	stativeVerbs  = lists.Get("stative verbs")
	stateWords    = lists.Get("participles of state")
	people        = lists.Get("people")
	machines      = lists.Get("machines")
	commonNouns   = lists.Get("nouns")
	massNouns     = lists.Get("mass nouns")
	oddPlurals    = lists.Get("irregular plurals")
	singularsInS  = lists.Get("singulars in s")
	invariants    = lists.Get("nouns with one form")
	phrasalVerbs  = lists.Get("verbs with their particle")
	compoundNouns = lists.Get("nouns that start like an order")
	listingVerbs  = lists.Get("verbs before a list")
	names         = lists.Get("names")
	topicNouns    = lists.Get("nouns that a verb can name")
	oppositeVerbs = lists.Get("opposite verbs")
)

// IsDeterminer tells whether a word opens a noun phrase: "the", "each", "their".
func IsDeterminer(word string) bool { return determiners.Has(word) }

// IsPreposition tells whether a word is a preposition.
func IsPreposition(word string) bool { return prepositions.Has(word) }

// IsPronoun tells whether a word stands for a noun phrase.
func IsPronoun(word string) bool { return pronouns.Has(word) }

// IsHelper tells whether a word is a modal or a finite form of be, have or do.
func IsHelper(word string) bool {
	return auxiliaries.Has(word) || modals.Has(word) || contractions.Has(word)
}

// IsFunctionWord tells whether a word has a grammatical job rather than a meaning.
func IsFunctionWord(word string) bool {
	return IsDeterminer(word) || IsPreposition(word) || IsPronoun(word) || IsHelper(word) ||
		conjunctions.Has(word) || adverbs.Has(word) || word == "be" || word == "been" || word == "being"
}

// IsAdverb tells whether a word is an adverb.
func IsAdverb(word string) bool {
	return adverbs.Has(word) || len(word) > 4 && strings.HasSuffix(word, "ly") && !notAdverbs.Has(word) && !strings.Contains(word, "-")
}

// IsAdjective tells whether a word is a listed adjective or ends like one.
func IsAdjective(word string) bool {
	return adjectives.Has(word) || len(word) > 6 && hasSuffix(word, "able", "ible", "ful", "less", "ous") && !IsVerb(word)
}

// IsPerson tells whether a noun names a kind of person.
func IsPerson(word string) bool { return people.HasNoun(word) }

// IsMachine tells whether a noun names software or a device that acts.
func IsMachine(word string) bool {
	return machines.HasNoun(word[strings.LastIndexAny(word, "_-")+1:])
}

// IsThing tells whether a noun is known to name something other than a person.
func IsThing(word string) bool {
	return !IsPerson(word) && (IsMachine(word) || commonNouns.HasNoun(word) || likelyNouns.HasNoun(word))
}

// IsNoun tells whether a token can end a noun phrase.
func IsNoun(token Token) bool {
	word := token.Lower
	return token.Kind == Quoted || token.Kind == Word && !IsFunctionWord(word) && !IsAdverb(word) && !isPossessive(word)
}

func isPossessive(word string) bool { return hasSuffix(word, "'s", "s'") && !contractions.Has(word) }

func isCommon(word string) bool {
	word = strings.TrimSuffix(word, "'s")
	if first, _, found := strings.Cut(word, "-"); found && first != "" {
		return isCommon(first) || first == "non"
	}
	return Lemma(word) != "" || IsPerson(word) || IsMachine(word) || commonNouns.HasNoun(word) || massNouns.Has(word) ||
		IsAdjective(word) || IsAdverb(word) || len(word) > 6 && hasSuffix(Singular(word), "tion", "sion", "ment", "ity", "ness", "ance", "ence", "ive", "ical") ||
		len(word) > 5 && hasSuffix(word, "ers", "ors", "ings", "ants", "ents", "ies", "ures", "ages")
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if word != "" && word[len(word)-1] == suffix[len(suffix)-1] && strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}
