package linediff_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/linediff"
)

func TestPatchMakesWhatUnifiedWrote(t *testing.T) {
	filler := strings.Repeat("same\n", 10)
	for name, texts := range map[string][2]string{
		"two hunks":               {"a\n" + filler + "b\n", "first\na\n" + filler + "c\n"},
		"CRLF":                    {"a\r\nb\r\n", "a\r\nnew\r\nb\r\n"},
		"no last line end":        {"a\nb", "a\nc"},
		"lines that look like ++": {"a\n-- b\nc\n", "a\n++ b\nc\n"},
		"repeated lines":          {filler + filler, filler + "other\n" + filler},
	} {
		t.Run(name, func(t *testing.T) {
			patches, err := linediff.Parse([]byte("A message\n\n" + linediff.Unified("a/x", "b/x", []byte(texts[0]), []byte(texts[1]))))
			require.NoError(t, err)
			require.Len(t, patches, 1)
			assert.Equal(t, "b/x", patches[0].NewName)
			got, err := patches[0].Apply([]byte(texts[0]))
			require.NoError(t, err)
			assert.Equal(t, texts[1], string(got))
		})
	}
}

func TestPatchFollowsLinesThatMovedAndRefusesLinesThatAreGone(t *testing.T) {
	patches, err := linediff.Parse([]byte("--- x\t2026-01-01\n+++ x\n@@ -1,3 +1,3 @@\n a\n\n-b\n+c\n"))
	require.NoError(t, err)

	got, err := patches[0].Apply([]byte("top\na\n\nb\n"))
	require.NoError(t, err)
	assert.Equal(t, "top\na\n\nc\n", string(got))

	_, err = patches[0].Apply([]byte("a\n\nother\n"))
	assert.EqualError(t, err, "the lines of hunk 1 are not in the file")
}

func TestParseNamesWhatIsWrongWithADiff(t *testing.T) {
	const header = "--- x\n+++ x\n"
	for diff, want := range map[string]string{
		"":                                       "not a unified diff",
		header + "@@ @@\n":                       "line 3: a hunk must begin like",
		header + "@@ -1,2 +1,2 @@\n a\n":         "line 3: the hunk is cut off",
		header + "@@ -1,2 +1,2 @@\n a\ntext\n":   "fewer lines",
		header + "@@ -1 +1 @@\n-a\n+b\n+more\n":  "line 6: the hunk has more lines",
		"diff --git a/x b/y\nrename from x\n...": "line 2: only changes to the lines",
	} {
		_, err := linediff.Parse([]byte(diff))
		assert.ErrorContains(t, err, want)
	}
}
