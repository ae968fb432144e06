// Package tools finds the programs that browser tests need. It installs and downloads nothing.
package tools

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// MissingError is a program that was not found.
type MissingError struct {
	Name string
	// Install says how to get it, with the command.
	Install string
}

func (e *MissingError) Error() string { return e.Name + " was not found; " + e.Install }

// Node gives the path of Node.js.
func Node() (string, error) {
	if path, err := exec.LookPath("node"); err == nil {
		return path, nil
	}
	return "", &MissingError{"Node.js", "install it with 'sudo apt install nodejs npm' or 'brew install node'"}
}

// Chromium gives the browser that the setting names or, where that is empty, one on PATH.
func Chromium(setting string) (string, error) {
	if setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fmt.Errorf("--chromium: %w", err)
		}
		return filepath.Abs(path)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", &MissingError{"Chromium", "install it with 'sudo apt install chromium', or name it with --chromium"}
}

// Playwright gives the script of Playwright Test's command line, as Node.js finds it from a folder.
func Playwright(dir string) (string, error) {
	if script := nodeFile(dir, "@playwright/test/cli.js"); script != "" {
		return script, nil
	}
	return "", &MissingError{"Playwright Test", "install it with 'npm install --save-dev @playwright/test'"}
}

// PlaywrightMCP gives the script of Playwright's MCP server, as Node.js finds it from a folder.
func PlaywrightMCP(dir string) (string, error) {
	if script := nodeFile(dir, "@playwright/mcp/cli.js"); script != "" {
		return script, nil
	}
	return "", &MissingError{"Playwright MCP", "install it with 'npm install --save-dev @playwright/mcp'"}
}

// Python gives the interpreter that the setting names, or else that of a virtual environment
// in or above a folder, or else the one on PATH.
func Python(setting, dir string) (string, error) {
	if setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fmt.Errorf("--python: %w", err)
		}
		return filepath.Abs(path)
	}
	var candidates []string
	if os.Getenv("VIRTUAL_ENV") == "" { // An active one is on PATH.
		for _, folder := range upFrom(dir) {
			candidates = append(candidates, filepath.Join(folder, ".venv", "bin", "python"), filepath.Join(folder, "venv", "bin", "python"))
		}
	}
	for _, name := range append(candidates, "python3", "python") {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", &MissingError{"Python", "install it with 'sudo apt install python3 python3-venv'"}
}

func nodeFile(dir, name string) string {
	var folders []string
	for _, folder := range upFrom(dir) {
		folders = append(folders, filepath.Join(folder, "node_modules"))
	}
	for _, folder := range slices.Concat(folders, filepath.SplitList(os.Getenv("NODE_PATH"))) {
		file := filepath.Join(folder, filepath.FromSlash(name))
		if _, err := os.Stat(file); err == nil && filepath.IsAbs(file) {
			return file
		}
	}
	return ""
}

// upFrom gives a folder and all above it, the nearest first.
func upFrom(dir string) []string {
	folder, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	folders := []string{folder}
	for ; filepath.Dir(folder) != folder; folder = filepath.Dir(folder) {
		folders = append(folders, filepath.Dir(folder))
	}
	return folders
}

// MCPServer gives the arguments with which Node.js starts Playwright's MCP server: that of
// @playwright/mcp, or else the one that is part of Playwright Test.
func MCPServer(dir string) ([]string, error) {
	script, missing := PlaywrightMCP(dir)
	if missing == nil {
		return []string{script}, nil
	}
	if script, err := Playwright(dir); err == nil {
		return []string{script, "mcp"}, nil
	}
	return nil, missing
}
