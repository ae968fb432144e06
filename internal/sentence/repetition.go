package sentence

import "github.com/qagen/qagen/internal/english"

// IsSubmission tells whether doing an action twice could do harm.
func IsSubmission(action string) bool {
	c := english.Parse(action)
	return english.IsPerson(english.HeadWord(c.Subject())) && !c.Passive && clauseWords.Get("submissions").Has(c.Lemma)
}

// Accumulates tells whether an outcome would do harm if it happened twice.
func Accumulates(outcome string) bool {
	c := english.Parse(outcome)
	return !c.Denies() && clauseWords.Get("outcomes that add up").Has(c.Lemma) && !c.Has("and", ",")
}

// Expiring returns the thing that an action uses and that can expire, or "".
func Expiring(action string) string {
	c := english.Parse(action)
	if c.Passive || !english.IsPerson(english.HeadWord(c.Subject())) || c.Has("expired", "invalid", "new") || !c.Is(c.Main, "uses", "enters", "applies", "redeems", "opens", "follows", "clicks", "submits", "accepts", "presents") {
		return ""
	}
	if matches := clauseWords.Get("things that expire").All(c.Rest()); len(matches) > 0 {
		return c.Rest().Slice(matches[0].Start, matches[0].End).String()
	}
	return ""
}
