package publictest_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryPublicPackage(t *testing.T) {
	module := os.DirFS("../..")
	var checked []string
	require.NoError(t, fs.WalkDir(module, ".", func(dir string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case dir != "." && strings.HasPrefix(entry.Name(), "."),
			slices.Contains([]string{"internal", "testdata", "node_modules", "cmd", "docs", "examples"}, entry.Name()):
			return fs.SkipDir
		}
		if p := load(t, module, dir); p != nil {
			checked = append(checked, dir)
			assert.Empty(t, p.faults(), dir)
		}
		return nil
	}))
	assert.Subset(t, checked, []string{".", "parse", "format/suite/check"})
}

func TestEachFaultIsFound(t *testing.T) {
	const (
		head    = "// Package p is sound.\npackage p\nimport (\"m/internal/a\"; b \"m/internal/other\"; \"io\")\ntype own = a.T\n"
		example = "package p_test\nimport (\"fmt\"; \"m/internal/a\")\nfunc Example() {\nfmt.Println(1)\n// Output: 1\n}"
	)
	for _, test := range []struct{ code, example, want string }{
		{head + "func F(r io.Reader) { _ = a.T{} }\ntype T struct{ t a.T; R func(name io.Reader) }\nfunc (own) M(a.T)\nvar ErrA = a.Err", example, ""},
		{"package p", example, noComment},
		{head, strings.ReplaceAll(example, "// Output: 1", ""), noExample},
		{head, strings.ReplaceAll(example, "(1)", "(a.One)"), noExample},
		{head, strings.ReplaceAll(example, "(1)", "(helperElsewhere())"), noExample},
		{head + "func F(func() []a.T)", example, "F shows a.T"},
		{head + "type T struct{}\nfunc (*T) M() b.T", example, "T.M shows b.T"},
		{head + "func New() (T, a.T)\ntype T int", example, "New shows a.T"},
		{head + "type T struct{ F map[string]own }", example, "T shows own"},
		{head + "type T struct{ a.T }", example, "T shows a.T"},
		{head + "type T struct{ *own }", example, "T shows own"},
		{head + "type T interface{ M(a.T) }", example, "T shows a.T"},
		{head + "type T = a.T", example, "T shows a.T"},
		{head + "const C = a.C", example, "C shows a.C"},
	} {
		folder := fstest.MapFS{"p.go": {Data: []byte(test.code)}, "example_test.go": {Data: []byte(test.example)}}
		assert.Equal(t, test.want, strings.Join(load(t, folder, ".").faults(), "; "), "%s\n%s", test.code, test.example)
	}
}
