package suite_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
)

func TestAnEditableFileIsReplacedOnlyWhileItHoldsItsBase(t *testing.T) {
	for _, c := range []struct {
		onDisk, base, content string
		status                suite.Status
		want                  string
	}{
		{"", "", "new", suite.Created, "new"},
		{"mine", "", "new", suite.Edited, "mine"},
		{"mine", "mine", "mine", suite.Unchanged, "mine"},
		{"mine", "mine", "mine and more", suite.Updated, "mine and more"},
		{"mine, again", "mine", "mine and more", suite.Conflict, "mine, again"},
	} {
		dir := t.TempDir()
		file := format.File{Path: "steps.go", Content: []byte(c.content), Editable: true}
		if c.base != "" {
			file.Base = []byte(c.base)
		}
		if c.onDisk != "" {
			require.NoError(t, os.WriteFile(filepath.Join(dir, file.Path), []byte(c.onDisk), 0o600))
		}
		request := suite.Request{Dir: dir, Batches: []suite.Batch{{Producer: "tests", Files: []format.File{file}}}}
		report, err := suite.Write(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, c.status, report.Changes[0].Status)

		relocked, err := suite.Relock(t.Context(), request)
		require.NoError(t, err)
		assert.Empty(t, relocked.Changes)
		_, err = suite.Write(t.Context(), suite.Request{Dir: dir, Batches: []suite.Batch{{Producer: "tests"}}})
		require.NoError(t, err)
		content, err := os.ReadFile(filepath.Join(dir, file.Path))
		require.NoError(t, err)
		assert.Equal(t, c.want, string(content))
	}
}
