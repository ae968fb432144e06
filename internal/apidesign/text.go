package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

func (o *operation) probeText(n node) {
	o.probeLengths(n)
	o.probePattern(n)
	for _, miss := range formatMisses[n.flat.Format] {
		o.try(n, probe{name: miss.name, values: jsonvalue.Texts(miss.text), outcome: Refused, rule: "format", deep: miss.deep})
	}
	o.probeMoment(n)
	if n.flat.Format == "email" {
		o.accept(n, probe{name: "with a plus and a subdomain", values: jsonvalue.Texts("ada+${unique}@mail.example.com")})
	}
	if len(n.flat.Patterns) == 0 && n.flat.Format == "" && o.mayAccept(n) {
		o.probeOddText(n)
	}
}

func (o *operation) probeLengths(n node) {
	f := n.flat
	sized := func(length int, outcome Outcome, rule string, assumed, deep bool) {
		p := probe{
			name: "of " + words.Count(length, "character"), values: apisample.OfLength(f, n.name, length),
			outcome: outcome, rule: rule, number: new(float64(length)), technique: Boundary, assumed: assumed, deep: deep,
		}
		if length == 0 {
			p.name = "that is empty"
		}
		if outcome == Accepted && !o.sampler.Knows(f) || outcome == Accepted && strings.Contains(p.values[0].Text, "@") && length > longestAddress {
			return
		}
		// A pattern or a format often fixes the length too, and then has the near misses.
		if len(f.Patterns) > 0 || f.Format != "" {
			_ = outcome == Refused && o.try(n, p) || outcome == Accepted && o.accept(n, p)
			return
		}
		o.demand(n, p)
	}
	wide := func(alphabet, name string, length int, outcome Outcome, rule string, assumed bool) {
		if length > 0 && (outcome == Refused || !apisample.IsCoded(n.name, f) && o.mayAccept(n) && o.sampler.Knows(f)) {
			o.try(n, probe{
				name: "of " + words.Count(length, name), values: jsonvalue.Texts(apisample.Run(alphabet, length)),
				outcome: outcome, rule: rule, number: new(float64(length)), technique: Boundary, assumed: assumed,
			})
		}
	}
	if least := f.Length.Min; least > 0 && least < apisample.LongestText {
		sized(least, Accepted, "", f.AssumedMin, false)
		sized(least-1, Refused, "minLength", f.AssumedMin, false)
		wide("accents", "multi-byte character", least-1, Refused, "minLength", f.AssumedMin)
	}
	switch most := f.Length.Max; {
	case most == nil:
	case *most >= apisample.LongestText || n.parameter != nil && *most >= longestInURL:
		o.leave(gapHuge, n.position, "the greatest length of "+o.where(n))
	default:
		if *most != f.Length.Min {
			sized(*most, Accepted, "", f.AssumedMax, false)
		}
		if *most-1 > f.Length.Min {
			sized(*most-1, Accepted, "", f.AssumedMax, true)
		}
		wide("accents", "multi-byte character", *most, Accepted, "", f.AssumedMax)
		wide("emoji", "four-byte character", *most, Accepted, "", f.AssumedMax)
		sized(*most+1, Refused, "maxLength", f.AssumedMax, false)
	}
}

// longestAddress is what the mail standard allows, whatever a schema says.
const longestAddress = 254

// probePattern derives near misses from a match. Each that the pattern takes after all is dropped.
// Dialects differ on a final line break, so that one is for the exhaustive level.
func (o *operation) probePattern(n node) {
	usual, found := o.literal(n)
	if len(n.flat.Patterns) == 0 || !found || usual.Text == "" {
		return
	}
	text, made := []rune(usual.Text), false
	last, middle := len(text)-1, len(text)/2
	with := func(at int, r rune) string { return string(slices.Replace(slices.Clone(text), at, at+1, r)) }
	for _, miss := range []struct {
		name  string
		texts []string
	}{
		{"with something before its pattern", []string{"!" + usual.Text, "x" + usual.Text}},
		{"with something after its pattern", []string{usual.Text + "!", usual.Text + "x"}},
		{"with a line break after its pattern", []string{usual.Text + "\n"}},
		{"with a wrong character inside", []string{with(middle, 'x'), with(middle, '!'), with(middle, ' ')}},
		{"in the wrong case", []string{words.SwapCase(usual.Text)}},
		{"one character short of its pattern", []string{string(text[:last])}},
		{"one character past its pattern", []string{usual.Text + string(text[last])}},
	} {
		for i, text := range miss.texts {
			miss.texts[i] = placeholder.EscapeText(text)
		}
		made = o.try(n, probe{name: miss.name, values: jsonvalue.Texts(miss.texts...), outcome: Refused, rule: "pattern", deep: strings.HasSuffix(miss.texts[0], "\n")}) || made
	}
	if !made && o.set.Pattern(n.flat.Patterns[0]) != nil {
		o.demand(n, probe{name: "off its pattern", values: jsonvalue.Texts("!", "?? ??", "plain text", "12345", " ", ""), outcome: Refused, rule: "pattern"})
	}
	o.probePatternEnds(n)
}

