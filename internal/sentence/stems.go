package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
)

// Stemmed is a text's words, cut so that their forms compare equal: "cancels",
// "cancelled" and "cancellation". A space stands before and after each.
type Stemmed string

var (
	derivations   = []string{"ation", "ment", "ing", "ion", "ed", "al", "y", "e"}
	nounsOfVerbs  = valueWords.Get("nouns of verbs")
	recordingVerb = valueWords.Get("verbs that record a thing")
)

// Stems reduces a text to the stems of its words, without articles and helpers.
func Stems(text string) Stemmed {
	stems := append(make([]byte, 0, 128), ' ')
	for word := range strings.FieldsSeq(english.Key(Spaced(text))) {
		stems = append(append(stems, stem(word)...), ' ')
	}
	return Stemmed(stems)
}

func stem(word string) string {
	if kin := nounsOfVerbs.Value(word); kin != "" {
		word = kin
	}
	for _, suffix := range derivations {
		if rest, found := strings.CutSuffix(word, suffix); found && (len(rest) >= 4 || english.IsVerb(rest)) {
			word = rest
			break
		}
	}
	if n := len(word); n > 4 && word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z' {
		word = word[:n-1]
	}
	return strings.TrimSuffix(word, "at") // "activate" and "activation"
}

// Spaced writes a name from code as words: "deliveryNote" and "delivery_note" give "delivery note".
func Spaced(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r == '_' || r == utf8.RuneError || unicode.IsUpper(r) }) {
		return name
	}
	var spaced strings.Builder
	letters := []rune(strings.ReplaceAll(name, "_", " "))
	for i, r := range letters {
		if i > 1 && unicode.IsLower(letters[i-1]) && unicode.IsUpper(r) && i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			spaced.WriteByte(' ')
			r = unicode.ToLower(r)
		}
		spaced.WriteRune(r)
	}
	return spaced.String()
}

// Terms lists the stems that say what a text is about, each once. People, machines,
// numbers and the words of any rule are left out.
func Terms(text string) []string {
	var terms []string
	for word := range strings.FieldsSeq(english.Key(Spaced(text))) {
		general := english.IsFunctionWord(word) || english.IsPerson(word) || english.IsMachine(word) || valueWords.Get("words of any rule").Has(word)
		if term := stem(word); !general && unicode.IsLetter([]rune(word)[0]) && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// Index gives the place of a name, or -1.
func (s Stemmed) Index(name string) int {
	stems := Stems(name)
	if stems == " " {
		return -1
	}
	return strings.Index(string(s), string(stems))
}

// Longest gives the longest of the names that the text holds, or "".
func (s Stemmed) Longest(names []string) string {
	longest := ""
	for _, name := range names {
		if len(name) > len(longest) && s.Index(name) >= 0 {
			longest = name
		}
	}
	return longest
}

// Count tells how many of the terms the text holds.
func (s Stemmed) Count(terms []string) int {
	count := 0
	for _, term := range terms {
		if strings.Contains(string(s), " "+term+" ") {
			count++
		}
	}
	return count
}

// HasAll tells whether the text holds each word of a phrase, in any order.
func (s Stemmed) HasAll(phrase string) bool {
	words := strings.Fields(string(Stems(phrase)))
	return len(words) > 0 && s.Count(words) == len(words)
}

// Records tells whether the text has someone enter or change a thing of one of the
// names: "creates a new account".
func (s Stemmed) Records(names []string) bool {
	for _, name := range names {
		thing := string(Stems(name))
		if thing == " " || !strings.Contains(string(s), thing) {
			continue
		}
		for _, verb := range recordingVerb.Entries() {
			if verb = strings.TrimSuffix(string(Stems(verb)), " "); strings.Contains(string(s), verb+thing) || strings.Contains(string(s), verb+" new"+thing) {
				return true
			}
		}
	}
	return false
}
