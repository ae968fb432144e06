package apischema

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// Direction says who sends a value, which decides what readOnly and writeOnly mean.
type Direction int

// The directions.
const (
	Request Direction = iota
	Response
)

// Violation is one rule that a value breaks.
type Violation struct {
	// Path leads to the value at fault, or to the property that is missing.
	Path []string
	// Rule is the JSON Schema keyword.
	Rule string
	// Wanted ends the sentence "It must be ...".
	Wanted string
	Found  jsonvalue.Value
}

// mostSteps ends the check of choices within choices, which grows exponentially.
const mostSteps = 2_000_000

// Check lists the rules that a value breaks. In a choice that no option meets,
// those are the rules of the nearest option.
func (s *Set) Check(f *Flat, value jsonvalue.Value, direction Direction) []Violation {
	c := checker{set: s, direction: direction}
	c.check(f, value)
	return c.found
}

type checker struct {
	set       *Set
	direction Direction
	path      []string
	found     []Violation
	steps     int
	// negations counts the open "not" rules, of which a schema may hold an endless chain.
	negations int
	// unsure is true once a tangled schema has let a value pass.
	unsure bool
}

func (c *checker) fail(rule, wanted string, value jsonvalue.Value) {
	c.found = append(c.found, Violation{slices.Clone(c.path), rule, wanted, value})
}

func (c *checker) within(step string, check func()) {
	c.path = append(c.path, step)
	check()
	c.path = c.path[:len(c.path)-1]
}

func (c *checker) aside(f *Flat, value jsonvalue.Value) []Violation {
	kept := c.found
	c.found = nil
	c.check(f, value)
	kept, c.found = c.found, kept
	return kept
}

func (c *checker) check(f *Flat, value jsonvalue.Value) {
	switch c.steps++; {
	case value.Kind == jsonvalue.Unknown, value.Kind == jsonvalue.Null && f.Nullable, c.steps > mostSteps:
		return
	case !hasType(f, value) || value.Kind == jsonvalue.Null:
		c.fail("type", typeWords(f), value)
		return
	case f.Impossible:
		c.fail("type", "absent, since its rules contradict each other", value)
		return
	case f.Tangled:
		c.unsure = true
		return
	case len(f.choices) > 0:
		c.choice(f, value)
		return
	case f.Values != nil && !slices.ContainsFunc(f.Values, value.Equal):
		c.fail("enum", "one of "+words.Some(lists.Map(f.Values, jsonvalue.Value.String), 8), value)
		return
	}
	switch value.Kind {
	case jsonvalue.Number:
		c.number(f, value)
	case jsonvalue.String:
		c.text(f, value)
	case jsonvalue.List:
		c.list(f, value)
	case jsonvalue.Object:
		c.object(f, value)
	default:
	}
	for _, not := range f.Nots {
		if c.negations++; c.negations < 8 && len(c.aside(c.set.Flat(not), value)) == 0 && !c.unsure {
			c.fail("not", `other than what "not" describes`, value)
		}
		c.negations--
	}
}

func hasType(f *Flat, value jsonvalue.Value) bool {
	if f.Type == "integer" || f.Format == "graphql-id" && value.Kind == jsonvalue.Number {
		return value.Kind == jsonvalue.Number && (!strings.ContainsAny(value.Text, ".eE") || value.Float() == math.Trunc(value.Float()))
	}
	return f.Type == "" || f.Type == value.Kind.String()
}

func typeWords(f *Flat) string {
	switch f.Type {
	case "":
		return "other than null"
	case "null":
		return "null"
	case "integer", "array", "object":
		return "an " + f.Type
	}
	return "a " + f.Type
}

func (c *checker) choice(f *Flat, value jsonvalue.Value) {
	var nearest []Violation
	matches := 0
	for _, branch := range c.set.Branches(f) {
		switch found := c.aside(branch, value); {
		case len(found) == 0:
			if matches++; !f.choices[0].exclusive {
				return
			}
		case nearest == nil || c.distance(found) < c.distance(nearest):
			nearest = found
		}
	}
	switch {
	case matches == 0:
		c.found = append(c.found, nearest...)
	case matches > 1 && c.steps <= mostSteps && !c.unsure:
		c.fail("oneOf", fmt.Sprintf("of exactly one of its forms, and it fits %d", matches), value)
	}
}

