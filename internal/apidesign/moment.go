package apidesign

import (
	"math/big"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

var (
	orderWords = lazy.Regexp(`(?i)\b(after|before|later|earlier|precede|follow)`)
	mayBeEqual = lazy.Regexp(`(?i)on or (after|before)|at or (after|before)|(not|no|never|cannot) (be |lie |come )?(before|after|earlier|later|precede)|same (day|time)`)
	horizon    = lazy.Regexp(`(?i)\d|within|ahead`)
)

// probeMoment tries the dates that calendars and time zones get wrong, and those that the prose rules out.
func (o *operation) probeMoment(n node) {
	format := apisample.MomentFormat(n.name, n.flat)
	usual, found := o.current(n)
	if format == "" || !found || !isMoment(usual) {
		return
	}
	if format == "date-time" {
		o.accept(n, probe{name: "in another time zone", values: jsonvalue.Texts(shifted(usual, "@+05:30"))})
	}
	if n.parameter != nil {
		return
	}
	start := map[string]string{"date": "today", "date-time": "now"}[format]
	if tense := apisample.TenseOf(n.flat); tense != apisample.AnyTime && mustWords.In(n.flat.Description) {
		side := map[apisample.Tense][2]string{apisample.Past: {"future", "+2d"}, apisample.Future: {"past", "-2d"}}[tense]
		o.addRow(n, probe{name: "in the " + side[0], outcome: Refused, assumed: true}, jsonvalue.Text("${"+start+side[1]+"}"))
	}
	if format == "date" && !horizon.MatchString(n.flat.Description) && o.role != patches {
		o.probeCalendar(n, usual)
	}
	o.probeOrder(n)
}

// isMoment tells whether a value is relative to the run, and so can be [shifted].
func isMoment(value jsonvalue.Value) bool {
	return (strings.HasPrefix(value.Text, "${now") || strings.HasPrefix(value.Text, "${today")) && placeholder.Resources(value) == nil
}

// shifted adds to what a placeholder for a moment says.
func shifted(moment jsonvalue.Value, by string) string {
	return strings.TrimSuffix(moment.Text, "}") + by + "}"
}

func (o *operation) probeCalendar(n node, usual jsonvalue.Value) {
	leapDay := map[bool]string{true: "${leap-4y}", false: "${leap}"}[strings.HasPrefix(usual.Text, "${today-")]
	if apisample.IsBirth(n.name) {
		leapDay = "1988-02-29"
		o.accept(n, probe{name: "before 1970", values: jsonvalue.Texts("1956-07-09"), assumed: true})
	}
	other, upper, paired := o.pairOf(n)
	switch {
	case upper && o.hasStart(n), paired && apisample.IsBirth(n.name):
		return
	case paired:
		other.Value = jsonvalue.Text(shifted(jsonvalue.Text(leapDay), "+2d"))
		end := append(slices.Clone(n.input[:len(n.input)-1]), other.Name)
		if n.request = n.request.With(end, other.Value); n.anchor == nil {
			n.anchor = end
		}
	}
	o.accept(n, probe{name: "on a leap day", values: jsonvalue.Texts(leapDay), assumed: true})
}

func (o *operation) hasStart(n node) bool {
	_, _, found := o.withStart(n)
	return found
}

// withEnd gives the start of a range in a request that also holds its end, since a
// server's own default for that may lie before it.
func (o *operation) withEnd(n node) node {
	if len(n.siblings) == 0 || !apisample.Lower.In(n.name) || o.role == patches || apisample.MomentFormat(n.name, n.flat) == "" {
		return n
	}
	if _, _, paired := o.pairOf(n); paired {
		return n
	}
	for _, sibling := range n.siblings {
		if !apisample.Upper.In(sibling.Name) {
			continue
		}
		withBoth, input := n, append(slices.Clone(n.input[:len(n.input)-1]), sibling.Name)
		value, found := o.sampler.Value(o.set.Flat(sibling.Schema), apisample.Wish{Name: sibling.Name})
		if withBoth.request = n.request.With(input, value); n.anchor == nil {
			withBoth.anchor = input
		}
		if _, _, paired := o.pairOf(withBoth); found && paired && o.isValid(withBoth) {
			return withBoth
		}
	}
	return n
}

// withStart gives the end of a range in a request that also holds its start.
func (o *operation) withStart(n node) (withBoth node, start jsonvalue.Field, found bool) {
	start, upper, found := o.pairOf(n)
	if found || !upper || n.anchor != nil {
		return n, start, found && upper
	}
	siblings := o.fields()
	if n.parameter != nil {
		siblings = o.roots()
	}
	for _, sibling := range siblings {
		if value, valid := o.sampler.Value(sibling.flat, sibling.wish()); valid && apisample.Lower.In(sibling.name) {
			withBoth = n
			withBoth.request, withBoth.anchor = n.request.With(sibling.input, value), sibling.input
			if start, _, found = o.pairOf(withBoth); found {
				return withBoth, start, true
			}
		}
	}
	return n, start, false
}

// probeOrder ends a range before it starts, and where it starts.
func (o *operation) probeOrder(n node) {
	both, start, found := o.withStart(n)
	if !found || !isMoment(start.Value) {
		return
	}
	earlier, name := jsonvalue.Text(shifted(start.Value, "-1d")), "before "+quote(start.Name)
	stated := n.flat.Description
	for _, text := range []string{o.sentEntity.Description, o.Description, o.says("400"), o.says("422")} {
		if mentions(text, start.Name) {
			stated += " " + text
		}
	}
	if !orderWords.MatchString(stated) {
		o.tryAnyway(both, name, earlier)
		return
	}
	o.addRow(both, probe{name: name, outcome: Refused, assumed: true}, earlier)
	if mayBeEqual.MatchString(stated) {
		o.accept(both, probe{name: "equal to " + quote(start.Name), values: one(start.Value), assumed: true})
	}
	if t := o.target; o.role == patches && o.Method != "PUT" && t.create != nil && both.anchor != nil && t.create.set.At(t.create.sentEntity, start.Name) != nil {
		stored := changes(o.label(both.anchor), start.Value)
		o.behave(n.title()+" before the stored "+quote(start.Name)+" is refused", Refused, do(exists(t, t.name, stored), when(apistep.SendWith, n.label, spell(earlier))), o.refused)
	}
}

// probeBackwardFilter asks for a range that holds nothing.
func (o *operation) probeBackwardFilter(n node) {
	both, start, found := o.withStart(n)
	switch number := start.Value.Rat(); {
	case !found:
	case number != nil:
		o.tryAnyway(both, "below "+quote(start.Name), jsonvalue.Decimal(number.Sub(number, big.NewRat(1, 1))))
	case isMoment(start.Value):
		o.tryAnyway(both, "before "+quote(start.Name), jsonvalue.Text(shifted(start.Value, "-1d")))
	}
}
