package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

func readRange(c english.Clause, low, high quantity) (Limit, bool) {
	link, start := c.Slice(low.end, high.start), low.start
	if c.Is(start-1, "ages", "age") && c.Is(start-2, "the") {
		start -= 2
	} else if c.Is(start-1, "of") && c.Is(start-2, "ages") && c.Is(start-3, "the") {
		start -= 3
	}
	between := c.Is(start-1, "between") && link.Is(0, "and")
	rises := low.value < high.value || inTwoScales(low.unit, high.unit, low.dimension) && (between || c.Is(start-1, "from", "be", "is", "are", "of", ":"))
	if link.Len() != 1 || !between && !link.Is(0, "to", "-", "–", "—", "..", "...", "through", "~") || !rises ||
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
	l := newLimit(c, shape)
	l.Bounds, l.Decimals = []Bound{{">=", low.value}, {"<=", high.value}}, max(low.decimals, high.decimals)
	l.start, l.end = start, high.end
	if low.unit != "" && high.unit != "" && english.Singular(low.unit) != english.Singular(high.unit) {
		l.syntax = "" // As a whole, "30 seconds to 5 minutes" has no one unit to probe in.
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

// inTwoScales tells "30 minutes" and "4 hours", whose numbers do not say which is more.
func inTwoScales(a, b string, dimension Dimension) bool {
	return (dimension == Duration || dimension == Size || dimension == Measure) && a != "" && b != "" && english.Singular(a) != english.Singular(b)
}

// ends gives each end of a range in two scales a limit in its own unit. Both keep the words of
// the whole range, so that a probe takes the place of all of them. It gives nil for any other range.
func (l Limit) ends(low, high quantity) []Limit {
	if !inTwoScales(low.unit, high.unit, low.dimension) || l.Outside || l.clause.Denies() || l.clause.Is(l.start-1, "not") {
		return nil
	}
	ends := []Limit{newLimit(l.clause, low), newLimit(l.clause, high)}
	for i := range ends {
		ends[i].Bounds, ends[i].start, ends[i].end = l.Bounds[i:i+1:i+1], l.start, l.end
	}
	return ends
}

// shareWords does as [Limit.ends] does, for "at least 2 hours and at most 90 days".
func (l *Limit) shareWords(next *Limit) {
	if inTwoScales(l.Unit, next.Unit, l.Dimension) && l.Dimension == next.Dimension && l.syntax == quantifier && next.syntax == quantifier &&
		next.start == l.end+1 && l.clause.Is(l.end, "and", "but") && l.Bounds[0].IsLower() != next.Bounds[0].IsLower() {
		l.end, next.start = next.end, l.start
	}
}
