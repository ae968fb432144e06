package fuzztest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// addFiles seeds a target with files, which are named from the module's root.
func addFiles(f *testing.F, names ...string) {
	f.Helper()
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join("..", "..", name))
		require.NoError(f, err)
		f.Add(string(content))
	}
}

func addTexts(f *testing.F, texts ...string) {
	f.Helper()
	for _, text := range texts {
		f.Add(text)
	}
}

// scratch is a file that each input overwrites, which costs far less than a folder for each.
type scratch string

func newScratch(f *testing.F, name string) scratch {
	f.Helper()
	return scratch(filepath.Join(f.TempDir(), name))
}

func (s scratch) holding(t *testing.T, content string) string {
	t.Helper()
	require.NoError(t, os.WriteFile(string(s), []byte(content), 0o600))
	return string(s)
}
