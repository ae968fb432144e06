// Package placeholder fills in the "${...}" parts of the values in API features.
package placeholder

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

const (
	// mostRepeats bounds the count in a placeholder.
	mostRepeats = 1_000_000
	// mostBytes bounds a whole value, since counts multiply where they are nested.
	mostBytes = 32 << 20
	// partBytes is what an item or a field counts for, beside its text.
	partBytes = 16
)

var errTooLarge = fmt.Errorf("with its placeholders filled in, the value has more than %d MiB; lower their counts", mostBytes>>20)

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

	// spent counts the bytes that one call of Fill has made.
	spent *int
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
	f.spent = new(0)
	return f.fill(value, 0)
}

func (f Filler) spend(bytes int) error {
	if *f.spent += bytes; *f.spent > mostBytes {
		return errTooLarge
	}
	return nil
}

func (f Filler) fill(value jsonvalue.Value, index int) (jsonvalue.Value, error) {
	count, repeated := repeatsOf(value)
	err := f.spend(len(value.Text) + partBytes*(count+len(value.Fields)))
	if err != nil {
		return jsonvalue.Value{}, err
	}
	switch value.Kind {
	case jsonvalue.String:
		return f.text(value.Text, index)
	case jsonvalue.List:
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
			if count, err := strconv.Atoi(strings.TrimSuffix(digits, ")}")); err == nil && count >= 0 && count <= mostRepeats {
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
		if err == nil {
			err = f.spend(len(value.Text))
		}
		if err != nil || len(name)+len("${}") == len(text) || value.Kind == jsonvalue.Unknown {
			return value, err
		}
		filled.WriteString(value.Plain())
	}
	return jsonvalue.Text(filled.String()), nil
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
