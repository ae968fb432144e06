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
	"github.com/qagen/qagen/parse"
)

// probe is one value to try for an input.
type probe struct {
	// name follows the input's in a scenario's name: "at the minimum".
	name string
	// values are ways to make the probe, of which the first that is what it claims is taken.
	values    []jsonvalue.Value
	outcome   Outcome
	technique Technique
	// rule is the one that a refused value breaks. Where it is empty, any single one will do.
	rule          string
	number        *float64
	assumed, deep bool
	// kept asks that a value which may be refused is stored whole if it is not.
	kept bool
	tags []string
}

func one(value jsonvalue.Value) []jsonvalue.Value { return []jsonvalue.Value{value} }

func (o *operation) isValid(n node) bool {
	return len(o.violations(n.request, n.input, placeholder.Mixed)) == 0
}

// proves tells whether a request is what a probe claims, however its placeholders are filled in.
func (o *operation) proves(n node, p probe, value jsonvalue.Value) bool {
	request := n.request.With(n.input, value)
	return !slices.ContainsFunc(apisample.Draws(n.flat, value), func(draw placeholder.Draw) bool {
		broken := o.violations(request, n.input, draw)
		if p.outcome != Refused {
			return len(broken) > 0
		}
		return len(broken) != 1 || p.rule != "" && broken[0].Rule != p.rule
	})
}

// longestInURL keeps a probe from meeting a server's limit on the request line instead.
const longestInURL = 2100

func (o *operation) travelsAsText(n node) bool {
	if n.parameter != nil {
		return n.parameter.Style != "json"
	}
	return o.encoding != apishape.JSON
}

// sendable tells whether a value arrives as itself where the input travels.
func (o *operation) sendable(n node, value jsonvalue.Value) bool {
	if !o.travelsAsText(n) {
		return true
	}
	sent := placeholder.Rehearse(value, placeholder.Mixed)
	text := sent.Plain()
	switch {
	case sent.Kind == jsonvalue.Null, !sent.IsScalar() && sent.Kind != jsonvalue.Unknown && len(sent.Items)+len(sent.Fields) == 0:
		return false
	case text == "": // Frameworks take an empty field for a missing one.
		return n.required && (n.parameter == nil || n.parameter.In == "query" && !n.parameter.AllowEmpty)
	case n.parameter == nil:
		return o.encoding != apishape.Multipart || !strings.ContainsAny(text, "\r\n")
	case len(text) > longestInURL:
		return false
	case n.parameter.In == "header" || n.parameter.In == "cookie":
		return strings.TrimSpace(text) == text && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	case n.parameter.In == "path":
		return !strings.ContainsAny(text, "/\n\x00") && strings.Trim(text, ". ") != ""
	}
	return true
}

// try adds a probe as a row of its input's outline, and tells whether it could be made.
func (o *operation) try(n node, p probe) bool {
	at := slices.IndexFunc(p.values, func(value jsonvalue.Value) bool { return o.sendable(n, value) && o.proves(n, p, value) })
	if at < 0 {
		return false
	}
	value := p.values[at]
	if p.outcome == Accepted && (!o.isSure(n, value) || o.crossesItsPair(n, value)) {
		p.outcome = Handled
	}
	o.addRow(n, p, value)
	return true
}

func (o *operation) addRow(n node, p probe, value jsonvalue.Value) {
	verdict, expected := "accepted", o.accepted
	switch r := o.written(); {
	case p.outcome == Refused && n.input[0] == "path":
		verdict, expected = "refused", o.pathRefusal()
	case p.outcome == Refused && n.parameter == nil && o.declares("413") && (p.rule == "maxItems" || p.rule == "maxLength"):
		verdict, expected = "refused", o.refusal(apistep.ClientError, o.withRefusals("413")...)
	case p.outcome == Refused:
		verdict, expected = "refused", o.refused
	case p.outcome == Handled && p.kept && r != nil && n.parameter == nil:
		verdict, expected = "refused or kept", append(slices.Clip(o.handled), then(apistep.StoredIfAccepted, r.name))
	case p.outcome == Handled:
		verdict, expected = "handled", o.handled
	}
	o.add(Check{
		Name: n.title() + " <case> is " + verdict, About: n.label, Technique: cmp.Or(p.technique, Partition), Outcome: p.outcome,
		Steps:  slices.Concat(o.setUp(n), []Step{when(apistep.SendWith, n.label, "<value>")}, expected),
		Blanks: []Datum{blank("case", p.name), blank("value", spell(value))},
		Values: map[string]parse.Value{n.label: value.Public()},
		Tags:   p.tags, Assumed: p.assumed, Deep: p.deep, Probe: p.number, Position: n.position,
	})
}

