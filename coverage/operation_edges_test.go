package coverage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/coverage"
)

func TestAParameterMayBeAListOfItself(t *testing.T) {
	plan := planAPI(t, `paths: {/find: {get: {responses: {'200': {description: OK}},
  parameters: [{name: where, in: query, schema: {$ref: '#/components/schemas/Term'}}]}}}
components: {schemas: {Term: {anyOf: [{type: array, items: {$ref: '#/components/schemas/Term'}}, {type: integer}]}}}`, coverage.Options{})
	assert.Contains(t, tried(plan, "where")[coverage.Success], "5")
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
