package source_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/source"
)

func unpack(archive []byte) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, file := range txtar.Parse(archive).Files {
		if fs.ValidPath(file.Name) && file.Name != "." {
			fsys[file.Name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return fsys
}

func fixtures(tb testing.TB) map[string][]byte {
	tb.Helper()
	names, err := filepath.Glob("testdata/*/*.txtar")
	require.NoError(tb, err)
	require.NotEmpty(tb, names)
	all := map[string][]byte{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		require.NoError(tb, err)
		all[filepath.ToSlash(name)] = txtar.Format(archive)
	}
	return all
}

var wantComment = regexp.MustCompile(`// want (.*)`)

// Each line that registers routes says which, as in "// want GET /a; POST /a". A line
// that must be named in a warning says "// want !" and some words of the message.
func TestFixtures(t *testing.T) {
	for name, archive := range fixtures(t) {
		for ending, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(name+"/"+ending, func(t *testing.T) {
				fsys := unpack(archive)
				var wantRoutes, gotRoutes []string
				wantWarnings := map[string]string{}
				for file, entry := range fsys {
					for i, line := range strings.Split(string(entry.Data), "\n") {
						found, at := wantComment.FindStringSubmatch(line), fmt.Sprintf("%s:%d", file, i+1)
						for _, want := range strings.Split(strings.Join(found[min(1, len(found)):], ""), "; ") {
							if words, isWarning := strings.CutPrefix(want, "! "); isWarning {
								wantWarnings[at] = words
							} else if want != "" {
								wantRoutes = append(wantRoutes, at+" "+want)
							}
						}
					}
					entry.Data = []byte(strings.ReplaceAll(string(entry.Data), "\n", lineEnd))
				}

				document, diagnostics, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: ".", FS: fsys})
				require.NoError(t, err)
				for _, r := range document.Requirements {
					gotRoutes = append(gotRoutes, r.Position.String()+" "+r.Operation.String())
				}
				assert.Equal(t, slices.Sorted(slices.Values(wantRoutes)), slices.Sorted(slices.Values(gotRoutes)))
				for _, d := range diagnostics {
					if words, wanted := wantWarnings[d.Position.String()]; wanted {
						assert.Contains(t, d.Message, words)
						delete(wantWarnings, d.Position.String())
					} else {
						assert.Equal(t, parse.SeverityNote, d.Severity, d.String())
					}
				}
				assert.Empty(t, wantWarnings)
			})
		}
	}
}

// The seeds are long, so the fuzzer shows "0/sec" for a minute while it shortens each new input.
// Run it with -fuzzminimizetime=0s to keep it searching.
func FuzzParse(f *testing.F) {
	for _, archive := range fixtures(f) {
		f.Add(archive)
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		if strings.Contains(string(archive), "-- --") {
			t.Skip("package txtar panics on this marker")
		}
		input := parse.Source{Name: ".", FS: unpack(archive)}
		document, diagnostics, err := source.Parser{}.Parse(t.Context(), input)
		if err != nil {
			return
		}
		for _, r := range document.Requirements {
			require.True(t, strings.HasPrefix(r.Operation.Path, "/"), r.Operation.Path)
			require.False(t, r.Operation.IsGraphQL(), r.Operation.Method)
			require.Positive(t, r.Position.Line)
		}
		again, diagnosticsAgain, _ := source.Parser{}.Parse(t.Context(), input)
		require.Equal(t, document, again)
		require.Equal(t, diagnostics, diagnosticsAgain)
	})
}
