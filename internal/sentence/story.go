package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// GoalAction turns a story's goal into what its role does: "to create an account"
// gives "the visitor creates an account". It returns "" for a goal that is a wish.
func GoalAction(goal, actor string) string {
	p := english.Split(goal).Trim()
	if p.Is(0, "to") {
		p = p.From(1)
	} else if english.ParsePhrase(p).Form != english.Imperative || !english.IsDeterminer(p.Word(1)) {
		return ""
	}
	if p.Is(0, "be") && p.Is(1, "able") {
		p = p.From(3)
	}
	for english.IsAdverb(p.Word(0)) {
		p = p.From(1)
	}
	if cut := p.Index("so", "because", "without", "when", "if", "—"); cut > 0 {
		if cut == 1 && p.Is(1, "when", "if") {
			return "" // "to see when it opens"
		}
		p = p.Slice(0, cut).Trim()
	}
	if last := p.Len() - 1; last > 1 && p.Is(last, "securely", "easily", "quickly", "safely") && !p.Is(last-1, "and") {
		p = p.Slice(0, last)
	}
	if !english.IsVerb(p.Word(0)) || wishes.Has(p.Word(0)) || p.Len() > 14 || len(Vagueness(p.String())) > 0 {
		return ""
	}
	if p.Is(0, "see") && !p.Is(1, "and", "or") {
		p = english.Split(p.Replace(0, 1, "view"))
	}
	if and := p.Index("and"); and > 2 && english.IsVerb(p.Word(and+1)) && p.Is(and+2, "by") {
		p = p.Slice(0, and) // "view my notes and filter by tag"
	}
	action := english.Present(english.Join(actor, "must", english.ThirdPerson(p.String())), "")
	if english.Parse(action).Modal != "" || english.HeadWord(actor) == "system" {
		return ""
	}
	return action
}

// IsForOthers tells whether a goal is that other people act: "members to renew on time".
func IsForOthers(goal string) bool {
	p := english.Split(goal)
	to := p.Index("to")
	return to > 0 && english.IsPerson(p.Word(to-1)) && english.IsVerb(p.Word(to+1))
}

// WithAntecedent names what a leading "it" stands for: the subject of the sentence
// before. It returns the text unchanged where that is in doubt.
func WithAntecedent(text, before string) string {
	p := english.Split(text)
	if !p.Is(0, "it") {
		return text
	}
	own, earlier := english.ParsePhrase(p), english.Parse(before)
	subject := english.Split(earlier.Subject())
	if own.Modal == "" || own.Lemma == "be" || earlier.Form != english.Finite || len(sentences(earlier.Phrase)) > 1 || len(findMarkers(earlier.Phrase)) > 0 ||
		!subject.Is(0, "a", "an", "the", "each") || subject.Has(",") || english.IsPlural(subject.String()) || english.IsPerson(english.HeadWord(subject.String())) || earlier.Rest().Has("a", "an", "the") {
		return text
	}
	return english.Capital(p.Replace(0, 1, english.Definite(subject.String())))
}

// ActorOf chooses who does a clause that has no subject.
func ActorOf(text, person, system string) string {
	c := english.Parse(text)
	if signsIn(c) || c.Form == english.Gerund && !clauseWords.Get("actions of a system").Has(c.Lemma) || c.Form == english.Imperative && clauseWords.Get("actions of a person").Has(c.Lemma) {
		return person
	}
	return system
}

// PersonOf names the person of a story's role: "the visitor".
func PersonOf(role string) string {
	p := english.Split(role).Trim()
	if cut := p.Index("or", ",", "and"); cut > 0 {
		p = p.Slice(0, cut)
	}
	for i := 1; i < p.Len(); i++ {
		if english.IsPerson(p.Word(i-1)) && !english.IsPerson(p.Word(i)) && (english.IsGerund(p.Word(i)) || english.IsFunctionWord(p.Word(i)) || english.IsParticiple(p.Word(i))) {
			p = p.Slice(0, i)
		}
	}
	if p = p.Slice(0, english.Head(p)+1); p.Len() == 0 || p.Len() > 4 {
		return "the user"
	}
	return english.Definite(english.Indefinite(p.String()))
}

// Leads tells whether a story's goal can be the action that shows an outcome. A goal
// of several actions does so only where the outcome names one. The role brings about
// neither how the product is built nor what befalls other people.
func Leads(goal, outcome string) bool {
	action, result := english.Parse(goal), english.Parse(outcome)
	subject := english.Split(result.Subject())
	if strings.Contains(strings.ToLower(outcome), strings.TrimSuffix(action.Lemma, "e")+"ion") {
		return true
	}
	if result.Is(0, "there") && result.Has("item", "button", "link", "option") || result.Lemma == "be" && subject.Is(english.Head(subject), "button", "link") && result.Has("visible", "available") {
		return false // The control comes before the action.
	}
	if (result.Lemma == "disable" || result.Lemma == "hide") && result.Has("button") && Names(outcome, action.Lemma) {
		return false // Nobody can use it.
	}
	if clauseWords.Get("verbs of design").Has(result.Lemma) || result.Form == english.Headline && result.Lemma == "add" {
		return false
	}
	for i := action.Main + 1; i < action.Len(); i++ {
		verb := english.Lemma(action.Word(i + 1))
		if action.Is(i, "and", ",") && verb != "" && action.Word(i+1) == english.Third(verb) && (i == action.Main+1 || english.IsDeterminer(action.Word(i+2)) || action.Is(i+2, "it", "them")) {
			return false
		}
	}
	return !strings.HasPrefix(subject.Word(0), "non-") && !subject.Is(0, "only", "unauthenticated", "unauthorized", "unauthorised", "anonymous")
}

// signsIn tells "log in with a key" from "log in JSON", where the subject is left out.
func signsIn(c english.Clause) bool {
	rest := c.Rest()
	particle := rest.Is(0, "in", "out", "up", "on", "off") && (rest.Len() == 1 || !english.IsNoun(rest.At(1)) && !english.IsDeterminer(rest.Word(1)))
	return !c.HasVerb() && !c.Passive && (c.Lemma == "log" || c.Lemma == "sign") && particle
}