// distance counts the wrong type or the wrong constant, which mark another option
// altogether, for more than other faults.
func (c *checker) distance(found []Violation) int {
	distance := 4 * len(found)
	for _, v := range found {
		switch depth := len(v.Path) - len(c.path); {
		case v.Rule == "type" && depth == 0, v.Rule == "enum" && depth <= 1:
			distance += 2
		case v.Rule == "required" && depth == 1:
			distance++
		}
	}
	return distance
}

// Exact gives the decimal that a description's number was written as.
func Exact(number float64) *big.Rat {
	exact, ok := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64))
	if !ok {
		return new(big.Rat)
	}
	return exact
}

func (c *checker) number(f *Flat, value jsonvalue.Value) {
	number := value.Float()
	if b := f.Minimum; b != nil && (number < b.Value || b.Exclusive && number == b.Value) {
		c.fail("minimum", boundWords(b, "at least ", "more than "), value)
	}
	if b := f.Maximum; b != nil && (number > b.Value || b.Exclusive && number == b.Value) {
		c.fail("maximum", boundWords(b, "at most ", "less than "), value)
	}
	// A server that computes in floats may be off in the last digits.
	if times := number / f.MultipleOf; f.MultipleOf > 0 && math.Abs(times-math.Round(times)) > 1e-9+math.Abs(times)*1e-14 {
		c.fail("multipleOf", "a multiple of "+jsonvalue.Decimal(Exact(f.MultipleOf)).Text, value)
	}
	if f.Format == "int32" && f.Type == "integer" && (number > math.MaxInt32 && f.Maximum == nil || number < math.MinInt32 && f.Minimum == nil) {
		c.fail("format", "a 32-bit integer", value)
	}
}

func boundWords(b *parse.Bound, inclusive, exclusive string) string {
	if b.Exclusive {
		inclusive = exclusive
	}
	return inclusive + jsonvalue.Decimal(Exact(b.Value)).Text
}

func (c *checker) count(limits parse.Count, count int, keyword, noun string, value jsonvalue.Value) {
	if count < limits.Min {
		c.fail("min"+keyword, "at least "+words.Count(limits.Min, noun)+" long", value)
	}
	if limits.Max != nil && count > *limits.Max {
		c.fail("max"+keyword, "at most "+words.Count(*limits.Max, noun)+" long", value)
	}
}

func (c *checker) text(f *Flat, value jsonvalue.Value) {
	c.count(f.Length, utf8.RuneCountInString(value.Text), "Length", "character", value)
	for _, pattern := range f.Patterns {
		if compiled := c.set.Pattern(pattern); compiled != nil && !compiled.MatchString(value.Text) {
			c.fail("pattern", "a match of "+pattern, value)
		}
	}
	if fits := formats[f.Format]; fits != nil && !fits(value.Text) {
		c.fail("format", "a valid "+f.Format, value)
	}
}

func (c *checker) list(f *Flat, value jsonvalue.Value) {
	c.count(f.ItemCount, len(value.Items), "Items", "item", value)
	items := c.set.Flat(f.Items)
	seen, repeats := map[string]bool{}, false
	for i, item := range value.Items {
		c.within(strconv.Itoa(i), func() { c.check(items, item) })
		if f.UniqueItems && item.Kind != jsonvalue.Unknown {
			text := item.Compact()
			repeats, seen[text] = repeats || seen[text], true
		}
	}
	if repeats {
		c.fail("uniqueItems", "free of repeated items", value)
	}
}

func (c *checker) object(f *Flat, value jsonvalue.Value) {
	c.count(f.PropertyCount, len(value.Fields), "Properties", "field", value)
	for _, name := range f.missing(value) {
		if own := c.set.At(f, name); own == nil || c.direction == Request && !own.ReadOnly || c.direction == Response && !own.WriteOnly {
			c.within(name, func() { c.fail("required", "present", jsonvalue.Value{Kind: jsonvalue.Unknown}) })
		}
	}
	for _, field := range value.Fields {
		c.within(field.Name, func() {
			switch own := c.set.At(f, field.Name); {
			case own != nil && own.WriteOnly && c.direction == Response && field.Value.Kind != jsonvalue.Null:
				c.fail("writeOnly", "absent, since it is write-only", jsonvalue.Text("(not shown)"))
			case own != nil:
				c.check(own, field.Value)
			case f.Closed:
				c.fail("additionalProperties", "absent, since the description does not list it", field.Value)
			case f.Additional != nil:
				c.check(c.set.Flat(f.Additional), field.Value)
			}
		})
	}
}
