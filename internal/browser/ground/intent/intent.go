// Package intent reads the text of a step, by rules for English, into what it asks of a page.
// It knows no page: where words can be read in several ways, it gives each, the likeliest first.
package intent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// Kind is what a clause asks for.
type Kind string

// The actions.
const (
	// Open shows the page or the path in Name. Be does so unless it is shown.
	Open Kind = "open"
	Be   Kind = "be on"
	// Set gives a field its Value. With no Name, the value must tell the field.
	Set Kind = "set"
	// Tick ticks a checkbox or a radio button, or chooses the option of that name.
	Tick  Kind = "tick"
	Click Kind = "click"
	Hover Kind = "hover"
	Key   Kind = "press"
	// Fill gives valid values to the fields of a form, apart from those in With. Submit also sends it.
	Fill   Kind = "fill"
	Submit Kind = "submit"
	// Goal is an act named by its purpose, such as "add § to the cart", whose quoted text is in Within.
	Goal Kind = "goal"
	// Exists is a thing that the application has from the start, or that the Goal in Name adds.
	Exists Kind = "exists"
	// Confirm accepts the dialog that the last click opened.
	Confirm Kind = "confirm"
	// Refrain does not do what Name says.
	Refrain Kind = "refrain"
	// Fresh is a state that holds in a new browser, such as being signed out.
	Fresh  Kind = "fresh"
	Reload Kind = "reload"
	Back   Kind = "back"
)

// The checks.
const (
	// See finds the text in Value: anywhere, or in the element or the page in Name, or in the row Within.
	See     Kind = "see"
	Heading Kind = "heading"
	Title   Kind = "title"
	Address Kind = "address"
	OnPage  Kind = "on page"
	// Shows compares the named field or element with Value.
	Shows    Kind = "shows"
	Present  Kind = "present"
	Enabled  Kind = "enabled"
	Checked  Kind = "checked"
	Focused  Kind = "focused"
	Count    Kind = "count"
	SignedIn Kind = "signed in"
	// Accepted is about the last form. Name, if any, is the deed that its button must name.
	Accepted Kind = "accepted"
)

// Intent is one reading of a clause.
type Intent struct {
	Kind Kind
	Not  bool
	Name string
	// Quoted is true where Name stood in quotes, and so is the element's own.
	Quoted bool
	// Role is the word that says what Name is: "button", "link", "field", "page".
	Role string
	// Within is the text of a row or a card.
	Within string
	Value  Value
	// With has the Set and Tick intents that go before a Fill, a Submit or a Goal.
	With []Intent
	// Probe is true where the words describe a field's value and name nobody who enters it.
	Probe bool
}

// Clause has the readings of one part of a step.
type Clause []Intent

// Value is a text, or a description of one.
type Value struct {
	Kind ValueKind
	// Text is the literal, or the number of a description that has one.
	Text string
	// Unit is what a Repeated or a Containing has Text times.
	Unit   string
	Listed []string
}

// ValueKind is how a step gives a value.
type ValueKind string

// The kinds. Bare is a literal that stood in no quotes and is no number, so it may be a description.
const (
	Literal    ValueKind = ""
	Bare       ValueKind = "bare"
	Empty      ValueKind = "empty"
	Spaces     ValueKind = "spaces"
	Valid      ValueKind = "valid"
	Invalid    ValueKind = "invalid"
	Wrong      ValueKind = "wrong"
	Taken      ValueKind = "taken"
	Characters ValueKind = "characters"
	Digits     ValueKind = "digits"
	Containing ValueKind = "containing"
	Repeated   ValueKind = "repeated"
	Unlisted   ValueKind = "unlisted"
	// Days counts from today.
	Days ValueKind = "days"
	// Beside and Below are next to the label Text in the step's table, and DocString is its doc string.
	Beside    ValueKind = "beside"
	Below     ValueKind = "below"
	DocString ValueKind = "doc string"
)

// Step is what is read.
type Step struct {
	Text    string
	IsCheck bool
	// Role is the person of the story, which need not be a known word for one.
	Role string
	// Actors are the people of the other steps, as [Actors] gives them.
	Actors []string
	// Earlier is the text of the step before, whose last quoted text an "it" stands for.
	Earlier      string
	Table        [][]string
	HasDocString bool
}

// Read gives the clauses of a step in order, or nil unless it understood all of them.
func Read(step Step) []Clause {
	if earlier := quoted.FindAllString(step.Earlier, -1); step.IsCheck && len(earlier) > 0 && itIsShown.MatchString(step.Text) {
		step.Text = earlier[len(earlier)-1] + step.Text[len("it"):]
	}
	step.Actors = slices.Concat(step.Actors, Actors(step.Text), []string{strings.ToLower(step.Role)})
	r := newReader(step)
	if step.IsCheck {
		return r.checks(reworded(r.text, true))
	}
	return r.actions(reworded(r.text, false))
}

// reader holds a step whose quoted texts have given way to marks, so that no rule reads their words.
type reader struct {
	Step
	text   string
	quotes []string
}

