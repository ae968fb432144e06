package openapi_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/parsetest"
)

// withSchema gives a description in which a schema stands on line 2.
func withSchema(version, schema string) string {
	return "openapi: " + version + "\npaths: {/: {post: {requestBody: {content: {application/json: {schema: " + schema + "}}}}}}\n" + `
components:
  schemas:
    Cat: {type: object}
    Dog: {type: object}
    Fish: {properties: {kind: {const: fish}}}
`
}

const cat = `{$ref: "#/components/schemas/Cat"}`

var schemaRows = []struct{ schema, want, warning string }{
	{`{type: [string, "null"]}`, `{"type": "string", "nullable": true}`, ""},
	{`{type: [string, integer]}`, `{"anyOf": [{"type": "string"}, {"type": "integer"}]}`, ""},
	{
		`{anyOf: [{type: string, maxLength: 3, examples: [a]}, {type: "null"}], description: Name, default: null}`,
		`{"type": "string", "nullable": true, "length": {"max": 3}, "description": "Name", "default": null, "examples": ["a"]}`, "",
	},
	{`{oneOf: [{type: "null"}, ` + cat + `]}`, `{"ref": "Cat", "nullable": true}`, ""},
	{`{anyOf: [` + cat + `, {nullable: true}]}`, `{"ref": "Cat", "nullable": true}`, ""},
	{`{anyOf: [{type: string}, {type: number}, {type: "null"}]}`, `{"nullable": true, "anyOf": [{"type": "string"}, {"type": "number"}]}`, ""},
	{`{minLength: 1, anyOf: [{type: string}, {type: "null"}]}`, `{"nullable": true, "length": {"min": 1}, "allOf": [{"type": "string"}]}`, ""},
	{`{type: string, enum: [a, null]}`, `{"type": "string", "enum": ["a"]}`, ""},
	{`{enum: [a, null, a]}`, `{"nullable": true, "enum": ["a"]}`, ""},
	{`{const: null}`, `{"type": "null"}`, ""},
	{`{type: integer, oneOf: [{const: 1, title: One}, {const: 2}]}`, `{"type": "integer", "enum": [1, 2]}`, ""},
	{`{enum: [yes, 2031-01-02, 007, 0x10, 9007199254740993]}`, `{"enum": ["yes", "2031-01-02", "007", 16, 9007199254740993]}`, ""},
	{`{type: string, example: 12345, default: 1.10}`, `{"type": "string", "examples": ["12345"], "default": "1.10"}`, ""},
	{`{minimum: 1, exclusiveMinimum: 1, maximum: 5, exclusiveMaximum: 9}`, `{"minimum": {"value": 1, "exclusive": true}, "maximum": {"value": 5}}`, ""},
	{`{maximum: 1.7976931348623157e308, maxLength: 2147483647}`, `{"maximum": {"value": 1.7976931348623157e308}, "length": {"max": 2147483647}}`, ""},
	{`{$ref: "#/components/schemas/Cat", minProperties: 1}`, `{"ref": "Cat", "propertyCount": {"min": 1}}`, ""},
	{`{items: false, not: true}`, `{"items": {"not": {}}, "not": {}}`, ""},
	{`{type: string, contentMediaType: application/octet-stream}`, `{"type": "string", "format": "binary"}`, ""},
	{`{additionalProperties: false, unevaluatedProperties: false}`, `{"closed": true, "unread": ["unevaluatedProperties"]}`, ""},
	{`{additionalProperties: false, patternProperties: {^a: {}}}`, `{"unread": ["patternProperties"]}`, ""},
	{`{prefixItems: [{type: string}], items: false}`, `{"unread": ["prefixItems"]}`, ""},
	{`{pattern: '^\u00e9$'}`, `{"pattern": "^\\u00e9$"}`, ""},
	{
		`{oneOf: [` + cat + `, {$ref: "#/components/schemas/Dog"}, {$ref: "#/components/schemas/Fish"}], discriminator: {propertyName: kind, mapping: {hound: Dog}}}`,
		`{"oneOf": [{"ref": "Cat"}, {"ref": "Dog"}, {"ref": "Fish"}], "discriminator": {"property": "kind", "mapping": {"Cat": "Cat", "hound": "Dog", "fish": "Fish"}}}`, "",
	},
	{`{$defs: {Tag: {}}, items: {$ref: "#/$defs/Tag"}}`, `{"items": {"ref": "Tag"}}`, ""},
	{`{$defs: {a: {$anchor: tag}}, items: {$ref: "#tag"}}`, `{"items": {"ref": "tag"}}`, ""},

	{`{minimum: "1"}`, `{"minimum": {"value": 1}}`, "invalid-value"},
	{`{maximum: .inf}`, `{}`, "invalid-value"},
	{`{minLength: -1}`, `{}`, "invalid-value"},
	{`{maxItems: 18446744073709551616}`, `{}`, "invalid-value"},
	{`{multipleOf: 0}`, `{}`, "invalid-value"},
	{`{nullable: "true"}`, `{"nullable": true}`, "invalid-value"},
	{`{required: name}`, `{"required": ["name"]}`, "invalid-value"},
	{`{properties: [a]}`, `{}`, "invalid-value"},
	{`{type: string, enum: [1, b]}`, `{"type": "string", "enum": ["1", "b"]}`, "invalid-value"},
	{`{minLength: 3, maxLength: 2}`, `{}`, "invalid-schema"},
	{`{minimum: 3, maximum: 2}`, `{}`, "invalid-schema"},
	{`{properties: {a: {required: true}}}`, `{"required": ["a"], "properties": [{"name": "a", "schema": {}}]}`, "invalid-schema"},
	{`{properties: {a: string}}`, `{"properties": [{"name": "a", "schema": {"type": "string"}}]}`, "invalid-schema"},
	{`{type: array, enum: [a], items: {type: string}}`, `{"type": "array", "items": {"type": "string", "enum": ["a"]}}`, "invalid-schema"},
	{`{items: [{type: string}]}`, `{"items": {"type": "string"}}`, "invalid-schema"},
	{`{type: Long}`, `{"type": "integer", "format": "int64"}`, "unknown-type"},
	{`{type: Money}`, `{"unread": ["type Money"]}`, "unknown-type"},
	{`{pattern: "(?!a)"}`, `{"pattern": "(?!a)"}`, "unsupported-pattern"},
	{`{type: string, type: number}`, `{"type": "number"}`, "duplicate-key"},
	{`{$ref: "#/components/schemas/Cow"}`, `{"unread": ["$ref #/components/schemas/Cow"]}`, "broken-ref"},
	{`{$ref: "#/definitions/Cat"}`, `{"ref": "Cat"}`, "misplaced-ref"},
	{`&a {items: *a}`, `{}`, "alias-not-expanded"},
}

func TestSchemas(t *testing.T) {
	for _, row := range schemaRows {
		document, diagnostics := read(t, withSchema("3.1.0", row.schema))
		assert.JSONEq(t, row.want, parsetest.JSON(t, document.Requirements[0].Operation.Bodies[0].Schema), row.schema)
		if row.warning == "" {
			assert.Empty(t, diagnostics, row.schema)
		} else {
			assert.Equal(t, []string{"2 " + row.warning}, codes(diagnostics), row.schema)
		}
	}
}

func TestRulesBesideAReferenceDoNotCountBefore31(t *testing.T) {
	document, _ := read(t, withSchema("3.0.3", `{$ref: "#/components/schemas/Cat", minProperties: 1, readOnly: true}`))
	assert.JSONEq(t, `{"ref": "Cat", "readOnly": true}`, parsetest.JSON(t, document.Requirements[0].Operation.Bodies[0].Schema))
}
