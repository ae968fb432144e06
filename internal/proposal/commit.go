// Package proposal offers changed tests for review: as a commit on a branch of their own, and
// then as a pull request. It never moves the checkout, and leaves its index and files alone.
package proposal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNoChange is for files that are all as HEAD has them, or ignored.
var ErrNoChange = errors.New("there is no change to commit")

// Repository is a folder within a git checkout.
type Repository struct{ dir string }

// Open fails for a folder that is in no checkout, or where git could not commit. The folder need
// not exist yet, so that this can be checked before the work.
func Open(ctx context.Context, dir string) (Repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return Repository{}, errors.New("git was not found; install it with 'sudo apt install git'")
	}
	existing := Repository{dir}
	for _, err := os.Stat(existing.dir); err != nil && filepath.Dir(existing.dir) != existing.dir; _, err = os.Stat(existing.dir) {
		existing.dir = filepath.Dir(existing.dir)
	}
	if _, err := existing.git(ctx, "rev-parse", "--show-toplevel"); err != nil {
		return Repository{}, fmt.Errorf("%s is in no git checkout: %w", dir, err)
	}
	if _, err := existing.git(ctx, "var", "GIT_COMMITTER_IDENT"); err != nil {
		return Repository{}, errors.New("git does not know who commits; set user.name and user.email with 'git config'")
	}
	return Repository{dir}, nil
}

// Change is what a run did to the tests.
type Change struct {
	// Run is the run's ID, which names the branch and stands in the commit.
	Run   string
	Title string
	// Summary is the body of the commit's message.
	Summary string
	// Paths are files and folders, slash-separated and within the repository's folder. Nothing else is committed.
	Paths []string
}

// Branch is a change that has been committed.
type Branch struct {
	Name   string `json:"name"`
	Commit string `json:"commit"`
	// Base is the branch that was checked out, or empty for a detached HEAD.
	Base  string   `json:"base,omitempty"`
	Files []string `json:"files"`
}

// Commit puts a change on a new branch from HEAD. Asked again for the same change, it gives the same branch.
func (r Repository) Commit(ctx context.Context, change Change) (Branch, error) {
	parent, _ := r.git(ctx, "rev-parse", "--quiet", "--verify", "HEAD^{commit}") // A new repository has none.
	tree, files, err := r.writeTree(ctx, parent, change.Paths)
	if err != nil {
		return Branch{}, err
	}
	branch := Branch{Name: "qagen/" + change.Run, Files: files}
	branch.Base, _ = r.git(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
	ref := "refs/heads/" + branch.Name
	if earlier, _ := r.git(ctx, "rev-parse", "--quiet", "--verify", ref+"^{tree}"); earlier == tree {
		branch.Commit, err = r.git(ctx, "rev-parse", ref)
		return branch, err
	} else if earlier != "" {
		return Branch{}, fmt.Errorf("the branch %s exists, and has other content", branch.Name)
	}
	args := []string{"commit-tree", tree}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	if signs, _ := r.git(ctx, "config", "--type=bool", "commit.gpgSign"); signs == "true" { // commit-tree does not read it.
		args = append(args, "-S")
	}
	message := fmt.Sprintf("%s\n\n%s\n\nQagen-Run: %s\n", change.Title, change.Summary, change.Run)
	if branch.Commit, err = r.run(ctx, call{program: "git", args: args, input: message}); err != nil {
		return Branch{}, err
	}
	_, err = r.git(ctx, "update-ref", ref, branch.Commit, "")
	return branch, err
}

// writeTree works in an index of its own, so that what a person has staged is neither taken nor lost.
func (r Repository) writeTree(ctx context.Context, parent string, paths []string) (tree string, files []string, err error) {
	scratch, err := os.MkdirTemp("", "qagen-index-")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	git := func(input string, args ...string) (string, error) {
		return r.run(ctx, call{program: "git", args: args, input: input, env: []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}})
	}
	if _, err := git("", "read-tree", cmp.Or(parent, "--empty")); err != nil {
		return "", nil, err
	}
	listed, err := git("", "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return "", nil, err
	}
	if files = within(paths, strings.Split(listed, "\x00")); len(files) == 0 {
		return "", nil, ErrNoChange
	}
	if _, err := git(strings.Join(files, "\x00")+"\x00", "update-index", "--add", "--remove", "-z", "--stdin"); err != nil {
		return "", nil, err
	}
	tree, err = git("", "write-tree")
	return tree, files, err
}

// within gives the files that are among the paths or below them, sorted.
func within(paths, files []string) []string {
	wanted := map[string]bool{}
	for _, name := range paths {
		wanted[path.Clean(name)] = true
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(files)), func(file string) bool {
		for name := path.Clean(file); name != "."; name = path.Dir(name) {
			if wanted[name] {
				return false
			}
		}
		return true
	})
}

type call struct {
	program   string
	args, env []string
	input     string
}

func (r Repository) git(ctx context.Context, args ...string) (string, error) {
	return r.run(ctx, call{program: "git", args: args})
}

func (r Repository) run(ctx context.Context, c call) (string, error) {
	args := c.args
	if c.program == "git" { // Tests can lay out their folder as a bare repository, whose settings name commands.
		args = append([]string{"-c", "safe.bareRepository=explicit"}, args...)
	}
	command := exec.CommandContext(ctx, c.program, args...)
	var stderr bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = r.dir, strings.NewReader(c.input), &stderr
	command.Env = slices.Concat(command.Environ(), []string{"GIT_TERMINAL_PROMPT=0"}, c.env)
	output, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", fmt.Errorf("%s %s: %s", c.program, c.args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}
