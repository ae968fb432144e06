package claim

import (
	"slices"
	"strings"
)

// The ways in which steps can have all of a statement's words, and say something else.

// swapped tells whether a thing goes to, or comes from, another of the wanted parties.
func swapped(wanted, found clause) bool {
	goes := func(c clause, t term) bool {
		return slices.ContainsFunc(c.terms, func(own term) bool { return own.stem == t.stem && own.direction == t.direction })
	}
	return slices.ContainsFunc(wanted.terms, func(party term) bool {
		return party.direction != "" && !goes(found, party) && slices.ContainsFunc(found.terms, func(other term) bool {
			return other.direction == party.direction && other.person == party.person && wanted.has(other.stem) && !goes(wanted, other)
		})
	})
}

// GoBeyond tells whether the steps add "another" to the things that a statement
// counts, so that its number is not the one tried.
func (s Steps) GoBeyond(wanted Statement) bool {
	other := stem("other")
	if wanted.has(other) {
		return false
	}
	return slices.ContainsFunc(s.Statements, func(step Statement) bool {
		terms := step.terms()
		at := slices.IndexFunc(terms, func(t term) bool { return t.stem == other })
		counted := func(t term) bool {
			return t.unit && (t.stem == terms[at+1].stem || strings.EqualFold(terms[at].word, "one more"))
		}
		return at >= 0 && at+1 < len(terms) && slices.ContainsFunc(wanted.terms(), counted)
	})
}

// spoils tells whether a found clause has a word that takes back what the wanted one says.
func spoils(wanted, found clause) bool {
	if found.spoiler != "" && found.spoiler != wanted.spoiler {
		return true
	}
	for i, t := range found.terms[:max(len(found.terms)-1, 0)] {
		alters := spoilingModifiers()[t.stem] && (t.opposite || t.stem != stem("correct"))
		if alters && t.modifies && !wanted.has(t.stem) && wanted.has(found.terms[i+1].stem) {
			return true
		}
	}
	return false
}

// changeNumber tells whether a later step gives the same thing another number.
func (s Steps) changeNumber(wanted clause, found place) bool {
	numbers := wanted.numbers()
	if len(numbers) != 1 {
		return false
	}
	at := slices.IndexFunc(s.Statements, found.step.Same)
	for _, step := range s.Statements[at+1:] {
		for _, later := range step.clauses {
			same := !slices.ContainsFunc(wanted.needed(), func(t term) bool { return !t.person && t.stem != wanted.verb && !later.has(t.stem) })
			if others := later.numbers(); same && len(others) > 0 && !slices.ContainsFunc(others, numbers[0].equals) {
				return true
			}
		}
	}
	return false
}
