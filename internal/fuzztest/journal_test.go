package fuzztest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/journal"
)

// FuzzJournal covers the list of edits that an interrupted write leaves. Whatever it says,
// a file whose checksum it lacks stays as it is, and so does one outside the output folder.
func FuzzJournal(f *testing.F) {
	const pending, byHand = "out/.qagen/pending-AAAAAAAAAAAAAAAAAAAAAAAAAA", "Feature: by hand\n"
	// The first edit of group 0 has no staged file, so that group counts as begun.
	folder := fstest.MapFS{
		"outside.feature":           {Data: []byte(byHand)},
		"out/edited.feature":        {Data: []byte(byHand)},
		"out/a.feature":             {Data: []byte("old")},
		"out/b/c.feature":           {Data: []byte("old")},
		"out/.qagen/a.feature.lock": {Data: []byte("old")},
		pending + "/0-1":            {Data: []byte("new")},
		pending + "/0-2":            {Data: []byte("new")},
		pending + "/1-0":            {Data: []byte("new")},
	}
	for _, edits := range []string{
		`{"path":"a.feature","expect":%[1]q},{"path":".qagen/a.feature.lock","expect":%[1]q}],[{"path":"b/c.feature","expect":%[1]q}`,
		`{"path":"d/e.feature","expect":"absent"},{"path":"b/c.feature","remove":true,"expect":%q}`,
		`{"path":"edited.feature","expect":%[1]q},{"path":"edited.feature","remove":true,"expect":%[1]q}`,
		`{"path":"../outside.feature","expect":%q},{"path":"b","expect":"special"}`,
	} {
		f.Add(`{"version":1,"groups":[[{"path":"made.feature","expect":"absent"},` + fmt.Sprintf(edits, journal.Checksum([]byte("old"))) + `]]}`)
	}
	addTexts(f, `{"version":1,"groups":[[{"path":"a.fea`, `{"groups":[null,[]]}`)
	f.Fuzz(func(t *testing.T, list string) {
		top := t.TempDir()
		out := filepath.Join(top, "out")
		require.NoError(t, os.CopyFS(top, folder))
		scratch(filepath.Join(top, pending, "edits.json")).holding(t, list)
		if reader, err := journal.Open(out); err == nil {
			features, _ := reader.Features()
			edited, err := reader.Read("edited.feature")
			require.NoError(t, reader.Close())
			require.NoError(t, err)
			require.Contains(t, features, "edited.feature")
			require.Equal(t, byHand, string(edited.Content))
		}
		if writer, err := journal.OpenToWrite(t.Context(), out); err == nil {
			require.NoError(t, writer.Close())
			require.NoDirExists(t, filepath.Join(top, pending))
		}
		for _, name := range []string{"outside.feature", "out/edited.feature"} {
			content, err := os.ReadFile(filepath.Join(top, name))
			require.NoError(t, err)
			require.Equal(t, byHand, string(content), name)
		}
	})
}
