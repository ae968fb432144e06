package coverage

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
)

// right is something that someone may or may not do, in a form that is the same for
// "cancel a paid order", "cancel an order if it is paid" and a row of a state table.
type right struct {
	// actor is "" for anyone.
	actor string
	// deed has the words of the action, and occasion those of the action and its condition.
	deed, occasion string
	// holds is false where the condition is denied.
	holds, allowed bool
}

func wordSet(texts ...string) string {
	words := strings.Fields(string(sentence.Stems(strings.Join(texts, " "))))
	words = slices.DeleteFunc(words, func(word string) bool { return word == "it" })
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

func actorKey(actor string) string { return english.Key(english.HeadWord(actor)) }

// rights lists those that a criterion states with at most one condition.
func (t *task) rights() []right {
	var rights []right
	for _, s := range t.statements {
		can, found := sentence.ReadCapability(s.Outcome)
		facts, plain := t.premisesOf(s)
		if !found || !plain || len(facts) > 1 || can.Own || can.Once || can.Except {
			continue
		}
		r := right{actorKey(can.Actor), wordSet(can.Action), wordSet(can.Action), true, !can.Denied}
		if len(facts) == 1 {
			r.occasion, r.holds = wordSet(can.Action, facts[0].key), facts[0].holds
		}
		if rights = append(rights, r); len(facts) == 1 && s.Exclusive && s.Otherwise == "" {
			r.holds, r.allowed = !r.holds, !r.allowed
			rights = append(rights, r)
		}
	}
	for _, tr := range t.transitions {
		if tr.Event == "" || tr.Guard != "" {
			continue
		}
		actor, deed := "", tr.Event
		if event := english.Parse(tr.Event); event.Form == english.Finite && !event.Passive {
			actor, deed = actorKey(event.Subject()), event.From(event.Main).String()
		}
		rights = append(rights, right{actor, wordSet(deed, tr.Thing), wordSet(deed, tr.Thing, tr.From), true, !tr.Forbidden})
	}
	return rights
}

// forbids tells whether a denial covers what another right allows.
func (r right) forbids(other right) bool {
	if r.allowed || !other.allowed || r.actor != "" && other.actor != "" && r.actor != other.actor {
		return false
	}
	return r.occasion == other.occasion && r.holds == other.holds || r.occasion == other.deed && r.holds && (r.actor == "" || other.actor != "")
}

func rightsClash(a, b *task) bool {
	others := b.rights()
	return slices.ContainsFunc(a.rights(), func(r right) bool {
		return slices.ContainsFunc(others, func(other right) bool { return r.forbids(other) || other.forbids(r) })
	})
}
