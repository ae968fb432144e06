package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/recent"
)

// Capability is something that a person can, or cannot, do.
type Capability struct {
	// Actor is who acts, as written. It is empty for "it is possible to".
	Actor string
	// Action starts with a plain verb: "export a list".
	Action string
	Denied bool
	// Only is true where nobody else can.
	Only bool
	// Own is true where the actor can act only on their own things.
	Own bool
	// OnlyThing is true where nothing but the subject of a passive can be acted on.
	OnlyThing bool
	// Once is true where a second time is refused, and Except where everyone but
	// the actor can.
	Once, Except bool
	// thing is the subject of a passive: "alerts" in "alerts can be muted".
	thing string
}

var (
	perceptions = clauseWords.Get("perceptions")
	hindrances  = clauseWords.Get("hindrances")
	wishes      = clauseWords.Get("wishes")
)

// ReadCapability reads "users can export a list", "the system allows users to
// export a list" and their kin.
func ReadCapability(text string) (Capability, bool) {
	read := recentCapabilities.Of(text, func(text string) (read foundCapability) {
		read.capability, read.found = capabilityIn(text)
		return read
	})
	return read.capability, read.found
}

type foundCapability struct {
	capability Capability
	found      bool
}

var recentCapabilities recent.Results[foundCapability]

func capabilityIn(text string) (Capability, bool) {
	c := english.Parse(text)
	rest := c.Rest()
	capability := Capability{Actor: c.Subject(), Denied: c.Denies()}
	switch to := rest.Index("to"); {
	case c.Form != english.Finite && c.Form != english.Imperative && c.Form != english.Predicate, isSuccessRate(c.Phrase):
		return Capability{}, false
	case c.Lemma == "be" && rest.Is(0, "able", "unable", "possible", "impossible") && to == 1, c.Passive && c.Is(c.Main, "allowed", "permitted", "authorized", "authorised", "entitled") && to == 0:
		capability.Action = rest.From(to + 1).String()
		capability.Denied = capability.Denied != rest.Is(0, "unable", "impossible")
		if c.Is(0, "it") {
			capability.Actor = ""
		}
	case c.Lemma == "be" && c.Has("accessible") && c.Has("only") && !c.Denies() && to > 0 && to <= 2 && rest.Len() <= to+4:
		capability.Actor, capability.Action = "only "+rest.From(to+1).String(), "access "+english.Lower(c.Subject())
		return capability.checked()
	case c.Is(0, "there") && rest.Is(0, "no") && rest.Is(1, "way", "option", "means") && to == 2:
		capability = Capability{Action: rest.From(3).String(), Denied: true}
	case c.Lemma == "have" && rest.Is(1, "ability", "option") && to == 2:
		capability.Action = rest.From(3).String()
	case (c.Lemma == "allow" || c.Lemma == "permit") && !c.Passive && deedAsAction(rest) != "":
		capability.Actor, capability.Action = "", deedAsAction(rest)
	case (c.Lemma == "allow" || c.Lemma == "enable" || c.Lemma == "permit") && !c.Passive && to > 0:
		capability.Actor, capability.Action = rest.Slice(0, to).String(), rest.From(to+1).String()
	case c.Lemma == "let" && rest.Len() > 2:
		head := 0
		for head < rest.Len() && !english.IsPerson(rest.Word(head)) {
			head++
		}
		capability.Actor, capability.Action = rest.Slice(0, head+1).String(), rest.From(head+1).String()
	case hindrances.Has(c.Lemma) && !c.Passive && !c.Denies() && rest.Index("from") > 0 && english.IsGerund(rest.Word(rest.Index("from")+1)):
		from := rest.Index("from")
		capability.Actor, capability.Denied = rest.Slice(0, from).String(), true
		capability.Action = english.Join(english.Lemma(rest.Word(from+1)), rest.From(from+2).String())
	case hindrances.Has(c.Lemma) && c.Passive && !c.Denies() && rest.Is(0, "from") && english.IsGerund(rest.Word(1)):
		capability.Denied, capability.Action = true, english.Join(english.Lemma(rest.Word(1)), rest.From(2).String())
	case c.Passive && c.Is(c.Verb, "can") && c.Is(0, "only") && !c.Denies() && !hasNumber(c.Slice(0, c.Verb)) && !c.Is(1, "one", "a"):
		capability, found := ReadCapability(c.From(1).String())
		capability.OnlyThing = true
		return capability, found && capability.thing != ""
	case c.Passive && c.Is(c.Verb, "can", "cannot", "can't"):
		if capability.Actor, capability.Action = activeVoice(c); capability.Action == "" {
			return Capability{}, false
		}
		capability.thing = english.Lower(c.Subject())
	case c.Form == english.Finite && c.Modal == "can" && !c.Passive && !havingVerbs.Has(c.Lemma):
		capability.Action = c.From(c.Main).String()
	default:
		return Capability{}, false
	}
	action := english.Split(capability.Action)
	if once := action.Index("once"); once > 0 && c.Has("only") && !capability.Denied && !action.Is(once-1, "at", "than") {
		start := once
		if action.Is(once-1, "only") {
			start--
		}
		capability.Once, capability.Action = true, action.Replace(start, once+1, "")
		if action.Is(once+1, "for", "per", "a", "each") {
			capability.Action = action.Replace(start, once+2+strings.Count(action.Word(once+2), "each"), "for one")
		}
		return capability.checked()
	}
	if actor := english.Split(capability.Actor); actor.Is(0, "all", "every", "any", "everyone", "anyone") && actor.Has("except", "but") {
		capability.Actor = english.Indefinite(english.LowerFirst(actor.From(actor.Index("except", "but") + 1).String()))
		capability.Except = !capability.Denied
		return capability.checked()
	}
	only, restricted := action.Index("only"), c.Slice(c.Verb, c.Main+1).Has("only") || c.Is(c.Verb-1, "only") && c.Verb > 1
	if own := action.Index("own"); own > 0 && (restricted || only >= 0 && only < own) && !capability.Denied {
		if capability.Own = true; only >= 0 {
			capability.Action = action.Replace(only, only+1, "")
		}
	} else if restricted {
		return Capability{}, false
	}
	return capability.checked()
}

