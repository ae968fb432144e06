package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// emptied leaves each of a list of fields empty or unticked.
func (r *reader) emptied(text string) []Clause {
	var clauses []Clause
	for _, field := range listJoint.Split(text, -1) {
		clauses = append(clauses, r.probe(field, Value{Kind: Empty}))
	}
	return clauses
}

var omission = rule(`(?:(?:entering|giving|providing|filling in|ticking|checking|accepting|agreeing to|choosing|selecting) )?(.+)`)

func (r *reader) without(text string) []Clause { return r.emptied(match(omission, text)[1]) }

var (
	goalWith    = rule(`(.+?) (with|using|without|as|by) (.+)`)
	signInVerb  = lazy.Regexp(`^(?:sign|log) (?:in|on)\b.*`)
	searchFor   = rule(`(search|look)(?: DET?[\w ]+?)? for (.+)`)
	passwordPar = lazy.Regexp(` with | / `)
)

// goal reads an act that is named by its purpose. Its verb is in the plain form.
func (r *reader) goal(text string) []Clause {
	if m := match(searchFor, text); m != nil {
		term := m[2]
		if inner := match(nounQuote, match(determined, term)[1]); inner != nil {
			term = inner[1] + inner[2]
		}
		if !isMark(term) && match(determined, term)[1] != term {
			return nil // "a product that does not exist" describes a term, and is none.
		}
		return []Clause{{{Kind: Goal, Name: "search", Within: r.plain(term)}}}
	}
	whole := r.goalOf(text)
	m := match(goalWith, text)
	if m == nil {
		return or(whole)
	}
	clauses, understood := r.without(m[3]), true
	if signInVerb.MatchString(text) {
		m[1], m[3] = "sign in", passwordPar.ReplaceAllString(m[3], " and ")
	}
	if !strings.EqualFold(m[2], "without") {
		clauses, _, understood = r.assignments(m[3])
	}
	var readings Clause
	if short := r.goalOf(m[1]); understood && len(short) > 0 {
		readings = withEach(short[0], clauses)
	}
	return or(append(readings, whole...))
}

// goalOf fails for several quoted texts, since it could not tell their parts.
func (r *reader) goalOf(text string) Clause {
	marks := anyMark.FindAllString(text, -1)
	if len(marks) > 1 {
		return nil
	}
	return Clause{{Kind: Goal, Name: anyMark.ReplaceAllString(text, "§"), Within: r.plain(strings.Join(marks, ""))}}
}

var (
	holds      = rule(`(.+?) (?:contains|has|holds|includes) (.+)`)
	clicked    = rule(`(?:clicked|pressed|tapped|followed)(?: on)?( .+)?`)
	ticked     = rule(`ticked|checked|accepted|agreed to|selected|chosen|(?:turned |switched )?on|enabled`)
	unticked   = rule(`(?:left )?(?:unticked|unchecked|unselected)|(?:turned |switched )?off`)
	opened     = rule(`open|opened|loaded|shown|displayed|visited|viewed`)
	enteredIn  = rule(`(?:entered|typed|selected|chosen|put) ((?:in|into|as|for|from) .+)`)
	setTo      = rule(`(?:set|changed) to (.+)|filled(?: in)? with (.+)`)
	passive    = rule(`(\w+(?:ed|nt))( .+)?`)
	loads      = rule(`(.+ (?:page|screen)) (?:loads|opens)`)
	cart       = rule(`DET?(?:\w+'s )?(?:shopping )?(?:cart|basket|bag)`)
	inCart     = rule(`(?:already )?in (.+)`)
	noField    = rule(`there|(?:not|no) .*`)
	somewhere  = rule(`(?:on|at|in) DET.+`)
	someThing  = rule(`an? .+`)
	characters = map[string]string{"digit": "7", "numbe": "7", "upper": "Q", "capit": "Q", "lower": "q", "speci": "!", "symbo": "!", "space": " "}
)

// state reads a clause that names nobody: "the password is 7 characters long".
func (r *reader) state(text string) []Clause {
	if m := match(loads, text); m != nil {
		return []Clause{{r.named(Open, m[1])}}
	}
	m := match(stateVerb, text)
	if m == nil {
		return r.holding(text)
	}
	subject, not, rest := m[1], m[2] != "", m[3]
	var clauses []Clause
	switch {
	case noField.MatchString(subject):
		return nil
	case cart.MatchString(subject) && rest == "empty" && !not:
		return []Clause{{{Kind: Fresh}}}
	case clicked.MatchString(rest):
		clauses = []Clause{r.targets(Click, subject+match(clicked, rest)[1])}
	case ticked.MatchString(rest):
		clauses = []Clause{r.targets(Tick, subject)}
	case unticked.MatchString(rest):
		clauses = negated([]Clause{r.targets(Tick, subject)})
	case opened.MatchString(rest):
		clauses = []Clause{{r.named(Open, subject)}}
	case enteredIn.MatchString(rest):
		clauses = or(r.assignment(subject + " " + match(enteredIn, rest)[1]))
	case (rest == "entered" || rest == "typed") && (anyMark.MatchString(subject) || fieldValue.MatchString(subject)):
		clauses = or(r.assignment(subject))
	case inCart.MatchString(rest) && cart.MatchString(match(inCart, rest)[1]):
		clauses = r.goal("add " + subject + " to the cart")
	default:
		return r.valued(subject, rest, not)
	}
	if not {
		return negated(clauses)
	}
	return clauses
}

// valued reads "the field is VALUE", and else the passive of a deed.
func (r *reader) valued(subject, rest string, not bool) []Clause {
	if m := match(setTo, rest); m != nil {
		rest = m[1] + m[2]
	}
	value := r.value(rest)
	if m := match(passive, rest); m != nil && value.Kind == Bare && m[1] == strings.ToLower(m[1]) && lemma(m[1]) != "" {
		deed := r.byVerb(lemma(m[1]), subject+m[2])
		if not {
			return negated(deed)
		}
		if m[1] == "submitted" || m[1] == "sent" || someThing.MatchString(subject) || anyMark.MatchString(subject+m[2]) {
			return deed
		}
		return or(r.probe(subject, value), deed)
	}
	switch {
	case value.Kind == Bare && somewhere.MatchString(rest):
		return nil
	case !not:
	case value.Kind == Valid && slices.Contains([]string{"valid", "correct"}, strings.ToLower(rest)):
		value.Kind = Invalid
	case value.Kind == Valid:
		value.Kind = Empty
	case opposites[value.Kind] != "":
		value.Kind = opposites[value.Kind]
	default:
		return nil
	}
	return []Clause{r.probe(subject, value)}
}

func (r *reader) probe(field string, value Value) Clause {
	readings := r.targets(Set, field)
	for i := range readings {
		readings[i].Value, readings[i].Probe = value, true
	}
	return readings
}

func (r *reader) holding(text string) []Clause {
	m := match(holds, text)
	switch {
	case m == nil:
		return nil
	case cart.MatchString(m[1]):
		return r.goal("add " + m[2] + " to the cart")
	}
	value := r.value(m[2])
	if c := match(containing, m[2]); c != nil && (value.Kind != Digits || strings.Contains(strings.ToLower(m[1]), "password")) {
		count := cmp.Or(map[string]string{"a": "1", "an": "1", "one": "1", "no": "0"}[strings.ToLower(c[1])], c[1])
		value = Value{Kind: Containing, Text: count, Unit: characters[strings.ToLower(c[2][:5])]}
	}
	if value.Kind == Bare {
		return nil
	}
	return []Clause{r.probe(m[1], value)}
}
