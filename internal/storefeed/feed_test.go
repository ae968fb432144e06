package storefeed_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/storefeed"
	"github.com/qagen/qagen/store"
)

func TestOnlyAnExportIsReadPastTheLimitOfSize(t *testing.T) {
	s, err := store.New(store.InMemory(), store.Config{})
	require.NoError(t, err)
	feed, name := storefeed.Feed{Store: s}, filepath.Join(t.TempDir(), "store.jsonl")
	for start, want := range map[string]string{
		`{"format":"qagen-store","version":1}` + "\n\n{}\n": "line 3 holds no case",
		"version: 1\n": "larger than 256 MiB",
	} {
		require.NoError(t, os.WriteFile(name, []byte(start), 0o600))
		require.NoError(t, os.Truncate(name, int64(bounded.Records)+1))
		assert.ErrorContains(t, feed.Path(t.Context(), name), want)
	}
}

func TestTheLinesOfAnExportAreBounded(t *testing.T) {
	const most, short = bounded.Size(4), "abc\nabc\nabc"
	for _, pace := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
		read, err := io.ReadAll(most.Lines(pace(strings.NewReader(short))))
		require.NoError(t, err)
		assert.Equal(t, short, string(read))
		_, err = io.ReadAll(most.Lines(pace(strings.NewReader(short + "de\nf"))))
		assert.ErrorIs(t, err, most)
	}
}

func TestNewerPatternsAreRefusedForTheirVersion(t *testing.T) {
	s, err := store.New(store.InMemory(), store.Config{})
	require.NoError(t, err)
	feed := storefeed.Feed{Store: s}
	assert.ErrorContains(t, feed.File(t.Context(), "patterns.yaml", []byte("version: 2\npatterns: [{name: a, weight: 3}]\n")), "have version 2")
}
