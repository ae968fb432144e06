//go:build unix

package sandbox_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/toolchain"
)

// TestMain lets the test binary stand in for the programs that the tests need.
func TestMain(m *testing.M) {
	switch name := filepath.Base(os.Args[0]); {
	case name == "docker" || name == "podman":
		os.Exit(fakeEngine(os.Args[1:]))
	case len(os.Args) == 2 && os.Args[1] == "hold-memory":
		held := bytes.Repeat([]byte{1}, 40<<20)
		time.Sleep(time.Minute)
		fmt.Println(len(held))
	case len(os.Args) == 3 && os.Args[1] == "detach":
		os.Exit(detach(os.Args[2]))
	default:
		leaktest.Main(m)
	}
}

func choose(t *testing.T, kind sandbox.Kind) sandbox.Sandbox {
	t.Helper()
	if kind == sandbox.Bubblewrap {
		toolchain.Bubblewrap(t)
	}
	box, err := sandbox.Choose(t.Context(), sandbox.Options{Mode: kind})
	require.NoError(t, err)
	return box
}

func inEachSandbox(t *testing.T, test func(*testing.T, sandbox.Sandbox)) {
	t.Helper()
	for _, kind := range []sandbox.Kind{sandbox.None, sandbox.Bubblewrap} {
		t.Run(string(kind), func(t *testing.T) { test(t, choose(t, kind)) })
	}
}

func self(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

// shell gives a command that runs a script in a writable folder, with the test binary as $0.
func shell(t *testing.T, dir, script string) sandbox.Command {
	t.Helper()
	return sandbox.Command{Path: "/bin/sh", Args: []string{"-c", script, self(t)}, Dir: dir, Writable: []string{dir}, Tools: []string{self(t)}}
}

func outputOf(t *testing.T, box sandbox.Sandbox, command sandbox.Command) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	code, err := box.Run(t.Context(), command)
	require.NoError(t, err)
	require.Zero(t, code, "%s%s", &stdout, &stderr)
	return stdout.String()
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o755))
	}
}

func TestRunGivesOutputAndExitCode(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, box sandbox.Sandbox) {
		t.Helper()
		var stdout, stderr bytes.Buffer
		command := shell(t, t.TempDir(), "echo out; echo err >&2; exit 3")
		command.Stdout, command.Stderr = &stdout, &stderr
		code, err := box.Run(t.Context(), command)
		require.NoError(t, err)
		assert.Equal(t, []any{3, "out\n", "err\n"}, []any{code, stdout.String(), stderr.String()})

		code, err = box.Run(t.Context(), shell(t, t.TempDir(), "kill -TERM $$"))
		require.NoError(t, err)
		assert.Equal(t, 143, code)
	})
}

func TestEnvironmentIsClean(t *testing.T) {
	t.Setenv("SHOP_SECRET", "hunter2")
	t.Setenv("SHOP_USER", "ann")
	t.Setenv("TZ", "UTC")
	t.Setenv("DISPLAY", ":77")
	inEachSandbox(t, func(t *testing.T, box sandbox.Sandbox) {
		t.Helper()
		command := shell(t, t.TempDir(), `ls -A "$HOME"; touch "$HOME/a" "$TMPDIR/b" && echo "$SHOP_SECRET,$SHOP_USER,$TZ,$DISPLAY"`)
		command.Env = sandbox.Inherit("SHOP_U*", "NOT_SET")
		assert.Equal(t, ",ann,UTC,\n", outputOf(t, box, command))
		command.Display = true
		assert.Equal(t, ",ann,UTC,:77\n", outputOf(t, box, command), "the second run has a new home, and the display")
	})
}

func TestRunRefusesBadCommands(t *testing.T) {
	for want, change := range map[string]func(*sandbox.Command){
		"no-such-program":    func(c *sandbox.Command) { c.Path = "no-such-program" },
		"no-such-folder":     func(c *sandbox.Command) { c.Writable = []string{"no-such-folder"} },
		"cannot be negative": func(c *sandbox.Command) { c.Limits.Memory = -1 },
		"NAME=value":         func(c *sandbox.Command) { c.Env = []string{"NAME"} },
	} {
		command := shell(t, t.TempDir(), ":")
		change(&command)
		_, err := choose(t, sandbox.None).Run(t.Context(), command)
		assert.ErrorContains(t, err, want)
	}
}

func TestChooseSaysWhyNothingIsolates(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	box, err := sandbox.Choose(t.Context(), sandbox.Options{})
	require.NoError(t, err)
	assert.Equal(t, sandbox.None, box.Kind)
	assert.False(t, box.Isolated())
	assert.Regexp(t, "^bubblewrap .*; no image is set", box.Reason)

	_, err = sandbox.Choose(t.Context(), sandbox.Options{Mode: sandbox.Container, Image: "shop-tests"})
	require.EqualError(t, err, "neither docker nor podman was found")
	_, err = sandbox.Choose(t.Context(), sandbox.Options{Mode: "jail"})
	require.EqualError(t, err, `unknown isolation "jail"; choose one of auto, bubblewrap, container, none`)
}

func TestChoosePassesOverABubblewrapThatDoesNotWork(t *testing.T) {
	if _, err := exec.LookPath("/proc/self/exe"); err != nil {
		t.Skip("bubblewrap needs Linux")
	}
	bin := t.TempDir()
	write(t, bin, map[string]string{"bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n"})
	t.Setenv("PATH", bin)
	box, err := sandbox.Choose(t.Context(), sandbox.Options{Mode: sandbox.Auto})
	require.NoError(t, err)
	assert.Contains(t, box.Reason, "installed but does not work here (bwrap: setting up uid map: Permission denied)")
	_, err = sandbox.Choose(t.Context(), sandbox.Options{Mode: sandbox.Bubblewrap})
	assert.ErrorContains(t, err, "Permission denied")
}
