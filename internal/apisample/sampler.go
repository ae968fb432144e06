// Package apisample chooses valid values for schemas: the description's examples
// first, then ones that a person would expect under the field's name. Values may
// hold placeholders.
package apisample

import (
	"iter"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// Link says whether a field names another resource.
type Link int

// The kinds of field.
const (
	// Free is a field whose value is the sender's to choose.
	Free Link = iota
	// Linked is a field that a created resource fills.
	Linked
	// Dangling is a field that names something which cannot be got.
	Dangling
)

// Sampler chooses the values of one operation.
type Sampler struct {
	Set *apischema.Set
	// Link tells what a field refers to and, if it is [Linked], gives its value.
	Link func(name string, f *apischema.Flat) (jsonvalue.Value, Link)
	// Unique tells whether the server may refuse a value that it has seen before.
	Unique func(name string, f *apischema.Flat) bool
	// Noun is what the operation is about: "book".
	Noun string

	open  []string
	depth int
	steps int
}

// Wish says which value is wanted.
type Wish struct {
	// Name is the field's.
	Name string
	// Variant counts the different values of one field, from 0.
	Variant int
	// Full asks for optional fields too, and Bare for none, not even an example's.
	Full, Bare bool
	// Examples come before the schema's own.
	Examples []jsonvalue.Value

	unique bool
}

// Limits that end the search in schemas which hold themselves.
const (
	deepest    = 10
	deepestOpt = 3
	mostSteps  = 5000
)

// Value gives a valid value, or false where none was found.
func (s *Sampler) Value(f *apischema.Flat, wish Wish) (jsonvalue.Value, bool) {
	if s.depth == 0 {
		s.steps = 0
	}
	if s.steps++; f.Impossible || f.Tangled || s.depth > deepest || s.steps > mostSteps {
		return jsonvalue.Value{}, f.Nullable
	}
	s.depth, s.open = s.depth+1, append(s.open, f.Name)
	defer func() { s.depth, s.open = s.depth-1, s.open[:len(s.open)-1] }()

	if value, link := s.Link(wish.Name, f); link == Linked {
		return value, true
	}
	for _, example := range f.Examples {
		wish.Examples = append(slices.Clip(wish.Examples), jsonvalue.From(example))
	}
	if branches := s.Set.Branches(f); branches != nil {
		return s.choice(f, branches, wish)
	}
	switch kind := f.Kind(); {
	case kind == "object" && f.Values == nil:
		return s.object(f, wish)
	case kind == "array" && f.Values == nil:
		return s.list(f, wish)
	}
	wish.unique = wish.unique || s.Unique(wish.Name, f)
	return s.pick(f, s.scalars(f, wish), wish.Variant)
}

// Fits tells whether a value is valid however its placeholders are filled in.
func (s *Sampler) Fits(f *apischema.Flat, value jsonvalue.Value) bool {
	return !slices.ContainsFunc(Draws(f, value), func(draw placeholder.Draw) bool {
		return len(s.Set.Check(f, placeholder.Rehearse(value, draw), apischema.Request)) > 0
	})
}

// Draws lists the ways to fill a value in that a rule must hold for. Only a pattern tells them apart.
func Draws(f *apischema.Flat, value jsonvalue.Value) []placeholder.Draw {
	if len(f.Patterns) > 0 && strings.Contains(value.Text, "${") {
		return []placeholder.Draw{placeholder.Mixed, placeholder.Lowest, placeholder.Highest}
	}
	return []placeholder.Draw{placeholder.Mixed}
}

// pick gives the valid candidate of a number, or the last one where there are fewer.
func (s *Sampler) pick(f *apischema.Flat, candidates iter.Seq[jsonvalue.Value], variant int) (jsonvalue.Value, bool) {
	var valid []jsonvalue.Value
	for candidate := range candidates {
		if !slices.ContainsFunc(valid, candidate.Equal) && s.Fits(f, candidate) {
			if valid = append(valid, candidate); len(valid) > variant {
				break
			}
		}
	}
	if len(valid) == 0 {
		return jsonvalue.Value{}, false
	}
	return valid[len(valid)-1], true
}

func (s *Sampler) choice(f *apischema.Flat, branches []*apischema.Flat, wish Wish) (jsonvalue.Value, bool) {
	if len(wish.Examples) > 0 { // The option that the author shows comes first.
		shown := func(branch *apischema.Flat) bool {
			return len(s.Set.Check(branch, wish.Examples[0], apischema.Request)) == 0
		}
		if at := slices.IndexFunc(branches, shown); at > 0 {
			branches = slices.Concat(branches[at:at+1], branches[:at], branches[at+1:])
		}
	}
	for _, branch := range branches {
		if value, found := s.Option(f, branch, wish); found {
			return value, true
		}
	}
	return jsonvalue.Value{}, false
}

// Option gives a value of one branch that is valid for the whole choice. Where
// branches overlap, optional fields are what tells them apart.
func (s *Sampler) Option(f, branch *apischema.Flat, wish Wish) (jsonvalue.Value, bool) {
	wish.Examples = slices.DeleteFunc(slices.Clone(wish.Examples), func(example jsonvalue.Value) bool {
		return len(s.Set.Check(branch, example, apischema.Request)) > 0
	})
	value, found := s.Value(branch, wish)
	if found && !s.Fits(f, value) {
		wish.Full, wish.Bare = true, false
		value, found = s.Value(branch, wish)
		found = found && s.Fits(f, value)
	}
	return value, found
}

func (s *Sampler) object(f *apischema.Flat, wish Wish) (jsonvalue.Value, bool) {
	var example jsonvalue.Value
	if at := slices.IndexFunc(wish.Examples, func(v jsonvalue.Value) bool { return v.Kind == jsonvalue.Object }); at >= 0 {
		example = wish.Examples[at]
	}
	object, least := jsonvalue.ObjectOf(), f.PropertyCount.Min
	if len(f.Required) == 0 && len(example.Fields) == 0 && !wish.Bare { // An empty object would show nothing.
		least = max(least, 1)
	}
	for _, property := range f.Properties {
		own, required := s.Set.Flat(property.Schema), f.Requires(property.Name)
		shown, inExample := example.Get(property.Name)
		name := FieldName(wish.Name, property.Name)
		wanted := inExample && !wish.Bare || wish.Full && s.depth <= deepestOpt || len(object.Fields) < least
		if own.ReadOnly || !required && (!wanted || !s.MaySend(name, own)) {
			continue
		}
		inner := Wish{Name: name, Variant: wish.Variant, Full: wish.Full, Bare: wish.Bare}
		if inExample {
			inner.Examples = []jsonvalue.Value{shown}
		}
		switch value, found := s.Value(own, inner); {
		case found && (required || f.PropertyCount.Max == nil || len(object.Fields) < *f.PropertyCount.Max):
			object.Fields = append(object.Fields, jsonvalue.Field{Name: property.Name, Value: value})
		case required:
			return jsonvalue.Value{}, false
		}
	}
	return s.withUnlisted(f, object, example, least)
}

// FieldName gives the name that a field is judged by. The "id" of a "category" is
// a "category id", and likewise its "name".
func FieldName(object, field string) string {
	if key := apishape.Key(field); (key == "id" || key == "name") && object != "" && object != "input" && object != "data" {
		return object + " " + key
	}
	return field
}

// withUnlisted adds the fields that an object needs and its schema does not list.
func (s *Sampler) withUnlisted(f *apischema.Flat, object, example jsonvalue.Value, least int) (jsonvalue.Value, bool) {
	if len(f.Properties) == 0 && len(example.Fields) > 0 && s.Fits(f, placeholder.Escape(example)) {
		return placeholder.Escape(example), true
	}
	if f.Closed || len(f.Properties) > 0 || len(f.Unread) > 0 {
		least = f.PropertyCount.Min
	}
	for _, name := range slices.Concat(f.Required, []string{"team", "region", "stage", "owner", "tier"}) {
		if s.Set.At(f, name) == nil && (f.Requires(name) || len(object.Fields) < least) {
			if value, found := s.Value(s.Set.Flat(f.Additional), Wish{Name: "label"}); found {
				object = object.With([]string{name}, value)
			}
		}
	}
	return object, len(object.Fields) >= f.PropertyCount.Min
}

// MaySend tells whether an optional field can be added to a request that must stay valid.
func (s *Sampler) MaySend(name string, f *apischema.Flat) bool {
	item := f
	if f.Kind() == "array" {
		item = s.Set.Flat(f.Items)
	}
	_, link := s.Link(name, item)
	return link != Dangling && !f.ReadOnly && !f.Deprecated && s.Knows(item) && (item.Name == "" || !slices.Contains(s.open, item.Name))
}

// Knows tells whether a valid value can be told from an invalid one, or is given.
func (s *Sampler) Knows(f *apischema.Flat) bool {
	unread := slices.ContainsFunc(f.Patterns, func(pattern string) bool { return s.Set.Pattern(pattern) == nil })
	return len(f.Examples) > 0 || !unread && (len(f.Unread) == 0 || f.Kind() != "")
}

func (s *Sampler) list(f *apischema.Flat, wish Wish) (jsonvalue.Value, bool) {
	item := s.Set.Flat(f.Items)
	inner := Wish{Name: wish.Name, Variant: wish.Variant, Full: wish.Full, Bare: wish.Bare}
	for _, example := range wish.Examples {
		inner.Examples = append(inner.Examples, example.Items...)
	}
	if item.Name == "" || !slices.Contains(s.open, item.Name) {
		if list, found := s.List(f, max(f.ItemCount.Min, 1), inner); found && s.Fits(f, list) {
			return list, true
		}
	}
	return jsonvalue.ListOf(), f.ItemCount.Min == 0
}

// MostItems is the most that are put into one list.
const MostItems = 1001

// List gives so many valid items, which differ where they can. The wish is for one item.
func (s *Sampler) List(f *apischema.Flat, count int, wish Wish) (jsonvalue.Value, bool) {
	const mostSpelledOut, mostBytes = 3, 500_000
	item, first := s.Set.Flat(f.Items), wish.Variant
	if count > mostSpelledOut && (item.Values == nil || !f.UniqueItems) {
		wish.unique = item.Kind() == "string"
		value, found := s.Value(item, wish)
		if _, link := s.Link(wish.Name, item); f.UniqueItems && link == Linked {
			return jsonvalue.Value{}, false
		} else if f.UniqueItems && value.Kind == jsonvalue.Number {
			value = jsonvalue.Text("${count(" + value.Text + ")}")
		}
		return placeholder.Repeated(count, value), found && count <= MostItems && float64(count)*placeholder.Size(value) <= mostBytes
	}
	list := jsonvalue.ListOf()
	for i := range min(count, MostItems) {
		wish.Variant = first + i
		value, found := s.Value(item, wish)
		if repeats := slices.ContainsFunc(list.Items, value.Equal); !found || repeats && f.UniqueItems && !placeholder.IsRandom(value) {
			return jsonvalue.Value{}, false
		}
		if list.Items = append(list.Items, value); float64(count)*placeholder.Size(value) > mostBytes {
			return jsonvalue.Value{}, false
		}
	}
	return list, true
}
