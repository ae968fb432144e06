package fuzztest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/coverage/domainfile"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/plugin/audit"
)

const answers = `# Settled with the product owner.
version: 1
answers:
  # > The form should feel fast.
  Q-1: The form responds within 2 seconds # agreed
  "Q-2": |
    Two
    lines
confirmed: [O-1, O-2]
withdrawn:
  - C-1
readings:
  REG-1.1: {logic: or, conditions: [a, b], limits: [{subject: age, op: ">=", value: 18}]}
`

// FuzzSettings covers the YAML that people write: answers, domain knowledge, the audit's
// policy, the baseline of gaps, and the settings of a project whose routes are read.
func FuzzSettings(f *testing.F) {
	addFiles(f, "coverage/testdata/domain/adds.yaml", "coverage/testdata/domain/contradicts.yaml", "plugin/audit/policy.yaml")
	addTexts(f, answers, "version: 1\nwithdrawn: !a b\n", `{version: 1, answers: {Q-1: a}, outcomes: {O-1: b}}`, "version: 1\nrules:\n  -\n  - ? a\n",
		"version: 1\ngaps:\n  \"O-1\": &a \"a\"\n  O-2: *a\n", "server:\n  servlet: {context-path: @root@}\n---\na: !!str b\n",
		"[tool]\nexport A_B = 'c' # d\n#---\nurl=http\\://e\n")
	f.Fuzz(func(t *testing.T, text string) {
		content := []byte(text)
		checkAnswers(t, content)
		if _, err := domainfile.Read("d.yaml", content); err != nil {
			require.ErrorContains(t, err, "d.yaml")
		}
		if _, err := audit.ReadPolicy("p.yaml", content); err != nil {
			require.ErrorContains(t, err, "p.yaml")
		}
		if baseline, err := check.ReadBaseline(content); err == nil {
			again, err := check.ReadBaseline(baseline.Bytes())
			require.NoError(t, err)
			require.Equal(t, baseline.Len(), again.Len())
		}
		for _, name := range []string{"a.yaml", "a.properties"} {
			for _, settings := range routes.ReadSettings(name, content) {
				for key := range settings {
					require.False(t, strings.ContainsAny(key, "-_"), key)
				}
			}
		}
	})
}

func checkAnswers(t *testing.T, content []byte) {
	t.Helper()
	before, err := coverage.ReadAnswers(content)
	if err != nil {
		return
	}
	const wording = `It says "no": #1`
	edited, err := answersfile.Edit(content,
		answersfile.Change{Section: answersfile.Wordings, Key: "Q-1", Value: wording, About: "A note"},
		answersfile.Change{Section: answersfile.Confirmed, Key: "O-1", Remove: true})
	if err != nil {
		return
	}
	after, err := coverage.ReadAnswers(edited)
	require.NoError(t, err)
	require.Equal(t, wording, after.Answers["Q-1"])
	require.NotContains(t, after.Confirmed, "O-1")
	for key := range before.Answers {
		require.Contains(t, after.Answers, key)
	}
}
