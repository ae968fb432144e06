package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// probe checks the rules of one input, without those of its parts.
func (o *operation) probe(n node) {
	o.noteUnread(n)
	if n.input[0] == "path" && !apishape.IsSafe(o.Operation) {
		o.probeWrittenPath(n)
		return
	}
	if n.required && n.input[0] != "path" && (!o.IsGraphQL() || len(n.input) > 1) {
		o.checkMissing(n)
	}
	if len(n.input) == 1 && (o.IsGraphQL() || o.encoding == apishape.Raw) {
		return
	}
	n = o.withEnd(n)
	o.probeTypical(n)
	o.probeRules(n)
	o.probeTypes(n)
	o.probeReference(n)
	if n.parameter != nil {
		o.probeBackwardFilter(n)
	}
}

func (o *operation) noteUnread(n node) {
	for _, keyword := range n.flat.Unread {
		o.leave(gapUnread, n.position, keyword+" at "+o.where(n))
	}
	if slices.ContainsFunc(n.flat.Patterns, func(pattern string) bool { return o.set.Pattern(pattern) == nil }) {
		o.leave(gapPattern, n.position, o.where(n))
	}
	o.noteLimits(n)
}

// probeWrittenPath sends only what can be nobody's ID.
func (o *operation) probeWrittenPath(n node) {
	if n.flat.IsNumeric() || n.flat.Format == "uuid" {
		o.try(n, probe{name: "that is malformed", values: jsonvalue.Texts("not-an-id"), outcome: Refused})
	}
}

func (o *operation) checkMissing(n node) {
	if broken := o.violations(n.request.Without(n.input), n.input, placeholder.Mixed); len(broken) != 1 {
		return
	}
	expected := o.refused
	if len(n.input) == 1 { // With no body there is no content type either.
		expected = o.refusal(apistep.ClientError, o.withRefusals("415")...)
	}
	title := strings.Replace(n.title(), "The body", "a body", 1)
	o.add(Check{
		Name: "A request without " + title + " is refused", About: n.label, Technique: Partition, Outcome: Refused, Position: n.position,
		Steps: slices.Concat(o.setUp(n), []Step{when(apistep.SendWithout, n.label)}, expected),
	})
}

// withRefusals adds a status to the usual ones, unless none of those is declared.
func (o *operation) withRefusals(status string) []string {
	if !o.declares("400") && !o.declares("422") {
		return nil
	}
	return slices.Sorted(slices.Values([]string{"400", "422", status}))
}

// probeTypical sends an optional input once with a usual value.
func (o *operation) probeTypical(n node) {
	if n.request.Has(n.input...) || n.flat.Values != nil || n.flat.Kind() == "boolean" || o.set.Branches(n.flat) != nil {
		return
	}
	_, link := o.link(n.name, n.flat)
	switch value, found := o.sampler.Value(n.flat, n.wish()); {
	case n.parameter != nil && n.parameter == o.paging.Cursor:
		o.try(n, probe{name: "that is made up", values: jsonvalue.Texts("no-such-cursor"), outcome: Handled})
	case link == apisample.Dangling:
		o.leave(gapReference, n.position, o.where(n))
	case !o.sampler.MaySend(n.name, n.flat):
	case !found || !o.try(n, probe{name: "with a usual value", values: one(value)}):
		o.leave(gapValue, n.position, o.where(n))
	}
}

// probeReference names something that does not exist, where the input must name something that does.
func (o *operation) probeReference(n node) {
	value, link := o.link(n.name, n.flat)
	if link == apisample.Dangling && n.required && n.input[0] != "path" && !o.IsGraphQL() && apishape.Key(n.name) != "id" {
		o.leave(gapReference, n.position, o.where(n))
	}
	if link != apisample.Linked || needsAllowedAddress(n.flat) || n.parameter != nil || apishape.IsSafe(o.Operation) || o.onlyAsks() || o.IsGraphQL() && o.creates == nil && o.role != patches {
		return
	}
	unknown, found := o.madeUp(n)
	if o.target != nil && slices.Contains(placeholder.Resources(value), o.target.name) || o.isSentWhole(n, value) || !found || !o.isValid(n.holding(unknown)) {
		return
	}
	o.add(Check{
		Name: n.title() + " of something that does not exist is refused", About: n.label, Technique: State, Outcome: Refused, Assumed: true, Position: n.position,
		Steps: slices.Concat(o.setUp(n), []Step{when(apistep.SendWith, n.label, spell(unknown))}, o.refusal(apistep.ClientError), o.nothingCreated(n.label)),
	})
}

// madeUp gives a well-formed ID that nothing has.
func (o *operation) madeUp(n node) (jsonvalue.Value, bool) {
	f := n.flat
	candidates := jsonvalue.Texts("${uuid}")
	switch {
	case f.IsNumeric():
		candidates = []jsonvalue.Value{jsonvalue.Int(999_999_999)}
		if f.Maximum != nil {
			inside, _ := apisample.Edge(f, f.Maximum, true)
			candidates = append(candidates, jsonvalue.Decimal(inside))
		}
	case f.Format == "graphql-id":
		candidates = jsonvalue.Texts("999999999")
	case f.Format != "uuid":
		sampler := apisample.Sampler{
			Set: o.set, Noun: "name", Link: unlinked, Unique: alwaysUnique,
		}
		if value, found := sampler.Value(f, n.wish()); found && strings.Contains(value.Text, "${") && !strings.Contains(value.Text, " ") {
			candidates = one(value)
		} else {
			candidates = append(jsonvalue.Texts("${unique}"), apisample.OfLength(f, "", max(f.Length.Min, 1))...)
		}
	}
	at := slices.IndexFunc(candidates, func(value jsonvalue.Value) bool { return o.sampler.Fits(f, value) })
	if at < 0 {
		return jsonvalue.Value{}, false
	}
	return candidates[at], true
}
