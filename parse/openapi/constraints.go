package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/parse"
)

var jsonTypes = []string{"string", "integer", "number", "boolean", "array", "object", "null"}

// otherTypeNames come from programming languages. Each gives a type and a format.
var otherTypeNames = map[string][2]string{
	"int": {"integer"}, "int32": {"integer", "int32"}, "int64": {"integer", "int64"}, "long": {"integer", "int64"},
	"float": {"number", "float"}, "double": {"number", "double"}, "decimal": {"number"}, "numeric": {"number"},
	"bool": {"boolean"}, "str": {"string"}, "text": {"string"}, "list": {"array"}, "dict": {"object"}, "map": {"object"},
	"date": {"string", "date"}, "datetime": {"string", "date-time"}, "date-time": {"string", "date-time"},
	"uuid": {"string", "uuid"}, "email": {"string", "email"}, "binary": {"string", "binary"}, "file": {"string", "binary"},
}

func (r *reader) types(s *parse.Schema, n *node, plain *openapi3.Schema) {
	s.Format = plain.Format
	written := n.get("type")
	if written.absent() {
		return
	}
	entries := written.items
	if written.kind != list {
		entries = []*node{written}
	}
	var types []string
	for _, entry := range entries {
		name := r.typeName(s, entry)
		if name == "" {
			return
		}
		types = append(types, name)
	}
	if types = unique(types); len(types) > 1 && slices.Contains(types, "null") {
		s.Nullable = true
		types = slices.DeleteFunc(types, func(name string) bool { return name == "null" })
	}
	if len(types) == 1 {
		s.Type = types[0]
	} else {
		for _, name := range types {
			s.AnyOf = append(s.AnyOf, &parse.Schema{Type: name})
		}
	}
	switch {
	case s.Type != "string" || s.Format != "":
	case plain.ContentEncoding == "base64":
		s.Format = "byte"
	case plain.ContentEncoding == "" && isBinaryMedia(plain.ContentMediaType), plain.ContentEncoding == "binary":
		s.Format = "binary"
	}
}

func isBinaryMedia(mediaType string) bool {
	return slices.ContainsFunc([]string{"application/octet-stream", "application/pdf", "application/zip", "image/", "audio/", "video/"},
		func(prefix string) bool { return strings.HasPrefix(mediaType, prefix) })
}

// typeName gives "" for an unknown type. It sets a format that the name implies.
func (r *reader) typeName(s *parse.Schema, n *node) string {
	if n.kind == null {
		return "null"
	}
	name := strings.ToLower(strings.TrimSpace(n.scalar()))
	if other, known := otherTypeNames[name]; known {
		if name = other[0]; s.Format == "" || n.text == "file" {
			s.Format = other[1]
		}
	}
	switch {
	case !slices.Contains(jsonTypes, name):
		r.warn(n, "unknown-type", fmt.Sprintf("the type %.60q is unknown, and allows any value", n.scalar()), "use "+strings.Join(jsonTypes[:6], ", "))
		s.Unread = append(s.Unread, strings.TrimSpace("type "+n.scalar()))
		return ""
	case name != n.text && (n.text != "file" || r.version != version20):
		r.warn(n, "unknown-type", fmt.Sprintf("the type %q was read as %s", n.text, name), "")
	}
	return name
}

func (r *reader) limits(s *parse.Schema, n *node, plain *openapi3.Schema) {
	s.Minimum = bound(plain.Min, plain.ExclusiveMin, 1)
	s.Maximum = bound(plain.Max, plain.ExclusiveMax, -1)
	if low, high := s.Minimum, s.Maximum; low != nil && high != nil &&
		(low.Value > high.Value || low.Value == high.Value && (low.Exclusive || high.Exclusive)) {
		r.warn(n, "invalid-schema", "no number lies between the minimum and the maximum; both were left out", "")
		s.Minimum, s.Maximum = nil, nil
	}
	if step := plain.MultipleOf; step != nil && *step > 0 {
		s.MultipleOf = *step
	} else if step != nil {
		r.warn(n.get("multipleOf"), "invalid-value", `"multipleOf" must be above 0, and was left out`, "")
	}
	s.Length = r.count(n, "Length", plain.MinLength, plain.MaxLength)
	s.ItemCount = r.count(n, "Items", plain.MinItems, plain.MaxItems)
	s.PropertyCount = r.count(n, "Properties", plain.MinProps, plain.MaxProps)
	s.UniqueItems = plain.UniqueItems
	if s.Pattern = plain.Pattern; s.Pattern != "" && !r.goodPatterns[s.Pattern] {
		r.goodPatterns[s.Pattern] = descriptions.CheckPattern(s.Pattern, n.get("pattern").position(), &r.findings)
	}
}

// bound takes the tighter of an inclusive and an exclusive bound. Inward is the
// sign of a step into the range.
func bound(inclusive *float64, exclusive openapi3.ExclusiveBound, inward float64) *parse.Bound {
	switch {
	case exclusive.Value != nil && (inclusive == nil || *exclusive.Value*inward >= *inclusive*inward):
		return &parse.Bound{Value: *exclusive.Value, Exclusive: true}
	case inclusive != nil:
		return &parse.Bound{Value: *inclusive, Exclusive: exclusive.Bool != nil && *exclusive.Bool}
	}
	return nil
}

func (r *reader) count(n *node, of string, least uint64, most *uint64) parse.Count {
	switch {
	case most == nil:
		return parse.Count{Min: int(least)}
	case least > *most:
		r.warn(n.get("min"+of), "invalid-schema", fmt.Sprintf(`"min%s" is above "max%[1]s"; both were left out`, of), "")
		return parse.Count{}
	}
	return parse.Count{Min: int(least), Max: new(int(*most))}
}

func (r *reader) enum(s *parse.Schema, n *node) {
	entries := r.list(n, "enum")
	if constant := n.get("const"); constant != nil {
		entries = []*node{constant}
	}
	if len(entries) == 0 {
		return
	}
	if s.Type == "array" && !slices.ContainsFunc(entries, func(entry *node) bool { return entry.kind == list }) && entries[0].isScalar() {
		r.warn(entries[0], "invalid-schema", `the "enum" of an array holds no arrays, and was applied to its items`, `move it under "items"`)
		var items parse.Schema
		if s.Items != nil {
			items = *s.Items
		}
		s.Items = &items
		s = s.Items
	}
	var values []parse.Value
	holdsNull := false
	for _, entry := range entries {
		typed := entry.as(s.Type)
		if typed.kind != entry.kind {
			r.warn(entry, "invalid-value", fmt.Sprintf(`a value of "enum" is %s, and was read as the schema's type, %s`, entry.kind, s.Type), "")
		}
		if entry.kind == null {
			holdsNull = true
		} else {
			values = append(values, typed.value())
		}
	}
	s.Enum = unique(values)
	allowsNull := s.Nullable || n.get("type").absent()
	switch {
	case holdsNull && allowsNull && len(values) == 0:
		s.Type, s.Nullable = "null", false
	case holdsNull && allowsNull:
		s.Nullable = true
	}
}
