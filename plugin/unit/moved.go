package unit

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

// shelf is what people own in one folder of unit tests, in one language.
type shelf struct {
	folder string
	// files are by name.
	files   map[string][]byte
	written []*adapter
	// owner is nil for a folder that no document of this run has.
	owner *suite
}

// readShelves passes over what it cannot read: the run on that folder's own document reports it.
func readShelves(input plugin.Input, language codegen.Language, suites []*suite) []*shelf {
	if input.Folder == nil {
		return nil
	}
	var shelves []*shelf
	folders, _ := fs.ReadDir(input.Folder, typeName)
	for _, folder := range folders {
		one := &shelf{folder: path.Join(typeName, folder.Name()), files: map[string][]byte{}}
		entries, _ := fs.ReadDir(input.Folder, one.folder)
		for _, entry := range entries {
			if !entry.Type().IsRegular() || !isOwned(language, entry.Name()) {
				continue
			}
			name := path.Join(one.folder, entry.Name())
			if content, err := fs.ReadFile(input.Folder, name); err == nil {
				one.files[entry.Name()], one.written = content, append(one.written, writtenAdapters(language, name, content)...)
			}
		}
		if at := slices.IndexFunc(suites, func(s *suite) bool { return s.folder == one.folder }); at >= 0 {
			one.owner = suites[at]
		}
		shelves = append(shelves, one)
	}
	return shelves
}

// isOwned tells the source files that qagen does not regenerate.
func isOwned(language codegen.Language, name string) bool {
	if language == codegen.Python {
		return path.Ext(name) == ".py" && name != pythonTestsFile && name != "__init__.py"
	}
	return path.Ext(name) == ".go" && name != goTestsFile && name[0] != '.' && name[0] != '_'
}

func writtenAdapters(language codegen.Language, name string, content []byte) []*adapter {
	file := format.File{Path: name, Content: content}
	var adapters []*adapter
	if language == codegen.Python {
		adapters = pythonAdapters(file)
	} else if source := newGoSource(file); source.read(name, content) == nil {
		adapters = source.adapters
	}
	return slices.DeleteFunc(adapters, func(a *adapter) bool { return a.unwritten })
}

// wasWrittenFor is stricter than [pair], since another document may have a like rule for other code.
func wasWrittenFor(a *adapter, t *table) bool {
	if wording(a.title) != wording(t.requirement.Title) || !t.hasWordsOf(a.rule) {
		return false
	}
	_, fits := pair(t, a)
	return fits
}

// inherit gives a suite with no files of its own those that its document had under another
// name. That is the one folder, of no document in this run, whose adapters are mostly for its rules.
func (s *suite) inherit(shelves []*shelf) {
	if slices.ContainsFunc(shelves, func(one *shelf) bool { return one.owner == s && len(one.files) > 0 }) {
		return
	}
	best := bestOf(shelves, func(one *shelf) int {
		fitting := 0
		for _, a := range one.written {
			if slices.ContainsFunc(s.tables, func(t *table) bool { return wasWrittenFor(a, t) }) {
				fitting++
			}
		}
		if one.owner != nil || 2*fitting <= len(one.written) {
			return 0
		}
		return fitting
	})
	if len(best) != 1 {
		return
	}
	s.inherited = best[0].files
	s.report(parse.Position{File: s.document.Path}, parse.SeverityNote, "adapters-copied",
		fmt.Sprintf("%s starts with a copy of %s from %s, whose adapters were written for the same rules", s.folder, some(slices.Sorted(maps.Keys(s.inherited))), best[0].folder),
		fmt.Sprintf("if the document was renamed, move any data files and delete %s; if it is another document, point the copies at its code", best[0].folder))
}

// editable gives one of the suite's own files, with what it inherits in place of the first content.
func (s *suite) editable(input plugin.Input, name string, first []byte) (format.File, error) {
	if content, found := s.inherited[name]; found {
		first = content
	}
	return input.Editable(s.path(name), first)
}

// withInherited adds the inherited files that a list lacks.
func (s *suite) withInherited(files []format.File) []format.File {
	for _, name := range slices.Sorted(maps.Keys(s.inherited)) {
		if !slices.ContainsFunc(files, func(file format.File) bool { return file.Path == s.path(name) }) {
			files = append(files, format.File{Path: s.path(name), Content: s.inherited[name], Editable: true})
		}
	}
	return files
}

// noteStranded names the adapters in other folders that were written for tests that skip here.
func (s *suite) noteStranded(shelves []*shelf) {
	var moves []string
	severity := parse.SeverityNote
	for _, t := range s.tested() {
		for _, one := range shelves {
			if !t.adapter.unwritten || one.owner == s {
				continue
			}
			at := slices.IndexFunc(one.written, func(a *adapter) bool {
				return wasWrittenFor(a, t) && (one.owner == nil || !slices.ContainsFunc(one.owner.tables, func(own *table) bool { return wasWrittenFor(a, own) }))
			})
			if at < 0 {
				continue
			}
			if moves = append(moves, fmt.Sprintf("%s in %s for %s", one.written[at].name, one.written[at].file, t.criterion.ID)); t.adapter.fresh {
				severity = parse.SeverityWarning
			}
		}
	}
	if len(moves) > 0 {
		s.report(parse.Position{File: s.document.Path}, severity, "adapter-elsewhere",
			fmt.Sprintf("tests in %s are skipped whose adapters are written in another folder: %s", s.folder, some(moves)),
			"if those rules have moved, move each adapter's code into the unwritten one in "+s.folder)
	}
}
