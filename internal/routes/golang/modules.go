package golang

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// find gives the package of an import path, if it lies in the tree.
func (p *program) find(importPath string) *pkg {
	for module := importPath; module != "." && module != "/"; module = path.Dir(module) {
		if folder, known := p.modules[module]; known {
			return p.byFolder[path.Join(folder, importPath[len(module):])]
		}
	}
	if p.rootPath == "" {
		return nil
	}
	// A tree with no go.mod may hold parts of several modules.
	if roots := p.rootsFor(importPath); len(roots) > 0 {
		return p.byFolder[path.Join(".", importPath[len(roots[0]):])]
	}
	return nil
}

// nameRoot gives a tree that is a part of a module the import path that most of its imports fit.
func (p *program) nameRoot() {
	votes, seen := map[string]int{}, map[string]bool{}
	for folder, pkg := range p.byFolder {
		if p.inModule(folder) {
			continue
		}
		for _, f := range pkg.files {
			for _, spec := range f.syntax.Imports {
				written, _ := strconv.Unquote(spec.Path.Value) // A malformed path names no package.
				if !seen[written] {
					seen[written] = true
					for _, root := range p.rootsFor(written) {
						votes[root]++
					}
				}
			}
		}
	}
	if len(votes) == 0 {
		return
	}
	p.rootPath = slices.MaxFunc(slices.Collect(maps.Keys(votes)), func(a, b string) int {
		return cmp.Or(cmp.Compare(votes[a], votes[b]), cmp.Compare(b, a))
	})
	if _, declared := p.modules[p.rootPath]; !declared {
		p.modules[p.rootPath] = "."
	}
}

func (p *program) inModule(folder string) bool {
	for _, root := range p.modules {
		if root == "." || strings.HasPrefix(folder+"/", root+"/") {
			return true
		}
	}
	return false
}

var standardRoots = setOf("archive compress container crypto database debug encoding go hash html image io log math mime net os path runtime sync text unicode")

// rootsFor gives the paths that the tree's root would have if the import were of one of its packages, shortest first.
func (p *program) rootsFor(importPath string) []string {
	first, tail, more := strings.Cut(importPath, "/")
	isFramework := func(importPath string) bool { return frameworkOf(majorVersion.ReplaceAllString(importPath, "")) != nil }
	// A framework's subpackage, such as its middleware, often has the name of one of the project's.
	if standardRoots[first] || isFramework(importPath) || isFramework(path.Dir(importPath)) {
		return nil
	}
	var roots []string
	for ; more; _, tail, more = strings.Cut(tail, "/") {
		if p.byFolder[tail] != nil {
			roots = append(roots, strings.TrimSuffix(importPath, "/"+tail))
		}
	}
	if top := p.byFolder["."]; top != nil && top.name == path.Base(importPath) && first != importPath {
		roots = append(roots, importPath)
	}
	return roots
}

// isBeside tells whether an import that is not in the tree seems to be of the module that the tree is a part of.
func (p *program) isBeside(importPath string) bool {
	owner := func(importPath string) string {
		host, rest, _ := strings.Cut(importPath, "/")
		if name, _, _ := strings.Cut(rest, "/"); strings.Contains(host, ".") {
			return host + "/" + name
		}
		return host
	}
	return p.rootPath != "" && owner(importPath) == owner(p.rootPath)
}
