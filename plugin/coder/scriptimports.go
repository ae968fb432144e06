package coder

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

// pythonStandard are the standard modules that a body may use.
var pythonStandard = strings.Fields(`base64 collections collections.abc copy dataclasses datetime decimal enum fractions functools http itertools
	json math os re string time types typing urllib.parse uuid zoneinfo`)

var (
	scriptTestTools = lazy.Regexp(`^(pytest|playwright\.sync_api|httpx|@playwright/test)$`)
	moduleForms     = map[codegen.Language]*lazy.Pattern{
		codegen.Python:     lazy.Regexp(`^(\.*\w+(\.\w+)*|\.+)$`),
		codegen.TypeScript: lazy.Regexp(`^[\w@.][\w@./:-]*$`),
	}
	// importLines match a whole import, with its module as the first group that is set.
	importLines = map[codegen.Language]*lazy.Pattern{
		codegen.Python:     lazy.Regexp(`(?m)^(?:from ([\w.]+) import (?:\([^)]*\))?|import ([\w.]+)).*\n`),
		codegen.TypeScript: lazy.Regexp(`(?m)^import\b[^'"]*['"]([^'"\n]+)['"].*\n`),
	}
)

// addScriptImport adds the names that the code uses and the file lacks.
func (e *edit) addScriptImport(wanted importReply, used map[string]bool) error {
	if !moduleForms[e.language].MatchString(wanted.Module) || !e.knowsModule(wanted.Module) {
		return unknownModule(wanted.Module)
	}
	file := e.body.Position.File
	text := e.files[file]
	imports := strings.Join(importLines[e.language].FindAllString(text, -1), "")
	isMissing := func(name string) bool {
		bound := `(?m)(import|as|[{(,])\s*(type )?` + name + `\s*([,)}#]|from|$)|^(export )?(async )?(def|class|function|const|let) ` + name + `\b|^` + name + `\s*[=:]`
		return identifier.MatchString(name) && used[name] && !regexp.MustCompile(bound).MatchString(imports+strings.Join(topLines.FindAllString(text, -1), "\n"))
	}
	names := slices.Compact(slices.Sorted(slices.Values(wanted.Names)))
	names = slices.DeleteFunc(names, func(name string) bool { return !isMissing(name) })
	var line string
	switch first, _, _ := strings.Cut(wanted.Module, "."); {
	case len(names) > 0 && e.language == codegen.Python:
		line = fmt.Sprintf("from %s import %s\n", wanted.Module, strings.Join(names, ", "))
	case len(names) > 0:
		line = fmt.Sprintf("import { %s } from '%s';\n", strings.Join(names, ", "), wanted.Module)
	case len(wanted.Names) == 0 && e.language == codegen.Python && isMissing(first) && !strings.Contains("\n"+imports, "\nimport "+wanted.Module+"\n"):
		line = "import " + wanted.Module + "\n"
	default:
		return nil
	}
	e.files[file] = e.insertImport(text, line)
	return nil
}

var (
	topLines = lazy.Regexp(`(?m)^(export |async |def |class |function |const |let |\w+\s*[=:])[\w ]*[=:]?`)
	// preamble is what stays above a file's first import.
	preamble = lazy.Regexp(`^\x{FEFF}?((#|//).*\n|"""(?s:.*?)"""\n|\n)*\n|^\x{FEFF}?`)
)

// insertImport keeps Python's imports in their usual groups and order.
func (e *edit) insertImport(text, line string) string {
	places := importLines[e.language].FindAllStringIndex(text, -1)
	if len(places) == 0 {
		at := len(preamble.FindString(text))
		return text[:at] + line + map[bool]string{true: "\n\n", false: "\n"}[e.language == codegen.Python] + text[at:]
	}
	at, key := places[len(places)-1][1], e.importOrder(line)
	before, after := places[len(places)-1], []int(nil)
	if i := slices.IndexFunc(places, func(p []int) bool { return e.importOrder(text[p[0]:p[1]]) > key }); i >= 0 {
		if at, before, after = places[i][0], nil, places[i]; i > 0 {
			before = places[i-1]
		}
	}
	sharesGroup := func(place []int) bool {
		return place != nil && (e.language != codegen.Python || e.importOrder(text[place[0]:place[1]])[0] == key[0])
	}
	switch {
	case sharesGroup(before):
		at = before[1]
	case sharesGroup(after):
	case after != nil:
		line += "\n"
	default:
		line = "\n" + line
	}
	return text[:at] + line + text[at:]
}

// importOrder gives a key whose first byte is the group.
func (e *edit) importOrder(line string) string {
	match := importLines[e.language].FindStringSubmatch(line)
	module, group := cmp.Or(match[1:]...), "3"
	switch {
	case module == "__future__":
		group = "0"
	case slices.Contains(pythonStandard, module):
		group = "1"
	case scriptTestTools.MatchString(module):
		group = "2"
	case module[0] == '.':
		group = "4"
	}
	return group + map[bool]string{true: "a", false: "b"}[strings.HasPrefix(line, "import")] + module
}

// knowsModule tells whether a module is standard, is in use, or is a file of the tests or of the application.
func (e *edit) knowsModule(module string) bool {
	name, isRelative := strings.TrimSuffix(module, ".js"), module[0] == '.'
	if e.language == codegen.Python {
		rest := strings.TrimLeft(module, ".")
		name = strings.Repeat("../", max(len(module)-len(rest)-1, 0)) + strings.ReplaceAll(rest, ".", "/")
	}
	var files []string
	for _, file := range slices.Sorted(maps.Keys(e.draft.files)) {
		files = append(files, absolute(filepath.Join(e.input.Dir, file)))
		for _, match := range importLines[e.language].FindAllStringSubmatch(e.draft.files[file], -1) {
			if !isRelative && cmp.Or(match[1:]...) == module {
				return true
			}
		}
	}
	for _, file := range e.application.files {
		files = append(files, absolute(file.Path))
	}
	if isRelative {
		name = strings.TrimPrefix(path.Join(path.Dir(absolute(filepath.Join(e.input.Dir, e.body.Position.File))), name), "/")
	}
	return scriptTestTools.MatchString(module) || e.language == codegen.Python && slices.Contains(pythonStandard, module) ||
		(isRelative || e.language == codegen.Python) && slices.ContainsFunc(files, func(file string) bool {
			stem := "/" + strings.TrimSuffix(file, path.Ext(file))
			return strings.HasSuffix(stem, "/"+name) || strings.HasSuffix(path.Dir(stem), "/"+name)
		})
}