const mark = `§\d+§`

var (
	quoted    = lazy.Regexp(`"([^"]*)"|“([^”]*)”|«([^»]*)»|‘([^’]*)’|` + "`([^`]*)`" + `|\*\*([^*]+)\*\*|\B'((?:[^']|\b'\b)*)'\B`)
	itIsShown = rule(`it (?:\w+ ){0,4}(?:shown|listed|displayed|visible|appears?|disappears?|removed)\b.*`)
	anyMark   = lazy.Regexp(mark)
	expanded  = strings.NewReplacer("can't", "can not", "cannot", "can not", "won't", "will not", "n't", " not", "I'm", "I am", "I've", "I have", "'re ", " are ")
)

func newReader(step Step) *reader {
	r := &reader{Step: step}
	text := quoted.ReplaceAllStringFunc(strings.ReplaceAll(step.Text, "§", ""), func(found string) string {
		r.quotes = append(r.quotes, strings.Join(quoted.FindStringSubmatch(found)[1:], ""))
		return "§" + strconv.Itoa(len(r.quotes)-1) + "§"
	})
	r.text = strings.TrimRight(strings.Join(strings.Fields(expanded.Replace(strings.ReplaceAll(text, "’", "'"))), " "), ".:; ")
	return r
}

// plain puts the quoted texts back, without their quotes.
func (r *reader) plain(text string) string {
	return anyMark.ReplaceAllStringFunc(text, func(found string) string {
		at, _ := strconv.Atoi(strings.Trim(found, "§"))
		return r.quotes[at]
	})
}

func isMark(text string) bool { return text != "" && anyMark.FindString(text) == text }

var shorthands = strings.NewReplacer("Q", mark, "DET", `(?:(?:the|an?|their|his|her|my|our|your|its|this|that) )`)

// rule declares an expression for a whole text, in any case. Q stands for a quoted text, and DET for a determiner.
func rule(expression string) *lazy.Pattern {
	return lazy.Regexp(`^(?i:` + shorthands.Replace(expression) + `)$`)
}

// match gives the groups of a rule, or nil.
func match(rule *lazy.Pattern, text string) []string { return rule.FindStringSubmatch(text) }

const roleWords = `button|link|tab|menu item|menu|icon|check ?box|tick ?box|radio button|radio|option|switch|toggle|filter|` +
	`(?:text |input |form )?field|text ?box|text ?area|input|box|bar|drop-?down(?: list| menu)?|select|picker|page|screen|view|form|dialog|modal`

var (
	roleAfter  = rule(`DET?(.+?) (` + roleWords + `)`)
	roleBefore = rule(`DET?(` + roleWords + `) (?:(?:named|called|labell?ed|titled|marked|for) (.+)|(Q))`)
	determined = rule(`DET?(.*)`)
	nounQuote  = rule(`(?:[\pL-]+ ){1,2}(Q)|(Q)(?: [\pL-]+){1,2}`)
)

// named reads a noun phrase as the name of an element.
func (r *reader) named(kind Kind, text string) Intent {
	in := Intent{Kind: kind}
	if m := match(roleBefore, text); m != nil {
		in.Role, text = m[1], m[2]+m[3]
	} else if m := match(roleAfter, text); m != nil && !strings.EqualFold(m[1], "the") {
		text, in.Role = m[1], m[2]
	}
	text = match(determined, text)[1]
	in.Name, in.Quoted, in.Role = r.plain(text), isMark(text), strings.ToLower(in.Role)
	return in
}

var (
	scopeWord = lazy.Regexp(` (?:for|of|on|in|inside|within|next to|beside|under|against|from) `)
	rowName   = rule(`DET?(?:(?:row|card|item|line|entry|tile) (?:for|of|with|named|containing|showing) DET?(.+)|(.+?)(?:'s)? (?:row|card|item|line|entry|tile|section|panel|dialog|form)|(.+))`)
)

// targets reads a noun phrase as a name, and as a name within a row.
func (r *reader) targets(kind Kind, text string) Clause {
	var readings Clause
	if whole := r.named(kind, text); whole.Quoted || !anyMark.MatchString(text) {
		readings = Clause{whole}
	}
	for _, at := range scopeWord.FindAllStringIndex(text, -1) {
		inRow, place := r.named(kind, text[:at[0]]), text[at[1]:]
		if r.named(kind, place).Role != "page" && !furniture.MatchString(place) {
			inRow.Within = r.row(place)
		}
		readings = append(readings, inRow)
	}
	if len(readings) == 0 {
		return Clause{r.named(kind, text)}
	}
	return readings
}

var furniture = rule(`DET?(?:main |top |site |page )?(?:header|footer|navigation|nav|menu|toolbar|sidebar|form|page|screen|list|table|cart|basket)(?: bar| menu)?`)

func (r *reader) row(text string) string {
	if m := match(rowName, text); m != nil {
		text = strings.Join(m[1:], "")
	}
	if m := match(nounQuote, text); m != nil {
		text = m[1] + m[2]
	}
	return r.plain(text)
}
