package domainfile_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/coverage/domainfile"
	"github.com/qagen/qagen/parse"
)

func ExampleRead() {
	knowledge, err := domainfile.Read("domain.yaml", []byte(`
version: 1
entities:
  - name: parcel
    fields:
      - {name: label, required: true, max-length: 35}
`))
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	document, _, err := parse.Markdown{}.Parse(ctx, parse.Source{Name: "post.md", Content: []byte("## POST-1 Send a parcel\n\nAcceptance criteria:\n1. The label is required.\n")})
	if err != nil {
		log.Fatal(err)
	}
	engine, err := coverage.NewEngine(coverage.Options{Domain: knowledge})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := engine.Analyze(ctx, []parse.Document{document})
	if err != nil {
		log.Fatal(err)
	}
	for _, obligation := range plan.Obligations {
		fmt.Printf("%s: %s\n", obligation.Technique, obligation.Summary)
	}
	// Output:
	// partition: The label is filled in: accepted
	// partition: The label is left empty: refused
	// domain: A label of 35 characters is accepted
	// domain: A label of 36 characters is refused
}

func withField(field string) string {
	return "version: 1\nentities:\n  - name: order\n    fields:\n      - " + field + "\n"
}

func TestReadTakesValuesAsPeopleWriteThem(t *testing.T) {
	content := "\ufeff---\n" + withField("name: code\n        type: Text\n        required: yes\n        unit:\n        synonyms: key, tag\n        values: [007, no, 1.50]")
	knowledge, err := domainfile.Read("d.yaml", []byte(strings.ReplaceAll(content, "\n", "\r\n")))
	require.NoError(t, err)
	assert.Equal(t, []coverage.Field{{
		Name: "code", Type: coverage.TextField, Required: true, Synonyms: []string{"key", "tag"}, Values: []string{"007", "no", "1.50"},
		Position: parse.Position{File: "d.yaml", Line: 6, Column: 9},
	}}, knowledge.Entities[0].Fields)
}

func TestReadPutsStepsInOrder(t *testing.T) {
	knowledge, err := domainfile.Read("d.yaml", []byte("version: 1\nedge-cases:\n  - then: [c, d]\n    given: a\n    when: >\n      b\n      too\n"))
	require.NoError(t, err)
	assert.Equal(t, []parse.Step{
		{Keyword: parse.Given, Text: "a"}, {Keyword: parse.When, Text: "b too"}, {Keyword: parse.Then, Text: "c"}, {Keyword: parse.Then, Text: "d"},
	}, knowledge.EdgeCases[0].Steps)
}

func TestReadNamesTheLineAndTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                   "d.yaml: the file is empty",
		"# nothing yet\n":                    "d.yaml: the file is empty",
		"rules: []\n":                        `d.yaml:1:1: the file must have the line "version: 1"`,
		"future: 1\nversion: 2\n":            "d.yaml:2:10: version 2 needs a newer qagen",
		"version: 1\nedge_cases:\n":          `d.yaml:2:1: unknown key "edge_cases"; did you mean "edge-cases"?`,
		"version: 1\nrules: [\n":             "d.yaml:2:8: this is not YAML",
		"version: 1\nrules: []\nrules: []\n": "d.yaml:3:1: this is not YAML",
		"version: 1\n---\nrules: []\n":       "d.yaml:3:1: a second YAML document",
		"version: 1\nrules:\n  - The rule is this: none\n":  `d.yaml:3:5: a sentence with ": " in it must stand in quotes`,
		"version: 1\nrules:\n  - entity: order\n":           "d.yaml:3:5: a rule needs a text",
		"version: 1\nrules:\n  - &a A rule\n":               "d.yaml:3:5: anchors, aliases and tags are not read",
		"version: 1\nentities: [order]\n":                   `d.yaml:2:12: expected lines of the form "key: value"`,
		"version: 1\nedge-cases:\n  - when: it rains\n":     `d.yaml:3:5: an edge case needs a text, or steps with a "then"`,
		"version: 1\nedge-cases:\n  - {text: a, then: b}\n": "a text or steps, not both",
		withField("{name: note, maxLength: 5}"):             `d.yaml:5:22: unknown key "maxLength"; did you mean "max-length"?`,
		withField("{name: note, type: emial}"):              `d.yaml:5:10: the field "note" of "order": unknown type "emial"; did you mean "email"?`,
		withField("{name: note, type: text, max: 5}"):       "min and max are for numbers",
		withField("{name: weight, max: 30 kg}"):             `not "30 kg"; a unit goes under "unit"`,
		withField("{name: weight, min: 3, max: 2}"):         "its minimum is above its maximum",
		withField("{name: weight, max: NaN}"):               "at most 15 digits",
		withField(`{name: note, max-length: "1,000"}`):      `expected a whole number such as 1200, not "1,000"`,
		withField("{name: note, required: maybe}"):          `expected true or false, not "maybe"`,
	} {
		_, err := domainfile.Read("d.yaml", []byte(content))
		assert.ErrorContains(t, err, want, content)
	}
}
