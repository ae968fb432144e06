package suite_test

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/parse"
)

type (
	contents = map[string]string
	statuses = map[string]suite.Status
)

// project is a working folder with the documents a.md and b.md.
type project struct {
	*testing.T
}

func newProject(t *testing.T) project {
	t.Helper()
	t.Chdir(t.TempDir())
	p := project{t}
	p.put("a.md", "")
	p.put("b.md", "")
	return p
}

func (p project) put(name, content string) {
	require.NoError(p, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(p, os.WriteFile(name, []byte(content), 0o644))
}

func (p project) snapshot() contents {
	all := contents{}
	require.NoError(p, filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		var content []byte
		if entry.Type().IsRegular() {
			content, err = os.ReadFile(name)
		}
		all[filepath.ToSlash(name)] = string(content)
		return err
	}))
	return all
}

func request(document string, files contents) suite.Request {
	r := suite.Request{Dir: "out", Documents: []parse.Document{{Path: document}}, Batches: []suite.Batch{{Producer: "gherkin"}}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		r.Batches[0].Files = append(r.Batches[0].Files, format.File{Path: name, Content: []byte(files[name]), Source: document})
	}
	return r
}

// write also checks that a dry run changes nothing and foretells the real one.
func (p project) write(r suite.Request, want statuses) suite.Report {
	p.Helper()
	before, dry := p.snapshot(), r
	dry.DryRun = true
	foretold, err := suite.Write(p.Context(), dry)
	require.NoError(p, err)
	require.Equal(p, before, p.snapshot())

	report, err := suite.Write(p.Context(), r)
	require.NoError(p, err)
	for i := range foretold.Changes {
		foretold.Changes[i].Diff = ""
	}
	assert.Equal(p, foretold, report)
	got := statuses{}
	for _, change := range report.Changes {
		got[change.Path] = change.Status
	}
	assert.Equal(p, want, got)
	return report
}

func TestUneditedFilesFollowTheirDocument(t *testing.T) {
	p := newProject(t)
	empty := p.snapshot()
	p.write(request("a.md", contents{"x/one": "1", "y/two": "2"}), statuses{"x/one": suite.Created, "y/two": suite.Created})
	first := p.snapshot()
	p.write(request("a.md", contents{"x/one": "1", "y/two": "2"}), statuses{"x/one": suite.Unchanged, "y/two": suite.Unchanged})
	assert.Equal(t, first, p.snapshot())

	p.write(request("a.md", contents{"x/one": "new"}), statuses{"x/one": suite.Updated, "y/two": suite.Removed})
	assert.Equal(t, "new", p.snapshot()["out/x/one"])
	assert.NoDirExists(t, "out/y")
	generated, err := lockfile.Files(os.DirFS("out"))
	require.NoError(t, err)
	assert.Equal(t, []string{"x/one"}, generated)

	p.write(request("a.md", nil), statuses{"x/one": suite.Removed})
	empty["out"], empty["out/.qagen"] = "", ""
	assert.Equal(t, empty, p.snapshot(), "nothing is left behind")
}

func TestEditsAreNeverLost(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Created})
	p.put("out/one", "mine")

	assert.Empty(t, p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Edited}).Diagnostics)
	for range 2 {
		report := p.write(request("a.md", contents{"one": "2"}), statuses{"one": suite.Conflict})
		assert.Contains(t, report.Diagnostics[0].String(), "out/one: error: the file was not updated: it has been edited")
	}
	report := p.write(request("a.md", nil), statuses{"one": suite.Orphaned})
	assert.Contains(t, report.Diagnostics[0].String(), "out/one: warning:")
	assert.Equal(t, "mine", p.snapshot()["out/one"])

	require.NoError(t, os.Remove("out/one"))
	p.write(request("a.md", contents{"one": "2"}), statuses{"one": suite.Created})
}

func TestNothingIsRemovedWhileItsSuccessorIsNotWritten(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"old": "1"}), statuses{"old": suite.Created})
	p.put("out/new", "mine")
	before := p.snapshot()

	renamed := request("a.md", contents{"new": "1"})
	p.write(renamed, statuses{"new": suite.Conflict, "old": suite.Orphaned})
	moved := request("b.md", contents{"new": "1"})
	moved.Documents = append(moved.Documents, parse.Document{Path: "a.md"})
	p.write(moved, statuses{"new": suite.Conflict, "old": suite.Orphaned})
	partial := request("a.md", nil)
	partial.Partial = true
	p.write(partial, statuses{"old": suite.Orphaned})
	assert.Equal(t, before, p.snapshot())

	require.NoError(t, os.Remove("out/new"))
	p.write(renamed, statuses{"new": suite.Created, "old": suite.Removed})
}

func TestAFileWithoutAGoodLockIsLeftAlone(t *testing.T) {
	for code, lock := range map[string]string{"foreign-file": "", "damaged-lock": "<<<<<<< HEAD", "newer-lock": `{"version": 2, "sha256": []}`} {
		t.Run(code, func(t *testing.T) {
			p := newProject(t)
			p.put("out/one", "mine")
			if lock != "" {
				p.put("out/.qagen/one.lock", lock)
			}
			before := p.snapshot()
			assert.Equal(t, code, p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Conflict}).Diagnostics[0].Code)
			p.write(request("a.md", nil), statuses{})
			assert.Equal(t, before, p.snapshot())
		})
	}
}

