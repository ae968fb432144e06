package runs_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/scenario/results"
)

const day = 24 * time.Hour

var passing = results.Scenario{File: "a.spec.ts", Name: "adds", Status: results.Passed}

func keep(t *testing.T, dir string, start runs.Start, scenarios ...results.Scenario) string {
	t.Helper()
	recording, err := runs.Open(dir).Begin(t.Context(), start)
	require.NoError(t, err)
	run, err := recording.Finish(results.Run{Scenarios: scenarios})
	require.NoError(t, err)
	return run.ID
}

func write(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
}

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

func TestOneIDTiesTheLogTheArtifactsAndTheNotes(t *testing.T) {
	const secret = `open "sesame"&`
	store := runs.Open(t.TempDir())
	recording, err := store.Begin(t.Context(), runs.Start{BaseURL: "http://ann:barley7@localhost:1/shop", Secrets: []string{secret, "1"}})
	require.NoError(t, err)
	recording.Log.Info("output", "text", "1 "+secret+" barley7 ?key=open+%22sesame%22%26")
	scenario := passing
	for _, name := range []string{"../../Console.LOG", "trace.zip", "trace.zip"} {
		artifact, err := recording.Add(scenario, results.Attachment, name, []byte("saw "+secret))
		require.NoError(t, err)
		scenario.Artifacts = append(scenario.Artifacts, artifact)
	}
	run, err := recording.Finish(results.Run{Scenarios: []results.Scenario{scenario}})
	require.NoError(t, err)
	notes := []runs.Note{{Heal: "healed 1 test", Files: []string{"a.spec.ts"}}, {Commit: "abc"}, {Commit: "def"}}
	for _, note := range notes {
		require.NoError(t, store.Note(run.ID, note))
	}

	record, err := store.Load(run.ID[len(run.ID)-6:])
	require.NoError(t, err)
	assert.Equal(t, scenario.Artifacts, record.Run.Scenarios[0].Artifacts)
	assert.Equal(t, notes, record.Notes)
	assert.Equal(t, "http://localhost:1/shop", record.BaseURL)
	var names []string
	for _, artifact := range record.Artifacts {
		content := read(t, filepath.Join(recording.Folder, artifact.Path))
		assert.Equal(t, fmt.Sprintf("adds %d %x", len(content), sha256.Sum256([]byte(content))), fmt.Sprintf("%s %d %s", artifact.Test, artifact.Size, artifact.SHA256))
		names = append(names, filepath.Base(artifact.Path))
	}
	assert.Equal(t, []string{"console.log.gz", "trace.zip", "trace-2.zip"}, names)
	reader, err := gzip.NewReader(strings.NewReader(read(t, filepath.Join(recording.Folder, record.Artifacts[0].Path))))
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "saw [hidden]", string(text))

	var texts []string
	for line := range strings.Lines(read(t, filepath.Join(recording.Folder, runs.LogFile))) {
		var entry struct{ Run, Text string }
		require.NoError(t, json.Unmarshal([]byte(line), &entry))
		assert.Equal(t, run.ID, entry.Run)
		texts = append(texts, entry.Text)
	}
	assert.Equal(t, []string{"", "1 [hidden] [hidden] ?key=[hidden]", ""}, texts)
}

func TestARunNamesItsCommitAndStaysOutOfGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this needs git")
	}
	dir := t.TempDir()
	git := func(args ...string) string {
		output, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir, "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"}, args...)...).Output()
		require.NoError(t, err)
		return strings.TrimSpace(string(output))
	}
	git("init")
	git("commit", "--allow-empty", "-m", "Start")
	write(t, dir+"/.qagen/runs/lap.feature.lock", "of a document named runs.md")
	record, err := runs.Open(dir).Load(keep(t, dir, runs.Start{}, passing))
	require.NoError(t, err)
	assert.Equal(t, git("rev-parse", "HEAD"), record.Commit)
	assert.Equal(t, "?? .qagen/runs/lap.feature.lock", git("status", "--porcelain", "--untracked-files=all"))
}

