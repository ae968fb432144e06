package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/words"
)

// oldestNode is the major version that Playwright asks for.
const oldestNode = 20

func failure(name string, err error) Check {
	if missing, ok := errors.AsType[*tools.MissingError](err); ok {
		return Check{name, Failed, "not found", missing.Install}
	}
	return Check{Name: name, Status: Failed, Detail: err.Error()}
}

func found(name, version, path string) Check {
	return Check{Name: name, Status: OK, Detail: strings.TrimSpace(version + " at " + path)}
}

var versionNumber = lazy.Regexp(`\d+(\.\d+)+`)

// versionOf runs a program, and gives the first version number that it prints.
func versionOf(ctx context.Context, path string, args ...string) (string, error) {
	const patience = 30 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	command := exec.CommandContext(ctx, path, args...)
	command.WaitDelay = time.Second
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", fmt.Errorf("%s gave no answer within %s", path, patience)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		said := strings.TrimSpace(string(exit.Stderr))
		err = errors.New(said[strings.LastIndex(said, "\n")+1:])
	}
	if err != nil {
		return "", fmt.Errorf("%s does not run: %w", path, err)
	}
	if version := versionNumber.Find(output); version != nil {
		return string(version), nil
	}
	return "", fmt.Errorf("%s does not tell its version", path)
}

// checkVersion takes the outcome of a search for a program.
func checkVersion(ctx context.Context, name, path string, err error) Check {
	if err != nil {
		return failure(name, err)
	}
	version, err := versionOf(ctx, path, "--version")
	if err != nil {
		return failure(name, err)
	}
	return found(name, version, path)
}

func checkNode(ctx context.Context) Check {
	path, err := tools.Node()
	check := checkVersion(ctx, "Node.js", path, err)
	first, _, _ := strings.Cut(check.Detail, ".")
	if major, _ := strconv.Atoi(first); check.Status == OK && major < oldestNode {
		check.Status, check.Fix = Failed, fmt.Sprintf("Playwright needs version %d or later; install it with 'nvm install --lts', or from nodejs.org", oldestNode)
	}
	return check
}

func checkPlaywright(dir string) Check {
	script, err := tools.Playwright(dir)
	if err != nil {
		return failure("Playwright Test", err)
	}
	return checkPackage("Playwright Test", script)
}

func checkPackage(name, script string) Check {
	folder := filepath.Dir(script)
	var manifest struct {
		Version string `json:"version"`
	}
	if content, err := os.ReadFile(filepath.Join(folder, "package.json")); err != nil || json.Unmarshal(content, &manifest) != nil {
		return Check{name, Failed, "the package at " + folder + " is damaged", "install it again with 'npm install'"}
	}
	return found(name, manifest.Version, folder)
}

func checkChromium(ctx context.Context, setting string) Check {
	path, err := tools.Headless(setting)
	if err == nil && runtime.GOOS == "windows" { // There, --version opens a window.
		return found("Chromium", "", path)
	}
	return checkVersion(ctx, "Chromium", path, err)
}

func checkPython(ctx context.Context, options Options) (python, pytest Check) {
	const name, use = "pytest-playwright", "tests in Python"
	path, err := tools.Python(options.Python, options.Dir)
	if python = checkVersion(ctx, "Python", path, err); python.Status != OK {
		if options.Python == "" {
			python = python.neededOnlyFor(use)
		}
		return python, Check{Name: name, Status: Skipped, Detail: "it needs Python"}
	}
	// The working folder leaves the search path first, so that none of its files is run.
	const query = "import sys; sys.path[:] = filter(None, sys.path); import importlib.metadata as m; print(m.version('" + name + "'))"
	version, err := versionOf(ctx, path, "-c", query)
	if err != nil {
		fix := "install it with '" + words.Shell(path) + " -m pip install " + name + "'"
		if _, err := os.Stat(filepath.Join(path, "..", "..", "pyvenv.cfg")); err != nil { // A system's Python refuses pip.
			fix = "install it with '" + words.Shell(path) + " -m venv .venv && .venv/bin/pip install " + name + "'"
		}
		return python, Check{name, Failed, "not found", fix}.neededOnlyFor(use)
	}
	return python, Check{Name: name, Status: OK, Detail: version}
}

func checkProgram(ctx context.Context, name, wingetName string) Check {
	path, err := exec.LookPath(name)
	if err != nil {
		err = &tools.MissingError{Name: name, Install: "install it with '" + tools.InstallCommand(name, name, wingetName) + "'"}
	}
	return checkVersion(ctx, name, path, err)
}

func checkIsolation(ctx context.Context, options sandbox.Options) Check {
	const name = "Isolation"
	chosen, err := sandbox.Choose(ctx, options)
	switch {
	case err != nil:
		return failure(name, err)
	case !chosen.Isolated():
		return Check{name, Optional, "none, so code that a model wrote runs only on request", chosen.Reason}
	}
	return Check{Name: name, Status: OK, Detail: string(chosen.Kind)}
}
