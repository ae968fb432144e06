package openapi

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/qagen/qagen/parse"
)

// jsonNumber gives a number in JSON's spelling, with its digits where it has that
// already. It refuses what is not finite, and "007", which is meant as text.
func jsonNumber(written string) (string, bool) {
	digits := strings.TrimLeft(written, "+-")
	if len(digits) > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9' {
		return "", false
	}
	value, err := strconv.ParseFloat(written, 64)
	switch {
	case err == nil && json.Valid([]byte(written)):
		return written, true
	case err == nil && !math.IsInf(value, 0) && !math.IsNaN(value):
		return parse.Number(value).String(), true
	}
	whole, err := strconv.ParseInt(written, 0, 64)
	return strconv.FormatInt(whole, 10), err == nil
}

func numberOrText(written string) kind {
	if _, isNumber := jsonNumber(written); isNumber {
		return number
	}
	return text
}

// value gives the node as data, with an object's keys in source order.
func (n *node) value() parse.Value {
	if n.is(text) {
		return parse.Text(n.text)
	}
	var value parse.Value
	_ = value.UnmarshalJSON(n.appendJSON(nil)) // What aliases nest too deep for JSON stays null.
	return value
}

func (n *node) appendJSON(out []byte) []byte {
	switch n.kind {
	case text:
		return appendText(out, n.text)
	case number:
		spelled, _ := jsonNumber(n.text)
		return append(out, spelled...)
	case boolean:
		return append(out, strings.ToLower(n.text)...)
	case list:
		out = append(out, '[')
		for i, item := range n.items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out)
		}
		return append(out, ']')
	case object:
		out = append(out, '{')
		for i, f := range n.fields {
			if i > 0 {
				out = append(out, ',')
			}
			out = f.value.appendJSON(append(appendText(out, f.key), ':'))
		}
		return append(out, '}')
	default:
		return append(out, "null"...)
	}
}

func appendText(out []byte, content string) []byte {
	if !strings.ContainsFunc(content, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), content...), '"')
	}
	encoded, _ := parse.Text(content).MarshalJSON() // It never fails.
	return append(out, encoded...)
}

// as gives a scalar as one of a schema's type, where only its quotes, or the lack
// of them, make it another: 12345 for a postcode, "10" for a limit.
func (n *node) as(schemaType string) *node {
	var wanted kind
	switch {
	case schemaType == "string" && (n.is(number) || n.is(boolean)):
		wanted = text
	case (schemaType == "integer" || schemaType == "number") && n.is(text):
		wanted = numberOrText(n.text)
	case schemaType == "boolean" && n.is(text) && (strings.EqualFold(n.text, "true") || strings.EqualFold(n.text, "false")):
		wanted = boolean
	default:
		return n
	}
	retyped := *n
	retyped.kind = wanted
	return &retyped
}

// examples gives those of a parameter or a media type, named ones in source order.
func (r *reader) examples(n *node, schema *parse.Schema) []parse.Value {
	var values []parse.Value
	add := func(example *node) {
		if example.absent() {
			return
		}
		if example.count(maxExampleValues) > maxExampleValues {
			r.warn(example, "large-example", fmt.Sprintf("an example has more than %d values, and was left out", maxExampleValues), "give a shorter one")
			return
		}
		example = example.as(schema.Type)
		value, known := r.values[example]
		if !known {
			value = example.value()
			r.values[example] = value
		}
		values = append(values, value)
	}
	add(n.get("example"))
	add(n.get("x-example"))
	for _, examples := range []*node{n.get("examples"), n.get("x-examples")} {
		if examples.is(list) {
			for _, item := range examples.items {
				add(item)
			}
		}
		for _, f := range examples.entries() {
			switch example := r.follow(f.value); {
			case example.get("value") != nil:
				add(example.get("value"))
			case example.get("dataValue") != nil:
				add(example.get("dataValue"))
			case example.get("externalValue") == nil && example.get("summary") == nil && example.get("description") == nil && examples == n.get("x-examples"):
				add(example)
			}
		}
	}
	return values
}

// maxExampleValues keeps a request small, since each probe copies and checks it.
const maxExampleValues = 5000
