package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// ordered gives three rising values of a field, or none.
func (o *operation) ordered(field node) []jsonvalue.Value {
	var values []jsonvalue.Value
	switch {
	case apisample.IsProse(field.name, field.flat):
		values = jsonvalue.Texts("Alder ${unique}", "Maple ${unique}", "Willow ${unique}")
		values = slices.DeleteFunc(values, func(value jsonvalue.Value) bool { return !o.sampler.Fits(field.flat, value) })
	case field.flat.IsNumeric() && len(o.unlikeText(field)) == 3:
		values = o.unlikeText(field)
	case field.flat.Values == nil && (field.flat.IsNumeric() || apisample.MomentFormat(field.name, field.flat) != ""):
		values = slices.DeleteFunc(o.variants(field, 4), func(value jsonvalue.Value) bool {
			return placeholder.IsRandom(value) || placeholder.Resources(value) != nil
		})
	}
	if len(values) < 3 {
		return nil
	}
	slices.SortFunc(values, func(a, b jsonvalue.Value) int {
		a, b = placeholder.Rehearse(a, placeholder.Mixed), placeholder.Rehearse(b, placeholder.Mixed)
		return cmp.Or(cmp.Compare(a.Float(), b.Float()), cmp.Compare(a.Text, b.Text))
	})
	return values[:3]
}

// unlikeText gives valid numbers whose order as text is another: 9, 12, 100.
func (o *operation) unlikeText(field node) []jsonvalue.Value {
	_, link := o.lists.create.link(field.name, field.flat)
	if _, _, paired := o.lists.create.pairOf(field); paired || o.lists.create.isTied(field) || link != apisample.Free || o.lists.create.isUnique(field.name, field.flat) {
		return nil
	}
	var values []jsonvalue.Value
	for _, numbers := range [][]int{{8, 9, 5, 80, 900}, {13, 12, 10, 100, 1000}, {21, 20, 14, 200, 2000}} {
		for _, number := range numbers {
			if value := jsonvalue.Int(number); o.sampler.Fits(field.flat, value) && (values == nil || value.Float() > values[len(values)-1].Float()) {
				values = append(values, value)
				break
			}
		}
	}
	return values
}

// rangedField finds the field that a parameter such as minPrice or due_before bounds.
func (o *operation) rangedField(n node, words []string) string {
	stem := strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return fromWords[word] || untilWords[word] }), "")
	var named []string
	for _, property := range o.item.Properties {
		f, key := o.set.Flat(property.Schema), apishape.Key(property.Name)
		if f.IsNumeric() != n.flat.IsNumeric() || !f.IsNumeric() && apisample.MomentFormat(property.Name, f) == "" {
			continue
		}
		if key == stem {
			return property.Name
		}
		if stem != "" && (strings.HasPrefix(key, stem) || strings.HasSuffix(key, stem)) || stem == "" && mentions(n.flat.Description, property.Name) {
			named = append(named, property.Name)
		}
	}
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

// rangeEnd is a parameter that bounds a field, with the change that puts it at the middle one of three values.
type rangeEnd struct {
	field  node
	values []jsonvalue.Value
	filter jsonvalue.Value
	lower  bool
}

// checkBothEnds gives a field's lower and upper bound together.
func (o *operation) checkBothEnds(ends []rangeEnd) {
	for _, from := range ends {
		for _, until := range ends {
			if from.lower && !until.lower && from.field.label == until.field.label {
				o.checkListing("both bounds of "+quote(from.field.name)+" apply together", o.three(from.field, from.values),
					merged(from.filter, until.filter), then(apistep.Omits, "low"), then(apistep.Omits, "high"))
			}
		}
	}
}

// checkRange gives the parameter as an end of a range, if that includes its own value.
func (o *operation) checkRange(n node, words []string) []rangeEnd {
	name, lower := o.rangedField(n, words), fromWords.Any(words)
	field, settable := o.settable(name)
	if !settable {
		if start := map[string]string{"date": "today", "date-time": "now"}[n.flat.Format]; start != "" && strings.HasPrefix(name, "created") {
			for side, offset := range []string{"-2d", "+2d"} {
				check, verb := apistep.Includes, " keeps"
				if lower == (side == 1) {
					check, verb = apistep.Omits, " leaves out"
				}
				o.checkListing(quote(n.label)+[]string{" in the past", " in the future"}[side]+verb+" a new "+o.lists.noun,
					do(o.listed("match", jsonvalue.Value{})), changes(n.label, jsonvalue.Text("${"+start+offset+"}")), then(check, "match"))
			}
		}
		return nil
	}
	values := o.ordered(field)
	if values == nil {
		return nil
	}
	filter, valid := o.asked(n, values[1])
	if !valid {
		return nil
	}
	kept, dropped := "high", "low"
	if !lower {
		kept, dropped = dropped, kept
	}
	var ends []rangeEnd
	expected := do(then(apistep.Includes, kept), then(apistep.Omits, dropped))
	switch stated := n.flat.Description; {
	case exclusive.MatchString(stated) || slices.Contains(words, "gt") || slices.Contains(words, "lt"):
		expected = append(expected, then(apistep.Omits, "middle"))
	case inclusive.MatchString(stated) || closedWords.Any(words) && !strings.Contains(stated, " than"):
		expected, ends = append(expected, then(apistep.Includes, "middle")), []rangeEnd{{field, values, filter, lower}}
	}
	o.checkListing(quote(n.label)+" bounds "+quote(name), o.three(field, values), filter, expected...)
	if zero, valid := o.asked(n, jsonvalue.Int(0)); valid && !lower && values[0].Float() > 0 { // Careless code takes 0 for "not given".
		o.checkListing(quote(n.label)+" of zero is a bound too", do(o.listed("low", changes(field.label, values[0]))), zero, then(apistep.Omits, "low"))
	}
	return ends
}

var closedWords = apishape.Of("min minimum max maximum gte lte")

// three makes a low, a middle and a high instance, in an order that is neither rising nor falling.
func (o *operation) three(field node, values []jsonvalue.Value) []Step {
	return do(o.listed("middle", changes(field.label, values[1])), o.listed("high", changes(field.label, values[2])), o.listed("low", changes(field.label, values[0])))
}
