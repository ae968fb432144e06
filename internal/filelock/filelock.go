// Package filelock keeps two processes from writing in one folder at once.
package filelock

import "os"

// Try takes an open file's lock, and is false if another holds it. The lock ends when the file is closed
// or its process dies. Where the system or the file system has no locks, Try is always true.
func Try(file *os.File) bool { return try(file) }

// TryFolder is [Try] for an open folder. Its lock ends once the folder is closed and release has been called,
// or when its process dies. Release is nil if another holds the lock.
func TryFolder(folder *os.File) (release func(), taken bool) { return tryFolder(folder) }
