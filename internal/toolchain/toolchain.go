// Package toolchain gives tests the programs that run emitted code. A test skips
// where one is missing, and fails instead when CI=true. The script .ci/tools installs them all.
package toolchain

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/qagen/qagen"

func missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("%s is missing, and CI must have it", what)
	}
	tb.Skipf("this needs %s; run the tests as: bash .ci/tools go test ./...", what)
}

func fromEnv(tb testing.TB, variable, what string) string {
	tb.Helper()
	value := os.Getenv(variable)
	if value == "" {
		missing(tb, what)
	}
	return value
}

// Python gives an interpreter that has pytest, httpx, pytest-playwright, mypy and ruff.
func Python(tb testing.TB) string {
	tb.Helper()
	return fromEnv(tb, "TEST_PYTHON", "Python with pytest")
}

// Chromium gives the path of the browser.
func Chromium(tb testing.TB) string {
	tb.Helper()
	return fromEnv(tb, "TEST_CHROMIUM", "Chromium")
}

// Node links Playwright and TypeScript into a folder, and gives the folder of their programs.
func Node(tb testing.TB, dir string) string {
	tb.Helper()
	link := filepath.Join(dir, "node_modules")
	if err := os.Symlink(fromEnv(tb, "TEST_NODE_MODULES", "Node.js with Playwright"), link); err != nil {
		tb.Fatal(err)
	}
	return filepath.Join(link, ".bin")
}

// GoModule makes a folder the module "example.com/host", which can import qagen and all that
// qagen does. It starts from qagen's versions and sums, so that it needs no network.
func GoModule(tb testing.TB, dir string) {
	tb.Helper()
	checkout := filepath.Dir(strings.TrimSpace(Must(tb, ".", nil, "go", "env", "GOMOD")))
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(checkout, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), content, 0o644)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	Must(tb, dir, nil, "go", "mod", "edit", "-module", "example.com/host", "-require", module+"@v0.0.0", "-replace", module+"="+checkout)
}

// Run runs a program in a folder, with some more variables. It gives all output and the exit code.
func Run(tb testing.TB, dir string, env map[string]string, program string, args ...string) (string, int) {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), program, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), "CGO_ENABLED=0", "GOWORK=off", "NO_COLOR=1", "PYTHONDONTWRITEBYTECODE=1")
	for _, name := range slices.Sorted(maps.Keys(env)) {
		command.Env = append(command.Env, name+"="+env[name])
	}
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		tb.Fatal(err)
	}
	return string(output), command.ProcessState.ExitCode()
}

// Must is [Run] for a program that has to succeed.
func Must(tb testing.TB, dir string, env map[string]string, program string, args ...string) string {
	tb.Helper()
	output, code := Run(tb, dir, env, program, args...)
	if code != 0 {
		tb.Fatalf("%s %s: exit %d\n%s", program, strings.Join(args, " "), code, output)
	}
	return output
}

// Program gives the path of a program on PATH, such as grpcurl.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(tb, name)
	}
	return path
}
