package graphql

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/parse"
)

// directiveRules say what the arguments of the common validation directives mean,
// in the words of @constraint. Names are in lower case.
var directiveRules = map[string]map[string]string{
	"length":        {"min": "minsize", "max": "maxsize"},
	"size":          {"min": "minsize", "max": "maxsize"},
	"stringlength":  {"min": "minlength", "max": "maxlength"},
	"listlength":    {"min": "minitems", "max": "maxitems"},
	"containersize": {"min": "minitems", "max": "maxitems"},
	"range":         {"min": "min", "max": "max"},
	"min":           {"value": "min"},
	"max":           {"value": "max"},
	"pattern":       {"regexp": "pattern", "regex": "pattern", "pattern": "pattern", "value": "pattern"},
}

var constraintFormats = []string{"email", "uri", "uuid", "date", "date-time", "ipv4", "ipv6", "byte"}

// constrain applies a validation directive to an input's own schema.
func (r *reader) constrain(s *parse.Schema, directive *ast.Directive) {
	name, leaf := strings.ToLower(directive.Name), innermost(s)
	switch {
	case name == "notempty" && s.Type == "array":
		s.Nullable, s.ItemCount.Min = false, max(s.ItemCount.Min, 1)
	case name == "notempty", name == "notblank":
		s.Nullable, leaf.Length.Min = false, max(leaf.Length.Min, 1)
	case name == "email":
		leaf.Format = "email"
	case applySign(leaf, name):
	case name == "constraint", directiveRules[name] != nil:
		for _, argument := range directive.Arguments {
			rule := strings.ToLower(argument.Name)
			if name != "constraint" {
				rule = directiveRules[name][rule]
			}
			if !r.applyRule(s, rule, argument.Value) && !slices.Contains([]string{"message", "errorMessage", "uniqueTypeName"}, argument.Name) {
				s.Unread = append(slices.Clip(s.Unread), fmt.Sprintf("@%s(%s)", directive.Name, argument.Name))
			}
		}
	}
	// Java's @Pattern must match the whole text.
	if directive.Name == "Pattern" && leaf.Pattern != "" && (!strings.HasPrefix(leaf.Pattern, "^") || !strings.HasSuffix(leaf.Pattern, "$")) {
		leaf.Pattern = "^(?:" + leaf.Pattern + ")$"
	}
}

func innermost(s *parse.Schema) *parse.Schema {
	for s.Items != nil {
		s = s.Items
	}
	return s
}

// applyRule reports whether it knows the rule, and the value suits it.
func (r *reader) applyRule(s *parse.Schema, rule string, value *ast.Value) bool {
	leaf := innermost(s)
	amount, err := strconv.ParseFloat(value.Raw, 64)
	switch {
	case rule == "pattern" && value.Raw != "":
		leaf.Pattern = value.Raw
		descriptions.CheckPattern(value.Raw, position(value.Position), &r.findings)
	case rule == "format" && slices.Contains(constraintFormats, value.Raw):
		leaf.Format = value.Raw
	case err != nil || math.IsInf(amount, 0) || math.IsNaN(amount):
		return false
	case rule == "min", rule == "exclusivemin":
		leaf.Minimum = &parse.Bound{Value: amount, Exclusive: rule != "min"}
	case rule == "max", rule == "exclusivemax":
		leaf.Maximum = &parse.Bound{Value: amount, Exclusive: rule != "max"}
	case rule == "multipleof" && amount > 0:
		leaf.MultipleOf = amount
	case amount < 0 || amount > math.MaxInt32:
		return false
	default:
		return applyCount(s, rule, int(amount))
	}
	return true
}

func applyCount(s *parse.Schema, rule string, amount int) bool {
	var count *parse.Count
	switch unit := rule[min(len(rule), len("min")):]; {
	case s.Type == "array" && (unit == "items" || unit == "size"):
		count = &s.ItemCount
	case unit == "length" || unit == "size":
		count = &innermost(s).Length
	default:
		return false
	}
	switch rule[:len("min")] {
	case "min":
		count.Min = amount
	case "max":
		count.Max = &amount
	default:
		return false
	}
	return true
}
