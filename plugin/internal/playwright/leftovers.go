package playwright

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/parse"
)

// takeovers tells of each page that passes to a new title or document, since that is a judgement.
func (l *library) takeovers(specs []*spec) []parse.Diagnostic {
	var notes []parse.Diagnostic
	for _, s := range specs {
		e := s.earlier
		if e == nil || e.Page != s.home || l.pages[s.home] == nil || e.roster == s.roster && strings.EqualFold(e.Title, s.entry.Title) {
			continue
		}
		before := fmt.Sprintf("%s %q", e.Requirement, e.Title)
		if e.roster != s.roster {
			before += " in " + l.shown(path.Dir(e.roster.path))
		}
		notes = append(notes, l.note(s.home, "kept-page-object",
			fmt.Sprintf("%s %q keeps this page object, which was that of %s", s.entry.Requirement, s.entry.Title, before),
			"you may move it to "+l.shown(s.usualHome)+" and generate again; if it is another requirement's, delete it"))
	}
	return notes
}

// oldSpecs names the generated files of a document that has been renamed or deleted. They
// still run, and a page object among them may be in use.
func (l *library) oldSpecs() []parse.Diagnostic {
	var notes []parse.Diagnostic
	for _, r := range l.sortedRosters() {
		if !r.vanished {
			continue
		}
		folder := path.Dir(r.path)
		found, err := fs.ReadDir(l.input.Folder, folder)
		if err != nil {
			continue // The walk has just read it.
		}
		var names []string
		for _, file := range found {
			if isSpec, _ := path.Match(l.specPattern(), file.Name()); isSpec || file.Name() == l.rosterName() {
				names = append(names, file.Name())
			}
		}
		hint := "delete them, or they run beside the new ones"
		for file := range l.owners {
			if documentOf(file) == documentOf(r.path) && l.pages[file] != nil {
				hint = "delete them, or they run beside the new ones; keep " + l.shown(path.Join(folder, pagesFolder)) + ", which the new ones use"
			}
		}
		notes = append(notes, l.note(folder, "old-specs", "these files are left over from a document that has gone: "+strings.Join(names, ", "), hint))
	}
	return notes
}

// unusedMethods names the written methods that no step calls, on the pages whose callers are all in this run.
func (l *library) unusedMethods(bound []*spec) []parse.Diagnostic {
	type named struct {
		*class
		name string
	}
	seen := map[named]bool{}
	for _, s := range bound {
		for _, step := range s.steps {
			m := l.find(s, step)
			seen[named{m.class, m.name}] = true
		}
	}
	var notes []parse.Diagnostic
	isKnown := l.knowsCallers()
	for _, p := range l.sortedPages() {
		var names []string
		for _, c := range p.classes {
			for _, m := range c.methods {
				if key := (named{c, m.name}); !m.unwritten && !seen[key] {
					names, seen[key] = append(names, m.name), true
				}
			}
		}
		if len(names) > 0 && p.fault == nil && isKnown(p.Path) {
			notes = append(notes, l.note(p.Path, "unused-methods", "no step calls these written methods: "+strings.Join(names, ", "),
				"delete them, or move each to the page object of the requirement that needs it, under that step's comment"))
		}
	}
	return notes
}

// knowsCallers gives a test for the pages that nothing outside this run can call: no other
// document, no spec that was held back, and no case that a cap or a filter left out.
func (l *library) knowsCallers() func(file string) bool {
	folders, foreign, isWhole := map[string]bool{}, map[string]bool{}, true
	for _, r := range l.rosters {
		folders[documentOf(r.path)] = r.inRun || r.vanished
	}
	for file, s := range l.owners {
		if isWhole = isWhole && !s.partial; l.rosters[path.Join(root, documentOf(file), l.rosterName())] == nil {
			folders[documentOf(file)] = true
		}
	}
	for _, r := range l.rosters {
		for _, e := range slices.DeleteFunc(slices.Clone(r.entries), (*entry).isOpen) {
			foreign[e.Page], isWhole = true, false
		}
	}
	return func(file string) bool {
		if isShared(file) {
			return isWhole
		}
		if s := l.owners[file]; s != nil {
			return !s.partial
		}
		return folders[documentOf(file)] && !foreign[file]
	}
}

func (l *library) note(file, code, message, hint string) parse.Diagnostic {
	return parse.Diagnostic{Position: parse.Position{File: l.shown(file)}, Severity: parse.SeverityNote, Code: code, Message: message, Hint: hint}
}
