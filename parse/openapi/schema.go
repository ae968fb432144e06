package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/parse"
)

// maxSchemaDepth is far above real nesting, which references keep shallow.
const maxSchemaDepth = 64

var schemaShape = shape{
	"description": aText, "format": aText, "pattern": aText, "contentMediaType": aText, "contentEncoding": aText,
	"nullable": aFlag, "readOnly": aFlag, "writeOnly": aFlag, "deprecated": aFlag, "uniqueItems": aFlag,
	"minimum": aNumber, "maximum": aNumber, "multipleOf": aNumber, "exclusiveMinimum": aFlagOrNumber, "exclusiveMaximum": aFlagOrNumber,
	"minLength": aCount, "maxLength": aCount, "minItems": aCount, "maxItems": aCount, "minProperties": aCount, "maxProperties": aCount,
}

// unreadKeywords constrain a value in ways that parse.Schema has no field for.
var unreadKeywords = []string{
	"if", "then", "else", "prefixItems", "additionalItems", "contains", "minContains", "maxContains", "unevaluatedItems",
	"patternProperties", "propertyNames", "unevaluatedProperties", "dependentRequired", "dependentSchemas", "dependencies",
	"contentSchema", "$dynamicRef", "$recursiveRef",
}

// schema reads a schema, and gives nil for an absent one. The result is shared
// among all who ask for that node, so it must be copied to be changed.
func (r *reader) schema(n *node) *parse.Schema {
	if n.absent() {
		return nil
	}
	if known := r.schemas[n]; known != nil {
		return known
	}
	if r.depth >= maxSchemaDepth {
		r.warn(n, "invalid-schema", fmt.Sprintf("a schema is nested more than %d deep, and was left out", maxSchemaDepth), "")
		return &parse.Schema{Unread: []string{"deeper nesting"}}
	}
	r.depth++
	s := r.readSchema(n)
	r.depth--
	r.schemas[n] = s
	return s
}

func (r *reader) readSchema(n *node) *parse.Schema {
	switch {
	case n.is(object):
	case n.is(boolean) && strings.EqualFold(n.text, "false"):
		return &parse.Schema{Not: &parse.Schema{}}
	case n.is(boolean), n.is(list) && len(n.items) == 0:
		return &parse.Schema{}
	case n.is(text) && slices.Contains(jsonTypes, n.text):
		r.warn(n, "invalid-schema", "a schema is only the name of a type, and was read as that type", `write it as {type: ...}`)
		return &parse.Schema{Type: n.text}
	default:
		r.warn(n, "invalid-schema", fmt.Sprintf("a schema must be an object, not %s; it allows any value", n.kind), "")
		return &parse.Schema{Unread: []string{"invalid schema"}}
	}
	var plain openapi3.Schema
	r.decode(n, schemaShape, &plain)
	s := &parse.Schema{
		Description: plain.Description, Deprecated: plain.Deprecated, ReadOnly: plain.ReadOnly, WriteOnly: plain.WriteOnly,
		Nullable: plain.Nullable || flag(n, "x-nullable"),
	}
	ref := n.get("$ref")
	if ref.is(text) {
		r.refer(s, ref)
	}
	// Before 3.1 the rules beside a reference do not count. What only describes the
	// value is kept, since generators put it there and mean it.
	if !ref.is(text) || r.version == version31 {
		r.types(s, n, &plain)
		r.limits(s, n, &plain)
		r.items(s, n)
		r.properties(s, n)
		r.enum(s, n)
		r.unread(s, n)
		r.choices(s, n)
	}
	r.samples(s, n)
	return s
}

func (r *reader) refer(s *parse.Schema, ref *node) {
	if target := r.resolve(ref); target != nil {
		s.Ref = r.keyOf(target, ref.text)
	} else {
		s.Unread = append(s.Unread, "$ref "+withoutSecrets(ref.text))
	}
}

func (r *reader) unread(s *parse.Schema, n *node) {
	for _, f := range n.fields {
		allowsAll := f.value.is(boolean) && flag(n, f.key) || f.value.is(object) && len(f.value.fields) == 0
		if slices.Contains(unreadKeywords, f.key) && !allowsAll {
			s.Unread = append(s.Unread, f.key)
		}
	}
}

func (r *reader) samples(s *parse.Schema, n *node) {
	if value := n.get("default"); value != nil && (!value.absent() || s.Nullable) {
		s.Default = new(value.as(s.Type).value())
	}
	if own := r.examples(n, s); len(own) > 0 {
		s.Examples = own
	}
}

func (r *reader) items(s *parse.Schema, n *node) {
	switch items := n.get("items"); {
	case n.get("prefixItems") != nil:
		// Here "items" describes only those after the prefix.
	case items.is(list) && len(items.items) == 1:
		r.warn(items, "invalid-schema", `"items" is a list, and its one entry was taken for all items`, "write the schema without a list around it")
		s.Items = r.schema(items.items[0])
	case items.is(list) && len(items.items) > 1:
		s.Unread = append(s.Unread, "items as a list")
	default:
		s.Items = r.schema(items)
	}
}

func (r *reader) properties(s *parse.Schema, n *node) {
	// "required: true" belongs to a parameter, or is a slip that the enclosing object reads.
	if required := n.get("required"); required != nil && !isFlag(required) {
		s.Required = r.texts(n, "required")
	}
	properties := r.object(n, "properties")
	for _, f := range properties.entries() {
		if f.value.isScalar() && isExtension(f.key) {
			continue
		}
		if f.key == "required" && f.value.is(list) && len(f.value.items) > 0 {
			r.warn(f.value, "invalid-schema", `"required" stands among the properties, and was read as the object's own`, "move it beside \"properties\"")
			s.Required = unique(append(s.Required, r.texts(properties, f.key)...))
			continue
		}
		if required := f.value.get("required"); isFlag(required) {
			r.warn(required, "invalid-schema", `"required" on a property is true or false, and was applied to its object`, `list the property under the object's "required"`)
			if flag(f.value, "required") {
				s.Required = append(s.Required, f.key)
			}
		}
		property := parse.Property{Name: f.key, Schema: r.schema(f.value), Position: properties.positionOf(f)}
		if property.Schema == nil {
			property.Schema = &parse.Schema{}
		}
		s.Properties = append(s.Properties, property)
	}
	s.Required = unique(s.Required)

	switch additional := n.get("additionalProperties"); {
	case len(n.get("patternProperties").entries()) > 0:
		// Here it is only about the names that no pattern matches.
	case isFlag(additional):
		s.Closed = !flag(n, "additionalProperties")
	case len(additional.entries()) > 0 || additional.is(text):
		s.Additional = r.schema(additional)
	}
}

func isFlag(n *node) bool {
	_, found := flagWords[strings.ToLower(n.scalar())]
	return found
}
