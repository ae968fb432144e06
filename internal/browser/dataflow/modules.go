package dataflow

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// variablesOf gives what a name, a member of a module or a "require" stands for, through any imports.
func (s *Suite) variablesOf(n *syntax.Node) []*variable {
	switch {
	case n.Callee() == "require" && n.Kid(1).Is(syntax.String):
		return s.exported(n.File, n.Kid(1).Name, "default")
	case n.Is(syntax.Member) && n.Kid(0).Is(syntax.Name):
		if alias := aliasOf(s.lookUp(n.Kid(0))); alias != nil && len(s.variablesOf(n.Kid(0))) == 0 {
			module := alias.Parent.Name
			if n.File.Python {
				module += "." + n.Kid(0).Name
			}
			return s.exported(n.File, module, n.Name)
		}
	case n.Is(syntax.Name):
		v := s.lookUp(n)
		if alias := aliasOf(v); alias != nil {
			return s.exported(n.File, alias.Parent.Name, alias.Name)
		}
		if v != nil {
			return []*variable{v}
		}
		if n.File.Python && strings.Contains(n.File.Source, "import *") {
			return s.exported(n.File, "", n.Name)
		}
	}
	return nil
}

func aliasOf(v *variable) *syntax.Node {
	if v != nil && v.writes[0].Parent.Is(syntax.Alias) {
		return v.writes[0].Parent
	}
	return nil
}

// exported looks in the module, and failing that in all files, as a name may be passed on by other modules.
func (s *Suite) exported(from *syntax.File, module, name string) []*variable {
	in := func(files []*syntax.File) (found []*variable) {
		for _, f := range files {
			if v := s.scopes[f.Root][name]; v != nil && f != from && f.Python == from.Python && aliasOf(v) == nil {
				found = append(found, v)
			}
		}
		return found
	}
	if found := in(s.modules(from, module)); len(found) > 0 || name == "default" || strings.Contains(module, "playwright") {
		return found
	}
	return in(s.Files)
}

// modules gives the files that an import may name. One that is not relative is matched by its end.
func (s *Suite) modules(from *syntax.File, module string) []*syntax.File {
	relative, wanted := strings.HasPrefix(module, "."), strings.TrimSuffix(module, ".js")
	if from.Python {
		name := strings.TrimLeft(module, ".")
		wanted = strings.Repeat("../", max(0, len(module)-len(name)-1)) + strings.ReplaceAll(name, ".", "/")
	}
	if wanted = strings.TrimLeft(wanted, "@~#"); relative {
		wanted = path.Join(path.Dir(from.Path), wanted)
	}
	var found []*syntax.File
	for _, f := range s.Files {
		stem := strings.TrimSuffix(f.Path, path.Ext(f.Path))
		if f.Python == from.Python && slices.ContainsFunc(
			[]string{f.Path, stem, strings.TrimSuffix(stem, "/index"), strings.TrimSuffix(stem, "/__init__")},
			func(name string) bool {
				return name == wanted || !relative && (strings.HasSuffix("/"+name, path.Join("/", wanted)) || strings.HasSuffix(wanted, "/"+name))
			}) {
			found = append(found, f)
		}
	}
	return found
}

// Imports lists, in order, the suite's files that a file loads directly or through others.
// For Python, each conftest.py in its folder or above is among them.
func (s *Suite) Imports(name string) []string {
	seen := map[string]bool{}
	var visit func(files ...*syntax.File)
	visit = func(files ...*syntax.File) {
		for _, f := range files {
			if f != nil && !seen[f.Path] {
				seen[f.Path] = true
				visit(s.loadedBy(f)...)
			}
		}
	}
	visit(s.File(name))
	delete(seen, name)
	return slices.Sorted(maps.Keys(seen))
}

func (s *Suite) loadedBy(f *syntax.File) []*syntax.File {
	var loaded []*syntax.File
	for dir := f.Path; f.Python && dir != path.Dir(dir); {
		dir = path.Dir(dir)
		loaded = append(loaded, s.File(path.Join(dir, "conftest.py")))
	}
	for n := range f.Root.All() {
		switch {
		case n.Is(syntax.Import) && n.Name != "":
			loaded = append(loaded, s.modules(f, n.Name)...)
		case n.Is(syntax.Alias) && f.Python:
			module := strings.Fields(n.Text())[0]
			if n.Parent.Name != "" {
				module = strings.TrimSuffix(n.Parent.Name, ".") + "." + module
			}
			loaded = append(loaded, s.modules(f, module)...)
		case n.Callee() == "require" && n.Kid(1).Is(syntax.String):
			loaded = append(loaded, s.modules(f, n.Kid(1).Name)...)
		}
	}
	return loaded
}
