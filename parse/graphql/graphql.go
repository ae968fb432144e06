// Package graphql reads a GraphQL schema in its definition language. Each field of
// the query, mutation and subscription types becomes a requirement that has a
// [parse.Operation] and no criteria.
//
// The operation holds a document that calls the field, a schema for its variables,
// and a schema for what that document selects.
package graphql

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/parse"
)

// Parser is the [parse.Parser] for GraphQL schemas. The zero value reads all operations.
type Parser struct {
	// Filter chooses the operations. The others go to [parse.API.Unselected].
	Filter parse.OperationFilter
}

// Sniff is true for a text that starts as a schema does, and has a root type.
func Sniff(content []byte) bool { return descriptions.IsGraphQL(content) }

// Parse gives one requirement for each root field, in source order. Types that the
// source uses and does not define are looked for in the GraphQL files of its folder.
// Operations may share schemas, so a caller copies one to change it. Where there is
// no root field, or the filter selects none, the error wraps [parse.ErrNoRequirements].
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	r := &reader{
		types: map[string]*ast.Definition{}, directives: map[string]bool{}, roots: map[ast.Operation]string{},
		inputs: map[string]*parse.Schema{}, leaves: map[string]*parse.Schema{}, selections: map[selectionKey]selection{},
	}
	document, err := r.document(ctx, source)
	if err == nil {
		document, err = descriptions.Finish(document, p.Filter, &r.findings)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return parse.Document{}, r.findings.Diagnostics(source.Name), intake.Named(source, err)
	}
	return document, r.findings.Diagnostics(source.Name), nil
}

// reader holds the state of one call of Parse.
type reader struct {
	findings descriptions.Findings
	// types have their extensions merged in, and ordered lists them as they stand.
	types      map[string]*ast.Definition
	ordered    []*ast.Definition
	directives map[string]bool
	roots      map[ast.Operation]string

	// inputs holds the input objects that were reached, and pending those not yet read.
	inputs     map[string]*parse.Schema
	pending    []*ast.Definition
	leaves     map[string]*parse.Schema
	selections map[selectionKey]selection
}

func position(at *ast.Position) parse.Position {
	return parse.Position{File: at.Src.Name, Line: at.Line}
}

func (r *reader) warn(at *ast.Position, code, message, hint string) {
	r.findings.Warn(position(at), code, message, hint)
}

func (r *reader) document(ctx context.Context, source parse.Source) (parse.Document, error) {
	if err := ctx.Err(); err != nil {
		return parse.Document{}, err
	}
	schema, err := readSchema(source.Name, source.Content, &r.findings)
	if err != nil {
		return parse.Document{}, err
	}
	r.define(schema)
	fields := r.rootFields()
	if len(fields) == 0 {
		return parse.Document{}, intake.NothingFound("it has no field of a Query, Mutation or Subscription type; name the file that has them, or the folder")
	}
	r.borrow(ctx, source)
	r.checkNames()

	document := parse.Document{Path: source.Name, API: &parse.API{}}
	for _, field := range fields {
		if err := ctx.Err(); err != nil {
			return parse.Document{}, err
		}
		document.Requirements = append(document.Requirements, descriptions.Requirement(r.operation(field), position(field.Position)))
	}
	document.API.Schemas = r.inputObjects()
	return document, nil
}

type rootField struct {
	*ast.FieldDefinition
	kind ast.Operation
}

func (r *reader) rootFields() []rootField {
	var fields []rootField
	for _, kind := range []ast.Operation{ast.Query, ast.Mutation, ast.Subscription} {
		root := r.types[r.roots[kind]]
		if root == nil {
			continue
		}
		for _, field := range root.Fields {
			if !isPlaceholder(field.Name) {
				fields = append(fields, rootField{field, kind})
			} else {
				r.findings.Note(position(field.Position), "skipped", "skipped "+root.Name+"."+field.Name+", which is no operation of the API's own", "")
			}
		}
	}
	slices.SortStableFunc(fields, func(a, b rootField) int { return cmp.Compare(a.Position.Start, b.Position.Start) })
	return fields
}

// isPlaceholder is true for introspection, and for a field that only keeps a type
// from being empty until it is extended.
func isPlaceholder(name string) bool {
	return name == "_" || name == "_empty" || strings.HasPrefix(name, "__")
}

func (r *reader) operation(field rootField) *parse.Operation {
	const media = "application/json"
	selected := r.selectFrom(field.Type.Name(), top)
	arguments := r.arguments(field.Arguments)
	return &parse.Operation{
		Method: string(field.kind), Path: field.Name, Name: field.Name,
		Summary: descriptions.FirstSentence(field.Description), Description: strings.TrimSpace(field.Description),
		Deprecated: isDeprecated(field.Directives),
		Bodies:     []parse.Body{{MediaType: media, Schema: arguments}}, BodyRequired: len(arguments.Required) > 0,
		Responses: []parse.Response{{Status: "200", Bodies: []parse.Body{{MediaType: media, Schema: wrap(field.Type, selected.schema)}}}},
		Query:     query(field, selected),
	}
}

func isDeprecated(directives ast.DirectiveList) bool { return directives.ForName("deprecated") != nil }