// ReadErrand reads "the user should navigate to the help page" as something that
// the person can do.
func ReadErrand(text string) (Capability, bool) {
	c := english.Parse(text)
	if c.Form != english.Finite || c.Modal != "must" || c.Denies() || c.Lemma != "navigate" || !c.Rest().Is(0, "to") {
		return Capability{}, false
	}
	return Capability{Actor: c.Subject(), Action: c.From(c.Main).String()}.checked()
}

// activeVoice turns "a note can be pinned by its author" into who does what. The
// action is "" where no person does it.
func activeVoice(c english.Clause) (actor, action string) {
	subject, rest := english.Split(c.Subject()), c.Rest()
	if !english.IsVerb(c.Lemma) || refusals.Has(c.Lemma) || clauseWords.Get("what befalls a thing").Has(c.Lemma) && !rest.Has("once") || subject.Has(",", "no", "only", "that", "which") || subject.Is(subject.Len()-1, "and", "or", "but") ||
		english.IsPronoun(subject.Word(0)) || english.IsPerson(english.HeadWord(subject.String())) || len(Limits(subject.String())) > 0 {
		return "", ""
	}
	verbs := c.Lemma
	for rest.Is(0, ",", "and", "or") {
		link := rest.Slice(0, 1)
		if rest.Is(1, "and", "or") {
			link = rest.Slice(0, 2)
		}
		verb := english.Lemma(rest.Word(link.Len()))
		if verb == "" {
			return "", ""
		}
		verbs, rest = strings.Replace(english.Join(verbs, link.String(), verb), " ,", ",", 1), rest.From(link.Len()+1)
	}
	if by := rest.Index("by"); by >= 0 && english.IsPerson(english.HeadWord(rest.From(by+1).String())) && rest.From(by).Len() <= 4 {
		actor, rest = rest.From(by+1).String(), rest.Slice(0, by)
	} else if by >= 0 && english.IsMachine(english.HeadWord(rest.From(by+1).String())) || rest.Has("and", "but") && rest.Index("by") != 0 {
		return "", ""
	}
	return actor, english.Join(verbs, english.Lower(subject.String()), rest.String())
}

func (c Capability) checked() (Capability, bool) {
	actor, action := english.Split(c.Actor), english.Split(c.Action)
	for english.IsAdverb(action.Word(0)) && !action.Is(0, "only", "not") {
		action = action.From(1)
	}
	if actor.Is(0, "only") {
		actor, c.Only = actor.From(1), true
	}
	c.Actor, c.Action = actor.String(), action.String()
	verb, _, _ := strings.Cut(action.Word(0), "/")
	if last := actor.At(actor.Len() - 1); last.Kind == english.Quoted && english.IsPerson(strings.Trim(last.Lower, "`\"")) {
		c.Actor = actor.Replace(actor.Len()-1, actor.Len(), strings.Trim(last.Lower, "`\""))
	}
	described := actor.Is(2, ",") && actor.Len() == 5 && english.IsPerson(actor.Word(4)) // "a registered, verified user"
	person := c.Actor == "" || described || clauseWords.Get("bodies").HasNoun(english.HeadWord(c.Actor)) || english.IsPerson(english.HeadWord(c.Actor)) || c.Only && english.IsPlural(c.Actor) && english.Capitalised(actor.At(0))
	acts := person && english.IsVerb(verb) || c.Only && isSoleActor(actor, action)
	return c, acts && verb != "be" && !action.Has("only", "but", "cannot")
}

// isSoleActor tells whether "only X can" names who acts, whatever the noun. "Only one
// clerk can" counts them, and "only digits may appear" offers nobody anything.
func isSoleActor(actor, action english.Phrase) bool {
	verb := action.At(0)
	return english.IsNoun(actor.At(english.Head(actor))) && !hasNumber(actor) && !actor.Has("one", "single") && !actor.Is(0, "then", "after", "if", "when", "once") && !english.IsPreposition(actor.Word(0)) &&
		verb.Kind == english.Word && english.IsNoun(verb) && !clauseWords.Get("verbs without an actor").Has(verb.Lower) && !havingVerbs.Has(verb.Lower)
}
