package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	probeTime = 30 * time.Second
	// innerHome is the command's home inside bubblewrap or a container.
	innerHome = "/run/home"
)

// probeBubblewrap runs a command for real, since a kernel or a container may refuse the namespaces.
func probeBubblewrap(ctx context.Context, _ Options) (Sandbox, error) {
	if runtime.GOOS != "linux" {
		return Sandbox{}, errors.New("bubblewrap needs Linux")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return Sandbox{}, errors.New("bubblewrap was not found (install it with 'sudo apt install bubblewrap')")
	}
	sandbox := Sandbox{Kind: Bubblewrap, bwrap: bwrap}
	var complaint bytes.Buffer
	code, err := sandbox.Run(ctx, Command{Path: "/bin/sh", Args: []string{"-c", ":"}, Dir: "/etc", Limits: Limits{Time: probeTime}, Stderr: &complaint})
	if err != nil {
		return Sandbox{}, fmt.Errorf("trying bubblewrap: %w", err)
	}
	if code != 0 {
		return Sandbox{}, fmt.Errorf("bubblewrap is installed but does not work here (%s)", cmp.Or(firstLine(complaint.String()), fmt.Sprint("exit ", code)))
	}
	return sandbox, nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}

func runInBubblewrap(ctx context.Context, bwrap string, command Command, scratch scratch) (int, error) {
	files, err := newView(command)
	if err != nil {
		return -1, err
	}
	inner := withKernelLimits(command, true)
	files.showHostPrograms(command)
	files.showProgram(inner[0])

	argv := []string{
		bwrap, "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--unshare-user-try", "--unshare-pid", "--unshare-uts", "--unshare-cgroup-try",
	}
	if !command.Display { // An X server shares memory with its clients.
		argv = append(argv, "--unshare-ipc")
	}
	argv = append(argv, "--proc", "/proc", "--dev", "/dev", "--bind", scratch.temp(), "/tmp", "--bind", scratch.home(), innerHome)
	if os.Geteuid() == 0 { // Root may change the kernel's settings by the files' modes alone.
		argv = append(argv, "--ro-bind", "/proc/sys", "/proc/sys")
	}
	argv = append(argv, mountArguments(files)...)
	dir := files.follow(command.Dir)
	argv = append(argv, "--dir", dir, "--remount-ro", "/", "--chdir", dir, "--")

	env := slices.Concat(hostEnvironment(command), privateFolders(innerHome, "/tmp"), command.Env)
	// Bubblewrap itself, and the first process of its namespace, stand above the command.
	return supervise(ctx, command, launch{argv: append(argv, inner...), env: env, wrappers: 2})
}

func mountArguments(files *view) []string {
	var args []string
	home := realHome()
	for _, mount := range files.ordered() {
		if mount.writable {
			args = append(args, "--bind", mount.source, mount.target)
		} else {
			args = append(args, "--ro-bind", mount.source, mount.target)
		}
		// A home under /opt or /usr would show with it.
		if holder, _ := files.holder(home); holder == mount.target && filepath.Dir(home) != "/" {
			args = append(args, "--tmpfs", home)
		}
	}
	for _, link := range files.looseLinks() {
		args = append(args, "--symlink", files.links[link], link)
	}
	return args
}
