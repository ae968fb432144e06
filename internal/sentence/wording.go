package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Plain returns the statement as written, or in plain words where it has the
// capitals of EARS: "If the door opens, the light goes on".
func (s Statement) Plain() string {
	p := english.Split(s.Text)
	shouts := slices.ContainsFunc(p.Tokens, func(t english.Token) bool { return t.Text == "SHALL" || t.Text == "THEN" })
	at := strings.LastIndex(s.Text, s.Outcome)
	if !shouts || s.Outcome == "" || at < 0 || at+len(s.Outcome) < len(s.Text) {
		return s.Text
	}
	lead := english.Split(s.Text[:at]).Trim()
	if lead.Is(lead.Len()-1, "then") {
		lead = lead.Slice(0, lead.Len()-1).Trim()
	}
	if outcome := english.Present(s.Outcome, ""); lead.Len() > 0 {
		return english.Capital(english.Join(english.Quiet(lead.String()), ", "+outcome))
	}
	return english.Capital(english.Present(s.Outcome, ""))
}

// ConditionWords returns the conditions as the formula joins them.
func (s Statement) ConditionWords() string {
	return s.Formula.Write(func(i int) string { return s.Conditions[i].Text })
}

// Denial says that a condition does not hold.
func Denial(condition string) string {
	p := english.Split(condition)
	if again, found := strings.CutSuffix(condition, " for the first time"); found {
		return again + " again"
	}
	if opposite, found := byAntonym(condition); found {
		return opposite
	}
	if opposite, ok := english.Negate(condition); ok {
		return opposite
	}
	if at := p.Index("=", "==", "!="); at > 0 {
		return p.Replace(at, at+1, map[bool]string{true: "=", false: "!="}[p.Is(at, "!=")])
	}
	return "it is not the case that " + condition
}

// Completing gives the alternative to an outcome the subject that it leaves out.
func Completing(alternative, outcome string) string {
	c, first := english.Parse(alternative), english.Parse(outcome)
	if c.Form == english.Predicate && first.HasVerb() {
		return english.Join(first.Subject(), alternative)
	}
	return alternative
}

// ReadCause splits "pressing Enter saves the note" into what the person does and
// what the system does then.
func ReadCause(text, person, system string) (action, result string, found bool) {
	c := english.Parse(text)
	subject := english.Split(c.Subject())
	if c.Is(subject.Len(), "twice", "again", "away", "back", "ahead") {
		subject = c.Slice(0, subject.Len()+1)
	}
	if c.Form != english.Finite || !english.IsGerund(c.Word(0)) || c.Lemma == "be" || c.Passive || needingVerbs.Has(c.Lemma) || c.Lemma == "take" || subject.Len() < 2 || subject.Has(",") || c.Is(0, "depending", "according", "following", "regarding", "including") {
		return "", "", false
	}
	gesture := clauseWords.Get("actions of a person").Has(strings.TrimPrefix(english.Lemma(c.Word(0)), "double-"))
	if !gesture && subject.At(1).Kind == english.Word && !english.IsDeterminer(subject.Word(1)) && !english.IsPreposition(subject.Word(1)) {
		return "", "", false
	}
	deed := english.Join(person, "must", english.Lemma(c.Word(0)), subject.From(1).String())
	if c.Lemma == "cost" {
		system = "it"
	}
	return english.Present(deed, ""), english.Present(english.Join(system, c.From(subject.Len()).String()), ""), true
}

// Withholds tells whether an outcome only says that something does not happen,
// and turns nothing down.
func Withholds(outcome string) bool {
	c := english.Parse(outcome)
	_, ability := ReadCapability(outcome)
	return c.Denies() && !ability && c.Modal != "can" && !clauseWords.Get("verbs whose denial refuses").Has(c.Lemma) && !acceptances.Has(c.Lemma) && !refusals.Has(c.Lemma) && !reportsError(c) && !acceptances.In(c.Rest().Slice(0, 2))
}

