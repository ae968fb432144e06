package graphql

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/parse"
)

// arguments gives the object of an operation's variables. It is not closed,
// since servers pass over a variable that the document does not declare.
func (r *reader) arguments(arguments ast.ArgumentDefinitionList) *parse.Schema {
	object := &parse.Schema{Type: "object"}
	for _, argument := range arguments {
		r.addInput(object, argument)
	}
	return object
}

func (r *reader) addInput(object *parse.Schema, input *ast.ArgumentDefinition) {
	s := wrap(input.Type, r.inputType(input.Type))
	s.Description, s.Deprecated = strings.TrimSpace(input.Description), isDeprecated(input.Directives)
	for _, directive := range input.Directives {
		r.constrain(s, directive)
	}
	if input.DefaultValue != nil {
		s.Default = new(defaultValue(input.DefaultValue, s))
	} else if input.Type.NonNull {
		object.Required = append(object.Required, input.Name)
	}
	object.Properties = append(object.Properties, parse.Property{Name: input.Name, Schema: s, Position: position(input.Position)})
}

func (r *reader) inputType(declared *ast.Type) *parse.Schema {
	name := declared.Name()
	definition := r.types[name]
	if definition != nil && definition.IsCompositeType() {
		r.warn(declared.Position, "invalid-type", fmt.Sprintf("%s is no input type, and allows any value", name), `define it with "input"`)
	}
	if definition == nil || definition.Kind != ast.InputObject {
		return r.leaf(name)
	}
	if r.inputs[name] == nil {
		r.inputs[name], r.pending = &parse.Schema{}, append(r.pending, definition)
	}
	return &parse.Schema{Ref: name}
}

// inputObjects reads those that were reached, and those that they reach.
func (r *reader) inputObjects() map[string]*parse.Schema {
	for i := 0; i < len(r.pending); i++ {
		definition := r.pending[i]
		object := &parse.Schema{Type: "object", Description: strings.TrimSpace(definition.Description), Closed: true}
		for _, f := range definition.Fields {
			r.addInput(object, &ast.ArgumentDefinition{
				Name: f.Name, Description: f.Description, Type: f.Type, DefaultValue: f.DefaultValue, Directives: f.Directives, Position: f.Position,
			})
		}
		if definition.Directives.ForName("oneOf") != nil {
			object = oneOf(object)
		}
		r.inputs[definition.Name] = object
	}
	if len(r.inputs) == 0 {
		return nil
	}
	return r.inputs
}

// oneOf demands exactly one of an object's fields, and that it is not null.
func oneOf(object *parse.Schema) *parse.Schema {
	choice := &parse.Schema{Type: "object", Description: object.Description}
	for _, property := range object.Properties {
		property.Schema.Nullable = false
		choice.OneOf = append(choice.OneOf, &parse.Schema{
			Type: "object", Properties: []parse.Property{property}, Required: []string{property.Name}, Closed: true,
		})
	}
	return choice
}

// defaultValue gives a literal as the server takes it: a lone value is a list of
// one, and an ID is a text.
func defaultValue(literal *ast.Value, s *parse.Schema) parse.Value {
	encoded := toJSON(literal)
	switch {
	case s.Type == "array" && literal.Kind != ast.ListValue && literal.Kind != ast.NullValue:
		encoded = "[" + encoded + "]"
	case s.Type == "string" && literal.Kind == ast.IntValue:
		return parse.Text(literal.Raw)
	}
	var value parse.Value
	_ = value.UnmarshalJSON([]byte(encoded)) // GraphQL's numbers are JSON's, and the rest was encoded here.
	return value
}

func toJSON(literal *ast.Value) string {
	quote := func(text string) string {
		encoded, _ := json.Marshal(text) // A string always encodes.
		return string(encoded)
	}
	var parts []string
	for _, child := range literal.Children {
		if part := toJSON(child.Value); literal.Kind == ast.ObjectValue {
			parts = append(parts, quote(child.Name)+":"+part)
		} else {
			parts = append(parts, part)
		}
	}
	switch literal.Kind {
	case ast.ListValue:
		return "[" + strings.Join(parts, ",") + "]"
	case ast.ObjectValue:
		return "{" + strings.Join(parts, ",") + "}"
	case ast.IntValue, ast.FloatValue, ast.BooleanValue, ast.NullValue:
		return literal.Raw
	default:
		return quote(literal.Raw)
	}
}
