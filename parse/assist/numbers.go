package assist

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

// number is one that a text holds.
type number struct {
	// values has two readings of "1.000" in a language whose decimal mark is unknown.
	values []float64
	// optional is true for a word that need not be a number, such as "one" or
	// "second". It justifies that number in the other text, and demands none.
	optional bool
	// article is true for the English "a".
	article bool
}

var (
	numberToken = lazy.Regexp(`(?:\B[-−])?\d+(?:[.,]\d+)*|\pL+`)
	// spacedThousands is "10 000" or "10'000".
	spacedThousands = lazy.Regexp(`\b\d{1,3}(?:[ \x{a0}\x{202f}']\d{3})+\b`)
	wholeHour       = lazy.Regexp(`(\d):00\b`)
	hanNumeral      = lazy.Regexp(`[一二两三四五六七八九十百千万]+`)
)

// sameNumbers lets "a day" become "1 day", but not "only one" become "a".
func sameNumbers(source, wording []number) bool {
	wording = slices.DeleteFunc(wording, func(n number) bool { return n.article && n.optional })
	return holdsAll(source, wording) && holdsAll(wording, source)
}

func holdsAll(held, wanted []number) bool {
	return !slices.ContainsFunc(wanted, func(w number) bool {
		return !w.optional && !slices.ContainsFunc(held, func(h number) bool {
			return slices.ContainsFunc(h.values, func(value float64) bool { return slices.Contains(w.values, value) })
		})
	})
}

// numbersOf reads digits and number words outside quoted messages.
func numbersOf(text string, in language) []number {
	text = wholeHour.ReplaceAllString(strings.Map(narrowDigit, strings.ToLower(withoutMessages(text))), "$1")
	text = spacedThousands.ReplaceAllStringFunc(text, func(digits string) string {
		return strings.Join(strings.FieldsFunc(digits, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	})
	var numbers []number
	// open is true while the last number can go on, as "twenty" does in "twenty-five".
	open, spelled, previous := false, false, ""
	for _, token := range numberToken.FindAllString(text, -1) {
		word, isWord := numberWords()[in][token]
		factor := factorOf(token)
		switch {
		case !unicode.IsLetter(runes.First(token)):
			numbers, open, spelled = append(numbers, readDigits(token, in)...), true, false
		case factor > 0 && open:
			last := &numbers[len(numbers)-1]
			for i := range last.values {
				last.values[i] = multiplied(last.values[i], factor)
			}
			last.optional = false
		case isWord && open && spelled && !word.ordinal && continues(numbers[len(numbers)-1].values[0], word.value):
			numbers[len(numbers)-1].values[0] += word.value
		case isWord:
			counted := token == "one" && slices.Contains([]string{"only", "than", "least", "most", "exactly", "just"}, previous)
			read := number{[]float64{word.value}, word.optional && !counted, token == "a" || token == "an"}
			numbers, open, spelled = append(numbers, read), !word.ordinal, true
		case open && spelled && isJoiner(token, in, numbers[len(numbers)-1].values[0]):
		default:
			numbers, open = append(numbers, hanNumbers(token)...), false
		}
		previous = token
	}
	return numbers
}

func narrowDigit(r rune) rune {
	if r >= '０' && r <= '９' {
		return r - '０' + '0'
	}
	return r
}

// multiplied leaves the thousands alone in "two thousand five hundred".
func multiplied(value, factor float64) float64 {
	const thousand = 1e3
	if rest := math.Mod(value, thousand); factor < thousand && value > thousand {
		return value - rest + rest*factor
	}
	return math.Round(value*factor*thousand) / thousand
}

// continues is true where a word fills the zeros of the number before it.
func continues(before, next float64) bool {
	return before >= 20 && next > 0 && math.Mod(before, math.Pow(10, math.Floor(math.Log10(next))+1)) == 0
}

// isJoiner is true for the "and" of "a hundred and five", and of "treinta y dos".
func isJoiner(token string, in language, before float64) bool {
	return token == "and" && before >= 100 || in != inEnglish && (token == "y" || token == "e" || token == "et")
}

// readDigits gives several numbers for a date or a version.
func readDigits(token string, in language) []number {
	token = strings.Replace(token, "−", "-", 1)
	point, hasPoint := withDecimalMark(token, ".", ",")
	comma, hasComma := withDecimalMark(token, ",", ".")
	switch {
	case hasPoint && hasComma && in == unknownLanguage && point != comma:
		return []number{{values: []float64{point, comma}}}
	case hasComma && (!hasPoint || slices.Contains([]language{"de", "es", "pt", "fr", "ru"}, in)):
		return []number{{values: []float64{comma}}}
	case hasPoint:
		return []number{{values: []float64{point}}}
	}
	var parts []number
	for _, part := range strings.FieldsFunc(token, func(r rune) bool { return r == '.' || r == ',' }) {
		value, _ := strconv.ParseFloat(part, 64) // Too many digits give infinity, which compares as well.
		parts = append(parts, number{values: []float64{value}})
	}
	return parts
}

func withDecimalMark(token, mark, separator string) (float64, bool) {
	const groupSize = 3
	whole, fraction, _ := strings.Cut(token, mark)
	groups := strings.Split(whole, separator)
	if len(groups) > 1 && groups[0] == "0" || slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != groupSize }) {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Join(groups, "")+"."+fraction+"0", 64)
	return value, err == nil
}

// hanNumbers are optional, since the same characters make up ordinary words.
func hanNumbers(token string) []number {
	digits := map[rune]float64{'一': 1, '二': 2, '两': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9}
	var numbers []number
	for _, numeral := range hanNumeral.FindAllString(token, -1) {
		total, digit := 0.0, 0.0
		for _, r := range numeral {
			switch factor := hanFactors[r]; {
			case factor == 0:
				digit = digits[r]
			case r == '万':
				total, digit = max(total+digit, 1)*factor, 0
			default:
				total, digit = total+max(digit, 1)*factor, 0
			}
		}
		numbers = append(numbers, number{values: []float64{total + digit}, optional: true})
	}
	return numbers
}
