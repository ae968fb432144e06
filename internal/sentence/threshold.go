package sentence

import "github.com/qagen/qagen/internal/english"

var thresholdStates = limitWords.Get("states that a threshold brings")

// bringsState tells "shipping is free above $100", where the amount is not that of the subject.
func (l Limit) bringsState() bool {
	c := l.clause
	if l.syntax != position && !c.Is(l.start, "up") || c.Form != english.Finite || l.end < c.Len() || isInstant(l.Unit) || l.Unit == "times" {
		return false
	}
	state := l.stateAt()
	complement := c.Lemma == "be" && (state == c.Main+1 || state == c.Main+2 && c.Is(state-1, "not", "only"))
	return (complement || c.Passive && state == c.Main) && thresholdStates.Has(c.Word(state))
}

// stateAt finds the last word before the limit, other than "only".
func (l Limit) stateAt() int {
	if l.clause.Is(l.start-1, "only") {
		return l.start - 2
	}
	return l.start - 1
}

func (l Limit) tryState(amount, actor string) Trial {
	at := l.stateAt()
	words := l.clause.Slice(0, at+1)
	stated := words.String()
	if words.Is(at-1, "only") {
		stated = words.Replace(at-1, at, "")
	}
	outcome := english.Present(stated, actor)
	return Trial{Input: l.Stated(amount), State: true, Outcome: outcome, Otherwise: Opposite(outcome)}
}

// broughtEnd finds the "on" of "free shipping on orders over $50", where what stands before it applies
// within the limit. It gives -1 for any other wording.
func (l Limit) broughtEnd() int {
	c := l.clause
	if l.syntax != position || c.HasVerb() || l.end < c.Len() || c.Has(":", ",", "(") {
		return -1
	}
	at := c.Index("on", "for")
	if at < 1 || at > l.start-2 || !english.IsPlural(c.Word(l.start-1)) || c.Slice(0, at).Has("no", "not", "support") || EffectOf(c.String()) != Acts {
		return -1
	}
	return at
}

func (l Limit) tryBrought(amount string) Trial {
	brought, link := english.LowerFirst(l.clause.Slice(0, l.broughtEnd()).String()), "of"
	if l.OnAge() {
		link = "aged"
	}
	outcome := english.Join(brought, english.Agree(brought, "apply"), "to these", l.Subject)
	return Trial{Input: english.Join(l.Subject, link, amount), State: true, Outcome: outcome, Otherwise: Opposite(outcome)}
}
