// Package apifolder defines the two files that stand beside the features of an API.
package apifolder

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/qagen/qagen/parse"
)

const (
	// DescriptionFile holds what a run checks responses against.
	DescriptionFile = "api.json"
	// FixturesFile says how to get each resource. People edit it.
	FixturesFile = "fixtures.yaml"
	// FixturesOpening is the first line of a generated fixtures file.
	FixturesOpening = "# How a run gets what the features need. Edit it where the description is silent."
	// Version is that of both files.
	Version = 1
	// marker tells a description file from any other "api.json".
	marker = "qagen-api"
)

// Description is an API without its prose, examples and positions, so that the
// file changes only when a rule does.
type Description struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	parse.API
	Operations []parse.Operation `json:"operations"`
}

// ErrNotDescription is for JSON that is no description file.
var ErrNotDescription = errors.New("not a description that qagen wrote")

// ReadDescription reads what [WriteDescription] wrote.
func ReadDescription(content []byte) (*Description, error) {
	if !bytes.Contains(content, []byte(`"`+marker+`"`)) {
		return nil, ErrNotDescription
	}
	var d Description
	switch err := json.Unmarshal(content, &d); {
	case d.Version > Version:
		return nil, fmt.Errorf("it has version %d, and this qagen reads %d; upgrade qagen", d.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("it is damaged (%w); delete it and generate again", err)
	}
	return &d, nil
}

// WriteDescription gives the description file of a document, with one line for
// each operation and each schema.
func WriteDescription(document parse.Document) ([]byte, error) {
	api := parse.API{}
	if document.API != nil {
		api = *document.API
	}
	operations := slices.Clone(api.Unselected)
	for _, requirement := range document.Requirements {
		if requirement.Operation != nil {
			operations = append(operations, *requirement.Operation)
		}
	}
	operations = sendable(operations)
	w := lineWriter{}
	fmt.Fprintf(&w.text, "{\"kind\": %q, \"version\": %d,\n", marker, Version)
	if api.FromSource {
		w.text.WriteString("\"fromSource\": true,\n")
	}
	w.text.WriteString("\"basePath\": ")
	put(&w, api.BasePath, ",\n\"schemes\": ")
	put(&w, append([]parse.SecurityScheme{}, api.Schemes...), ",\n\"operations\": [\n")
	for i, operation := range operations {
		put(&w, bareOperation(operation), separator(i, len(operations)))
	}
	w.text.WriteString("],\n\"schemas\": {\n")
	for i, name := range slices.Sorted(maps.Keys(api.Schemas)) {
		put(&w, name, ": ")
		put(&w, bareSchema(api.Schemas[name]), separator(i, len(api.Schemas)))
	}
	w.text.WriteString("}}\n")
	return w.text.Bytes(), w.err
}

type lineWriter struct {
	text bytes.Buffer
	err  error
}

func put[T any](w *lineWriter, value T, after string) {
	encoded, err := json.Marshal(value)
	w.err = errors.Join(w.err, err)
	w.text.Write(encoded)
	w.text.WriteString(after)
}

func separator(i, count int) string {
	if i == count-1 {
		return "\n"
	}
	return ",\n"
}

func each[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = change(item)
	}
	return items
}

func bareOperation(o parse.Operation) parse.Operation {
	o.Summary, o.Description, o.Tags = "", "", nil
	o.Parameters, o.Bodies = each(o.Parameters, bareParameter), each(o.Bodies, bareBody)
	o.Responses = each(o.Responses, func(r parse.Response) parse.Response {
		return parse.Response{Status: r.Status, Headers: each(r.Headers, bareParameter), Bodies: each(r.Bodies, bareBody)}
	})
	return o
}

func bareParameter(p parse.Parameter) parse.Parameter {
	p.Description, p.Examples, p.Position, p.Schema = "", nil, parse.Position{}, bareSchema(p.Schema)
	return p
}

func bareBody(b parse.Body) parse.Body {
	b.Examples, b.Schema = nil, bareSchema(b.Schema)
	return b
}

func bareSchema(schema *parse.Schema) *parse.Schema {
	if schema == nil {
		return nil
	}
	s := *schema
	s.Description, s.Examples = "", nil
	s.Items, s.Additional, s.Not = bareSchema(s.Items), bareSchema(s.Additional), bareSchema(s.Not)
	s.AllOf, s.OneOf, s.AnyOf = each(s.AllOf, bareSchema), each(s.OneOf, bareSchema), each(s.AnyOf, bareSchema)
	s.Properties = each(s.Properties, func(p parse.Property) parse.Property {
		return parse.Property{Name: p.Name, Schema: bareSchema(p.Schema)}
	})
	return &s
}

// AsSent gives the operation that a test calls: a route that takes any method gets a GET.
func AsSent(operation parse.Operation) parse.Operation {
	if operation.Method == "ANY" {
		operation.Method = "GET"
	}
	return operation
}

// sendable lists each operation as it is sent, once.
func sendable(operations []parse.Operation) []parse.Operation {
	seen := map[string]bool{}
	return slices.DeleteFunc(each(operations, AsSent), func(o parse.Operation) bool {
		repeated := seen[o.String()]
		seen[o.String()] = true
		return repeated
	})
}
