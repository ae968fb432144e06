package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Command is a program, and what it may use. Paths are the same inside the sandbox as outside.
type Command struct {
	// Path is the program: a path, or a name on PATH. Its installation is readable, such as a virtual
	// environment with its base. A container runs the image's program of that name.
	Path string
	Args []string
	// Dir is the working folder, by default the current one. It is readable, and so is each
	// node_modules in or above it, links followed.
	Dir string
	// Writable folders must exist. The user's home, and a folder that holds it, are refused.
	Writable []string
	// Readable files and folders are read-only; missing ones are passed over. The innermost entry wins,
	// so one inside a Writable folder is a read-only hole, as that folder's .git always is.
	// A link that leads out of a Writable folder is not followed.
	// Of the user's home, or a folder that holds it, only the plain files that are not hidden show.
	Readable []string
	// Packages are more folders of Node.js packages, which are readable with the packages that they link to.
	Packages []string
	// Tools are other programs that the command starts, such as Chromium; their installations are readable.
	// A container has its own, and does not get a variable whose value is one of these.
	Tools []string
	// Env holds NAME=value, on top of a few harmless variables and a private HOME and TMPDIR. See [Inherit].
	Env []string
	// Display lets the command open windows.
	Display bool
	Limits  Limits
	// Stdout and Stderr get the output as it comes, one write at a time. Nil drops it.
	Stdout, Stderr io.Writer
}

// Limits bound a command with all that it starts. Zero stands for the default.
type Limits struct {
	Time time.Duration
	// Memory is in bytes.
	Memory int64
	// Processes counts those alive at once. Threads do not count.
	Processes int
}

// The default limits leave room for several browsers.
const (
	DefaultTime      = 30 * time.Minute
	DefaultMemory    = 8 << 30
	DefaultProcesses = 512
)

// Limit names one of the [Limits].
type Limit string

// The limits that can end a command.
const (
	TimeLimit    Limit = "time"
	MemoryLimit  Limit = "memory"
	ProcessLimit Limit = "processes"
)

// LimitError says that a command was ended for passing a limit.
type LimitError struct {
	Limit Limit
	// Limits are those that were in force.
	Limits Limits
}

func (e *LimitError) Error() string {
	passed := fmt.Sprintf("time limit of %s", e.Limits.Time)
	switch e.Limit {
	case MemoryLimit:
		passed = fmt.Sprintf("memory limit of %d MiB", e.Limits.Memory>>20)
	case ProcessLimit:
		passed = fmt.Sprintf("limit of %d processes", e.Limits.Processes)
	}
	return "the run passed its " + passed + ", and was ended with its child processes"
}

// checked gives the command with its defaults, and with absolute paths.
func (c Command) checked() (Command, error) {
	if c.Limits.Time < 0 || c.Limits.Memory < 0 || c.Limits.Processes < 0 {
		return c, errors.New("a limit on time, memory or processes cannot be negative")
	}
	c.Limits = Limits{cmp.Or(c.Limits.Time, DefaultTime), cmp.Or(c.Limits.Memory, DefaultMemory), cmp.Or(c.Limits.Processes, DefaultProcesses)}
	for i, variable := range c.Env {
		if strings.Index(variable, "=") < 1 {
			return c, fmt.Errorf("variable %d of the sandbox is not of the form NAME=value", i+1)
		}
	}
	here, err := os.Getwd()
	if err != nil {
		return c, err
	}
	if c.Path, err = exec.LookPath(c.Path); err != nil {
		return c, err
	}
	c.Path, c.Dir = absolute(here, c.Path), absolute(here, c.Dir)
	c.Writable, c.Readable, c.Tools = allAbsolute(here, c.Writable), allAbsolute(here, c.Readable), allAbsolute(here, c.Tools)
	for _, folder := range append([]string{c.Dir}, c.Writable...) {
		if _, err := os.Stat(folder); err != nil {
			return c, fmt.Errorf("a folder of the sandbox: %w", err)
		}
	}
	return c, nil
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// allAbsolute drops empty paths, which would otherwise stand for the base.
func allAbsolute(base string, paths []string) []string {
	var all []string
	for _, path := range paths {
		if path != "" {
			all = append(all, absolute(base, path))
		}
	}
	return all
}
