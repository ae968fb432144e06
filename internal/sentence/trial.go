package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/recent"
)

// Trial is the wording of one probe of a limit that stands in an outcome.
type Trial struct {
	// Input says what is tried. State is true where it is a state of affairs,
	// not an action.
	Input string
	State bool
	// Outcome is what follows for a value that the limit admits, and Otherwise
	// for any other. Both are empty where the input is just taken or refused.
	Outcome, Otherwise string
	// Cuts is true where the author states the Otherwise: "is truncated to 50".
	Cuts bool
	// Object is what is taken or refused, and Name the start of a title that the
	// verdict completes: "a title of 9 characters is".
	Object, Name string
}

// Try words a probe of a limit that stands in an outcome.
func (l Limit) Try(amount, actor, person string) Trial {
	c := l.clause
	switch {
	case l.syntax == repetition:
		return l.tryRepetition(amount, actor)
	case l.syntax == lifetime:
		valid := l.stillValid(actor)
		return Trial{Input: "the time that has passed is " + amount, Outcome: valid, Otherwise: Opposite(valid)}
	case l.bringsState():
		return l.tryState(amount, actor)
	case l.broughtEnd() > 0:
		return l.tryBrought(amount)
	case l.clamps():
		sum := english.Definite(l.Subject)
		return Trial{Input: english.Join(sum, "would come to", amount), State: true, Outcome: english.Be(sum, amount), Otherwise: english.Present(c.String(), actor), Cuts: true}
	case l.syntax == truncation:
		outcome := english.Present(c.String(), actor)
		return Trial{Input: l.truncated().Stated(amount), State: true, Outcome: english.Join(english.Definite(l.truncated().Subject), english.Agree(l.truncated().Subject, "be"), "kept whole"), Otherwise: outcome, Cuts: true}
	case l.syntax == recency, l.keepsFew() && !l.Modifies() && l.KindInOutcome() == Threshold:
		outcome := english.Present(c.String(), actor)
		all := english.Happening(english.Present(c.Replace(l.start, l.end, "all "+amount), actor))
		return Trial{Input: "there are " + amount, State: true, Outcome: all, Otherwise: outcome, Cuts: true}
	case l.Modifies():
		if action, result, found := ReadCause(c.Replace(l.start, l.end, amount), person, actor); found && l.start == 1 {
			return Trial{Input: action, Outcome: result, Otherwise: Opposite(result)}
		}
		return l.tryModified(amount, actor)
	}
	trial := l.tryDirect(amount, person)
	trial.Name = trial.Input + ":"
	if thing := english.Indefinite(l.Subject); trial.Object == english.Definite(l.Subject) && english.Split(thing).Len() <= 4 && !english.Split(thing).Has("of", "for", "per", "in") {
		trial.Name = english.Join(thing, map[bool]string{true: "with", false: "of"}[l.Dimension == Count], amount, "is")
	}
	return trial
}

// stillValid says that the thing with a lifetime is valid, also where the clause is
// about something else: "sends a link valid for 1 hour".
func (l Limit) stillValid(actor string) string {
	c, noun := l.clause, l.start-1
	for c.Is(noun, "(", ",", "that", "which", "is", "are", "remains", "remain") && noun > c.Main {
		noun--
	}
	if noun <= c.Main && c.Form != english.Fragment || !english.IsNoun(c.At(noun)) {
		return english.Present(c.Replace(l.start+1, c.Len(), ""), actor)
	}
	words := c.Slice(l.nounStart(noun), noun+1)
	if object := c.Rest(); english.IsPreposition(c.Word(l.nounStart(noun)-1)) && !c.Passive && english.Head(object) > 0 {
		words = object.Slice(0, english.Head(object)+1) // "sends a code to the phone"
	}
	thing := english.Definite(english.LowerFirst(words.String()))
	return english.Be(thing, "valid")
}

func (l Limit) truncated() Limit {
	c := l.clause
	l.Subject = english.Bare(c.Subject())
	if !c.Passive {
		object := c.From(c.Main + 1)
		l.Subject = english.Bare(object.Slice(0, english.Head(object)+1).String())
	}
	if l.Subject == "" {
		l.Subject = "text"
	}
	return l
}

