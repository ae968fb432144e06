package graphql

import (
	"fmt"
	"iter"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// implicitDirectives need no definition: they are the language's, or Apollo Federation's.
var implicitDirectives = []string{
	"deprecated", "specifiedBy", "oneOf", "key", "external", "requires", "provides", "extends", "shareable", "inaccessible", "override", "tag", "link",
}

// define takes in a file's types and roots.
func (r *reader) define(schema *ast.SchemaDocument) {
	for _, definition := range schema.Definitions {
		if r.types[definition.Name] != nil {
			r.warn(definition.Position, "duplicate-definition", fmt.Sprintf("the type %s is defined twice; both were joined", definition.Name), `write "extend" before the second`)
		}
		r.merge(definition)
	}
	for _, extension := range schema.Extensions {
		r.merge(extension)
	}
	for _, definition := range r.ordered {
		r.dropRepeats(definition)
	}
	for _, directive := range schema.Directives {
		r.directives[directive.Name] = true
	}
	if len(schema.Schema) == 0 {
		r.roots = map[ast.Operation]string{ast.Query: "Query", ast.Mutation: "Mutation", ast.Subscription: "Subscription"}
	}
	for _, definition := range slices.Concat(schema.Schema, schema.SchemaExtension) {
		for _, root := range definition.OperationTypes {
			if r.roots[root.Operation] = root.Type; r.types[root.Type] == nil {
				r.warnUndefined(root.Position, root.Type)
			}
		}
	}
}

func (r *reader) merge(definition *ast.Definition) {
	known := r.types[definition.Name]
	if known == nil {
		r.types[definition.Name], r.ordered = definition, append(r.ordered, definition)
		return
	}
	known.Directives = append(known.Directives, definition.Directives...)
	known.Fields = append(known.Fields, definition.Fields...)
	known.Types = append(known.Types, definition.Types...)
	known.EnumValues = append(known.EnumValues, definition.EnumValues...)
}

func (r *reader) dropRepeats(definition *ast.Definition) {
	type member struct{ owner, name string }
	seen := map[member]bool{}
	repeats := func(owner, name string, at *ast.Position) bool {
		if seen[member{owner, name}] {
			r.warn(at, "duplicate-definition", fmt.Sprintf("%s.%s is defined twice; the first one counts", owner, name), "")
			return true
		}
		seen[member{owner, name}] = true
		return false
	}
	definition.Fields = slices.DeleteFunc(definition.Fields, func(f *ast.FieldDefinition) bool { return repeats(definition.Name, f.Name, f.Position) })
	definition.EnumValues = slices.DeleteFunc(definition.EnumValues, func(v *ast.EnumValueDefinition) bool {
		return repeats(definition.Name, v.Name, v.Position)
	})
	for _, f := range definition.Fields {
		f.Arguments = slices.DeleteFunc(f.Arguments, func(a *ast.ArgumentDefinition) bool {
			return repeats(definition.Name+"."+f.Name, a.Name, a.Position)
		})
	}
}

// uses gives the type and the directives of each field and argument.
func uses(definition *ast.Definition) iter.Seq2[*ast.Type, ast.DirectiveList] {
	return func(yield func(*ast.Type, ast.DirectiveList) bool) {
		for _, field := range definition.Fields {
			if !yield(field.Type, field.Directives) {
				return
			}
			for _, argument := range field.Arguments {
				if !yield(argument.Type, argument.Directives) {
					return
				}
			}
		}
	}
}

func (r *reader) isDefined(name string) bool { return r.types[name] != nil || isBuiltIn(name) }

// checkNames warns of the types and directives that are used and not defined.
func (r *reader) checkNames() {
	check := func(directives ast.DirectiveList) {
		for _, directive := range directives {
			if !r.directives[directive.Name] && !slices.Contains(implicitDirectives, directive.Name) {
				r.warn(directive.Position, "undefined-directive", fmt.Sprintf("the directive @%s is not defined", directive.Name), "")
			}
		}
	}
	for _, definition := range r.ordered {
		check(definition.Directives)
		for used, directives := range uses(definition) {
			if check(directives); !r.isDefined(used.Name()) {
				r.warnUndefined(used.Position, used.Name())
			}
		}
	}
}

func (r *reader) warnUndefined(at *ast.Position, name string) {
	r.warn(at, "undefined-type", fmt.Sprintf("the type %s is not defined", name), "what has that type is not tested; define it here, or in a file beside this one")
}
