package apidesign

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// Limit is a bound that only a field's description states.
type Limit struct {
	Input, Op, Unit string
	Value           float64
	// Words are the description.
	Words string
}

var (
	mustWords = apishape.Of("must cannot not never only")
	// limitCues spare the analyser the many descriptions that hold a number and no limit.
	limitCues = apishape.Of("max maximum min minimum most least up between exceed than limit limited from range within long longer to")
	// hedges mark a sentence whose number is no rule of validity for every request.
	hedges       = apishape.Of("if when unless otherwise truncated truncate clamped capped ignored rounded recommended recommend typically usually example returns returned each per total combined treated decimal decimals digit digits precision")
	sentenceEnds = lazy.Regexp(`[.;!]\s+|\n|[(),]\s*(?:and )?(?:the )?(?i:default)[^.;)]*`)
	characters   = apishape.Of("character characters char chars letters")
)

// assumeLimits adds the limits in a field's description to those of its schema.
func assumeLimits(f *apischema.Flat) {
	kind := f.Kind()
	if f.Values != nil || kind != "string" && kind != "array" && !f.IsNumeric() || !strings.ContainsAny(f.Description, "0123456789") {
		return
	}
	for _, text := range sentenceEnds.Split(f.Description[:min(len(f.Description), 600)], -1) {
		if !strings.ContainsAny(text, "0123456789") {
			continue
		}
		if words := apishape.Words(text); !limitCues.Any(words) && !characters.Any(words) || hedges.Any(words) || !utf8.ValidString(text) || !sentence.Readable(text) {
			continue
		}
		for _, limit := range sentence.Limits(strings.NewReplacer("`", "", "*", "").Replace(text)) {
			if !limit.Outside && measures(f, limit) {
				assume(f, limit.Bounds)
			}
		}
	}
}

// measures tells whether a limit is in the unit that the field's own bounds would have.
func measures(f *apischema.Flat, limit sentence.Limit) bool {
	switch inCharacters := characters.In(limit.Unit); f.Kind() {
	case "string":
		return inCharacters
	case "array":
		return !inCharacters && (limit.Dimension == sentence.Count || limit.Dimension == sentence.Plain)
	default:
		// "Seconds, at most 2 hours" would need a conversion that the prose rarely allows.
		return limit.Dimension == sentence.Plain || limit.Dimension == sentence.Count && !inCharacters || limit.Dimension == sentence.Percent ||
			limit.Unit != "" && mentions(strings.Replace(f.Description, limit.Words, "", 1), limit.Unit)
	}
}

// assume tightens the open ends of a schema, unless an example or the default says otherwise.
func assume(f *apischema.Flat, bounds []sentence.Bound) {
	shown := f.Examples
	if f.Default != nil {
		shown = append(slices.Clip(shown), *f.Default)
	}
	for _, bound := range bounds {
		if slices.ContainsFunc(shown, func(value parse.Value) bool { return !bound.Admits(sizeOf(jsonvalue.From(value))) }) {
			return
		}
	}
	for _, bound := range bounds {
		lower, upper := bound.Op != "<" && bound.Op != "<=", !bound.IsLower()
		if f.IsNumeric() {
			assumeNumber(f, &parse.Bound{Value: bound.Value, Exclusive: len(bound.Op) == 1}, lower && !upper, upper && !lower)
			continue
		}
		count, size := &f.Length, bound.Value
		if f.Kind() == "array" {
			count = &f.ItemCount
		}
		if size += map[string]float64{"<": -1, ">": 1}[bound.Op]; size != math.Trunc(size) || size < 1 || size > math.MaxInt32 {
			continue
		}
		if lower && count.Min == 0 && (count.Max == nil || int(size) <= *count.Max) {
			count.Min, f.AssumedMin = int(size), true
		}
		if upper && count.Max == nil && int(size) >= count.Min {
			count.Max, f.AssumedMax = new(int(size)), true
		}
	}
}

func assumeNumber(f *apischema.Flat, bound *parse.Bound, lower, upper bool) {
	if lower && f.Minimum == nil && (f.Maximum == nil || bound.Value < f.Maximum.Value) {
		f.Minimum, f.AssumedMin = bound, true
	}
	if upper && f.Maximum == nil && (f.Minimum == nil || bound.Value > f.Minimum.Value) {
		f.Maximum, f.AssumedMax = bound, true
	}
}

func sizeOf(value jsonvalue.Value) float64 {
	if value.Kind == jsonvalue.Number {
		return value.Float()
	}
	return float64(utf8.RuneCountInString(value.Text) + len(value.Items))
}

// withOwnProse gives parameters whose schemas hold their descriptions and examples,
// so that those are read as a field's are.
func withOwnProse(parameters []parse.Parameter) []parse.Parameter {
	parameters = slices.Clone(parameters)
	for i, p := range parameters {
		if p.Description != "" {
			parameters[i].Schema = &parse.Schema{Description: p.Description, Examples: p.Examples, AllOf: []*parse.Schema{p.Schema}}
		}
	}
	return parameters
}

func (o *operation) noteLimits(n node) {
	f := n.flat
	note := func(op string, bound *parse.Bound, size int) {
		limit := Limit{Input: n.label, Op: op + "=", Value: float64(size), Words: f.Description, Unit: map[string]string{"string": "characters", "array": "items"}[f.Kind()]}
		if f.IsNumeric() {
			if limit.Value = bound.Value; bound.Exclusive {
				limit.Op = op
			}
		}
		o.feature.Limits = append(o.feature.Limits, limit)
	}
	count := f.Length
	if f.Kind() == "array" {
		count = f.ItemCount
	}
	if f.AssumedMin {
		note(">", f.Minimum, count.Min)
	}
	if most := count.Max; f.AssumedMax && most != nil {
		note("<", nil, *most)
	} else if f.AssumedMax {
		note("<", f.Maximum, 0)
	}
}
