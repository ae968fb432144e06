//go:build unix

package sandbox_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/sandbox"
)

// detach leaves a process in a session of its own and without a parent, as a browser's crash handler is.
// That process holds a lock on a file for as long as it lives.
func detach(file string) int {
	lock, err := os.Create(file)
	if err == nil {
		err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
	}
	if err == nil {
		child := exec.Command("sleep", "60")
		child.ExtraFiles, child.SysProcAttr = []*os.File{lock}, &syscall.SysProcAttr{Setsid: true}
		err = child.Start()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func assertDetachedProcessEnded(t *testing.T, dir string) {
	t.Helper()
	lock, err := os.Open(filepath.Join(dir, "lock"))
	require.NoError(t, err)
	assert.NoError(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), "the detached process is alive")
	assert.NoError(t, lock.Close())
}

func assertLimit(t *testing.T, err error, limit sandbox.Limit, message string) {
	t.Helper()
	var passed *sandbox.LimitError
	require.ErrorAs(t, err, &passed)
	assert.Equal(t, limit, passed.Limit)
	assert.ErrorContains(t, err, message)
}

// onOutput calls a function at each write.
type onOutput func()

func (f onOutput) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestNoProcessOutlivesTheCommand(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, box sandbox.Sandbox) {
		t.Helper()
		dir := t.TempDir()
		outputOf(t, box, shell(t, dir, `"$0" detach lock`))
		assertDetachedProcessEnded(t, dir)
	})
}

func TestCancellationEndsACommandThatIgnoresIt(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, box sandbox.Sandbox) {
		t.Helper()
		t.Parallel()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		dir := t.TempDir()
		command := shell(t, dir, `trap '' INT TERM; "$0" detach lock; echo ready; sleep 60; touch finished`)
		command.Stdout = onOutput(cancel)
		_, err := box.Run(ctx, command)
		require.ErrorIs(t, err, context.Canceled)
		assertDetachedProcessEnded(t, dir)
		assert.NoFileExists(t, filepath.Join(dir, "finished"))
	})
}

func TestAnInterruptedCommandCanWriteItsReport(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, box sandbox.Sandbox) {
		t.Helper()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		dir := t.TempDir()
		command := shell(t, dir, `trap ': >report; exit 0' INT; sleep 60 & echo ready; wait`)
		command.Stdout = onOutput(cancel)
		_, err := box.Run(ctx, command)
		require.ErrorIs(t, err, context.Canceled)
		assert.FileExists(t, filepath.Join(dir, "report"))
	})
}

func TestLimits(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, box sandbox.Sandbox) {
		t.Helper()
		run := func(script string, limits sandbox.Limits) error {
			command := shell(t, t.TempDir(), script)
			command.Limits = limits
			_, err := box.Run(t.Context(), command)
			return err
		}
		assertLimit(t, run("exec sleep 60", sandbox.Limits{Time: 200 * time.Millisecond}), sandbox.TimeLimit, "time limit of 200ms")
		assertLimit(t, run("sleep 60 & sleep 60 & sleep 60 & wait", sandbox.Limits{Processes: 3}), sandbox.ProcessLimit, "limit of 3 processes")
		require.NoError(t, run("sleep 0.3 & sleep 0.3 & wait", sandbox.Limits{Processes: 3}), "the sandbox's own processes do not count")
		// Each of these stays below the limit.
		const together = `"$0" hold-memory & "$0" hold-memory & "$0" hold-memory & wait`
		assertLimit(t, run(together, sandbox.Limits{Memory: 100 << 20}), sandbox.MemoryLimit, "memory limit of 100 MiB")
	})
}
