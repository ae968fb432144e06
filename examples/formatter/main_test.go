package main_test

import (
	"os/exec" // qagen:allow process: runs the example as a user would
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
)

func TestTheChecklistHasALineForEachCase(t *testing.T) {
	const sample = "../shop/requirements.md"
	output, err := exec.CommandContext(t.Context(), "go", "run", ".", sample).CombinedOutput()
	require.NoError(t, err, string(output))
	result, err := qagen.Generate(t.Context(), qagen.Path(sample))
	require.NoError(t, err)

	assert.Equal(t, result.Summary().Scenarios, strings.Count(string(output), "\n[ ] "))
	assert.Regexp(t, `^shop/[a-z-]+\.txt\n\[ \] \S+ \S`, string(output))
}
