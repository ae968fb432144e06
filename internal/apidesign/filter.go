package apidesign

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	fromWords  = apishape.Of("min minimum from since after gte gt")
	untilWords = apishape.Of("max maximum to until before lte lt")
	inclusive  = regexp.MustCompile(`(?i)inclusive|at least|at most|or (more|less|later|earlier|after|before|equal|above|below|higher|lower)|no (more|less|later|earlier)`)
	exclusive  = regexp.MustCompile(`(?i)exclusive|strictly`)
	substring  = regexp.MustCompile(`(?i)contain|substring|anywhere|partial|part of`)
	caseBlind  = regexp.MustCompile(`(?i)case.?insensitiv|ignor\w+ (the |letter )?case|regardless of case|any case|without regard to case`)
	widening   = regexp.MustCompile(`(?i)^\W*(whether to )?(also|include|exclude|show|hide)`)
)

// split is a filter with one instance on each side of it.
type split struct {
	// match and other are the changes that make the instances, and filter the one that tells them apart.
	match, other, filter jsonvalue.Value
}

// settable finds the field of the creating request that a listed field comes from.
func (o *operation) settable(field string) (node, bool) {
	fields := o.lists.create.fields()
	at := slices.IndexFunc(fields, func(n node) bool { return n.input[len(n.input)-1] == field })
	if at < 0 {
		return node{}, false
	}
	return fields[at], true
}

// variants gives up to so many different valid values of a field of the creating request.
func (o *operation) variants(field node, count int) []jsonvalue.Value {
	maker := o.lists.create
	var values []jsonvalue.Value
	for variant := range count {
		wish := field.wish()
		wish.Variant = variant
		if value, found := maker.sampler.Value(field.flat, wish); found && !slices.ContainsFunc(values, value.Equal) && maker.isValid(field.holding(value)) {
			values = append(values, value)
		}
	}
	return values
}

func (o *operation) checkFilters() {
	var splits []split
	for _, n := range o.roots() {
		if n.input[0] != "query" || o.paging.Has(n.parameter) || widening.MatchString(n.flat.Description) {
			continue
		}
		key := strings.TrimPrefix(apishape.Key(n.name), "filter")
		field := ""
		for _, name := range []string{key, key + "s", key + "id", english.Singular(key), "is" + key, strings.TrimPrefix(key, "is")} {
			field = cmp.Or(field, o.fieldNamed(o.item, name))
		}
		words := apishape.Words(n.name)
		switch ranged := fromWords.Any(words) != untilWords.Any(words); {
		case field == "" && ranged:
			o.checkRange(n, words)
		case field == "" && searchNames[key], field != "" && n.flat.Kind() == "string" && substring.MatchString(n.flat.Description):
			o.checkSearch(n, field)
		case field != "" && !ranged && !apisample.Lower.Any(words) && !apisample.Upper.Any(words):
			if s, found := o.checkEquality(n, field); found {
				splits = append(splits, s)
			}
		}
	}
	if size, valid := o.paged(o.paging.Size, 1); valid && len(splits) > 0 {
		s := splits[0]
		o.checkListing("a filter applies before the page is cut", do(o.listed("first", s.other), o.listed("match", s.match), o.listed("other", s.other)), merged(s.filter, size), pageSize(1))
	}
	if len(splits) > 1 {
		a, b := splits[0], splits[1]
		o.checkListing("two filters both apply",
			do(o.listed("match", merged(a.match, b.match)), o.listed("first", merged(a.match, b.other)), o.listed("second", merged(a.other, b.match))),
			merged(a.filter, b.filter), then(apistep.Includes, "match"), then(apistep.Omits, "first"), then(apistep.Omits, "second"))
	}
}

// asked gives a value in the form that the parameter takes, if it takes it.
func (o *operation) asked(n node, value jsonvalue.Value) (jsonvalue.Value, bool) {
	if n.flat.Kind() == "array" {
		value = jsonvalue.ListOf(value)
	}
	return changes(n.label, value), o.isValid(n.holding(value))
}

func (o *operation) checkEquality(n node, name string) (first split, found bool) {
	listedField := o.set.At(o.item, name)
	path, things := jsonvalue.JoinPath([]string{name}), english.Plural(o.lists.noun)
	exact := listedField.Kind() != "array" && (listedField.Kind() != "string" || listedField.Values != nil || apishape.IDWords.Ends(name))
	field, settable := o.settable(name)
	if !settable {
		o.checkServerSetFilter(n, name, exact)
		return first, false
	}
	values := o.variants(field, 3)
	for i, value := range values {
		s := split{match: changes(field.label, value)}
		if len(values) > 1 {
			s.other = changes(field.label, values[(i+1)%len(values)])
		} else if placeholder.Resources(value) == nil { // A resource that is not named is made afresh, and so differs.
			return first, false
		}
		wanted, at := value, []string{name}
		if value.Kind == jsonvalue.List && len(value.Items) > 0 {
			wanted, at = value.Items[0], []string{name, "0"}
			// The wanted item comes second, where a filter that reads only the first misses it.
			if two := jsonvalue.ListOf(slices.Concat(values[len(values)-1].Items, value.Items)...); len(values) == 3 && i == 0 && o.lists.create.isValid(field.holding(two)) {
				s.match, at = changes(field.label, two), []string{name, "1"}
			}
		}
		if placeholder.IsRandom(wanted) {
			wanted = placeholder.Reference("match", at...)
		}
		var valid bool
		if s.filter, valid = o.asked(n, wanted); !valid || i > 0 && field.flat.Values == nil && field.flat.Kind() != "boolean" {
			continue
		}
		expected := do(then(apistep.Includes, "match"), then(apistep.Omits, "other"))
		if exact {
			expected = append(expected, then(apistep.Every, path, spell(wanted)))
		}
		title := quote(n.label) + " keeps only the " + things + " that match"
		if listedField.Values != nil || listedField.Kind() == "boolean" {
			title += " " + spell(wanted)
		}
		setUp := do(o.listed("match", s.match), o.listed("other", s.other))
		o.checkListing(title, setUp, s.filter, append(expected, o.totalSteps()...)...)
		if n.flat.Default != nil && jsonvalue.From(*n.flat.Default).Equal(wanted) {
			o.checkListing("without "+quote(n.label)+" its default applies", setUp, jsonvalue.Value{}, expected...)
		}
		if !found && !placeholder.IsRandom(value) && !o.lists.create.isUnique(field.name, field.flat) {
			first, found = s, true
		}
	}
	return first, found
}

