package filelock

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// try locks a byte far past the file's end, since Windows keeps all others from reading a locked one.
func try(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

// tryFolder makes a kernel object that is named after the folder, since a folder has no bytes to lock.
// The object goes with its last handle. Other machines do not see it, and other users may be denied it.
func tryFolder(folder *os.File) (release func(), taken bool) {
	var id windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(folder.Fd()), &id) != nil {
		return func() {}, true
	}
	name := fmt.Sprintf(`Global\qagen-folder-%x-%x-%x`, id.VolumeSerialNumber, id.FileIndexHigh, id.FileIndexLow)
	event, err := windows.CreateEvent(nil, 0, 0, windows.StringToUTF16Ptr(name))
	if event == 0 {
		return func() {}, true
	}
	release = func() { _ = windows.CloseHandle(event) } // Only a bad handle fails to close.
	if errors.Is(err, windows.ERROR_ALREADY_EXISTS) {
		release()
		return nil, false
	}
	return release, true
}
