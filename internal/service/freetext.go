package service

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/lazy"
)

// longestFreeText is about a page. A longer text is a document, and has more than requirements.
const longestFreeText = 4 << 10

var (
	// markedUp finds the signs of a format: a list, a heading, a table, Gherkin or data.
	markedUp      = lazy.Regexp(`(?im)^(?:[^\pL\n]|\pL[.)] |(?:given|scenario|feature|acceptance criteria)\b)|[|\t]|<\w+>|[^.!?\n]\n`)
	sentenceBreak = lazy.Regexp(`[.!?]["”]?\s+\p{Lu}`)
	storyOpening  = lazy.Regexp(`(?i)^(?:user )?(?:story\b|as (?:an?|the) )`)
)

// asList makes an item of each sentence of a few plain ones, and leaves any other text as it is. In a
// document's prose, "The link expires after 24 hours" is background; sent on its own, it is what to test.
func asList(text string) string {
	plain := strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	if content := []byte(plain); plain == "" || len(plain) > longestFreeText || markedUp.MatchString(plain) ||
		descriptions.KindOf(content) != descriptions.None || descriptions.IsGraphQL(content) {
		return text
	}
	var list strings.Builder
	for _, sentence := range sentencesOf(plain) {
		if sentence = strings.Join(strings.Fields(sentence), " "); storyOpening.MatchString(sentence) {
			list.WriteString(sentence + "\n")
		} else {
			list.WriteString("- " + sentence + "\n")
		}
	}
	return list.String()
}

// sentencesOf keeps a quotation whole, and a sentence with the one that it continues.
func sentencesOf(text string) (sentences []string) {
	start := 0
	for _, at := range sentenceBreak.FindAllStringIndex(text, -1) {
		end := at[0] + strings.IndexAny(text[at[0]:], " \n\r\f")
		sentence, next := text[start:end], strings.TrimSpace(text[end:])
		inQuotes := (strings.Count(sentence, `"`)+strings.Count(sentence, "“")+strings.Count(sentence, "”"))%2 == 1
		abbreviates := slices.ContainsFunc([]string{"e.g.", "i.e.", " vs."}, func(short string) bool { return strings.HasSuffix(sentence, short) })
		continues := slices.ContainsFunc([]string{"Otherwise", "Else", "Then ", "And ", "If not"}, func(word string) bool { return strings.HasPrefix(next, word) })
		if !inQuotes && !abbreviates && !continues {
			sentences, start = append(sentences, sentence), end
		}
	}
	return append(sentences, text[start:])
}
