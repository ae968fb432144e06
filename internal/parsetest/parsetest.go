// Package parsetest holds what the tests of the format readers share.
package parsetest

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/parse"
)

// Read parses content that must be readable, under the name "shop".
func Read(tb testing.TB, parser parse.Parser, content []byte) (parse.Document, []parse.Diagnostic) {
	tb.Helper()
	document, diagnostics, err := parser.Parse(tb.Context(), parse.Source{Name: "shop", Content: content})
	require.NoError(tb, err)
	return document, diagnostics
}

// Refusal gives the error for content that must not be readable.
func Refusal(tb testing.TB, parser parse.Parser, content []byte) error {
	tb.Helper()
	_, _, err := parser.Parse(tb.Context(), parse.Source{Name: "shop", Content: content})
	require.Error(tb, err)
	require.Regexp(tb, "^shop: ", err.Error())
	return err
}

// Outline gives a line for each requirement ("# ID Title") and for each criterion
// ("ID Text"), with any priority, steps and items on that line.
func Outline(document parse.Document) []string {
	var lines []string
	add := func(line string, priority parse.Priority) {
		if priority != "" {
			line += fmt.Sprintf(" (%s)", priority)
		}
		lines = append(lines, strings.ReplaceAll(line, "\n", " / "))
	}
	for _, requirement := range document.Requirements {
		add("# "+requirement.ID+" "+requirement.Title, requirement.Priority)
		for _, criterion := range requirement.Criteria {
			line := criterion.ID + " " + criterion.Text
			if len(criterion.Items) > 0 {
				line += " " + strings.Join(criterion.Items, "; ")
			}
			add(line, criterion.Priority)
		}
	}
	return lines
}

// Criteria gives all criteria in order.
func Criteria(document parse.Document) []parse.Criterion {
	var all []parse.Criterion
	for _, requirement := range document.Requirements {
		all = append(all, requirement.Criteria...)
	}
	return all
}

// Texts gives the text of each criterion.
func Texts(document parse.Document) []string {
	var texts []string
	for _, criterion := range Criteria(document) {
		texts = append(texts, criterion.Text)
	}
	return texts
}

// Messages gives the message of each diagnostic.
func Messages(diagnostics []parse.Diagnostic) []string {
	var messages []string
	for _, d := range diagnostics {
		messages = append(messages, d.Message)
	}
	return messages
}

// Survives checks what holds for any content: an error that names the source, or
// criteria with valid text and IDs of their own.
func Survives(t *testing.T, parser parse.Parser, content []byte) {
	t.Helper()
	document, _, err := parser.Parse(t.Context(), parse.Source{Name: "shop", Content: content})
	if err != nil {
		require.Regexp(t, "^shop: .", err.Error())
		return
	}
	require.NotEmpty(t, document.Requirements)
	seen := map[string]bool{"": true}
	for _, criterion := range Criteria(document) {
		require.False(t, seen[criterion.ID], "the ID %q", criterion.ID)
		require.True(t, criterion.Text != "" && utf8.ValidString(criterion.Text), "the text %q", criterion.Text)
		seen[criterion.ID] = true
	}
}

// Zip makes an archive of parts by name.
func Zip(tb testing.TB, parts map[string]string) []byte {
	tb.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := archive.Create(name)
		require.NoError(tb, err)
		_, err = part.Write([]byte(parts[name]))
		require.NoError(tb, err)
	}
	require.NoError(tb, archive.Close())
	return content.Bytes()
}

// ZipClaiming makes an archive of one part that declares a size, and holds nothing.
func ZipClaiming(tb testing.TB, name string, size uint64) []byte {
	tb.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size})
	require.NoError(tb, err)
	require.NoError(tb, archive.Close())
	return content.Bytes()
}

// UTF16 encodes text as Windows saves "Unicode", without a byte order mark.
func UTF16(text string) []byte {
	var content []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		content = append(content, byte(unit), byte(unit>>8))
	}
	return content
}

// CompoundFile makes the start of an old Office file, with one stream's directory entry.
func CompoundFile(stream string) []byte {
	content := make([]byte, 1024)
	copy(content, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	copy(content[640:], UTF16(stream))
	return content
}

var positions = regexp.MustCompile(`,"position":\{[^}]*\}`)

// JSON encodes a value without its positions.
func JSON[T any](tb testing.TB, value T) string {
	tb.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(tb, err)
	return positions.ReplaceAllString(string(encoded), "")
}
