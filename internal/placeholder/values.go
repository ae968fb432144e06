package placeholder

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

var alphabets = map[string][]rune{
	"letters":  []rune("abcdefghijklmnopqrstuvwxyz"),
	"capitals": []rune("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
	"digits":   []rune("0123456789"),
	"hex":      []rune("0123456789abcdef"),
	"accents":  []rune("àáâäåçèéêëìíîïñòóôöøùúûü"),
	"emoji":    []rune("😀😎🙂🌍🌲🍋🎈🐙📚🚲"),
}

var (
	moment = lazy.Regexp(`^(now|today|epoch|leap)((?:[+-]\d{1,6}[smhdy])*)(?:@([+-](?:[01]\d|2[0-3]):[0-5]\d))?$`)
	shift  = lazy.Regexp(`([+-]\d+)(.)`)
)

func (f Filler) value(name string, index int) (jsonvalue.Value, error) {
	if resource, field, found := strings.Cut(name, "."); found {
		return f.Lookup(resource, jsonvalue.SplitPath(field))
	}
	function, arguments, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(")
	first, second, _ := strings.Cut(arguments, ",")
	n, err := strconv.Atoi(cmp.Or(first, "0"))
	most, mostErr := strconv.Atoi(strings.TrimSpace(second))
	switch alphabet := alphabets[function]; {
	case err != nil:
	case alphabet != nil && first != "" && n >= 0 && n <= mostRepeats:
		return jsonvalue.Text(f.draw(function, n)), nil
	case function == "number" && mostErr == nil && most >= n && most-n+1 > 0:
		return jsonvalue.Int(n + f.Pick(most-n+1)), nil
	case function == "count":
		return jsonvalue.Int(n + index), nil
	case name == "unique":
		return jsonvalue.Text(f.draw("letters", 8)), nil
	case name == "word":
		return jsonvalue.Text(f.Word), nil
	case name == "uuid":
		return jsonvalue.Text(f.draw("hex", 8) + "-" + f.draw("hex", 4) + "-4" + f.draw("hex", 3) + "-a" + f.draw("hex", 3) + "-" + f.draw("hex", 12)), nil
	case name == "password":
		return jsonvalue.Text(f.Password), nil
	case name == "isbn":
		return jsonvalue.Text(withCheckDigit("978" + f.draw("digits", 9))), nil
	case moment.MatchString(name):
		return f.moment(moment.FindStringSubmatch(name)), nil
	}
	return jsonvalue.Value{}, fmt.Errorf("${%s} is no placeholder; write $${ for a plain ${", name)
}

func (f Filler) draw(alphabet string, count int) string {
	letters := alphabets[alphabet]
	var drawn strings.Builder
	for range count {
		drawn.WriteRune(letters[f.Pick(len(letters))])
	}
	return drawn.String()
}

func withCheckDigit(digits string) string {
	sum := 0
	for i, digit := range digits {
		sum += int(digit-'0') * (1 + i%2*2)
	}
	return digits + strconv.Itoa((10-sum%10)%10)
}

func (f Filler) moment(match []string) jsonvalue.Value {
	at := f.Now.UTC()
	if match[1] == "leap" { // The next 29 February.
		for at = at.AddDate(0, 0, 1); at.Month() != time.February || at.Day() != 29; {
			at = at.AddDate(0, 0, 1)
		}
	}
	if zone, err := time.Parse("-07:00", match[3]); err == nil {
		_, offset := zone.Zone()
		at = at.In(time.FixedZone("", offset))
	}
	for _, step := range shift.FindAllStringSubmatch(match[2], -1) {
		switch n, _ := strconv.Atoi(step[1]); step[2] {
		case "y":
			at = at.AddDate(n, 0, 0)
		case "d":
			at = at.AddDate(0, 0, n)
		default:
			duration, _ := time.ParseDuration(step[0]) // The pattern admits only valid ones.
			at = at.Add(duration)
		}
	}
	switch match[1] {
	case "today", "leap":
		return jsonvalue.Text(at.Format(time.DateOnly))
	case "epoch":
		return jsonvalue.Digits(strconv.FormatInt(at.Unix(), 10))
	}
	return jsonvalue.Text(at.Format(time.RFC3339))
}
