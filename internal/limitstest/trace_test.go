package limitstest_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/trace"
)

// The command reads a trace only after a run in a browser, so this calls the reader itself.
func TestATraceOfGigabytesIsReadInPart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files{"trace.zip": zipped(swelling("0.trace", 3*gibibyte), swelling("1.trace", 3*gibibyte))}.write(t, dir)
	read, err := trace.Open(filepath.Join(dir, "trace.zip"))
	require.NoError(t, err)
	assert.Subset(t, read.Damage, []string{
		`"0.trace" is too large: only its first 268435456 bytes were read`, `"1.trace" is too large: only its first 0 bytes were read`,
	})
}
