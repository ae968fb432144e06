package node

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

// guessAlias gives the file that a name most likely stands for, where the project declares its
// aliases above the tree. An alias is nearly always named after its folder, as "@routes/users"
// is after http/routes, or stands for the whole of the source, as "@app/users" does.
func (d *dialect) guessAlias(file, name string) string {
	if script.HasHole(name) || !d.declaresAbove(file) {
		return ""
	}
	plain := strings.TrimLeft(name, "@~#$/")
	_, rest, nested := strings.Cut(plain, "/")
	switch {
	case plain == "":
		return ""
	case plain == name && nested:
		return d.fileAt(name)
	case plain == name:
		// A file that is named like a library mostly wraps it, and the library "config" reads config/default.
		if d.fileAt(path.Join(name, "default")) != "" {
			return ""
		}
		return d.fileAt(path.Join(name, "index"))
	}
	if found := d.fileAt(plain); found != "" {
		return found
	}
	// Nest names a folder's module after it.
	for _, ending := range []string{plain, path.Join(plain, path.Base(plain)+".module")} {
		if found := d.endingIn(ending); len(found) == 1 {
			return found[0]
		}
	}
	if found := d.fileAt(rest); nested && found != "" {
		return found
	}
	if found := d.endingIn(rest); len(found) == 1 {
		return found[0]
	}
	return ""
}

// declaresAbove tells whether a file's package.json, or a tsconfig.json that its own extends, is above the tree.
func (d *dialect) declaresAbove(file string) bool {
	for _, folder := range script.Upward(file) {
		extended := script.StringOr(d.Get(d.json(path.Join(folder, "tsconfig.json")), "extends"), "")
		if strings.HasPrefix(path.Join(folder, extended), "../") {
			return true
		}
		if d.IsFile(path.Join(folder, "package.json")) {
			return false
		}
	}
	return true
}

// endingIn gives the files of the modules whose paths end in these folders and this name.
func (d *dialect) endingIn(name string) []string {
	if d.byEnding == nil {
		d.byEnding = map[string][]string{}
		for _, file := range d.Tree.Files {
			for tail, more := withoutExtension(file), slices.Contains(extensions, path.Ext(file)); more; _, tail, more = strings.Cut(tail, "/") {
				d.byEnding[tail] = append(d.byEnding[tail], file)
			}
		}
	}
	return d.byEnding[withoutExtension(name)]
}

func withoutExtension(module string) string {
	if slices.Contains(extensions, path.Ext(module)) {
		module = strings.TrimSuffix(module, path.Ext(module))
	}
	return strings.TrimSuffix(module, "/index")
}
