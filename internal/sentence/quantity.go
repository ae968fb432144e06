package sentence

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Dimension is what a unit measures.
type Dimension string

// The dimensions.
const (
	Plain    Dimension = ""
	Count    Dimension = "count"
	Length   Dimension = "length"
	Size     Dimension = "size"
	Money    Dimension = "money"
	Percent  Dimension = "percent"
	Duration Dimension = "duration"
	// Measure is a weight, distance or volume, and Reading a figure that an instrument gives.
	Measure Dimension = "measure"
	Reading Dimension = "reading"
)

// quantity is a number with its unit, from token start up to end.
type quantity struct {
	start, end int
	// number and numberEnd bound the tokens of the number itself.
	number, numberEnd int
	value             float64
	decimals          int
	unit              string
	dimension         Dimension
}

var (
	units       = limitWords.Get("units")
	currencies  = limitWords.Get("currencies")
	numberWords = limitWords.Get("numbers")
	multipliers = limitWords.Get("multipliers")
	labels      = limitWords.Get("labels of a number")
	calendar    = limitWords.Get("calendar")
)

func quantities(p english.Phrase) []quantity {
	var found []quantity
	for i := 0; i < p.Len(); i++ {
		if !mayOpenNumber(&p.Tokens[i]) {
			continue
		}
		q, ok := readNumber(p, i)
		if !ok {
			continue
		}
		q.readPrefix(p)
		if q.readUnit(p) {
			found = append(found, q)
		}
		i = max(q.numberEnd-1, i)
	}
	return found
}

// mayOpenNumber spares most words the work of [readNumber].
func mayOpenNumber(token *english.Token) bool {
	word := token.Lower
	return token.Kind == english.Number || word == "a" || word == "an" || word == "once" || word == "twice" || numberWords.Has(word) || strings.IndexByte(word, '-') > 0
}

func readNumber(p english.Phrase, i int) (quantity, bool) {
	q := quantity{start: i, number: i, numberEnd: i + 1}
	switch token := p.At(i); {
	case token.Kind == english.Number:
		var ok bool
		padded := len(token.Lower) > 2 && token.Lower[0] == '0' && !strings.ContainsAny(token.Lower, ".,") // A mode or a code, such as 0644.
		if q.value, q.decimals, ok = parseDigits(token.Lower, false); !ok || padded {
			return q, false
		}
	case p.Is(i, "once", "twice") && p.Is(i-1, "than", "most", "least", "exactly", "to"):
		q.value, q.unit, q.dimension = spelled(p.Word(i)), "times", Count
	case p.Is(i, "a", "an") && (multipliers.Has(p.Word(i+1)) && len(p.Word(i+1)) > 2 || Dimension(units.Value(p.Word(i+1))) == Duration && p.Is(i-1, "than", "within", "under", "over", "least", "most", "to") && !english.IsNoun(p.At(i+2))):
		q.value = 1
	case spelled(token.Lower) >= 0 && !p.Is(i, "once", "twice") && !p.Is(i+1, "of", "another") || p.Is(i+1, "of") && spelled(token.Lower) > 1:
		q.value = spelled(token.Lower)
		if next := spelled(p.Word(i + 1)); q.value >= 20 && next > 0 && next < 10 {
			q.value, q.numberEnd = q.value+next, i+2
		}
	default:
		return q, false
	}
	if factor := multipliers.Value(p.Word(q.numberEnd)); factor != "" && (len(p.Word(q.numberEnd)) > 2 || p.Joined(q.numberEnd) && (p.Word(q.numberEnd) != "m" || p.At(q.numberEnd).Text == "M" || currencies.Has(p.Word(i-1)))) {
		times, _ := strconv.ParseFloat(factor, 64)
		q.value, q.decimals, q.numberEnd = round(q.value*times, 6), 0, q.numberEnd+1
	}
	q.end = q.numberEnd
	return q, true
}

// spelled returns the value of a number word, or -1.
func spelled(word string) float64 {
	total := 0.0
	for part := range strings.SplitSeq(word, "-") {
		if !numberWords.Has(part) {
			return -1
		}
		value, _ := strconv.ParseFloat(numberWords.Value(part), 64)
		total += value
	}
	return total
}

