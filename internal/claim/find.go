package claim

import (
	"cmp"
	"slices"
	"strings"
)

// Gap is the way in which some steps fail to say a thing.
type Gap int

// The gaps, the slightest first.
const (
	// None means that the steps say it.
	None Gap = iota
	// Unsaid means that some of its words are missing.
	Unsaid
	// OtherValue means that a number is missing, or is only compared with.
	OtherValue
	// Opposite means that the steps deny it.
	Opposite
)

// Finding says how steps compare with a wanted statement.
type Finding struct {
	Gap Gap
	// Words are those of the wanted statement that were not found.
	Words []string
}

// Steps are the part of a scenario in which a statement is sought.
type Steps struct {
	Statements []Statement
	// Earlier steps may name a thing that the Statements only refer to.
	Earlier []Statement
	// InTurn is true for a set-up, in which a later step may undo an earlier one.
	// Checks must all hold at once.
	InTurn bool
	// Role is the person who acts where a step names nobody.
	Role Statement
}

// Without gives a copy that lacks the Statements for which a test holds.
func (s Steps) Without(test func(Statement) bool) Steps {
	s.Statements = slices.DeleteFunc(slices.Clone(s.Statements), test)
	return s
}

// place is a clause with the step that holds it.
type place struct {
	clause
	step Statement
}

// Find tells whether the steps say all that a statement says.
func (s Steps) Find(wanted Statement) Finding {
	if len(wanted.clauses) == 0 && !slices.ContainsFunc(s.Statements, wanted.Same) {
		return Finding{Gap: Unsaid, Words: []string{wanted.Text}}
	}
	var worst Finding
	for _, c := range wanted.clauses {
		found := s.findClause(c)
		worst = Finding{Gap: max(worst.Gap, found.Gap), Words: append(worst.Words, found.Words...)}
	}
	return worst
}

// Deny tells whether one of the steps says the opposite of a statement.
func (s Steps) Deny(wanted Statement) bool {
	for _, c := range wanted.clauses {
		for _, p := range s.candidates(c) {
			// In "it shows the money, if there is no money left", the first clause does not deny the condition.
			if (p.hedged || !c.hedged) && len(s.missing(c, p)) == 0 && !agree(c, p.clause) {
				return true
			}
		}
	}
	return false
}

// Contradict tells whether a later step says with a bare "not" that one of the steps is untrue.
func (s Steps) Contradict(later Statement) bool {
	later.clauses = slices.DeleteFunc(slices.Clone(later.clauses), func(c clause) bool { return !c.negated || len(c.needed()) < 2 })
	return s.Deny(later)
}

func (s Steps) findClause(c clause) Finding {
	var unquoted []string
	for _, quote := range c.messages {
		if !slices.ContainsFunc(s.Statements, func(step Statement) bool { return strings.Contains(step.plain, plainText(quote)) }) {
			unquoted = append(unquoted, quote)
		}
	}
	candidates := s.candidates(c)
	switch {
	case len(unquoted) > 0:
		return Finding{Gap: Unsaid, Words: unquoted}
	case len(candidates) == 0 && len(c.numbers()) > 0:
		return Finding{Gap: OtherValue, Words: []string{c.numbers()[0].text}}
	case len(candidates) == 0:
		return Finding{Gap: Unsaid, Words: []string{c.predicate().word}}
	}
	best, words := candidates[0], s.missing(c, candidates[0])
	for _, p := range candidates[1:] {
		missing := s.missing(c, p)
		closer := cmp.Or(c.shared(p.clause)-c.shared(best.clause), len(best.needed())-len(p.needed()))
		if len(missing) < len(words) || len(missing) == len(words) && (closer > 0 || closer == 0 && (s.InTurn || !agree(c, p.clause))) {
			best, words = p, missing
		}
	}
	for _, number := range c.numbers() {
		if !best.step.states(number) {
			return Finding{Gap: OtherValue, Words: []string{number.text}}
		}
	}
	switch {
	case len(words) > 0:
		return Finding{Gap: Unsaid, Words: words}
	case spoils(c, best.clause):
		return Finding{Gap: Unsaid}
	case s.InTurn && s.changeNumber(c, best):
		return Finding{Gap: OtherValue}
	case !agree(c, best.clause), swapped(c, best.clause), best.negated && s.Deny(Statement{clauses: []clause{c}}): // A bare "not" undoes no earlier step.
		return Finding{Gap: Opposite}
	}
	return Finding{}
}

// candidates are the clauses that hold the heart of a wanted one: its number, or
// else its message, or else its predicate.
func (s Steps) candidates(c clause) []place {
	numbers, messages, predicate := c.numbers(), c.messages, c.predicate()
	var places []place
	for _, step := range s.Statements {
		for _, found := range step.clauses {
			holds := predicate.stem == "" || found.has(predicate.stem)
			switch {
			case len(numbers) > 0:
				holds = slices.ContainsFunc(found.amounts, func(a amount) bool { return a.equals(numbers[0]) && (!a.length || c.has(stem("character"))) })
			case len(messages) > 0:
				holds = strings.Contains(step.plain, plainText(messages[0])) && (len(step.clauses) == 1 || len(found.quotes) > 0 || holds)
			}
			if holds && (!found.hedged || c.hedged || s.InTurn) {
				places = append(places, place{found, step})
			}
		}
	}
	return places
}

func (s Statement) states(number amount) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		return slices.ContainsFunc(c.amounts, func(a amount) bool { return a.equals(number) && number.comparesAs(a) })
	})
}

// needed are the terms that another wording must have.
func (c clause) needed() []term {
	return slices.DeleteFunc(slices.Clone(c.terms), c.canDoWithout)
}

