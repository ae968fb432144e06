// Package apischema checks values against the schemas of an API description.
package apischema

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// Set holds the schemas of one description. It is safe for concurrent use.
type Set struct {
	named map[string]*parse.Schema
	// amend may tighten each new Flat.
	amend func(*Flat)

	mu       sync.Mutex
	flats    map[*parse.Schema]*Flat
	patterns sync.Map
}

// NewSet makes the set of a description. Amend, which may be nil, is given each
// Flat before anyone else sees it, and must not call the set.
func NewSet(api *parse.API, amend func(*Flat)) *Set {
	return &Set{named: api.Schemas, amend: amend, flats: map[*parse.Schema]*Flat{}}
}

// Flat is a schema with its reference and the parts of its AllOf merged in. Of
// the embedded fields, Ref, AllOf, OneOf, AnyOf, Not, Pattern and Enum are unset.
type Flat struct {
	parse.Schema
	// Name is that of the outermost named schema in it.
	Name string
	// Values are the only ones allowed. Nil allows all.
	Values   []jsonvalue.Value
	Patterns []string
	Nots     []*parse.Schema
	// Impossible is true where the parts contradict each other.
	Impossible bool
	// Tangled is true where choices within choices have too many forms to be followed. It then
	// has no branches, and nothing is known of what it allows.
	Tangled bool
	// AssumedMin and AssumedMax mark an end of the range, length or item count that
	// only the prose states.
	AssumedMin, AssumedMax bool

	choices  []choice
	merged   []string
	branches []*Flat
	// forms multiplies the options of the choices that lead to a branch. It is 0 for another Flat.
	forms int
	// places and required are by a property's name. They may be nil where there are few.
	places   map[string]int
	required map[string]bool
}

// choice is one oneOf or anyOf.
type choice struct {
	schemas       []*parse.Schema
	exclusive     bool
	discriminator *parse.Discriminator
}

// Flat gives the merged form of a schema, which may be nil. Callers leave it unchanged.
func (s *Set) Flat(schema *parse.Schema) *Flat {
	s.mu.Lock()
	defer s.mu.Unlock()
	flat := s.flats[schema]
	if flat == nil {
		flat = &Flat{}
		s.merge(flat, schema)
		flat.Nullable = s.allowsNull(schema, nil, new(mostNullSteps))
		s.finish(flat)
		s.flats[schema] = flat
	}
	return flat
}

func (s *Set) finish(flat *Flat) {
	flat.indexProperties()
	if s.amend != nil {
		s.amend(flat)
	}
}

// mostNullSteps ends the search where references fan out, which grows exponentially.
const mostNullSteps = 10_000

func (s *Set) allowsNull(schema *parse.Schema, through []string, steps *int) bool {
	if schema == nil || schema.Nullable {
		return true
	}
	if *steps--; *steps < 0 || schema.Type != "" && schema.Type != "null" || schema.Enum != nil && !slices.Contains(schema.Enum, parse.Value{}) || len(through) > 16 {
		return false
	}
	allows := func(part *parse.Schema) bool { return s.allowsNull(part, through, steps) }
	if schema.Ref != "" && (slices.Contains(through, schema.Ref) || !s.allowsNull(s.named[schema.Ref], append(slices.Clip(through), schema.Ref), steps)) {
		return false
	}
	return !slices.ContainsFunc(schema.AllOf, func(part *parse.Schema) bool { return !allows(part) }) &&
		(schema.OneOf == nil || slices.ContainsFunc(schema.OneOf, allows)) && (schema.AnyOf == nil || slices.ContainsFunc(schema.AnyOf, allows))
}

func (s *Set) merge(f *Flat, part *parse.Schema) {
	if part == nil {
		return
	}
	f.mergeNotes(part)
	f.mergeRules(part)
	if part.Ref != "" && !slices.Contains(f.merged, part.Ref) {
		f.merged, f.Name = append(slices.Clip(f.merged), part.Ref), cmp.Or(f.Name, part.Ref)
		s.merge(f, s.named[part.Ref])
	}
	for _, inner := range part.AllOf {
		s.merge(f, inner)
	}
	f.mergeProperties(part)
	for _, c := range []choice{{part.OneOf, true, part.Discriminator}, {part.AnyOf, false, part.Discriminator}} {
		// A subtype that takes in its parent has already made the parent's choice.
		made := slices.ContainsFunc(c.schemas, func(option *parse.Schema) bool {
			return c.discriminator != nil && option != nil && slices.Contains(f.merged, option.Ref)
		})
		if len(c.schemas) > 0 && !made {
			f.choices = append(slices.Clip(f.choices), c)
		}
	}
}

func (f *Flat) mergeNotes(part *parse.Schema) {
	f.Format, f.Description, f.Default = cmp.Or(f.Format, part.Format), cmp.Or(f.Description, part.Description), cmp.Or(f.Default, part.Default)
	f.ReadOnly, f.WriteOnly, f.Deprecated = f.ReadOnly || part.ReadOnly, f.WriteOnly || part.WriteOnly, f.Deprecated || part.Deprecated
	f.Examples, f.Unread = slices.Concat(f.Examples, part.Examples), slices.Concat(f.Unread, part.Unread)
}

