package coverage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/sentence"
)

// fact is a clause without its negation, and whether that holds.
type fact struct {
	key   string
	holds bool
}

func factOf(clause string, holds bool) fact {
	key, affirmed := sentence.Claim(clause)
	return fact{key, holds == affirmed}
}

// premisesOf returns the facts under which a statement's outcome follows. It fails
// where that takes more than a list.
func (t *task) premisesOf(s *statement) ([]fact, bool) {
	if s.Formula.Uses(sentence.Or) || len(s.parts) == 0 || s.table != nil {
		return nil, false
	}
	var facts []fact
	if len(s.Conditions) > 0 {
		for i, truth := range s.Formula.MCDC(len(s.Conditions))[0] {
			facts = append(facts, factOf(t.situation(s.Conditions[i].Text, s), truth))
		}
	}
	return facts, true
}

// stance is what a criterion says, in the form in which it is compared with others.
type stance struct {
	// scope is the requirement's ID where the criterion is compared only within it. Two stories
	// may well say the same or the opposite, each about its own subject.
	scope string
	// wording is empty for a criterion that cannot be told to repeat another.
	wording string
	rules   []rule
}

// rule is a statement whose outcome follows from a plain list of facts.
type rule struct {
	task      *task
	statement *statement
	premises  []fact
	outcome   fact
}

func (t *task) takeStance() {
	c := &t.criterion
	if t.requirement.Story != nil || sentence.LeansOnContext(c.Text) {
		t.stance.scope = t.requirement.ID
	}
	if c.Text != "" && c.Table == nil && c.Sample == nil && len(t.readings) > 0 && !t.tooLong {
		t.stance.wording = sentence.Gist(c.Text) + "[" + strings.Join(c.Items, " ") + "]" + c.Diagram
	}
	for _, s := range t.statements {
		s.findSoleLimit()
		if premises, plain := t.premisesOf(s); plain {
			t.stance.rules = append(t.stance.rules, rule{t, s, premises, factOf(t.present(s.parts[0]), true)})
		}
	}
}

// topic is the same for two rules that decide one outcome under the same facts.
func (r rule) topic() string {
	topic := r.outcome.key
	for _, premise := range slices.SortedStableFunc(slices.Values(r.premises), func(a, b fact) int { return strings.Compare(a.key, b.key) }) {
		topic += "\n" + strconv.FormatBool(premise.holds) + premise.key
	}
	return topic
}

// findRepeatsAndDenials asks about two criteria of a document that say the same, or the opposite.
func findRepeatsAndDenials(tasks []*task) {
	type scoped struct{ scope, text string }
	texts, rules := make(map[scoped]*task, len(tasks)), make(map[scoped]*rule, len(tasks))
	for _, t := range tasks {
		c, wording := &t.criterion, scoped{t.stance.scope, t.stance.wording}
		switch first := texts[wording]; {
		case wording.text == "":
		case first == nil:
			texts[wording] = t
		case first.requirement == t.requirement || t.language == nil && len(c.Steps) == 0 && !t.isManual():
			t.askBeside(first, Doubt{}, Repeat, "", fmt.Sprintf("%s says what %s says. Can one of them go, or how do they differ?", c.ID, first.criterion.ID))
			if first.requirement == t.requirement {
				t.checks, t.statements, t.parameters, t.stance.rules = nil, nil, nil, nil
			}
		}
		for i, r := range t.stance.rules {
			topic := scoped{t.stance.scope, r.topic()}
			if first := rules[topic]; first == nil {
				rules[topic] = &t.stance.rules[i]
			} else if first.outcome.holds != r.outcome.holds && first.task != t {
				t.askBeside(first.task, Doubt{Kind: "opposite"}, Contradiction, "", fmt.Sprintf("%s says the opposite of %s. Which is right, or when does each apply?", c.ID, first.task.criterion.ID))
			}
		}
	}
}

func (t *task) isManual() bool {
	return slices.ContainsFunc(t.checks, func(c check) bool { return c.sketch.Manual })
}
