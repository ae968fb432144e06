// Package placeholder fills in the "${...}" parts of the values in API features.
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

// MostRepeats bounds the count in a placeholder.
const MostRepeats = 1_000_000

// Filler gives placeholders their values.
type Filler struct {
	// Now is what "${now}" and "${today}" start from.
	Now time.Time
	// Pick gives a number from 0 to n-1.
	Pick func(n int) int
	// Word and Password are "${word}" and "${password}", which stay the same throughout a
	// scenario, so that a search finds the one and a confirmation matches the other.
	Word, Password string
	// Lookup gives a field of a resource: "${author.id}".
	Lookup func(resource string, field []string) (jsonvalue.Value, error)
}

// Escape makes text that is sent as it stands.
func Escape(value jsonvalue.Value) jsonvalue.Value {
	return value.MapStrings(func(text string) jsonvalue.Value { return jsonvalue.Text(EscapeText(text)) })
}

// EscapeText does the same to one text.
func EscapeText(text string) string { return strings.ReplaceAll(text, "${", "$${") }

// Reference makes the placeholder for a field of a resource.
func Reference(resource string, field ...string) jsonvalue.Value {
	return jsonvalue.Text("${" + resource + "." + jsonvalue.JoinPath(field) + "}")
}

// Fresh is what stands before a resource's name where each use is to create another: "${new book.id}".
const Fresh = "new "

// Repeated makes a list of so many items, each filled in afresh.
func Repeated(count int, item jsonvalue.Value) jsonvalue.Value {
	return jsonvalue.ListOf(jsonvalue.Text(fmt.Sprintf("${times(%d)}", count)), item)
}

// Resources lists the resources that a value refers to, in order.
func Resources(value jsonvalue.Value) []string {
	var names []string
	value.MapStrings(func(text string) jsonvalue.Value {
		for rest := text; rest != ""; {
			var name string
			if _, name, rest = next(rest); strings.Contains(name, ".") {
				resource, _, _ := strings.Cut(name, ".")
				names = append(names, resource)
			}
		}
		return jsonvalue.Value{}
	})
	return names
}

// next cuts a text around its first placeholder. "$${" is a plain "${".
func next(text string) (plain, name, rest string) {
	before, after, found := strings.Cut(text, "${")
	if found && strings.HasSuffix(before, "$") {
		return before + "{", "", after
	}
	if name, rest, closed := strings.Cut(after, "}"); found && closed && name != "" {
		return before, name, rest
	}
	return text, "", ""
}

// Fill replaces each placeholder. A string that is nothing but one takes the type
// of its value. What is filled in is not read again, so a server's text stays text.
func (f Filler) Fill(value jsonvalue.Value) (jsonvalue.Value, error) {
	return f.fill(value, 0)
}

func (f Filler) fill(value jsonvalue.Value, index int) (jsonvalue.Value, error) {
	var err error
	switch value.Kind {
	case jsonvalue.String:
		return f.text(value.Text, index)
	case jsonvalue.List:
		count, repeated := repeatsOf(value)
		items := make([]jsonvalue.Value, count)
		for i := 0; i < count && err == nil; i++ {
			if repeated {
				items[i], err = f.fill(value.Items[1], i)
			} else {
				items[i], err = f.fill(value.Items[i], index)
			}
		}
		return jsonvalue.ListOf(items...), err
	case jsonvalue.Object:
		fields := make([]jsonvalue.Field, len(value.Fields))
		for i := 0; i < len(fields) && err == nil; i++ {
			fields[i].Name = value.Fields[i].Name
			fields[i].Value, err = f.fill(value.Fields[i].Value, index)
		}
		return jsonvalue.ObjectOf(fields...), err
	default:
		return value, nil
	}
}

func repeatsOf(list jsonvalue.Value) (count int, repeated bool) {
	if len(list.Items) == 2 {
		if digits, found := strings.CutPrefix(list.Items[0].Text, "${times("); found {
			if count, err := strconv.Atoi(strings.TrimSuffix(digits, ")}")); err == nil && count >= 0 && count <= MostRepeats {
				return count, true
			}
		}
	}
	return len(list.Items), false
}

func (f Filler) text(text string, index int) (jsonvalue.Value, error) {
	if !strings.Contains(text, "${") {
		return jsonvalue.Text(text), nil
	}
	var filled strings.Builder
	for rest := text; rest != ""; {
		var plain, name string
		plain, name, rest = next(rest)
		filled.WriteString(plain)
		if name == "" {
			continue
		}
		value, err := f.value(name, index)
		if err != nil || len(name)+len("${}") == len(text) || value.Kind == jsonvalue.Unknown {
			return value, err
		}
		filled.WriteString(value.Plain())
	}
	return jsonvalue.Text(filled.String()), nil
}

var alphabets = map[string][]rune{
	"letters":  []rune("abcdefghijklmnopqrstuvwxyz"),
	"capitals": []rune("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
	"digits":   []rune("0123456789"),
	"hex":      []rune("0123456789abcdef"),
	"accents":  []rune("àáâäåçèéêëìíîïñòóôöøùúûü"),
	"emoji":    []rune("😀😎🙂🌍🌲🍋🎈🐙📚🚲"),
}

var (
	moment = lazy.Regexp(`^(now|today|epoch|leap)((?:[+-]\d{1,6}[smhdy])*)(?:@([+-]\d\d:\d\d))?$`)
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
	case alphabet != nil && first != "" && n >= 0 && n <= MostRepeats:
		return jsonvalue.Text(f.draw(function, n)), nil
	case function == "number" && mostErr == nil && most-n+1 > 0:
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

var counted = lazy.Regexp(`\$\{[a-z]+\((\d+)\)\}`)

// Size estimates the bytes of a value once it is filled in, without filling it in.
func Size(value jsonvalue.Value) float64 {
	if count, repeated := repeatsOf(value); repeated {
		return float64(count) * Size(value.Items[1])
	}
	size := float64(len(value.Text) + 1)
	if value.Kind == jsonvalue.String && !strings.HasPrefix(value.Text, "${count(") {
		for _, match := range counted.FindAllStringSubmatch(value.Text, -1) {
			size += jsonvalue.Digits(match[1]).Float()
		}
	}
	for _, item := range value.Items {
		size += Size(item)
	}
	for _, field := range value.Fields {
		size += float64(len(field.Name)) + Size(field.Value)
	}
	return size
}
