package parse

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Value is a piece of test data that keeps its type. It is written to JSON as
// the plain value, and numbers keep their digits. Values can be compared with
// ==. The zero Value is null. [json.Unmarshal] makes one of any type, and
// [json.Marshal] gives it back.
type Value struct {
	encoded string
}

// ValueType is the JSON type of a Value.
type ValueType string

// The types of a Value.
const (
	NullType    ValueType = "null"
	TextType    ValueType = "string"
	NumberType  ValueType = "number"
	BooleanType ValueType = "boolean"
	ListType    ValueType = "array"
	ObjectType  ValueType = "object"
)

// Text makes a text value.
func Text(text string) Value {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }) {
		return Value{`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`}
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return Value{strings.TrimSuffix(encoded.String(), "\n")}
}

// Number makes a number value. JSON has no NaN or infinity, so they become null.
func Number(number float64) Value {
	switch {
	case math.IsNaN(number) || math.IsInf(number, 0):
		return Value{}
	case number == 0: // Negative zero too.
		return Value{"0"}
	}
	return Value{strconv.FormatFloat(number, 'f', -1, 64)}
}

// Boolean makes a true or false value.
func Boolean(truth bool) Value {
	return Value{strconv.FormatBool(truth)}
}

// Type tells what the value holds.
func (v Value) Type() ValueType {
	if v.encoded == "" {
		return NullType
	}
	switch v.encoded[0] {
	case '"':
		return TextType
	case 't', 'f':
		return BooleanType
	case '[':
		return ListType
	case '{':
		return ObjectType
	}
	return NumberType
}

// String gives the value as a step or a table cell shows it: text without
// quotes, and anything else as JSON.
func (v Value) String() string {
	if v.Type() == TextType && !strings.Contains(v.encoded, `\`) {
		return v.encoded[1 : len(v.encoded)-1]
	}
	var text string
	if v.Type() == TextType && json.Unmarshal([]byte(v.encoded), &text) == nil {
		return text
	}
	if v.encoded == "" {
		return "null"
	}
	return v.encoded
}

// MarshalJSON writes the plain value.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.encoded == "" {
		return []byte("null"), nil
	}
	return []byte(v.encoded), nil
}

// UnmarshalJSON reads any JSON value.
func (v *Value) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return fmt.Errorf("read a value: %w", err)
	}
	*v = Value{compact.String()}
	switch {
	case v.encoded == "null":
		*v = Value{}
	case v.Type() == TextType: // One spelling for each text keeps == true to its meaning.
		*v = Text(v.String())
	}
	return nil
}
