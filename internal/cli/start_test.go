package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// version starts the command that TestMain has put on PATH.
func version(t *testing.T, variable string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "qagen", "version")
	command.Env = append(os.Environ(), variable)
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	return string(output)
}

// Bytes stand in for time, since they do not depend on the machine's load.
func TestOurPackagesDoLittleBeforeMain(t *testing.T) {
	const mostInOne, mostInAll = 256 << 10, 1 << 20
	line := regexp.MustCompile(`(?m)^init github.com/qagen/qagen(\S*) @.* (\d+) bytes`)
	all := 0
	for _, found := range line.FindAllStringSubmatch(version(t, "GODEBUG=inittrace=1"), -1) {
		bytes, err := strconv.Atoi(found[2])
		require.NoError(t, err)
		assert.LessOrEqual(t, bytes, mostInOne, "qagen%s builds too much at start; use lazy.Regexp or sync.OnceValue", found[1])
		all += bytes
	}
	assert.Positive(t, all, "the trace was not read")
	assert.LessOrEqual(t, all, mostInAll)
}

func TestStartingRunsNoGoCommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for go is a shell script")
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\n: > \"$0.ran\"\n"), 0o755))
	version(t, "PATH="+dir)
	assert.NoFileExists(t, filepath.Join(dir, "go.ran"))
}
