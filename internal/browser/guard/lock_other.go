//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package guard

import "os"

// isBusy cannot tell here. Of two writers at once, the second still finds the first one's trial.
func isBusy(*os.File) bool { return false }