func (c clause) canDoWithout(t term) bool {
	return t.quoted || hints()[t.stem] || t.implied() && len(c.terms) > 1 ||
		!t.unit && slices.ContainsFunc(c.terms, func(other term) bool { return other.unit }) && measures()[t.stem]
}

// implied is true for "is filled in" and "is empty", which "with" and "without" say too.
func (t term) implied() bool { return t.stem == presentStem() && (!t.modifies || !t.opposite) }

// predicate is what the clause says of its subject: its verb, or else its last word.
func (c clause) predicate() term {
	for _, t := range c.terms {
		if t.stem == c.verb && !c.canDoWithout(t) {
			return t
		}
	}
	for _, t := range slices.Backward(c.terms) {
		if !c.canDoWithout(t) {
			return t
		}
	}
	return term{}
}

func (c clause) shared(other clause) int {
	count := 0
	for _, t := range c.terms {
		if other.has(t.stem) {
			count++
		}
	}
	return count
}

const termsPerSpare = 6

// missing lists the words of a wanted clause that a place lacks. Of a long clause
// that is no list, a few may go, if no others take their place.
func (s Steps) missing(c clause, p place) []string {
	needed := c.needed()
	var words []string
	spare := len(needed) / termsPerSpare
	for _, t := range needed {
		switch {
		case p.has(t.stem), p.step.grants(t.stem, c), t.unit && t.stem == stem("character") && len(p.quotes) > 0:
		case t.unit, t == c.predicate() && len(c.numbers()) == 0:
			words = append(words, t.word)
		case t.person && s.Role.has(t.stem) && !s.namesOtherPerson(c, p) && !s.ruleOut(t.stem):
		case s.lends(c, t, p):
		case spare > 0 && !c.lists && !t.person && !slices.ContainsFunc(p.terms, s.foreignTo(c)):
			spare--
		default:
			words = append(words, t.word)
		}
	}
	return words
}

func (s Steps) namesOtherPerson(c clause, p place) bool {
	return slices.ContainsFunc(p.step.terms(), func(t term) bool { return t.person && !t.modifies && !c.has(t.stem) })
}

func (s Steps) ruleOut(stem string) bool {
	return slices.ContainsFunc(s.Statements, func(step Statement) bool { return step.has(stem) && !step.grants(stem, clause{}) })
}

// grants tells whether a step has a word for a wanted clause to use. "Without the
// name" and "who is not a manager" have none for a clause that affirms.
func (s Statement) grants(stem string, wanted clause) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		at := slices.IndexFunc(c.terms, func(t term) bool { return t.stem == stem })
		return at >= 0 && (!c.negated || wanted.negated || at < c.negatedFrom)
	})
}

// lends tells whether another step supplies a word. It does not where the place
// has a word of its own in that spot, as "the billing address" has.
func (s Steps) lends(c clause, t term, p place) bool {
	next := c.terms[min(slices.Index(c.terms, t)+1, len(c.terms)-1)]
	lenders := s.Statements
	if !c.lists || s.InTurn || p.step.refers { // That the set-up names an item of a list is no check of it.
		lenders = slices.Concat(lenders, s.Earlier)
	}
	lender := slices.ContainsFunc(lenders, func(step Statement) bool {
		otherNumber := slices.ContainsFunc(step.clauses, func(other clause) bool { return other.has(t.stem) && len(other.numbers()) > 0 })
		taken := otherNumber && len(c.numbers()) > 0 && s.InTurn
		return step.grants(t.stem, c) && !taken
	})
	foreign := s.foreignTo(c)
	switch {
	case !lender:
		return false
	case len(c.numbers()) > 0 && p.verb == "" && len(p.terms) > 0 && foreign(p.terms[0]) && !p.terms[0].person && !p.terms[0].unit:
		return false // "The nickname is 7 characters long" is about the nickname.
	case t.person:
		actor := p.terms[:max(slices.IndexFunc(p.terms, func(own term) bool { return own.stem == p.verb }), 0)]
		return !s.namesOtherPerson(c, p) && !slices.ContainsFunc(actor, foreign)
	case t.modifies && p.has(next.stem):
		at := slices.IndexFunc(p.terms, func(own term) bool { return own.stem == next.stem })
		return at == 0 || !p.terms[at-1].modifies || !foreign(p.terms[at-1])
	}
	return p.step.refers || len(c.numbers()) > 0 && s.InTurn || !slices.ContainsFunc(p.terms, foreign)
}

// foreignTo tests for a word that may stand in the place of a wanted one.
func (s Steps) foreignTo(c clause) func(term) bool {
	return func(own term) bool {
		expected := c.has(own.stem) || own.quoted || checkWords()[own.stem] || own.person && s.Role.has(own.stem)
		return !expected
	}
}

// agree tells whether two clauses about one thing both affirm it or both deny it.
func agree(wanted, found clause) bool {
	return wanted.denies(found) == found.denies(wanted)
}

// denies counts the clause's negations: "not", the opposites among the words that
// it shares with another, and its own words for refusing or lacking.
func (c clause) denies(other clause) bool {
	// "With a verified account, he has no form" does not deny that the account is verified.
	predicate := other.predicate().stem
	at := slices.IndexFunc(c.terms, func(t term) bool { return t.stem == predicate })
	denied := c.negated && (at < 0 || at >= c.negatedFrom || !c.terms[at].modifies || c.predicate().stem == c.terms[at].stem)
	var seen []string
	for _, t := range c.terms {
		governs := t.stem == acceptStem() && !t.modifies || t.stem == presentStem()
		if t.opposite && !t.quoted && (other.has(t.stem) || governs) && !slices.Contains(seen, t.stem) {
			denied, seen = !denied, append(seen, t.stem)
		}
	}
	return denied
}
