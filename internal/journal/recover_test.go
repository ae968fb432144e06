package journal_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/journal"
)

func TestARescueKeepsAnEarlierOne(t *testing.T) {
	dir, pending := t.TempDir(), ".qagen/pending-"+strings.Repeat("A", 26)
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		pending + "/edits.json": {Data: []byte(`{"version": 1, "groups": [[{"path": "a.feature", "expect": "absent"}, {"path": "b.feature", "expect": "absent"}]]}`)},
		pending + "/0-1":        {Data: []byte("pending")},
		"b.feature":             {Data: []byte("edited")},
		"b.feature.recovered":   {Data: []byte("earlier")},
	}))
	folder, err := journal.OpenToWrite(t.Context(), dir)
	require.NoError(t, err)
	require.NoError(t, folder.Close())
	assert.Equal(t, []string{"b.feature.recovered-2"}, folder.Rescued)
	for name, want := range map[string]string{"b.feature": "edited", "b.feature.recovered": "earlier", "b.feature.recovered-2": "pending"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
	}
}

func TestAListThatCannotBeTrustedIsLeftAlone(t *testing.T) {
	for list, cause := range map[string]string{
		`{"version": 2, "groups": "new"}`:                                              "a newer qagen wrote it; upgrade",
		`{"version": 1, "groups": [[{"path": "x/../b.feature", "expect": "absent"}]]}`: "no plain path",
	} {
		dir, name := t.TempDir(), ".qagen/pending-"+strings.Repeat("A", 26)+"/edits.json"
		require.NoError(t, os.CopyFS(dir, fstest.MapFS{name: {Data: []byte(list)}}))
		_, err := journal.OpenToWrite(t.Context(), dir)
		require.ErrorContains(t, err, cause)
		assert.FileExists(t, filepath.Join(dir, name))
	}
}