// addScenario adds a refused or a handled request that is no row of an outline.
func (o *operation) addScenario(n node, subject string, outcome Outcome, send Step) {
	verdict, expected := " is refused", o.refused
	if outcome == Handled {
		verdict, expected = " is handled", o.handled
	}
	o.add(Check{
		Name: subject + verdict, About: n.label, Technique: Partition, Outcome: outcome, Position: n.position,
		Steps: slices.Concat(o.setUp(n), []Step{send}, expected),
	})
}

// pathRefusal also allows "not found": a router may turn a malformed ID down itself.
func (o *operation) pathRefusal() []Step {
	if !o.declares("400") && !o.declares("422") {
		return []Step{then(apistep.Status, apistep.ClientError), matches}
	}
	statuses := slices.DeleteFunc([]string{"400", "404", "422"}, func(status string) bool { return status != "404" && !o.declares(status) })
	return []Step{then(apistep.Status, strings.Join(statuses, " or ")), matches}
}

func (o *operation) setUp(n node) []Step {
	if n.anchor == nil {
		return nil
	}
	value, _ := n.request.Get(n.anchor...)
	if usual, found := o.valid.Get(n.anchor...); found && usual.Equal(value) {
		return nil
	}
	return []Step{given(apistep.Set, o.label(n.anchor), spell(value))}
}

// mayAccept tells whether a value of our own choice can make a request that succeeds.
func (o *operation) mayAccept(n node) bool {
	item := n.flat
	if item.Kind() == "array" {
		item = o.set.Flat(item.Items)
	}
	_, bound := o.bound[n.name]
	_, link := o.link(n.name, item)
	if apishape.Key(n.name) == "id" && o.writesID(n) { // A create may be an update in disguise.
		return false
	}
	inPath := n.input[0] == "path" && (bound || !apishape.IsSafe(o.Operation))
	return !inPath && (link == apisample.Free || link == apisample.Linked && item != n.flat) && (n.parameter == nil || n.parameter != o.paging.Cursor)
}

var searchNames = apishape.Of("q query search searchterm searchtext term keyword keywords text")

// isSure tells whether a valid value must be accepted. The text of a parameter often
// has a syntax that no schema states, as that of a filter or a cursor does.
func (o *operation) isSure(n node, value jsonvalue.Value) bool {
	f := n.flat
	if f.Kind() == "array" {
		f = o.set.Flat(f.Items)
	}
	if _, link := o.link(n.name, f); link == apisample.Linked || n.parameter == nil {
		return o.sampler.Knows(f)
	}
	if n.parameter == o.paging.Page && value.Float() > 1 { // Some frameworks refuse a page past the last.
		return false
	}
	shown := slices.ContainsFunc(slices.Concat(n.examples, n.flat.Examples), func(example parse.Value) bool { return value.Equal(jsonvalue.From(example)) })
	described := f.Kind() != "string" && f.Kind() != "" && f.Kind() != "object" || f.Values != nil || len(f.Patterns) > 0 || f.Format != "" || f.Length.Max != nil
	return o.sampler.Knows(f) && (shown || described || searchNames[apishape.Key(n.name)] || o.fieldNamed(o.item, apishape.Key(n.name)) != "" || o.fieldNamed(o.item, apishape.Key(n.name)+"s") != "")
}

// pairOf finds the other end of a range such as minPrice and maxPrice, in the request.
func (o *operation) pairOf(n node) (other jsonvalue.Field, upper, found bool) {
	upper = apisample.Upper.In(n.name)
	if len(n.input) < 2 || upper == apisample.Lower.In(n.name) {
		return other, upper, false
	}
	stem := func(name string) string {
		return strings.Join(slices.DeleteFunc(apishape.Words(name), func(word string) bool { return apisample.Lower[word] || apisample.Upper[word] }), "")
	}
	siblings, _ := n.request.Get(n.input[:len(n.input)-1]...)
	for _, sibling := range siblings.Fields {
		if sibling.Name != n.name && stem(sibling.Name) == stem(n.name) && apisample.Lower.In(sibling.Name) == upper && apisample.Upper.In(sibling.Name) != upper {
			return sibling, upper, true
		}
	}
	return other, upper, false
}

func (o *operation) crossesItsPair(n node, value jsonvalue.Value) bool {
	if value.Kind != jsonvalue.Number {
		return false
	}
	if o.isTied(n) {
		return true
	}
	other, upper, found := o.pairOf(n)
	return found && other.Value.Kind == jsonvalue.Number && (value.Float() == other.Value.Float() || value.Float() < other.Value.Float() == upper)
}
