package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/emittertest"
)

func TestConformance(t *testing.T) { emittertest.Run(t, plain) }

func TestEachCaseIsASkippedTest(t *testing.T) {
	const sample = "../shop/requirements.md"
	dir := t.TempDir()
	toolchain.GoModule(t, dir)
	require.NoError(t, run(t.Context(), sample, dir))
	result, err := qagen.Generate(t.Context(), qagen.Path(sample))
	require.NoError(t, err)

	output := toolchain.Must(t, dir, nil, "go", "test", "-v", "./plain/...")
	assert.Equal(t, result.Summary().Scenarios, strings.Count(output, "--- SKIP"))
	assert.NotContains(t, output, "--- PASS")
}

func TestItImportsNothingInternal(t *testing.T) {
	imports := toolchain.Must(t, ".", nil, "go", "list", "-f", "{{.Imports}}", ".")
	require.Contains(t, imports, "qagen/plugin")
	assert.NotContains(t, imports, "/internal")
}
