//go:build linux || darwin || freebsd || netbsd || openbsd

package guard

import (
	"errors"
	"os"
	"syscall"
)

// isBusy takes the lock, unless another has it. The system takes it back from a process that dies.
func isBusy(lock *os.File) bool {
	return errors.Is(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
