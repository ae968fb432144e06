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
			}
		}
		if !found {
			l, found = readComparison(clause, all[i], floor)
		}
		if !found || l.isSample() {
			continue
		}
		if last := len(limits) - 1; last >= 0 && (limits[last].absorbDenied(l) || limits[last].absorb(l)) {
			continue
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

func newLimit(clause english.Clause, q quantity, how syntax) Limit {
	l := Limit{Unit: q.unit, Dimension: q.dimension, Decimals: q.decimals, clause: clause, start: q.start, end: q.end, syntax: how}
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

func readRange(c english.Clause, low, high quantity) (Limit, bool) {
	link, start := c.Slice(low.end, high.start), low.start
	if c.Is(start-1, "ages", "age") && c.Is(start-2, "the") {
		start -= 2
	} else if c.Is(start-1, "of") && c.Is(start-2, "ages") && c.Is(start-3, "the") {
		start -= 3
	}
	between := c.Is(start-1, "between") && link.Is(0, "and")
	if link.Len() != 1 || !between && !link.Is(0, "to", "-", "–", "—", "..", "...", "through", "~") || low.value >= high.value ||
		low.unit != "" && high.unit != "" && low.dimension != high.dimension {
		return Limit{}, false
	}
	unitless := low.unit == "" && high.unit == ""
	years := unitless && low.value >= 1900 && high.value <= 2100
	changes := c.Is(start-1, "from") && c.Slice(0, start).Len() > 0 && limitWords.Get("changes").In(c.Slice(start-5, start))
	if isLabelled(c.Phrase, start) || isVersion(c, low) && unitless && low.decimals > 0 && c.Is(start-2, "from") || c.Is(start-1, "from", "between") && isLabelled(c.Phrase, start-1) && unitless || years || changes || unitless && link.Is(0, "-") && c.At(high.end).Text == "-" {
		return Limit{}, false
	}
	shape := high
	if high.unit == "" {
		shape = low
	}
	l := newLimit(c, shape, quantifier)
	l.Bounds, l.Decimals = []Bound{{">=", low.value}, {"<=", high.value}}, max(low.decimals, high.decimals)
	l.start, l.end = start, high.end
	if low.unit != "" && high.unit != "" && english.Singular(low.unit) != english.Singular(high.unit) {
		l.syntax = "" // "30 seconds to 5 minutes" has no one unit to probe in.
	}
	if match, found := limitWords.Get("range openers").Before(c.Phrase, start); found {
		l.start = match.Start
		if match.Value == "outside" {
			l.Bounds, l.Outside = []Bound{{"<", low.value}, {">", high.value}}, true
		}
	}
	if c.Is(l.start-1, "strictly") || c.Is(l.end, "exclusive") || c.Is(l.end+1, "exclusive") {
		l.Bounds = []Bound{{">", low.value}, {"<", high.value}}
	}
	if c.Is(l.end, "inclusive") {
		l.end++
	} else if c.Is(l.end+1, "inclusive") && c.Is(l.end, "(", ",") {
		l.end += 2 + strings.Count(c.Word(l.end+2), ")")
	}
	return l, true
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

// absorb makes a range of "at least 3 and at most 9".
func (l *Limit) absorb(next Limit) bool {
	link := l.clause.Slice(l.end, next.start)
	if link.Is(0, "long", "old") {
		link = link.From(1)
	}
	sameUnit := l.Unit == "" || next.Unit == "" || english.Singular(l.Unit) == english.Singular(next.Unit)
	if len(l.Bounds) > 1 || len(next.Bounds) > 1 || !sameUnit || link.Trim().Len() > 1 || link.Trim().Len() == 1 && !link.Has("and", "or", "but", "nor") ||
		l.Bounds[0].IsLower() == next.Bounds[0].IsLower() || l.Bounds[0].Op == "==" || next.Bounds[0].Op == "==" {
		return false
	}
	l.Outside = l.Bounds[0].IsLower() == (l.Bounds[0].Value > next.Bounds[0].Value) && (link.Has("or", "nor") || l.Bounds[0].Value == next.Bounds[0].Value)
	l.Bounds, l.end, l.Decimals = append(l.Bounds, next.Bounds...), next.end, max(l.Decimals, next.Decimals)
	if next.Unit != "" {
		l.Unit, l.Dimension, l.before, l.after = next.Unit, next.Dimension, next.before, next.after
	}
	return true
}

// absorbDenied makes a range of "not less than 3 or more than 9", whose "not" governs both.
func (l *Limit) absorbDenied(next Limit) bool {
	c := l.clause
	if !c.Is(l.start, "no", "not", "never") || !c.Is(next.start-1, "or", "nor") || c.Is(next.start, "no", "not", "never") || next.syntax == quantifier || len(next.Bounds) > 1 {
		return false
	}
	next.Bounds = []Bound{{opposites[next.Bounds[0].Op], next.Bounds[0].Value}}
	return l.absorb(next)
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
