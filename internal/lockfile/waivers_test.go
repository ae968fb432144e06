package lockfile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/lockfile"
)

func TestNewerWaiversAreNotTakenForDamagedOnes(t *testing.T) {
	reasons := map[string]string{"O-1": "by hand"}
	written := string(lockfile.WaiversBytes(reasons))

	assert.JSONEq(t, `{"version": 1, "obligation": "O-1", "reason": "by hand"}`, written)

	read, err := lockfile.ParseWaivers([]byte("\uFEFF" + written))
	require.NoError(t, err)
	assert.Equal(t, reasons, read)

	read, err = lockfile.ParseWaivers([]byte(written + `{"version": 2, "reason": []}`))
	require.ErrorIs(t, err, lockfile.ErrNewer)
	assert.Empty(t, read)
}