// Situation states a condition as a clause, also where the author left out its
// subject and verb: "when clicked", "while in edit mode".
func Situation(condition, person, system string) string {
	c := english.ParseClause(english.Split(condition).Trim())
	switch first := c.Word(0); {
	case first == "missing" && english.IsPreposition(c.Word(1)):
		return "it is " + english.LowerFirst(c.String())
	case first == "missing" && c.Form == english.Gerund:
		return english.Join(c.From(1).String(), english.Agree(c.From(1).String(), "be"), "missing")
	case c.Form == english.Finite || c.Form == english.Gerund:
	case english.IsPreposition(first) && !c.HasVerb(), c.Is(0, "logged", "signed") && c.Is(1, "in", "out"):
		return english.Join(person, "is", english.LowerFirst(c.String()))
	case isElliptic(c.Phrase), english.IsAdjective(first) && !english.IsNoun(c.At(1)), first == "not" && c.Form == english.Fragment:
		return "it is " + english.LowerFirst(c.String())
	}
	return english.Present(condition, ActorOf(condition, person, system))
}

// Fact states an outcome as a clause, also where the author only names a thing.
// The title may tell what a sentence without a subject is about.
func Fact(outcome, title, person, system string) string {
	if IsHedged(outcome) {
		outcome = english.Split(outcome).From(3).String() // A question asks when it applies.
	}
	outcome = withoutPurpose(outcome)
	c := english.Parse(outcome)
	if c.Main == c.Len()-1 && c.Form == english.Finite && !c.Passive && (c.Lemma == "flag" || c.Lemma == "highlight") {
		outcome += " it"
	}
	actor := ActorOf(outcome, person, system)
	switch {
	case c.Form == english.Fragment:
		return named(c.Phrase, title)
	case c.Form == english.Imperative && c.Is(0, "implement", "develop") && c.Is(1, "a", "an"):
		return "there is " + c.From(1).String()
	case c.Form != english.Predicate:
	case clauseWords.Get("widgets").Has(english.HeadWord(title)) && english.Split(title).Len() <= 4:
		actor = english.Definite(english.LowerFirst(title))
	case c.Passive || c.Lemma == "be":
		actor = "it"
	}
	return english.Present(outcome, actor)
}

// IsHedged tells whether an outcome starts with "if possible," or its kin.
func IsHedged(outcome string) bool {
	p := english.Split(outcome)
	return p.Is(0, "if", "where", "when") && clauseWords.Get("escapes").Has(p.Word(1)) && p.Is(2, ",") && p.Len() > 3
}

// withoutPurpose drops a leading "to save paper,", which says why and not what.
func withoutPurpose(outcome string) string {
	p := english.Split(outcome)
	if p.Is(0, "in") && p.Is(1, "order") {
		p = p.From(2)
	}
	if !p.Is(0, "to") || !clauseWords.Get("purposes").Has(p.Word(1)) || !p.Has(",") {
		return outcome
	}
	rest := english.ParsePhrase(p.From(p.Index(",") + 1))
	if rest.Form != english.Finite || english.IsPronoun(rest.Word(0)) {
		return outcome
	}
	return rest.String()
}

// named makes a clause of "Columns: name, date" and "Support for `--json`".
func named(p english.Phrase, title string) string {
	if p.Is(0, "exactly", "one") && p.Len() <= 3 && p.Has("one") && title != "" {
		return english.Join(english.Definite(english.LowerFirst(title)), "is", english.LowerFirst(strings.TrimSuffix(p.String(), " of")), "of")
	}
	if there := sight(p); there != "" {
		return there
	}
	end := 0
	for p.At(end).Kind == english.Word && english.IsNoun(p.At(end)) && !english.IsParticiple(p.Word(end)) {
		end++
	}
	thing := english.LowerFirst(p.Slice(0, end).String())
	switch {
	case end == 0 || end > 4 || p.At(0).Text != english.Capital(p.Word(0)) && p.At(0).Text != p.Word(0):
	case p.Is(end, ":") && p.Is(end-1, "tab", "page", "screen", "panel", "card"):
		return english.Join(english.Definite(thing), "has:", p.From(end+1).String())
	case p.Is(end, ":") && english.Parse(p.From(end+1).String()).Form == english.Fragment:
		return english.Join(english.Definite(thing), english.Agree(thing, "be")+":", p.From(end+1).String())
	case p.Is(end, "for", "with", "to") && clauseWords.Get("topics").Has(p.Word(end-1)):
		return english.Join("there", english.Agree(thing, "be"), thing, p.From(end).String())
	}
	return english.Present(p.String(), "")
}