// probePatternEnds tries the shortest and the longest match, where the pattern alone sets them.
func (o *operation) probePatternEnds(n node) {
	if n.flat.Length.Max != nil || n.flat.Length.Min > 0 || n.flat.Format != "" {
		return
	}
	shortest, longest, bounded := apisample.MatchLengths(n.flat.Patterns[0])
	if !bounded || shortest == longest {
		return
	}
	for _, length := range []int{shortest, longest} {
		if length > 0 {
			o.accept(n, probe{name: "of " + words.Count(length, "character"), values: apisample.OfLength(n.flat, n.name, length), number: new(float64(length)), technique: Boundary})
		}
	}
	for _, length := range []int{shortest - 1, longest + 1} {
		if text := apisample.NearMatch(n.flat.Patterns[0], length); length > 0 {
			o.try(n, probe{name: "of " + words.Count(length, "character"), values: jsonvalue.Texts(text), outcome: Refused, rule: "pattern", number: new(float64(length)), technique: Boundary})
		}
	}
}

type formatMiss struct {
	name, text string
	deep       bool
}

var formatMisses = map[string][]formatMiss{
	"date": {
		{name: "that is no date", text: "15/06/2090"}, {name: "on a day that does not exist", text: "2090-02-30"},
		{name: "with a time", text: "${today+7d}T12:00:00Z"},
	},
	"date-time": {
		{name: "that is no time", text: "next week"}, {name: "on a day that does not exist", text: "2090-02-30T12:00:00Z"},
		{name: "without its time", text: "${today+7d}"}, {name: "without a time zone", text: "${today+7d}T12:00:00"},
	},
	"email": {
		{name: "without an @", text: "ada.${unique}.example.com"}, {name: "without a domain", text: "ada.${unique}@"},
		{name: "without a local part", text: "@example.com", deep: true}, {name: "with a space", text: "ada ${unique}@example.com", deep: true},
	},
	"uuid": {
		{name: "that is no UUID", text: "not-a-uuid"}, {name: "one digit short", text: "3f2b8c1e-5d4a-4e7b-a9c0-12345678901", deep: true},
	},
	"uri":      {{name: "that is no URI", text: "not a link"}, {name: "without a scheme", text: "example.com/one", deep: true}},
	"url":      {{name: "that is no URL", text: "not a link"}},
	"hostname": {{name: "that is no host name", text: "no host!.example.com"}},
	"ipv4":     {{name: "with a part above 255", text: "192.0.2.256"}},
	"ipv6":     {{name: "that is no IPv6 address", text: "2001:db8:::1"}},
	"byte":     {{name: "that is not base64", text: "not base64!"}},
}

var notBlank = lazy.Regexp(`(?i)(not|cannot|never) (be )?(blank|only (white ?)?space)|non-blank`)

// probeOddText sends what people do type, and code often does not expect.
func (o *operation) probeOddText(n node) {
	f := n.flat
	prose := apisample.IsProse(n.name, f)
	if prose && n.parameter == nil {
		o.try(n, probe{name: "with quotes and accents", values: jsonvalue.Texts(`O'Brien "Søn" 日本 ${unique}`, "O'Søn")})
	}
	if f.Length.Min == 0 {
		// Where its neighbours have a least length, the author has thought about this one's.
		meant := prose && !n.required && f.Default == nil && slices.ContainsFunc(n.siblings, func(p parse.Property) bool { return o.set.Flat(p.Schema).Length.Min == 1 })
		o.try(n, probe{name: "that is empty", values: jsonvalue.Texts(""), outcome: map[bool]Outcome{true: Accepted, false: Handled}[meant]})
	}
	deep := !prose && n.parameter == nil
	if spaces := jsonvalue.Text(strings.Repeat(" ", min(max(f.Length.Min, 1), 20))); notBlank.MatchString(f.Description) && o.sendable(n, spaces) {
		o.addRow(n, probe{name: "of only spaces", outcome: Refused, assumed: true}, spaces)
	} else {
		o.try(n, probe{name: "of only spaces", values: one(spaces), outcome: Handled, deep: deep})
	}
	o.try(n, probe{name: "with signs that code treats specially", values: jsonvalue.Texts(`it's 100% \ [(*?`, `%'[`), outcome: Handled, deep: deep})
	o.try(n, probe{name: "with a NUL and an emoji", values: jsonvalue.Texts("a\x00b😀 ${unique}", "\x00😀"), outcome: Handled, deep: deep})
	if f.Length.Max == nil {
		o.try(n, probe{name: "that is very long", values: jsonvalue.Texts("${letters(10000)}", "${letters(2000)}"), outcome: Handled, deep: deep})
	}
}
