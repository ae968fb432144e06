package apidesign

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/internal/words"
)

func unlinked(string, *apischema.Flat) (jsonvalue.Value, apisample.Link) {
	return jsonvalue.Value{}, apisample.Free
}

func alwaysUnique(string, *apischema.Flat) bool { return true }

func (o *operation) probeRules(n node) {
	switch kind := n.flat.Kind(); {
	case o.set.Branches(n.flat) != nil:
		o.probeTag(n)
	case n.flat.Values != nil || kind == "boolean":
		o.probeListed(n)
	case n.flat.IsNumeric():
		o.probeNumber(n)
	case kind == "string" && n.flat.Format != "binary":
		o.probeText(n)
	case kind == "array":
		o.probeList(n)
	case kind == "object":
		o.probeObject(n)
	}
}

// accept tries a valid value where the input takes one of our choice.
func (o *operation) accept(n node, p probe) bool {
	return !o.mayAccept(n) || o.try(n, p)
}

// demand tries a probe that a stated rule calls for, and names the rule if none can be made.
func (o *operation) demand(n node, p probe) {
	made := p.outcome == Refused && o.try(n, p) || p.outcome != Refused && o.accept(n, p)
	if !made && !p.deep && (len(p.values) == 0 || o.sendable(n, p.values[0])) {
		o.leave(gapRule, n.position, quote(n.label)+" "+p.name+" in "+o.String())
	}
}

// current gives a valid value of the input, which is the request's if it has one.
func (o *operation) current(n node) (jsonvalue.Value, bool) {
	if value, found := n.request.Get(n.input...); found && value.Kind != jsonvalue.Null {
		return value, true
	}
	return o.sampler.Value(n.flat, n.wish())
}

// writesID tells whether an input of a write may name something that exists.
func (o *operation) writesID(n node) bool {
	_, link := o.link(n.name, n.flat)
	return !apishape.IsSafe(o.Operation) && (link != apisample.Free || apishape.Key(n.name) == "id")
}

// literal gives a valid value with no placeholder, to derive near misses from.
// That of an ID is made up, since a lenient server may take a near miss for the real thing.
func (o *operation) literal(n node) (jsonvalue.Value, bool) {
	if o.writesID(n) {
		value, found := o.madeUp(n)
		return placeholder.Rehearse(value, placeholder.Mixed), found
	}
	sampler := apisample.Sampler{Set: o.set, Noun: o.sampler.Noun, Link: unlinked, Unique: func(string, *apischema.Flat) bool { return false }}
	value, found := sampler.Value(n.flat, n.wish())
	return placeholder.Rehearse(value, placeholder.Mixed), found
}

func (o *operation) probeListed(n node) {
	values := n.flat.Values
	if values == nil {
		values = []jsonvalue.Value{jsonvalue.Bool(true), jsonvalue.Bool(false)}
	}
	if most := o.limit(mostValues); len(values) > most {
		o.leave(gapCapped, n.position, fmt.Sprintf("%d of the %d values of %s", len(values)-most, len(values), o.where(n)))
		values = append(slices.Clone(values[:most-1]), values[len(values)-1])
	}
	held, _ := n.request.Get(n.input...)
	spellings := map[string]int{} // Reports tell names apart without their case.
	for _, value := range values {
		name := "set to " + plainAngles(value.String())
		key := words.Folded(name)
		if spellings[key]++; spellings[key] > 1 {
			name += fmt.Sprintf(" (spelling %d)", spellings[key])
		}
		if value.Kind != jsonvalue.Null && !value.Equal(held) {
			o.accept(n, probe{name: name, values: one(placeholder.Escape(value))})
		}
	}
	if len(n.flat.Values) == 0 {
		return
	}
	outside := func(values []jsonvalue.Value) {
		p := probe{name: "outside its list", values: values, outcome: Refused}
		if n.form == "" { // Within a choice, a constant is what picks the option.
			o.demand(n, p)
		} else {
			o.try(n, p)
		}
	}
	switch first := values[0]; first.Kind {
	case jsonvalue.String:
		outside(jsonvalue.Texts("unlisted", "unlisted-value"))
		o.try(n, probe{name: "in the wrong case", values: jsonvalue.Texts(placeholder.EscapeText(strings.ToUpper(first.Text)), placeholder.EscapeText(strings.ToLower(first.Text))), outcome: Refused, rule: "enum"})
		o.try(n, probe{name: "that is empty", values: jsonvalue.Texts(""), outcome: Refused, rule: "enum"})
	case jsonvalue.Number:
		var beside []jsonvalue.Value
		for _, value := range slices.Backward(values) {
			if number := value.Rat(); number != nil {
				beside = append(beside, jsonvalue.Decimal(number.Add(number, big.NewRat(1, 1))))
			}
		}
		outside(beside)
	default:
	}
}