// checkServerSetFilter checks a filter on a field that a request cannot choose, such as a status.
func (o *operation) checkServerSetFilter(n node, name string, exact bool) {
	if !exact {
		return
	}
	setUp := do(o.listed("match", jsonvalue.Value{}))
	if own, valid := o.asked(n, placeholder.Reference("match", name)); valid && slices.Contains(o.item.Required, name) && o.set.At(o.lists.create.entity, name) != nil {
		o.checkListing(quote(n.label)+" keeps "+english.Indefinite(o.lists.noun)+" that matches", setUp, own, then(apistep.Includes, "match"))
	}
	values := o.set.At(o.item, name).Values
	if n.flat.Kind() == "boolean" {
		values = []jsonvalue.Value{jsonvalue.Bool(true), jsonvalue.Bool(false)}
	}
	for _, value := range values[:min(len(values), o.limit(4))] {
		if filter, valid := o.asked(n, placeholder.Escape(value)); valid && value.Kind != jsonvalue.Null {
			o.checkListing(quote(n.label)+" keeps only the "+english.Plural(o.lists.noun)+" that match "+spell(value), setUp, filter,
				then(apistep.Every, jsonvalue.JoinPath([]string{name}), spell(placeholder.Escape(value))))
		}
	}
}

// ordered gives three rising values of a field, or none.
func (o *operation) ordered(field node) []jsonvalue.Value {
	var values []jsonvalue.Value
	switch {
	case apisample.IsProse(field.name, field.flat):
		values = texts("Alder ${unique}", "Maple ${unique}", "Willow ${unique}")
		values = slices.DeleteFunc(values, func(value jsonvalue.Value) bool { return !o.sampler.Fits(field.flat, value) })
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

func (o *operation) checkRange(n node, words []string) {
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
		return
	}
	values := o.ordered(field)
	if values == nil {
		return
	}
	filter, valid := o.asked(n, values[1])
	if !valid {
		return
	}
	kept, dropped := "high", "low"
	if !lower {
		kept, dropped = dropped, kept
	}
	expected := do(then(apistep.Includes, kept), then(apistep.Omits, dropped))
	switch stated := n.flat.Description; {
	case exclusive.MatchString(stated) || slices.Contains(words, "gt") || slices.Contains(words, "lt"):
		expected = append(expected, then(apistep.Omits, "middle"))
	case inclusive.MatchString(stated) || closedWords.Any(words) && !strings.Contains(stated, " than"):
		expected = append(expected, then(apistep.Includes, "middle"))
	}
	o.checkListing(quote(n.label)+" bounds "+quote(name), o.three(field, values), filter, expected...)
}

var closedWords = apishape.Of("min minimum max maximum gte lte")

// three makes a low, a middle and a high instance, in an order that is neither rising nor falling.
func (o *operation) three(field node, values []jsonvalue.Value) []Step {
	return do(o.listed("middle", changes(field.label, values[1])), o.listed("high", changes(field.label, values[2])), o.listed("low", changes(field.label, values[0])))
}

func (o *operation) checkSearch(n node, name string) {
	var searched []node
	for _, field := range o.lists.create.fields() {
		if apisample.IsProse(field.name, field.flat) && (field.name == name || name == "" && mentions(n.flat.Description, field.name)) {
			searched = append(searched, field)
		}
	}
	for _, usual := range []string{"title", "name"} {
		if field, found := o.settable(usual); found && searched == nil && name == "" {
			searched = append(searched, field)
		}
	}
	for _, field := range searched {
		text, wanted := jsonvalue.Text("Zq${word} roads"), jsonvalue.Text("Zq${word}")
		if substring.MatchString(n.flat.Description) {
			text = jsonvalue.Text("Old Zq${word} roads")
		}
		if caseBlind.MatchString(n.flat.Description) {
			wanted = jsonvalue.Text("zQ${word}")
		}
		if filter, valid := o.asked(n, wanted); valid && o.sampler.Fits(field.flat, text) {
			o.checkListing(quote(n.label)+" searches "+quote(field.name), do(o.listed("match", changes(field.label, text)), o.listed("other", jsonvalue.Value{})),
				filter, append(do(then(apistep.Includes, "match"), then(apistep.Omits, "other")), o.totalSteps()...)...)
		}
	}
}
