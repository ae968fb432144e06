package claim

import "slices"

// Verdicts says what a scenario's checks show of its input.
type Verdicts struct {
	// Accepted and Refused are said in so many words.
	Accepted, Refused bool
	// Done and Undone tell whether the action is said to have had its effect.
	Done, Undone bool
}

// Show tells whether the checks show in any way that the input was taken, or that it was not.
func (v Verdicts) Show(taken bool) bool {
	if taken {
		return v.Accepted || v.Done
	}
	return v.Refused || v.Undone
}

// Verdicts reads the Statements as checks of what the Earlier steps did.
func (s Steps) Verdicts() Verdicts {
	var v Verdicts
	for _, step := range s.Statements {
		for _, c := range step.clauses {
			judges := func(t term) bool {
				return !t.quoted && !t.modifies && (t.stem == acceptStem() || t.stem == validStem())
			}
			acts := func(t term) bool {
				return !t.quoted && (acceptances()[t.stem] && !t.modifies || t.stem == c.verb && s.attempted(t.stem))
			}
			switch {
			case c.hedged:
			case slices.ContainsFunc(c.terms, judges):
				denied := c.denies(clause{terms: []term{{stem: validStem()}}})
				v.Accepted, v.Refused = v.Accepted || !denied, v.Refused || denied
			case slices.ContainsFunc(c.terms, func(t term) bool { return t.stem == errorStem() && !t.quoted }):
				denied := c.denies(clause{terms: []term{{stem: stem("show")}}})
				v.Done, v.Refused = v.Done || denied, v.Refused || !denied
			case slices.ContainsFunc(c.terms, acts):
				denied := c.denies(c)
				v.Done, v.Undone = v.Done || !denied, v.Undone || denied
			}
		}
	}
	return v
}

// attempted tells whether a verb is that of an earlier step.
func (s Steps) attempted(verb string) bool {
	return slices.ContainsFunc(s.Earlier, func(step Statement) bool { return step.has(verb) })
}

// IsVerdict tells whether a statement only says that something is taken or turned
// down, and which.
func (s Statement) IsVerdict() (is, accepted bool) {
	if len(s.clauses) != 1 {
		return false, false
	}
	c := s.clauses[0]
	judges := slices.ContainsFunc(c.terms, func(t term) bool { return t.stem == acceptStem() && !t.modifies && !t.quoted })
	last := len(c.terms) > 0 && (c.terms[len(c.terms)-1].stem == acceptStem() || c.verb == acceptStem())
	return judges && last && len(c.terms) <= 4 && len(c.amounts)+len(c.quotes) == 0, !c.denies(c)
}