// sight makes a clause of "Status badge on each row", or returns "" for words that name
// nothing on a screen.
func sight(p english.Phrase) string {
	start, end := 0, 0
	if p.Is(0, "a", "an") {
		start, end = 1, 1
	}
	for english.IsNoun(p.At(end)) && !p.At(end).Nested && (end == start || !english.IsGerund(p.Word(end))) {
		end++
	}
	head, thing := p.Word(end-1), p.Slice(start, end).String()
	closed := end == p.Len() || p.At(end).Nested || english.IsPreposition(p.Word(end)) || english.IsGerund(p.Word(end))
	if end == start || end-start > 5 || !closed || p.Has(":") || p.Is(0, "shows", "displays", "lists") || !clauseWords.Get("widgets").HasNoun(head) && !clauseWords.Get("sights").HasNoun(head) {
		return ""
	}
	if !english.Capitalised(p.At(start + 1)) {
		thing = english.LowerFirst(thing)
	}
	switch {
	case english.IsPlural(thing):
		return english.Join("there are", thing, p.From(end).String())
	case p.At(start).Kind == english.Quoted:
		return english.Join("there is a", thing, p.From(end).String())
	}
	return english.Join("there is", english.Indefinite(thing), p.From(end).String())
}

// Introducing words a bare label as the lead-in to a list: "the priorities are".
func Introducing(lead string) string {
	c := english.Parse(lead)
	if thing := english.LowerFirst(lead); c.Form == english.Fragment && c.Len() <= 4 && english.IsPlural(lead) && english.Head(c.Phrase) == c.Len()-1 {
		return english.Definite(thing) + " are"
	}
	return lead
}

// Call says that the function which an outcome is about is called, or returns "".
func Call(outcome, title string) string {
	c := english.Parse(outcome)
	if call := c.Index("call", "calls"); call > 0 && c.Is(call-1, "subsequent", "further", "later") && c.Is(call+1, "to") && call+2 < c.Verb {
		return c.At(call+2).Text + " is called again"
	}
	name := c.At(0).Text
	isCode := c.Verb <= 2 && strings.Contains(name, "_") && strings.Trim(name, "`") == strings.Trim(title, "`") || strings.HasSuffix(name, "()`")
	if !isCode {
		return ""
	}
	return name + " is called"
}

// Concedes tells whether the outcome holds in spite of the conditions, so that
// nothing follows from their absence: "if the upload fails, the draft is still kept".
func (s Statement) Concedes() bool {
	return english.Split(s.Outcome).Has("still", "anyway", "nevertheless", "nonetheless", "regardless")
}

// byAntonym denies "is invalid" as "is valid", to spare a double negation.
func byAntonym(clause string) (string, bool) {
	c := english.Parse(clause)
	at := c.Main + 1
	if c.Passive {
		at = c.Main
	}
	positive := antonyms.Value(c.Word(at))
	if c.Form != english.Finite || c.Lemma != "be" && !c.Passive || c.Denies() || positive == "" || !strings.HasSuffix(c.Word(at), positive) || english.IsNoun(c.At(at+1)) || c.From(at).Has("and", "or") {
		return "", false
	}
	return c.Replace(at, at+1, positive), true
}

// isElliptic tells a condition that leaves out "it is": "when clicked", "if fully paid".
func isElliptic(p english.Phrase) bool {
	for english.IsAdverb(p.Word(0)) && p.Len() > 1 {
		p = p.From(1)
	}
	return english.IsParticiple(p.Word(0)) && !english.IsVerb(p.Word(0)) && (!english.IsNoun(p.At(1)) || p.Is(1, "beforehand"))
}

// Topic returns "the refund is" for "the refund is sent": what a condition without
// a subject is about. It is "" where the outcome's subject only acts.
func Topic(outcome string) string {
	c := english.Parse(outcome)
	subject, head := c.Subject(), english.HeadWord(c.Subject())
	if c.Form != english.Finite || english.Split(subject).Len() > 5 || english.IsPronoun(head) || english.IsMachine(head) || c.Is(0, "no") || !c.Passive && c.Lemma != "be" && !clauseWords.Get("widgets").Has(head) {
		return ""
	}
	return english.Join(english.Definite(subject), english.Agree(subject, "be"))
}