var withoutSeparators = strings.NewReplacer(",", "", ".", "", " ", "")

// parseDigits reads "1,234.5" or, with a decimal comma, "1.234,5". A separator
// before anything but three digits can only be the decimal one.
func parseDigits(digits string, decimalComma bool) (value float64, decimals int, ok bool) {
	point := "."
	if decimalComma {
		point = ","
	}
	whole, fraction := digits, ""
	if last := strings.LastIndexAny(digits, ".,"); last >= 0 && (digits[last:last+1] == point || len(digits)-last != 4 || digits[0] == '0') {
		whole, fraction = digits[:last], digits[last+1:]
	}
	value, err := strconv.ParseFloat(withoutSeparators.Replace(whole)+"."+fraction+"0", 64)
	return value, len(fraction), err == nil && value < 1e15 && len(fraction) < 10
}

func round(value float64, decimals int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return rounded
}

func (q *quantity) readPrefix(p english.Phrase) {
	if before := q.start - 1; currencies.Has(p.Word(before)) && (p.At(before).Kind == english.Symbol || p.At(before).Text == strings.ToUpper(p.Word(before))) && (p.At(before-1).Kind != english.Number || p.Joined(q.start)) {
		q.start, q.unit, q.dimension = before, p.Word(before), Money
		if p.Joined(before) && p.Is(before-1, "us", "a", "c", "r", "au", "ca") {
			q.start--
		}
	}
	sign := q.start - 1
	switch {
	case p.Is(sign, "-", "−") && p.Joined(q.start) && (!p.Joined(sign) || p.Is(sign-1, "(", "<", ">", "<=", ">=", "≤", "≥")) && p.At(sign-1).Kind != english.Number, p.Is(sign, "minus") && p.At(sign-1).Kind != english.Number:
		q.start, q.value = sign, -q.value
	case p.Is(sign, "+", "±") && p.Joined(q.start):
		q.start = sign
	}
}

// readUnit fails for a number that is part of a name or a date: "4G", "1 March".
func (q *quantity) readUnit(p english.Phrase) bool {
	at := q.numberEnd
	if p.Is(at, "-") && p.Joined(at) && p.Joined(at+1) && p.At(at+1).Text == "D" {
		return false
	}
	if p.Is(at, "+") && p.Joined(at) || p.Is(at, "-") && p.Joined(at) && p.At(at+1).Kind == english.Word && !currencies.Has(p.Word(at+1)) {
		at++
	}
	if p.Is(at, "or") && p.Is(at+1, "more", "fewer", "less") && english.IsNoun(p.At(at+2)) && !p.Is(at+2, "than") {
		at += 2
	}
	word := p.Word(at)
	measure, _, _ := strings.Cut(word, "/")
	measure, _, _ = strings.Cut(measure, "-")
	switch match, known := units.At(p, at); {
	case calendar.Has(word) && (word != "may" || english.Capitalised(p.At(at))), calendar.Has(p.Word(q.start-1)) && english.Capitalised(p.At(q.start-1)):
		return false
	case q.dimension == Count:
	case currencies.Has(word) && (p.At(at).Kind != english.Symbol || !p.Joined(at+1) || p.At(at+1).Kind != english.Number):
		q.unit, q.dimension, q.end = word, Money, at+1
	case q.dimension == Money:
	case known && Dimension(match.Value) == Length && q.value == 1 && p.At(match.End).Kind == english.Word && english.IsNoun(p.At(match.End)) && !p.Is(match.End, "long"):
		q.readCounted(p, match.End)
	case known && (word != "in" && (word != "a" || p.At(at).Text == "A")) && (!p.Joined(at) || p.At(at).Text != "G"):
		q.unit, q.dimension, q.end = strings.ToLower(p.Slice(at, match.End).String()), Dimension(match.Value), match.End
	case units.Has(measure) && measure != word && strings.Contains(word, "/"):
		q.unit, q.dimension, q.end = word, Reading, at+1
	case units.Has(measure) && measure != word:
		q.unit, q.dimension, q.end = measure, Dimension(units.Value(measure)), at+1
	case p.Joined(at) && p.At(at).Kind == english.Word && at == q.numberEnd:
		return false
	case english.Lemma(word) != "" && (p.Slice(q.start-3, q.start).Has("aged") || english.Lemma(word) == word && q.value > 1 && endsSubject(p, q.start, at)):
	default:
		q.readCounted(p, at)
	}
	return true
}

