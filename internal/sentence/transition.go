package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Transition is a change of state.
type Transition struct {
	// Thing is what has the states, with its article.
	Thing    string
	From, To string
	// Event is what causes the change, or "".
	Event string
	// Guard is what must also hold, or "".
	Guard string
	// Forbidden is true where the author says that it cannot happen.
	Forbidden bool
}

// ReadTransition reads "the order moves from Paid to Shipped".
func ReadTransition(text string) (Transition, bool) {
	c := english.Parse(text)
	if subject := english.Split(english.Bare(c.Subject())); c.Lemma == "become" && subject.Len() == 2 && english.Capitalised(c.At(c.Verb-2)) && c.Verb > 2 && c.Rest().Len() == 1 && english.Capitalised(c.Rest().At(0)) {
		return Transition{Thing: english.Definite(subject.Word(1)), From: c.At(c.Verb - 2).Text, To: c.Rest().String(), Forbidden: c.Denies()}, true
	}
	from, to := c.Index("from"), lastIndex(c.Phrase, "to")
	if !c.HasVerb() || !clauseWords.Get("transition verbs").Has(c.Lemma) || from < c.Main || to < from+2 {
		return Transition{}, false
	}
	thing := english.Split(c.Subject())
	if from > c.Main+1 && !c.Is(c.Main+1, "back", "directly", "only", "automatically") {
		thing = c.Slice(c.Main+1, from)
	}
	stated := clauseWords.Get("state nouns").In(c.Phrase)
	if clauseWords.Get("state nouns").Has(thing.Word(thing.Len()-1)) && thing.Len() > 2 {
		thing = english.Split(strings.TrimSuffix(thing.Slice(0, thing.Len()-1).String(), "'s"))
	}
	source, first := stateName(c.Slice(from+1, to), stated)
	target, second := stateName(c.From(to+1), stated)
	if !first || !second || english.IsPerson(english.HeadWord(thing.String())) && !stated || c.Has("only") {
		return Transition{}, false
	}
	return Transition{Thing: english.Definite(thing.String()), From: source, To: target, Forbidden: c.Denies()}, true
}

var asArrows = strings.NewReplacer("-->", "→", "->", "→", "=>", "→")

// ReadChain reads "Status flow: Draft -> Sent -> Paid".
func ReadChain(text string) (label string, states []string) {
	label, chain, _ := strings.Cut(text, ":")
	for state := range strings.SplitSeq(asArrows.Replace(chain), "→") {
		if words := english.Split(state).Trim(); words.Len() == 0 || words.Len() > 3 || words.Has(",") {
			return "", nil
		}
		states = append(states, strings.Trim(state, " .`\""))
	}
	if len(states) < 2 || len(valueWords.Get("words for states").All(english.Split(label))) == 0 {
		return "", nil
	}
	return label, states
}

func stateName(p english.Phrase, stated bool) (string, bool) {
	for p.Is(0, "the", "a", "status", "state") {
		p = p.From(1)
	}
	for p.Is(p.Len()-1, "state", "status", "back", "directly", "straight") {
		p = p.Slice(0, p.Len()-1)
	}
	first := p.At(0)
	named := first.Kind == english.Quoted || first.Text != first.Lower || english.IsParticiple(first.Lower) || english.IsAdjective(first.Lower) && p.Len() == 1 || stated
	return strings.Trim(p.String(), "\"'`“”"), named && p.Len() > 0 && p.Len() <= 2 && first.Kind != english.Number
}

// ReadDiagram reads the transitions of a Mermaid state diagram, without those
// from its start or to its end. It also returns the lines that it cannot read.
func ReadDiagram(source string) (transitions []Transition, unread []string) {
	names := map[string]string{}
	inNote := false
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(line, "%%")
		line = strings.TrimSpace(line)
		words := strings.Fields(line)
		from, rest, isArrow := strings.Cut(line, "-->")
		switch {
		case len(words) == 0:
		case inNote || words[0] == "note":
			inNote = line != "end note" && (inNote || !strings.Contains(line, ":"))
		case isArrow:
			to, event, _ := strings.Cut(withoutClass(rest), ":")
			t := Transition{From: strings.TrimSpace(withoutClass(from)), To: strings.TrimSpace(to), Event: strings.TrimSpace(event)}
			if name, guard, found := strings.Cut(t.Event, "["); found && strings.HasSuffix(guard, "]") {
				t.Event, t.Guard = strings.TrimSpace(name), strings.TrimSuffix(guard, "]")
			}
			if t.From != "[*]" && t.To != "[*]" {
				transitions = append(transitions, t)
			}
		case words[0] == "state" && strings.Contains(line, `" as `):
			label, id, _ := strings.Cut(strings.TrimPrefix(line, "state"), `" as `)
			names[strings.Trim(id, " {")] = strings.Trim(label, ` "`)
		case strings.Contains(line, "<<") || line == "--":
			unread = append(unread, line)
		}
	}
	for i, t := range transitions {
		if name := names[t.From]; name != "" {
			transitions[i].From = name
		}
		if name := names[t.To]; name != "" {
			transitions[i].To = name
		}
	}
	return transitions, unread
}

// withoutClass drops the style of a state: "Paid:::green".
func withoutClass(text string) string {
	before, after, found := strings.Cut(text, ":::")
	if !found {
		return text
	}
	if end := strings.IndexAny(after, " :"); end >= 0 {
		return before + after[end:]
	}
	return before
}
