package coverage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// mostForbidden caps the transitions that one state machine leaves unstated.
const mostForbidden = 200

func (t *task) designDiagram() {
	transitions, unread := sentence.ReadDiagram(t.criterion.Diagram)
	if len(unread) > 0 {
		t.report(parse.SeverityWarning, "skipped", fmt.Sprintf("the diagram has %s that cannot be read: %s", words.Count(len(unread), "line"), words.Some(unread, 3)),
			"choices, forks and concurrent regions are read as plain states")
	}
	text := strings.TrimRight(t.criterion.Text, ".:")
	for i := range transitions {
		transitions[i].Thing = sentence.ThingWithStates(text, t.requirement.Title)
	}
	t.addReading(Reading{Text: text})
	t.addTransitions(transitions)
}

func (t *task) designChain(label string, states []string) {
	transitions := make([]sentence.Transition, len(states)-1)
	for i := range transitions {
		transitions[i] = sentence.Transition{Thing: sentence.ThingWithStates(label, t.requirement.Title), From: states[i], To: states[i+1]}
	}
	t.addReading(Reading{Text: strings.TrimRight(t.criterion.Text, ".")})
	t.addTransitions(transitions)
}

// transitionsInTable lets an empty From repeat the one above, and "Any" stand for
// each state that has no row of its own for the event.
func transitionsInTable(table parse.Table, roles []string, thing string) []sentence.Transition {
	var transitions, fromAny []sentence.Transition
	var from, states []string
	for _, row := range table.Rows {
		cell := func(wanted ...string) string {
			for _, role := range wanted {
				if at := slices.Index(roles, role); at >= 0 && (role == "from" || sentence.Cell(row[at]) != "any") {
					return strings.Trim(row[at], "`")
				}
			}
			return ""
		}
		tr := sentence.Transition{Thing: thing, To: cell("to"), Event: cell("event", "action"), Guard: cell("guard"), Forbidden: sentence.Cell(cell("allowed")) == "no"}
		if sentence.IsNoState(tr.To) {
			tr.To, tr.Forbidden = "", true
		}
		if tr.To == "" && tr.Event == "" {
			continue
		}
		if written := cell("from"); written != "" {
			from = sentence.StatesIn(written)
		}
		if len(from) == 0 {
			fromAny = append(fromAny, tr)
		}
		for _, tr.From = range from {
			transitions = append(transitions, tr)
			states = append(states, tr.From, tr.To)
		}
	}
	for _, tr := range fromAny {
		for _, tr.From = range states {
			own := func(other sentence.Transition) bool {
				return other.From == tr.From && other.Event == tr.Event && (tr.Event != "" || other.To == tr.To)
			}
			if tr.From != "" && tr.From != tr.To && !slices.ContainsFunc(transitions, own) {
				transitions = append(transitions, tr)
			}
		}
	}
	return transitions
}

func (t *task) addTransitions(transitions []sentence.Transition) {
	t.transitions = append(t.transitions, transitions...)
	for _, transition := range transitions {
		t.add(t.transitionRow(transition))
	}
	for _, tr := range transitions {
		branches := func(other sentence.Transition) bool {
			return other != tr && other.From == tr.From && other.Event == tr.Event
		}
		if tr.Guard != "" && t.language == nil && !slices.ContainsFunc(transitions, branches) {
			tr.Guard, tr.Forbidden = sentence.Denial(tr.Guard), true
			c := t.transitionRow(tr)
			c.Assumed, c.main = true, false
			t.add(c)
		}
	}
}

func (t *task) inState(thing, state string) string {
	if t.language != nil {
		return t.language.Say("state", quoted(state))
	}
	return english.Be(thing, "in the state", quoted(state))
}

// transitionRow words a transition as a row of an outline.
func (t *task) transitionRow(tr sentence.Transition) check {
	from, to := Blank{t.column("from"), parse.Text(tr.From)}, Blank{t.column("to"), parse.Text(tr.To)}
	event, guard := Blank{t.column("event"), parse.Text(tr.Event)}, Blank{t.column("guard"), parse.Text(tr.Guard)}
	blanks, setup := []Blank{from}, given(t.inState(tr.Thing, from.mark()))
	name, action := from.mark()+" → "+to.mark(), english.Be(tr.Thing, "moved to", quoted(to.mark()))
	if t.language != nil {
		action = "→ " + quoted(to.mark())
	}
	if tr.Event != "" {
		blanks, name, action = append(blanks, event), name+": "+event.mark(), "the event "+quoted(event.mark())+" occurs"
		if t.language != nil || english.Parse(tr.Event).Form == english.Finite {
			action = event.mark()
		}
	}
	if tr.Guard != "" {
		blanks, name, setup = append(blanks, guard), name+", "+guard.mark(), append(setup, given(guard.mark())...)
	}
	c := example(name, inOrder(setup, when(action), then(t.inState(tr.Thing, to.mark()))), english.Join(tr.From, "→", tr.To, tr.Event))
	if !tr.Forbidden || tr.Event == "" {
		blanks = append(blanks, to)
	}
	if tr.Forbidden {
		c.sketch.Steps[len(c.sketch.Steps)-1].Text = t.inState(tr.Thing, from.mark())
		switch {
		case t.language != nil:
			c.sketch.Name = "✗ " + strings.Replace(name, " → "+to.mark()+":", ":", 1)
		case tr.Event != "":
			c.sketch.Name = quoted(event.mark()) + " changes nothing in the state " + from.mark()
		default:
			c.sketch.Name = from.mark() + " cannot become " + to.mark()
		}
		c = c.expecting(Refusal)
	}
	c.Technique, c.Values, c.sketch.Blanks, c.row = ByState, valuesOf(blanks), blanks, transitionDraft(tr)
	return c
}

