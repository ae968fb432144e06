package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/cli"
	"github.com/qagen/qagen/internal/toolchain"
)

func (l *lamp) cycleArgs(more ...string) []string {
	return append([]string{"cycle", "lamp.yaml", "--base-url", l.url, "--token", lampSecret, "--tags", "@smoke"}, more...)
}

func (l *lamp) cycle(t *testing.T, more ...string) cli.CycleOutput {
	t.Helper()
	stdout, stderr, code := run(t, "", l.cycleArgs(append(more, "--json")...)...)
	require.Zero(t, code, stderr)
	var output cli.CycleOutput
	require.NoError(t, json.Unmarshal([]byte(stdout), &output), stdout)
	return output
}

func resumed(output cli.CycleOutput) (stages []string) {
	for _, outcome := range output.Stages {
		if outcome.Resumed {
			stages = append(stages, outcome.Stage)
		}
	}
	return stages
}

func TestACycleResumesWhereItWasInterrupted(t *testing.T) {
	l := newLamp(t)
	interrupt := func() {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		l.onCall.Store(&cancel)
		var output bytes.Buffer
		require.Equal(t, 2, cli.Run(ctx, l.cycleArgs(), cli.Streams{Out: &output, Err: &output}), &output)
		assert.Contains(t, output.String(), "the same command resumes after audit")
	}
	interrupt()
	output := l.cycle(t, "--domain-service-token", "renewed", "--data-service-token", "renewed")
	assert.Equal(t, []string{"plan", "generate", "audit"}, resumed(output))
	assert.Contains(t, output.Stages.Of("run").Summary, "1 passed")
	assert.FileExists(t, filepath.Join("features", ".qagen", "runs", output.Run, "report.md"))

	interrupt()
	assert.Empty(t, resumed(l.cycle(t, "--level", "quick")), "other settings")
	interrupt()
	writeFile(t, "lamp.yaml", strings.Replace(lampDescription, "security: [{bearer: []}]\n", "", 1))
	stdout, stderr, _ := run(t, "", l.cycleArgs()...)
	assert.Contains(t, stderr, "starts again, since the requirements or the settings have changed", stdout)
}

func TestAFailedTestFailsTheCycleAndIsReported(t *testing.T) {
	l := newLamp(t)
	l.status.Store(http.StatusNotFound)
	stdout, stderr, code := run(t, "", l.cycleArgs("--junit", "junit.xml")...)
	assert.Equal(t, 1, code, stderr)
	assert.Contains(t, stdout, "\nthe cycle failed in run; wrote features")
	assert.FileExists(t, "junit.xml")
	report, err := os.ReadFile("features/.qagen/cycle/report.md")
	require.NoError(t, err)
	assert.Contains(t, string(report), "The lamp is on")
	assert.NotContains(t, string(report), lampSecret)
}

func TestACyclePushesOnlyWithApproval(t *testing.T) {
	toolchain.Git(t)
	l, remote := newLamp(t), t.TempDir()
	_, stderr, code := run(t, "", l.cycleArgs("--commit")...)
	require.Equal(t, 2, code)
	require.Contains(t, stderr, "features is in no git checkout")
	require.Zero(t, l.calls.Load())

	git := func(args ...string) string { return toolchain.Must(t, ".", nil, "git", args...) }
	git("init", "--quiet")
	git("config", "user.name", "Test")
	git("config", "user.email", "test@example.com")
	writeFile(t, "features/.qagen/store.db", "no part of the tests")
	output := l.cycle(t, "--pull-request")
	assert.Contains(t, output.Stages.Of("git").Summary, "the repository has no remote; the pull request's text is in features")
	assert.Contains(t, git("log", "qagen/"+output.Run), "Qagen-Run: "+output.Run)
	files := git("ls-tree", "-r", "--name-only", "qagen/"+output.Run)
	assert.Contains(t, files, "features/lamp/api.json")
	assert.Contains(t, files, ".feature.lock")
	assert.NotRegexp(t, `own\.feature|store\.db|/runs/|/cycle/|lamp\.yaml\n`, files)

	git("init", "--quiet", "--bare", remote)
	git("remote", "add", "origin", remote)
	writeFile(t, "qagen.yaml", "version: 1\napprove-push: true\n")
	_, stderr, code = run(t, "", l.cycleArgs("--pull-request")...)
	assert.Equal(t, 2, code)
	assert.Contains(t, stderr, "give --approve-push on the command line")
	writeFile(t, "qagen.yaml", "version: 1\n")
	t.Setenv("QAGEN_APPROVE_PUSH", "true")
	assert.Contains(t, l.cycle(t, "--pull-request").Stages.Of("git").Summary, "not pushed without approval")
	assert.Empty(t, git("ls-remote", "origin"))

	// This server cannot open a request for a remote that is a folder, and it keeps a real gh from being tried.
	writeFile(t, "mcp.config.json", `{"mcpServers": {"git": {"command": "absent"}}}`)
	_, stderr, code = run(t, "", l.cycleArgs("--pull-request", "--approve-push")...)
	assert.Equal(t, 2, code)
	assert.Contains(t, stderr, "pushed it, but opened no pull request")
	assert.Contains(t, git("ls-remote", "origin"), "refs/heads/qagen/")
}
