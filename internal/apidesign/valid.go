package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	uniqueNames = apishape.Of("email username login handle slug sku isbn")
	keyNames    = apishape.Of("name code key id uuid reference serial plate")
	// A "unique name of the plan" describes the plan, and is no rule for what refers to it.
	mustBeUnique = lazy.Regexp(`(?i)(be|is|are) unique|unique( (within|per|across|among|in|for each)\b|[.,;)]|$)|no two|^unique( \w+){1,2}(\.|$)`)
)

func (o *operation) isUnique(name string, f *apischema.Flat) bool {
	if apishape.IsSafe(o.Operation) || f.Kind() == "boolean" || f.Values != nil {
		return false
	}
	// Of codes, only a name of one word is the thing's own: a "country code" is not.
	own := keyNames[apishape.Key(name)] || keyNames[strings.TrimPrefix(apishape.Key(name), apishape.Key(o.sampler.Noun))]
	conflicts := o.declares("409") && f.Kind() == "string" && (name == "title" || mentions(o.conflicts(), name))
	isKey := o.creates != nil && len(o.creates.key) > 0 && o.creates.key[0] == name
	return uniqueNames.Ends(name) && f.Kind() == "string" || own || conflicts || isKey || statesUniqueness(f)
}

func statesUniqueness(f *apischema.Flat) bool {
	return (strings.Contains(f.Description, "nique") || strings.Contains(f.Description, "o two")) && mustBeUnique.MatchString(f.Description)
}

// prepare builds the valid request, and tells whether there is one. While it is at
// work it says no, which keeps two resources from needing each other.
func (o *operation) prepare() bool {
	if o.prepared || o.preparing {
		return o.prepared && o.buildable
	}
	o.preparing, o.buildable, o.valid = true, true, jsonvalue.ObjectOf()
	if subject := cmp.Or(o.creates, o.lists, o.target); subject != nil {
		o.sampler.Noun = subject.noun
	}
	for _, root := range o.roots() {
		if !root.required && root.parameter != nil {
			continue
		}
		value, found := o.validValue(root)
		if found || root.parameter != nil || o.BodyRequired {
			o.valid, o.buildable = o.valid.With(root.input, value), o.buildable && found
		}
	}
	o.prepared, o.settled, o.needs = true, slices.Clip(o.fields()), placeholder.Resources(o.valid)
	return o.buildable
}

func (o *operation) validValue(n node) (jsonvalue.Value, bool) {
	if p := n.parameter; p != nil {
		if b, bound := o.bound[p.Name]; bound && p.In == "path" && p.Name != o.chosenKey {
			return placeholder.Reference(b.name, b.field...), true
		}
		if isConditional(p) && o.target != nil {
			return placeholder.Reference(o.target.name, "etag"), true
		}
	}
	wish := n.wish()
	if o.role == patches || o.role == replaces { // An update must differ from what was created.
		wish.Variant = 1
	}
	if n.name == o.chosenKey && n.parameter != nil {
		return o.chosen(n)
	}
	value, found := o.sampler.Value(n.flat, wish)
	if n.parameter == nil && (!found || len(o.violations(o.valid.With(n.input, value), n.input, placeholder.Mixed)) > 0) {
		wish.Bare = true
		value, found = o.sampler.Value(n.flat, wish)
	}
	if o.IsGraphQL() {
		value = o.withPinnedIDs(n.flat, "", value)
	}
	return value, found && len(o.violations(o.valid.With(n.input, value), n.input, placeholder.Mixed)) == 0
}

// withPinnedIDs replaces each ID that nothing yields by a resource to pin, since a made-up one finds nothing.
func (o *operation) withPinnedIDs(f *apischema.Flat, name string, value jsonvalue.Value) jsonvalue.Value {
	for _, field := range value.Fields {
		if own := o.set.At(f, field.Name); own != nil {
			value = value.With([]string{field.Name}, o.withPinnedIDs(own, field.Name, field.Value))
		}
	}
	if len(value.Items) == 1 {
		return jsonvalue.ListOf(o.withPinnedIDs(o.set.Flat(f.Items), name, value.Items[0]))
	}
	if _, link := o.link(name, f); link != apisample.Dangling {
		return value
	}
	words := apishape.Words(name)
	_, noun := o.verbAndNoun()
	return placeholder.Reference(o.unobtainable(cmp.Or(nounOf(words[:len(words)-1]), noun)).name, "id")
}

// violations lists the rules that the parameter or the body which holds an input breaks.
func (o *operation) violations(request jsonvalue.Value, input apishape.Input, draw placeholder.Draw) []apischema.Violation {
	root, schema, required, asText := input[:1], o.bodySchema(), o.BodyRequired, o.encoding != apishape.JSON
	if p := apishape.ParameterOf(o.Operation, input); p != nil {
		root, schema, required, asText = input[:2], p.Schema, p.Required, p.Style != "json"
	}
	switch value, present := request.Get(root...); {
	case !present && required:
		return []apischema.Violation{{Rule: "required"}}
	case !present:
		return nil
	case asText:
		return o.set.CheckText(o.set.Flat(schema), placeholder.Rehearse(value, draw), apischema.Request)
	default:
		return o.set.Check(o.set.Flat(schema), placeholder.Rehearse(value, draw), apischema.Request)
	}
}
