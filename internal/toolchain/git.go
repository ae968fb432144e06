package toolchain

import (
	"os"
	"os/exec"
	"testing"
)

// Git needs git on PATH, and hides the user's own settings from it.
func Git(tb testing.TB) {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		missing(tb, "git")
	}
	tb.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
}
