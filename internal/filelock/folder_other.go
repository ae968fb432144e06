//go:build !windows

package filelock

import "os"

func tryFolder(folder *os.File) (release func(), taken bool) {
	if !try(folder) {
		return nil, false
	}
	return func() {}, true
}
