package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
)

// The texts that longer ones are cycled from. Those of a password meet the usual rules from the fourth character on.
const (
	letterSeed   = "Abcdefghij"
	digitSeed    = "1234567890"
	passwordSeed = "Aa1!bcdxyz"
)

func isCalled(n *node, words ...string) bool {
	return n.Field != nil && shared(words, wordsOf(nameOf(n)+" "+n.Field.Name)) > 0
}

func isPassword(n *node) bool { return n.Field != nil && n.Field.Type == "password" }

func isEmail(n *node) bool { return isTyped(n) && (n.Field.Type == "email" || isCalled(n, "email")) }

func isUsername(n *node) bool {
	return isTyped(n) && !isEmail(n) && isCalled(n, "username", "handle", "nickname")
}

// isCode is true for a field that takes only what the application has given out.
func isCode(n *node) bool {
	return isCalled(n, "coupon", "promo", "voucher", "discount", "invite", "invitation", "referral", "token", "otp", "captcha", "verification")
}

var takenWords = lazy.Regexp(`(?i)\b(?:already|taken|exists|in use)\b`)

// valueFor gives the value that a step gives or describes, for a field to type in.
func (t *trip) valueFor(in intent.Intent, n *node, page *inspect.Outline) (script.Value, *stuck) {
	f, v := formOf(n, page), in.Value
	literal := func(text string) (script.Value, *stuck) { return script.Value{Text: text}, nil }
	switch v.Kind {
	case intent.Literal:
		return t.literalFor(in, n, f), nil
	case intent.Bare:
		// Words in lower case that stand in no quotes more likely describe a value than are one.
		if first, _, several := strings.Cut(v.Text, " "); v.Text != strings.ToLower(v.Text) && len(wordsOf(first)) > 0 && len(v.Text) < 40 || !several && !in.Probe {
			return literal(v.Text)
		}
	case intent.Empty:
		return literal("")
	case intent.Spaces:
		return literal("   ")
	case intent.Unlisted:
		return literal("Unlisted")
	case intent.Beside, intent.Below:
		return cellValue(v), nil
	case intent.DocString:
		return script.Value{Form: script.DocString}, nil
	case intent.Digits:
		return script.Value{Form: script.Cycled, Text: v.Text, Seed: digitSeed}, nil
	case intent.Characters:
		return ofLength(n, f, v.Text), nil
	case intent.Repeated:
		return script.Value{Form: script.Repeated, Text: v.Text, Seed: v.Unit}, nil
	case intent.Containing:
		rest := map[string]string{"7": "Valid-pass-word", "Q": "valid-pass-42", "q": "VALID-PASS-42", "!": "ValidPass42word", " ": "Valid-pass-42"}[v.Unit]
		if isPassword(n) {
			return script.Value{Form: script.Repeated, Text: v.Text, Seed: v.Unit, Prefix: rest}, nil
		}
	case intent.Days:
		if n.Field.Type == "date" {
			return script.Value{Form: script.Day, Text: v.Text}, nil
		}
	case intent.Valid:
		if value, known := t.validFor(n, f); known {
			return value, nil
		}
	default:
		if text := t.badValue(v.Kind, n); text != "" {
			return literal(text)
		}
	}
	return script.Value{}, stuckf("the step does not give a value for %q, and none can be made from what it says; put one in quotes", nameOf(n))
}

// literalFor makes an address new where a form takes each only once, and the case does not depend on the very one.
func (t *trip) literalFor(in intent.Intent, n *node, f form) script.Value {
	value := script.Value{Text: in.Value.Text}
	if n.Field.Type == "number" {
		value.Text = strings.NewReplacer("$", "", "€", "", "£", "", "%", "", ",", "", " ", "").Replace(value.Text)
	}
	registers := f.hasPassword() && !f.signsIn() || shared([]string{"signup", "subscribe", "join"}, wordsOf(f.name())) > 0
	if !isEmail(n) || !registers || value.Text == t.facts.account.user || slices.ContainsFunc(f.fields, func(other *node) bool { return repeats(other, f) == n }) && !in.Probe {
		return value
	}
	later := ""
	for _, step := range t.Steps[min(t.at+1, len(t.Steps)):] {
		later += " " + step.Text
	}
	if !takenWords.MatchString(later) && (value.Text == "" || !strings.Contains(later, value.Text)) {
		value.Form = script.NewEmail
	}
	return value
}

func (t *trip) badValue(kind intent.ValueKind, n *node) string {
	isIdentity := isEmail(n) || isUsername(n)
	switch {
	case kind == intent.Taken && isIdentity && isEmail(n) == strings.Contains(t.facts.account.user, "@"):
		return t.facts.account.user
	case kind == intent.Taken:
		return ""
	case isEmail(n) && kind == intent.Invalid:
		return "not-an-email"
	case isEmail(n):
		return "nobody" + emailDomain
	case isCode(n), isUsername(n) && kind == intent.Wrong, isPassword(n) && (kind == intent.Wrong || formOfSignIn(t, n)):
		return "Not-known-0"
	case kind == intent.Invalid && (n.Field.Type == "url" || n.Field.Type == "tel" || isCalled(n, "phone", "postcode", "url", "website")):
		return "?"
	}
	return ""
}

func formOfSignIn(t *trip, n *node) bool { return t.page != nil && formOf(n, t.page).signsIn() }

// ofLength gives a text of some length that has no other fault, as far as the field tells.
func ofLength(n *node, f form, length string) script.Value {
	value := script.Value{Form: script.Cycled, Text: length, Seed: letterSeed}
	switch {
	case isEmail(n):
		return script.Value{Form: script.NewEmailOf, Text: length}
	case isUsername(n) && !f.signsIn():
		return script.Value{Form: script.NewName, Text: length}
	case isPassword(n):
		value.Seed = passwordSeed
	case n.Field.Type == "number" || n.Field.Type == "tel":
		value.Seed = digitSeed
	}
	seeds := []string{value.Seed, strings.ToLower(letterSeed), strings.ToUpper(letterSeed), digitSeed}
	if at := slices.IndexFunc(seeds, func(seed string) bool {
		return slices.ContainsFunc([]int{1, 2, 3, 4, 5, 6, 8, 10, 12, 16}, func(length int) bool { return fitsPattern(n, cycled(seed, length)) })
	}); at >= 0 {
		value.Seed = seeds[at]
	}
	return value
}

// repeats gives the field whose value another must repeat, or nil.
func repeats(n *node, f form) *node {
	if at := slices.Index(f.fields, n); at > 0 && isTyped(n) && isCalled(n, "confirm", "again", "verify", "reenter") {
		for _, earlier := range slices.Backward(f.fields[:at]) {
			if isPassword(n) && isPassword(earlier) || isEmail(n) && isEmail(earlier) {
				return earlier
			}
		}
	}
	return nil
}

func cellValue(v intent.Value) script.Value {
	if v.Kind == intent.Below {
		return script.Value{Form: script.Below, Text: v.Text}
	}
	return script.Value{Form: script.Beside, Text: v.Text}
}
