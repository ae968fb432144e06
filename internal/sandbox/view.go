package sandbox

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/ospath"
)

// view is the part of the host's files that a command sees.
type view struct {
	// mounts are by real path; true is writable.
	mounts map[string]bool
	// links are the symbolic links on the way to the mounts, and their real targets.
	links map[string]string
	// private are the folders that must never show as a whole.
	private []string
}

// newView gives what a command sees of its project.
func newView(command Command) (*view, error) {
	v := &view{mounts: map[string]bool{}, links: map[string]string{}}
	for _, folder := range []string{realHome(), "/home", "/tmp", os.TempDir(), "/run", os.Getenv("XDG_RUNTIME_DIR")} {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil && filepath.IsAbs(resolved) {
			v.private = append(v.private, resolved)
		}
	}
	for _, folder := range command.Writable {
		resolved := v.follow(folder)
		if v.tooWide(resolved) {
			return nil, fmt.Errorf("%s holds much more than tests, so the sandbox cannot make it writable; move the tests to a folder of their own, or give --isolation none", folder)
		}
		v.mounts[resolved] = true
		// Git runs its hooks outside any sandbox.
		if info, err := os.Lstat(filepath.Join(resolved, ".git")); err == nil && info.Mode()&os.ModeSymlink == 0 {
			v.show(filepath.Join(resolved, ".git"))
		}
	}
	v.show(slices.DeleteFunc(slices.Clone(command.Readable), v.behindWritableLink)...)
	if resolved := v.follow(command.Dir); !v.writable(resolved) {
		v.show(command.Dir)
	}
	for _, folder := range slices.Concat([]string{command.Dir}, command.Writable) {
		v.showNodeModules(folder)
	}
	for _, modules := range slices.Concat(filepath.SplitList(os.Getenv("NODE_PATH")), command.Packages) {
		if filepath.IsAbs(modules) && !v.behindWritableLink(modules) {
			v.showPackages(modules)
		}
	}
	if command.Display {
		_, files := display()
		v.show(files...)
	}
	return v, nil
}

func realHome() string {
	home, _ := os.UserHomeDir()
	resolved, err := filepath.EvalSymlinks(home)
	if err != nil || !filepath.IsAbs(resolved) {
		return ""
	}
	return resolved
}

func (v *view) tooWide(path string) bool {
	return slices.ContainsFunc(v.private, func(folder string) bool { return ospath.Holds(path, folder) })
}

// behindWritableLink reports whether a path leaves the writable folders by a link, which test code may have made in an earlier run.
func (v *view) behindWritableLink(path string) bool {
	return slices.ContainsFunc(ospath.UpFrom(path), func(step string) bool {
		folder, _ := filepath.EvalSymlinks(filepath.Dir(step))
		resolved, _ := filepath.EvalSymlinks(step)
		_, held := v.holder(resolved)
		return v.writable(folder) && !held
	})
}

// show makes files and folders readable.
func (v *view) show(paths ...string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) || !ospath.Exists(path) {
			continue
		}
		resolved := v.follow(path)
		if v.tooWide(resolved) {
			v.showPlainFiles(resolved)
		} else if !v.mounts[resolved] {
			v.mounts[resolved] = false
		}
	}
}

// showPlainFiles serves a project whose package.json or configuration lies right in the user's home.
func (v *view) showPlainFiles(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			v.mounts[filepath.Join(folder, entry.Name())] = false
		}
	}
}

// follow gives the real path of a file that exists, and notes the links on the way.
func (v *view) follow(path string) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	path = filepath.Join(v.follow(parent), filepath.Base(path))
	if _, err := os.Readlink(path); err != nil {
		return path
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	if _, known := v.links[path]; !known {
		v.links[path] = resolved
		// A link inside a mount keeps its own text, so what that passes through must be there too.
		if target, err := os.Readlink(path); err == nil {
			v.follow(absolute(filepath.Dir(path), target))
		}
	}
	return resolved
}

// holder gives the innermost mount that has a real path in it.
func (v *view) holder(path string) (string, bool) {
	for _, folder := range ospath.UpFrom(path) {
		if _, mounted := v.mounts[folder]; mounted {
			return folder, true
		}
	}
	return "", false
}

func (v *view) writable(path string) bool {
	folder, _ := v.holder(path)
	return v.mounts[folder]
}

// mount is a real path that shows at a place.
type mount struct {
	source, target string
	writable       bool
}

// ordered gives the mounts that change something, each after those that hold it.
func (v *view) ordered() []mount {
	needed := map[string]bool{}
	for path, writable := range v.mounts {
		outer, held := v.holder(filepath.Dir(path))
		if held && !writable && !v.mounts[outer] && !v.privateBetween(outer, path) {
			continue
		}
		needed[path] = writable
		// A mount cannot be renamed. A plain folder above a hole could, and another could take its place.
		for folder := filepath.Dir(path); v.mounts[outer] && folder != outer; folder = filepath.Dir(folder) {
			needed[folder] = true
		}
	}
	var mounts []mount
	for _, path := range slices.Sorted(maps.Keys(needed)) {
		mounts = append(mounts, mount{path, path, needed[path]})
	}
	return mounts
}

func (v *view) privateBetween(outer, inner string) bool {
	return slices.ContainsFunc(v.private, func(folder string) bool { return ospath.Holds(outer, folder) && ospath.Holds(folder, inner) })
}

// looseLinks gives the links that no mount brings along.
func (v *view) looseLinks() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v.links)), func(link string) bool {
		outer, held := v.holder(link)
		return held && !v.privateBetween(outer, link)
	})
}
