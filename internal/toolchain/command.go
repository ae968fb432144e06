package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/qagen/qagen/internal/filelock"
)

// checkout is a folder of the module, which stays when a test changes its own.
var checkout, _ = filepath.Abs(".")

// Qagen gives the path of the command, built from this checkout.
func Qagen(tb testing.TB) string {
	tb.Helper()
	path, err := buildCommand()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// buildCommand has "go run" keep the program in the build cache, so that the tests of all
// packages share one link. The lock keeps one from starting it while another writes it.
var buildCommand = sync.OnceValues(func() (string, error) {
	goTool := func(args ...string) (string, error) {
		var complaint strings.Builder
		command := exec.CommandContext(context.Background(), "go", args...)
		command.Dir, command.Env, command.Stderr = checkout, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off"), &complaint
		output, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
		}
		return strings.TrimSpace(string(output)), nil
	}
	cache, err := goTool("env", "GOCACHE")
	if err != nil {
		return "", err
	}
	lock, err := os.Create(filepath.Join(cache, "qagen.lock"))
	if err != nil {
		return "", err
	}
	defer lock.Close() //nolint:errcheck // Nothing was written.
	for !filelock.Try(lock) {
		time.Sleep(50 * time.Millisecond)
	}
	for range 5 { // The run that links the program names a scratch copy, and removes it.
		path, err := goTool("run", "-exec", "echo", module+"/cmd/qagen")
		if _, gone := os.Stat(path); err != nil || gone == nil {
			return path, err
		}
	}
	return "", errors.New("the command does not stay in the build cache")
})
