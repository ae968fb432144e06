package jsonvalue

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/qagen/qagen/parse"
)

// Parse reads one JSON value.
func Parse(text string) (Value, error) {
	if !json.Valid([]byte(text)) {
		return Value{}, json.Unmarshal([]byte(text), new(json.RawMessage))
	}
	s := scanner{rest: text}
	return s.value(), nil
}

// From converts a value of the public model.
func From(value parse.Value) Value {
	encoded, _ := value.MarshalJSON() // It never fails.
	s := scanner{rest: string(encoded)}
	return s.value()
}

// Public converts to the public model.
func (v Value) Public() parse.Value {
	if v.Kind == String {
		return parse.Text(v.Text)
	}
	var value parse.Value
	_ = value.UnmarshalJSON([]byte(v.Compact())) // Compact gives valid JSON.
	return value
}

// scanner reads text that is known to be valid, so it checks nothing.
type scanner struct{ rest string }

func (s *scanner) peek() byte {
	s.rest = strings.TrimLeft(s.rest, " \t\r\n,:")
	return s.rest[0]
}

func (s *scanner) value() Value {
	switch first := s.peek(); first {
	case '"':
		return Text(s.text())
	case '[':
		list := Value{Kind: List}
		for s.rest = s.rest[1:]; s.peek() != ']'; {
			list.Items = append(list.Items, s.value())
		}
		s.rest = s.rest[1:]
		return list
	case '{':
		object := Value{Kind: Object}
		for s.rest = s.rest[1:]; s.peek() != '}'; {
			object.Fields = append(object.Fields, Field{s.text(), s.value()})
		}
		s.rest = s.rest[1:]
		return object
	}
	word := s.rest
	if end := strings.IndexAny(word, " \t\r\n,]}"); end >= 0 {
		word = word[:end]
	}
	s.rest = s.rest[len(word):]
	switch word {
	case "null":
		return Value{}
	case "true", "false":
		return Bool(word == "true")
	}
	return Digits(word)
}

func (s *scanner) text() string {
	end, escaped := 1, false
	for ; s.rest[end] != '"'; end++ {
		if s.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	text := s.rest[1:end]
	if escaped {
		_ = json.Unmarshal([]byte(s.rest[:end+1]), &text) // The whole text is valid.
	}
	s.rest = s.rest[end+1:]
	return text
}

// Compact gives JSON with no spaces.
func (v Value) Compact() string { return string(v.appendTo(nil, "")) }

// String gives JSON on one line, spaced for reading.
func (v Value) String() string { return string(v.appendTo(nil, " ")) }

// Indented gives JSON in which whatever is longer than a short line is spread over several.
func (v Value) Indented() string { return string(v.appendIndented(nil, "")) }

func (v Value) appendIndented(out []byte, indent string) []byte {
	const shortLine = 90
	line := v.appendTo(nil, " ")
	if len(line)+len(indent) <= shortLine || v.Kind != List && v.Kind != Object {
		return append(out, line...)
	}
	out = append(out, line[0])
	for i := range len(v.Items) + len(v.Fields) {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, "\n  "+indent...)
		if v.Kind == List {
			out = v.Items[i].appendIndented(out, indent+"  ")
		} else {
			out = v.Fields[i].Value.appendIndented(append(appendQuoted(out, v.Fields[i].Name), ": "...), indent+"  ")
		}
	}
	return append(append(out, "\n"+indent...), line[len(line)-1])
}

func (v Value) appendTo(out []byte, space string) []byte {
	switch v.Kind {
	case Null, Unknown:
		return append(out, "null"...)
	case String:
		return appendQuoted(out, v.Text)
	case List:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(append(out, ','), space...)
			}
			out = item.appendTo(out, space)
		}
		return append(out, ']')
	case Object:
		out = append(out, '{')
		for i, field := range v.Fields {
			if i > 0 {
				out = append(append(out, ','), space...)
			}
			out = field.Value.appendTo(append(append(appendQuoted(out, field.Name), ':'), space...), space)
		}
		return append(out, '}')
	default:
		return append(out, v.Text...)
	}
}

// Quote gives a text as a JSON string.
func Quote(text string) string { return string(appendQuoted(nil, text)) }

// appendQuoted escapes all that is invisible or ends a line, so that the string
// is also safe in a step, in a terminal and in YAML.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r >= ' ' && r <= '~':
			out = append(out, byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r <= 0xffff && !unicode.IsPrint(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}
