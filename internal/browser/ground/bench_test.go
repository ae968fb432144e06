package ground_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// BENCH_GROUND names the language: typescript or python.
func TestTheWholeLibraryIsBoundAndPasses(t *testing.T) {
	language := os.Getenv("BENCH_GROUND")
	if language == "" {
		t.Skip("set BENCH_GROUND to typescript or python")
	}
	document, err := os.ReadFile("testdata/library.md")
	require.NoError(t, err)
	p := newProject(t, language, &library{longestName: 12})
	messages := p.generate(string(document))
	t.Log(messages["grounded"], "\n", p.pages())
	assert.Empty(t, messages["unbound-step"]+messages["page-disagrees"]+messages["fails-now"])

	sound := p.run(&library{longestName: 12})
	t.Log(sound)
	assert.NotRegexp(t, `\d+ (failed|skipped)`, sound)
	assert.Regexp(t, `\d+ passed`, sound)
	assert.Regexp(t, `\b2 failed`, p.run(&library{longestName: 13, returnsCrash: true}))
}

func TestAcceptedNeverPassesOnARefusalInAnyWords(t *testing.T) {
	language := os.Getenv("BENCH_GROUND")
	if language == "" {
		t.Skip("set BENCH_GROUND to typescript or python")
	}
	p := newProject(t, language, &library{longestName: 12, problemClass: "text-red-600"})
	assert.Equal(t, "bound 4 of 4 steps", p.generate(document("Join", longName))["grounded"])
	assert.Contains(t, p.run(&library{longestName: 12, problemClass: "text-red-600"}), "2 passed")
	output := p.run(&library{longestName: 11, problemClass: "note"})
	assert.Contains(t, output, "2 failed")
	assert.Contains(t, output, "neither success nor failure: Pick another user name")
}
