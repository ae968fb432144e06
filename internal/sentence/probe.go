package sentence

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Probe is a value to try at the edge of a limit.
type Probe struct {
	Value float64
	// Third is true for the value that only a three-value boundary adds.
	Third bool
	// base and steps give a value that is too fine for its unit: 5 MB plus 1 byte.
	base  float64
	steps int
}

// step returns the smallest change of the quantity, and its name where it is
// a smaller unit.
func (l Limit) step(value float64) (size float64, name string) {
	if l.Dimension == Plain && limitWords.Get("sums").Has(english.HeadWord(l.Subject)) {
		return min(0.01, math.Pow10(-l.Decimals)), ""
	}
	if decimals, err := strconv.Atoi(limitWords.Get("finer measures").Value(l.Unit)); err == nil {
		return math.Pow10(-max(decimals, l.Decimals)), ""
	}
	if l.verbatim && l.Dimension != Money {
		return math.Pow10(-l.Decimals), ""
	}
	if bytes, err := strconv.ParseFloat(limitWords.Get("bytes").Value(l.Unit), 64); err == nil {
		return 1 / bytes, "byte"
	}
	if count, name, found := strings.Cut(limitWords.Get("finer times").Value(l.Unit), " "); found && value <= 2 && l.Decimals == 0 && len(l.Bounds) == 1 {
		parts, _ := strconv.ParseFloat(count, 64)
		return 1 / parts, name
	}
	if cent, err := strconv.ParseFloat(currencies.Value(l.Unit), 64); err == nil {
		return min(cent, math.Pow10(-l.Decimals)), ""
	} else if l.Dimension == Money && l.Unit != "円" {
		return 0.01, ""
	}
	return math.Pow10(-l.Decimals), ""
}

// Probes returns the values on both sides of each edge, in rising order, without
// those that cannot exist. An input can be typed out of range; a state cannot.
func (l Limit) Probes(input bool) []Probe {
	var probes []Probe
	for _, bound := range l.Bounds {
		size, name := l.step(bound.Value)
		for steps := -1; steps <= 1; steps++ {
			probe := Probe{Value: round(bound.Value+float64(steps)*size, 14-len(strconv.Itoa(int(bound.Value))))}
			probe.Third = steps != 0 && bound.Admits(probe.Value) == bound.Admits(bound.Value)
			if name != "" {
				probe.base, probe.steps = bound.Value, steps
			}
			at := slices.IndexFunc(probes, func(other Probe) bool { return other.Value == probe.Value })
			if at >= 0 {
				probes[at].Third = probes[at].Third && probe.Third
			} else if l.possible(probe.Value, input) {
				probes = append(probes, probe)
			}
		}
	}
	slices.SortFunc(probes, func(a, b Probe) int { return int(math.Copysign(1, a.Value-b.Value)) })
	return probes
}

func (l Limit) possible(value float64, input bool) bool {
	stated := func(holds func(float64) bool) bool {
		return slices.ContainsFunc(l.Bounds, func(b Bound) bool { return holds(b.Value) })
	}
	typed := (input || l.Outside && len(l.Bounds) > 1) && (l.Dimension == Plain || l.Dimension == Money || l.Dimension == Percent)
	switch {
	case value < 0:
		return stated(func(v float64) bool { return v < 0 }) || strings.HasPrefix(l.Unit, "°") || limitWords.Get("signed").In(english.Split(l.Subject)) ||
			typed && !english.Split(l.Subject).Has("number", "age") && !slices.ContainsFunc([]string{"length", "size", "count"}, func(word string) bool {
				return strings.HasSuffix(strings.Trim(strings.ToLower(l.Subject), "`"), word) && !strings.HasSuffix(l.Subject, "discount") || english.Split(l.Subject).Has(word)
			})
	case value > 100 && l.Dimension == Percent:
		return typed || stated(func(v float64) bool { return v > 100 })
	}
	return true
}

// Number writes a probe as the author writes numbers, without its unit.
func (l Limit) Number(p Probe) string {
	decimals := l.Decimals
	if l.Dimension == Money && p.Value != math.Trunc(p.Value) {
		decimals = max(decimals, 2)
	}
	for decimals < 3 && p.steps == 0 && p.Value != round(p.Value, decimals) {
		decimals++
	}
	number := strconv.FormatFloat(p.Value, 'f', decimals, 64)
	if l.decimalComma {
		return strings.Replace(number, ".", ",", 1)
	}
	return number
}

