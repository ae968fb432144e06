package apidesign

import (
	"math"
	"math/big"
	"slices"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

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
		if o.writesID(n) && f.Minimum == nil {
			continue
		}
		if !tried(float64(number)) && (o.writesID(n) || !o.try(n, p)) || number < 0 && f.Minimum != nil && f.Minimum.Value > 0 && f.Minimum.Value <= 1 {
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
