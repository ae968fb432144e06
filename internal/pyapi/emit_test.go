package pyapi_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/pyapi"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// everyStep has a scenario for each step of the vocabulary.
func everyStep(t *testing.T) script {
	t.Helper()
	samples := map[string]string{
		"a": "a", "s": "s", "value": "0.10", "changes": `{"a": [null]}`, "names": `["a"]`, "count": "2", "status": "200 or 201", "direction": "descending", "flaw": "no",
	}
	var texts []string
	for _, step := range vocabulary(t) {
		texts = append(texts, step.Spell(func(slot apistep.Slot) string { return cmp.Or(samples[slot.Name], `"x"`) }))
	}
	return scriptOf(t, append(texts, "the status is a success", "@team; the status is a client error")...)
}

func skipped(result *qagen.Result) []string {
	var messages []string
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.Code == "skipped-test" {
			messages = append(messages, diagnostic.Message)
		}
	}
	return messages
}

func TestEveryStepOfTheVocabularyHasItsPython(t *testing.T) {
	assert.Empty(t, skipped(generate(t, t.TempDir(), "lab.yaml", qagen.Config{Generator: everyStep(t)})))
}

// An emitter outside this module knows the vocabulary only from the manual.
func TestTheManualGivesTheActionOfEveryStep(t *testing.T) {
	manual, err := os.ReadFile("../../docs/emitters.md")
	require.NoError(t, err)
	for _, step := range vocabulary(t) {
		phrase := step.Spell(func(slot apistep.Slot) string {
			if slot.Form == apistep.Grammar {
				return slot.Name
			}
			return "{" + slot.Name + "}"
		})
		assert.Contains(t, string(manual), "| `"+step.Action+"` | `"+phrase+"` |")
	}
}

// With every step in the output, mypy also shows that the support package has each method.
func TestTheOutputIsTypedCleanAndFormatted(t *testing.T) {
	t.Parallel()
	python, dir := toolchain.Python(t), t.TempDir()
	generate(t, dir, "lab.yaml", qagen.Config{Generator: everyStep(t)})
	generate(t, dir, "pets.graphql", qagen.Config{})
	generate(t, dir, "awkward.yaml", qagen.Config{})
	toolchain.Must(t, dir, nil, python, "-m", "ruff", "check", ".")
	toolchain.Must(t, dir, nil, python, "-m", "ruff", "format", "--diff", ".")
	toolchain.Must(t, dir, nil, python, "-m", "mypy", "--strict", "--python-version", "3.10", "--cache-dir", os.DevNull, "integration")

	unset := pytest(t, dir, &lab{}, nil)
	assert.Regexp(t, `\n\d+ skipped in`, unset.output)
	assert.Contains(t, unset.output, "set QAGEN_BASE_URL")
}

func TestAStepWithoutAnActionSkipsItsTestAndIsNamed(t *testing.T) {
	dir := t.TempDir()
	result := generate(t, dir, "lab.yaml", qagen.Config{Generator: scriptOf(t, "I send it; the outbox is empty", "@manual; a person looks")})
	assert.Equal(t, []string{`pytest will skip "Case 0", since the step "the outbox is empty" has no Python: it is none of the API steps`}, skipped(result))
	module, err := os.ReadFile(filepath.Join(dir, "integration", "lab", "test_script.py"))
	require.NoError(t, err)
	assert.Contains(t, string(module), "@pytest.mark.skip(")
	assert.NotContains(t, string(module), "test_case_1")
}

func TestStoriesArePassedOver(t *testing.T) {
	var input plugin.Input
	input.Plan.Documents = []parse.Document{{Key: "shop", Requirements: []parse.Requirement{{ID: "R-1"}}}}
	suite, err := scriptOf(t, "I send it").Generate(t.Context(), input.Plan)
	require.NoError(t, err)
	input.Features = suite.Features
	output, err := pyapi.Emit(t.Context(), input)
	require.NoError(t, err)
	assert.Zero(t, output)
}

func TestAFieldThatIsNamedLikeAColumnKeepsItsName(t *testing.T) {
	dir := t.TempDir()
	result := generate(t, dir, "awkward.yaml", qagen.Config{})
	inputs := map[string]bool{}
	for _, s := range result.Features[0].Scenarios {
		for _, row := range s.Expand() {
			for _, step := range row.Steps {
				if step.Action == apistep.SendWith.Action {
					inputs[step.Args[0].Value.String()] = true
				}
			}
		}
	}
	assert.ElementsMatch(t, []string{"the body", "class", "<b>", `a"b'c"\\`, "日本語", "price", "<value>", "a<case>", "None", "none", "unlistedField"}, slices.Collect(maps.Keys(inputs)))
	module, err := os.ReadFile(filepath.Join(dir, "integration", "awkward", "test_post_wire_class_check.py"))
	require.NoError(t, err)
	assert.Contains(t, string(module), `api.send(set={"<value>": value2})`)
	assert.NotRegexp(t, `def test_\w*u003c`, string(module))
}
