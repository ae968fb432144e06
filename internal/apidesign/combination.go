package apidesign

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/qagen/qagen/coverage/covering"
	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/parse"
)

// factor is an input with a few values. An optional one has one level more, at which it is left out.
type factor struct {
	node
	values []jsonvalue.Value
}

const (
	mostOptionalFactors = 16
	// An optional input's values are each probed alone, so a few stand for them in combinations.
	mostOptionalLevels = 4
	mostLevels         = 12
	// A description with more operations gets a short search for small arrays, or it would take minutes.
	fewOperations = 20
)

func (o *operation) factors() []factor {
	var factors []factor
	optional := 0
	for _, n := range append(o.roots(), o.fields()...) {
		if len(n.input) == 1 || n.parameter != nil && isConditional(n.parameter) || !o.sampler.MaySend(n.name, n.flat) {
			continue
		}
		if _, link := o.link(n.name, n.flat); !o.mayAccept(n) && (link != apisample.Linked || n.required || o.valid.Has(n.input...)) {
			continue
		}
		f := factor{n, o.levels(n)}
		switch {
		case len(f.values) == 0 || len(f.values) == 1 && n.required:
		case !n.required && optional == o.limit(mostOptionalFactors):
			o.leave(gapCapped, n.position, fmt.Sprintf("the combinations of %s beyond %d optional inputs", o, optional))
		default:
			if factors = append(factors, f); !n.required {
				optional++
			}
		}
	}
	return factors
}

func (o *operation) levels(n node) []jsonvalue.Value {
	var values []jsonvalue.Value
	for _, value := range n.flat.Values {
		values = append(values, placeholder.Escape(value))
	}
	switch {
	case values != nil:
	case n.flat.Kind() == "boolean":
		values = []jsonvalue.Value{jsonvalue.Bool(true), jsonvalue.Bool(false)}
	case !n.required:
		if value, found := o.current(n); found {
			values = one(value)
		}
	}
	values = slices.DeleteFunc(values, func(value jsonvalue.Value) bool {
		return value.Kind == jsonvalue.Null || !o.sendable(n, value) || !o.isSure(n, value)
	})
	most := o.limit(mostLevels)
	if !n.required {
		most = o.limit(mostOptionalLevels)
	}
	if len(values) > most {
		o.leave(gapCapped, n.position, fmt.Sprintf("the combinations of %s beyond its first %d values", o.where(n), most))
	}
	return values[:min(len(values), most)]
}

// checkCombinations covers each pair, or more, of optional and enumerated inputs.
func (o *operation) checkCombinations(ctx context.Context) error {
	factors := o.factors()
	if len(factors) < 2 {
		return nil
	}
	model := covering.Model{Strength: o.Strength, Brief: len(o.all) > fewOperations}
	start, leaving := o.valid, []Step(nil)
	for _, f := range factors {
		levels := len(f.values)
		if !f.required {
			if levels++; start.Has(f.input...) {
				start, leaving = start.Without(f.input), append(leaving, given(apistep.LeaveOut, f.label))
			}
		}
		model.Levels = append(model.Levels, levels)
	}
	array, err := covering.Build(ctx, model)
	for errors.Is(err, covering.ErrTooLarge) && model.Strength > 2 {
		model.Strength--
		o.leave(gapCapped, o.position, fmt.Sprintf("the combinations of %s at strength %d", o, o.Strength))
		array, err = covering.Build(ctx, model)
	}
	if errors.Is(err, covering.ErrTooLarge) {
		o.leave(gapCapped, o.position, "the combinations of "+o.String())
		return nil
	}
	steps := slices.Concat(leaving, do(when(apistep.SendChanged, "<inputs>")), o.accepted)
	for i, row := range array.Rows {
		request, changed, values := start, jsonvalue.ObjectOf(), map[string]parse.Value{}
		for column, f := range factors {
			if level := row[column]; level < len(f.values) {
				request, values[f.label] = request.With(f.input, f.values[level]), f.values[level].Public()
				changed.Fields = append(changed.Fields, jsonvalue.Field{Name: f.label, Value: f.values[level]})
			}
		}
		body, _ := request.Get(append([]string{apishape.InBody}, o.sentAt...)...)
		switch {
		case o.body != nil && len(o.violations(request, apishape.Input{apishape.InBody}, placeholder.Mixed)) > 0:
			o.leave(gapRule, o.position, "each combination in "+o.String())
		case len(changed.Fields) == 0 && len(body.Fields) == 0: // The valid request, or the empty body, has a check of its own.
		default:
			o.add(Check{
				Name: "Combination <n> of the inputs is accepted", About: "combinations", Technique: Pairwise, Steps: steps, Values: values,
				Blanks: []Datum{blank("n", strconv.Itoa(i+1)), blank("inputs", spell(changed))},
			})
		}
	}
	return err
}
