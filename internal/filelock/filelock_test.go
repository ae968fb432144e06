package filelock_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/filelock"
)

func opened(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.Open(name)
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() }) // The test may have closed it.
	return file
}

func TestAFileHasOneHolderAndAnyReaders(t *testing.T) {
	name := filepath.Join(t.TempDir(), "keys.yaml")
	require.NoError(t, os.WriteFile(name, []byte("version: 1\n"), 0o600))
	first, second := opened(t, name), opened(t, name)
	require.True(t, filelock.Try(first))
	assert.False(t, filelock.Try(second))
	_, err := os.ReadFile(name)
	require.NoError(t, err)

	require.NoError(t, first.Close())
	assert.True(t, filelock.Try(second))
}

func TestAFolderHasOneHolder(t *testing.T) {
	name := t.TempDir()
	first, second := opened(t, name), opened(t, name)
	release, taken := filelock.TryFolder(first)
	require.True(t, taken)
	_, taken = filelock.TryFolder(second)
	assert.False(t, taken)

	release()
	require.NoError(t, first.Close())
	release, taken = filelock.TryFolder(second)
	require.True(t, taken)
	release()
}
