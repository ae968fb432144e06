package testruns

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/guestgit"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/words"
)

const largestCheckout = 512 << 20

// checkout is a repository on its way into a folder.
type checkout struct {
	dir     string
	address *url.URL
}

// clone puts the files of a repository's newest commit into an empty folder, and gives the commit.
func clone(ctx context.Context, suite Suite, dir string) (string, error) {
	address, err := url.Parse(suite.Repository)
	if err != nil {
		return "", errors.Unwrap(err) // The URL may hold a password.
	}
	c := checkout{dir, address}
	args := []string{"clone", "--quiet", "--no-checkout", "--depth=1", "--no-tags", "--template="}
	if suite.Ref != "" {
		args = append(args, "--branch="+suite.Ref)
	}
	if _, err := c.git(ctx, append(args, "--", suite.shown().Repository, ".")...); err != nil {
		return "", err
	}
	commit, err := c.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "", cmp.Or(ctx.Err(), error(fault.In("repository", fault.Unusable, "its default branch has no commit; name a branch as ref")))
	}
	if err := c.checkSize(ctx); err != nil {
		return "", err
	}
	if _, err := c.git(ctx, "reset", "--quiet", "--hard"); err != nil {
		return "", err
	}
	return strings.TrimSpace(commit), nil
}

func (c checkout) checkSize(ctx context.Context) error {
	listing, err := c.git(ctx, "ls-tree", "-r", "-l", "-z", "HEAD")
	total := 0
	for entry := range strings.SplitSeq(listing, "\x00") {
		// The mode, the type, the ID, the size and the name.
		if fields := strings.Fields(entry); len(fields) > 3 {
			size, _ := strconv.Atoi(fields[3]) // A submodule has none.
			total += size
		}
	}
	if total > largestCheckout {
		return fault.In("repository", fault.TooLarge, "it has over %d MiB of files; give the tests a repository of their own", largestCheckout>>20)
	}
	return err
}

// git makes plain files of links.
func (c checkout) git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.symlinks=false"}, args...)...)
	command.Env = guestgit.Environment(c.address.User)
	var complaint strings.Builder
	command.Dir, command.Stderr, command.WaitDelay = c.dir, &complaint, time.Second
	output, err := guestgit.Output(command)
	switch {
	case err == nil:
		return string(output), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", fault.In("repository", fault.Unusable, "git is not installed on the worker; ask the operator to install it")
	case guestgit.Refused(complaint.String()):
		return "", fault.In("repository", fault.Unusable, "%s", guestgit.ErrCredentials)
	}
	return "", fault.In("repository", fault.Unusable, "git could not clone it, and follows no redirect: %s", cmp.Or(words.OneLine(complaint.String()), err.Error()))
}

// removeInstalled removes whatever [isInstalled] names, at any depth.
func removeInstalled(dir string) error {
	return filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !isInstalled(entry.Name()) {
			return err
		}
		if err := os.RemoveAll(name); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
}

// isInstalled tells a name that qagen would take for the machine's own installation. A virtual
// environment, for one, names further folders that the sandbox then shows.
func isInstalled(name string) bool {
	switch strings.ToLower(name) {
	case ".git", "node_modules", ".venv", "venv":
		return true
	}
	return false
}