// transitionDraft asks for the state after an event, or whether a move without one is taken.
func transitionDraft(tr sentence.Transition) rowDraft {
	from, to := Blank{"from", parse.Text(tr.From)}, Blank{"to", parse.Text(tr.To)}
	row := Row{Inputs: blankCells(from, to), Outputs: []Cell{truthCell(AcceptedOutput, !tr.Forbidden)}}
	if tr.Event != "" {
		if tr.Forbidden {
			to.Value = from.Value
		}
		row = Row{Inputs: blankCells(from, Blank{"event", parse.Text(tr.Event)}), Outputs: blankCells(to)}
	}
	if tr.Guard != "" {
		row.Inputs = append(row.Inputs, Cell{Name: "guard", Value: parse.Text(tr.Guard), Described: true})
	}
	return rowDraft{Row: row}
}

// transitionChecks checks "the order moves from Paid to Shipped".
func (t *task) transitionChecks(_ *statement, part string, setup []parse.Step) []check {
	tr, found := sentence.ReadTransition(part)
	if !found {
		return nil
	}
	start, end := t.inState(tr.Thing, tr.From), t.inState(tr.Thing, tr.To)
	name := english.Join(tr.Thing, english.Agree(tr.Thing, "go"), "from", tr.From, "to", tr.To)
	action := english.Be(tr.Thing, "moved to", quoted(tr.To))
	if actions := textsOf(inPhase(setup, parse.When)); len(actions) > 0 {
		tr.Event, action = actions[0], ""
	}
	if tr.Forbidden {
		name, end = english.Join(tr.Thing, "cannot go from", tr.From, "to", tr.To), start
	}
	c := example(name, inOrder(given(start), setup, when(action), then(end)), part)
	if tr.Forbidden {
		c = c.expecting(Refusal)
	}
	c.Technique, c.Values = ByState, map[string]parse.Value{"from": parse.Text(tr.From), "to": parse.Text(tr.To)}
	c.row, t.transitions = transitionDraft(tr), append(t.transitions, tr)
	return []check{c}
}

// addForbiddenTransitions tries each event in each state for which a requirement
// states nothing. Where a transition has no event, it tries each pair of states.
func addForbiddenTransitions(siblings []*task) {
	var things []string
	owners, machines := map[string]*task{}, map[string][]sentence.Transition{}
	for _, t := range siblings {
		for _, tr := range t.transitions {
			key := english.Key(tr.Thing)
			if owners[key] == nil {
				things, owners[key] = append(things, key), t
			}
			machines[key] = append(machines[key], tr)
		}
	}
	prose := sync.OnceValue(func() map[string][]string { return proseByWord(siblings) })
	for _, thing := range things {
		owner := owners[thing]
		unstated, total := unstatedTransitions(machines[thing])
		if total > len(unstated) && owner.options.Level == Exhaustive {
			owner.report(parse.SeverityWarning, "capped", fmt.Sprintf("%s leaves %d transitions unstated, and the first %d are tried", owner.criterion.ID, total, len(unstated)), "split the states over several requirements")
		}
		for _, tr := range unstated {
			if spokenOf(tr, prose()) {
				continue
			}
			c := owner.transitionRow(tr)
			c.deep, c.main, c.Assumed, c.Words = true, false, true, "no such transition is stated"
			owner.add(c)
		}
	}
}

// proseByWord lists the sentences that were not read as transitions, by each word of their [english.Key].
func proseByWord(siblings []*task) map[string][]string {
	prose := map[string][]string{}
	for _, t := range siblings {
		if len(t.transitions) > 0 {
			continue
		}
		for word := range strings.SplitSeq(english.Key(t.criterion.Text), " ") {
			prose[word] = append(prose[word], t.criterion.Text)
		}
	}
	return prose
}

// spokenOf tells whether a sentence names both a state and the move out of it. Nothing can then be assumed.
func spokenOf(tr sentence.Transition, prose map[string][]string) bool {
	word, _, _ := strings.Cut(english.Key(tr.From), " ")
	return slices.ContainsFunc(prose[word], func(text string) bool {
		return sentence.Names(text, tr.From) && sentence.NamesMove(text, cmp.Or(tr.Event, tr.To))
	})
}

func unstatedTransitions(machine []sentence.Transition) (unstated []sentence.Transition, total int) {
	byEvent := !slices.ContainsFunc(machine, func(tr sentence.Transition) bool { return tr.Event == "" && !tr.Forbidden })
	var states, moves []string
	seen, stated := map[string]bool{}, map[[2]string]bool{}
	note := func(list *[]string, kind, name string) {
		if key := kind + strings.ToLower(name); !seen[key] && name != "" {
			seen[key], *list = true, append(*list, name)
		}
	}
	for _, tr := range machine {
		move := map[bool]string{true: tr.Event, false: tr.To}[byEvent]
		note(&states, "state ", tr.From)
		note(&states, "state ", tr.To)
		note(&moves, "move ", move)
		stated[[2]string{strings.ToLower(tr.From), strings.ToLower(move)}] = true
	}
	if len(machine) < 2 {
		return nil, 0
	}
	for _, state := range states {
		for _, move := range moves {
			if stated[[2]string{strings.ToLower(state), strings.ToLower(move)}] || !byEvent && strings.EqualFold(state, move) {
				continue
			}
			tr := sentence.Transition{Thing: machine[0].Thing, From: state, To: move, Forbidden: true}
			if byEvent {
				tr.To, tr.Event = "", move
			}
			if total++; total <= mostForbidden {
				unstated = append(unstated, tr)
			}
		}
	}
	return unstated, total
}
