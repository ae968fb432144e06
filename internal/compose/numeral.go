package compose

import (
	"strconv"
	"strings"
)

// Numeral is a way to write the number of a list item.
type Numeral uint8

// The numerals.
const (
	Decimal Numeral = iota
	TwoDigits
	ThreeDigits
	Letter
	Roman
)

// Write gives n in lower case, and in digits where the numeral has no form for it.
func (numeral Numeral) Write(n int) string {
	const letters, largestRoman = 26, 3999
	digits := strconv.Itoa(n)
	switch {
	case n < 1:
	case numeral == TwoDigits || numeral == ThreeDigits:
		return strings.Repeat("0", max(0, int(numeral-TwoDigits)+2-len(digits))) + digits
	case numeral == Letter && n <= 4*letters:
		return strings.Repeat(string(rune('a'+(n-1)%letters)), (n-1)/letters+1)
	case numeral == Roman && n <= largestRoman:
		var roman strings.Builder
		signs := strings.Fields("m cm d cd c xc l xl x ix v iv i")
		for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
			roman.WriteString(strings.Repeat(signs[i], n/value))
			n %= value
		}
		return roman.String()
	}
	return digits
}