func TestAKillBetweenAFileAndItsLockIsMended(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Created})
	p.put("out/one", "2")
	p.write(request("a.md", contents{"one": "2"}), statuses{"one": suite.Unchanged})
	p.write(request("a.md", contents{"one": "3"}), statuses{"one": suite.Updated})
}

func TestAFileThatPeopleEditIsMergedByLine(t *testing.T) {
	p := newProject(t)
	fixtures := func(content string) suite.Request {
		r := request("a.md", contents{"fixtures": content})
		r.Batches[0].Files[0].MergeLines = true
		return r
	}
	p.write(fixtures("a\nb\nc\nd\n"), statuses{"fixtures": suite.Created})
	p.put("out/fixtures", "mine\r\na\r\nB\r\nc\r\nd\r\n")
	p.write(fixtures("a\nb\nc\nD\ne\n"), statuses{"fixtures": suite.Updated})
	assert.Equal(t, "mine\r\na\r\nB\r\nc\r\nD\r\ne\r\n", p.snapshot()["out/fixtures"])
	p.write(fixtures("a\nb\nc\nD\ne\n"), statuses{"fixtures": suite.Edited})
	p.write(fixtures("a\nother\nc\nD\ne\n"), statuses{"fixtures": suite.Conflict})
}

func TestLineEndingsAreNoEdit(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"one": "a\nb\n"}), statuses{"one": suite.Created})
	p.put("out/one", "a\r\nb\r\n")
	p.write(request("a.md", contents{"one": "a\nb\n"}), statuses{"one": suite.Unchanged})
	p.write(request("a.md", contents{"one": "c\n"}), statuses{"one": suite.Updated})
}

func TestOtherDocumentsAndFormatsShareAFolder(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"one": "1", "two": "2"}), statuses{"one": suite.Created, "two": suite.Created})
	markdown := request("a.md", contents{"one.md": "1"})
	markdown.Batches[0].Producer = "markdown"
	p.write(markdown, statuses{"one.md": suite.Created})
	p.write(request("b.md", contents{"one": "from b"}), statuses{"one": suite.Conflict})

	require.NoError(t, os.Rename("a.md", "moved.md"))
	p.write(request("moved.md", contents{"one": "moved"}), statuses{"one": suite.Updated, "two": suite.Orphaned})
	assert.FileExists(t, "out/two")
}

func TestADocumentIsTheSameFromAnyWorkingFolder(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Created})
	t.Chdir("out")
	fromInside := request("../a.md", nil)
	fromInside.Dir = "."
	p.write(fromInside, statuses{"one": suite.Removed})
}

func TestAnExportWithoutFilesKeepsItsIDsInANewFolder(t *testing.T) {
	r := suite.Request{Dir: filepath.Join(t.TempDir(), "out"), CaseIDs: []byte("{}\n")}
	_, err := suite.Write(t.Context(), r)
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(r.Dir, lockfile.CaseIDsFile))
}

func TestPathsStayInsideTheFolder(t *testing.T) {
	p := newProject(t)
	before := p.snapshot()
	for _, name := range []string{"../escape", "/abs", "a/../../b", `a\b`, "c:x", "", ".", ".qagen/x.lock", "FINE", "ﬁne", "a/Nul.txt", "COM¹/a", "a./b", "a ", "a?", "a\tb"} {
		_, err := suite.Write(t.Context(), request("a.md", contents{"fine": "1", name: "2"}))
		require.ErrorContains(t, err, "path", name)
	}
	assert.Equal(t, before, p.snapshot())
}

func TestLinksLeadNowhere(t *testing.T) {
	for _, link := range []string{"x", ".qagen"} {
		t.Run(link, func(t *testing.T) {
			p := newProject(t)
			p.put("elsewhere/keep", "mine")
			p.put("out/keep", "mine")
			require.NoError(t, os.Symlink("../elsewhere", "out/"+link))
			before := p.snapshot()
			_, err := suite.Write(t.Context(), request("a.md", contents{"first": "1", "x/one": "1"}))
			require.ErrorContains(t, err, "escapes")
			assert.Equal(t, before, p.snapshot())
		})
	}
	p := newProject(t)
	p.write(request("a.md", contents{"one": ""}), statuses{"one": suite.Created})
	require.NoError(t, os.Remove("out/one"))
	require.NoError(t, os.Symlink("../b.md", "out/one"))
	p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Conflict})
	assert.Empty(t, p.snapshot()["b.md"])
}

func TestAFailureLeavesEarlierOutputWhole(t *testing.T) {
	p := newProject(t)
	p.write(request("a.md", contents{"one": "1"}), statuses{"one": suite.Created})
	before := p.snapshot()

	_, err := suite.Write(t.Context(), request("a.md", contents{"one": "2", strings.Repeat("z", 300): "no file system takes this name"}))
	require.Error(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = suite.Write(cancelled, request("a.md", contents{"one": "2"}))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, p.snapshot())
}
