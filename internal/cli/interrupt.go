package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// Main is [Run] with the process's arguments and streams, until SIGINT or SIGTERM.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.
	return Run(ctx, os.Args[1:], Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
}

// readStdin returns when the context ends, also if a terminal or a pipe blocks the read.
func (a *app) readStdin(ctx context.Context, read func(io.Reader) ([]byte, error)) ([]byte, error) {
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = read(a.stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return content, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
