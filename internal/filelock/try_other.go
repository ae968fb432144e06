//go:build !(linux || darwin || freebsd || netbsd || openbsd || windows)

package filelock

import "os"

func try(*os.File) bool { return true }
