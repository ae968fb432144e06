// Package gitclone reads the code of a git repository into memory, for package source.
package gitclone

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/guestgit"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/proctree"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/words"
)

// largestClone bounds the bytes of a repository that are held in memory.
const largestClone = 512 << 20

var (
	gitURL = lazy.Regexp(`^(?:(?:https|ssh)://(?:[^\s/-][^\s/]*@)?[\w\[][^\s/@]*/\S+|file://[^\x00-\x1f]+|\w[\w.-]*@\w[\w.-]*:[^\s:-]\S*)$`)
	// anyURL also has what Clone refuses, so that it can say why.
	anyURL   = lazy.Regexp(`^(?:[a-zA-Z][\w+.-]+(?:://|::)|[\w.-]+@[\w.-]+:)`)
	userInfo = lazy.Regexp(`://\S*@`)
	query    = lazy.Regexp(`(://[^?#]*)([?#].*)`)

	settingsExtensions = strings.Fields(".json .yaml .yml .toml .properties .xml .ini .cfg .conf .env .mod .gradle .kts .txt")
)

// Repository is the code of a git repository, in memory.
type Repository struct {
	// FS has one folder, which is called Name after the repository.
	FS   fs.FS
	Name string
}

// IsURL tells whether a name is meant as a git URL, and not as a path.
func IsURL(name string) bool { return anyURL.MatchString(name) }

// Clone reads the code and the settings files in the newest commit of a repository's
// default branch. The address is an https, ssh or file URL, or "git@host:path".
//
// It needs the git program, and uses its credentials. The clone is bare, so no hook,
// filter or submodule runs, and it is removed before Clone returns. Errors hold no
// credentials from the address.
func Clone(ctx context.Context, address string) (Repository, error) {
	return cloner{}.run(ctx, address)
}

// AsGuest is [Clone] for an address that someone else gave. git then has none of the machine's settings
// or credentials, and follows no redirect. The address is an http or https URL, which may hold its own.
func AsGuest(ctx context.Context, address string) (Repository, error) {
	return cloner{guest: true}.run(ctx, address)
}

type cloner struct{ guest bool }

func (c cloner) run(ctx context.Context, address string) (Repository, error) {
	repository, err := c.clone(ctx, address)
	switch {
	case ctx.Err() != nil:
		return Repository{}, ctx.Err()
	case errors.Is(err, guestgit.ErrCredentials):
		return Repository{}, err
	case err != nil:
		return Repository{}, errors.New(withoutCredentials("clone "+address+": "+err.Error(), address))
	}
	return repository, nil
}

// prepare gives the address for git's command line, and git's environment.
func (c cloner) prepare(address string) (string, []string, error) {
	if c.guest {
		parsed, err := url.Parse(address)
		if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
			return "", nil, errors.New("give an https:// or http:// URL")
		}
		variables := guestgit.Environment(parsed.User)
		parsed.User = nil
		return parsed.String(), variables, nil
	}
	if !gitURL.MatchString(address) {
		return "", nil, errors.New("give an https://, ssh:// or file:// URL, or git@host:path")
	}
	// Inside a git hook these name the caller's repository.
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}, name)
	})
	return address, append(variables, "GIT_ALLOW_PROTOCOL=https:ssh:file", "GIT_TERMINAL_PROMPT=0"), nil
}

func (c cloner) clone(ctx context.Context, address string) (Repository, error) {
	address, variables, err := c.prepare(address)
	if err != nil {
		return Repository{}, err
	}
	dir, err := os.MkdirTemp("", "qagen-clone-")
	if err != nil {
		return Repository{}, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // The system clears what is left.
	git := gitIn{dir, variables, c.guest}.run
	if _, err := git(ctx, "", "clone", "--quiet", "--bare", "--depth=1", "--no-tags", "--template=", "--", address, "."); err != nil {
		if c.guest && guestgit.Refused(err.Error()) {
			err = guestgit.ErrCredentials
		}
		return Repository{}, err
	}
	listing, err := git(ctx, "", "--git-dir=.", "ls-tree", "-r", "-l", "-z", "HEAD")
	if err != nil {
		return Repository{}, fmt.Errorf("its default branch has no commit (%w)", err)
	}
	blobs, request, err := wantedBlobs(string(listing))
	if err != nil {
		return Repository{}, err
	}
	contents, err := git(ctx, request, "--git-dir=.", "cat-file", "--batch")
	if err != nil {
		return Repository{}, err
	}
	name := repositoryName(address)
	fsys, err := pack(name, blobs, contents)
	return Repository{FS: fsys, Name: name}, err
}

// gitIn is git in a folder, with an environment.
type gitIn struct {
	dir       string
	variables []string
	guest     bool
}

func (g gitIn) run(ctx context.Context, input string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.hooksPath=" + os.DevNull}, args...)...)
	var complaint strings.Builder
	command.Dir, command.Env, command.Stdin, command.Stderr, command.WaitDelay = g.dir, g.variables, strings.NewReader(input), &complaint, time.Second
	var output []byte
	var err error
	if g.guest {
		output, err = guestgit.Output(command)
	} else {
		output, err = ownOutput(ctx, command)
	}
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not installed; install it, or name a folder")
	case err != nil:
		return nil, errors.New(cmp.Or(words.OneLine(complaint.String()), err.Error()))
	}
	return output, nil
}

