package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	fromWords  = apishape.Of("min minimum from since after gte gt")
	untilWords = apishape.Of("max maximum to until before lte lt")
	inclusive  = lazy.Regexp(`(?i)[<>]=|[≤≥]|inclusive|at least|at most|or (more|less|later|earlier|after|before|equal|above|below|higher|lower)|no (more|less|later|earlier)`)
	exclusive  = lazy.Regexp(`(?i)exclusive|strictly| [<>] `)
	substring  = lazy.Regexp(`(?i)contain|substring|anywhere|partial|part of`)
	caseBlind  = lazy.Regexp(`(?i)case.?insensitiv|ignor\w+ (the |letter )?case|regardless of case|any case|without regard to case`)
	widening   = lazy.Regexp(`(?i)^\W*(whether to )?(also|include|exclude|show|hide)`)
)

// split is a filter with one instance on each side of it.
type split struct {
	// match and other are the changes that make the instances, and filter the one that tells them apart.
	match, other, filter jsonvalue.Value
	// every checks all items, where the filter's value must be theirs exactly.
	every []Step
}

// settable finds the field of the creating request that a listed field comes from.
// An ID of unknown things is not: a made-up one might be someone's.
func (o *operation) settable(name string) (node, bool) {
	maker := o.lists.create
	field, found := maker.fieldCalled(name)
	return field, found && (field.required && o.lists.keyPath() != name || maker.sampler.MaySend(field.name, field.flat))
}

func (o *operation) fieldCalled(field string) (node, bool) {
	fields := o.fields()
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
	var bounds []rangeEnd
	for _, n := range o.roots() {
		if n.input[0] != "query" || o.paging.Has(n.parameter) || widening.MatchString(n.flat.Description) {
			continue
		}
		key := cmp.Or(strings.TrimPrefix(apishape.Key(n.name), "filter"), "filter")
		field := ""
		for _, name := range []string{key, key + "s", key + "id", english.Singular(key), "is" + key, strings.TrimPrefix(key, "is")} {
			field = cmp.Or(field, o.fieldNamed(o.item, name))
		}
		for _, name := range []string{key, key + "s"} { // A list may show less than it filters by.
			field = cmp.Or(field, o.fieldNamed(o.lists.create.sentEntity, name))
		}
		words := apishape.Words(n.name)
		switch ranged := fromWords.Any(words) != untilWords.Any(words); {
		case field == "" && ranged:
			bounds = append(bounds, o.checkRange(n, words)...)
		case field == "" && searchNames[key], field != "" && o.listedField(field).Kind() == "string" && n.flat.Kind() == "string" && substring.MatchString(n.flat.Description):
			o.checkSearch(n, field)
		case field != "" && !ranged && !apisample.Lower.Any(words) && !apisample.Upper.Any(words):
			if s, found := o.checkEquality(n, field); found {
				splits = append(splits, s)
			}
		}
	}
	o.checkBothEnds(bounds)
	if size, valid := o.paged(o.paging.Size, 1); valid && len(splits) > 0 {
		s := splits[0]
		o.checkListing("a filter applies before the page is cut", do(o.listed("first", s.other), o.listed("match", s.match), o.listed("other", s.other)), merged(s.filter, size), pageSize(1))
		if o.paging.Offset != nil || o.paging.Page != nil || o.paging.Cursor != nil {
			size, _ = o.paged(o.paging.Size, 2)
			o.checkListing("a filter holds on later pages",
				do(o.listed("first", s.match), o.listed("second", s.match), o.listed("other", s.other), o.listed("third", s.match), o.listed("match", s.match)),
				merged(s.filter, size), append(do(then(apistep.Includes, "first"), then(apistep.Includes, "match"), then(apistep.Omits, "other")), s.every...)...)
		}
	}
	if len(splits) > 1 {
		a, b := splits[0], splits[1]
		o.checkListing("two filters both apply",
			do(o.listed("match", merged(a.match, b.match)), o.listed("first", merged(a.match, b.other)), o.listed("second", merged(a.other, b.match))),
			merged(a.filter, b.filter), then(apistep.Includes, "match"), then(apistep.Omits, "first"), then(apistep.Omits, "second"))
	}
}

// listedField gives the schema of a field as the list shows it, or else as it is created.
func (o *operation) listedField(name string) *apischema.Flat {
	return cmp.Or(o.set.At(o.item, name), o.set.At(o.lists.create.sentEntity, name), &apischema.Flat{})
}

