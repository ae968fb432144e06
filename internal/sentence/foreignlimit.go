package sentence

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

var digitRuns = lazy.Regexp(`\d{1,3}(?: \d{3})+\b|\d+(?:[.,]\d+)*`)

// figure is a number with its unit, from byte start up to end.
type figure struct {
	Limit
	value      float64
	start, end int
}

// ForeignLimit is a limit in another language.
type ForeignLimit struct {
	Limit
	Kind Kind
	// Before and After are the clause's text around the limit's words.
	Before, After string
	// Refused is true where the values that the limit admits are turned down.
	Refused bool
}

// Limits finds the comparisons with digits in a clause.
func (g *Language) Limits(clause string) []ForeignLimit {
	text := strings.Map(func(r rune) rune {
		if r >= '０' && r <= '９' || r == '％' {
			return width.LookupRune(r).Narrow()
		}
		return r
	}, clause)
	figures := g.figures(text)
	var limits []ForeignLimit
	for i := 0; i < len(figures); i++ {
		f, how := figures[i], ""
		if i+1 < len(figures) && g.readRange(text, &f, figures[i+1]) {
			i++
		} else if how = g.readComparison(text, &f); f.Bounds == nil {
			continue
		}
		f.Words, f.Subject = text[f.start:f.end], f.Unit
		l := ForeignLimit{Limit: f.Limit, Before: text[:f.start], After: text[f.end:]}
		g.classify(&l, how)
		limits = append(limits, l)
	}
	return limits
}

func (g *Language) figures(text string) []figure {
	var figures []figure
	for _, span := range digitRuns.FindAllStringIndex(text, -1) {
		f := figure{start: span[0], end: span[1]}
		before, digits := text[:f.start], text[f.start:f.end]
		var ok bool
		f.value, f.Decimals, ok = parseDigits(digits, g.spaced)
		if last := strings.TrimRightFunc(before, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }); !ok || last != before || strings.Count(digits, ".") > 1 && f.Decimals > 0 {
			continue
		}
		for _, symbol := range []string{"R$ ", "R$", "$", "€", "£", "¥"} {
			if strings.HasSuffix(before, symbol) && f.before == "" {
				f.before, f.Unit, f.Dimension, f.start = symbol, strings.Trim(symbol, "R "), Money, f.start-len(symbol)
			}
		}
		if f.Unit == "" {
			g.readUnit(text, &f)
		}
		f.verbatim, f.decimalComma = true, g.spaced
		figures = append(figures, f)
	}
	return figures
}

func (g *Language) readUnit(text string, f *figure) {
	rest := strings.TrimLeft(text[f.end:], " ")
	unit, dimension := g.starts(rest, "units")
	if unit == "" {
		unit = english.Split(rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return r != ' ' && (g.spaced || r < 0x2e80) }))]).At(0).Text
		link, _ := g.starts(rest, "links")
		suffix, _ := g.starts(rest, "after")
		switch lower := strings.ToLower(unit); {
		case currencies.Has(lower):
			dimension = string(Money)
		case units.Has(lower) && link == "":
			dimension = units.Value(lower)
		case link != "" || suffix != "" || len(unit) < 4 || !g.spaced:
			return
		default:
			dimension = string(Count)
		}
	}
	end := len(text) - len(rest) + len(unit)
	f.Unit, f.Dimension, f.after, f.end = strings.ToLower(unit), Dimension(dimension), text[f.end:end], end
}

func (g *Language) readRange(text string, low *figure, high figure) bool {
	if low.end > high.start || low.value >= high.value {
		return false
	}
	link, before := strings.TrimSpace(text[low.end:high.start]), strings.TrimRight(text[:low.start], " ")
	opener, _ := g.ends(before, "range openers")
	entry, kind := g.starts(link, "links")
	if entry != link || link == "" || kind == "and" && opener == "" || high.Unit == "" && opener == "" {
		return false
	}
	start := low.start
	if opener != "" {
		start = len(before) - len(opener)
	}
	bounds, decimals := []Bound{{">=", low.value}, {"<=", high.value}}, max(low.Decimals, high.Decimals)
	*low = high
	low.Bounds, low.Decimals, low.start = bounds, decimals, start
	closer, _ := g.starts(text[low.end:], "range closers")
	low.end += len(closer)
	return true
}

func (g *Language) readComparison(text string, f *figure) (how string) {
	before, rest := strings.TrimRight(text[:f.start], " :："), strings.TrimLeft(text[f.end:], " ")
	op := ""
	if entry, value := g.starts(rest, "after"); entry != "" {
		op, how, _ = strings.Cut(value, " ")
		f.end = len(text) - len(rest) + len(entry)
	} else if entry, value := g.ends(before, "before"); entry != "" {
		op, how, _ = strings.Cut(value, " ")
		f.start = len(before) - len(entry)
	} else if entry, value := g.holds(before[max(len(before)-60, 0):], "ceilings"); entry != "" && !strings.ContainsAny(before[max(len(before)-20, 0):], "0123456789") {
		op = value
	}
	if op != "" && (f.Unit != "" || how == "") {
		f.Bounds = []Bound{{op, f.value}}
	}
	return how
}

// classify takes a demand for a rule of validity, and anything else for a threshold.
func (g *Language) classify(l *ForeignLimit, how string) {
	rest := l.Before + " " + l.After
	demand, _ := g.holds(rest+" "+l.Words, "demands")
	denial, _ := g.holds(rest, "denials")
	speed, _ := g.holds(rest+" "+l.Words, "qualities")
	lower := l.Bounds[0].IsLower() && len(l.Bounds) == 1
	switch {
	case how == "within" && l.Dimension == Duration, isInstant(l.Unit), speed != "" && !lower, l.Dimension == Reading:
		l.Kind = Outcome
	case speed != "":
		l.Kind = Capacity
	case g.Refuses(rest):
		l.Kind, l.Refused = Validity, true
	case how == "after":
		l.Kind = Threshold
	case denial != "" && len(l.Bounds) == 1 && len(l.Bounds[0].Op) == 1:
		l.Kind, l.Bounds[0].Op = Validity, opposites[l.Bounds[0].Op]
	case denial != "":
		l.Kind, l.Refused = Validity, true
	case demand != "":
		l.Kind = Validity
	default:
		l.Kind = Threshold
	}
}
