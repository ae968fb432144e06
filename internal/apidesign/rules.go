package apidesign

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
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

// literal gives a valid value with no placeholder, to derive near misses from.
func (o *operation) literal(n node) (jsonvalue.Value, bool) {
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
	for _, value := range values {
		if value.Kind != jsonvalue.Null && !value.Equal(held) {
			o.accept(n, probe{name: "set to " + plainAngles(value.String()), values: one(placeholder.Escape(value))})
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
		outside(texts("unlisted", "unlisted-value"))
		o.try(n, probe{name: "in the wrong case", values: texts(escaped(strings.ToUpper(first.Text)), escaped(strings.ToLower(first.Text))), outcome: Refused, rule: "enum"})
		o.try(n, probe{name: "that is empty", values: texts(""), outcome: Refused, rule: "enum"})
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

func escaped(text string) string { return placeholder.Escape(jsonvalue.Text(text)).Text }

// probeTag sends a discriminator that names no form, and none at all.
func (o *operation) probeTag(n node) {
	value, found := o.current(n)
	if tag := n.flat.Tag(); found && tag != "" {
		o.demand(n, probe{name: "with an unknown " + quote(tag), values: one(value.With([]string{tag}, jsonvalue.Text("unlisted"))), outcome: Refused})
		o.demand(n, probe{name: "without " + quote(tag), values: one(value.Without([]string{tag})), outcome: Refused})
	}
}

func (o *operation) probeNumber(n node) {
	f := n.flat
	o.probeBound(n, f.Minimum, false, f.AssumedMin)
	o.probeBound(n, f.Maximum, true, f.AssumedMax)
	usual, found := o.literal(n)
	if number := usual.Rat(); found && number != nil {
		step := apisample.Step(f, 0)
		plus := func(offset *big.Rat) jsonvalue.Value { return jsonvalue.Decimal(new(big.Rat).Add(number, offset)) }
		if f.MultipleOf > 0 && (f.Kind() != "integer" || step.Cmp(big.NewRat(1, 1)) > 0) {
			half := new(big.Rat).Quo(step, big.NewRat(2, 1))
			o.demand(n, probe{name: "between two multiples", values: []jsonvalue.Value{plus(half), plus(big.NewRat(1, 1))}, outcome: Refused, rule: "multipleOf"})
			o.accept(n, probe{name: "at the next multiple", values: one(plus(step))})
		}
		if f.Kind() == "number" && f.MultipleOf == 0 && n.parameter == nil {
			o.accept(n, probe{name: "with two decimals", values: one(plus(big.NewRat(49, 100)))})
		}
		if f.Type == "integer" {
			o.try(n, probe{name: "with a fraction", values: one(plus(big.NewRat(1, 2))), outcome: Refused})
			o.try(n, probe{name: "written with .0", values: one(jsonvalue.Digits(usual.Text + ".0")), outcome: Handled, deep: true})
		}
	}
	o.probeOpenEnds(n)
}

func (o *operation) probeBound(n node, bound *parse.Bound, upper, assumed bool) {
	if bound == nil {
		return
	}
	side, beyond := "minimum", "below"
	if upper {
		side, beyond = "maximum", "above"
	}
	if math.Abs(bound.Value) >= apisample.LargestExact {
		o.leave(gapHuge, n.position, "the "+side+" of "+o.where(n))
		return
	}
	inside, outward := apisample.Edge(n.flat, bound, upper)
	at := func(name string, number *big.Rat, outcome Outcome) probe {
		value := jsonvalue.Decimal(number)
		return probe{name: name, values: one(value), number: new(value.Float()), outcome: outcome, rule: side, technique: Boundary, assumed: assumed}
	}
	edge, past := at("at the "+side, inside, Accepted), at(beyond+" the "+side, new(big.Rat).Add(inside, outward), Refused)
	if bound.Exclusive {
		edge.name, past.name = "just inside the exclusive "+side, "at the exclusive "+side
	}
	within := at("next to the "+side, new(big.Rat).Sub(inside, outward), Accepted)
	within.deep = true
	for _, p := range []probe{edge, within, past} {
		o.demand(n, p)
	}
}

// probeOpenEnds sends the numbers at which code tends to break, where no bound speaks of them.
func (o *operation) probeOpenEnds(n node) {
	f := n.flat
	tried := func(value float64) bool {
		return slices.ContainsFunc([]*parse.Bound{f.Minimum, f.Maximum}, func(b *parse.Bound) bool { return b != nil && math.Abs(b.Value-value) <= 1 })
	}
	for _, number := range []int{0, -1} {
		name := map[int]string{0: "of zero", -1: "that is negative"}[number]
		p := probe{name: name, values: one(jsonvalue.Int(number)), outcome: Handled, kept: number == 0 && f.Default == nil}
		if !tried(float64(number)) && !o.try(n, p) || number < 0 && f.Minimum != nil && f.Minimum.Value > 0 && f.Minimum.Value <= 1 {
			p.outcome, p.assumed = Refused, f.AssumedMin
			o.try(n, p)
		}
	}
	huge := probe{name: "at the largest 64-bit integer", values: one(jsonvalue.Digits("9223372036854775807")), outcome: Handled}
	if !o.try(n, huge) && f.Maximum != nil {
		huge.outcome, huge.assumed = Refused, f.AssumedMax
		o.try(n, huge)
	}
	if f.Maximum == nil && f.Kind() == "integer" {
		// A format is a note in JSON Schema, so a server may take more than it says.
		o.tryAnyway(n, "past 64 bits", jsonvalue.Digits("99999999999999999999"))
	}
}

// tryAnyway sends a value that may be valid or not, and must only do no harm to the server.
func (o *operation) tryAnyway(n node, name string, value jsonvalue.Value) {
	if o.sendable(n, value) {
		o.addRow(n, probe{name: name, outcome: Handled}, value)
	}
}

func (o *operation) probeList(n node) {
	f := n.flat
	wish := apisample.Wish{Name: n.name}
	sized := func(count int, outcome Outcome, rule string, assumed bool) {
		name := "with " + words.Count(count, "item")
		if count > mostItems {
			o.leave(gapHuge, n.position, "the item count of "+o.where(n))
			return
		}
		list, found := o.sampler.List(f, count, wish)
		p := probe{name: name, outcome: outcome, rule: rule, number: new(float64(count)), technique: Boundary, assumed: assumed}
		if found {
			p.values = one(list)
		}
		if count > 1 && outcome == Accepted && !f.UniqueItems && !o.differ(list) {
			p.outcome = Handled // The same thing many times over may break a rule of the business.
		}
		o.demand(n, p)
	}
	if least := f.ItemCount.Min; least > 0 {
		sized(least, Accepted, "", f.AssumedMin)
		sized(least-1, Refused, "minItems", f.AssumedMin)
	} else if o.mayAccept(n) {
		outcome := Accepted
		if n.required {
			outcome = Handled
		}
		o.try(n, probe{name: "that is empty", values: one(jsonvalue.ListOf()), outcome: outcome, kept: true})
	}
	if most := f.ItemCount.Max; most != nil && *most != f.ItemCount.Min {
		sized(*most, Accepted, "", f.AssumedMax)
	}
	if most := f.ItemCount.Max; most != nil {
		sized(min(*most, mostItems)+1, Refused, "maxItems", f.AssumedMax)
	} else if list, found := o.sampler.List(f, max(f.ItemCount.Min, 2), wish); found && o.differ(list) {
		o.accept(n, probe{name: "with several items", values: one(list)})
	}
	if f.UniqueItems {
		o.probeRepeats(n)
	}
}

const mostItems = 1001

// differ tells whether a list's items are not all the same, and name no resource.
func (o *operation) differ(list jsonvalue.Value) bool {
	sent := placeholder.Rehearse(list, placeholder.Mixed)
	return len(sent.Items) > 1 && !sent.Items[0].Equal(sent.Items[1]) && placeholder.Resources(list) == nil
}

func (o *operation) probeRepeats(n node) {
	item := n
	item.flat, item.examples = o.set.Flat(n.flat.Items), nil
	first, found := o.literal(item)
	if _, link := o.link(n.name, item.flat); link != apisample.Free || !found {
		return
	}
	first = placeholder.Escape(first)
	repeated := slices.Repeat(one(first), max(n.flat.ItemCount.Min, 2))
	o.demand(n, probe{name: "with an item twice", values: one(jsonvalue.ListOf(repeated...)), outcome: Refused, rule: "uniqueItems"})
	if other, found := o.sampler.Value(item.flat, apisample.Wish{Name: n.name, Variant: 1}); found && !other.Equal(first) {
		o.try(n, probe{name: "with its first item again at the end", values: one(jsonvalue.ListOf(first, other, first)), outcome: Refused, rule: "uniqueItems"})
	}
}

func (o *operation) probeObject(n node) {
	value, found := o.current(n)
	if !found || value.Kind != jsonvalue.Object {
		return
	}
	f := n.flat
	if extra := value.With([]string{"unlistedField"}, jsonvalue.Text("x")); f.Closed || len(n.input) == 1 && f.Additional == nil {
		p := probe{name: "with a field that is not listed", outcome: Handled}
		if f.Closed {
			p.outcome = Refused
		}
		// Shown as a change to one field, the step stays short.
		field := n.holding(value)
		field.input = append(slices.Clip(n.input), "unlistedField")
		if p.values = one(extra); o.proves(n, p, extra) {
			o.addScenario(field, n.title()+" "+p.name, p.outcome, when(apistep.SendWith, o.label(field.input), `"x"`))
		}
	}
	if len(f.Required) == 0 && f.PropertyCount.Min == 0 && len(value.Fields) > 0 {
		o.try(n, probe{name: "that is empty", values: one(jsonvalue.ObjectOf()), outcome: Handled})
	}
	if least := f.PropertyCount.Min; least > 0 && least <= len(value.Fields) {
		o.demand(n, probe{name: "with " + words.Count(least-1, "field"), values: one(jsonvalue.ObjectOf(value.Fields[:least-1]...)), outcome: Refused, rule: "minProperties", technique: Boundary})
	}
	if most := f.PropertyCount.Max; most != nil {
		o.probeFieldCount(n, value, *most)
	}
}

func (o *operation) probeFieldCount(n node, object jsonvalue.Value, most int) {
	const mostFields = 64
	entry, found := o.sampler.Value(o.set.Flat(n.flat.Additional), apisample.Wish{Name: "label"})
	if most > mostFields || !found || n.flat.Closed {
		o.leave(gapRule, n.position, "the most fields of "+o.where(n))
		return
	}
	for _, outcome := range []Outcome{Accepted, Refused} {
		for i := 1; len(object.Fields) < most; i++ {
			object = object.With([]string{fmt.Sprint("key", i)}, entry)
		}
		o.demand(n, probe{name: "with " + words.Count(most, "field"), values: one(object), outcome: outcome, rule: "maxProperties", technique: Boundary})
		most++
	}
}

// probeTypes sends values of another type, and null.
func (o *operation) probeTypes(n node) {
	refuse := func(name string, values ...jsonvalue.Value) {
		o.try(n, probe{name: name, values: values, outcome: Refused, rule: "type"})
	}
	asText := o.travelsAsText(n)
	switch kind := n.flat.Kind(); {
	case kind == "boolean" && asText:
		refuse("as a word", jsonvalue.Text("maybe"))
	case kind == "boolean":
		refuse("as text", jsonvalue.Text("true"))
		refuse("as a number", jsonvalue.Int(1))
	case n.flat.IsNumeric():
		refuse("as a word", jsonvalue.Text("many"))
		if usual, found := o.literal(n); found && !asText {
			refuse("as a number in quotes", jsonvalue.Text(usual.Text))
		}
	case asText:
	case kind == "string":
		refuse("as a number", jsonvalue.Int(12345))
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
		null.outcome = Accepted
		o.try(n, null)
	case mergePatch || len(n.input) == 1 && !n.required: // In a merge patch, null removes a field.
		o.tryAnyway(n, null.name, jsonvalue.Value{})
	default:
		o.try(n, null)
	}
}
