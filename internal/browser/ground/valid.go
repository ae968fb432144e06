package ground

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	consent       = lazy.Regexp(`(?i)\b(?:terms|agree|accept|consent|privacy|conditions|rules)\b`)
	optionalLabel = lazy.Regexp(`(?i)\boptional\b`)
	example       = lazy.Regexp(`(?i)(?:e\.g\.|for example|such as|like),? ([^\s,;)]*\d[^\s,;)]*)`)
)

// needed gives the fields of a form that must have a value. Where the form marks none, that is all which look necessary.
func (t *trip) needed(f form) []*node {
	isMarked := func(n *node) bool { return n.Field.Required || strings.HasSuffix(n.Label, "*") }
	marksSome := slices.ContainsFunc(f.fields, isMarked)
	var fields []*node
	for _, n := range f.fields {
		isNeeded := isMarked(n) || names(t.facts.required, n) && !f.isSearch() || repeats(n, f) != nil
		switch {
		case n.Disabled || n.Field.ReadOnly || slices.ContainsFunc(fields, func(other *node) bool { return fieldKey(other) == fieldKey(n) }):
			continue
		case isNeeded:
		case isTickable(n) && !isRadio(n):
			isNeeded = consent.MatchString(n.Name) && !strings.Contains(strings.ToLower(n.Name), "market")
		default:
			sends := f.button != nil && !f.isSearch() && !strings.Contains(strings.ToLower(f.button.Name), "filter")
			isNeeded = sends && (!marksSome || isPassword(n)) && !isCode(n) && n.Field.Type != "file" &&
				!optionalLabel.MatchString(n.Name+" "+n.Field.Placeholder) && !names(t.facts.optional, n)
		}
		if isNeeded {
			fields = append(fields, n)
		}
	}
	return fields
}

// samples are by a word of the field's name or by its type. The first that fits wins.
var samples = []struct{ word, text string }{
	{"url", "https://example.com/"}, {"website", "https://example.com/"}, {"tel", "2025550142"}, {"phone", "2025550142"}, {"postcode", "12345"},
	{"cvv", "123"}, {"cvc", "123"}, {"expiry", "12/40"}, {"card", "4242424242424242"}, {"time", "12:00"}, {"month", "2040-06"}, {"week", "2040-W23"},
	{"datetime-local", "2040-06-12T12:00"}, {"color", "#336699"}, {"age", "30"}, {"year", "2000"}, {"quantity", "1"}, {"amount", "10"}, {"price", "10"},
	{"first", "Test"}, {"last", "Person"}, {"surname", "Person"}, {"name", "Test Person"}, {"street", "1 Sample Street"}, {"address", "1 Sample Street"},
	{"city", "Sampletown"}, {"textarea", "This is a sample text for a test."},
}

// validFor gives a value that a field should take: from the documents, else from its constraints, its type and its name.
func (t *trip) validFor(n *node, f form) (script.Value, bool) {
	known := t.facts.about(n)
	literals := those(known, func(v intent.Value) bool { return v.Kind == intent.Literal && v.Text != "" })
	switch {
	case isTickable(n):
		return script.Value{}, true
	case isSelect(n):
		options := optionsOf(n)
		return script.Value{Text: append(options, option{})[0].label}, len(options) > 0
	case n.Field.Type == "file":
		return script.Value{}, false
	case f.signsIn() && t.facts.account.password == "" && t.expectsComplaint():
		return script.Value{Text: t.badValue(intent.Wrong, n)}, isEmail(n) || isUsername(n) || isPassword(n)
	case f.signsIn() && isPassword(n), isPassword(n) && isCalled(n, "current", "old"):
		return script.Value{Text: t.facts.account.password}, t.facts.account.password != ""
	case f.signsIn():
		return script.Value{Text: t.facts.account.user}, t.facts.account.user != ""
	case isEmail(n):
		domain := emailDomain
		if len(literals) > 0 && emailAddress.MatchString(literals[0].Text) {
			domain = literals[0].Text[strings.LastIndex(literals[0].Text, "@"):]
		}
		return script.Value{Form: script.NewEmail, Text: "test" + domain}, true
	case isUsername(n):
		return script.Value{Form: script.NewName, Text: strconv.Itoa(lengthFor(n, known, 10))}, true
	case isPassword(n):
		return script.Value{Text: cycled(passwordSeed, lengthFor(n, known, 14))}, true
	case n.Field.Type == "date":
		return dateFor(n, known), true
	case len(literals) > 0:
		return script.Value{Text: t.literalFor(intent.Intent{Value: literals[0]}, n, f).Text}, true
	case isCode(n):
		return script.Value{}, false
	}
	text := textFor(n, known)
	return script.Value{Text: text}, text != ""
}

