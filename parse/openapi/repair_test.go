package openapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/qagen/qagen/internal/parsetest"
)

// withPaths gives a description with paths from line 3 on, and a sound one after them.
func withPaths(paths string) string {
	return "openapi: 3.0.3\npaths:\n  " + paths + "\n  /sound: {get: {}}\n"
}

var repairRows = []struct{ paths, want, warning string }{
	{`"/{id}": {get: {}}`, `"name":"id","in":"path","required":true`, "3 path-parameter"},
	{`"/{id}": {get: {parameters: [{name: key, in: path, type: integer}]}}`, `"name":"id","in":"path","required":true,"style":"simple","schema":{"type":"integer"}`, "3 path-parameter"},
	{`/a: {get: {parameters: [{name: key, in: path}]}}`, `"path":"/a"}`, "3 path-parameter"},
	{`"/:id": {get: {parameters: [{name: id, in: path}]}}`, `"path":"/{id}"`, "3 invalid-path"},
	{`"a/{id:[0-9]{4}}": {get: {parameters: [{name: id, in: path}]}}`, `"path":"/a/{id}"`, "3 invalid-path"},
	{`/a: {get: {parameters: [{name: q}]}}`, `"name":"q","in":"query"`, "3 invalid-parameter"},
	{`/a: {get: {parameters: [{in: query}]}}`, `"path":"/a"}`, "3 invalid-parameter"},
	{`/a: {get: {parameters: [{name: q, in: query, style: matrix}]}}`, `"style":"form"`, "3 invalid-parameter"},
	{`/a: {get: {parameters: [{$ref: "#/none"}]}}`, `"path":"/a"}`, "3 broken-ref"},
	{`/a: {get: {parameters: [{$ref: "#/paths/~1a/get/parameters/0"}]}}`, `"path":"/a"}`, "3 circular-ref"},
	{`/a: {post: {requestBody: {$ref: "#/none"}}}`, `"unread":["request body"]`, "3 broken-ref"},
	{`/a: {get: {tags: books}}`, `"tags":["books"]`, "3 invalid-value"},
	{`/a: {get: to do}`, `"path":"/a"}`, "3 invalid-value"},
	{`/a: {GET: {}, fetch: {}}`, `"method":"GET"`, "3 invalid-operation"},
	{`/a: {get: {responses: {ok: {}, 200: {}}}}`, `"responses":[{"status":"200"}]`, "3 invalid-response"},
	{`/a: {get: {responses: {200: {schema: {type: string}}}}}`, `"mediaType":"application/json","schema":{"type":"string"}`, "3 invalid-body"},
	{`/a: {get: {responses: {200: {links: {a: {operationId: none}}}}}}`, `"responses":[{"status":"200"}]`, "3 broken-link"},
	{`/a: {get: {security: [{jwt: []}]}}`, `"security":[["jwt"]]`, "3 invalid-security"},
	{"/a:\n    get:\n      summary: Note: it's slow", `"summary":"Note: it's slow"`, "5 invalid-syntax"},
	{"/a:\n    get:\n      summary: `a` only", "\"summary\":\"`a` only\"", "5 invalid-syntax"},
	{"/a:\n    get:\n      summary: \"Takes \\d+\"", `"summary":"Takes \\d+"`, "5 invalid-syntax"},
	{"/a:\n    get:\n      summary: a\u0092b", `"summary":"a b"`, "5 invalid-syntax"},
}

func TestABrokenPartCostsNoOperation(t *testing.T) {
	for _, row := range repairRows {
		document, diagnostics := read(t, withPaths(row.paths))
		require.Len(t, document.Requirements, 2, row.paths)
		assert.Contains(t, parsetest.JSON(t, document.Requirements[0].Operation), row.want, row.paths)
		assert.Equal(t, []string{row.warning}, codes(diagnostics), row.paths)
	}
}

func TestAnyValueMayBeOfTheWrongKind(t *testing.T) {
	var wrong yaml.Node
	require.NoError(t, yaml.Unmarshal([]byte(`[null, a, -1, true, [], [null, [1]], {a: null}, {$ref: "#/none"}, {$ref: "#"}]`), &wrong))
	for name, operations := range map[string]int{"library.yaml": 5, "shelter.json": 3} {
		var root yaml.Node
		require.NoError(t, yaml.Unmarshal(fixture(t, name), &root))
		var spoil func(n *yaml.Node, depth int)
		spoil = func(n *yaml.Node, depth int) {
			for i, child := range n.Content {
				if n.Kind == yaml.MappingNode && i%2 == 0 {
					continue
				}
				// The paths, or one of them, cannot go without its operations.
				holdsOperations := n.Kind == yaml.MappingNode && depth < 2 && (n.Content[i-1].Value == "paths" || n.Content[i-1].Value[0] == '/')
				for _, n.Content[i] = range wrong.Content[0].Content {
					if !holdsOperations {
						spoilt, err := yaml.Marshal(&root)
						require.NoError(t, err)
						document, _ := read(t, string(spoilt))
						require.Len(t, document.Requirements, operations, string(spoilt))
					}
				}
				n.Content[i] = child
				spoil(child, depth+1)
			}
		}
		root.Content[0].Style = 0 // Else the JSON would come out as YAML in braces.
		spoil(root.Content[0], 0)
	}
}

func TestSlipsInJSON(t *testing.T) {
	document, diagnostics := read(t, `{"swagger": 2.0,
		// To do
		"paths": {"/a": {"get": {"summary": "\d+ \"a\""}}
			"/b": {"get": {"summary": "\ud83d\ude00\/"}},}}`)

	assert.Equal(t, `\d+ "a"`, document.Requirements[0].Description)
	assert.Equal(t, "😀/", document.Requirements[1].Description)
	assert.Equal(t, []string{"1 invalid-version", "2 invalid-syntax", "3 invalid-syntax", "4 invalid-syntax", "4 invalid-syntax"}, codes(diagnostics))
}

func TestLikeWarningsAreJoined(t *testing.T) {
	var paths []string
	for i := range 200 {
		paths = append(paths, fmt.Sprintf(`"/{p%d}": {get: {deprecated: soon}}`, i))
	}
	_, diagnostics := read(t, withPaths(strings.Join(paths, "\n  ")))

	messages := parsetest.Messages(diagnostics)
	require.Len(t, messages, 6)
	assert.Contains(t, messages, `"deprecated" must be true or false, and was left out (also at lines 4, 5, 6, 7 and 195 more)`)
	assert.Contains(t, messages[5], "; 195 more of this kind at lines 8, 9, 10, 11 and 191 more")
}

func TestMergeKeys(t *testing.T) {
	document, diagnostics := read(t, "x-base: &base {summary: Base, operationId: a}\n"+withPaths("/a: {get: {<<: *base, summary: Own}}"))

	assert.Empty(t, diagnostics)
	assert.Equal(t, "a Own", document.Requirements[0].ID+" "+document.Requirements[0].Description)
}

func TestAnAliasBombIsLeftOut(t *testing.T) {
	bomb := "x-0: &a0 {type: string}\n"
	for i := 1; i <= 40; i++ {
		bomb += fmt.Sprintf("x-%d: &a%[1]d {allOf: [%s]}\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	document, diagnostics := read(t, bomb+withSchema("3.1.0", "{not: *a40, example: *a40}"))

	assert.Less(t, len(parsetest.JSON(t, document)), 8<<20)
	assert.Equal(t, "alias-not-expanded", diagnostics[0].Code)
}
