package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/ospath"
)

const (
	// threadsPerProcess turns a limit on processes into one of the kernel's, which count threads.
	threadsPerProcess = 16
	// These exit codes are the client's own: it could not run the container, start the program, or find it.
	engineFailed, notExecutable, notInImage = 125, 126, 127
)

func (e engine) run(ctx context.Context, command Command, scratch scratch) (int, error) {
	name := "qagen-" + strings.ToLower(rand.Text())
	argv, err := e.arguments(name, command, scratch)
	if err != nil {
		return -1, err
	}
	// The engine bounds the container's memory and processes; the watch sees only the client.
	client := command
	client.Limits.Memory, client.Limits.Processes = DefaultMemory, DefaultProcesses
	code, err := supervise(ctx, client, launch{argv: argv, env: os.Environ()})

	ctx = context.WithoutCancel(ctx)
	if err == nil && code != 0 {
		err = e.explain(ctx, name, code, command)
	}
	// A container outlives its client, so this is what ends one that hangs.
	if _, failure := e.ask(ctx, "rm", "--force", "--volumes", name); failure != nil && code != engineFailed {
		err = errors.Join(err, fmt.Errorf("removing the container %s: %w", name, failure))
	}
	if err != nil {
		return -1, err
	}
	return code, nil
}

// explain gives an error where an exit code is not the program's own.
func (e engine) explain(ctx context.Context, name string, code int, command Command) error {
	switch code {
	case engineFailed:
		return fmt.Errorf("%s could not start a container of %s; its output says why", e.name, e.image)
	case notExecutable, notInImage:
		return fmt.Errorf("the image %s has no %s that runs", e.image, filepath.Base(command.Path))
	}
	if killed, _ := e.ask(ctx, "container", "inspect", "--format", "{{.State.OOMKilled}}", name); strings.TrimSpace(killed) == "true" {
		return &LimitError{MemoryLimit, command.Limits}
	}
	return nil
}

func (e engine) arguments(name string, command Command, scratch scratch) ([]string, error) {
	files, err := newView(command)
	if err != nil {
		return nil, err
	}
	envFile := filepath.Join(string(scratch), "env")
	if err := writeEnvFile(envFile, command); err != nil {
		return nil, err
	}
	memory := fmt.Sprint(command.Limits.Memory)
	argv := []string{
		e.client, "run", "--name", name, "--pull", "never", "--init", "--read-only",
		"--cap-drop", "ALL", "--security-opt", "no-new-privileges", "--network", "host",
		"--memory", memory, "--memory-swap", memory, "--shm-size", "1g",
		"--pids-limit", fmt.Sprint(threadsPerProcess * command.Limits.Processes),
		"--tmpfs", "/tmp:exec,mode=1777", "--tmpfs", innerHome + ":exec,mode=1777",
		"--env-file", envFile, "--workdir", files.follow(command.Dir),
	}
	switch {
	case e.name == "podman" && os.Getuid() != 0:
		argv = append(argv, "--userns", "keep-id")
	case !e.rootless:
		argv = append(argv, "--user", fmt.Sprintf("%d:%d", os.Getuid(), os.Getgid()))
	}
	for _, mount := range withLinksAsMounts(files) {
		fields := []string{"type=bind", csvField("source=" + mount.source), csvField("target=" + mount.target)}
		if !mount.writable {
			fields = append(fields, "readonly")
		}
		argv = append(argv, "--mount", strings.Join(fields, ","))
	}
	return slices.Concat(argv, []string{"--entrypoint", filepath.Base(command.Path), e.image}, command.Args), nil
}

// withLinksAsMounts shows each mount under the links that lead to it too, since an engine makes no links.
func withLinksAsMounts(files *view) []mount {
	mounts := files.ordered()
	all := slices.Clone(mounts)
	for _, link := range files.looseLinks() {
		target := files.links[link]
		if holder, held := files.holder(target); held && !slices.ContainsFunc(mounts, func(m mount) bool { return m.source == target }) {
			all = append(all, mount{target, link, files.mounts[holder]})
		}
		for _, m := range mounts {
			if ospath.Holds(target, m.source) {
				all = append(all, mount{m.source, link + strings.TrimPrefix(m.source, target), m.writable})
			}
		}
	}
	return all
}

// csvField quotes a field of --mount, which the client reads as a line of CSV.
func csvField(text string) string {
	if !strings.ContainsAny(text, ",\"\r\n") {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// writeEnvFile keeps the values out of the client's arguments, which every user of the machine can read.
func writeEnvFile(file string, command Command) error {
	env := append(Inherit(portableVariables...), privateFolders(innerHome, "/tmp")...)
	if command.Display {
		variables, _ := display()
		env = append(env, variables...)
	}
	var lines strings.Builder
	for _, variable := range append(env, command.Env...) {
		name, value, _ := strings.Cut(variable, "=")
		if strings.ContainsAny(variable, "\r\n") {
			return fmt.Errorf("the variable %q has a line break, which cannot be passed to a container", name)
		}
		if !slices.Contains(command.Tools, value) {
			lines.WriteString(variable + "\n")
		}
	}
	return os.WriteFile(file, []byte(lines.String()), 0o600)
}
