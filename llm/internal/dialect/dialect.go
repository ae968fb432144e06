// Package dialect cuts a JSON Schema down to what a vendor's structured output takes.
package dialect

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/llm"
)

// Dialect is what one vendor takes besides a schema's shape, enums, titles and descriptions.
type Dialect struct {
	// Keywords stay. Any other limit moves into the description.
	Keywords []string
	// Formats are the values of "format" that stay.
	Formats []string
	// LargestCount gives the greatest value at which a keyword stays, where there is one.
	LargestCount map[string]int
	// Closed forbids further properties in each object that does not say otherwise.
	Closed bool
	// AllRequired makes each optional property required and nullable.
	AllRequired bool
	// OrderKeyword, if any, lists each object's properties in order.
	OrderKeyword string
}

// Fit rewrites a schema, keeping the order of its properties. Nil stays nil.
func (d Dialect) Fit(schema json.RawMessage) (json.RawMessage, error) {
	if len(schema) == 0 {
		return nil, nil
	}
	if _, ok := readObject(schema); !ok || !json.Valid(schema) {
		return nil, &llm.Error{Kind: llm.Rejected, Message: "the schema is not a JSON object"}
	}
	return d.fit(schema), nil
}

func (d Dialect) fit(schema json.RawMessage) json.RawMessage {
	keywords, ok := readObject(schema)
	if !ok {
		return schema
	}
	var kept object
	var moved []string
	for _, keyword := range keywords {
		switch keyword.name {
		case "$schema", "$id", "$anchor", "$comment", "readOnly", "writeOnly", "deprecated":
		case "type", "title", "description", "enum", "required", "properties":
			kept.set(keyword.name, keyword.value)
		case "items", "additionalProperties":
			kept.set(keyword.name, d.fit(keyword.value))
		case "anyOf", "oneOf":
			choices := decode[[]json.RawMessage](keyword.value)
			for i, choice := range choices {
				choices[i] = d.fit(choice)
			}
			kept.set("anyOf", encode(choices))
		default:
			if d.takes(keyword) {
				kept.set(keyword.name, keyword.value)
			} else {
				moved = append(moved, keyword.name+": "+readable(keyword.value))
			}
		}
	}
	if len(moved) > 0 {
		description := decode[string](kept.get("description")) + " (" + strings.Join(moved, ", ") + ")"
		kept.set("description", encode(strings.TrimSpace(description)))
	}
	if properties, ok := readObject(kept.get("properties")); ok {
		d.fitProperties(&kept, properties)
	}
	return kept.encoded()
}

func (d Dialect) takes(keyword member) bool {
	if keyword.name == "format" {
		return slices.Contains(d.Formats, decode[string](keyword.value))
	}
	if keyword.name == "pattern" && !isPortable(decode[string](keyword.value)) {
		return false
	}
	if largest, ok := d.LargestCount[keyword.name]; ok && decode[int](keyword.value) > largest {
		return false
	}
	return slices.Contains(d.Keywords, keyword.name)
}

var advancedSyntax = lazy.Regexp(`\(\?[^:]|\\[bBpPkAzZ1-9]|\[\[:`)

// isPortable tells whether every vendor reads a pattern as JSON Schema does. None
// promises lookaround or word boundaries, and xAI anchors every pattern.
func isPortable(pattern string) bool {
	return strings.HasPrefix(pattern, "^") && strings.HasSuffix(pattern, "$") && !advancedSyntax.MatchString(pattern)
}

func readable(value json.RawMessage) string {
	if text := decode[string](value); text != "" {
		return text
	}
	return string(value)
}

func (d Dialect) fitProperties(schema *object, properties object) {
	required := decode[[]string](schema.get("required"))
	names := make([]string, len(properties))
	for i, property := range properties {
		names[i] = property.name
		properties[i].value = d.fit(property.value)
		if d.AllRequired && !slices.Contains(required, property.name) {
			properties[i].value = nullable(properties[i].value)
		}
	}
	schema.set("properties", properties.encoded())
	if d.Closed && schema.get("additionalProperties") == nil {
		schema.set("additionalProperties", json.RawMessage("false"))
	}
	if d.AllRequired {
		schema.set("required", encode(names))
	}
	if d.OrderKeyword != "" {
		schema.set(d.OrderKeyword, encode(names))
	}
}

// nullable adds a choice, which unlike a list of types also gets past an enum or a const.
func nullable(schema json.RawMessage) json.RawMessage {
	keywords, ok := readObject(schema)
	if !ok || slices.Contains(decode[[]string](keywords.get("type")), "null") {
		return schema
	}
	null := json.RawMessage(`{"type":"null"}`)
	choices := decode[[]json.RawMessage](keywords.get("anyOf"))
	if choices == nil {
		return object{{"anyOf", encode([]json.RawMessage{schema, null})}}.encoded()
	}
	if !slices.ContainsFunc(choices, func(choice json.RawMessage) bool { return string(choice) == string(null) }) {
		keywords.set("anyOf", encode(append(choices, null)))
	}
	return keywords.encoded()
}
