package fuzztest_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/linediff"
	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/internal/tagexpr"
	"github.com/qagen/qagen/internal/textenc"
)

// FuzzNotations covers tag expressions, JSON values and their paths, placeholders, text encodings and diffs.
func FuzzNotations(f *testing.F) {
	addTexts(f,
		`@a and not (@b or @c\(1\))`, "not not @a or @b and @c",
		`{"a.b": [1, -2.50e3, true, null, "\u00e9\n"], "": {}}`, `a\.b.0.\\`,
		`["${times(2)}", {"n": "${count(5)}", "s": "${letters(3)}$${x}${book.id}"}]`,
		"${number(-5, 9)}", "${now-1y+90m@+05:30} ${leap} ${epoch} ${uuid} ${isbn}",
		"\xff\xfea\x00\r\x00\n\x00", "caf\xe9 e\u0301\u00a0\x1b[31mred\r", "a\nb\nc\n~a\nB\nc\nd",
		"--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n~a\r\nb",
	)
	f.Fuzz(func(t *testing.T, text string) {
		checkTags(t, text)
		checkJSON(t, text)
		checkPlaceholders(t, text)
		checkEncodings(t, text)
		before, after, _ := strings.Cut(text, "~")
		checkDiffs(t, before, after)
	})
}

func TestDeepTagsAreRefusedBeforeTheyFillTheStack(t *testing.T) {
	_, err := tagexpr.Parse(strings.Repeat("(", 8<<20))
	require.ErrorContains(t, err, "more than 10000 words and brackets")
}

func checkTags(t *testing.T, text string) {
	t.Helper()
	filter, err := tagexpr.Parse(text)
	if err != nil || !strings.Contains(text, "@") {
		return
	}
	opposite, err := tagexpr.Parse("not (" + text + ")")
	if err != nil {
		require.ErrorContains(t, err, "words and brackets")
		return
	}
	for _, tags := range [][]string{nil, {"@a"}, {"@b", "@c"}, strings.Fields(text)} {
		require.NotEqual(t, filter(tags), opposite(tags), "for %q", tags)
	}
}

func checkJSON(t *testing.T, text string) {
	t.Helper()
	if !utf8.ValidString(text) {
		return
	}
	path := jsonvalue.SplitPath(text)
	require.Equal(t, path, jsonvalue.SplitPath(jsonvalue.JoinPath(path)))
	value, err := jsonvalue.Parse(text)
	if err != nil {
		require.False(t, json.Valid([]byte(text)))
		return
	}
	for _, written := range []string{value.Compact(), value.String(), value.Indented()} {
		again, err := jsonvalue.Parse(written)
		require.NoError(t, err)
		require.Equal(t, value, again)
	}
}

var filler = placeholder.Filler{
	Now:  time.Date(2026, time.December, 31, 23, 0, 0, 0, time.UTC),
	Pick: func(n int) int { return n - 1 },
	Lookup: func(string, []string) (jsonvalue.Value, error) {
		return jsonvalue.Int(7), nil
	},
}

func checkPlaceholders(t *testing.T, text string) {
	t.Helper()
	value, err := jsonvalue.Parse(text)
	if err != nil {
		value = jsonvalue.Text(text)
	}
	same, err := filler.Fill(placeholder.Escape(value))
	require.NoError(t, err)
	require.Equal(t, value.Compact(), same.Compact())
	if filled, err := filler.Fill(value); err == nil {
		require.True(t, json.Valid([]byte(filled.Compact())))
	}
}

func checkEncodings(t *testing.T, text string) {
	t.Helper()
	decoded, isText := textenc.Decode([]byte(text))
	if !isText {
		return
	}
	require.True(t, utf8.ValidString(decoded.Text))
	require.False(t, strings.ContainsAny(decoded.Text, "\x00\r\x1b\ufeff"))
	require.Equal(t, decoded.Text, textenc.Clean(decoded.Text))
	if saved, isText := textenc.Decode(parsetest.UTF16("\ufeff" + decoded.Text)); isText {
		require.Equal(t, decoded.Text, saved.Text)
	}
}

func checkDiffs(t *testing.T, before, after string) {
	t.Helper()
	patches, _ := linediff.Parse([]byte(before))
	for _, patch := range patches {
		_, _ = patch.Apply([]byte(after)) // It may not fit, and must only not panic.
	}
	// A patch leaves a text its own line ends, so the two must have the same.
	before, after = strings.ReplaceAll(before, "\r", "")+"\n", strings.ReplaceAll(after, "\r", "")+"\n"
	merged, clean := linediff.Merge(linediff.Prints([]byte(before)), []byte(before), []byte(after))
	require.True(t, clean)
	require.Equal(t, after, string(merged))
	if before == after || strings.Contains(before+after, "\x00") { // A diff shows no lines of binary data.
		return
	}
	patches, err := linediff.Parse([]byte(linediff.Unified("a", "b", []byte(before), []byte(after))))
	require.NoError(t, err)
	require.Len(t, patches, 1)
	patched, err := patches[0].Apply([]byte(before))
	require.NoError(t, err)
	require.Equal(t, after, string(patched))
}
