package unit

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/sample"
)

// plausibleTexts are by a word of the field's name. The first that applies is taken.
var plausibleTexts = []struct{ words, text string }{
	{"email mail recipient", "ada@example.com"},
	{"url uri link website", "https://example.com"},
	{"phone mobile telephone", "+15555550123"},
	{"password passphrase", "Correct-horse-7"},
	{"date birthday", "2024-01-15"},
	{"zip postcode postal", "12345"},
	{"ip", "192.0.2.1"},
	{"uuid", "123e4567-e89b-42d3-a456-426614174000"},
	{"address street", "1 Main Street"},
	{"currency", "EUR"},
	{"country", "US"},
	{"language locale", "en"},
	{"quantity amount count price total age", "1"},
	{"name", "Example"},
}

func plausibleText(name string) string {
	words := split(name)
	for _, p := range plausibleTexts {
		if slices.ContainsFunc(strings.Fields(p.words), func(word string) bool { return slices.Contains(words, word) }) {
			return p.text
		}
	}
	return "example"
}

func spanOf(entry coverage.Entry, of coverage.Measure) (least, most float64, found bool) {
	least, most = math.Inf(-1), math.Inf(1)
	for _, span := range entry.Spans {
		if span.Of == of {
			least, most, found = *cmp.Or(span.Min, new(least)), *cmp.Or(span.Max, new(most)), true
		}
	}
	return least, most, found
}

// amountFor gives the number that an entry allows, or null where it asks for a text.
func amountFor(entry coverage.Entry) parse.Value {
	if entry.Value != nil {
		return *entry.Value
	}
	least, most, found := spanOf(entry, coverage.Amount)
	if _, _, counted := spanOf(entry, coverage.Characters); counted || !found && entry.Type != coverage.IntegerField && entry.Type != coverage.NumberField {
		return parse.Value{}
	}
	return parse.Number(min(max(1, least), most))
}

// longestChecked is the most characters of a text that is built to be checked.
const longestChecked = 1 << 20

// textFor makes the plainest text that meets an entry.
func textFor(entry coverage.Entry) value {
	named := plausibleText(string(entry.Type) + " " + entry.Field)
	var candidates []value
	for _, option := range entry.Options {
		candidates = append(candidates, value{head: unquoted(option)})
	}
	if least, most, _ := spanOf(entry, coverage.Characters); least != most {
		candidates = append(candidates, value{head: named})
	}
	candidates = append(candidates, built(entry, named), built(entry, ""))
	need := sample.Need{Entry: entry}
	need.Options = nil
	for _, v := range candidates {
		if v.count > longestChecked || need.Check(parse.Text(v.text())) == nil {
			v.doubtful = entry.Unread
			return v
		}
	}
	// The field's rules leave no such text. The length is what the row is about.
	v := built(entry, "")
	if least, most, _ := spanOf(entry, coverage.Characters); least == most {
		v = value{fill: cmp.Or(v.fill, "a"), count: int(least)}
	}
	v.doubtful = v.text() != ""
	return v
}

// classes has a character for each class, those that are also of a wider class first.
var classes = []struct {
	of     coverage.Measure
	sample string
}{{coverage.Uppercase, "A"}, {coverage.Lowercase, "a"}, {coverage.Letters, "a"}, {coverage.Digits, "1"}, {coverage.Specials, "!"}}

// built puts the characters that an entry demands around one that is repeated. It takes the
// form of an email address or a URL where like is one.
func built(entry coverage.Entry, like string) value {
	v := value{head: entry.Prefix, tail: entry.Suffix}
	for _, class := range classes {
		if entry.First == class.of && entry.Prefix == "" && v.head == "" {
			v.head = class.sample
		}
		if entry.Last == class.of && entry.Suffix == "" && v.tail == "" {
			v.tail = class.sample
		}
	}
	for _, class := range classes {
		least, _, _ := spanOf(entry, class.of)
		v.head += strings.Repeat(class.sample, int(min(max(least-sample.Measure(class.of, v.head+v.tail), 0), longestChecked)))
	}
	v.fill = fillerFor(entry)
	if least, most, counted := spanOf(entry, coverage.Words); counted {
		words := int(min(max(least, 1), most))
		if words <= 0 {
			return value{}
		}
		return value{head: v.head, fill: v.fill + " ", count: words - 1, tail: v.fill + v.tail}
	}
	least, most, _ := spanOf(entry, coverage.Characters)
	switch {
	case strings.Contains(like, "@") && v.tail == "":
		v.tail = "@example.com"
	case strings.HasPrefix(like, "https:") && v.head == "":
		v.head = like + "/"
	case strings.HasPrefix(like, "+"):
		v.fill = "1"
	}
	fixed := float64(utf8.RuneCountInString(v.head + v.tail))
	v.count = int(max(min(max(least, fixed+1), most)-fixed, 0))
	if v.head == v.fill {
		v.head, v.count = "", v.count+1
	}
	if v.tail == "@example.com" && v.count > 64 { // Only the domain may be longer.
		return value{head: v.head + strings.Repeat("a", 1+(v.count+1)%2) + "@", fill: "a.", count: (v.count - 1) / 2, tail: "example.com"}
	}
	return v
}

// fillerFor gives a character of which an entry allows any number.
func fillerFor(entry coverage.Entry) string {
	for _, r := range cmp.Or(entry.Alphabet, "aA1!") {
		limited := false
		for _, class := range classes {
			_, most, _ := spanOf(entry, class.of)
			limited = limited || !math.IsInf(most, 1) && sample.Measure(class.of, string(r)) > 0
		}
		if !limited {
			return string(r)
		}
	}
	return "a"
}
