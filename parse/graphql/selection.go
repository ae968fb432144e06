package graphql

import (
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/parse"
)

// maxFields bounds one level of a selection, and maxWrapped the objects in it that
// get their own leaves.
const (
	maxFields  = 30
	maxWrapped = 5
)

// selection is what a document asks of a type, and the schema of the answer.
type selection struct {
	fields []selectedField
	schema *parse.Schema
}

type selectedField struct {
	name string
	selection
}

// reach says how much of a type is selected.
type reach uint8

const (
	// identity is the ID alone, for a related object.
	identity reach = iota
	// entity is the leaves, and the identity of related objects.
	entity
	// edge is the cursor, and the node as an entity.
	edge
	// page is a connection's leaves, pageInfo, and nodes or edges.
	page
	// top is a root field's value. One with no ID is taken for a wrapper, such as a
	// payload, whose objects are entities.
	top
)

type selectionKey struct {
	typeName string
	reach    reach
}

func (r *reader) selectFrom(typeName string, reach reach) selection {
	definition := r.types[typeName]
	if definition == nil || !definition.IsCompositeType() {
		return selection{schema: r.leaf(typeName)}
	}
	key := selectionKey{typeName, reach}
	if known, found := r.selections[key]; found {
		return known
	}
	if reach == top && isConnection(definition) {
		return r.selectFrom(typeName, page)
	}
	s := selection{schema: &parse.Schema{Type: "object"}}
	for _, choice := range r.choose(definition, reach) {
		inner := r.selectFrom(choice.Type.Name(), choice.reach)
		s.add(selectedField{choice.Name, inner}, wrap(choice.Type, inner.schema), choice.Position)
	}
	if len(s.fields) == 0 {
		name := &parse.Schema{Type: "string"}
		for _, member := range definition.Types {
			name.Enum = append(name.Enum, parse.Text(member))
		}
		s.add(selectedField{name: "__typename"}, name, definition.Position)
	}
	r.selections[key] = s
	return s
}

func (s *selection) add(field selectedField, schema *parse.Schema, at *ast.Position) {
	s.fields = append(s.fields, field)
	s.schema.Properties = append(s.schema.Properties, parse.Property{Name: field.name, Schema: schema, Position: position(at)})
	s.schema.Required = append(s.schema.Required, field.name)
}

type choice struct {
	*ast.FieldDefinition
	reach reach
}

// choose gives the ID, the other leaves and then the objects, each in source order.
// An object always has less reach than its holder, so no selection is endless.
func (r *reader) choose(definition *ast.Definition, within reach) []choice {
	id := r.idOf(definition)
	var leaves, objects []choice
	if id != nil {
		leaves = append(leaves, choice{FieldDefinition: id})
	}
	if within == identity {
		return leaves
	}
	if within == top && id != nil && !isPayload(definition.Name) {
		within = entity
	}
	wrapped := 0
	for _, field := range definition.Fields {
		switch target := r.types[field.Type.Name()]; {
		case field == id, !isSelectable(field):
		case r.isLeaf(field):
			leaves = append(leaves, choice{FieldDefinition: field})
		case target != nil && target.IsCompositeType() && !r.isRoot(target):
			reach, useful := r.reachOf(field, definition, within)
			if reach > identity && wrapped == maxWrapped {
				reach, useful = identity, r.idOf(target) != nil
			}
			if useful {
				objects, wrapped = append(objects, choice{field, reach}), wrapped+min(int(reach), 1)
			}
		}
	}
	// What a wrapper holds matters more than its last leaves.
	chosen := slices.Concat(leaves[:min(len(leaves), maxFields-wrapped)], objects)
	return chosen[:min(len(chosen), maxFields)]
}

func (r *reader) reachOf(field *ast.FieldDefinition, holder *ast.Definition, within reach) (_ reach, useful bool) {
	target := r.types[field.Type.Name()]
	switch {
	// Servers refuse a list that pages unless it is given a size.
	case field.Arguments.ForName("first") != nil:
		return identity, false
	case within == top && isConnection(target):
		return page, true
	case within >= page && target.Fields.ForName("node") != nil && target.Fields.ForName("cursor") != nil, within == page && field.Name == "edges":
		return edge, within == top || holder.Fields.ForName("nodes") == nil
	case within == top, within == page && (field.Name == "nodes" || field.Name == "pageInfo" || field.Type.Elem != nil), within == edge && field.Name == "node":
		return entity, true
	}
	return identity, r.idOf(target) != nil
}

func isSelectable(field *ast.FieldDefinition) bool {
	return !isDeprecated(field.Directives) && !isPlaceholder(field.Name) &&
		!slices.ContainsFunc(field.Arguments, func(a *ast.ArgumentDefinition) bool { return a.Type.NonNull && a.DefaultValue == nil })
}

func (r *reader) isLeaf(field *ast.FieldDefinition) bool {
	name := field.Type.Name()
	if definition := r.types[name]; definition != nil {
		return definition.IsLeafType()
	}
	return r.leaf(name).Type != ""
}

func (r *reader) isRoot(definition *ast.Definition) bool {
	return definition.Name == r.roots[ast.Query] || definition.Name == r.roots[ast.Mutation]
}

func (r *reader) idOf(definition *ast.Definition) *ast.FieldDefinition {
	for _, name := range []string{"id", "_id", "ID", "Id", "uuid"} {
		if field := definition.Fields.ForName(name); field != nil && isSelectable(field) && r.isLeaf(field) {
			return field
		}
	}
	return nil
}

func isConnection(definition *ast.Definition) bool {
	return definition.Fields.ForName("edges") != nil || definition.Fields.ForName("nodes") != nil && definition.Fields.ForName("pageInfo") != nil
}

func isPayload(typeName string) bool {
	return strings.HasSuffix(typeName, "Payload") || strings.HasSuffix(typeName, "Response")
}
