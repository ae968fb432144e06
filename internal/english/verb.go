package english

import (
	"strings"
	"sync"
)

type inflection int

const (
	plain inflection = iota
	third
	past
	gerund
)

type verbForm struct {
	lemma      string
	inflection inflection
}

var verbForms = sync.OnceValue(indexVerbs)

func indexVerbs() map[string]verbForm {
	forms := map[string]verbForm{"been": {"be", past}, "being": {"be", gerund}}
	all := []*List{pureVerbs, likelyVerbs, likelyNouns}
	for _, list := range all {
		for _, verb := range list.Entries() {
			forms[Third(verb)] = verbForm{verb, third}
			forms[Participle(verb)] = verbForm{verb, past}
			forms[ingForm(verb)] = verbForm{verb, gerund}
			if simplePast, _, found := strings.Cut(irregular.Value(verb), " "); found {
				forms[simplePast] = verbForm{verb, past}
			}
			if strings.HasSuffix(verb, "el") { // British spelling doubles the l, and American does not.
				forms[verb+"ed"], forms[verb+"ing"] = verbForm{verb, past}, verbForm{verb, gerund}
			}
		}
	}
	for _, list := range all {
		for _, verb := range list.Entries() {
			forms[verb] = verbForm{verb, plain}
		}
	}
	return forms
}

var verbPrefixes = []string{"re-", "auto-", "pre-", "double-", "right-", "long-", "soft-", "un", "re", "de", "pre", "auto"}

// formOf also knows verbs with a prefix, and the British "-ise".
func formOf(word string) (verbForm, bool) {
	if form, found := verbForms()[word]; found || len(word) < 5 {
		return form, found
	}
	if at := strings.LastIndex(word, "is"); at > 2 {
		if form, found := verbForms()[word[:at]+"iz"+word[at+2:]]; found {
			return verbForm{strings.TrimSuffix(form.lemma, "ize") + "ise", form.inflection}, true
		}
	}
	for _, prefix := range verbPrefixes {
		if word[0] == prefix[0] && len(word) > len(prefix)+3 && strings.HasPrefix(word, prefix) {
			if form, found := verbForms()[word[len(prefix):]]; found && !commonNouns.HasNoun(word) {
				return verbForm{prefix + form.lemma, form.inflection}, true
			}
		}
	}
	return verbForm{}, false
}

func hasForm(word string, wanted inflection) bool {
	form, found := formOf(word)
	return found && form.inflection == wanted
}

// Lemma returns the plain form of a known verb, or "".
func Lemma(word string) string {
	form, _ := formOf(word)
	return form.lemma
}

// IsVerb tells whether a word is the plain form of a known verb.
func IsVerb(word string) bool { return hasForm(word, plain) }

// IsGerund tells whether a word is the "-ing" form of a known verb.
func IsGerund(word string) bool { return hasForm(word, gerund) }

// IsParticiple tells whether a word can follow "is" to make a passive.
func IsParticiple(word string) bool {
	form, found := formOf(word)
	if found {
		return form.inflection == past || Participle(form.lemma) == word
	}
	return len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}

// Third returns the form of a verb that goes with "it".
func Third(verb string) string {
	switch {
	case verb == "be":
		return "is"
	case verb == "have":
		return "has"
	case hasSuffix(verb, "s", "x", "z", "ch", "sh", "do", "go", "echo"):
		return verb + "es"
	case endsInConsonantY(verb):
		return verb[:len(verb)-1] + "ies"
	}
	return verb + "s"
}

// Participle returns the form of a verb that goes with "has".
func Participle(verb string) string {
	for _, prefix := range []string{"", "re-", "re", "un"} {
		if rest, found := strings.CutPrefix(verb, prefix); found && irregular.Has(rest) {
			forms := irregular.Value(rest)
			return prefix + forms[strings.LastIndex(forms, " ")+1:]
		}
	}
	switch {
	case strings.HasSuffix(verb, "e"):
		return verb + "d"
	case endsInConsonantY(verb):
		return verb[:len(verb)-1] + "ied"
	}
	return stem(verb) + "ed"
}

func ingForm(verb string) string {
	if len(verb) > 2 && strings.HasSuffix(verb, "e") && !strings.HasSuffix(verb, "ee") {
		return verb[:len(verb)-1] + "ing"
	}
	return stem(verb) + "ing"
}

func stem(verb string) string {
	if doubling.Has(verb) || doubling.Has(strings.TrimPrefix(strings.TrimPrefix(verb, "un"), "re")) {
		return verb + verb[len(verb)-1:]
	}
	return verb
}

func endsInConsonantY(word string) bool {
	return len(word) > 1 && word[len(word)-1] == 'y' && !strings.ContainsRune("aeiou", rune(word[len(word)-2]))
}

// Agree returns the present tense of a verb for a subject.
func Agree(subject, verb string) string {
	if left, right, found := strings.Cut(verb, "/"); found {
		return Agree(subject, left) + "/" + Agree(subject, right)
	}
	switch {
	case subject == "I" && verb == "be":
		return "am"
	case !IsPlural(subject):
		return Third(verb)
	case verb == "be":
		return "are"
	}
	return verb
}
