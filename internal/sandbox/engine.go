package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// engine is a container engine that answers, and has the image.
type engine struct {
	name, client, image string
	// rootless is Docker run by a user, whose files then belong to the container's root.
	rootless bool
}

func probeContainer(ctx context.Context, options Options) (Sandbox, error) {
	switch {
	case runtime.GOOS == "windows":
		return Sandbox{}, errors.New("a container cannot keep the paths of Windows (run qagen under WSL)")
	case options.Image == "":
		return Sandbox{}, errors.New("no image is set for Docker or Podman (name one with --isolation-image)")
	case strings.HasPrefix(options.Image, "-") || strings.ContainsAny(options.Image, " \t\r\n"):
		return Sandbox{}, fmt.Errorf("%q is not the name of an image", options.Image)
	}
	var reasons []string
	for _, name := range []string{"docker", "podman"} {
		client, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		found := engine{name: name, client: client, image: options.Image}
		if err = found.probe(ctx); err == nil {
			return Sandbox{Kind: Container, engine: found}, nil
		}
		if ctx.Err() != nil {
			return Sandbox{}, ctx.Err()
		}
		reasons = append(reasons, err.Error())
	}
	return Sandbox{}, errors.New(cmp.Or(strings.Join(reasons, "; "), "neither docker nor podman was found"))
}

func (e *engine) probe(ctx context.Context) error {
	info, err := e.ask(ctx, "info")
	if err != nil {
		return fmt.Errorf("%s's engine does not answer (%w)", e.name, err)
	}
	for line := range strings.Lines(info) {
		e.rootless = e.rootless || strings.TrimSpace(line) == "rootless"
	}
	if _, err := e.ask(ctx, "image", "inspect", e.image); err != nil {
		return fmt.Errorf("%s does not have the image, and qagen pulls none (run '%[1]s pull %s')", e.name, e.image)
	}
	return nil
}

// ask runs a short command of the client, and gives what it prints.
func (e engine) ask(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, e.client, args...)
	command.Stderr, command.WaitDelay = &complaint, time.Second
	output, err := command.Output()
	if line := firstLine(complaint.String()); err != nil && line != "" {
		err = errors.New(line)
	}
	return string(output), err
}