// asked gives a value in the form that the parameter takes, if it takes it.
func (o *operation) asked(n node, value jsonvalue.Value) (jsonvalue.Value, bool) {
	if n.flat.Kind() == "array" {
		value = jsonvalue.ListOf(value)
	}
	return changes(n.label, value), o.isValid(n.holding(value))
}

func (o *operation) checkEquality(n node, name string) (first split, found bool) {
	listedField := o.listedField(name)
	path, things := jsonvalue.JoinPath([]string{name}), english.Plural(o.lists.noun)
	exact := o.set.At(o.item, name) != nil && listedField.Kind() != "array" && (listedField.Kind() != "string" || listedField.Values != nil || apishape.IDWords.Ends(name))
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
			s.every = do(then(apistep.Every, path, spell(wanted)))
			expected = append(expected, s.every...)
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
		if i == 0 {
			o.checkNearMatches(n, field, values, s)
		}
		if !found && !placeholder.IsRandom(value) && !o.lists.create.isUnique(field.name, field.flat) {
			first, found = s, true
		}
	}
	return first, found
}

var (
	exactly = lazy.Regexp(`(?i)\bexact`)
	allOf   = lazy.Regexp(`(?i)\b(all|every|and)\b`)
)

// checkNearMatches tries a filter with two values, and on a text that only starts like its value.
func (o *operation) checkNearMatches(n node, field node, values []jsonvalue.Value, s split) {
	things, value := english.Plural(o.lists.noun), values[0]
	if n.flat.Kind() == "array" && len(values) == 3 && value.IsScalar() && !placeholder.IsRandom(value) && !allOf.MatchString(n.flat.Description) {
		if two := jsonvalue.ListOf(values[:2]...); o.isValid(n.holding(two)) {
			o.checkListing(quote(n.label)+" keeps the "+things+" that match either value",
				do(o.listed("first", s.match), o.listed("second", changes(field.label, values[1])), o.listed("other", changes(field.label, values[2]))),
				changes(n.label, two), then(apistep.Includes, "first"), then(apistep.Includes, "second"), then(apistep.Omits, "other"))
		}
	}
	longer := value.MapStrings(func(text string) jsonvalue.Value { return jsonvalue.Text(text + "s") })
	if (value.Kind == jsonvalue.List || exactly.MatchString(n.flat.Description)) && !strings.Contains(value.Compact(), "${") && !longer.Equal(value) && o.lists.create.isValid(field.holding(longer)) {
		o.checkListing(quote(n.label)+" does not match a part", do(o.listed("other", changes(field.label, longer))), s.filter, then(apistep.Omits, "other"))
	}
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
	if two := jsonvalue.ListOf(placeholder.Reference("first", name), placeholder.Reference("second", name)); n.flat.Kind() == "array" && slices.Equal(o.lists.key, []string{name}) && o.isValid(n.holding(two)) {
		none := jsonvalue.Value{}
		o.checkListing(quote(n.label)+" keeps each that it names", do(o.listed("first", none), o.listed("second", none), o.listed("other", none)),
			changes(n.label, two), then(apistep.Includes, "first"), then(apistep.Includes, "second"), then(apistep.Omits, "other"))
	}
	values := o.set.At(o.item, name).Values
	if n.flat.Kind() == "boolean" {
		values = []jsonvalue.Value{jsonvalue.Bool(true), jsonvalue.Bool(false)}
	}
	for _, value := range capped(o.designer, values, mostFilters, n.position, "the lists filtered by "+o.where(n)) {
		if filter, valid := o.asked(n, placeholder.Escape(value)); valid && value.Kind != jsonvalue.Null {
			o.checkListing(quote(n.label)+" keeps only the "+english.Plural(o.lists.noun)+" that match "+spell(value), setUp, filter,
				then(apistep.Every, jsonvalue.JoinPath([]string{name}), spell(placeholder.Escape(value))))
		}
	}
}

func (o *operation) checkSearch(n node, name string) {
	var searched []node
	for _, field := range o.lists.create.fields() {
		if apisample.IsProse(field.name, field.flat) && (field.name == name || name == "" && mentions(n.flat.Description, field.name)) {
			searched = append(searched, field)
		}
	}
	for _, usual := range []string{"title", "name", "full_name", "fullName"} {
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
