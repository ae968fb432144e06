package journal

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/qagen/qagen/internal/filelock"
)

// hold waits for the folder's lock. Where there are no locks, one of two writers at once fails, and no file is harmed.
func hold(ctx context.Context, folder *os.File) (release func(), err error) {
	for {
		if release, taken := filelock.TryFolder(folder); taken {
			return sync.OnceFunc(release), nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}