func dateFor(n *node, known []intent.Value) script.Value {
	switch at := slices.IndexFunc(known, func(v intent.Value) bool { return v.Kind == intent.Days }); {
	case isCalled(n, "birth", "birthday", "dob", "born"):
		return script.Value{Text: "1990-06-12"}
	case isCalled(n, "end", "until", "return", "checkout", "departure"):
		return script.Value{Form: script.Day, Text: "9"}
	case at >= 0:
		return script.Value{Form: script.Day, Text: known[at].Text}
	case n.Field.Max != "" && n.Field.Min == "":
		return script.Value{Form: script.Day, Text: "-7"}
	}
	return script.Value{Form: script.Day, Text: "7"}
}

func textFor(n *node, known []intent.Value) string {
	if at := slices.IndexFunc(known, func(v intent.Value) bool { return v.Kind == intent.Digits }); at >= 0 {
		length, _ := strconv.Atoi(known[at].Text) // It is a run of digits.
		return cycled(digitSeed, min(length, longestValue))
	}
	text := "Sample text"
	if at := slices.IndexFunc(samples, func(s struct{ word, text string }) bool { return s.word == n.Field.Type || isCalled(n, s.word) }); at >= 0 {
		text = samples[at].text
	}
	if n.Field.Type == "number" || n.Field.Type == "range" {
		if least := n.Field.Min; least != "" && least != "0" {
			return least
		}
		if _, err := strconv.Atoi(text); err != nil {
			return "1"
		}
		return text
	}
	if found := example.FindStringSubmatch(n.Field.Placeholder + " " + n.Description); found != nil {
		return strings.TrimSuffix(found[1], ".")
	}
	if length := lengthFor(n, known, len(text)); length != len(text) {
		text = cycled(strings.ReplaceAll(text, " ", ""), length)
	}
	candidates := []string{text, n.Field.Placeholder, matching(n.Field.Pattern)}
	return cmp.Or(those(candidates, func(text string) bool { return fitsPattern(n, text) })...)
}

// lengthFor gives the length nearest to a usual one that the field and the documents allow.
func lengthFor(n *node, known []intent.Value, usual int) int {
	var lengths []int
	for _, v := range those(known, func(v intent.Value) bool { return v.Kind == intent.Characters }) {
		length, _ := strconv.Atoi(v.Text) // It is a run of digits.
		lengths = append(lengths, length)
	}
	// One accepted length may be either limit, so only a short one is taken for the least.
	const longestLeast = 30
	if len(lengths) > 1 || len(lengths) == 1 && lengths[0] <= longestLeast {
		usual = min(max(usual, slices.Min(lengths)), slices.Max(lengths))
	}
	if n.Field.MinLength != nil {
		usual = max(usual, *n.Field.MinLength)
	}
	if n.Field.MaxLength != nil {
		usual = min(usual, *n.Field.MaxLength)
	}
	return min(max(usual, 1), longestValue)
}

// fitsPattern is true for a pattern that Go cannot read, since the browser then has the last word.
func fitsPattern(n *node, text string) bool {
	fits, err := regexp.MatchString("^(?:"+n.Field.Pattern+")$", text)
	return n.Field.Pattern == "" || err != nil || fits
}

// matching gives a short text that a pattern matches, or "".
func matching(pattern string) string {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	var write func(*syntax.Regexp) string
	write = func(r *syntax.Regexp) string {
		text := ""
		switch r.Op {
		case syntax.OpLiteral:
			return string(r.Rune)
		case syntax.OpCharClass:
			for _, c := range "A1a" {
				for i := 0; i < len(r.Rune); i += 2 {
					if r.Rune[i] <= c && c <= r.Rune[i+1] {
						return string(c)
					}
				}
			}
			return string(r.Rune[:min(1, len(r.Rune))])
		case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
			return "a"
		case syntax.OpRepeat:
			return strings.Repeat(write(r.Sub[0]), r.Min)
		case syntax.OpPlus, syntax.OpCapture, syntax.OpAlternate:
			return write(r.Sub[0])
		case syntax.OpConcat:
			for _, part := range r.Sub {
				text += write(part)
			}
		default:
		}
		return text
	}
	return write(parsed)
}
