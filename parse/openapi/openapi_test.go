package openapi_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

func fixture(tb testing.TB, name string) []byte {
	tb.Helper()
	content, err := os.ReadFile("testdata/" + name)
	require.NoError(tb, err)
	return content
}

func read(t *testing.T, content string) (parse.Document, []parse.Diagnostic) {
	t.Helper()
	return parsetest.Read(t, openapi.Parser{}, []byte(content))
}

func codes(diagnostics []parse.Diagnostic) []string {
	var found []string
	for _, d := range diagnostics {
		found = append(found, fmt.Sprintf("%d %s", d.Position.Line, d.Code))
	}
	return found
}

func TestEachOperationIsARequirement(t *testing.T) {
	document, diagnostics := read(t, string(fixture(t, "library.yaml")))

	assert.Equal(t, []string{
		"# addBook POST /books", "# get-books GET /books", "# getBook GET /books/{id}",
		"# delete-books-id DELETE /books/{id}", "# shops-list GET /bookshops",
	}, parsetest.Outline(document))
	assert.Equal(t, "Library", document.Title)
	assert.Equal(t, "/api/v2", document.API.BasePath)
	assert.Equal(t, parse.Position{File: "shop", Line: 12}, document.Requirements[0].Position)
	assert.Equal(t, "Add a book", document.Requirements[0].Description)
	assert.Equal(t, "Lists the books, e.g. for a shelf.", document.Requirements[1].Description)
	assert.Equal(t, []string{
		"skipped 1 callback, which the API sends and does not serve: shelved of POST /books",
		"skipped 1 webhook, which the API sends and does not serve: overdue",
	}, parsetest.Messages(diagnostics))

	require.Len(t, document.API.Schemas, 1, "what no operation reaches is dropped")
	var fields []string
	for _, property := range document.API.Schemas["Book"].Properties {
		fields = append(fields, fmt.Sprint(property.Name, " ", property.Position.Line))
	}
	assert.Equal(t, []string{"title 74", "due 75", "sequel 76"}, fields)
}

func TestPartsOfAnOperation(t *testing.T) {
	document, _ := read(t, string(fixture(t, "library.yaml")))
	add, list := document.Requirements[0].Operation, document.Requirements[1].Operation

	assert.True(t, add.BodyRequired)
	assert.Equal(t, `[{"title":"Winter roads","due":"2031-01-02"},{"title":"Autumn"}]`, parsetest.JSON(t, add.Bodies[0].Examples)) //nolint:testifylint // The order of keys counts.
	assert.JSONEq(t, `[
		{"status": "422", "description": "Refused"},
		{"status": "201", "description": "Added",
		 "headers": [{"name": "Location", "in": "header", "required": true, "style": "simple", "schema": {"type": "string"}}],
		 "links": [{"operation": "GET /books/{id}", "parameter": "id", "expression": "$response.body#/id"},
		           {"operation": "DELETE /books/{id}", "parameter": "id", "expression": "$response.body#/id"}]},
		{"status": "5XX", "description": "Failed"}]`, parsetest.JSON(t, add.Responses))
	assert.JSONEq(t, `[
		{"name": "genres", "in": "query", "style": "pipeDelimited", "schema": {"type": "array", "items": {"type": "string"}}},
		{"name": "limit", "in": "query", "style": "form", "explode": true, "schema": {"type": "integer"}, "examples": [20]},
		{"name": "where", "in": "query", "style": "json", "schema": {"type": "object"}},
		{"name": "session", "in": "cookie", "style": "form", "explode": true, "schema": {"type": "string"}}]`, parsetest.JSON(t, list.Parameters))
	assert.Equal(t, 41, list.Parameters[0].Position.Line)
	assert.Equal(t, "integer", document.Requirements[2].Operation.Parameters[0].Schema.Type)
	assert.Equal(t, "string", document.Requirements[3].Operation.Parameters[0].Schema.Type, "the operation's own wins")

	assert.Equal(t, [][]string{{"token"}}, add.Security)
	assert.Empty(t, list.Security)
	assert.Equal(t, [][]string{{}, {"key", "token"}}, document.Requirements[2].Operation.Security)
	assert.Equal(t, []parse.SecurityScheme{
		{Name: "token", Kind: "bearer"}, {Name: "key", Kind: "apiKey", In: "query", Parameter: "api_key"},
	}, document.API.Schemes)
}

