package claim

import (
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

// foreignStem is how many letters of a word stand for all of its forms.
const foreignStem = 5

// germanInfix is what sets "angemeldet" and "anzumelden" apart from "anmelden".
var germanInfix = lazy.Regexp(`^(an|ab|auf|aus|ein|zu|vor|nach|frei|weiter|hinzu|)(?:ge|zu)(\pL{5,})$`)

// readForeign has no grammar to go by, so a step is one clause: the starts of its
// longer words, its numbers, its quotations and its negations.
func readForeign(text string) []clause {
	c := clause{lists: true}
	p := english.Split(spacedDigits(text))
	for i := 0; i < p.Len(); {
		token := p.At(i)
		found, end := readAmount(p, i, true)
		switch {
		case end > i && !found.spelled:
			c.amounts, i = append(c.amounts, found.amount), end
			continue
		case token.Kind == english.Quoted:
			c.quotes = append(c.quotes, unquoted(token.Text))
			c.messages = c.quotes
		case lists.Get("foreign negations").Has(token.Lower):
			c.negated = !c.negated
		case token.Kind == english.Word && strings.ContainsFunc(token.Lower, isUnspaced):
			c.addUnspaced(token.Lower)
		case token.Kind == english.Word:
			c.addForeignWord(token.Lower, p.At(i-1).Kind == english.Number)
		}
		i++
	}
	return []clause{c}
}

func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// spacedDigits sets numbers apart in the scripts that put no space between words.
func spacedDigits(text string) string {
	var spaced strings.Builder
	var previous rune
	for _, r := range text {
		if r >= '０' && r <= '９' {
			r += '0' - '０'
		}
		if unicode.IsDigit(r) && isUnspaced(previous) || isUnspaced(r) && unicode.IsDigit(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

// verdictIn finds a word for taking or refusing, by a test of each listed one.
func verdictIn(found func(entry string) bool) (term, bool) {
	for _, name := range []string{"foreign synonyms", "foreign opposites"} {
		for _, entry := range lists.Get(name).Entries() {
			if found(entry) {
				return term{word: entry, stem: stem(lists.Get(name).Value(entry)), opposite: name == "foreign opposites"}, true
			}
		}
	}
	return term{}, false
}

func (c *clause) addForeignWord(word string, unit bool) {
	word = strings.TrimRight(word, "'") // A stray closing mark follows no elided word.
	word = word[strings.LastIndex(word, "'")+1:]
	letters := []rune(germanInfix.ReplaceAllString(word, "$1$2"))
	if verdict, found := verdictIn(func(entry string) bool { return strings.HasPrefix(word, entry) }); found {
		c.terms = append(c.terms, verdict)
	} else if len(letters) > 2 && !lists.Get("foreign fillers").Has(word) || unit {
		c.terms = append(c.terms, term{word: word, stem: string(letters[:min(len(letters), foreignStem)]), unit: unit})
	}
}

// addUnspaced takes each character that carries meaning for a word.
func (c *clause) addUnspaced(run string) {
	for {
		verdict, found := verdictIn(func(entry string) bool { return strings.Contains(run, entry) })
		if !found {
			break
		}
		c.terms, run = append(c.terms, verdict), strings.Replace(run, verdict.word, " ", 1)
	}
	for _, negation := range lists.Get("unspaced negations").Entries() {
		c.negated = c.negated != (strings.Count(run, negation)%2 == 1)
		run = strings.ReplaceAll(run, negation, " ")
	}
	for _, filler := range lists.Get("unspaced fillers").Entries() {
		run = strings.ReplaceAll(run, filler, " ")
	}
	for _, r := range run {
		if unicode.IsLetter(r) && !unicode.Is(unicode.Hiragana, r) {
			c.terms = append(c.terms, term{word: string(r), stem: string(r)})
		}
	}
}
