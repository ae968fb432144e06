package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

func readComparison(c english.Clause, q quantity, floor int) (Limit, bool) {
	l := newLimit(c, q)
	for _, read := range []func(quantity, int) string{l.readInfix, l.readPrefix, l.readSuffix, l.readCeiling, l.readExact, l.readWindow} {
		if op := read(q, floor); op != "" {
			l.Bounds = []Bound{{op, q.value}}
			return l, true
		}
	}
	return l, false
}

// readInfix reads "2+ rooms" and "3 or more rooms".
func (l *Limit) readInfix(q quantity, _ int) string {
	c := l.clause
	if isLabelled(c.Phrase, q.start) || isVersion(c, q) {
		return ""
	}
	if c.Is(q.numberEnd, "+") && c.Joined(q.numberEnd) && c.At(q.numberEnd+1).Kind != english.Number {
		l.end = max(l.end, q.numberEnd+1)
		return ">="
	}
	if match, found := suffixes.At(c.Phrase, q.numberEnd); found && match.End < q.end {
		return match.Value
	}
	return ""
}

// isVersion tells "Android 12 or later" from "score 12 or more".
func isVersion(c english.Clause, q quantity) bool {
	name := c.At(q.start - 1)
	return q.unit == "" && name.Kind == english.Word && name.Text != name.Lower && !english.IsFunctionWord(name.Lower) && !fillers.Has(name.Lower) && !english.IsPerson(name.Lower) && english.Lemma(name.Lower) == ""
}

func (l *Limit) readPrefix(q quantity, floor int) string {
	c, end := l.clause, q.start
	if match, found := fillers.Before(c.Phrase, end); found && match.Start > floor {
		end = match.Start
	}
	op, how, start := "", "", end
	if match, found := comparisons.Before(c.Phrase, end); found && match.Start >= floor && (!c.Is(end-4, "than") || !c.Is(end-2, "equal")) {
		op, how, _ = strings.Cut(match.Value, " ")
		start = match.Start
	} else if than := c.Slice(0, end); than.Is(end-1, "than") || than.Is(end-4, "than") && than.Is(end-2, "equal") {
		at := lastIndex(english.Split(than.String()), "than")
		if at < 0 {
			at = end - 1
		}
		start, how = at-1, string(comparative)
		if op, l.adjective, _ = strings.Cut(comparatives.Value(c.Word(start)), " "); op == "" && comparatives.Has(c.Word(start-1)) {
			start--
			op, _, _ = strings.Cut(comparatives.Value(c.Word(start)), " ")
		}
		if at < end-1 && op != "" {
			op += "="
		}
	}
	if op == "" || !plausible(c, q, syntax(how), start) {
		return ""
	}
	if c.Is(start-1, "or") && c.Is(start-3, "equal") && len(op) == 1 {
		start, op = start-3, op+"="
	}
	if c.Is(start-1, "strictly") {
		start--
	}
	if c.Is(start-1, "no") || c.Is(start-1, "without") && syntax(how) == verbal && !c.Denies() || c.Is(start-1, "not", "never") && !negatesVerb(c, start-1) && op != "==" {
		start, op = start-1, opposites[op]
	}
	if c.Is(start-1, "not") && op == "==" && c.Has("that", "which", "whose") && c.Index("that", "which", "whose") < start {
		start, l.Outside = start-1, true
	}
	if c.Is(start, "reach", "reaches", "reached", "hits", "hit") && q.value == 0 {
		op = "<="
	}
	l.start, l.syntax = start, syntax(how)
	if match, found := suffixes.At(c.Phrase, q.end); found && (l.syntax == repetition || l.syntax == verbal) && c.Is(q.end, "or") {
		l.end, op = match.End, match.Value
	}
	return op
}

// negatesVerb tells whether the "not" or "never" at a token is the clause's own, which
// [Limit.foldNegation] applies. Applied twice, it would reverse the limit.
func negatesVerb(c english.Clause, at int) bool {
	return c.Negated && (english.IsHelper(c.Word(at-1)) || at >= c.Verb-1 && at <= c.Main+1 && !c.Slice(c.Verb, at).Has("not", "never", "cannot"))
}

// plausible rules out "before 2020", "over 5 GHz Wi-Fi" and "the first 3 steps".
func plausible(c english.Clause, q quantity, how syntax, start int) bool {
	year := q.unit == "" && q.value >= 1900 && q.value <= 2100 && len(c.Word(q.number)) == 4
	switch how {
	case lifetime:
		return q.dimension == Duration
	case deadline, repetition:
		return q.unit != "" && (how != repetition || !c.Is(start-1, "named", "modelled"))
	case recency:
		return q.dimension == Count && retentionVerb.In(c.Slice(0, start))
	case truncation:
		return q.unit != "" && !c.Is(q.end, "places") && q.unit != "places"
	case position:
		spread := c.Is(start, "over") && (q.dimension == Duration || q.dimension == Count) && limitWords.Get("spreads").In(c.Slice(start-4, start))
		belongs := c.Is(start, "under") && q.dimension == Count && q.value == 1 // "under one account"
		return !year && !spread && !belongs && (q.dimension != Reading || !english.Capitalised(c.At(q.end)))
	}
	return true
}

