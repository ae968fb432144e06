package node

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

const maxExtends = 5

func (d *dialect) Import(file string, spec *script.Import) script.Value {
	module := d.exportsOf(file, spec.Module)
	switch spec.Name {
	case "":
		return module
	case "default":
		if o, ok := module.(*script.Object); !ok || d.Own(o, "default") == nil {
			return module
		}
	}
	return d.Get(module, spec.Name)
}

func (d *dialect) exportsOf(file, name string) script.Value {
	if found := d.resolve(file, name); found != "" {
		return d.Get(d.Own(d.Load(found), "*module"), "exports")
	}
	if script.HasHole(name) {
		return &script.Unknown{Origin: computedModule}
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "node:"), "npm:")
	if strings.HasPrefix(name, "express@") {
		name = "express"
	}
	// Code reaches into the folders of Nest's packages for the same names.
	if parts := strings.Split(name, "/"); parts[0] == "@nestjs" && len(parts) > 2 {
		name = path.Join(parts[:2]...)
	}
	return &script.Unknown{Origin: name, External: !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "/")}
}

const computedModule = "a module with a computed name"

// require is also "import", as a function and for import.meta.
func (d *dialect) require(file string) script.Value {
	require := script.Builtin(func(call script.Call) script.Value { return d.exportsOf(file, script.String(call.Arg(0))) })
	meta := &script.Object{}
	meta.Set("url", script.Text("/"+file))
	meta.Set("filename", script.Text("/"+file))
	meta.Set("dirname", script.Text(path.Dir("/"+file)))
	require.Set("meta", meta)
	return require
}

// resolve gives the file of a module, or "" for a library.
func (d *dialect) resolve(file, name string) string {
	name = strings.TrimPrefix(name, "file://")
	switch {
	case name == "" || name == "express" || strings.HasPrefix(name, "@nestjs/"):
		return ""
	case name[0] == '.':
		return d.fileAt(path.Join(path.Dir(file), name))
	case name[0] == '/':
		return d.fileAt(name)
	}
	var candidates []string
	// What these read is kept, so it must not depend on what is left of the caller's budget.
	d.Budgeted(script.Place{File: file}, func() {
		for _, folder := range script.Upward(file) {
			for _, a := range d.aliasesIn(folder) {
				candidates = append(candidates, a.apply(name)...)
			}
		}
		candidates = append(candidates, d.inWorkspace(name)...)
	})
	// Bundlers and loaders have aliases that no JSON declares, and these are the usual ones.
	if first, rest, ok := strings.Cut(name, "/"); ok && slices.Contains([]string{"@", "~", "#", "src", "@src"}, first) {
		for _, folder := range script.Upward(file) {
			candidates = append(candidates, path.Join(folder, "src", rest), path.Join(folder, rest))
		}
	}
	for _, candidate := range candidates {
		if found := d.fileAt(candidate); found != "" && found != file {
			return found
		}
	}
	if found := d.guessAlias(file, name); found != file {
		return found
	}
	return ""
}

func (d *dialect) fileAt(name string) string {
	name = script.InTree(name)
	extension := path.Ext(name)
	known := extension == ".json" || slices.Contains(extensions, extension)
	if known && d.IsFile(name) {
		return name
	}
	stems := []string{name, path.Join(name, "index")}
	if known {
		stems = append(stems, strings.TrimSuffix(name, extension))
	}
	for _, stem := range stems {
		for _, extension := range append(slices.Clip(extensions), ".json") {
			if d.IsFile(stem + extension) {
				return stem + extension
			}
		}
	}
	return ""
}

// alias maps a pattern of names, with at most one "*", to paths.
type alias struct {
	pattern string
	targets []string
}

func (a alias) apply(name string) []string {
	before, after, wild := strings.Cut(a.pattern, "*")
	rest, starts := strings.CutPrefix(name, before)
	rest, ends := strings.CutSuffix(rest, after)
	if !starts || !ends || !wild && rest != "" {
		return nil
	}
	var paths []string
	for _, target := range a.targets {
		paths = append(paths, strings.Replace(target, "*", rest, 1))
	}
	return paths
}

func (d *dialect) json(file string) script.Value {
	if !d.IsFile(file) || path.Ext(file) != ".json" {
		return nil
	}
	return d.exportsOf(file, "/"+file)
}

func (d *dialect) aliasesIn(folder string) []alias {
	if aliases, ok := d.aliases[folder]; ok {
		return aliases
	}
	var aliases []alias
	add := func(table script.Value, base, suffix string) {
		for _, pattern := range d.Keys(table) {
			a := alias{pattern: pattern + suffix}
			for _, target := range script.Flatten(d.Entry(table, pattern)) {
				a.targets = append(a.targets, path.Join(base, script.String(target)+suffix))
			}
			aliases = append(aliases, a)
		}
	}
	for _, name := range []string{"tsconfig.json", "jsconfig.json", "tsconfig.base.json"} {
		file := path.Join(folder, name)
		for i := 0; i < maxExtends && d.IsFile(file); i++ {
			options := d.Get(d.json(file), "compilerOptions")
			baseURL := d.Get(options, "baseUrl")
			base := path.Join(path.Dir(file), script.StringOr(baseURL, "."))
			if add(d.Get(options, "paths"), base, ""); script.IsText(baseURL) {
				aliases = append(aliases, alias{"*", []string{path.Join(base, "*")}})
			}
			file = path.Join(path.Dir(file), strings.TrimSuffix(script.String(d.Get(d.json(file), "extends")), ".json")+".json")
		}
	}
	manifest := d.json(path.Join(folder, "package.json"))
	add(d.Get(manifest, "imports"), folder, "")
	add(d.Get(manifest, "_moduleAliases"), folder, "*")
	slices.SortStableFunc(aliases, func(a, b alias) int { return len(b.pattern) - len(a.pattern) })
	d.aliases[folder] = aliases
	return aliases
}

// inWorkspace gives where the source of a name may be, if its package is in the tree.
func (d *dialect) inWorkspace(name string) []string {
	if d.packages == nil {
		d.packages = map[string]string{}
		for _, file := range d.Tree.Files {
			if path.Base(file) == "package.json" && path.Dir(file) != "." {
				d.packages[script.String(d.Get(d.json(file), "name"))] = path.Dir(file)
			}
		}
	}
	for owner := name; owner != "." && owner != "/"; owner = path.Dir(owner) {
		if folder, ok := d.packages[owner]; ok {
			rest := strings.TrimPrefix(name[len(owner):], "/dist")
			return []string{path.Join(folder, "src", rest), path.Join(folder, rest), path.Join(folder, "lib", rest)}
		}
	}
	return nil
}
