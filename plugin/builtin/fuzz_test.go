package builtin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/builtin"
)

// Whatever the parser takes for an operation gets a feature, and each obligation a scenario.
func FuzzGenerateFromAPI(f *testing.F) {
	f.Add("/a/{id}", "id", `{type: string, pattern: '^[a-z]{2,4}$', maxLength: 3}`)
	f.Add("/{}/{x}.json", "", `{type: array, uniqueItems: true, minItems: 2, items: {enum: [1, null, "<value>"]}}`)
	f.Add("/", "a.b", `{oneOf: [{$ref: '#/components/schemas/S'}, {type: number, multipleOf: 0.1, maximum: 3}]}`)
	f.Add("/a:b/-", "minAt", `{type: string, format: date, description: "Must not be in the past, at most 5 characters"}`)
	pipeline, err := qagen.New(qagen.Config{Plugins: builtin.Registry(builtin.Options{})})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, route, name, schema string) {
		description := strings.NewReplacer("ROUTE", route, "NAME", name, "SCHEMA", schema).Replace(`openapi: 3.0.3
x-body: &body {content: {application/json: {schema: {$ref: '#/components/schemas/S'}}}}
x-both: &both {parameters: [{name: 'NAME', in: query, schema: SCHEMA}], requestBody: *body, responses: {'200': *body, '409': {description: NAME is taken}}}
paths:
  'ROUTE': {post: *both, get: {parameters: [{name: 'NAME', in: query, schema: SCHEMA}], responses: {'200': {content: {application/json: {schema: {items: {$ref: '#/components/schemas/S'}}}}}}}}
  'ROUTE/{key}': {get: *both, put: *both, patch: *both, delete: *both}
components: {schemas: {S: {type: object, properties: {id: {type: integer}, 'NAME': SCHEMA}}}}`)
		input := func() qagen.Input { return qagen.Reader("api.yaml", strings.NewReader(description)) }
		if _, err := pipeline.Parse(t.Context(), input()); err != nil {
			return
		}
		result, err := pipeline.Generate(t.Context(), input())
		require.NoError(t, err)
		assert.Len(t, result.Features, result.Summary().Requirements)
		assert.Zero(t, result.Summary().Unmet)
	})
}
