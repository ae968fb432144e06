package audit_test

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
)

var (
	wanted = regexp.MustCompile(`(?://|#) want ([a-z -]+)$`)
	// noPython has no policy either, which has fixtures of its own.
	noPython = audit.Options{Python: filepath.Join("testdata", "no-python"), Policy: &audit.Policy{}}
)

// load gives a fixture's files, and the diagnostics that their comments expect.
func load(tb testing.TB, name string) (files []format.File, want []string) {
	tb.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	require.NoError(tb, err)
	for _, file := range archive.Files {
		files = append(files, format.File{Path: file.Name, Content: file.Data})
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := wanted.FindStringSubmatch(line); match != nil {
				for code := range strings.FieldsSeq(match[1]) {
					want = append(want, fmt.Sprintf("%s:%d %s", file.Name, i+1, code))
				}
			}
		}
	}
	return files, want
}

func check(t *testing.T, files []format.File, want []string, options audit.Options) audit.Report {
	t.Helper()
	report, err := audit.Review(t.Context(), files, options)
	require.NoError(t, err)
	var got []string
	for _, d := range report.Diagnostics {
		if d.Severity != parse.SeverityNote {
			got = append(got, fmt.Sprintf("%s:%d %s", d.Position.File, d.Position.Line, d.Code))
		}
	}
	assert.ElementsMatch(t, want, got)
	return report
}

func TestEachFindingIsOnItsLine(t *testing.T) {
	for _, language := range []string{"go", "python", "typescript"} {
		t.Run(language, func(t *testing.T) {
			files, want := load(t, language)
			report := check(t, files, want, noPython)
			require.Len(t, report.Unwritten, 1)
			assert.Equal(t, "later", report.Unwritten[0].Name)
			assert.True(t, report.Unwritten[0].Alone)
			assert.Equal(t, language == "python", report.Diagnostics[0].Code == "weak-syntax-check")

			for i := range files {
				files[i].Content = []byte("\uFEFF" + strings.ReplaceAll(string(files[i].Content), "\n", "\r\n"))
			}
			assert.Equal(t, report.Summary, check(t, files, want, noPython).Summary, "with a byte order mark and CRLF")
		})
	}
}

func TestEverydaySuites(t *testing.T) {
	files, want := load(t, "everyday")
	check(t, files, want, noPython)
}

func TestAVariableThatIsSetManyTimesIsQuick(t *testing.T) {
	text := "def test_rows(query):\n" + strings.Repeat("    query = query.where(1)\n", 40) + "    assert query.all()\n"
	check(t, []format.File{{Path: "test_rows.py", Content: []byte(text)}}, nil, noPython)
}

func TestPythonItselfJudgesTheSyntax(t *testing.T) {
	if exec.CommandContext(t.Context(), "python3", "-c", "match 1:\n case 1: pass").Run() != nil {
		t.Skip("this needs Python 3.10")
	}
	marker := filepath.Join(t.TempDir(), "ran")
	files := []format.File{
		{Path: "a.py", Content: []byte("x = 1\nreturn x\n")},
		{Path: "empty.py"},
		{Path: "json.py", Content: fmt.Appendf(nil, "open(%q, 'w')  # qagen:allow files: shows a run\n", marker)},
	}
	report := check(t, files, []string{"a.py:2 syntax"}, audit.Options{})
	assert.Len(t, report.Diagnostics, 1)
	assert.NoFileExists(t, marker)

	newer, err := audit.Review(t.Context(), []format.File{{Path: "a.py", Content: []byte("try:\n    pass\nexcept A, B:\n    pass\n")}}, audit.Options{})
	require.NoError(t, err)
	assert.False(t, newer.Failed(), "syntax of Python 3.14 is no error under an older one")
}

func TestFolderNamesWhatItPassesOver(t *testing.T) {
	bad := &fstest.MapFile{Data: []byte("eval(x)\n")}
	folder := fstest.MapFS{"node_modules/a/a.js": bad, "env/pyvenv.cfg": {}, "env/a.py": bad, "notes.txt": bad}
	_, err := audit.Folder(t.Context(), folder, noPython)
	require.ErrorIs(t, err, audit.ErrNoCode)

	folder["a.js"], folder["huge.js"] = bad, &fstest.MapFile{Data: make([]byte, 3<<20)}
	report, err := audit.Folder(t.Context(), folder, noPython)
	require.NoError(t, err)
	assert.Equal(t, "1 file, 0 tests; 2 errors", report.Summary.String())
	assert.Contains(t, report.Diagnostics[0].Message, "env/, node_modules/")
	assert.Equal(t, "unreadable", report.Diagnostics[2].Code)
}

func TestCancellationIsVisible(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := audit.Review(ctx, []format.File{{Path: "a.py"}}, audit.Options{})
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzReview(f *testing.F) {
	for _, language := range []string{"go", "python", "typescript", "everyday", "policy"} {
		files, _ := load(f, language)
		for _, file := range files {
			f.Add(file.Content)
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		files := []format.File{{Path: "a_test.go", Content: content}, {Path: "test_a.py", Content: content}, {Path: "a.ts", Content: content}, {Path: "a.jsx", Content: content}}
		_, err := audit.Review(t.Context(), files, audit.Options{Python: noPython.Python})
		require.NoError(t, err)
	})
}