func (l *Limit) readSuffix(q quantity, _ int) string {
	c := l.clause
	if isLabelled(c.Phrase, q.start) && q.unit == "" || isVersion(c, q) {
		return ""
	}
	for at := q.end; at < q.end+5; at++ {
		if match, found := suffixes.At(c.Phrase, at); found && !c.Is(match.End, "than") && (!c.Is(match.End, "of") || c.Is(at, "or")) && (match.End == c.Len() || !startsWithNumber(c.From(match.End)) || !c.Is(match.End-1, "least", "most", "over", "under", "above", "below", "max", "min", "maximum", "minimum", "up")) {
			if english.IsDeterminer(c.Word(match.End)) && c.Is(match.End-1, "over", "under", "above", "below") {
				return ""
			}
			l.end = match.End
			if between := c.Slice(q.end, at).Trim(); between.Len() > 0 && !between.Is(0, "(") {
				l.after += " " + between.String()
			}
			if c.Is(at-1, "(") && c.Is(l.end, ")") {
				l.end++
			}
			if c.Is(q.start-1, "a", "an", "the") && match.End-at == 1 {
				l.syntax = ceiling
			}
			return match.Value
		}
		if !c.Is(at, "(", ",", "old", "long", "wide", "tall", "high", "per", "a", "in", "of", "age", "size", "length", "each", "away", "ago", "late", "overdue") && (!c.Is(at-1, "per", "a", "of") || !english.IsNoun(c.At(at))) && (at != q.end || c.At(at).Kind != english.Word || !english.IsNoun(c.At(at))) {
			break
		}
	}
	return ""
}

// readCeiling reads a comparison that stands apart from its number: "the
// maximum length of a name is 35", "limit uploads to 5 MB".
func (l *Limit) readCeiling(q quantity, floor int) string {
	c := l.clause
	link := q.start - 1
	if c.Is(link, "a", "an") || fillers.Has(c.Word(link)) {
		link--
	}
	linked := c.Is(link, "is", "are", "be", "of", ":", "=", "to", "at", "-", "–", "—", "(")
	if isLabelled(c.Phrase, q.start) || c.Slice(link-3, link).Has("default", "defaults") || c.From(q.end).Is(0, "by") && c.From(q.end).Is(1, "default") {
		return ""
	}
	for i := link; i >= floor && i > link-12; i-- {
		op, how, _ := strings.Cut(ceilings.Value(c.Word(i)), " ")
		switch {
		case op == "" && (c.Is(i, ",", ";", "and", "if", "when") || c.At(i).Kind == english.Number):
			return ""
		case op == "":
		case c.Is(i, "allowance", "capacity") && !c.Is(link, "is", "be", ":") && !ceilings.Has(c.Word(i-1)), c.Is(i-1, "default", "credit", "speed") && !c.Is(link, ":", "is", "be"), c.Is(i-1, "default"), c.At(i-1).Kind == english.Number && c.Is(i, "min"):
			return ""
		case how == "noun" && (linked && !c.Is(link, "to", "at") || c.Is(link-1, "set", "fixed") || link-i <= 2 && !english.IsFunctionWord(c.Word(link)) && english.Lemma(c.Word(link)) == c.Word(link) || link-i <= 3 && i == 0),
			how != "noun" && c.Is(link, "to", "at"), c.Is(i, "limit", "limits", "cap", "caps") && c.Is(link, "to", "at"):
			for k := i - 1; k >= max(floor, i-2) && how == "noun"; k-- { // "minimum ceiling height"
				if first, _, _ := strings.Cut(ceilings.Value(c.Word(k)), " "); first != "" && c.Is(i, "ceiling", "floor", "limit", "capacity", "allowance", "quota") {
					i, op = k, first
				}
			}
			l.start, l.syntax = i, ceiling
			if how == string(truncation) {
				l.syntax = truncation
			}
			return op
		}
	}
	return ""
}

// readExact reads "the PIN must be 4 digits".
func (l *Limit) readExact(q quantity, _ int) string {
	c := l.clause
	if _, class := classIn(c.Slice(q.start, q.end)); class && c.Lemma != "be" {
		return "" // "must contain one digit" allows two.
	}
	if c.Form == english.Finite && q.dimension == Length && !c.Negated && c.Is(q.start-1, "be", "is", "are", "have", "has", "contain", "contains") && !c.Is(q.end+1, "by") && !c.Has("default") && q.start-1 == c.Main && (c.Modal == "must" || c.Is(q.end, "long") || q.end == c.Len() && limitWords.Get("codes").In(c.Slice(0, c.Verb))) {
		return "=="
	}
	return ""
}

// readWindow reads "can be edited for 15 minutes after posting".
func (l *Limit) readWindow(q quantity, _ int) string {
	c := l.clause
	if c.Modal != "can" || c.Denies() || q.dimension != Duration || q.start <= c.Main || !c.Is(q.start-1, "for") || !c.Is(q.end, "after") {
		return ""
	}
	l.start--
	return "<="
}