func TestSwagger(t *testing.T) {
	document, diagnostics := read(t, string(fixture(t, "shelter.json")))
	post, put, patch := document.Requirements[0].Operation, document.Requirements[1].Operation, document.Requirements[2].Operation

	assert.Empty(t, diagnostics)
	assert.Equal(t, "/v1", document.API.BasePath)
	assert.Equal(t, []parse.SecurityScheme{{Name: "login", Kind: "basic"}, {Name: "oauth", Kind: "bearer"}}, document.API.Schemes)
	assert.JSONEq(t, `{"method": "POST", "path": "/pets", "bodyRequired": true,
		"parameters": [
			{"name": "Authorization", "in": "header", "style": "simple", "schema": {"type": "string"}},
			{"name": "age", "in": "query", "style": "form", "explode": true, "examples": [3],
			 "schema": {"type": "integer", "minimum": {"value": 0, "exclusive": true}}}],
		"bodies": [{"mediaType": "application/json", "schema": {"ref": "Pet"}}, {"mediaType": "application/xml", "schema": {"ref": "Pet"}}],
		"responses": [{"status": "200", "description": "Added",
			"bodies": [{"mediaType": "text/plain", "schema": {"type": "string"}, "examples": ["ok"]}]}]}`, parsetest.JSON(t, post))
	assert.JSONEq(t, `[{"mediaType": "multipart/form-data", "encodings": [{"name": "tags", "style": "form"}],
		"schema": {"type": "object", "required": ["photo"], "properties": [
			{"name": "photo", "schema": {"type": "string", "format": "binary"}},
			{"name": "tags", "schema": {"type": "array", "items": {"type": "string"}}}]}}]`, parsetest.JSON(t, put.Bodies))
	assert.Equal(t, "application/x-www-form-urlencoded", patch.Bodies[0].MediaType)

	pet := document.API.Schemas["Pet"]
	assert.True(t, pet.Properties[0].Schema.Nullable)
	assert.Equal(t, &parse.Discriminator{Property: "kind", Mapping: map[string]string{"Cat": "Cat"}}, pet.Discriminator)
	assert.Equal(t, []int{9, 22, 30}, []int{pet.Properties[0].Position.Line, post.Parameters[1].Position.Line, put.Bodies[0].Schema.Properties[0].Position.Line})
}

func TestCollectionFormats(t *testing.T) {
	for given, want := range map[string]string{
		"in: query": "form false", "in: query, collectionFormat: multi": "form true", "in: query, collectionFormat: ssv": "spaceDelimited false",
		"in: header": "simple false", "in: header, collectionFormat: tsv": "tabDelimited false", "in: path, collectionFormat: pipes": "pipeDelimited false",
	} {
		document, _ := read(t, "swagger: '2.0'\npaths: {'/{a}': {get: {parameters: [{name: a, type: array, "+given+"}]}}}")
		parameter := document.Requirements[0].Operation.Parameters[0]
		assert.Equal(t, want, fmt.Sprint(parameter.Style, " ", parameter.Explode), given)
	}
}

func TestBasePath(t *testing.T) {
	for server, want := range map[string]string{
		"https://a.example": "", "/": "", "/api/": "/api", "api/v1": "/api/v1", "//a.example/v1": "/v1", "localhost:8080/v1": "/v1",
		"{root}/v1": "/v1", "a.example/v1.2": "/v1.2", "/v1.2": "/v1.2", "./v1": "/v1",
	} {
		document, _ := read(t, "openapi: 3.0.3\nservers: [{url: '"+server+"'}]\npaths: {/: {get: {}}}")
		assert.Equal(t, want, document.API.BasePath, server)
	}
}

