package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
)

// fit says how well a name in a step matches one on the page.
type fit int

const (
	noFit fit = iota
	// wider has a general word more than the page's: "phone number" for "Phone".
	wider
	// narrower has some of the page's words: "terms" for "I accept the terms".
	narrower
	sameWords
	sameText
)

var (
	camelHump = lazy.Regexp(`(\p{Ll})(\p{Lu})`)
	wordRun   = lazy.Regexp(`[\pL\pN]+`)
	// synonyms are replaced in a text of lower-case words with single spaces.
	synonyms = []struct {
		words *lazy.Pattern
		means string
	}{
		{lazy.Regexp(`\b(?:sign|log) ?(?:in|on)\b`), "signin"},
		{lazy.Regexp(`\b(?:sign|log) ?(?:out|off)\b`), "signout"},
		{lazy.Regexp(`\bsign ?up\b|\bregist(?:er|ration)\b|\bcreate (?:(?:an?|the|my|your|their|new) )*account\b|\baccount creation\b`), "signup"},
		{lazy.Regexp(`\bcheck out\b`), "checkout"},
		{lazy.Regexp(`\be mail\b`), "email"},
		{lazy.Regexp(`\buser name\b`), "username"},
		{lazy.Regexp(`\b(?:shopping )?(?:basket|cart)\b|\bshopping bag\b`), "cart"},
		{lazy.Regexp(`\b(?:zip|postal|post) ?code\b|\bzip\b`), "postcode"},
		{lazy.Regexp(`\btelephone\b`), "phone"},
		{lazy.Regexp(`\bqty\b`), "quantity"},
		{lazy.Regexp(`\b(?:confirmation|repeat|retype)\b`), "confirm"},
		{lazy.Regexp(`\bcatalogue\b`), "catalog"},
		{lazy.Regexp(`\bhomepage\b`), "home"},
	}
	fillers      = strings.Fields("the a an your my their his her our its this that of to for and s i required optional")
	generalWords = strings.Fields("number address code name method type option value text date choice selection amount setting preference term query list")
)

// wordsOf gives the words that tell a name from others, in their singular and with one word for each meaning.
func wordsOf(name string) []string {
	text := strings.Join(wordRun.FindAllString(strings.ToLower(camelHump.ReplaceAllString(name, "$1 $2")), -1), " ")
	for _, synonym := range synonyms {
		text = synonym.words.ReplaceAllString(text, synonym.means)
	}
	var words []string
	for word := range strings.FieldsSeq(text) {
		if !slices.Contains(fillers, word) {
			words = append(words, english.Singular(word))
		}
	}
	return words
}

func shared(words, others []string) int { return len(words) - len(lists.Without(words, others)) }

// fitOf gives the best fit of a step's name among the names of one element.
func fitOf(wanted string, names ...string) fit {
	best, want := noFit, wordsOf(wanted)
	for _, name := range names {
		have := wordsOf(name)
		missing, extra := lists.Without(want, have), lists.Without(have, want)
		switch {
		case name != "" && strings.EqualFold(strings.Trim(name, " *:"), strings.TrimSpace(wanted)):
			return sameText
		case len(want) == 0 || len(have) == 0:
		case len(missing)+len(extra) == 0:
			best = max(best, sameWords)
		case len(missing) == 0:
			best = max(best, narrower)
		case len(extra) == 0 && len(lists.Without(missing, generalWords)) == 0:
			best = max(best, wider)
		}
	}
	return best
}
