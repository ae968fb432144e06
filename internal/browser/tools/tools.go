// Package tools finds the programs that browser tests need. It installs and downloads nothing.
package tools

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/qagen/qagen/internal/ospath"
)

// MissingError is a program that was not found.
type MissingError struct {
	Name string
	// Install says how to get it, with the command.
	Install string
}

func (e *MissingError) Error() string { return e.Name + " was not found; " + e.Install }

// InstallCommand gives the command that installs a program on this system, from the names of its
// packages for apt, Homebrew and winget.
func InstallCommand(apt, brew, winget string) string {
	switch runtime.GOOS {
	case "darwin":
		return "brew install " + brew
	case "windows":
		return "winget install " + winget
	}
	return "sudo apt install " + apt
}

// Python gives the interpreter that the setting names, or else that of a virtual environment
// in or above a folder, or else the one on PATH.
func Python(setting, dir string) (string, error) {
	if setting != "" {
		return named("--python", setting)
	}
	var candidates []string
	if os.Getenv("VIRTUAL_ENV") == "" { // An active one is on PATH.
		for _, folder := range upFrom(dir) {
			for _, environment := range []string{".venv", "venv"} {
				candidates = append(candidates, filepath.Join(folder, environment, "bin", "python"), filepath.Join(folder, environment, "Scripts", "python"))
			}
		}
	}
	if path := firstProgram(append(candidates, "python3", "python")); path != "" {
		return path, nil
	}
	return "", &MissingError{"Python", "install it with '" + InstallCommand("python3 python3-venv", "python", "Python.Python.3.13") + "'"}
}

// named gives the program of a setting. It follows no link, since a virtual environment's interpreter is one.
func named(flag, setting string) (string, error) {
	path, err := exec.LookPath(setting)
	if err != nil {
		return "", fmt.Errorf("%s: %q is not a program that can be run; check the path", flag, setting)
	}
	return filepath.Abs(path)
}

func firstProgram(candidates []string) string {
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return path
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
	return ospath.UpFrom(folder)
}
