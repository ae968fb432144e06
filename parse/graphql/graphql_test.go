package graphql_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/graphql"
)

func library(tb testing.TB) string {
	tb.Helper()
	content, err := os.ReadFile("testdata/library.graphql")
	require.NoError(tb, err)
	return string(content)
}

func read(t *testing.T, content string) (parse.Document, []parse.Diagnostic) {
	t.Helper()
	return parsetest.Read(t, graphql.Parser{}, []byte(content))
}

func TestEachRootFieldIsARequirement(t *testing.T) {
	document, diagnostics := read(t, library(t))

	assert.Empty(t, diagnostics)
	assert.Equal(t, []string{
		"# book query book", "# books query books", "# search query search", "# mutation-book mutation book", "# count query count",
	}, parsetest.Outline(document))
	assert.Equal(t, "Finds a book.", document.Requirements[0].Operation.Summary)
	assert.Equal(t, 11, document.Requirements[0].Position.Line)
	assert.True(t, document.Requirements[4].Operation.Deprecated)

	document, _ = parsetest.Read(t, graphql.Parser{Filter: parse.OperationFilter{Tags: []string{"mutation"}}}, []byte(library(t)))
	assert.Equal(t, []string{"# mutation-book mutation book"}, parsetest.Outline(document))
	assert.Len(t, document.API.Unselected, 4)
}

func TestArguments(t *testing.T) {
	document, _ := read(t, library(t))

	assert.JSONEq(t, `{"type": "object", "properties": [
		{"name": "first", "schema": {"type": "integer", "format": "int32", "default": 10}},
		{"name": "genres", "schema": {"type": "array", "nullable": true, "default": ["POETRY"], "items": {"type": "string", "enum": ["POETRY", "PROSE"]}}}]}`,
		parsetest.JSON(t, document.Requirements[1].Operation.Bodies[0].Schema))
	assert.JSONEq(t, `{
		"BookInput": {"type": "object", "closed": true, "required": ["title"], "properties": [
			{"name": "title", "schema": {"type": "string", "length": {"min": 1, "max": 80}, "pattern": "^\\S", "unread": ["@constraint(startsWith)"]}},
			{"name": "tags", "schema": {"type": "array", "nullable": true, "itemCount": {"max": 3}, "items": {"type": "string"}}},
			{"name": "price", "schema": {"nullable": true, "unread": ["scalar Money"]}},
			{"name": "due", "schema": {"type": "string", "format": "date", "nullable": true}},
			{"name": "weight", "schema": {"type": "number", "nullable": true, "minimum": {"value": 0.5}}},
			{"name": "sequel", "schema": {"ref": "BookInput", "nullable": true}}]},
		"Key": {"type": "object", "oneOf": [
			{"type": "object", "closed": true, "required": ["id"], "properties": [{"name": "id", "schema": {"type": "string", "format": "graphql-id"}}]},
			{"type": "object", "closed": true, "required": ["title"], "properties": [{"name": "title", "schema": {"type": "string"}}]}]}}`,
		parsetest.JSON(t, document.API.Schemas))
}

func TestValidationDirectives(t *testing.T) {
	for argument, want := range map[string]string{
		`String! @length(min: 2, max: 4)`:    `{"type": "string", "length": {"min": 2, "max": 4}}`,
		`String! @Pattern(regexp: "a|b")`:    `{"type": "string", "pattern": "^(?:a|b)$"}`,
		`String @NotEmpty`:                   `{"type": "string", "length": {"min": 1}}`,
		`[Float!]! @range(min: 1, max: 2)`:   `{"type": "array", "items": {"type": "number", "minimum": {"value": 1}, "maximum": {"value": 2}}}`,
		`Float! @Positive`:                   `{"type": "number", "minimum": {"value": 0, "exclusive": true}}`,
		`String! @length(max: -1, other: 1)`: `{"type": "string", "unread": ["@length(max)", "@length(other)"]}`,
	} {
		document, _ := read(t, "type Query { a(b: "+argument+"): Int }")
		assert.JSONEq(t, want, parsetest.JSON(t, document.Requirements[0].Operation.Bodies[0].Schema.Properties[0].Schema), argument)
	}
}

func TestQueriesAndTheirAnswers(t *testing.T) {
	document, _ := read(t, library(t))

	assert.Equal(t, `query books($first: Int, $genres: [Genre!]) {
  books(first: $first, genres: $genres) {
    total
    edges {
      cursor
      node {
        id
        title
        author { id }
      }
    }
    pageInfo { hasNextPage }
  }
}`, document.Requirements[1].Operation.Query)
	assert.Equal(t, "mutation book($input: BookInput!) { book(input: $input) { book { id title author { id } } } }",
		strings.Join(strings.Fields(document.Requirements[3].Operation.Query), " "))
	assert.JSONEq(t, `{"type": "object", "nullable": true, "required": ["id", "title", "author"], "properties": [
		{"name": "id", "schema": {"type": "string", "format": "graphql-id"}},
		{"name": "title", "schema": {"type": "string"}},
		{"name": "author", "schema": {"type": "object", "required": ["id"], "properties": [{"name": "id", "schema": {"type": "string", "format": "graphql-id"}}]}}]}`,
		parsetest.JSON(t, document.Requirements[0].Operation.Responses[0].Bodies[0].Schema))
	assert.JSONEq(t, `{"type": "array", "items": {"type": "object", "required": ["__typename"],
		"properties": [{"name": "__typename", "schema": {"type": "string", "enum": ["Book", "Author"]}}]}}`,
		parsetest.JSON(t, document.Requirements[2].Operation.Responses[0].Bodies[0].Schema))
}

