package dom

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	emailAddress = lazy.Regexp(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)
	uuid         = lazy.Regexp(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	longWord     = lazy.Regexp(`[\w+=.-]{6,}`)
	longNumber   = lazy.Regexp(`\d{6,}|\d{4}([ -]\d{4}){2,}`)
	wordPiece    = lazy.Regexp(`[A-Za-z0-9]{12,}`)
	digitRun     = lazy.Regexp(`\d+`)
)

// Mask takes out of a text what may be secret or differ from run to run. The second text that the
// test typed becomes "{typed 2}"; mail addresses, long numbers and random-looking words get a mark too.
// Typed texts of under three characters stay, since they cannot be told from the page's own.
func (p *Page) Mask(text string) string {
	text = maskTyped(text, p.Typed)
	if !strings.ContainsAny(text, "@0123456789") {
		return text
	}
	text = uuid.ReplaceAllString(emailAddress.ReplaceAllString(text, "{email}"), "{token}")
	text = longWord.ReplaceAllStringFunc(text, func(word string) string {
		if slices.ContainsFunc(wordPiece.FindAllString(word, -1), looksRandom) {
			return "{token}"
		}
		return word
	})
	return longNumber.ReplaceAllString(text, "{number}")
}

// looksRandom tells "a81f03c97b2e" from "shippingAddress2".
func looksRandom(word string) bool {
	runs := len(digitRun.FindAllString(word, -1))
	return strings.ContainsFunc(word, unicode.IsLetter) && (runs > 1 || runs == 1 && len(word) >= 24)
}

func maskTyped(text string, typed []string) string {
	const shortest = 3
	var places []int
	for i, value := range typed {
		if value = strings.TrimSpace(value); utf8.RuneCountInString(value) >= shortest && strings.Contains(text, value) {
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return text
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(len(typed[b]), len(typed[a])) })
	var masked strings.Builder
	for at := 0; at < len(text); {
		found := slices.IndexFunc(places, func(i int) bool { return standsAt(text, at, strings.TrimSpace(typed[i])) })
		if found < 0 {
			masked.WriteByte(text[at])
			at++
			continue
		}
		masked.WriteString("{typed " + strconv.Itoa(places[found]+1) + "}")
		at += len(strings.TrimSpace(typed[places[found]]))
	}
	return masked.String()
}

// standsAt tells whether a value stands at an offset, and not as part of a longer word.
func standsAt(text string, at int, value string) bool {
	if !strings.HasPrefix(text[at:], value) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at+len(value):])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	const surelyItself = 8
	return len(value) >= surelyItself || !inWord(before) && !inWord(after)
}
