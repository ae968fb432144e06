package script_test

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/routes/node"
	"github.com/qagen/qagen/internal/routes/python"
)

func treeOf(files map[string]string) routes.Tree {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return routes.Tree{FS: fsys, Files: slices.Sorted(maps.Keys(files))}
}

func find(t *testing.T, files map[string]string) (all routes.Found) {
	t.Helper()
	for _, finder := range []routes.Finder{python.Find, node.Find} {
		found, err := finder(t.Context(), treeOf(files))
		require.NoError(t, err)
		all.Routes, all.Problems = append(all.Routes, found.Routes...), append(all.Problems, found.Problems...)
	}
	return all
}

func lines(found routes.Found) []string {
	var all []string
	for _, r := range found.Routes {
		line := r.Method + " " + r.Path
		for _, name := range slices.Sorted(maps.Keys(r.Types)) {
			line += " " + name + ":" + r.Types[name]
		}
		all = append(all, line)
	}
	for _, p := range found.Problems {
		all = append(all, fmt.Sprintf("problem %s:%d: %s", p.File, p.Line, p.Message))
	}
	return all
}

// projects gives the files of each fixture. That named "want" lists its routes and problems.
func projects(tb testing.TB) map[string]map[string]string {
	tb.Helper()
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(tb, err)
	require.NotEmpty(tb, names)
	all := map[string]map[string]string{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		require.NoError(tb, err)
		all[name] = map[string]string{}
		for _, file := range archive.Files {
			all[name][file.Name] = string(file.Data)
		}
	}
	return all
}

func TestProjects(t *testing.T) {
	for name, files := range projects(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			want := strings.Split(strings.TrimSpace(files["want"]), "\n")
			assert.ElementsMatch(t, want, lines(find(t, files)))
			for name, text := range files {
				files[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
			}
			assert.ElementsMatch(t, want, lines(find(t, files)), "with a BOM and CRLF")
		})
	}
}

func TestRouteNamesItsSource(t *testing.T) {
	found := find(t, map[string]string{
		"a.py": "import flask\napp = flask.Flask('a')\n\n@app.route('/a')\ndef first(): ...\n",
		"b.js": "const app = require('express')()\napp\n  .post('/b', function second() {})\n",
	})
	assert.Equal(t, []routes.Route{
		{Method: "GET", Path: "/a", Handler: "first", Framework: "flask", File: "a.py", Line: 4},
		{Method: "POST", Path: "/b", Handler: "second", Framework: "express", File: "b.js", Line: 3},
	}, found.Routes)
}

func TestCostlyCodeLosesNoRoutes(t *testing.T) {
	const depth = 20_000
	for name, code := range map[string]string{
		"brackets": strings.Repeat("(", depth) + strings.Repeat(")", depth),
		"sum":      "x = 'a'" + strings.Repeat(" + x", depth),
		"members":  "x" + strings.Repeat(".y()", depth),
		"doubling": "x = ['a']\n" + strings.Repeat("x = [x, x]\n", 100) + "y = 'a'\n" + strings.Repeat("y = y + y\n", 100),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []string{"GET /a", "GET /b"}, lines(find(t, map[string]string{
				"a.py": "import flask\napp = flask.Flask('a')\n" + code + "\napp.add_url_rule('/a')\n",
				"b.js": "const app = require('express')();\n" + code + "\napp.get('/b', f)\n",
			})))
		})
	}
}

func TestSpentBudgetIsNamed(t *testing.T) {
	found := find(t, map[string]string{"a.py": "import flask\nn = [" + strings.Repeat("1,", 200) + "]\n[0 for a in n for b in n for c in n]\n"})
	assert.Equal(t, []string{"problem a.py:1: this code takes too long to follow, so routes may be missing"}, lines(found))
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, finder := range []routes.Finder{python.Find, node.Find} {
		_, err := finder(ctx, treeOf(map[string]string{"a.py": "import flask"}))
		require.ErrorIs(t, err, context.Canceled)
	}
}

func FuzzFind(f *testing.F) {
	for _, files := range projects(f) {
		for _, text := range files {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		found := find(t, map[string]string{"a.py": "import flask\nimport fastapi\n" + text, "a.ts": "require('express');" + text})
		for _, r := range found.Routes {
			require.True(t, strings.HasPrefix(r.Path, "/"), r.Path)
			require.NotContains(t, r.Method+r.Path, "\x00")
		}
	})
}
