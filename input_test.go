package qagen_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

const chatter = "# Welcome\n\nHello, and thanks for visiting.\n"

func folderOf(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func pathsOf(result *qagen.Result) []string {
	var paths []string
	for _, document := range result.Plan.Documents {
		paths = append(paths, document.Path)
	}
	return paths
}

// findings gives the diagnostics other than those about the fixtures' repeated IDs.
func findings(result *qagen.Result) string {
	var lines []string
	for _, d := range result.Diagnostics {
		if d.Code != "duplicate-id" {
			lines = append(lines, d.String())
		}
	}
	return strings.Join(lines, "\n")
}

func TestWhatAFolderSearchReads(t *testing.T) {
	read := []string{"docs/.kiro/specs/cart/requirements.md", "docs/.specify/specs/spec.md", "docs/B.TXT", "docs/a/z.md", "docs/license.md", "docs/out/own.md"}
	files := map[string]string{"docs/README.md": chatter, "docs/requirements.txt": "flask==3.0\n", "docs/out/.qagen/cases.md.lock": "{}"}
	for _, name := range append([]string{
		"elsewhere.md", "docs/.git/x.md", "docs/.draft.md", "docs/~$lock.md", "docs/.specify/templates/spec.md", "docs/node_modules/x/spec.md",
		"docs/LICENSE.md", "docs/out/cases.md", "docs/main.go", "docs/package.json", "docs/spec.pdf", "docs/a/archive/x.md", "docs/a/y.old.md",
	}, read...) {
		files[name] = cartDocument
	}
	pipeline := newPipeline(t, qagen.Config{Exclude: []string{"a/archive/", "*.old.md"}})
	result, err := pipeline.Parse(t.Context(), qagen.FS(folderOf(files), "docs"))
	require.NoError(t, err)

	assert.Equal(t, read, pathsOf(result))
	assert.False(t, result.Failed())
	assert.Contains(t, findings(result), "warning: skipped what no registered parser reads: docs/spec.pdf [skipped]")
	assert.Contains(t, findings(result), "note: skipped what holds no requirements: docs/README.md, docs/requirements.txt [skipped]")
	assert.Contains(t, findings(result), "boilerplate: docs/LICENSE.md, docs/node_modules/ [skipped]")
}

func TestBadInput(t *testing.T) {
	folder := folderOf(map[string]string{
		"good.md": cartDocument, "empty.md": " \n", "binary.md": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x01", "chat.md": chatter, "large.md": strings.Repeat("x", 1001),
	})
	pipeline := newPipeline(t, qagen.Config{MaxFileSize: 1000})
	for name, want := range map[string]struct {
		cause error
		code  string
	}{
		"missing.md": {fs.ErrNotExist, "missing-file"}, "empty.md": {parse.ErrEmpty, "empty-file"}, "binary.md": {parse.ErrBinary, "binary-file"},
		"chat.md": {parse.ErrNoRequirements, "no-requirements"}, "large.md": {parse.ErrTooLarge, "file-too-large"},
	} {
		_, err := pipeline.Generate(t.Context(), qagen.FS(folder, name))
		require.ErrorIs(t, err, want.cause)
		var bad *qagen.InputError
		require.ErrorAs(t, err, &bad)
		assert.Equal(t, name, bad.Name)
		assert.Equal(t, 1, strings.Count(err.Error(), name), err)

		result, err := pipeline.Generate(t.Context(), qagen.FS(folder, name), qagen.FS(folder, "good.md"))
		require.NoError(t, err)
		assert.True(t, result.Failed())
		assert.Equal(t, want.code, result.Diagnostics[0].Code)
		assert.Len(t, result.Files, 1)
	}

	_, err := pipeline.Parse(t.Context(), qagen.Reader("stream", bytes.NewReader(make([]byte, 1001))))
	require.ErrorContains(t, err, "larger than 1000 bytes")
}

func TestNothingToRead(t *testing.T) {
	for want, inputs := range map[string][]qagen.Input{
		"an input is missing":           nil,
		"make one with Path":            {{}},
		"a path is empty":               {qagen.Path("")},
		`the reader of "x" is nil`:      {qagen.Reader("x", nil)},
		`the file system of "x" is nil`: {qagen.FS(nil, "x")},
		"holds no document to read":     {qagen.FS(folderOf(map[string]string{"main.go": ""}), ".")},
		"README.md: no requirements":    {qagen.FS(folderOf(map[string]string{"README.md": chatter}), ".")},
	} {
		_, err := qagen.Generate(t.Context(), inputs...)
		assert.ErrorContains(t, err, want)
	}
}

func TestOtherFormatsNameTheirPackage(t *testing.T) {
	for _, row := range []struct{ name, content, want string }{
		{"a.pdf", "x", "qagen/parse/pdf"},
		{"a.md", "%PDF-1.7", "qagen/parse/pdf"},
		{"stdin", "PK\x03\x04 word/document.xml", "qagen/parse/docx"},
		{"a.docx", "PK\x03\x04 xl/workbook.xml", "qagen/parse/sheet"},
		{"a.CSV", "id,title", "qagen/parse/sheet"},
		{"a.txt", "\n<!DOCTYPE HTML>", "qagen/parse/html"},
		{"stdin", `{"story": "x"}`, "qagen/parse/story"},
		{"a.yml", "story: x", "qagen/parse/story"},
		{"a.doc", "x", "save it as .docx"},
	} {
		_, err := qagen.Generate(t.Context(), qagen.Reader(row.name, strings.NewReader(row.content)))
		assert.ErrorContains(t, err, row.want, row)
	}
}

func TestARegisteredParserIsChosenByContent(t *testing.T) {
	story := plugin.Parser{
		Name: "story", Extensions: []string{".json"}, SharedExtensions: true, Parser: wholeText,
		Sniff: func(content []byte) bool { return bytes.Contains(content, []byte(`"story"`)) },
	}
	crashing := plugin.Parser{Name: "crash", Extensions: []string{".bad"}, Parser: parserFunc(func(parse.Source) (parse.Document, error) { panic("oops") })}
	folder := folderOf(map[string]string{"a.json": `{"story": 1}`, "b.txt": `{"story": 2}`, "c.bad": "x", "package.json": `{}`})
	pipeline := newPipeline(t, qagen.Config{Plugins: plugin.Registry{Parsers: []plugin.Parser{story, crashing}}})

	result, err := pipeline.Parse(t.Context(), qagen.FS(folder, "."))
	require.NoError(t, err)
	assert.Equal(t, []string{"a.json", "b.txt"}, pathsOf(result))
	assert.Contains(t, findings(result), "c.bad: error: the parser crashed on it (oops)")
	assert.Contains(t, findings(result), "other data than requirements: package.json")

	_, err = pipeline.Parse(t.Context(), qagen.FS(folder, "package.json"))
	assert.NoError(t, err, "a file that is named goes to the parser of its extension")
}

func TestAParserSeesTheFilesBesideItsSource(t *testing.T) {
	dir := t.TempDir()
	folder := folderOf(map[string]string{"api/main.md": "x", "api/part.inc": "included"})
	require.NoError(t, os.CopyFS(dir, folder))
	pipeline := newPipeline(t, qagen.Config{Parser: parserFunc(func(source parse.Source) (document parse.Document, err error) {
		if source.Content, err = fs.ReadFile(source.FS, "part.inc"); err != nil {
			return document, err
		}
		return wholeText(source)
	})})
	for _, input := range []qagen.Input{qagen.Path(dir), qagen.Path(filepath.Join(dir, "api", "main.md")), qagen.FS(folder, "."), qagen.FS(folder, "api/main.md")} {
		result, err := pipeline.Parse(t.Context(), input)
		require.NoError(t, err)
		assert.Equal(t, "included", result.Plan.Documents[0].Requirements[0].Criteria[0].Text)
	}
}

func TestAFileOnDiskIsReadOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("cart.md", []byte(cartDocument), 0o644))
	require.NoError(t, os.Symlink("cart.md", "same.md"))
	require.NoError(t, os.Symlink(".", "loop"))

	result, err := newPipeline(t, qagen.Config{}).Parse(t.Context(), qagen.Path("./cart.md"), qagen.Path("."))
	require.NoError(t, err)
	assert.Equal(t, []string{"cart.md"}, pathsOf(result))
	assert.Contains(t, findings(result), "is a link to a folder: loop")
}
