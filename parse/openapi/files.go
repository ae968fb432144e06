package openapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/descriptions"
)

// Limits on what references bring in.
const (
	maxFiles        = 20_000
	maxRemoteFiles  = 500
	maxReferredSize = 2 * descriptions.MaxMebibytes << 20
	remoteTimeout   = 30 * time.Second
)

// file is the description, or a file that it refers to.
type file struct {
	// location is a URL, or a path from the description's folder.
	location string
	// shown is the name in positions.
	shown string
	root  *node
	err   error
	// identified holds the schemas that have an $id, and under "#name" those with an $anchor.
	identified map[string]*node
}

// refusal is the reason that a reference may not be followed.
type refusal struct{ code, reason, hint string }

func (r *refusal) Error() string { return r.reason }

var (
	errRemote  = &refusal{"remote-ref", "it is remote", "to fetch it, pass --remote-refs"}
	errOutside = &refusal{"outside-ref", "it leads out of the description's folder", "to read it, pass --outside-refs"}
)

func isRemote(location string) bool {
	lower := strings.ToLower(location)
	return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
}

func isOutside(location string) bool {
	return location == ".." || strings.HasPrefix(location, "../") || path.IsAbs(location) || filepath.IsAbs(location)
}

// locate gives the location of an address that stands in a file.
func (r *reader) locate(from *file, address string) (string, error) {
	if isRemote(from.location) {
		base, baseErr := url.Parse(from.location)
		relative, err := url.Parse(address)
		if err != nil || baseErr != nil || !isRemote(base.ResolveReference(relative).String()) {
			return "", errors.New("a remote file can refer only to other remote files")
		}
		return base.ResolveReference(relative).String(), nil
	}
	if isRemote(address) {
		return address, nil
	}
	address = strings.ReplaceAll(unescape(strings.TrimPrefix(address, "file://")), `\`, "/")
	if path.IsAbs(address) || filepath.IsAbs(address) {
		return path.Clean(address), nil
	}
	location := path.Join(path.Dir(from.location), address)
	// A path may leave the folder and come back into it.
	if folder := path.Dir(r.source.Name); isOutside(location) && !isOutside(path.Base(folder)) {
		location = strings.TrimPrefix(location, "../"+path.Base(folder)+"/")
	}
	return location, nil
}

func unescape(escaped string) string {
	if plain, err := url.PathUnescape(escaped); err == nil {
		return plain
	}
	return escaped
}

// load reads each file once, also one that fails.
func (r *reader) load(location string) *file {
	if f := r.files[location]; f != nil {
		return f
	}
	f := &file{location: location, shown: location}
	if isRemote(location) {
		f.shown = withoutSecrets(location)
	} else if !path.IsAbs(location) {
		f.shown = path.Join(path.Dir(r.source.Name), location)
	}
	r.files[location] = f
	content, err := r.content(location)
	if r.referredSize += len(content); err == nil {
		f.root, err = readTree(f, content, &r.findings)
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file")
	}
	f.err = err
	return f
}

// withoutSecrets drops the user and the query of a URL, which may hold a key.
func withoutSecrets(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !isRemote(address) || parsed.User == nil && parsed.RawQuery == "" {
		return address
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}

func (r *reader) content(location string) ([]byte, error) {
	switch {
	case r.ctx.Err() != nil:
		return nil, r.ctx.Err()
	case isRemote(location) && !r.RemoteRefs:
		return nil, errRemote
	case len(r.files) > maxFiles || r.fetched >= maxRemoteFiles || r.referredSize > maxReferredSize:
		return nil, errors.New("the description refers to too many files")
	case isRemote(location):
		r.fetched++
		return r.fetch(location)
	case r.source.FS == nil:
		return nil, &refusal{"broken-ref", "a stream has no files beside it", "name the description by its path"}
	case !r.OutsideRefs && !staysInside(r.source.FS, location):
		return nil, errOutside
	case isOutside(location):
		return r.readOutside(location)
	}
	return readFile(r.source.FS, location)
}

// staysInside follows the symbolic links on a path, where the file system shows them.
func staysInside(fsys fs.FS, location string) bool {
	const mostLinks = 40
	resolved, rest := ".", strings.Split(location, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(resolved, rest[0])
		if rest = rest[1:]; isOutside(next) {
			return false
		}
		if info, err := fs.Lstat(fsys, next); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			resolved = next
			continue
		}
		target, err := fs.ReadLink(fsys, next)
		if links++; err != nil || links > mostLinks || path.IsAbs(target) || filepath.IsAbs(target) {
			return false
		}
		rest = append(strings.Split(filepath.ToSlash(target), "/"), rest...)
	}
	return !isOutside(location)
}

// readOutside goes to the disk, since no fs.FS reaches above its root. It does so
// only where the source's file system is the folder on disk that its name says.
func (r *reader) readOutside(location string) ([]byte, error) {
	// A folder within a root says itself how far a path may lead.
	if confined, isConfined := r.source.FS.(interface{ Surroundings() (fs.FS, string) }); isConfined {
		root, folder := confined.Surroundings()
		if name := path.Join(folder, location); !path.IsAbs(location) && !isOutside(name) {
			return readFile(root, name)
		}
		return nil, &refusal{"outside-ref", "it leads out of the root folder", "move the file into it"}
	}
	folder := filepath.Dir(filepath.FromSlash(r.source.Name))
	given, givenErr := fs.Stat(r.source.FS, ".")
	onDisk, diskErr := os.Stat(folder)
	if cmp.Or(givenErr, diskErr) != nil || !os.SameFile(given, onDisk) {
		return nil, errors.New("only a description on disk can refer to files outside its folder")
	}
	name := filepath.FromSlash(location)
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	return readFile(os.DirFS(filepath.Dir(name)), filepath.Base(name))
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	// Opening a pipe would block.
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return readAll(opened)
}

// readAll stops just past the limit, which readTree then reports.
func readAll(from io.ReadCloser) ([]byte, error) {
	defer from.Close() //nolint:errcheck // Nothing was written.
	return io.ReadAll(io.LimitReader(from, descriptions.MaxMebibytes<<20+1))
}

func (r *reader) fetch(address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("it is not a valid URL")
	}
	response, err := (&http.Client{Timeout: remoteTimeout}).Do(request)
	if err != nil {
		return nil, r.explained(cmp.Or(errors.Unwrap(err), err)) // The outer error repeats the URL, with any key in it.
	}
	content, err := readAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered with status %d", response.StatusCode)
	}
	return content, r.explained(err)
}

// explained names the limit of time, unless it is the caller's that has run out.
func (r *reader) explained(err error) error {
	if errors.Is(err, context.DeadlineExceeded) && r.ctx.Err() == nil {
		return fmt.Errorf("it did not arrive within %.0f seconds", remoteTimeout.Seconds())
	}
	return err
}
