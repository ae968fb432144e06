package ground

import (
	"regexp"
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

// best gives the items with the highest score above zero.
func best[T any, S ~int](items []T, score func(T) S) []T {
	var found []T
	var top S
	for _, item := range items {
		switch s := score(item); {
		case s > top:
			found, top = []T{item}, s
		case s == top && s > 0:
			found = append(found, item)
		}
	}
	return found
}

// preferring keeps the items with a quality, if any has it.
func preferring[T any](items []T, has func(T) bool) []T {
	if kept := those(items, has); len(kept) > 0 {
		return kept
	}
	return items
}

func those[T any](items []T, has func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !has(item) })
}

var phrasePart = lazy.Regexp(`\d+(?:,\d{3})*(?:\.\d+)?|\s+|[^\d\s]+`)

// hasPhrase compares as the helper "phrase" of the generated tests does: whole words in any case, and numbers by their value.
func hasPhrase(text, phrase string) bool {
	var expression strings.Builder
	parts := phrasePart.FindAllString(strings.TrimSpace(phrase), -1)
	for i, part := range parts {
		switch first := part[0]; {
		case strings.TrimSpace(part) == "":
			expression.WriteString(`[\s\x{a0}]+`)
		case first >= '0' && first <= '9':
			whole, fraction, _ := strings.Cut(strings.ReplaceAll(part, ",", ""), ".")
			if i == 0 {
				expression.WriteString(`(?:^[.,]?|[^\w.,]|\D[.,])`)
			}
			expression.WriteString(strings.Join(strings.Split(whole, ""), ",?"))
			if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
				expression.WriteString(`\.` + fraction + `0*`)
			} else {
				expression.WriteString(`(?:\.0+)?`)
			}
			if i == len(parts)-1 {
				expression.WriteString(`(?:[.,]?$|[^\d.,]|[.,]\D)`)
			}
		default:
			if i == 0 && startsWord.MatchString(part) {
				expression.WriteString(`\b`)
			}
			expression.WriteString(apostrophe.ReplaceAllString(regexp.QuoteMeta(part), `['’]`))
			if i == len(parts)-1 && endsWord.MatchString(part) {
				expression.WriteString(`\b`)
			}
		}
	}
	found, err := regexp.MatchString("(?i)"+expression.String(), text)
	return len(parts) > 0 && err == nil && found
}

var (
	startsWord = lazy.Regexp(`^\w`)
	endsWord   = lazy.Regexp(`[a-zA-Z]$`)
	apostrophe = lazy.Regexp(`['’]`)
)