func TestLoadingSaysWhatIsWrong(t *testing.T) {
	dir := t.TempDir()
	store := runs.Open(dir)
	_, err := store.Load(runs.Last)
	require.ErrorIs(t, err, runs.ErrNoRun)

	first := keep(t, dir, runs.Start{Time: time.Now().Add(-time.Hour)}, passing)
	keep(t, dir, runs.Start{Parent: first}, passing)
	assert.Empty(t, keep(t, dir, runs.Start{}), "a run of nothing is not kept")
	latest, err := store.Load(runs.Last)
	require.NoError(t, err)
	assert.Equal(t, first, latest.ID)

	_, err = store.Load("../" + first)
	require.ErrorIs(t, err, runs.ErrNoRun)
	for content, want := range map[string]string{`{"version": 2}`: "upgrade qagen", `{"version": 1, "run": 7}`: "damaged", "{}": "no version"} {
		write(t, filepath.Join(store.Folder(first), "run.json"), content)
		_, err = store.Load(first)
		require.ErrorContains(t, err, want)
	}
	write(t, filepath.Join(store.Folder("history"), first+".json.gz"), "rubbish")
	history, err := store.History()
	require.ErrorContains(t, err, "damaged")
	assert.Len(t, history, 1)
}

func TestRunsExpireAndTheirHistoryStays(t *testing.T) {
	for _, c := range []struct {
		ci         string
		days, kept int
	}{{"", 0, 2}, {"false", 0, 2}, {"true", 0, 3}, {"true", 2, 1}} {
		t.Setenv("CI", c.ci)
		dir := t.TempDir()
		for _, age := range []time.Duration{31 * day, 8 * day, 6 * day, 0} {
			keep(t, dir, runs.Start{Time: time.Now().Add(-age), KeepDays: c.days}, passing)
		}
		history, err := runs.Open(dir).History()
		require.NoError(t, err)
		require.Len(t, history, 4)
		for i, run := range history {
			_, err := runs.Open(dir).Load(run.ID)
			assert.Equal(t, i >= c.kept, run.Expired, "%+v, run %d", c, i)
			assert.Equal(t, run.Expired, err != nil)
		}
	}
}

func TestPruningTakesOnlyExpiredRuns(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	store := runs.Open(dir)
	long := keep(t, dir, runs.Start{Time: time.Now().Add(-50 * day), KeepDays: 90}, passing)
	old := keep(t, dir, runs.Start{Time: time.Now().Add(-40 * day)}, passing)
	spared := []string{elsewhere + "/log.jsonl", store.Folder("mine") + "/log.jsonl", store.Folder("20200101-000000.000-aaaaaa") + "/notes.txt"}
	for _, name := range spared {
		write(t, name, "mine")
	}
	require.NoError(t, os.Symlink(elsewhere, store.Folder("20200101-000000.000-bbbbbb")))
	require.NoError(t, os.Symlink(elsewhere, filepath.Join(store.Folder(old), "artifacts")))

	keep(t, dir, runs.Start{}, passing)
	assert.NoDirExists(t, store.Folder(old))
	assert.DirExists(t, store.Folder(long))
	for _, name := range spared {
		assert.FileExists(t, name)
	}
}

func TestARunGoesOnWhereItCannotBeKept(t *testing.T) {
	linked, blocked, elsewhere := t.TempDir(), t.TempDir(), t.TempDir()
	require.NoError(t, os.Symlink(elsewhere, linked+"/.qagen"))
	write(t, blocked+"/.qagen", "a file")
	for _, dir := range []string{linked, blocked} {
		recording, err := runs.Open(dir).Begin(t.Context(), runs.Start{Secrets: []string{"sesame"}})
		require.ErrorContains(t, err, "this run is not kept")
		assert.Equal(t, runs.Hidden, recording.Hide("sesame"))
		run, err := recording.Finish(results.Run{Scenarios: []results.Scenario{passing}})
		require.NoError(t, err)
		assert.Equal(t, results.Run{Scenarios: []results.Scenario{passing}}, run)
	}
	assert.NoDirExists(t, elsewhere+"/runs")
}

func TestRunsAtOnceAreAllKept(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	keep(t, dir, runs.Start{Time: now.Add(-40 * day)}, passing)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			recording, err := runs.Open(dir).Begin(t.Context(), runs.Start{Time: now})
			_, finishing := recording.Finish(results.Run{Scenarios: []results.Scenario{passing}})
			assert.NoError(t, errors.Join(err, finishing))
		})
	}
	group.Wait()
	history, err := runs.Open(dir).History()
	require.NoError(t, err)
	assert.Len(t, history, 9)
}
