package toolchain

import (
	"os/exec"
	"runtime"
	"testing"
)

// Bubblewrap returns only where bubblewrap works. A kernel that refuses it skips the test in CI
// too, since no installation mends that.
func Bubblewrap(tb testing.TB) {
	tb.Helper()
	if runtime.GOOS != "linux" {
		tb.Skip("bubblewrap needs Linux")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		missing(tb, "bubblewrap")
	}
	probe := exec.CommandContext(tb.Context(), bwrap, "--unshare-user-try", "--unshare-pid", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "true")
	if output, err := probe.CombinedOutput(); err != nil {
		tb.Skipf("bubblewrap is installed, but the kernel refuses it: %s", output)
	}
}