// endsSubject tells whether the verb of "customers over 65 get discounts" or "teams over 10 need
// a manager" stands at token at, behind a number, where a counted noun might.
func endsSubject(p english.Phrase, number, at int) bool {
	if english.IsDeterminer(p.Word(at+1)) && !isRate(p, at+1) && !units.Has(p.Word(at)) {
		return true
	}
	link := number - 1
	if p.Is(link, "of") && p.Is(link-1, "age") {
		link -= 3
	}
	if !p.Is(link, "under", "over", "below", "above") || !english.IsPerson(p.Word(link-1)) {
		return false
	}
	return !slices.ContainsFunc(p.Tokens, func(t english.Token) bool { return english.IsHelper(t.Lower) })
}

// isRate tells "a day" and "each", behind a counted noun, from the start of an object.
func isRate(p english.Phrase, at int) bool {
	return p.Is(at, "each", "every", "that") || p.Is(at, "a", "an") && units.Has(p.Word(at+1))
}

// readCounted takes the noun of "3 failed login attempts".
func (q *quantity) readCounted(p english.Phrase, at int) {
	for i := at; i < at+4 && p.At(i).Kind == english.Word && english.IsNoun(p.At(i)); i++ {
		word := p.Word(i)
		if _, suffix := suffixes.At(p, i); suffix {
			return
		}
		plural := english.Singular(word) != word
		if plural && i == at && (english.IsDeterminer(p.Word(i+1)) && !isRate(p, i+1) && english.Lemma(word) != "" || english.IsPhrasalVerb(p, i)) && !units.Has(word) {
			return
		}
		ends := !english.IsNoun(p.At(i+1)) || english.Lemma(p.Word(i+1)) != "" && q.value == 1 && !english.IsVerb(p.Word(i+1))
		if plural || ends && !english.IsParticiple(word) && !english.IsAdjective(word) && (q.value <= 1 || i == at && (len(word) <= 4 || english.IsPerson(word))) {
			q.unit, q.dimension, q.end = word, Count, i+1
			return
		}
	}
}

// isLabelled tells whether the words before token i make its number a name or
// a sample: "section 5", "for example $20".
func isLabelled(p english.Phrase, i int) bool {
	_, found := labels.Before(p, i)
	return found
}

func startsWithNumber(p english.Phrase) bool {
	found := quantities(p.Slice(0, 3))
	return len(found) > 0 && found[0].start == 0
}

// NumberAt reads the number that starts at token i, in digits or in English words.
// End is i where there is none.
func NumberAt(p english.Phrase, i int, decimalComma bool) (value float64, end int) {
	if token := p.At(i); token.Kind == english.Number && (decimalComma || token.Lower[0] == '0') {
		if value, _, ok := parseDigits(token.Lower, decimalComma); ok {
			return value, i + 1
		}
	}
	if q, ok := readNumber(p, i); ok {
		return q.value, q.numberEnd
	}
	return 0, i
}

// withNumberSpelled writes out "no. of guests", whose "no" would deny the sentence.
func withNumberSpelled(p english.Phrase) english.Phrase {
	for i := p.Len() - 2; i >= 0; i-- {
		if end := i + 1; p.Is(i, "no") && (p.Is(end, "of") || p.Is(end, ".") && p.Is(end+1, "of")) {
			if p.Is(end, ".") {
				end++
			}
			word := "number"
			if i == 0 {
				word = "the number"
			}
			p = english.Split(p.Replace(i, end, word))
		}
	}
	return p
}
