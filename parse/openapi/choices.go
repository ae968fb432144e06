package openapi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/qagen/qagen/parse"
)

// choices reads the keywords that combine schemas. Generators spell "or null" and
// enumerations with them too, which become the plain fields.
func (r *reader) choices(s *parse.Schema, n *node) {
	s.AllOf = r.parts(n, "allOf")
	s.Not = r.schema(n.get("not"))
	discriminator := n.get("discriminator")
	typed := s.Type != "" || len(s.AnyOf) > 0
	var only []*parse.Schema
	for _, key := range []string{"oneOf", "anyOf"} {
		parts := r.parts(n, key)
		if others := slices.DeleteFunc(slices.Clone(parts), isOnlyNull); len(others) > 0 && len(others) < len(parts) {
			parts, s.Nullable = others, s.Nullable || !typed
		}
		switch {
		case len(parts) == 0, len(s.Enum) == 0 && joinConstants(s, parts):
		case len(parts) == 1 && discriminator.absent():
			only = append(only, parts[0])
		case key == "oneOf":
			s.OneOf = parts
		case len(s.AnyOf) > 0:
			s.AllOf, s.AnyOf = append(s.AllOf, &parse.Schema{AnyOf: s.AnyOf}), parts
		default:
			s.AnyOf = parts
		}
	}
	if !discriminator.absent() {
		s.Discriminator = r.discriminator(s, n, discriminator)
	}
	for _, part := range only {
		absorb(s, part)
	}
}

func (r *reader) parts(n *node, key string) []*parse.Schema {
	var parts []*parse.Schema
	for _, item := range r.list(n, key) {
		if part := r.schema(item); part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// rulesOf gives a schema without what only describes its value.
func rulesOf(s *parse.Schema) parse.Schema {
	rules := *s
	rules.Description, rules.Default, rules.Examples = "", nil, nil
	rules.Nullable, rules.ReadOnly, rules.WriteOnly, rules.Deprecated = false, false, false, false
	return rules
}

func isZero(s parse.Schema) bool { return reflect.ValueOf(&s).Elem().IsZero() }

// isOnlyNull includes {nullable: true}, which is how 3.0 generators say it.
func isOnlyNull(s *parse.Schema) bool {
	return s.Type == "null" || s.Nullable && isZero(rulesOf(s))
}

// joinConstants makes an enumeration of choices that are each one, and no more.
func joinConstants(s *parse.Schema, parts []*parse.Schema) bool {
	var values []parse.Value
	sharedType, nullable := parts[0].Type, false
	for _, part := range parts {
		rest := rulesOf(part)
		rest.Type, rest.Format, rest.Enum = "", "", nil
		if len(part.Enum) == 0 || !isZero(rest) {
			return false
		}
		if part.Type != sharedType {
			sharedType = ""
		}
		values, nullable = append(values, part.Enum...), nullable || part.Nullable
	}
	s.Nullable = s.Nullable || nullable && s.Type == ""
	s.Enum, s.Type = unique(values), cmp.Or(s.Type, sharedType)
	return true
}

// absorb makes a schema demand what its only choice does.
func absorb(s, part *parse.Schema) {
	if !isZero(rulesOf(s)) {
		s.AllOf = append(slices.Clip(s.AllOf), part)
		return
	}
	outer := *s
	*s = *part
	s.Description, s.Default = cmp.Or(outer.Description, part.Description), cmp.Or(outer.Default, part.Default)
	s.Nullable, s.Deprecated = outer.Nullable || part.Nullable, outer.Deprecated || part.Deprecated
	s.ReadOnly, s.WriteOnly = outer.ReadOnly || part.ReadOnly, outer.WriteOnly || part.WriteOnly
}

func (r *reader) discriminator(s *parse.Schema, n, written *node) *parse.Discriminator {
	d := &parse.Discriminator{Property: cmp.Or(written.scalar(), written.get("propertyName").scalar()), Mapping: map[string]string{}}
	if d.Property == "" {
		r.warn(written, "invalid-schema", `a discriminator has no "propertyName", and was left out`, "")
		return nil
	}
	mapped := map[string]bool{}
	for _, f := range r.object(written, "mapping").entries() {
		ref := cmp.Or(f.value.get("$ref"), f.value)
		target := r.named.get(ref.scalar())
		if target == nil && ref.is(text) {
			target = r.resolve(ref)
		}
		if target != nil {
			key := r.keyOf(target, ref.text)
			d.Mapping[f.key], mapped[key] = key, true
		}
	}
	var keys []string
	for _, part := range slices.Concat(s.OneOf, s.AnyOf) {
		keys = append(keys, part.Ref)
	}
	if len(keys) == 0 {
		for _, heir := range r.heirsOf(n) {
			keys = append(keys, r.keyOf(heir, ""))
		}
	}
	for _, key := range keys {
		if key == "" || mapped[key] {
			continue
		}
		for _, value := range r.impliedValues(key, d.Property) {
			if d.Mapping[value] == "" {
				d.Mapping[value] = key
			}
		}
	}
	return d
}

// impliedValues gives a choice's name, unless the choice itself allows only other values.
func (r *reader) impliedValues(key, property string) []string {
	choice := r.names.reached[key]
	if own := cmp.Or(choice.get("x-discriminator-value"), choice.get("x-ms-discriminator-value")); own.isScalar() {
		return []string{own.text}
	}
	for _, part := range append([]*node{choice}, r.list(choice, "allOf")...) {
		schema := r.follow(part.get("properties").get(property))
		allowed := r.list(schema, "enum")
		if constant := schema.get("const"); constant != nil {
			allowed = []*node{constant}
		}
		var values []string
		for _, value := range allowed {
			if value.isScalar() {
				values = append(values, value.text)
			}
		}
		if len(values) > 0 && !slices.Contains(values, key) {
			return values
		}
	}
	return []string{key}
}

// heirsOf gives the named schemas that extend a schema by allOf.
func (r *reader) heirsOf(parent *node) []*node {
	if r.heirs == nil {
		r.heirs = map[*node][]*node{}
		for _, f := range r.named.entries() {
			heir := cmp.Or(r.standIns[f.value], f.value)
			if !heir.get("allOf").is(list) {
				continue
			}
			for _, part := range heir.get("allOf").items {
				if ref := part.get("$ref"); ref.is(text) && !strings.Contains(ref.text, "://") {
					target, _ := r.target(ref, 0) // It is reported if the heir is ever read.
					target = cmp.Or(r.standIns[target], target)
					r.heirs[target] = append(r.heirs[target], heir)
				}
			}
		}
	}
	return r.heirs[parent]
}