func (l Limit) tryRepetition(amount, actor string) Trial {
	c, end := l.clause, l.end
	rate := c.Is(end, "a", "an", "per", "each") && units.Has(c.Word(end+1))
	if rate {
		end += 2
	}
	for c.Is(end, "of", "in", "within", "without", "for", "from", "on") && end < c.Len() {
		end++
		for end < c.Len() && (end < c.Verb || l.start > c.Verb) && !c.Is(end, ",", "and", "with", "by", "to") && (l.start >= c.Verb || !c.Is(end, "the") || english.IsPreposition(c.Word(end-1))) {
			end++
		}
	}
	counted := english.Join(amount, c.Slice(l.end, end).String())
	trial := Trial{Input: "there have been " + counted, State: true}
	if l.Dimension == Length {
		trial.Input, trial.State = "the input has "+counted, false
	}
	if l.Dimension == Duration && !rate {
		trial.Input, trial.State = "the time that has passed is "+counted, false
	}
	trial.Outcome = english.Present(english.Split(c.Replace(l.start, end, "")).Trim().String(), actor)
	trial.Otherwise = Opposite(trial.Outcome)
	return trial
}

func (l Limit) tryModified(amount, actor string) Trial {
	c, noun := l.clause, l.modified()
	start, end := l.nounStart(noun), l.end
	switch {
	case l.start < c.Verb:
		start, end = 0, english.Split(c.Subject()).Len()
	case c.Is(end, "long", "old", "wide", "tall", "high"):
		end++
	case c.Is(end, "per", "in") && english.IsNoun(c.At(end+1)):
		end += 2
	}
	group := c.Slice(start, end)
	stated := english.Split(l.substitute(amount))
	input := english.Bare(stated.Slice(start, stated.Len()-(c.Len()-end)).String())
	things := english.Bare(c.Slice(start, noun+1).String())
	pointer := "this "
	if single := english.Indefinite(things); english.IsPlural(things) && l.start > c.Verb && !english.IsPronoun(group.Word(0)) && english.Split(single).Is(0, "a", "an") && !group.Has("that", "who", "which") && l.adjective == "" {
		input, things = single+strings.TrimPrefix(input, things), english.Bare(single)
	} else if english.IsPlural(things) {
		pointer = "these "
	} else if english.IsDeterminer(group.Word(0)) || group.Is(0, "only") {
		input = english.Indefinite(input)
	}
	if english.IsPronoun(group.Word(0)) {
		input, pointer, things = english.Join("someone", strings.Replace(english.Split(input).From(1).String(), "aged of", "aged", 1)), "this ", "person"
	}
	rest := english.Split(c.Replace(start, end, pointer+things))
	if only := rest.Index("only"); only >= 0 {
		rest = english.Split(rest.Replace(only, only+1, ""))
	}
	if at := rest.Index("restricted", "reserved", "limited", "confined"); at > 0 && rest.Is(at+1, "to", "for") {
		rest = english.Split(rest.Replace(at, at+2, "open to"))
	}
	outcome := english.Present(rest.String(), actor)
	return Trial{Input: input, State: true, Outcome: outcome, Otherwise: Opposite(outcome)}
}

