//go:build unix

package mcpclient_test

import (
	"context"
	"fmt"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/mcpclient"
)

func TestOnlyAllowedToolsAreListedAndCalled(t *testing.T) {
	server := stdioServer(t, "plain")
	server.Tools = []string{"echo", "unlisted"}
	client := connect(t, server, mcpclient.Options{})

	tools, err := client.Tools(t.Context())
	require.NoError(t, err)
	require.Len(t, tools, 1)
	assert.Equal(t, "echo", tools[0].Name)
	assert.Contains(t, string(tools[0].InputSchema), `"text"`)

	result, err := client.Call(t.Context(), mcpclient.Request{Tool: "echo", Arguments: argument{"hello"}})
	require.NoError(t, err)
	assert.Equal(t, "hello", result.Text)
	assert.JSONEq(t, `{"text": "hello"}`, string(result.Structured))

	for _, tool := range []string{"unlisted", "crash_once"} {
		_, err = client.Call(t.Context(), mcpclient.Request{Tool: tool})
		require.ErrorIs(t, err, mcpclient.ErrNotAllowed, tool)
	}
	assert.Zero(t, timesOf(t, server, "effect"))
}

func TestARefusalKeepsTheConnection(t *testing.T) {
	server := stdioServer(t, "plain")
	client := connect(t, server, mcpclient.Options{Stateful: true})
	for tool, want := range map[string]string{"refuse": "no such branch", "unknown": "unknown tool"} {
		_, err := client.Call(t.Context(), mcpclient.Request{Tool: tool, Arguments: argument{"no such branch"}})
		var refusal *mcpclient.ToolError
		require.ErrorAs(t, err, &refusal)
		assert.Contains(t, refusal.Message, want)
	}
	assert.Equal(t, 1, timesOf(t, server, "start"))
}

func TestAServerGetsOnlyTheVariablesThatItNeeds(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "a key")
	t.Setenv("LANG", "C")
	client := connect(t, stdioServer(t, "plain"), mcpclient.Options{})
	assert.Empty(t, call(t, client, "variable", "ANTHROPIC_API_KEY"))
	assert.Equal(t, "C", call(t, client, "variable", "LANG"))
}

func TestACallThatMayHaveRunIsNotRepeated(t *testing.T) {
	server := stdioServer(t, "plain")
	client := connect(t, server, mcpclient.Options{})
	_, err := client.Call(t.Context(), mcpclient.Request{Tool: "crash_once"})
	var lost *mcpclient.LostError
	require.ErrorAs(t, err, &lost)
	assert.True(t, lost.MayHaveRun)
	assert.Equal(t, "it ended with exit status 7; its last output:\n  out of memory", lost.Reason)

	assert.Equal(t, "again", call(t, client, "echo", "again"))
	assert.Equal(t, 1, timesOf(t, server, "effect"))
}

func TestARepeatableCallGoesToTheNewConnection(t *testing.T) {
	client := connect(t, stdioServer(t, "plain"), mcpclient.Options{})
	result, err := client.Call(t.Context(), mcpclient.Request{Tool: "crash_once", Repeatable: true})
	require.NoError(t, err)
	assert.Equal(t, "survived", result.Text)
}

func TestAStatefulCallerLearnsOfALossBetweenCalls(t *testing.T) {
	client := connect(t, stdioServer(t, "plain"), mcpclient.Options{Stateful: true})
	first := call(t, client, "pid", "")
	pid, err := strconv.Atoi(first)
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	requireEnds(t, first)

	_, err = client.Call(t.Context(), mcpclient.Request{Tool: "echo", Repeatable: true})
	var lost *mcpclient.LostError
	require.ErrorAs(t, err, &lost)
	assert.NotEqual(t, first, call(t, client, "pid", ""))
}

func TestConnectingIsTriedAgain(t *testing.T) {
	server := stdioServer(t, "slow starter")
	assert.Equal(t, "up", call(t, connect(t, server, mcpclient.Options{}), "echo", "up"))
	assert.Equal(t, 3, timesOf(t, server, "start"))
}

func TestAFailureToStartShowsTheServersWordsButNoSecret(t *testing.T) {
	t.Setenv("MY_TOKEN", "s3cret-token")
	program := stdioServer(t, "").Command
	server, err := serverFrom(t, fmt.Sprintf(`{"command": %q, "env": {"SERVER_ROLE": "broken", "API_TOKEN": "${MY_TOKEN}"}}`, program))
	require.NoError(t, err)
	_, err = mcpclient.Connect(t.Context(), server, mcpclient.Options{Attempts: 2, Backoff: time.Millisecond})
	require.EqualError(t, err, "connect to the MCP server \"git\" (2 attempts): it ended with exit status 3; its last output:\n  cannot sign in with [hidden]")

	_, err = mcpclient.Connect(t.Context(), mcpclient.Server{Name: "git", Command: "no-such-program --stdio"}, mcpclient.Options{})
	require.ErrorContains(t, err, `the program "no-such-program --stdio" was not found`)
}

func TestASilentServerIsGivenUp(t *testing.T) {
	t.Parallel()
	_, err := mcpclient.Connect(t.Context(), stdioServer(t, "silent"), mcpclient.Options{Timeout: 50 * time.Millisecond})
	require.ErrorContains(t, err, "(1 attempt): it did not answer within 50ms")
}

func TestAHungCallEndsTheServer(t *testing.T) {
	t.Parallel()
	client := connect(t, stdioServer(t, "plain"), mcpclient.Options{})
	pid := call(t, client, "pid", "")
	_, err := client.Call(t.Context(), mcpclient.Request{Tool: "hang", Timeout: 50 * time.Millisecond})
	require.ErrorContains(t, err, "(hang may have run, and was not repeated): it gave no answer within 50ms")
	requireEnds(t, pid)
	assert.Equal(t, "again", call(t, client, "echo", "again"))
}

func TestCloseLeavesNoProcess(t *testing.T) {
	t.Parallel()
	for _, role := range []string{"plain", "stubborn"} {
		client := connect(t, stdioServer(t, role), mcpclient.Options{})
		server, child := call(t, client, "pid", ""), call(t, client, "spawn", "")
		client.Close()
		requireEnds(t, server)
		requireEnds(t, child)
		_, err := client.Call(t.Context(), mcpclient.Request{Tool: "echo"})
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestCancellingEndsTheCallAndTheProcesses(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server := stdioServer(t, "plain")
	client, err := mcpclient.Connect(ctx, server, mcpclient.Options{Tools: allTools})
	require.NoError(t, err)
	child := call(t, client, "spawn", "")
	go func() {
		for ctx.Err() == nil && timesOf(t, server, "hang") == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
	}()
	_, err = client.Call(t.Context(), mcpclient.Request{Tool: "hang"})
	require.ErrorIs(t, err, context.Canceled)
	requireEnds(t, child)
}
