package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Conjoin joins clauses with "and", and states a subject that they share once.
func Conjoin(clauses []string) string {
	shortened := make([]string, len(clauses))
	previous := ""
	for i, text := range clauses {
		c := Parse(text)
		shortened[i] = text
		if c.Form == Finite && c.Subject() == previous && !c.Is(0, "there") {
			shortened[i] = c.From(c.subject().Len()).String()
		}
		previous = c.Subject()
	}
	return series(shortened, "and")
}

// Alternatives joins words as "A, B or C".
func Alternatives(words []string) string { return series(words, "or") }

func series(words []string, link string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return Join(strings.Join(words[:last], ", "), link, words[last])
}

// LowerFirst starts a label in lower case, unless its first word has further capitals.
func LowerFirst(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text[size:], " "); word == "" || word != strings.ToLower(word) {
		return text
	}
	return string(unicode.ToLower(first)) + text[size:]
}

// Mentioned makes a clause's subject definite where an earlier clause has the same.
func Mentioned(clause, earlier string) string {
	p := Split(clause).Trim()
	if !p.Is(0, "a", "an") {
		return clause
	}
	if c := ParsePhrase(p); c.HasVerb() && Bare(c.Subject()) == Bare(Parse(earlier).Subject()) {
		return c.Replace(0, 1, "the")
	}
	return clause
}
