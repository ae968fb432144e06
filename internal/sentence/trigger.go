package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// AttemptRefused is the result of an action that is not allowed.
const AttemptRefused = "the attempt is refused"

// ReadTrigger finds the event that a clause names without "if" or "when": "a failed
// login shows a warning", "the system prevents editing of sent notes".
func ReadTrigger(text, person, system string) (action, result string, found bool) {
	if action, result, found = ReadCause(text, person, system); found {
		return action, result, true
	}
	c := english.Parse(text)
	if c.Form == english.Fragment || c.Form == english.Gerund {
		if action, result = supportedFlag(c.Phrase); action == "" {
			action, result = handledFault(c.Phrase)
		}
		return action, result, action != ""
	}
	for _, read := range []func(english.Clause, string) (string, string){triggerInSubject, affectedThing, preventedDeed, refusedInput, possibleDeed, noticedEvent} {
		if action, result = read(c, system); action != "" {
			return action, result, true
		}
	}
	return "", "", false
}

func triggerInSubject(c english.Clause, system string) (action, result string) {
	subject := english.Split(english.Bare(c.Subject()))
	if c.Form != english.Finite || c.Passive || c.Modal == "can" || c.Is(0, "no") || subject.Len() > 4 || subject.Has("and", "or", ",") || english.Head(subject) < subject.Len()-1 || !clauseWords.Get("verbs that answer an event").Has(c.Lemma) {
		return "", ""
	}
	if rest := c.Rest(); namesPlace(subject) && subject.At(0).Kind != english.Quoted || english.IsPreposition(rest.Word(0)) && !c.Is(c.Main, "results", "result", "leads", "lead", "redirects", "redirect") {
		return "", ""
	}
	// "Causes" and its kin are said of the event alone.
	by := func(actor string) string {
		if english.IsPlural(c.Subject()) && c.Modal == "" || slices.Contains([]string{"cause", "trigger", "result", "lead"}, c.Lemma) {
			return english.Present(c.String(), "")
		}
		return english.Present(c.Replace(0, english.Split(c.Subject()).Len(), actor), "")
	}
	thing := subject.From(1).String()
	switch flag := subject.At(0); {
	case subject.Len() == 1 && subject.Is(0, "click", "tap", "double-click"):
		return "there is a " + subject.Word(0), by(system)
	case isFlag(flag):
		return "the command is run with " + flag.Text, by("the command")
	case subject.Is(0, "failed", "unsuccessful", "successful") && thing != "" && !english.IsPlural(thing):
		return endOfDeed(subject), by(system)
	case clauseWords.Get("faults of an input").Has(subject.Word(0)) && thing != "" && !subject.Has("state"):
		return english.Join(english.Definite(thing), english.Agree(thing, "be"), subject.Word(0)), by(system)
	case subject.Is(subject.Len()-1, "failure", "outage", "timeout", "crash"):
		return english.Indefinite(subject.String()) + " occurs", by(system)
	}
	return "", ""
}

// affectedThing reads "cancelled orders are hidden".
func affectedThing(c english.Clause, system string) (action, result string) {
	subject := english.Split(english.Bare(c.Subject()))
	thing := subject.From(1).String()
	if !c.HasVerb() || c.Modal == "can" || c.Is(0, "no", "only") || subject.Len() < 2 || subject.Len() > 3 || english.Head(subject) < subject.Len()-1 || subject.Has("and", "or") || !english.IsPlural(thing) || !clauseWords.Get("fates").Has(subject.Word(0)) {
		return "", ""
	}
	thing = english.Indefinite(thing)
	return english.Be(thing, subject.Word(0)), english.Present(c.String(), system)
}

// supportedFlag reads "Support for `--json` flag to print JSON".
func supportedFlag(p english.Phrase) (action, result string) {
	to := p.Index("to")
	if !p.Is(0, "support") || !p.Is(1, "for") || !isFlag(p.At(2)) || to < 0 || to > 4 || !english.IsVerb(p.Word(to+1)) {
		return "", ""
	}
	return "the command is run with " + p.At(2).Text, english.Present("the command must "+p.From(to+1).String(), "")
}

func isFlag(token english.Token) bool { return strings.HasPrefix(token.Text, "`--") }

