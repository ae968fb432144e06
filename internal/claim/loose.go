package claim

import (
	"slices"
	"strconv"
)

// Marks lists the stems and the numbers of a step.
func (s Statement) Marks() []string {
	var marks []string
	for _, c := range s.clauses {
		for _, t := range c.terms {
			marks = append(marks, t.stem)
		}
		for _, a := range c.amounts {
			for _, value := range a.values {
				marks = append(marks, numberMark(value))
			}
		}
	}
	return marks
}

// Heart lists the marks without which [Steps.Find] cannot find the statement.
func (s Statement) Heart() []string {
	var marks []string
	for _, c := range s.clauses {
		if numbers := c.numbers(); len(numbers) > 0 && len(numbers[0].values) == 1 {
			marks = append(marks, numberMark(numbers[0].values[0]))
		} else if len(c.amounts) == 0 && c.predicate().stem != "" {
			marks = append(marks, c.predicate().stem)
		}
	}
	return marks
}

// Need is a set of marks, of which steps may lack only so many.
type Need struct {
	Marks []string
	Spare int
}

// MetBy takes the marks of all the steps of a scenario.
func (n Need) MetBy(marks map[string]bool) bool {
	for _, mark := range n.Marks {
		if !marks[mark] {
			if n.Spare--; n.Spare < 0 {
				return false
			}
		}
	}
	return true
}

// Needs lists, clause by clause, the words without which [Steps.Find] cannot find the
// statement in steps that have this Role. It is a cheap bound on what Steps.missing decides.
func (s Statement) Needs(role Statement) []Need {
	needs := make([]Need, len(s.clauses))
	for i, c := range s.clauses {
		needed := c.needed()
		if !c.lists {
			needs[i].Spare = len(needed) / termsPerSpare
		}
		for _, t := range needed {
			if t.stem != "" && (!t.person || !role.has(t.stem)) && (!t.unit || t.stem != stem("character")) {
				needs[i].Marks = append(needs[i].Marks, t.stem)
			}
		}
	}
	return needs
}

func numberMark(value float64) string { return "#" + strconv.FormatFloat(value, 'g', -1, 64) }

// Try tells whether the steps have each number of a statement, with no other unit,
// and need not name the thing that it counts. They may name no other thing beside it.
func (s Steps) Try(wanted Statement) bool {
	tried := false
	for _, c := range wanted.clauses {
		for _, number := range c.numbers() {
			fits := func(p place) bool {
				otherThing := func(t term) bool { return s.foreignTo(c)(t) && !t.person && t.stem != p.verb }
				return p.step.states(number) && !slices.ContainsFunc(p.terms, otherThing)
			}
			if tried = slices.ContainsFunc(s.candidates(c), fits); !tried {
				return false
			}
		}
	}
	return tried
}