func TestFilter(t *testing.T) {
	type filter = parse.OperationFilter
	for want, given := range map[string]filter{
		"addBook get-books getBook delete-books-id": {Paths: []string{"/books/"}},
		"getBook delete-books-id":                   {Paths: []string{"/books/*"}},
		"addBook get-books shops-list":              {Tags: []string{"books", "shops"}},
		"addBook getBook":                           {Operations: []string{"post /books", "getBook"}},
		"addBook":                                   {Tags: []string{"books"}, Operations: []string{"addBook", "getBook"}},
	} {
		document, diagnostics := parsetest.Read(t, openapi.Parser{Filter: given}, fixture(t, "library.yaml"))
		var ids []string
		for _, requirement := range document.Requirements {
			ids = append(ids, requirement.ID)
		}
		assert.Equal(t, want, strings.Join(ids, " "))
		assert.Len(t, document.API.Unselected, 5-len(ids))
		assert.Contains(t, document.API.Schemas, "Book", "operations that are left out keep their schemas")
		assert.Equal(t, fmt.Sprintf("the filter leaves out %d of 5 operations", 5-len(ids)), diagnostics[0].Message)
	}

	_, diagnostics := parsetest.Read(t, openapi.Parser{Filter: filter{Tags: []string{"books", "shpos"}}}, fixture(t, "library.yaml"))
	assert.Equal(t, `no operation has the tag "shpos" (did you mean "Shops"?)`, diagnostics[0].Message)
	err := parsetest.Refusal(t, openapi.Parser{Filter: filter{Paths: []string{"/book"}}}, fixture(t, "library.yaml"))
	assert.ErrorContains(t, err, `the filter selects none of its 5 operations: no operation has the path "/book" (did you mean "/books"?)`)
}

func TestSniff(t *testing.T) {
	const small = "openapi: 3.0.3\ninfo: {title: a}\npaths: {}\n"
	for _, content := range []string{
		string(fixture(t, "library.yaml")), string(fixture(t, "shelter.json")), "\ufeff# Licence\n---\n" + small, string(parsetest.UTF16(small)),
		"components:\n" + strings.Repeat("  a: b\n", 5000) + "tags:\n- name: a\n'openapi': '3.1.0'\n", "{swagger: 2.0}", "// Ours\n{\"openapi\": \"3.1.0\"}", "asyncapi: 2.6.0\n",
	} {
		assert.True(t, openapi.Sniff([]byte(content)), "%.60q", content)
	}
	for _, content := range []string{
		"", "# API\n\n```yaml\n" + small + "```\n", "Our API starts so:\n\n" + small, "---\n" + small + "---\n# Title\n",
		"# API\n\n    openapi: 3.0.3\n    paths: {}\n\nIt must be fast.\n", `{"dependencies": {"swagger": "2.0"}}`, "tool:\n  openapi: 3.0.3\n", "openapi: ./api.yaml\n",
	} {
		assert.False(t, openapi.Sniff([]byte(content)), content)
	}
}

func TestEncodingsKeepTextExact(t *testing.T) {
	const value = "e\u0301\u00a0\u200b"
	content := "openapi: 3.1.0\r\npaths: {/: {get: {parameters: [{name: a, in: query, schema: {const: '" + value + "'}}]}}}\r\n"
	for _, encoded := range []string{content, "\ufeff" + content, string(parsetest.UTF16(content)), string(parsetest.UTF16("\ufeff" + content))} {
		document, _ := read(t, encoded)
		assert.Equal(t, []parse.Value{parse.Text(value)}, document.Requirements[0].Operation.Parameters[0].Schema.Enum)
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                                   "the file is empty",
		"asyncapi: 3.0.0\n":                     "AsyncAPI",
		"swaggerVersion: '1.2'\n":               "Swagger 1.2",
		"name: app\n":                           "no API description",
		"openapi: 3.1.0\npaths: {}\n":           "describes no operation",
		"openapi: 3.1.0\npaths:\n\t/a: {}\n":    "line 3: it is not valid YAML",
		`{"openapi": "3.1.0", "paths": {"/a`:    "cut short",
		"{\"openapi\": \"3.1.0\",\n\"a\": [1}}": "line 2: it is not valid JSON",
		strings.Repeat("[", 100_000):            "nested more than",
		"a: " + strings.Repeat("[", 100_000):    "nested more than",
	} {
		require.ErrorContains(t, parsetest.Refusal(t, openapi.Parser{}, []byte(content)), want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := openapi.Parser{}.Parse(ctx, parse.Source{Content: fixture(t, "library.yaml")})
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzParse(f *testing.F) {
	f.Add(fixture(f, "library.yaml"))
	f.Add(fixture(f, "shelter.json"))
	for _, row := range schemaRows {
		f.Add([]byte(withSchema("3.1.0", row.schema)))
	}
	for _, row := range repairRows {
		f.Add([]byte(withPaths(row.paths)))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		openapi.Sniff(content)
		document, _, err := openapi.Parser{}.Parse(t.Context(), parse.Source{Name: "api.yaml", Content: content})
		if err != nil {
			require.ErrorContains(t, err, "api.yaml: ")
			return
		}
		parsetest.JSON(t, document)
		require.Empty(t, parse.AssignIDs([]parse.Document{document}))
	})
}
