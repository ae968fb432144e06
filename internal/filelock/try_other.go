//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package filelock

import "os"

func try(*os.File) bool { return true }
