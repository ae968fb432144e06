//go:build unix

package journal

import (
	"errors"
	"io/fs"
	"syscall"
)

// mayChange fails for a folder that is read-only, by its mode or by its mount. It writes nothing.
func mayChange(dir string) error {
	const toWrite = 2
	if err := syscall.Access(dir, toWrite); errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return err
	}
	return nil
}
