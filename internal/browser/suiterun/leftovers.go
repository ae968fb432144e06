package suiterun

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/mcpclient"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/audit"
)

const asideSuffix = ".set-aside"

// trustedNames hold settings that qagen or git obeys, or programs that they start, outside any sandbox.
var trustedNames = []string{
	".git", ".githooks", ".husky", "node_modules", ".venv", "venv", "qagen.yaml", mcpclient.DefaultConfigFile, audit.PolicyFile,
}

// survey is a writable folder at one moment. A sandbox can protect only what exists and is no
// link, so two surveys show what tests have left that would reach beyond it.
type survey struct {
	root    string
	folders map[string]bool
	// links give their targets.
	links map[string]string
	// trusted are the files and folders with one of trustedNames, and records those of qagen's own. Neither holds a link.
	trusted, records []string
}

func surveyOf(root string) survey {
	s := survey{root: root, folders: map[string]bool{}, links: map[string]string{}}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil: // The root has gone.
		case entry.Type()&fs.ModeSymlink != 0:
			s.links[path], _ = os.Readlink(path)
		case path != root && slices.Contains(trustedNames, entry.Name()):
			s.trusted = append(s.trusted, path)
			return skip(entry)
		case path != root && entry.Name() == runs.StateFolder:
			s.records = append(s.records, path)
			return skip(entry)
		case entry.IsDir():
			s.folders[path] = true
		}
		return nil
	})
	return s
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// leftovers gives what is new since the survey, and could steer a program outside the sandbox. In a
// folder that the tests made, such as a repository of their own, only links count: nobody works there.
func (s survey) leftovers() (paths []string) {
	now := surveyOf(s.root)
	for _, path := range now.trusted {
		if s.folders[filepath.Dir(path)] && !slices.Contains(s.trusted, path) {
			paths = append(paths, path)
		}
	}
	for path, target := range now.links {
		if s.links[path] != target && (s.folders[filepath.Dir(path)] && isProtected(filepath.Base(path)) || !s.holdsPlainly(path)) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// holdsPlainly tells whether a link leads to something that tests could have written themselves.
func (s survey) holdsPlainly(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	return err == nil && ospath.Holds(s.root, target) &&
		!slices.ContainsFunc(strings.Split(strings.TrimPrefix(target, s.root), string(filepath.Separator)), isProtected)
}

func isProtected(name string) bool {
	return name == runs.StateFolder || slices.Contains(trustedNames, name)
}

// surveyWritable notes the writable folders, and adds what is trusted in them to the read-only paths.
func (s *session) surveyWritable() (surveys []survey) {
	if !s.box.Isolated() {
		return nil
	}
	for _, root := range append([]string{s.dir}, absolute(s.options.Writable)...) {
		found := surveyOf(root)
		surveys, s.readOnly = append(surveys, found), slices.Concat(s.readOnly, found.trusted, found.records)
	}
	return surveys
}

// setAside renames the leftovers, and puts back each link that one of them replaced. It removes nothing,
// since a person may have made one while the tests ran.
func (s *session) setAside(before survey) {
	var moved []string
	for _, path := range before.leftovers() {
		aside := path + asideSuffix
		for n := 2; isTaken(aside); n++ {
			aside = fmt.Sprintf("%s%s-%d", path, asideSuffix, n)
		}
		err := os.Rename(path, aside)
		if target, wasLink := before.links[path]; err == nil && wasLink {
			err = os.Symlink(target, path)
		}
		if s.warnOf(err); err == nil {
			moved = append(moved, s.relative(path))
		}
	}
	if len(moved) > 0 {
		s.warn(fmt.Sprintf("%s appeared while the tests ran, and could act outside the sandbox, so %s was added to each name; rename what is yours",
			s.recording.Hide(words.Some(moved, 10)), asideSuffix))
	}
}

func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
