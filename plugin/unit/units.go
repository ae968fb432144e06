package unit

import (
	"math"
	"strconv"
	"strings"
)

const bytesUnit = "bytes"

// measure is a unit, as a multiple of the others of its dimension.
type measure struct {
	dimension string
	size      float64
}

var measures = func() map[string]measure {
	all := map[string]measure{}
	for dimension, sizes := range map[string]map[string]float64{
		"mass":   {"mg milligram": 1e-3, "g gram": 1, "kg kilo kilogram": 1e3, "ton tonne": 1e6},
		"length": {"mm millimetre millimeter": 1e-3, "cm centimetre centimeter": 1e-2, "m metre meter": 1, "km kilometre kilometer": 1e3},
		"volume": {"ml millilitre milliliter": 1, "l litre liter": 1e3},
		"time": {
			"ns nano nanosecond": 1, "micro microsecond": 1e3, "ms milli millisecond": 1e6, "s sec second": 1e9, "min minute": 60e9,
			"h hr hour": 3600e9, "day": 86400e9, "week": 7 * 86400e9,
		},
		"size": {
			"byte": 1, "kb kilobyte": 1e3, "mb megabyte": 1e6, "gb gigabyte": 1e9, "tb terabyte": 1e12,
			"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
		},
		"share": {"% percent percentage pct": 100, "bps": 1},
		"euro":  {"eur euro €": 100},
		"usd":   {"usd dollar $": 100},
		"gbp":   {"gbp £": 100},
		"chf":   {"chf franc": 100},
		"cent":  {"cent penny pence": 1},
	} {
		for names, size := range sizes {
			for name := range strings.FieldsSeq(names) {
				all[name] = measure{dimension, size}
			}
		}
	}
	return all
}()

func measureOf(unit string) (measure, bool) {
	unit = strings.ToLower(unit)
	m, found := measures[unit]
	if !found && len(unit) > 2 {
		m, found = measures[strings.TrimSuffix(unit, "s")]
	}
	return m, found
}

// factor turns an amount in one unit into the same amount in another. Cents go with any currency that has them.
func factor(from, to string) (float64, bool) {
	if strings.EqualFold(strings.TrimSuffix(from, "s"), strings.TrimSuffix(to, "s")) && (from == "") == (to == "") {
		return 1, true
	}
	a, knowsFrom := measureOf(from)
	b, knowsTo := measureOf(to)
	both := " " + a.dimension + " " + b.dimension + " "
	isMoney := strings.Contains(both, " cent ") && (strings.Contains(both, " euro ") || strings.Contains(both, " usd ") || strings.Contains(both, " gbp ") || strings.Contains(both, " chf "))
	if !knowsFrom || !knowsTo || a.dimension != b.dimension && !isMoney {
		return 0, false
	}
	return scaled(a.size/b.size, 1), true
}

// scaled multiplies without the noise of binary fractions: 30.001 times 1000 is 30001.
func scaled(amount, scale float64) float64 {
	product, _ := strconv.ParseFloat(strconv.FormatFloat(amount*scale, 'g', 15, 64), 64) // It reads what it wrote.
	return product
}

// isWhole has the tolerance of the helper "exactly", which bound adapters call.
func isWhole(number float64) bool {
	return math.Abs(number-math.Round(number)) <= 1e-9+1e-12*math.Abs(number)
}

func digits(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
