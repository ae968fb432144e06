// Package testfiles finds the source of Playwright Test and pytest suites in a folder.
package testfiles

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	script = lazy.Regexp(`\.[cm]?[jt]sx?$`)
	spec   = lazy.Regexp(`\.(spec|test)\.[cm]?[jt]sx?$`)
	pytest = lazy.Regexp(`^(test_.*|.*_test)\.py$`)
	// foreign are the folders of installed packages and of the runners' own output.
	foreign = []string{"node_modules", "site-packages", "__pycache__", "test-results", "playwright-report", "blob-report"}
)

// IsScript tells whether a name is that of JavaScript or TypeScript.
func IsScript(name string) bool { return script.MatchString(name) }

// IsSource tells whether a name is that of a script or of Python.
func IsSource(name string) bool { return IsScript(name) || path.Ext(name) == ".py" }

// IsSpec tells whether Playwright Test takes a file by default.
func IsSpec(name string) bool { return spec.MatchString(name) }

// IsPytest tells whether pytest takes a file by default.
func IsPytest(name string) bool { return pytest.MatchString(path.Base(name)) }

// Walk visits the files in and below a folder, by their slash-separated paths within it. It
// passes over hidden folders, virtual environments, packages and output, and enters no link.
// Only the folder itself has to be readable.
func Walk(dir string, visit func(name string)) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(foreign, entry.Name())):
			return fs.SkipDir
		case entry.IsDir():
			if _, err := fs.Stat(files, path.Join(name, "pyvenv.cfg")); err == nil {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			visit(name)
		default:
			if info, err := fs.Stat(files, name); err == nil && info.Mode().IsRegular() {
				visit(name)
			}
		}
		return nil
	})
}
