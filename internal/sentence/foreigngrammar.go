package sentence

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

// grammar is what a language's word file gives once it is worked through.
type grammar struct {
	// verbs are by infinitive.
	verbs map[string]foreignVerb
	// finite holds the forms that make a clause.
	finite map[string]bool
	// forms holds the patterns of each list whose name ends in "forms".
	forms map[string][]*regexp.Regexp
}

// lazyLanguage keeps the reading of a word file out of the program's start.
func lazyLanguage(file string, spaced bool) func() *Language {
	return sync.OnceValue(func() *Language { return newLanguage(file, spaced) })
}

func newLanguage(file string, spaced bool) *Language {
	g := &Language{words: readWords(file), spaced: spaced}
	g.verbLast = g.words["particles"] != nil
	g.grammar = sync.OnceValue(func() grammar {
		read := grammar{forms: map[string][]*regexp.Regexp{}}
		read.verbs, read.finite = g.readVerbs()
		for name, list := range g.words {
			for _, entry := range list.Entries() {
				if strings.HasSuffix(name, " forms") {
					read.forms[name] = append(read.forms[name], regexp.MustCompile("(?i)^"+strings.ReplaceAll(entry, "'", "['’]")+"$"))
				}
			}
		}
		return read
	})
	return g
}

var emptyList = &english.List{}

// list is empty where the language has no use for it.
func (g *Language) list(name string) *english.List {
	if list := g.words[name]; list != nil {
		return list
	}
	return emptyList
}

// slots are named pieces of text: what a pattern caught, or what a phrase takes.
type slots map[string]string

// matches tries the patterns of a list in order. The slot "kind" holds a pattern's value.
func (g *Language) matches(text, list string) []slots {
	var all []slots
	for i, pattern := range g.grammar().forms[list] {
		groups := pattern.FindStringSubmatch(text)
		if groups == nil {
			continue
		}
		found := slots{"kind": g.list(list).Value(g.list(list).Entries()[i])}
		for at, name := range pattern.SubexpNames() {
			if name != "" && groups[at] != "" {
				found[name] = strings.TrimSpace(groups[at])
			}
		}
		all = append(all, found)
	}
	return all
}

var slotMarks = lazy.Regexp(` ?\{\w+\}`)

// fill words a phrase that has "{name}" gaps. It returns "" where the language lacks the phrase.
func (g *Language) fill(phrase string, values slots) string {
	return strings.TrimSpace(slotMarks.ReplaceAllStringFunc(g.list("phrases").Value(phrase), func(mark string) string {
		space, name, _ := strings.Cut(strings.TrimSuffix(mark, "}"), "{")
		if values[name] == "" || strings.HasPrefix(values[name], ",") {
			return values[name]
		}
		return space + values[name]
	}))
}

func plainWord(word string) string {
	return strings.ReplaceAll(strings.ToLower(strings.Trim(word, ",.;:")), "’", "'")
}

// is tells whether one of the lists holds a word.
func (g *Language) is(word string, lists ...string) bool {
	word = plainWord(word)
	return slices.ContainsFunc(lists, func(list string) bool { return slices.Contains(g.list(list).Entries(), word) })
}

var elisionSplitter = strings.NewReplacer("'", "' ", "’", "' ")

// mentions tells whether a text has a word of one of the lists, elided or not.
func (g *Language) mentions(text string, lists ...string) bool {
	return slices.ContainsFunc(strings.Fields(elisionSplitter.Replace(text)), func(word string) bool { return g.is(word, lists...) })
}

// ending finds the longest entry of a list that ends a word.
func (g *Language) ending(word, list string) (entry, value string) {
	word = plainWord(word)
	return g.find(list, func(entry string) bool { return strings.HasSuffix(word, entry) })
}

// after returns what follows the entry of a list that starts a text, and the entry's value.
func (g *Language) after(text, list string) (rest, value string, found bool) {
	entry, value := g.starts(text, list)
	return strings.TrimSpace(text[len(entry):]), value, entry != ""
}

// cutBefore splits a text before its first word, other than the opening one, that starts an entry of a list.
func (g *Language) cutBefore(text, list string) (before, from string) {
	words := wordsOf(text)
	for i := 1; i < len(words); i++ {
		from = strings.Join(words[i:], " ")
		if entry, _ := g.starts(from, list); entry != "" && !strings.HasPrefix(from[len(entry):], "-") {
			return strings.TrimSuffix(strings.Join(words[:i], " "), ","), from
		}
	}
	return text, ""
}

var wordOrAside = lazy.Regexp("(?:\"[^\"]*\"|«[^»]*»|„[^“”]*[“”]|“[^”]*”|`[^`]*`|\\([^)]*\\)|\\S)+")

// wordsOf keeps what stands in quotes or brackets as one word.
func wordsOf(text string) []string { return wordOrAside.FindAllString(text, -1) }

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

func startsLower(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

// elide joins a French word such as "de" or "la" to one that starts with a vowel.
func (g *Language) elide(word, text string) string {
	if short := g.list("elisions").Value(word); short != "" && startsWithVowel(text) {
		return short + text
	}
	return english.Join(word, text)
}

func startsWithVowel(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("aeiouéèêâîôh", unicode.ToLower(first))
}
