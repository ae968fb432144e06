//go:build linux

package disktest_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
)

// The test runs itself again on a small disk of its own, which these tell it of.
const (
	diskVariable    = "DISKTEST_DISK"
	commandVariable = "DISKTEST_QAGEN"
	diskSize        = 2 << 20
)

var sandbox = []string{"bwrap", "--unshare-user-try", "--die-with-parent", "--dev-bind", "/", "/"}

// Each job starts on a disk that is full to the last page, and gets more room until it succeeds.
func TestAFullDiskLeavesEarlierOutputWhole(t *testing.T) {
	disk := os.Getenv(diskVariable)
	if disk == "" {
		toolchain.Bubblewrap(t)
		disk = t.TempDir()
		output := toolchain.Must(t, ".", map[string]string{diskVariable: disk, commandVariable: toolchain.Qagen(t)}, sandbox[0],
			slices.Concat(sandbox[1:], []string{"--size", strconv.Itoa(diskSize), "--tmpfs", disk, os.Args[0], "-test.v", "-test.run=^" + t.Name() + "$"})...)
		require.Equal(t, len(jobs), strings.Count(output, "--- PASS: "+t.Name()+"/"), output)
		t.Log(output)
		return
	}
	for _, j := range jobs {
		t.Run(j.name, func(t *testing.T) {
			dir, ballast := filepath.Join(disk, "project"), filepath.Join(disk, "ballast")
			require.NoError(t, errors.Join(os.RemoveAll(dir), os.RemoveAll(ballast), os.Mkdir(dir, 0o777)))
			r := newTrial(t, j, os.Getenv(commandVariable), dir)
			require.ErrorIs(t, os.WriteFile(ballast, make([]byte, diskSize), 0o644), syscall.ENOSPC)
			failures := 0
			for ; !r.attempt("no space left on device"); failures++ {
				info, err := os.Stat(ballast)
				require.NoError(t, err)
				require.NoError(t, os.Truncate(ballast, info.Size()-int64(j.pages*os.Getpagesize())))
			}
			require.Positive(t, failures)
			t.Logf("it failed at %d points", failures)
		})
	}
}

// A mount is used since the superuser may write whatever a folder's mode says.
func TestAReadOnlyFolderLeavesEarlierOutputWhole(t *testing.T) {
	toolchain.Bubblewrap(t)
	for _, j := range jobs {
		t.Run(j.name, func(t *testing.T) {
			t.Parallel()
			prepared := newTrial(t, j, toolchain.Qagen(t), t.TempDir())
			failures := 0
			for _, name := range slices.Sorted(maps.Keys(prepared.before)) {
				if !strings.HasSuffix(name, "/") || !prepared.changesUnder(name) {
					continue
				}
				r := prepared
				r.project = prepared.copyTo(t.TempDir())
				folder := filepath.Join(r.dir, name)
				require.False(t, r.attempt("read-only", slices.Concat(sandbox, []string{"--ro-bind", folder, folder, "--chdir", r.dir})...), name)
				require.True(t, r.attempt(""), "the next run succeeds")
				failures++
			}
			require.Positive(t, failures)
		})
	}
}

func (r trial) changesUnder(folder string) bool {
	under := func(all map[string]string) map[string]string {
		some := maps.Clone(all)
		maps.DeleteFunc(some, func(name, _ string) bool { return !strings.HasPrefix(name, strings.TrimPrefix(folder, "./")) })
		return some
	}
	return !maps.Equal(under(r.before), under(r.after))
}
