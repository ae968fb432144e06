package python

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes/script"
)

// deepestRoot is the most parts that the dotted name of the tree's own folder may have.
const deepestRoot = 4

// nameRoot finds the dotted names under which the code imports the tree's own folder, as in
// "from backend.api import router" where the tree holds api. The folder's name does not tell,
// since a checkout or an image renames it. So a name counts if more of the imports under it
// fit the tree than do not, which leaves "logging.config" a library beside a config.py.
func (d *dialect) nameRoot() {
	votes, sources := map[string]int{}, map[string][]byte{}
	for _, file := range d.Tree.Files {
		if path.Ext(file) == ".py" {
			sources[file], _ = fs.ReadFile(d.Tree.FS, file) // Load reports a file that cannot be read.
		}
	}
	shown := map[string]bool{}
	for file, src := range sources {
		for _, spec := range absoluteImports(src) {
			_, found := d.search(file, spec.Module)
			parts := strings.Split(spec.Module, ".")
			for n := 1; n <= min(len(parts), deepestRoot); n++ {
				root, at := strings.Join(parts[:n], "."), path.Join(".", path.Join(parts[n:]...))
				switch {
				case found && at == ".": // It may be app.py in the package app.
				case found, !d.exists(at), at == modulePath(file) && path.Base(file) != "__init__.py":
					votes[root]--
				case at == "." && spec.Name != "" && d.exists(spec.Name):
					// Alone, "from decouple import config" beside a config.py shows nothing.
					votes[root]++
					shown[root] = shown[root] || routing.Match(sources[spec.Name+".py"]) || routing.Match(sources[spec.Name+"/__init__.py"])
				case at != "." && d.exists(path.Join(at, spec.Name)),
					defines(sources[at+".py"], spec.Name), defines(sources[path.Join(at, "__init__.py")], spec.Name):
					votes[root]++
					shown[root] = true
				case at == ".":
					votes[root]--
				}
			}
		}
	}
	for root, count := range votes {
		if count > 0 && shown[root] {
			d.roots = append(d.roots, root)
		}
	}
	slices.Sort(d.roots)
}

var routing = lazy.Regexp(`APIRouter\(|Blueprint\(|\.route\(`)

var importLine = lazy.Regexp(`(?m)^[ \t\x{FEFF}]*(?:from +(\w[\w.]*) +import[\s(]+(\w+|\*)|import +(\w[\w.]*))`)

// absoluteImports gives the first name of each import that is not of a known library.
func absoluteImports(src []byte) []script.Import {
	var all []script.Import
	for _, found := range importLine.FindAllSubmatch(src, -1) {
		module := string(found[1]) + string(found[3])
		if top, _, _ := strings.Cut(module, "."); !slices.Contains(libraries, top) {
			all = append(all, script.Import{Module: module, Name: strings.TrimPrefix(string(found[2]), "*")})
		}
	}
	return all
}

// defines tells whether a module assigns or declares a name at its top.
func defines(src []byte, name string) bool {
	for line := range strings.Lines(string(src)) {
		for _, keyword := range []string{"\uFEFF", "async ", "def ", "class "} {
			line = strings.TrimPrefix(line, keyword)
		}
		if rest, ok := strings.CutPrefix(line, name); ok && name != "" && strings.IndexAny(rest, " =:(") == 0 {
			return true
		}
	}
	return false
}

// belowRoot finds a module by one of the names of the tree's own folder.
func (d *dialect) belowRoot(module string) (string, bool) {
	for _, root := range d.roots {
		if rest, ok := strings.CutPrefix(module+".", root+"."); ok {
			if at := path.Join(".", strings.ReplaceAll(rest, ".", "/")); d.exists(at) {
				return at, true
			}
		}
	}
	return "", false
}

// aboveRoot gives a package that holds the tree, as "acme" does where the tree is "acme.shop", or nil.
func (d *dialect) aboveRoot(module string) script.Value {
	if !slices.ContainsFunc(d.roots, func(root string) bool { return strings.HasPrefix(root, module+".") }) {
		return nil
	}
	return &script.Object{Missing: func(name string) script.Value {
		if at, found := d.belowRoot(module + "." + name); found {
			return d.module(at)
		}
		return d.aboveRoot(module + "." + name)
	}}
}
