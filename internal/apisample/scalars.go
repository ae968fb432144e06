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

// scalars lists candidates, the best first. Not all of them are valid.
func (s *Sampler) scalars(f *apischema.Flat, wish Wish) iter.Seq[jsonvalue.Value] {
	return func(yield func(jsonvalue.Value) bool) {
		for _, source := range []func(*apischema.Flat, Wish) []jsonvalue.Value{s.moments, s.examples, listed, numbers, s.texts, s.matches, padded} {
			for _, candidate := range source(f, wish) {
				if !yield(candidate) {
					return
				}
			}
		}
	}
}

func (s *Sampler) examples(f *apischema.Flat, wish Wish) []jsonvalue.Value {
	var values []jsonvalue.Value
	for _, example := range wish.Examples {
		switch example = placeholder.Escape(example); {
		case !example.IsScalar() && f.Kind() != "", example.Kind == jsonvalue.Null, example.Text == "string", example.Kind == jsonvalue.String && example.Text == "":
		case isPassword(wish.Name, f) && s.Fits(f, password) && s.Knows(&apischema.Flat{Patterns: f.Patterns}):
			values = append(values, password)
		case wish.unique && f.Values == nil:
			values = append(values, s.varied(f, example)...)
		default:
			values = append(values, example)
		}
	}
	return values
}

// listed puts the default last: a value that equals it cannot show that the field was read.
func listed(f *apischema.Flat, _ Wish) []jsonvalue.Value {
	values := slices.Clone(f.Values)
	if f.Kind() == "boolean" && values == nil {
		values = []jsonvalue.Value{jsonvalue.Bool(true), jsonvalue.Bool(false)}
	}
	if f.Default != nil {
		usual := jsonvalue.From(*f.Default)
		if at := slices.IndexFunc(values, usual.Equal); at >= 0 {
			values = append(slices.Delete(values, at, at+1), usual)
		}
	}
	values = slices.DeleteFunc(values, func(v jsonvalue.Value) bool { return v.Kind == jsonvalue.Null && len(values) > 1 })
	for i, value := range values {
		values[i] = placeholder.Escape(value)
	}
	return values
}

var (
	password      = jsonvalue.Text("${password}")
	passwordWords = apishape.Of("password passwd passphrase pass pwd")
	confirmWords  = apishape.Of("confirm confirmation repeat again")
)

func isPassword(name string, f *apischema.Flat) bool {
	return f.Format == "password" || passwordWords.Ends(name) || strings.Contains(strings.ToLower(name), "password") && confirmWords.In(name)
}
