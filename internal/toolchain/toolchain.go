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

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing, and CI must have it", what)
	}
	t.Skipf("this needs %s; run the tests as: bash .ci/tools go test ./...", what)
}

func fromEnv(t testing.TB, variable, what string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" {
		missing(t, what)
	}
	return value
}

// Python gives an interpreter that has pytest, httpx, pytest-playwright, mypy and ruff.
func Python(t testing.TB) string {
	t.Helper()
	return fromEnv(t, "TEST_PYTHON", "Python with pytest")
}

// Chromium gives the path of the browser.
func Chromium(t testing.TB) string {
	t.Helper()
	return fromEnv(t, "TEST_CHROMIUM", "Chromium")
}

// Node links Playwright and TypeScript into a folder, and gives the folder of their programs.
func Node(t testing.TB, dir string) string {
	t.Helper()
	link := filepath.Join(dir, "node_modules")
	if err := os.Symlink(fromEnv(t, "TEST_NODE_MODULES", "Node.js with Playwright"), link); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(link, ".bin")
}

// GoModule makes a folder the module "example.com/host", which can import qagen and all that
// qagen does. It starts from qagen's versions and sums, so that it needs no network.
func GoModule(t testing.TB, dir string) {
	t.Helper()
	checkout := filepath.Dir(strings.TrimSpace(Must(t, ".", nil, "go", "env", "GOMOD")))
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(checkout, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), content, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	Must(t, dir, nil, "go", "mod", "edit", "-module", "example.com/host", "-require", module+"@v0.0.0", "-replace", module+"="+checkout)
}

// Run runs a program in a folder, with some more variables. It gives all output and the exit code.
func Run(t testing.TB, dir string, env map[string]string, program string, args ...string) (string, int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), "CGO_ENABLED=0", "GOWORK=off", "NO_COLOR=1", "PYTHONDONTWRITEBYTECODE=1")
	for _, name := range slices.Sorted(maps.Keys(env)) {
		command.Env = append(command.Env, name+"="+env[name])
	}
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(output), command.ProcessState.ExitCode()
}

// Must is [Run] for a program that has to succeed.
func Must(t testing.TB, dir string, env map[string]string, program string, args ...string) string {
	t.Helper()
	output, code := Run(t, dir, env, program, args...)
	if code != 0 {
		t.Fatalf("%s %s: exit %d\n%s", program, strings.Join(args, " "), code, output)
	}
	return output
}
