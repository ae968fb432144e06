package journal

import (
	"context"
	"os"
	"time"

	"github.com/qagen/qagen/internal/filelock"
)

// hold waits for the folder's lock. Where there are no locks, one of two writers at once fails, and no file is harmed.
func hold(ctx context.Context, folder *os.File) error {
	for !filelock.Try(folder) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}