func (l Limit) tryDirect(amount, person string) Trial {
	c := l.clause
	subject := c.Subject()
	object := english.Definite(l.Subject)
	if c.Is(0, "the") && l.Subject == c.At(1).Text {
		object = "the " + l.Subject
	}
	attempt := Trial{Object: "the attempt"}
	rewritten := english.Parse(l.substitute(amount))
	switch capability, isCapability := ReadCapability(rewritten.String()); {
	case l.syntax == ceiling, l.bracketed() >= 0, !c.HasVerb() && c.Form != english.Imperative:
	case isCapability:
		attempt.Input = capability.Attempt(person)
		return attempt
	case needingVerbs.Has(c.Lemma) && english.IsGerund(c.Word(0)):
		attempt.Input = english.Join(english.Present(subject, person), "with", rewritten.Rest().String())
		return attempt
	case (takingVerbs.Has(c.Lemma) || refusals.Has(c.Lemma) || needingVerbs.Has(c.Lemma) && english.IsMachine(english.HeadWord(subject))) && !c.Passive:
		if c.Form == english.Imperative {
			subject = "the system"
		}
		return Trial{Input: english.Join(english.Definite(subject), english.Agree(subject, "be"), "given", rewritten.Rest().String()), Object: "the input"}
	case needingVerbs.Has(c.Lemma) && c.Is(l.end, "to") && english.IsVerb(c.Word(l.end+1)) && english.IsPerson(english.HeadWord(subject)):
		attempt.Input = english.Join(english.Lower(subject), "with", amount, english.Agree(subject, "try"), c.From(l.end).String())
		return attempt
	case needingVerbs.Has(c.Lemma) && !c.Passive:
		return Trial{Input: english.Join(english.Lower(subject), english.Agree(subject, "have"), rewritten.Rest().String()), Object: english.Definite(subject)}
	case c.Form == english.Imperative, l.start < c.Verb && (takingVerbs.Has(c.Lemma) || needingVerbs.Has(c.Lemma)):
	case c.Is(l.end, "to") && english.IsVerb(c.Word(l.end+1)) && english.IsPerson(english.HeadWord(subject)) && havingVerbs.Has(c.Lemma):
		stated := english.Parse(l.With(amount))
		to := stated.Len() - c.From(l.end).Len()
		attempt.Input = stated.Replace(to, to, "and "+english.Agree(subject, "try"))
		return attempt
	case havingVerbs.Has(c.Lemma) && c.Is(l.end, "to", "for") && c.From(l.end).Has("to") && !english.IsPerson(english.HeadWord(subject)):
	case havingVerbs.Has(c.Lemma) && l.start > c.Verb && !english.IsPerson(english.HeadWord(subject)) && !c.Is(0, "there") || l.syntax == verbal:
		return Trial{Input: l.With(amount), Object: object}
	default:
		attempt.Input = l.With(amount)
		return attempt
	}
	if strings.HasPrefix(l.Subject, "number of ") || english.IsMachine(english.HeadWord(l.Subject)) {
		object = "the input"
	}
	return Trial{Input: l.Stated(amount), Object: object}
}

// Refused tells whether the values that a direct limit admits are the ones that
// are turned down: "rejects more than 5 files".
func (l Limit) Refused() bool {
	c := l.clause
	capability, _ := ReadCapability(c.String())
	if l.folded || l.syntax == ceiling || c.Lemma == "throttle" && c.Is(l.start-1, "to") || c.Modal == "must" && !c.Denies() && !capability.Denied && (havingVerbs.Has(c.Lemma) || needingVerbs.Has(c.Lemma)) && l.start >= c.Main {
		return false
	}
	// A comparison such as "over 5" beside any word of refusal names the refused
	// side, even where the verb was not found. "At most 5" names the allowed one.
	strict := l.syntax != quantifier && len(l.Bounds[0].Op) == 1 && !c.Denies()
	if EffectOf(c.String()) != Refuses {
		return strict && (refusals.In(c.From(l.end)) || len(errorWords.All(c.Phrase)) > 0 && !c.Has("without", "no", "rate"))
	}
	return strict || capability.Denied || refusals.Has(c.Lemma) || l.start < c.Verb && !c.Passive && !havingVerbs.Has(c.Lemma) || c.Denies() || reportsError(c) && l.start < c.Verb
}

// Opposite says that an outcome does not happen. Only its first part is denied,
// since "shows an error and keeps the total" keeps the total either way.
func Opposite(outcome string) string { return recentOpposites.Of(outcome, oppositeOf) }

var recentOpposites recent.Results[string]

func oppositeOf(outcome string) string {
	first := english.FirstAction(english.Parts(outcome)[0])
	if capability, found := ReadCapability(first); found && capability.Denied && capability.Actor == "" {
		return "it is possible to " + capability.Action
	}
	if opposite, found := byAntonym(first); found {
		return opposite
	}
	if opposite, ok := english.Reverse(first); ok {
		return opposite
	}
	return "it is not the case that " + first
}
