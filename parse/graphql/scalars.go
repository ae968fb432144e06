package graphql

import (
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/parse"
)

var builtIn = map[string]parse.Schema{
	"Int":     {Type: "integer", Format: "int32"},
	"Float":   {Type: "number"},
	"String":  {Type: "string"},
	"Boolean": {Type: "boolean"},
	"ID":      {Type: "string", Format: "graphql-id"},
}

func isBuiltIn(name string) bool { return builtIn[name].Type != "" }

// stringScalars give the format of the custom scalars whose name, in lower case,
// leaves no doubt. Time and Timestamp are not among them: servers differ.
var stringScalars = map[string]string{
	"date": "date", "localdate": "date", "awsdate": "date", "iso8601date": "date",
	"datetime": "date-time", "datetimeiso": "date-time", "iso8601datetime": "date-time", "awsdatetime": "date-time",
	"offsetdatetime": "date-time", "instant": "date-time", "timestamptz": "date-time", "precisedatetime": "date-time",
	"url": "uri", "uri": "uri", "awsurl": "uri", "uuid": "uuid", "guid": "uuid",
	"email": "email", "emailaddress": "email", "awsemail": "email", "ipv4": "ipv4", "ipv6": "ipv6",
}

// leaf gives the schema of a scalar, an enumeration or a type that is not defined.
func (r *reader) leaf(name string) *parse.Schema {
	if known := r.leaves[name]; known != nil {
		return known
	}
	s := builtIn[name]
	switch definition, format := r.types[name], stringScalars[strings.ToLower(name)]; {
	case s.Type != "":
	case definition != nil && definition.Kind == ast.Enum:
		s.Type = "string"
		for _, value := range definition.EnumValues {
			s.Enum = append(s.Enum, parse.Text(value.Name))
		}
	case definition != nil && definition.Kind != ast.Scalar, definition == nil && format == "":
		s.Unread = []string{"type " + name}
	case format != "":
		s.Type, s.Format = "string", format
	default:
		s = boundedScalar(name)
	}
	r.leaves[name] = &s
	return &s
}

// boundedScalar knows the scalars that libraries name after their rule, such as PositiveInt.
func boundedScalar(name string) parse.Schema {
	if name == "NonEmptyString" {
		return parse.Schema{Type: "string", Length: parse.Count{Min: 1}}
	}
	for suffix, schemaType := range map[string]string{"Int": "integer", "Float": "number"} {
		s := parse.Schema{Type: schemaType}
		if sign, found := strings.CutSuffix(name, suffix); found && applySign(&s, strings.ToLower(sign)) {
			return s
		}
	}
	return parse.Schema{Unread: []string{"scalar " + name}}
}

// applySign reports whether a word, in lower case, bounds a number at 0.
func applySign(s *parse.Schema, word string) bool {
	switch word {
	case "positive":
		s.Minimum = &parse.Bound{Exclusive: true}
	case "nonnegative", "positiveorzero", "unsigned":
		s.Minimum = &parse.Bound{}
	case "negative":
		s.Maximum = &parse.Bound{Exclusive: true}
	case "nonpositive", "negativeorzero":
		s.Maximum = &parse.Bound{}
	default:
		return false
	}
	return true
}

// wrap gives a copy of a named type's schema, in the lists and with the
// nullability that a field declares.
func wrap(declared *ast.Type, named *parse.Schema) *parse.Schema {
	if declared.Elem != nil {
		return &parse.Schema{Type: "array", Nullable: !declared.NonNull, Items: wrap(declared.Elem, named)}
	}
	s := *named
	s.Nullable = !declared.NonNull
	return &s
}
