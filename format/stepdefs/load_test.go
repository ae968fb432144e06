package stepdefs_test

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/parse"
)

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func load(tb testing.TB, files map[string]string) (*stepdefs.Library, []parse.Diagnostic) {
	tb.Helper()
	library, diagnostics, err := stepdefs.Load(tb.Context(), folder(files))
	require.NoError(tb, err)
	return library, diagnostics
}

func TestLoad_SkipsDependenciesAndNamesWhatItCannotRead(t *testing.T) {
	library, diagnostics := load(t, map[string]string{
		"steps.js":                "Given('ours', f)\nGiven(/a(?=b)/, f)\nGiven(prefix + 'x', f)",
		"node_modules/x/steps.js": "Given('theirs', f)",
		"vendor/steps.js":         "Given('theirs', f)",
		".cache/steps.js":         "Given('theirs', f)",
		"broken.feature":          "Feature: A\n  Scenario: B\n    Given c\n  nonsense\n",
		"broken.go":               "package x\nfunc f() { ctx.Step(",
	})
	assert.Equal(t, 1, library.Len())
	var found []string
	for _, d := range diagnostics {
		found = append(found, d.Position.String()+" "+d.Code)
	}
	assert.Equal(t, []string{
		"broken.feature:4 unreadable-step-file", "broken.go:2 unreadable-step-file",
		"steps.js:2 unreadable-step-pattern", "steps.js:3 unreadable-step-pattern",
	}, found)
}

func TestLoad_Paths(t *testing.T) {
	fsys := folder(map[string]string{"a/steps.js": "Given('one', f)", "b/notes.txt": "Given('two', f)"})
	library, diagnostics, err := stepdefs.Load(t.Context(), fsys, "./a/", "a/steps.js", "b")
	require.NoError(t, err)
	assert.Equal(t, 1, library.Len())
	require.Len(t, diagnostics, 1)
	assert.Equal(t, stepdefs.CodeNoSteps, diagnostics[0].Code)

	_, _, err = stepdefs.Load(t.Context(), fsys, "c")
	require.ErrorIs(t, err, fs.ErrNotExist)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err = stepdefs.Load(ctx, fsys)
	require.ErrorIs(t, err, context.Canceled)
}

func TestLoadPaths(t *testing.T) {
	absolute, err := filepath.Abs("../../examples/shop")
	require.NoError(t, err)
	shop, diagnostics, err := stepdefs.LoadPaths(t.Context(), "../../examples/shop", absolute)
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	assert.True(t, shop.DefinesAs(parse.When, "the password is 8 characters long"))
	assert.False(t, shop.DefinesAs(parse.Then, "the password is 8 characters long"))
}

func TestLoad_NamesThatMultiplyAreNotFollowed(t *testing.T) {
	constants := "const n0 = \"a\"\n"
	for i := range 7 {
		constants += fmt.Sprintf("const n%d = %sn%d\n", i+1, strings.Repeat(fmt.Sprintf("n%d + ", i), 39), i)
	}
	library, diagnostics := load(t, map[string]string{
		"steps.js": constants + "Given(n7, f)\nGiven(n1, f)",
		"steps.go": "package x\nimport \"github.com/cucumber/godog\"\n" + constants + "func f(ctx *godog.ScenarioContext) { ctx.Step(n7, f); ctx.Step(\"b\"+n1, f) }",
	})
	assert.Equal(t, 2, library.Len())
	assert.Len(t, diagnostics, 2)
}
