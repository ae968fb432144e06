package apidesign

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/internal/words"
)

func (o *operation) probeList(n node) {
	f := n.flat
	wish := apisample.Wish{Name: n.name}
	sized := func(count int, outcome Outcome, rule string, assumed bool) {
		name := "with " + words.Count(count, "item")
		if count > apisample.MostItems {
			o.leave(gapHuge, n.position, "the item count of "+o.where(n))
			return
		}
		list, found := o.listOf(f, count, wish)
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
		sized(min(*most, apisample.MostItems)+1, Refused, "maxItems", f.AssumedMax)
	} else if list, found := o.listOf(f, max(f.ItemCount.Min, 2), wish); found && o.differ(list) {
		o.accept(n, probe{name: "with several items", values: one(list)})
	}
	if f.UniqueItems && f.ItemCount.Min <= apisample.MostItems {
		o.probeRepeats(n)
	}
}

// listOf gives a list in which each item names a resource of its own, if those can be made and removed.
func (o *operation) listOf(f *apischema.Flat, count int, wish apisample.Wish) (jsonvalue.Value, bool) {
	const mostCreated = 51
	item, found := o.sampler.Value(o.set.Flat(f.Items), wish)
	names := placeholder.Resources(item)
	removable := len(names) > 0 && o.byName[names[0]] != nil && o.byName[names[0]].removable()
	if !found || !removable || placeholder.Size(item) > longestInURL || count < 2 || count > mostCreated || o.supplier() != nil {
		return o.sampler.List(f, count, wish)
	}
	return placeholder.Repeated(count, item.MapStrings(func(text string) jsonvalue.Value {
		return jsonvalue.Text(strings.Replace(text, "${"+names[0]+".", "${"+placeholder.Fresh+names[0]+".", 1))
	})), true
}

// differ tells whether a list's items are not all the same, and do not all name one resource.
func (o *operation) differ(list jsonvalue.Value) bool {
	if names := placeholder.Resources(list); names != nil {
		return strings.HasPrefix(names[0], placeholder.Fresh)
	}
	sent := placeholder.Rehearse(list, placeholder.Mixed)
	return len(sent.Items) > 1 && !sent.Items[0].Equal(sent.Items[1])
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
