package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/recent"
)

// Bound is one comparison with a number.
type Bound struct {
	// Op is <, <=, >, >= or ==.
	Op    string
	Value float64
}

// Admits tells whether a value satisfies the comparison.
func (b Bound) Admits(value float64) bool {
	switch b.Op {
	case "<":
		return value < b.Value
	case "<=":
		return value <= b.Value
	case ">":
		return value > b.Value
	case ">=":
		return value >= b.Value
	}
	return value == b.Value
}

// IsLower tells whether the comparison admits large values.
func (b Bound) IsLower() bool { return strings.HasPrefix(b.Op, ">") }

var opposites = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "=="}

// syntax is the way in which a sentence makes its comparison.
type syntax string

const (
	quantifier  syntax = "quantifier"  // at least 3, 3 or more, 3 to 5
	comparative syntax = "comparative" // longer than 3
	position    syntax = "position"    // over 3
	verbal      syntax = "verb"        // exceeds 3
	ceiling     syntax = "ceiling"     // the maximum is 3, capped at 3
	deadline    syntax = "within"      // within 3 days
	repetition  syntax = "after"       // after 3 failures
	truncation  syntax = "cut"         // truncated to 3
	lifetime    syntax = "for"         // valid for 3 days
	recency     syntax = "last"        // the last 3
)

// Limit is a comparison, or the two comparisons of a range, on one quantity.
type Limit struct {
	Bounds []Bound
	// Outside is true for "under 3 or over 60", where either bound is enough, and
	// for "not exactly 3".
	Outside   bool
	Unit      string
	Dimension Dimension
	// Words are the author's words for the comparison.
	Words string
	// Subject is what is limited, without an article.
	Subject string
	// Decimals counts the digits that the author wrote after the point.
	Decimals int

	clause     english.Clause
	start, end int
	syntax     syntax
	// adjective is "long" for "longer than".
	adjective string
	// folded is true where the clause's "not" went into the bounds.
	folded bool
	// nameless is true where the Subject is only the name of the quantity.
	nameless bool
	// before and after are the text around the number: "$" and " a month".
	before, after string
	// verbatim keeps a unit of another language as it is written.
	verbatim, decimalComma bool
}

// Admits tells whether a value satisfies the limit's words.
func (l Limit) Admits(value float64) bool {
	if l.Outside && len(l.Bounds) == 1 {
		return !l.Bounds[0].Admits(value)
	}
	if l.Outside {
		return slices.ContainsFunc(l.Bounds, func(b Bound) bool { return b.Admits(value) })
	}
	return !slices.ContainsFunc(l.Bounds, func(b Bound) bool { return !b.Admits(value) })
}

var (
	comparisons   = limitWords.Get("comparisons")
	comparatives  = limitWords.Get("comparatives")
	suffixes      = limitWords.Get("comparisons after a number")
	ceilings      = limitWords.Get("ceilings")
	fillers       = limitWords.Get("fillers")
	retentionVerb = limitWords.Get("verbs that keep a few")
)

// Limits finds the limits of one clause, in order. They may be shared, so the caller must not change them.
func Limits(text string) []Limit { return recentLimits.Of(text, readLimits) }

var recentLimits recent.Results[[]Limit]

func readLimits(text string) []Limit {
	all := quantities(english.Split(text).Trim())
	if len(all) == 0 {
		return nil
	}
	clause := english.Parse(text)
	var limits []Limit
	for i := 0; i < len(all); i++ {
		floor := 0
		if len(limits) > 0 {
			floor = limits[len(limits)-1].end
		}
		l, found := Limit{}, false
		if i+1 < len(all) {
			if l, found = readRange(clause, all[i], all[i+1]); found {
				i++
				if ends := l.ends(all[i-1], all[i]); ends != nil && !l.isSample() {
					limits = append(limits, ends...)
					continue
				}
			}
		}
		if !found {
			l, found = readComparison(clause, all[i], floor)
		}
		if !found || l.isSample() {
			continue
		}
		if last := len(limits) - 1; last >= 0 {
			if limits[last].absorbDenied(l) || limits[last].absorb(l) {
				continue
			}
			limits[last].shareWords(&l)
		}
		limits = append(limits, l)
	}
	if len(limits) > 0 {
		clause = clause.WithVerbAfter(limits[0].start, limits[0].end)
	}
	for i := range limits {
		limits[i].clause = clause
		limits[i].foldNegation()
		limits[i].turnNotice()
		limits[i].Words = clause.Slice(limits[i].start, limits[i].end).String()
		if limits[i].Subject = limits[i].findSubject(); limits[i].Subject == "" {
			limits[i].Subject, limits[i].nameless = limits[i].Column(), true
		}
	}
	return limits
}

func newLimit(clause english.Clause, q quantity) Limit {
	l := Limit{Unit: q.unit, Dimension: q.dimension, Decimals: q.decimals, clause: clause, start: q.start, end: q.end, syntax: quantifier}
	l.before = strings.TrimLeft(strings.TrimPrefix(clause.Slice(q.start, q.number).String(), "minus"), "-−+±")
	if l.before != "" && !clause.Joined(q.number) {
		l.before += " "
	}
	unit := clause.Slice(q.numberEnd, q.end)
	if unit.Is(0, "+", "-") {
		unit = unit.From(1)
	} else if unit.Is(0, "or") {
		unit = unit.From(2)
	}
	if l.after = unit.String(); l.after != "" && (l.after != "%" || !clause.Joined(q.numberEnd)) {
		l.after = " " + l.after
	}
	if q.unit == "times" && l.after == "" {
		l.after = " times"
	}
	return l
}

// isSample tells whether the limit stands in an example.
func (l Limit) isSample() bool {
	for i := l.start - 1; i >= 0 && i >= l.start-3; i-- {
		if l.clause.Is(i, "e.g", "eg", "example", "instance") {
			return true
		}
	}
	return false
}

// foldNegation turns "must not exceed 5" into "<= 5". The "not" of "does not
// accept parcels over 5 kg" belongs to the outcome, and stays there.
func (l *Limit) foldNegation() {
	c := l.clause
	denied := c.Denies() && (c.Verb <= l.start || c.Main == l.start) || c.Form == english.Imperative && c.Is(0, "never")
	if noun := l.modified(); noun >= 0 { // "a list that does not have at least 4 entries"
		denied = c.Slice(noun+1, l.start).Has("not", "never", "doesn't", "don't", "isn't", "aren't", "without", "lacks", "lack", "lacking")
	}
	if denied && !l.Modifies() && c.Is(l.start-1, "without") { // "cannot start without at least 3" demands 3.
		l.folded = true
		return
	}
	if !denied || l.syntax == repetition || l.syntax == deadline || l.syntax == ceiling || l.Bounds[0].Op == "==" || l.bringsState() {
		return
	}
	for i := range l.Bounds {
		l.Bounds[i].Op = opposites[l.Bounds[i].Op]
	}
	l.folded, l.Outside = true, len(l.Bounds) > 1 && !l.Outside
}

// turnNotice reads "can be cancelled up to 24 hours before" as at least 24 hours
// before. "Can be booked up to 90 days before" stays at most.
func (l *Limit) turnNotice() {
	c := l.clause
	if c.Is(l.start, "up") && l.Dimension == Duration && c.Is(l.end, "before", "prior") && limitWords.Get("verbs of notice").In(c.Slice(0, l.start)) {
		l.Bounds[0].Op = ">="
	}
}
