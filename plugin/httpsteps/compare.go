package httpsteps

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
)

func valueAt(value jsonvalue.Value, path []string) jsonvalue.Value {
	found, _ := value.Get(path...)
	return found
}

// isZero tells whether a value is one that servers leave out of their responses.
func isZero(value jsonvalue.Value) bool {
	switch value.Kind {
	case jsonvalue.Number:
		return value.Float() == 0
	case jsonvalue.Boolean:
		return value.Text == "false"
	default:
		return value.Text == "" && len(value.Items)+len(value.Fields) == 0
	}
}

// difference is a place where a response does not hold what it should.
type difference struct {
	path        []string
	wanted, got jsonvalue.Value
}

// differenceOf finds the first thing in wanted that got lacks. It allows what servers
// commonly do to a value: add fields, reorder a list, respell a time, withhold a secret.
func differenceOf(set *apischema.Set, schema *apischema.Flat, wanted, got jsonvalue.Value) *difference {
	differs := &difference{wanted: wanted, got: got}
	switch {
	case wanted.Kind == jsonvalue.Null:
		if isZero(got) || schema != nil && schema.Default != nil && got.Equal(jsonvalue.From(*schema.Default)) {
			return nil
		}
		return differs
	case got.Kind == jsonvalue.Null:
		if isZero(wanted) && (schema == nil || !schema.Nullable || wanted.Text == "") {
			return nil
		}
		return differs
	case wanted.IsScalar() != got.IsScalar() && schema != nil && schema.Kind() == got.Kind.String(): // An ID went in, and the thing itself came out.
		return nil
	case wanted.Kind == jsonvalue.Object:
		return fieldDifference(set, schema, wanted, got)
	case wanted.Kind == jsonvalue.List:
		rest := slices.Clone(got.Items)
		for _, item := range wanted.Items {
			at := slices.IndexFunc(rest, func(twin jsonvalue.Value) bool { return differenceOf(set, set.At(schema, "0"), item, twin) == nil })
			if at >= 0 {
				rest = slices.Delete(rest, at, at+1)
			} else if !slices.ContainsFunc(got.Items, item.Equal) { // A server may keep a repeated item once.
				return differs
			}
		}
		if len(rest) > 0 || got.Kind != jsonvalue.List {
			return differs
		}
		return nil
	case sameScalar(schema, wanted, got):
		return nil
	}
	return differs
}

func fieldDifference(set *apischema.Set, schema *apischema.Flat, wanted, got jsonvalue.Value) *difference {
	for _, field := range wanted.Fields {
		own := set.At(schema, field.Name)
		twin, present := got.Get(field.Name)
		// A field that the schema does not list is expected only in a map.
		if unlisted := own == nil && (schema == nil || schema.Additional == nil); unlisted && !present || own != nil && own.WriteOnly || apishape.IsSecret(field.Name) {
			continue
		}
		if !present && isZero(field.Value) {
			continue
		}
		if found := differenceOf(set, own, field.Value, twin); found != nil {
			found.path = append([]string{field.Name}, found.path...)
			return found
		}
	}
	return nil
}

var caseFreeFormats = apishape.Of("email uuid hostname ipv6")

func sameScalar(schema *apischema.Flat, wanted, got jsonvalue.Value) bool {
	if wanted.Equal(got) || wanted.Text == got.Text && got.IsScalar() {
		return true
	}
	if a, err := time.Parse(time.RFC3339, wanted.Text); err == nil {
		b, err := time.Parse(time.RFC3339, got.Text)
		return err == nil && a.Equal(b)
	}
	if schema == nil {
		return false
	}
	// A decimal may come back as text, or with further zeros, and a float with fewer digits.
	if a, b := scalarOf(wanted.Text), scalarOf(got.Text); a.Kind == jsonvalue.Number && b.Kind == jsonvalue.Number {
		return a.Equal(b) || schema.Format == "float" && math.Abs(a.Float()-b.Float()) <= 1e-6*math.Abs(a.Float()) ||
			schema.Kind() == "number" && a.Float() == b.Float()
	}
	return caseFreeFormats[schema.Format] && strings.EqualFold(wanted.Text, got.Text)
}

// holds checks that this response shows the wanted fields. The cause names the
// operation of the culprit, and has a %s for the field.
func (e *exchange) holds(wanted jsonvalue.Value, cause string, culprit *exchange) error {
	got, schema := e.entity()
	if wanted.Kind != jsonvalue.Object || !e.isJSON && e.status == 204 {
		return nil
	}
	return e.report(fieldDifference(e.api.set, schema, wanted, got), cause, culprit)
}

func (e *exchange) report(found *difference, cause string, culprit *exchange) error {
	if found == nil {
		return nil
	}
	field := jsonvalue.Quote(jsonvalue.JoinPath(found.path))
	failure := culprit.fail(culprit.operation.String()+" "+strings.Replace(cause, "%s", field, 1), field+" to be "+masked(found.wanted).String(), masked(found.got).String())
	if culprit != e {
		failure.Got = excerpt(fmt.Sprintf("%s, from %s", failure.Got, e.operation))
		failure.Repeat += "; " + e.curl()
	}
	return failure
}

// wantedField makes a one-field object of a step's field and value.
func (s *Scenario) wantedField(ctx context.Context, field, value jsonvalue.Value) (difference, error) {
	filled, err := s.fill(ctx, s.named, value)
	return difference{path: jsonvalue.SplitPath(field.Text), wanted: filled}, err
}

// has checks one field that a step names, and so demands it even where no schema lists it.
func (e *exchange) has(field difference, cause string, culprit *exchange) error {
	entity, schema := e.entity()
	got, present := entity.Get(field.path...)
	if !present {
		got = valueAt(e.json, field.path)
	}
	if field.got = got; differenceOf(e.api.set, e.api.set.At(schema, field.path...), field.wanted, got) == nil {
		return nil
	}
	return e.report(&field, cause, culprit)
}

// withholds checks that a thing is shown without the fields that its creation takes as write-only.
func (e *exchange) withholds(i *instance, schema *apischema.Flat, shown jsonvalue.Value) error {
	if i.origin == nil {
		return nil
	}
	_, sent := i.origin.sentEntity()
	for _, field := range shown.Fields {
		if own := e.api.set.At(sent, field.Name); own != nil && own.WriteOnly && !isZero(field.Value) && e.api.set.At(schema, field.Name) == nil {
			return e.fail(fmt.Sprintf("%s shows the write-only %s", e.operation, jsonvalue.Quote(field.Name)), "no such field", "a value for it")
		}
	}
	return nil
}

var fixedFields = apishape.Of("createdat createdon createtime")

// lastingFields gives the fields that only a request to change them may change.
// Others, such as a count or the time of the last change, move by themselves.
func (i *instance) lastingFields() jsonvalue.Value {
	var writable *apischema.Flat
	if i.origin != nil {
		_, writable = i.origin.sentEntity()
	}
	lasting := jsonvalue.ObjectOf()
	for _, field := range i.record.Fields {
		own := i.api.set.At(writable, field.Name)
		if own != nil && !own.ReadOnly || len(i.key) > 0 && field.Name == i.key[0] || i.origin != nil && fixedFields[apishape.Key(field.Name)] {
			lasting.Fields = append(lasting.Fields, field)
		}
	}
	return lasting
}