func (f *Flat) mergeRules(part *parse.Schema) {
	switch pair := f.Type + " " + part.Type; {
	case pair == "integer number" || pair == "number integer":
		f.Type = "integer"
	case f.Type != "" && part.Type != "" && f.Type != part.Type:
		f.Impossible = true
	default:
		f.Type = cmp.Or(f.Type, part.Type)
	}
	if part.Enum != nil {
		values := make([]jsonvalue.Value, 0, len(part.Enum))
		for _, public := range part.Enum {
			if value := jsonvalue.From(public); f.Values == nil || slices.ContainsFunc(f.Values, value.Equal) {
				values = append(values, value)
			}
		}
		f.Values = values
	}
	if b := part.Minimum; b != nil && (f.Minimum == nil || b.Value > f.Minimum.Value || b.Value == f.Minimum.Value && b.Exclusive) {
		f.Minimum = b
	}
	if b := part.Maximum; b != nil && (f.Maximum == nil || b.Value < f.Maximum.Value || b.Value == f.Maximum.Value && b.Exclusive) {
		f.Maximum = b
	}
	f.MultipleOf = max(f.MultipleOf, part.MultipleOf)
	f.Length, f.ItemCount, f.PropertyCount = tighter(f.Length, part.Length), tighter(f.ItemCount, part.ItemCount), tighter(f.PropertyCount, part.PropertyCount)
	f.UniqueItems, f.Closed = f.UniqueItems || part.UniqueItems, f.Closed || part.Closed
	f.Items, f.Additional = both(f.Items, part.Items), both(f.Additional, part.Additional)
	if part.Pattern != "" && !slices.Contains(f.Patterns, part.Pattern) {
		f.Patterns = append(slices.Clip(f.Patterns), part.Pattern)
	}
	if part.Not != nil {
		f.Nots = append(slices.Clip(f.Nots), part.Not)
	}
}

func both(a, b *parse.Schema) *parse.Schema {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	return &parse.Schema{AllOf: []*parse.Schema{a, b}}
}

func tighter(a, b parse.Count) parse.Count {
	if a.Max == nil || b.Max != nil && *b.Max < *a.Max {
		a.Max = b.Max
	}
	a.Min = max(a.Min, b.Min)
	return a
}

// mostForms bounds the branches under one schema, which multiply with each further choice.
const mostForms = 4096

// Branches gives one schema for each option of the first oneOf or anyOf, with all
// else merged in. An option's discriminator allows only its own values.
func (s *Set) Branches(f *Flat) []*Flat {
	if len(f.choices) == 0 {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.branches != nil {
		return f.branches
	}
	branches := make([]*Flat, len(f.choices[0].schemas))
	for i, option := range f.choices[0].schemas {
		branch := *f
		branch.choices, branch.Name, branch.forms = f.choices[1:], "", max(f.forms, 1)*len(branches)
		branch.places, branch.required = nil, nil
		// A schema that offers itself as an option adds no value that way.
		branch.Impossible = f.Impossible || option != nil && option.Type == "" && slices.Contains(f.merged, option.Ref)
		s.merge(&branch, option)
		branch.mergeProperties(f.choices[0].tag(option))
		if len(branch.choices) > 0 && branch.forms*len(branch.choices[0].schemas) > mostForms {
			branch.Tangled, branch.choices = true, nil
		}
		s.finish(&branch)
		branches[i] = &branch
	}
	f.branches = branches
	return branches
}

// tag gives the rule that a discriminator makes for one option.
func (c choice) tag(option *parse.Schema) *parse.Schema {
	if c.discriminator == nil || option == nil {
		return &parse.Schema{}
	}
	var values []parse.Value
	for _, value := range slices.Sorted(maps.Keys(c.discriminator.Mapping)) {
		if c.discriminator.Mapping[value] == option.Ref {
			values = append(values, parse.Text(value))
		}
	}
	name := c.discriminator.Property
	return &parse.Schema{Required: []string{name}, Properties: []parse.Property{{Name: name, Schema: &parse.Schema{Enum: values}}}}
}

// Tag names the discriminator of the first choice, if it has one.
func (f *Flat) Tag() string {
	if len(f.choices) == 0 || f.choices[0].discriminator == nil {
		return ""
	}
	return f.choices[0].discriminator.Property
}

// Kind gives the type, or where none is stated the one that the other rules are for.
func (f *Flat) Kind() string {
	switch {
	case f.Type != "":
		return f.Type
	case len(f.Properties) > 0 || f.Additional != nil:
		return "object"
	case f.Items != nil:
		return "array"
	case len(f.Values) > 0:
		return f.Values[0].Kind.String()
	case f.Minimum != nil || f.Maximum != nil:
		return "number"
	case f.Format != "" || len(f.Patterns) > 0 || f.Length != parse.Count{}:
		return "string"
	}
	return ""
}

// IsNumeric tells whether the schema is for integers or numbers.
func (f *Flat) IsNumeric() bool { return f.Kind() == "integer" || f.Kind() == "number" }
