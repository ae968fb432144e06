package suite

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"
	"strconv"

	"github.com/qagen/qagen/internal/lockfile"
)

// The usual modes, which the umask narrows.
const (
	folderMode = 0o777
	fileMode   = 0o666
)

// edit is one change to the output folder.
type edit struct {
	path    string
	content []byte
	remove  bool
	// expect is the checksum on which the decision rests. It is empty for a lock.
	expect string
}

// apply stages all new content and then makes the edits in order. A file comes
// before its lock, so after a kill in between the next run finds the content
// that it wants and mends the lock.
func apply(ctx context.Context, root *os.Root, edits []edit) (err error) {
	staging := path.Join(lockfile.Folder, "staging-"+rand.Text())
	staged := func(i int) string { return path.Join(staging, strconv.Itoa(i)) }
	if err := root.MkdirAll(staging, folderMode); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.RemoveAll(staging)) }()

	for i, e := range edits {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !e.remove {
			if err := e.stage(root, staged(i)); err != nil {
				return fmt.Errorf("%s: %w", e.path, err)
			}
		}
	}
	for i, e := range edits {
		if err := e.commit(root, staged(i)); err != nil {
			return fmt.Errorf("%s: %w", e.path, err)
		}
	}
	return nil
}

func (e edit) stage(root *os.Root, staged string) error {
	if err := root.MkdirAll(path.Dir(e.path), folderMode); err != nil {
		return err
	}
	if err := root.WriteFile(staged, e.content, fileMode); err != nil {
		return err
	}
	if replaced, err := root.Stat(e.path); err == nil {
		return root.Chmod(staged, replaced.Mode().Perm())
	}
	return nil
}

func (e edit) commit(root *os.Root, staged string) error {
	if e.expect != "" {
		current, err := currentChecksum(root.FS(), e.path)
		if err != nil {
			return err
		}
		// Another run may just have written the same content.
		if current != e.expect && (e.remove || current != checksum(e.content)) {
			return errors.New("the file changed during the run and was left alone; generate again")
		}
	}
	if !e.remove {
		return root.Rename(staged, e.path)
	}
	if err := root.Remove(e.path); err != nil {
		return err
	}
	// Remove fails on a folder that still holds something, which ends the climb.
	for dir := path.Dir(e.path); dir != "."; dir = path.Dir(dir) {
		if info, err := root.Lstat(dir); err != nil || !info.IsDir() || root.Remove(dir) != nil {
			break
		}
	}
	return nil //nolint:nilerr // The file has gone; a folder that stays is no failure.
}
