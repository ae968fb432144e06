// Package jsonvalue holds JSON values that keep the order of their fields and the
// digits of their numbers. No method changes its receiver.
package jsonvalue

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind is the JSON type of a [Value].
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Boolean
	Number
	String
	List
	Object
	// Unknown stands for a value that only a run will know. It meets every rule.
	Unknown
)

// String gives the type's name in JSON Schema.
func (k Kind) String() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object", "unknown"}[k]
}

// Value is any JSON value. The zero Value is null.
type Value struct {
	Kind Kind
	// Text is a string's content, or a number or a boolean as written.
	Text   string
	Items  []Value
	Fields []Field
}

// Field is one member of an object.
type Field struct {
	Name  string
	Value Value
}

// Text makes a string.
func Text(text string) Value { return Value{Kind: String, Text: text} }

// Texts makes a string of each text.
func Texts(texts ...string) []Value {
	values := make([]Value, len(texts))
	for i, text := range texts {
		values[i] = Text(text)
	}
	return values
}

// Digits makes a number from its JSON spelling.
func Digits(digits string) Value { return Value{Kind: Number, Text: digits} }

// Int makes a whole number.
func Int(n int) Value { return Digits(strconv.Itoa(n)) }

// Bool makes true or false.
func Bool(truth bool) Value { return Value{Kind: Boolean, Text: strconv.FormatBool(truth)} }

// ListOf makes an array.
func ListOf(items ...Value) Value { return Value{Kind: List, Items: items} }

// ObjectOf makes an object.
func ObjectOf(fields ...Field) Value { return Value{Kind: Object, Fields: fields} }

// Decimal makes a number from a fraction, to at most 20 places.
func Decimal(number *big.Rat) Value {
	places, exact := number.FloatPrec()
	if !exact || places > 20 {
		places = 20
	}
	return Digits(number.FloatString(places))
}

// Rat gives a number exactly. It is nil for another kind, and for an exponent
// that would take long to write out.
func (v Value) Rat() *big.Rat {
	if at := strings.IndexAny(v.Text, "eE"); v.Kind != Number || at >= 0 && len(v.Text)-at > 5 {
		return nil
	}
	number, _ := new(big.Rat).SetString(v.Text)
	return number
}

// Float gives the nearest float to a number.
func (v Value) Float() float64 {
	number, _ := strconv.ParseFloat(v.Text, 64) // Out of range, it gives an infinity.
	return number
}

// IsScalar tells whether the value is a string, a number or a boolean.
func (v Value) IsScalar() bool { return v.Kind == String || v.Kind == Number || v.Kind == Boolean }

// Plain gives a scalar without quotes, and anything else as JSON.
func (v Value) Plain() string {
	if v.IsScalar() {
		return v.Text
	}
	return v.Compact()
}

// Equal compares as JSON Schema does: 1.0 is 1, and the order of fields is free.
func (v Value) Equal(other Value) bool {
	if v.Kind != other.Kind || len(v.Fields) != len(other.Fields) {
		return false
	}
	if v.Kind == Number && v.Text != other.Text && v.Float() == other.Float() {
		a, b := v.Rat(), other.Rat()
		return a != nil && b != nil && a.Cmp(b) == 0
	}
	for _, field := range v.Fields {
		if twin, found := other.Get(field.Name); !found || !field.Value.Equal(twin) {
			return false
		}
	}
	return v.Text == other.Text && slices.EqualFunc(v.Items, other.Items, Value.Equal)
}

// Get follows a path of field names and, in arrays, of indexes from 0.
func (v Value) Get(path ...string) (Value, bool) {
	for _, step := range path {
		switch at := v.place(step); {
		case at < 0:
			return Value{}, false
		case v.Kind == List:
			v = v.Items[at]
		default:
			v = v.Fields[at].Value
		}
	}
	return v, true
}

// Has tells whether a path leads to a value.
func (v Value) Has(path ...string) bool {
	_, found := v.Get(path...)
	return found
}

func (v Value) place(step string) int {
	if v.Kind != List {
		return slices.IndexFunc(v.Fields, func(field Field) bool { return field.Name == step })
	}
	if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(v.Items) {
		return index
	}
	return -1
}

// With puts a value at the end of a path. What is missing on the way becomes an
// object, and an index past the end of an array appends to it.
func (v Value) With(path []string, value Value) Value {
	if len(path) == 0 {
		return value
	}
	at := v.place(path[0])
	if _, err := strconv.Atoi(path[0]); v.Kind == List && err == nil {
		if v.Items = slices.Clone(v.Items); at < 0 {
			at, v.Items = len(v.Items), append(v.Items, Value{})
		}
		v.Items[at] = v.Items[at].With(path[1:], value)
		return v
	}
	fields := append(make([]Field, 0, len(v.Fields)+1), v.Fields...)
	if at < 0 {
		at, fields = len(fields), append(fields, Field{Name: path[0]})
	}
	fields[at].Value = fields[at].Value.With(path[1:], value)
	return ObjectOf(fields...)
}

// Without removes what a path leads to, if anything.
func (v Value) Without(path []string) Value {
	if len(path) == 0 || !v.Has(path...) {
		return v
	}
	at := v.place(path[0])
	switch inner, _ := v.Get(path[0]); {
	case len(path) > 1:
		return v.With(path[:1], inner.Without(path[1:]))
	case v.Kind == List:
		return ListOf(slices.Delete(slices.Clone(v.Items), at, at+1)...)
	}
	return ObjectOf(slices.Delete(slices.Clone(v.Fields), at, at+1)...)
}

// MapStrings replaces each string, at any depth, by what change makes of it.
func (v Value) MapStrings(change func(text string) Value) Value {
	switch v.Kind {
	case String:
		return change(v.Text)
	case List:
		items := make([]Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.MapStrings(change)
		}
		return ListOf(items...)
	case Object:
		fields := make([]Field, len(v.Fields))
		for i, field := range v.Fields {
			fields[i] = Field{field.Name, field.Value.MapStrings(change)}
		}
		return ObjectOf(fields...)
	default:
		return v
	}
}

// JoinPath spells a path with dots. A dot or a backslash in a name gets a backslash.
func JoinPath(path []string) string {
	steps := make([]string, len(path))
	for i, step := range path {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, `\`, `\\`), ".", `\.`)
	}
	return strings.Join(steps, ".")
}

// SplitPath undoes [JoinPath].
func SplitPath(text string) []string {
	if text == "" {
		return nil
	}
	var path []string
	var step []byte
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text):
			i++
			step = append(step, text[i])
		case text[i] == '.':
			path, step = append(path, string(step)), nil
		default:
			step = append(step, text[i])
		}
	}
	return append(path, string(step))
}