// Around puts the unit around a number or a placeholder.
func (l Limit) Around(number string) string { return l.before + number + l.plural() }

func (l Limit) plural() string {
	if l.verbatim {
		return l.after
	}
	if len(l.Unit) > 3 && l.Unit != "percent" && (l.Dimension == Count || units.Has(l.Unit+"s")) && strings.HasSuffix(l.after, l.Unit) {
		return strings.TrimSuffix(l.after, l.Unit) + english.Plural(l.Unit)
	}
	if l.Unit == "day" {
		return strings.Replace(l.after, "day", "days", 1)
	}
	return l.after
}

// Amount writes a probe with its unit: "1 item", "$9.99", "5 MB plus 1 byte".
func (l Limit) Amount(p Probe) string {
	if p.steps != 0 {
		_, name := l.step(p.base)
		return english.Join(l.Amount(Probe{Value: p.base}), map[bool]string{true: "plus", false: "minus"}[p.steps > 0], "1", name)
	}
	if number := l.Number(p); number == "1" && (len(l.Unit) > 3 || l.Unit == "day") && !l.verbatim {
		return l.before + number + strings.Replace(l.after, l.Unit, english.Singular(l.Unit), 1)
	} else if negative, found := strings.CutPrefix(number, "-"); found {
		return "-" + l.Around(negative)
	}
	return l.Around(l.Number(p))
}

// NumbersSuffice tells whether a table can show the probes as bare numbers.
func (l Limit) NumbersSuffice(probes []Probe) bool {
	return !slices.ContainsFunc(probes, func(p Probe) bool { return l.Amount(p) != l.Around(l.Number(p)) })
}

// Column names the quantity in a table.
func (l Limit) Column() string {
	head := english.Singular(english.HeadWord(l.Subject))
	switch {
	case l.Dimension == Length:
		return "length"
	case measures.Has(head) && head != "number" && head != "limit":
		return head
	case l.OnAge():
		return "age"
	case l.Dimension == Money:
		return "amount"
	case l.Dimension == Percent:
		return "percentage"
	case l.Dimension == Size, l.Dimension == Count, l.Dimension == Duration:
		return string(l.Dimension)
	}
	return "value"
}

// NewLimit makes a limit that a user stated, with no sentence behind it.
func NewLimit(subject, unit string, bounds ...Bound) Limit {
	l := Limit{Bounds: bounds, Unit: strings.ToLower(unit), Subject: subject, syntax: ceiling, Dimension: Dimension(units.Value(unit))}
	switch {
	case currencies.Has(l.Unit):
		l.Dimension = Money
	case l.Dimension == Plain && unit != "":
		l.Dimension = Count
	}
	switch {
	case l.Dimension == Money && english.Split(unit).At(0).Kind == english.Symbol:
		l.before = unit
	case unit == "%":
		l.after = unit
	case unit != "":
		l.after = " " + unit
	}
	for _, bound := range bounds {
		number := strconv.FormatFloat(bound.Value, 'f', -1, 64)
		_, fraction, _ := strings.Cut(number, ".")
		l.Decimals, l.Words = max(l.Decimals, len(fraction)), english.Join(l.Words, bound.Op, l.Around(number))
	}
	return l
}

// InUnitOf gives a limit the unit that its sentence states only for another.
func (l Limit) InUnitOf(other Limit) Limit {
	l.Unit, l.Dimension, l.before, l.after = other.Unit, other.Dimension, other.before, other.after
	return l
}

// Lowest returns the lower bound, or minus infinity.
func (l Limit) Lowest() float64 {
	for _, bound := range l.Bounds {
		if bound.IsLower() || bound.Op == "==" {
			return bound.Value
		}
	}
	return math.Inf(-1)
}

// OnText tells whether the limit counts the characters of free text.
func (l Limit) OnText() bool {
	return strings.HasPrefix(l.Unit, "char") && !l.verbatim && !limitWords.Get("codes").In(english.Split(l.Subject))
}

// MeansSome tells whether the limit only says that there is such a thing: "at least one file".
func (l Limit) MeansSome() bool {
	return len(l.Bounds) == 1 && l.Bounds[0] == Bound{">=", 1} && l.Dimension == Count && strings.Contains(strings.ToLower(l.Words), "one")
}