// handledFault reads "Retry logic for network errors (3 attempts)".
func handledFault(p english.Phrase) (action, result string) {
	head, cause := english.Head(p), p.Index("for")
	end := cause + 1
	for end < p.Len() && !p.At(end).Nested && !p.Is(end, "with", "using", ":") {
		end++
	}
	fault := p.Slice(cause+1, end)
	if !p.Is(head, "handling", "logic", "mechanism") || cause < 0 || !clauseWords.Get("faults").In(fault) || fault.Has("and") {
		return "", ""
	}
	remedy := english.Split(p.Replace(cause, end, ""))
	return english.Join("there", english.Agree(fault.String(), "be"), fault.String()),
		english.Join(english.Definite(english.LowerFirst(p.Slice(0, head+1).String())), "applies", remedy.From(head+1).String())
}

func preventedDeed(c english.Clause, _ string) (action, result string) {
	object := c.Rest()
	if c.Lemma != "prevent" && c.Lemma != "block" && c.Lemma != "disallow" || c.Passive || c.Denies() || object.Has("from", "by", "and", "but", "to", "so", "through", "using") || hasNumber(object) {
		return "", ""
	}
	text := object.String()
	switch {
	case namesWork(object.Word(0)) && object.Len() > 1:
		return text + " is attempted", AttemptRefused
	case deeds.HasNoun(english.HeadWord(text)):
		return english.Be(text, "attempted"), AttemptRefused
	case object.Is(0, "duplicate") && object.Len() > 1:
		return english.Be(text, "submitted"), AttemptRefused
	}
	return "", ""
}

// refusedInput reads "the gate rejects tickets without a date" and its passive.
func refusedInput(c english.Clause, system string) (action, result string) {
	rejects := (c.Lemma == "reject" || c.Lemma == "refuse") && !c.Denies() || (c.Lemma == "accept" || c.Lemma == "allow") && c.Negated
	input := c.Rest()
	if c.Passive {
		input = english.Split(english.Lower(c.Subject()))
	} else if with := lastIndex(input, "with"); with > 0 && (errorWords.In(input.From(with)) || hasNumber(input.From(with)) || input.From(with).Has("message")) {
		input = input.Slice(0, with)
	}
	text := input.String()
	if !rejects || !english.IsPlural(text) || english.IsPerson(english.HeadWord(text)) || english.IsDeterminer(input.Word(0)) || english.IsPronoun(input.Word(0)) || input.Has("to", "and", "or", "by") || input.Len() < 2 || c.Passive && c.Rest().Has("to") {
		return "", ""
	}
	taker := system
	if c.Form == english.Finite && !c.Passive {
		taker = english.Definite(c.Subject())
	}
	return english.Be(taker, "given", text), english.Present(c.String(), system)
}

func possibleDeed(c english.Clause, _ string) (action, result string) {
	subject := english.Lower(c.Subject())
	allowed := c.Lemma == "be" && c.Rest().Len() == 1 && c.Rest().Is(0, "possible") || c.Passive && c.Rest().Len() == 0 && c.Is(c.Main, "allowed", "permitted")
	if c.Form != english.Finite || !allowed || c.Is(0, "no", "only") || !deeds.HasNoun(english.HeadWord(subject)) && !english.IsGerund(english.HeadWord(subject)) {
		return "", ""
	}
	return english.Be(subject, "attempted"), english.Present(c.String(), "")
}

func noticedEvent(c english.Clause, system string) (action, result string) {
	event := c.Rest().From(1)
	if !clauseWords.Get("verbs that notice").Has(c.Lemma) || c.Passive || !c.Rest().Is(0, "when") || !english.ParsePhrase(event).HasVerb() || event.Has("and", ",") {
		return "", ""
	}
	return english.Present(event.String(), ""), english.Present(c.Replace(c.Main+1, c.Len(), "it"), system)
}

// namesPlace tells whether a noun phrase ends in a part of a screen, so that the words
// before it are its name: "the failed jobs page".
func namesPlace(noun english.Phrase) bool {
	last := noun.Word(noun.Len() - 1)
	return last == "report" || last == "section" || clauseWords.Get("widgets").Has(last) && !noun.Is(noun.Len()-1, "input", "field", "list", "link", "card", "form")
}
