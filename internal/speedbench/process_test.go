//go:build unix

package speedbench_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const seed = 1

// cost is what some work took.
type cost struct {
	Wall, CPU time.Duration
	// PeakMB is the process's largest resident size, in millions of bytes.
	PeakMB float64
}

func (c cost) String() string {
	return fmt.Sprintf("%.3f s, %.3f s of CPU, %.0f MB", c.Wall.Seconds(), c.CPU.Seconds(), c.PeakMB)
}

func costOf(wall time.Duration, usage *syscall.Rusage) cost {
	bytes := float64(usage.Maxrss)
	if runtime.GOOS != "darwin" {
		bytes *= 1024
	}
	return cost{Wall: wall, CPU: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), PeakMB: bytes / 1e6}
}

// median takes the middle of each figure on its own.
func median(costs []cost) cost {
	middle := func(figure func(cost) float64) cost {
		return slices.SortedFunc(slices.Values(costs), func(a, b cost) int { return cmp.Compare(figure(a), figure(b)) })[len(costs)/2]
	}
	return cost{
		Wall:   middle(func(c cost) float64 { return c.Wall.Seconds() }).Wall,
		CPU:    middle(func(c cost) float64 { return c.CPU.Seconds() }).CPU,
		PeakMB: middle(func(c cost) float64 { return c.PeakMB }).PeakMB,
	}
}

// execute runs a program to its end, with the Go runtime's and qagen's default settings. Linux counts the peak
// memory of this process as the child's too, so the benchmarks do no large work of their own.
func execute(b *testing.B, dir, program string, args ...string) cost {
	b.Helper()
	command := exec.CommandContext(b.Context(), program, args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GOGC=") || strings.HasPrefix(variable, "GOMEMLIMIT=") || strings.HasPrefix(variable, "QAGEN_")
	})
	log, err := os.Create(filepath.Join(dir, "stderr.txt"))
	require.NoError(b, err)
	command.Dir, command.Stderr = dir, log
	start := time.Now()
	err = command.Run()
	wall := time.Since(start)
	require.NoError(b, log.Close())
	if hasFindings := args[0] == "check" && command.ProcessState.ExitCode() == 1; err != nil && !hasFindings {
		said, _ := os.ReadFile(log.Name())
		b.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, said[max(0, len(said)-2000):])
	}
	return costOf(wall, command.ProcessState.SysUsage().(*syscall.Rusage))
}

// qagenCommand gives the path of the command, built as a release is.
func qagenCommand(b *testing.B) string {
	b.Helper()
	if path := os.Getenv("BENCH_QAGEN"); path != "" {
		return path
	}
	path := filepath.Join(b.TempDir(), "qagen")
	output, err := exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", path, "../../cmd/qagen").CombinedOutput()
	require.NoError(b, err, string(output))
	return path
}

func largeSize(b *testing.B) int {
	b.Helper()
	size, err := strconv.Atoi(cmp.Or(os.Getenv("BENCH_SIZE"), "10000"))
	require.NoError(b, err, "BENCH_SIZE")
	return size
}

// folderWith gives a new folder that holds one file.
func folderWith(b *testing.B, name string, content []byte) string {
	b.Helper()
	parent := cmp.Or(os.Getenv("BENCH_KEEP"), b.TempDir())
	require.NoError(b, os.MkdirAll(parent, 0o755))
	dir, err := os.MkdirTemp(parent, fmt.Sprintf("%s-%dB-", filepath.Base(b.Name()), len(content))) //nolint:usetesting // The folder may have to outlive the benchmark.
	require.NoError(b, err)
	require.NoError(b, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	return dir
}

// hold prints a figure beside its target, and fails the benchmark if it is above.
func hold(b *testing.B, what string, figure, target float64, unit string) {
	b.Helper()
	verdict := "ok"
	if figure > target {
		verdict = "MISS"
		b.Fail()
	}
	fmt.Printf("%-4s  %-48s %7.1f %-5s  (at most %g)\n", verdict, what, figure, unit, target)
}

// tell prints a measurement that has no target.
func tell(what string, measured fmt.Stringer) {
	fmt.Printf("      %-48s %s\n", what, measured)
}
