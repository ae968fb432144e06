// Package sandbox runs test code with limits on time, memory and processes, a clean environment,
// and only the named folders writable. It uses bubblewrap or a container engine. With neither,
// the limits and the environment still hold, but files are not protected. The network is never confined.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/qagen/qagen/internal/ospath"
)

// Kind is a way to isolate a command.
type Kind string

// The kinds. Auto is only asked for: it stands for the first of the others that works.
const (
	Auto       Kind = "auto"
	Bubblewrap Kind = "bubblewrap"
	Container  Kind = "container"
	None       Kind = "none"
)

// Options say which sandbox is wanted.
type Options struct {
	// Mode is Auto where it is empty.
	Mode Kind
	// Image is the container image, which must be on the machine already. Without one, no engine is asked.
	Image string
}

// Sandbox runs commands, also several at once. The zero value isolates nothing.
type Sandbox struct {
	Kind Kind
	// Reason says why Kind is None, and what to do about it.
	Reason string

	bwrap  string
	engine engine
}

// Choose gives a sandbox that was tried and works. Auto falls back to None, with a Reason;
// a kind that was asked for by name and does not work is an error.
func Choose(ctx context.Context, options Options) (Sandbox, error) {
	var probes []func(context.Context, Options) (Sandbox, error)
	switch options.Mode {
	case Auto, "":
		probes = append(probes, probeBubblewrap, probeContainer)
	case Bubblewrap:
		return probeBubblewrap(ctx, options)
	case Container:
		return probeContainer(ctx, options)
	case None:
		return Sandbox{Kind: None, Reason: "isolation was turned off"}, nil
	default:
		return Sandbox{}, fmt.Errorf("unknown isolation %q; choose one of %s, %s, %s, %s", options.Mode, Auto, Bubblewrap, Container, None)
	}
	var reasons []string
	for _, probe := range probes {
		sandbox, err := probe(ctx, options)
		if err == nil {
			return sandbox, nil
		}
		if ctx.Err() != nil {
			return Sandbox{}, ctx.Err()
		}
		reasons = append(reasons, err.Error())
	}
	return Sandbox{Kind: None, Reason: strings.Join(reasons, "; ")}, nil
}

// Isolated reports whether the sandbox protects files.
func (s Sandbox) Isolated() bool { return s.Kind == Bubblewrap || s.Kind == Container }

// Run runs a command and gives its exit code; a signal counts as 128 plus its number. When Run
// returns, every process that the command started has ended, detached ones too.
//
// A code other than 0 is no error. The error is a [*LimitError], or the context's, or says why the
// command could not start; the code is then -1. On a time-out or a cancellation the command is
// first interrupted, as by Ctrl-C, and has a few seconds to write its report.
func (s Sandbox) Run(ctx context.Context, command Command) (int, error) {
	command, err := command.checked()
	if err = errors.Join(err, ctx.Err()); err != nil {
		return -1, err
	}
	scratch, err := newScratch()
	if err != nil {
		return -1, fmt.Errorf("making the sandbox's temporary folder: %w", err)
	}
	defer ospath.Discard(string(scratch))
	switch s.Kind {
	case Bubblewrap:
		return runInBubblewrap(ctx, s.bwrap, command, scratch)
	case Container:
		return s.engine.run(ctx, command, scratch)
	default:
		env := append(hostEnvironment(command), privateFolders(scratch.home(), scratch.temp())...)
		return supervise(ctx, command, launch{argv: withKernelLimits(command, false), env: append(env, command.Env...)})
	}
}

// Inherit gives those of the named variables that are set, in the form of [Command].Env.
// A name that ends in * stands for all that begin so.
func Inherit(names ...string) []string {
	var env []string
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for _, wanted := range names {
			if prefix, open := strings.CutSuffix(wanted, "*"); name == wanted || open && strings.HasPrefix(name, prefix) {
				env = append(env, variable)
				break
			}
		}
	}
	return env
}
