package source

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/inputs/exclude"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

var (
	testFile       = lazy.Regexp(`_test\.(go|py)$|^(test_.*|tests|conftest)\.py$|[.-](test|spec|stories)\.[cm]?[jt]sx?$|\.(min\.js|d\.ts)$`)
	springSettings = lazy.Regexp(`^application\.(properties|ya?ml)$`)

	foreignFolders = strings.Fields("node_modules bower_components site-packages __pycache__ __tests__ __mocks__ __fixtures__ testdata tests")
	// projectFolders mean tests, dependencies or build output only at the top of a
	// project. Deeper down, "vendor" or "build" is a part of the application.
	projectFolders = strings.Fields("test e2e cypress vendor third_party build dist out target coverage")
	manifests      = strings.Fields("go.mod package.json pom.xml build.gradle build.gradle.kts pyproject.toml setup.py requirements.txt")
)

// list gives the files that finders read, and names the code that it passed over.
func (p Parser) list(ctx context.Context, source parse.Source) (routes.Tree, []parse.Diagnostic, error) {
	tree := routes.Tree{FS: source.FS}
	var diagnostics []parse.Diagnostic
	var foreign, links []string
	unreadable := func(shown, message string) {
		diagnostics = append(diagnostics, parse.Diagnostic{Position: parse.Position{File: shown}, Severity: parse.SeverityWarning, Code: "unreadable-source", Message: message})
	}
	err := fs.WalkDir(source.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		shown := path.Join(source.Name, name)
		isCode := routes.IsCode(name)
		switch {
		case name == ".":
			return err
		case err != nil:
			unreadable(shown, "the folder cannot be read: "+err.Error())
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || exclude.Matches(p.Exclude, shown)):
			return fs.SkipDir
		case entry.IsDir() && isForeign(source.FS, name):
			foreign = append(foreign, shown+"/")
			return fs.SkipDir
		case entry.IsDir(), exclude.Matches(p.Exclude, shown), testFile.MatchString(entry.Name()), strings.HasPrefix(entry.Name(), "._"):
		case entry.Type()&fs.ModeSymlink != 0 && (isCode || path.Ext(name) == ""):
			links = append(links, shown)
		case entry.Type().IsRegular():
			if info, err := entry.Info(); err != nil || info.Size() <= routes.LargestFile {
				tree.Files = append(tree.Files, name)
			} else if isCode {
				unreadable(shown, fmt.Sprintf("it is larger than %d MiB, and was not read", routes.LargestFile>>20))
			}
		}
		return ctx.Err()
	})
	slices.Sort(tree.Files)
	skipped := func(what string, names []string) {
		if len(names) > 0 {
			diagnostics = append(diagnostics, parse.Diagnostic{
				Severity: parse.SeverityNote, Code: "skipped", Message: "skipped " + what + ": " + words.Some(names, 10), Hint: "name a folder on its own to read it",
			})
		}
	}
	skipped("what looks like tests, dependencies or build output", foreign)
	skipped("symbolic links", links)
	return tree, diagnostics, err
}

// isForeign tells whether a folder holds other code than the service's own.
func isForeign(fsys fs.FS, folder string) bool {
	name, parent := path.Base(folder), path.Dir(folder)
	holds := func(folder, file string) bool {
		_, err := fs.Lstat(fsys, path.Join(folder, file))
		return err == nil
	}
	switch {
	case strings.Contains("/"+folder, "/main/java/"), strings.Contains("/"+folder, "/main/kotlin/"):
		return false // The name is that of a package.
	case slices.Contains(foreignFolders, name), holds(folder, "pyvenv.cfg"):
		return true
	case path.Base(parent) == "src" && (name == "it" || strings.HasPrefix(name, "test") || strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "-test")):
		return holds(folder, "java") || holds(folder, "kotlin")
	}
	return slices.Contains(projectFolders, name) && (parent == "." || slices.ContainsFunc(manifests, func(file string) bool { return holds(parent, file) }))
}

// partOfProject gives a note where a folder has no build file, since a prefix may then be set out of
// sight. Python needs none, so there it takes a package or an unresolved route.
func partOfProject(folder string, tree routes.Tree, found routes.Found) []parse.Diagnostic {
	isWhole := slices.ContainsFunc(tree.Files, func(file string) bool {
		return slices.Contains(manifests, path.Base(file)) || springSettings.MatchString(path.Base(file))
	})
	_, isPackage := slices.BinarySearch(tree.Files, "__init__.py")
	matters := slices.ContainsFunc(found.Problems, func(p routes.Problem) bool { return !p.Unreadable }) ||
		slices.ContainsFunc(found.Routes, func(r routes.Route) bool { return path.Ext(r.File) != ".py" || isPackage })
	if isWhole || !matters {
		return nil
	}
	return []parse.Diagnostic{{
		Position: parse.Position{File: folder}, Severity: parse.SeverityNote, Code: "part-of-project",
		Message: "the folder has no build file, and the code and settings above it are not read",
		Hint:    "if it is a part of a project, name the project's folder",
	}}
}

// listedFiles is a folder of a tree that opens only the tree's files, and so no link.
type listedFiles struct {
	tree   routes.Tree
	folder string
}

func (l listedFiles) Open(name string) (fs.File, error) {
	full := path.Join(l.folder, name)
	if _, listed := slices.BinarySearch(l.tree.Files, full); !listed || !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return l.tree.FS.Open(full)
}