func TestEachQueryIsValid(t *testing.T) {
	var many strings.Builder
	for i := range 50 {
		fmt.Fprintf(&many, "field%d: Int ", i)
	}
	for _, content := range []string{
		library(t),
		"type Query { a(" + many.String() + "): Wide } type Wide { " + many.String() + "}",
		"type Query { a: Loop } type Loop { edges: Loop, node: Loop, cursor: Loop, nodes: [Loop] }",
		"type Query { a: Node } type Subscription { b: Node } interface Node { next: Node }",
	} {
		schema, err := gqlparser.LoadSchema(&ast.Source{Input: content})
		require.NoError(t, err)
		document, _ := read(t, content)
		for _, requirement := range document.Requirements {
			query, flaws := gqlparser.LoadQueryWithRules(schema, requirement.Operation.Query, nil)
			require.Empty(t, flaws, requirement.Operation.Query)
			assert.LessOrEqual(t, len(query.Operations[0].SelectionSet[0].(*ast.Field).SelectionSet), 30)
		}
	}
}

func TestAFlawedSchemaIsStillRead(t *testing.T) {
	document, diagnostics := read(t, `type Mutation {}
type Query { a(b: Missing, c: Book): Book @cached
  a: Int }
type Book implements A, B { id: ID, shelf: Missing }
type Book { title: String }`)

	assert.Equal(t, "query a($b: Missing, $c: Book) { a(b: $b, c: $c) { id title } }", strings.Join(strings.Fields(document.Requirements[0].Operation.Query), " "))
	var found []string
	for _, d := range diagnostics {
		found = append(found, fmt.Sprint(d.Position.Line, " ", d.Code))
	}
	assert.Equal(t, []string{
		"1 invalid-syntax", "2 undefined-directive", "2 undefined-type", "2 invalid-type", "3 duplicate-definition", "4 invalid-syntax", "5 duplicate-definition",
	}, found)
}

func TestMissingTypesComeFromTheFolder(t *testing.T) {
	files := fstest.MapFS{
		"types/book.graphqls": {Data: []byte("type Book { genre: Genre } extend type Query { other: Int }")},
		"genre.gql":           {Data: []byte("enum Genre { POETRY }")},
		"broken.graphql":      {Data: []byte("type {")},
	}
	document, diagnostics, err := graphql.Parser{}.Parse(t.Context(), parse.Source{Name: "api/root.graphql", Content: []byte("type Query { book: Book }"), FS: files})

	require.NoError(t, err)
	assert.Equal(t, []string{"# book query book"}, parsetest.Outline(document))
	assert.Contains(t, document.Requirements[0].Operation.Query, "genre")
	assert.Equal(t, []string{"took 2 types from other files: api/genre.gql, api/types/book.graphqls"}, parsetest.Messages(diagnostics))
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"\n":                         "the file is empty",
		"query Books { books {id} }": "it holds GraphQL queries, not a schema",
		"type Book { id: ID }":       "no field of a Query, Mutation or Subscription type",
		"type Query {\n  a Int\n}":   "line 2: it is not a valid GraphQL schema",
		"type Query { a: " + strings.Repeat("[", 100_000): "nested more than",
	} {
		assert.ErrorContains(t, parsetest.Refusal(t, graphql.Parser{}, []byte(content)), want)
	}
}

func TestSniff(t *testing.T) {
	for content, want := range map[string]bool{
		library(t): true, "# Books\n\n\"\"\"Root\"\"\"\ntype Query {\n  a: Int\n}": true, "": false, "query { a }": false,
		"# API\n\n```graphql\ntype Query { a: Int }\n```": false, "type the name, and press Enter": false, "\"id\",\"type\"\n1,Query": false,
	} {
		assert.Equal(t, want, graphql.Sniff([]byte(content)), content)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(library(f))
	f.Add("type Query { a(b: [Int] = 1 @size(min: 1)): A } type A { edges: A, id: ID }")
	f.Fuzz(func(t *testing.T, content string) {
		graphql.Sniff([]byte(content))
		document, _, err := graphql.Parser{}.Parse(t.Context(), parse.Source{Name: "api.graphql", Content: []byte(content)})
		if err != nil {
			require.ErrorContains(t, err, "api.graphql: ")
			return
		}
		parsetest.JSON(t, document)
		if schema, err := gqlparser.LoadSchema(&ast.Source{Input: content}); err == nil {
			for _, requirement := range document.Requirements {
				_, flaws := gqlparser.LoadQueryWithRules(schema, requirement.Operation.Query, nil)
				require.Empty(t, flaws, requirement.Operation.Query)
			}
		}
	})
}
