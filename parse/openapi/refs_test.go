package openapi_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

func keys(document parse.Document) []string { return slices.Sorted(maps.Keys(document.API.Schemas)) }

func TestNeighbouringFiles(t *testing.T) {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"api.yaml": `openapi: 3.0.3
paths:
  /pets: {$ref: paths/pets.yaml}
components:
  schemas:
    Pet: {$ref: ./my%20models/pet.yaml}
    Error: {type: string}`,
		"paths/pets.yaml": `
get:
  responses:
    200: {content: {application/json: {schema: {$ref: "../my models/pet.yaml"}}}}
    400: {content: {application/json: {schema: {$ref: "../api.yaml#/components/schemas/Error"}}}}
    500: {content: {application/json: {schema: {$ref: "../common.json#/Error"}}}}
    501: {content: {application/json: {schema: {$ref: "missing.yaml#/A"}}}}`,
		"my models/pet.yaml": `properties:
  parent: {$ref: "../api.yaml#/components/schemas/Pet"}
  tags: {items: {$ref: "#/properties/tags"}}`,
		"common.json": `{"Error": {"type": "object"}}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	document, diagnostics, err := openapi.Parser{}.Parse(t.Context(), parse.Source{Name: "spec/api.yaml", Content: files["api.yaml"].Data, FS: files})

	require.NoError(t, err)
	assert.Equal(t, []string{"Error", "Pet", "common.Error", "tags"}, keys(document))
	assert.Equal(t, "spec/paths/pets.yaml:2", document.Requirements[0].Position.String())
	parent := document.API.Schemas["Pet"].Properties[0]
	assert.Equal(t, "Pet spec/my models/pet.yaml:2", parent.Schema.Ref+" "+parent.Position.String())
	assert.Equal(t, []string{`the reference "missing.yaml" was not followed: there is no such file`}, parsetest.Messages(diagnostics))
}

func TestFilesOutsideTheFolderAreReadOnlyOnRequest(t *testing.T) {
	root := t.TempDir()
	folder := filepath.Join(root, "api")
	require.NoError(t, os.Mkdir(folder, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(root, "tag.yaml"), []byte("type: string"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "own.yaml"), []byte("type: string"), 0o600))
	for link, target := range map[string]string{"link.yaml": "../tag.yaml", "up": "..", "absolute.yaml": filepath.Join(root, "tag.yaml"), "inner.yaml": "own.yaml"} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip("symbolic links cannot be made:", err)
		}
	}
	for ref, outside := range map[string]bool{
		"../tag.yaml": true, "a/../../tag.yaml": true, "%2e%2e/tag.yaml": true, filepath.ToSlash(root) + "/tag.yaml": true, "file://" + filepath.ToSlash(root) + "/tag.yaml": true,
		"link.yaml": true, "up/tag.yaml": true, "absolute.yaml": true, "inner.yaml": false, "../api/own.yaml": false,
	} {
		source := parse.Source{Name: filepath.ToSlash(folder) + "/api.yaml", Content: []byte(withSchema("3.1.0", "{$ref: '"+ref+"'}")), FS: os.DirFS(folder)}
		document, diagnostics, err := openapi.Parser{}.Parse(t.Context(), source)
		require.NoError(t, err)
		if assert.Equal(t, outside, len(document.API.Schemas) == 0, ref); outside {
			assert.Equal(t, []string{"2 outside-ref"}, codes(diagnostics), ref)
			assert.Contains(t, diagnostics[0].String(), "--outside-refs")
		}

		document, diagnostics, err = openapi.Parser{OutsideRefs: true}.Parse(t.Context(), source)
		require.NoError(t, err)
		assert.Empty(t, diagnostics, ref)
		assert.Len(t, document.API.Schemas, 1, ref)
	}
}

func TestRemoteFilesAreFetchedOnlyOnRequest(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/pet.yaml":
			fmt.Fprint(w, "Pet: {allOf: [{$ref: tag.yaml}, {$ref: gone.yaml}, {$ref: 'file:///tag.yaml'}]}")
		case "/tag.yaml":
			fmt.Fprint(w, "type: object")
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	content := []byte(withSchema("3.1.0", "{$ref: '"+server.URL+"/pet.yaml?key=secret#/Pet'}"))

	document, diagnostics := parsetest.Read(t, openapi.Parser{}, content)
	assert.Zero(t, requests.Load())
	assert.Equal(t, []string{"2 remote-ref"}, codes(diagnostics))
	assert.Contains(t, diagnostics[0].String(), "--remote-refs")
	assert.Equal(t, &parse.Schema{Unread: []string{"$ref " + server.URL + "/pet.yaml#/Pet"}}, document.Requirements[0].Operation.Bodies[0].Schema)

	document, diagnostics = parsetest.Read(t, openapi.Parser{RemoteRefs: true}, content)
	assert.Equal(t, []string{"Pet", "tag"}, keys(document))
	messages := strings.Join(parsetest.Messages(diagnostics), "\n")
	assert.Contains(t, messages, "status 404")
	assert.Contains(t, messages, "only to other remote files")
	assert.NotContains(t, fmt.Sprint(diagnostics), "secret")
}

func TestASchemaThatIsItselfIsCut(t *testing.T) {
	document, diagnostics := read(t, withSchema("3.1.0", `{$ref: "#/components/schemas/A"}`)+`
    A: {allOf: [{$ref: "#/components/schemas/B"}]}
    B: {$ref: "#/components/schemas/A"}`)

	assert.JSONEq(t, `{"A": {"allOf": [{"ref": "B"}]}, "B": {"unread": ["circular $ref A"]}}`, parsetest.JSON(t, document.API.Schemas))
	assert.Equal(t, []string{"10 circular-ref"}, codes(diagnostics))
}
