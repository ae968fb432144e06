package python

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

// modulePath is the path of a file's module or package, without ".py".
func modulePath(file string) string {
	if path.Base(file) == "__init__.py" {
		return path.Dir(file)
	}
	return strings.TrimSuffix(file, ".py")
}

func (d *dialect) indexModules() {
	d.byName = map[string][]string{}
	seen := map[string]bool{}
	for _, file := range d.Tree.Files {
		if path.Ext(file) != ".py" {
			continue
		}
		for at := modulePath(file); at != "." && !seen[at]; at = path.Dir(at) {
			seen[at] = true
			d.byName[path.Base(at)] = append(d.byName[path.Base(at)], at)
		}
	}
}

func (d *dialect) exists(at string) bool {
	return at == "." || slices.Contains(d.byName[path.Base(at)], at)
}

// libraries are never the project's own, though it may have a folder of that name.
var libraries = strings.Fields("fastapi flask starlette werkzeug os importlib pkgutil pathlib typing enum functools glob pydantic uuid http")

func (d *dialect) Import(file string, spec *script.Import) script.Value {
	at, found := d.resolve(file, spec.Module)
	var module script.Value = &script.Unknown{Origin: spec.Module, External: !strings.HasPrefix(spec.Module, ".")}
	if found {
		module = d.module(at)
	} else if holder := d.aboveRoot(spec.Module); holder != nil {
		module = holder
	}
	switch sub := path.Join(at, spec.Name); {
	case spec.Name == "":
		return module
	case found && at == modulePath(file) && d.exists(sub):
		// A package that imports its own submodule would otherwise find only that import.
		return d.module(sub)
	}
	return d.Get(module, spec.Name)
}

// resolve gives the path of a module that a file imports.
func (d *dialect) resolve(file, module string) (string, bool) {
	if at, found := d.search(file, module); found && !slices.Contains(d.roots, module) {
		return at, true
	}
	if at, found := d.belowRoot(module); found {
		return at, true
	}
	// A package may import itself by computed names alone, which tell nameRoot nothing.
	top, below, _ := strings.Cut(strings.ReplaceAll(module, ".", "/"), "/")
	return below, top != "" && below != "" && len(d.roots) == 0 && !slices.Contains(libraries, top) && d.IsFile("__init__.py") && d.exists(below)
}

// search finds a module. The search path is not known, so any folder may be on it: the nearest wins,
// and one that is not a package wins over one that is.
func (d *dialect) search(file, module string) (string, bool) {
	name := strings.TrimLeft(module, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(module) - len(name); dots > 0 {
		at := path.Join(path.Dir(file), strings.Repeat("../", dots-1), relative)
		return at, d.exists(at)
	}
	top, _, _ := strings.Cut(relative, "/")
	if slices.Contains(libraries, top) {
		return "", false
	}
	best, bestScore := "", -1
	for _, at := range d.byName[path.Base(relative)] {
		root, ok := strings.CutSuffix("/"+at, "/"+relative)
		if !ok || at == modulePath(file) && path.Base(file) != "__init__.py" {
			continue
		}
		above := strings.HasPrefix("/"+file, root+"/")
		inPackage := d.IsFile(root + "/__init__.py")
		if inPackage && !above {
			continue
		}
		score := script.Nearness(root+"/", "/"+file)
		for i, good := range []bool{d.IsFile(at+".py") || d.IsFile(at+"/__init__.py"), !inPackage, above} {
			if good {
				score += 100 << (2 - i)
			}
		}
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	return best, best != ""
}

func (d *dialect) module(at string) script.Value {
	if module, ok := d.modules[at]; ok {
		return module
	}
	module := &script.Object{}
	d.modules[at] = module
	module.Missing = func(name string) script.Value {
		if d.exists(path.Join(at, name)) {
			return d.module(path.Join(at, name))
		}
		return nil
	}
	module.Include(func() script.Value {
		for _, file := range []string{path.Join(at, "__init__.py"), at + ".py"} {
			if d.IsFile(file) {
				return d.Load(file)
			}
		}
		return nil
	})
	module.Set("__path__", &script.List{Items: []script.Value{script.Text("/" + at)}})
	module.Set("__name__", script.Text(strings.ReplaceAll(at, "/", ".")))
	return module
}

// importString gives what "package.module", "module.Name" or "module:Name" stands for.
func (d *dialect) importString(file, name string) script.Value {
	if script.HasHole(name) {
		return &script.Unknown{Origin: "a module with a computed name"}
	}
	name = strings.ReplaceAll(name, ":", ".")
	if at, found := d.resolve(file, name); found {
		return d.module(at)
	}
	i := strings.LastIndexByte(name, '.')
	return d.Import(file, &script.Import{Module: name[:max(i, 0)], Name: name[i+1:]})
}

// submodules is pkgutil.iter_modules and, if deep, walk_packages.
func (d *dialect) submodules(folder, prefix string, deep bool, into *script.List) {
	for _, entry := range d.Names(folder) {
		name, isModule := strings.CutSuffix(entry, ".py")
		isPackage := d.IsFile(path.Join(folder, entry, "__init__.py"))
		if isPackage || isModule && name != "__init__" {
			into.Add(&script.List{
				Items: []script.Value{&script.Unknown{}, script.Text(prefix + name), script.Bool(isPackage)},
				Names: []string{"module_finder", "name", "ispkg"},
			})
		}
		if isPackage && deep {
			d.submodules(path.Join(folder, entry), prefix+name+".", deep, into)
		}
	}
}
