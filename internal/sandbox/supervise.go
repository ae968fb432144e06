package sandbox

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"time"

	"github.com/qagen/qagen/internal/proctree"
)

const (
	// watchInterval is how often memory and processes are counted.
	watchInterval = 100 * time.Millisecond
	// graceTime is how long an interrupted command may go on.
	graceTime = 3 * time.Second
)

// launch is how a command is started.
type launch struct {
	argv, env []string
	// wrappers counts the processes of the sandbox itself, each the parent of the next and the last of the command.
	wrappers int
}

// supervise runs a process within a command's limits, and leaves none of its descendants.
func supervise(ctx context.Context, command Command, start launch) (int, error) {
	// The kernel ends the child with the thread that started it, so that thread must outlive it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	output, err := newOutput(command.Stdout, command.Stderr)
	if err != nil {
		return -1, err
	}
	defer output.finish()
	process := exec.Command(start.argv[0], start.argv[1:]...)
	process.Dir, process.Env = command.Dir, append([]string{}, start.env...) // Nil would inherit all.
	process.Stdout, process.Stderr = output.stdout, output.stderr
	tree, err := proctree.Start(process, proctree.Options{DieWithThread: true})
	if err != nil {
		return -1, fmt.Errorf("starting %s: %w", start.argv[0], err)
	}
	exited := make(chan struct{})
	go func() {
		_ = process.Wait() // The state holds the outcome.
		close(exited)
	}()

	err = watch(ctx, tree, exited, command.Limits, start.wrappers)
	tree.Kill()
	<-exited
	if err != nil {
		return -1, err
	}
	return proctree.ExitCode(process.ProcessState), nil
}

// watch returns when the command has exited or must be killed. The error says why it was cut short.
func watch(ctx context.Context, tree *proctree.Tree, exited <-chan struct{}, limits Limits, wrappers int) error {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	cancelled, timedOut := ctx.Done(), time.After(limits.Time)
	var graceOver <-chan time.Time
	var cause error
	interrupt := func(reason error) {
		cause, cancelled, timedOut, graceOver = reason, nil, nil, time.After(graceTime)
		tree.Interrupt(wrappers)
	}
	for {
		select {
		case <-exited:
			return cause
		case <-graceOver:
			return cause
		case <-cancelled:
			interrupt(ctx.Err())
		case <-timedOut:
			interrupt(&LimitError{TimeLimit, limits})
		case <-ticker.C:
			switch used := tree.Usage(); {
			case used.Processes-wrappers > limits.Processes:
				return &LimitError{ProcessLimit, limits}
			case used.Memory > limits.Memory:
				return &LimitError{MemoryLimit, limits}
			}
		}
	}
}
