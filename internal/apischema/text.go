package apischema

import (
	"slices"

	"github.com/qagen/qagen/internal/jsonvalue"
)

// CheckText checks a value that travels as text, in a URL, a header or a form.
// There 5 and "5" are the same, and so are one value and a list of one.
func (s *Set) CheckText(f *Flat, value jsonvalue.Value, direction Direction) []Violation {
	return s.Check(f, s.reread(f, value, false), direction)
}

// reread gives a value the type that its schema asks for. A value that has been taken for a list of
// one is wrapped, and is not taken for that again: a list may have itself among its items' options.
func (s *Set) reread(f *Flat, value jsonvalue.Value, wrapped bool) jsonvalue.Value {
	if f == nil {
		return value
	}
	for _, branch := range s.Branches(f) {
		if read := s.reread(branch, value, wrapped); len(s.Check(branch, read, Request)) == 0 {
			return read
		}
	}
	switch kind := f.Kind(); {
	case value.Kind == jsonvalue.List:
		items := make([]jsonvalue.Value, len(value.Items))
		for i, item := range value.Items {
			items[i] = s.reread(s.Flat(f.Items), item, false)
		}
		return jsonvalue.ListOf(items...)
	case value.Kind == jsonvalue.Object:
		fields := slices.Clone(value.Fields)
		for i, field := range fields {
			fields[i].Value = s.reread(s.At(f, field.Name), field.Value, false)
		}
		return jsonvalue.ObjectOf(fields...)
	case !value.IsScalar():
		return value
	case kind == "array" && !wrapped && s.Flat(f.Items).Kind() != "array":
		return jsonvalue.ListOf(s.reread(s.Flat(f.Items), value, true))
	case kind == "string":
		return jsonvalue.Text(value.Text)
	}
	if value.Kind != jsonvalue.String {
		return value
	}
	if read, err := jsonvalue.Parse(value.Text); err == nil && (read.Kind == jsonvalue.Number || read.Kind == jsonvalue.Boolean) {
		return read
	}
	return value
}
