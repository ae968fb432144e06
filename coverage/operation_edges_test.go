package coverage_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/coverage"
)

func TestAParameterMayBeAListOfItself(t *testing.T) {
	plan := planAPI(t, `paths: {/find: {get: {responses: {'200': {description: OK}},
  parameters: [{name: where, in: query, schema: {$ref: '#/components/schemas/Term'}}]}}}
components: {schemas: {Term: {anyOf: [{type: array, items: {$ref: '#/components/schemas/Term'}}, {type: integer}]}}}`, coverage.Options{})
	assert.Contains(t, slices.Concat(slices.Collect(maps.Values(tried(plan, "where")))...), "5")
}

func TestAHugeLeastSizeIsNamedAndNotBuilt(t *testing.T) {
	plan := planAPI(t, withField("v", `{type: object, properties: {title: {type: string},
  tags: {type: array, items: {type: string}, uniqueItems: true, minItems: 2000000000},
  ownerId: {type: string, pattern: '^[#]+$', minLength: 2000000000}}}`), coverage.Options{})
	assert.Contains(t, messages(plan, "huge-bound"), `the item count of "v.tags"`)
}

func TestOnlyAMomentIsMovedToAnotherTimeZone(t *testing.T) {
	for schema, want := range map[string]bool{"{type: string, nullable: true}": true, "{type: string, nullable: true, maxLength: 5}": false} {
		values := tried(planAPI(t, withField("seenAt", schema), coverage.Options{}), "seenAt")
		assert.Equal(t, want, strings.Contains(fmt.Sprint(values), "@+05:30"), schema)
	}
}

func TestTheCapsOnBehaviourAreNamed(t *testing.T) {
	var names, fields []string
	for i := range 17 {
		names, fields = append(names, fmt.Sprint("f", i)), append(fields, fmt.Sprintf("f%d: {type: integer}", i))
	}
	description := strings.NewReplacer("NAMES", strings.Join(names, ", "), "FIELDS", strings.Join(fields, ", ")).Replace(`paths:
  /books:
    post: {requestBody: &body {content: {application/json: {schema: {properties: {FIELDS}}}}}, responses: {'201': &one {description: OK, content: {application/json: {schema:
      &book {properties: {id: {type: integer}, status: &status {type: string, enum: [a, b, c, d, e]}, FIELDS}}}}}}}
    get:
      parameters: [{name: status, in: query, schema: *status}, {name: sort, in: query, schema: {type: string, enum: [NAMES]}}]
      responses: {'200': {description: OK, content: {application/json: {schema: {type: array, items: *book}}}}}
  /books/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {responses: {'200': *one}}
    patch: {requestBody: *body, responses: {'200': *one}}`)
	notes := messages(planAPI(t, description, coverage.Options{}), "capped")
	assert.Contains(t, notes, `the lists filtered by "status" in GET /books after the first 4`)
	assert.Contains(t, notes, `the lists sorted by "sort" in GET /books after the first 16`)

	// A note names only its first five.
	notes = messages(planAPI(t, strings.Replace(description, "parameters:", "x-unused:", 1), coverage.Options{}), "capped")
	assert.Contains(t, notes, "the changes of single fields in PATCH /books/{id} after the first 16")
}