// ownOutput leaves the user's own git the terminal, on which ssh may ask for a passphrase. Only a
// cancellation ends what git has started, since a cache of credentials or a shared connection is meant to stay.
func ownOutput(ctx context.Context, command *exec.Cmd) ([]byte, error) {
	var output bytes.Buffer
	command.Stdout = &output
	tree, err := proctree.Start(command, proctree.Options{KeepTerminal: true})
	if err != nil {
		return nil, err
	}
	if err = command.Wait(); ctx.Err() != nil {
		tree.Kill()
	} else {
		tree.Release()
	}
	return output.Bytes(), err
}

type blob struct {
	name string
	size int
	link bool
}

// wantedBlobs chooses from the output of ls-tree, and gives the input for cat-file.
func wantedBlobs(listing string) (blobs []blob, request string, err error) {
	var ids strings.Builder
	total := 0
	for entry := range strings.SplitSeq(listing, "\x00") {
		head, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(head) // The mode, the type, the ID and the size.
		if len(fields) != 4 || fields[1] != "blob" || !fs.ValidPath(name) || strings.Contains(name, `\`) || strings.Contains("/"+name, "/node_modules/") {
			continue
		}
		size, _ := strconv.Atoi(fields[3])
		link, extension := fields[0] == "120000", path.Ext(name)
		isSettings := slices.Contains(settingsExtensions, extension) || strings.HasPrefix(path.Base(name), ".env")
		if !link && !routes.IsCode(name) && (!isSettings || size > routes.LargestFile) {
			continue
		}
		if total += size; total > largestClone {
			return nil, "", fmt.Errorf("it has over %d MiB of code; clone it yourself, and name a folder in it", largestClone>>20)
		}
		blobs = append(blobs, blob{name, size, link})
		ids.WriteString(fields[2] + "\n")
	}
	return blobs, ids.String(), nil
}

// pack makes a file system of the output of cat-file.
func pack(folder string, blobs []blob, contents []byte) (fs.FS, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if _, err := w.Create(folder + "/"); err != nil {
		return nil, err
	}
	for _, b := range blobs {
		if _, contents, _ = bytes.Cut(contents, []byte("\n")); len(contents) <= b.size {
			return nil, fmt.Errorf("git gave no content for %s", b.name)
		}
		header := &zip.FileHeader{Name: folder + "/" + b.name}
		if b.link {
			header.SetMode(fs.ModeSymlink)
		}
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = file.Write(contents[:b.size])
		}
		if err != nil {
			return nil, err
		}
		contents = contents[b.size+1:]
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
}

var lastName = lazy.Regexp(`[/:](\w[\w.-]*?)(?:/?\.git)?/*$`)

func repositoryName(address string) string {
	if found := lastName.FindStringSubmatch(query.ReplaceAllString(address, "$1")); found != nil {
		return found[1]
	}
	return "repository"
}

// withoutCredentials also removes the password and the query on their own, as git may repeat them so.
func withoutCredentials(message, address string) string {
	if secret := query.FindStringSubmatch(address); secret != nil {
		message = strings.ReplaceAll(message, secret[2], "")
	}
	message = userInfo.ReplaceAllString(message, "://")
	if parsed, err := url.Parse(address); err == nil {
		if password, _ := parsed.User.Password(); password != "" {
			message = strings.ReplaceAll(message, password, "***")
		}
	}
	return message
}