// probeTag sends a discriminator that names no form, and none at all.
func (o *operation) probeTag(n node) {
	value, found := o.current(n)
	if tag := n.flat.Tag(); found && tag != "" {
		o.demand(n, probe{name: "with an unknown " + quote(tag), values: one(value.With([]string{tag}, jsonvalue.Text("unlisted"))), outcome: Refused})
		o.demand(n, probe{name: "without " + quote(tag), values: one(value.Without([]string{tag})), outcome: Refused})
	}
}

// storesNull tells whether null is a value in a change, and not just its way to say
// "as it is": GraphQL and many frameworks make every optional field nullable.
func (o *operation) storesNull(n node) bool {
	if o.role != patches || n.parameter != nil {
		return true
	}
	shown := o.entity
	if o.target.read != nil {
		shown = o.target.read.entity
	}
	field := o.set.At(shown, n.input[min(1+len(o.sentAt), len(n.input)):]...)
	return !o.IsGraphQL() && field != nil && field.Nullable
}

// tagCoercion marks a wrong type that lenient frameworks convert, so that a team can leave those out.
const tagCoercion = "coercion"

// probeTypes sends values of another type, and null.
func (o *operation) probeTypes(n node) {
	refuse := func(name string, values ...jsonvalue.Value) {
		o.try(n, probe{name: name, values: values, outcome: Refused, rule: "type"})
	}
	coerce := func(name string, value jsonvalue.Value) {
		o.try(n, probe{name: name, values: one(value), outcome: Refused, rule: "type", tags: []string{tagCoercion}})
	}
	asText := o.travelsAsText(n)
	switch kind := n.flat.Kind(); {
	case kind == "boolean" && asText:
		refuse("as a word", jsonvalue.Text("maybe"))
	case kind == "boolean":
		coerce("as text", jsonvalue.Text("true"))
		coerce("as a number", jsonvalue.Int(1))
	case n.flat.IsNumeric():
		refuse("as a word", jsonvalue.Text("many"))
		if usual, found := o.literal(n); found && !asText {
			coerce("as a number in quotes", jsonvalue.Text(usual.Text))
		}
	case asText:
	case kind == "string":
		refuse("as a number", jsonvalue.Int(987654321))
	case kind == "array" && !o.IsGraphQL(): // GraphQL takes one value for a list of one.
		refuse("as text", jsonvalue.Text("text"))
	case kind == "object" && len(n.input) == 1:
		refuse("as a list", jsonvalue.ListOf())
	case kind == "object":
		refuse("as text", jsonvalue.Text("text"))
	case kind == "":
		refuse("of another type", jsonvalue.Text("text"), jsonvalue.Bool(true))
	}
	null := probe{name: "as null", values: one(jsonvalue.Value{}), outcome: Refused, rule: "type"}
	mergePatch := n.parameter == nil && strings.Contains(apishape.Essence(o.body.MediaType), "merge-patch") && len(n.input) > 1
	switch {
	case n.flat.Nullable && n.flat.Kind() == "" && o.set.Branches(n.flat) == nil:
	case n.flat.Nullable && len(n.input) > 1:
		if null.outcome = Accepted; !o.storesNull(n) {
			null.outcome = Handled
		}
		o.try(n, null)
	case mergePatch || len(n.input) == 1 && (!n.required || len(n.flat.Required) == 0 && n.flat.Kind() == "object"):
		// In a merge patch, null removes a field. As a whole body, many decoders take it for {}.
		o.tryAnyway(n, null.name, jsonvalue.Value{})
	default:
		o.try(n, null)
	}
}
