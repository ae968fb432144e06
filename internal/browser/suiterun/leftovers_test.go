package suiterun_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/toolchain"
)

func TestTestsLeaveNothingThatActsOutsideTheSandbox(t *testing.T) {
	t.Parallel()
	toolchain.Bubblewrap(t)
	outside := project(t, files{"notes.txt": "mine"})
	dir := project(t, files{"qagen.yaml": "version: 1\n", "e2e/.husky/pre-push": "", "e2e/test_a.py": `import os, pytest
def test_leaves():
    for name in ("qagen.yaml", "e2e/.husky/pre-push", ".git/config"):
        with pytest.raises(OSError):
            open(name, "w")
    open("mcp.config.json", "w").close()
    os.remove("node_modules")
    for name in ("e2e/.git", "node_modules", "output/.git"):
        os.makedirs(name)
    os.symlink(os.readlink("shared") + "/notes.txt", "junit.xml")
    os.symlink("qagen.yaml", "baseline.yaml")
    os.symlink("output", "latest")`})
	for _, name := range []string{"shared", "node_modules"} {
		require.NoError(t, os.Symlink(outside, filepath.Join(dir, name)))
	}
	result := mustRun(t, suiterun.Options{Dir: dir, Python: toolchain.Python(t)})

	require.Equal(t, []string{"e2e/test_a.py test_leaves: passed"}, verdicts(result))
	require.Len(t, result.Warnings, 1)
	assert.Contains(t, result.Warnings[0], "could act outside the sandbox")
	for _, name := range []string{"mcp.config.json", "junit.xml", "baseline.yaml"} {
		assert.NoFileExists(t, filepath.Join(dir, name))
		assert.FileExists(t, filepath.Join(dir, name+".set-aside"))
	}
	assert.NoDirExists(t, dir+"/e2e/.git")
	assert.FileExists(t, dir+"/node_modules/notes.txt", "the link is put back")
	assert.FileExists(t, dir+"/shared/notes.txt")
	assert.DirExists(t, dir+"/latest/.git", "a folder of the tests' own stays as it is")
}
