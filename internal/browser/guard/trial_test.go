package guard_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/testcode"
)

func holding(content string, names ...string) testcode.Files {
	files := testcode.Files{}
	for _, name := range names {
		files[name] = []byte(content)
	}
	return files
}

func write(t *testing.T, dir, content string, names ...string) {
	t.Helper()
	for _, name := range names {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(content)
}

func open(t *testing.T, dir string) *guard.Folder {
	t.Helper()
	folder, err := guard.OpenFolder(dir)
	require.NoError(t, err)
	t.Cleanup(func() { _ = folder.Close() })
	return folder
}

func TestAKeptTrialLeavesABackupAndTheMode(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "old", "pages/a.ts")
	require.NoError(t, os.Chmod(filepath.Join(dir, "pages/a.ts"), 0o775))
	folder := open(t, dir)
	trial, err := folder.Begin(holding("old", "pages/a.ts"), holding("new", "pages/a.ts"))
	require.NoError(t, err)
	require.NoError(t, trial.Keep())
	for _, undo := range []func() (guard.Restored, error){trial.Restore, folder.Recover} {
		restored, err := undo()
		require.NoError(t, err)
		assert.Empty(t, restored.Files)
	}
	assert.Equal(t, "new", read(t, dir, "pages/a.ts"))
	assert.Equal(t, "old", read(t, dir, trial.Backups()["pages/a.ts"]))
	entries, err := os.ReadDir(filepath.Join(dir, "pages"))
	require.NoError(t, err)
	require.Len(t, entries, 1)
	info, err := entries[0].Info()
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o775), info.Mode())
}

func TestTheNextRunUndoesAnUnfinishedTrialButNotAPersonsEdit(t *testing.T) {
	dir := t.TempDir()
	names := []string{"twice.ts", "edited.ts", "unreached.ts"}
	write(t, dir, "old", names...)
	killed := open(t, dir)
	trial, err := killed.Begin(holding("old", names...), holding("new", names...))
	require.NoError(t, err)
	require.NoError(t, trial.Add(holding("new", "twice.ts"), holding("newer", "twice.ts")))
	_, err = guard.OpenFolder(dir)
	require.ErrorContains(t, err, "another process")
	require.NoError(t, killed.Close())
	write(t, dir, "mine", "edited.ts")
	write(t, dir, "old", "unreached.ts")

	next := open(t, dir)
	_, err = next.Begin(holding("old", "unreached.ts"), holding("new", "unreached.ts"))
	require.ErrorContains(t, err, "has not ended")
	restored, err := next.Recover()
	require.NoError(t, err)
	assert.Equal(t, []string{"twice.ts"}, restored.Files)
	assert.Len(t, restored.Left, 1)
	assert.Equal(t, "old", read(t, dir, "twice.ts"))
	assert.Equal(t, "mine", read(t, dir, "edited.ts"))
	assert.Equal(t, "old", read(t, dir, restored.Left["edited.ts"]))
}

func TestAFileThatChangedSinceItWasReadStopsTheWholePatch(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "old", "a.ts")
	write(t, dir, "mine", "b.ts")
	_, err := open(t, dir).Begin(holding("old", "a.ts", "b.ts"), holding("new", "a.ts", "b.ts"))
	require.ErrorIs(t, err, guard.ErrChanged)
	assert.Equal(t, "old", read(t, dir, "a.ts"))
	assert.Equal(t, "mine", read(t, dir, "b.ts"))
}

func TestWritesStayInsideTheFolder(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "tests")
	write(t, top, "old", "app/a.ts", "tests/node_modules/a.ts", "tests/real.ts")
	for link, target := range map[string]string{"file.ts": "../app/a.ts", "app": filepath.Join(top, "app"), "lib": "node_modules", "alias.ts": "real.ts"} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	folder := open(t, dir)
	for name, reason := range map[string]string{
		"../app/a.ts": "not a path within", filepath.Join(top, "app/a.ts"): "not a path within", `..\app\a.ts`: "not a path within",
		"file.ts": "symbolic link", "app/a.ts": "symbolic link", "node_modules/a.ts": "no part of", "lib/a.ts": "no part of",
		"new.ts": "finding", ".": "not a plain file",
	} {
		_, err := folder.Begin(holding("old", name), holding("new", name))
		require.ErrorContains(t, err, reason, name)
	}
	assert.Equal(t, "old", read(t, top, "app/a.ts"))

	_, err := folder.Begin(holding("old", "alias.ts"), holding("new", "alias.ts"))
	require.NoError(t, err)
	assert.Equal(t, "new", read(t, dir, "real.ts"))
}

func TestBackupsStayInsideTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	require.NoError(t, os.Symlink(outside, filepath.Join(dir, ".qagen")))
	_, err := guard.OpenFolder(dir)
	require.ErrorContains(t, err, ".qagen/backups")
	assert.NoDirExists(t, filepath.Join(outside, "backups"))
}

func TestARecordOfATrialIsData(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "tests")
	write(t, top, "new", "a.ts", "tests/a.ts")
	folder := open(t, dir)
	for record, reason := range map[string]string{`{"version": 2}`: "newer qagen", `{"ver`: "then delete it", `{}`: "no version"} {
		write(t, dir, record, ".qagen/backups/trial.json")
		_, err := folder.Recover()
		require.ErrorContains(t, err, reason)
	}
	write(t, dir, `{"version": 1, "files": [{"path": "../a.ts", "before": "b2xk", "written": ["bmV3"]}]}`, ".qagen/backups/trial.json")
	restored, err := folder.Recover()
	require.NoError(t, err)
	assert.Empty(t, restored.Files)
	assert.Equal(t, "new", read(t, top, "a.ts"))
}
