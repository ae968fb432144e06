package apischema

import (
	"slices"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// fewNames are searched faster than they are indexed.
const fewNames = 16

// mergeProperties copies each list, which a branch shares with its choice, when it first indexes it.
func (f *Flat) mergeProperties(part *parse.Schema) {
	if len(part.Required) > 0 && f.required == nil {
		f.Required, f.required = slices.Clone(f.Required), setOf(f.Required)
	}
	for _, name := range part.Required {
		if !f.required[name] {
			f.Required, f.required[name] = append(f.Required, name), true
		}
	}
	switch {
	case len(part.Properties) == 0:
		return
	case len(f.Properties) == 0:
		f.Properties = part.Properties
		return
	case f.places == nil:
		f.Properties, f.places = slices.Clone(f.Properties), placesOf(f.Properties)
	}
	for _, property := range part.Properties {
		if at, found := f.places[property.Name]; found {
			f.Properties[at].Schema = both(f.Properties[at].Schema, property.Schema)
		} else {
			f.places[property.Name], f.Properties = len(f.Properties), append(f.Properties, property)
		}
	}
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

func placesOf(properties []parse.Property) map[string]int {
	places := make(map[string]int, len(properties))
	for i, property := range slices.Backward(properties) {
		places[property.Name] = i
	}
	return places
}

func (f *Flat) indexProperties() {
	if f.places == nil && len(f.Properties) > fewNames {
		f.places = placesOf(f.Properties)
	}
	if f.required == nil && len(f.Required) > fewNames {
		f.required = setOf(f.Required)
	}
}

// Requires tells whether a name is among the required properties.
func (f *Flat) Requires(name string) bool {
	if f.required != nil {
		return f.required[name]
	}
	return slices.Contains(f.Required, name)
}

func (f *Flat) place(name string) (int, bool) {
	if f.places != nil {
		at, found := f.places[name]
		return at, found
	}
	at := slices.IndexFunc(f.Properties, func(p parse.Property) bool { return p.Name == name })
	return at, at >= 0
}

// At follows a path of properties and item indexes. It gives nil where the schema
// does not list one. In a choice, the first option that has it counts.
func (s *Set) At(f *Flat, path ...string) *Flat {
	if f == nil || len(path) == 0 {
		return f
	}
	if f.Kind() == "array" {
		return s.At(s.Flat(f.Items), path[1:]...)
	}
	if at, found := f.place(path[0]); found {
		return s.At(s.Flat(f.Properties[at].Schema), path[1:]...)
	}
	for _, branch := range s.Branches(f) {
		if at, found := branch.place(path[0]); found {
			return s.At(s.Flat(branch.Properties[at].Schema), path[1:]...)
		}
	}
	return nil
}

// missing lists the required properties that an object lacks.
func (f *Flat) missing(object jsonvalue.Value) []string {
	has := func(name string) bool { return object.Has(name) }
	if len(f.Required) > fewNames {
		present := make(map[string]bool, len(object.Fields))
		for _, field := range object.Fields {
			present[field.Name] = true
		}
		has = func(name string) bool { return present[name] }
	}
	var names []string
	for _, name := range f.Required {
		if !has(name) {
			names = append(names, name)
		}
	}
	return names
}
