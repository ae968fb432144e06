//go:build unix

package mcpclient_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/internal/mcpclient"
)

// TestMain lets the test binary play a server, which keeps a diary in its working folder.
func TestMain(m *testing.M) {
	role := os.Getenv("SERVER_ROLE")
	if role == "" {
		leaktest.Main(m)
	}
	starts := record("start")
	switch {
	case role == "broken", role == "slow starter" && starts < 3:
		fmt.Fprintln(os.Stderr, "cannot sign in with", os.Getenv("API_TOKEN"))
		os.Exit(3)
	case role == "silent":
		time.Sleep(time.Hour)
	case role == "stubborn":
		signal.Ignore(syscall.SIGTERM)
		defer time.Sleep(time.Hour)
	}
	_ = newServer().Run(context.Background(), &mcp.StdioTransport{})
}

// record adds an event to the diary, and gives how often it has happened.
func record(event string) int {
	diary, _ := os.ReadFile("diary")
	diary = append(diary, event+"\n"...)
	_ = os.WriteFile("diary", diary, 0o644)
	return strings.Count(string(diary), event+"\n")
}

func timesOf(t *testing.T, server mcpclient.Server, event string) int {
	t.Helper()
	diary, _ := os.ReadFile(filepath.Join(server.Dir, "diary"))
	return strings.Count(string(diary), event+"\n")
}

type argument struct {
	Text string `json:"text,omitempty"`
}

var allTools = []string{"echo", "variable", "refuse", "crash_once", "hang", "spawn", "pid", "unknown"}

//nolint:unparam // The tools share one signature.
func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	for name, answer := range map[string]func(string) (string, error){
		"echo":     func(text string) (string, error) { return text, nil },
		"unlisted": func(text string) (string, error) { return text, nil },
		"variable": func(name string) (string, error) { return os.Getenv(name), nil },
		"refuse":   func(text string) (string, error) { return "", errors.New(text) },
		"pid":      func(string) (string, error) { return strconv.Itoa(os.Getpid()), nil },
		"hang":     func(string) (string, error) { record("hang"); time.Sleep(time.Hour); return "", nil },
		"crash_once": func(string) (string, error) {
			if record("effect") == 1 {
				fmt.Fprintln(os.Stderr, "out of memory")
				os.Exit(7)
			}
			return "survived", nil
		},
		"spawn": func(string) (string, error) { // As a browser is started: in a session of its own.
			child := exec.Command("sleep", "600")
			child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
			if err := child.Start(); err != nil {
				return "", err
			}
			return strconv.Itoa(child.Process.Pid), nil
		},
	} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in argument) (*mcp.CallToolResult, argument, error) {
			text, err := answer(in.Text)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, argument{text}, err
		})
	}
	return server
}

func stdioServer(t *testing.T, role string) mcpclient.Server {
	t.Helper()
	program, err := os.Executable()
	require.NoError(t, err)
	// Under the race detector, a process would linger for a second.
	env := map[string]string{"SERVER_ROLE": role, "GORACE": "atexit_sleep_ms=0"}
	return mcpclient.Server{Name: "test", Command: program, Env: env, Dir: t.TempDir()}
}

func connect(t *testing.T, server mcpclient.Server, options mcpclient.Options) *mcpclient.Client {
	t.Helper()
	options.Tools, options.Backoff = allTools, time.Millisecond
	client, err := mcpclient.Connect(t.Context(), server, options)
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return client
}

func call(t *testing.T, client *mcpclient.Client, tool, text string) string {
	t.Helper()
	result, err := client.Call(t.Context(), mcpclient.Request{Tool: tool, Arguments: argument{text}})
	require.NoError(t, err)
	return result.Text
}

// requireEnds also accepts a zombie, which a container's first process may never collect.
func requireEnds(t *testing.T, pid string) {
	t.Helper()
	number, err := strconv.Atoi(pid)
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat")
		return syscall.Kill(number, 0) != nil || strings.Contains(string(stat), ") Z ")
	}, time.Minute, 10*time.Millisecond, "process %s is still alive", pid)
}
