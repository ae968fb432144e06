package playwright

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

// pagesFolder is the name of each folder that holds page objects.
const pagesFolder = "pages"

// library holds the page objects of all documents in the output folder.
type library struct {
	dialect
	input plugin.Input
	pages map[string]*page
	// rosters are by their paths, and owners by those of their pages.
	rosters map[string]*roster
	owners  map[string]*spec
}

// page is one file.
type page struct {
	format.File
	// heading is the title in its opening comment, if that is still there.
	heading string
	classes []*class
	// methods are by their patterns' openings.
	methods map[string][]*method
	// fault is set where the file was not understood. Its methods then have only their patterns.
	fault *parse.Diagnostic
}

type class struct {
	name    string
	page    *page
	methods []*method
	// end is the offset at which a method can be added, and indent is what starts its lines.
	end    int
	indent string
}

// method is one pattern with the name below it. A method with two patterns counts twice.
type method struct {
	*pattern
	name  string
	class *class
	// params are the names that the method has now, as far as they could be read.
	params    []string
	unwritten bool
	// place is where it stands in its file.
	place place
}

// place has offsets that start or end a line.
type place struct {
	// start is that of the line above the method, and end is that after its last line.
	start, end int
	// stub is the line that stands in for the body. It is empty unless the body holds nothing else.
	stub [2]int
}

type stepKey struct {
	role
	text string
}

func keyOf(step scenario.Step) stepKey { return stepKey{roleOf(step), step.Text} }

func openLibrary(d dialect, input plugin.Input) (*library, error) {
	l := &library{dialect: d, input: input, pages: map[string]*page{}, rosters: map[string]*roster{}, owners: map[string]*spec{}}
	if input.Folder == nil {
		return l, nil
	}
	_, sample := d.paths("a", "a")
	return l, fs.WalkDir(input.Folder, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains(toolFolders, entry.Name())):
			return fs.SkipDir
		case !entry.IsDir() && name == path.Join(root, documentOf(name), l.rosterName()):
			return l.readRoster(name)
		case entry.IsDir() || entry.Name()[0] == '.' || path.Ext(name) != path.Ext(sample) || !isAmongPages(name):
			return nil
		}
		file, err := input.Editable(name, nil)
		if err == nil && file.Base != nil {
			l.read(file)
		}
		return err
	})
}

// toolFolders are filled, and some of them emptied, by npm, Python and Playwright.
var toolFolders = []string{"node_modules", "venv", "test-results", "playwright-report", "blob-report"}

// isAmongPages passes over the specs of a document that is itself called "pages".
func isAmongPages(file string) bool {
	return slices.Contains(strings.Split(file, "/")[2:], pagesFolder)
}

const headingStart = "The steps of: "

var headingLine = lazy.Regexp(`(?m)^[ \t/*#]+` + headingStart + `(.*?)[ \t\r]*$`)

func (l *library) read(file format.File) *page {
	p := &page{File: file, methods: map[string][]*method{}}
	if found := headingLine.FindSubmatch(file.Content); found != nil {
		p.heading = strings.ToValidUTF8(string(found[1]), "\uFFFD")
	}
	if p.classes, p.fault = l.readPage(file.Path, file.Content); p.fault != nil {
		salvaged := &class{}
		for line := range strings.Lines(string(file.Content)) {
			if found, err := readPattern(line); found != nil && err == nil {
				salvaged.methods = append(salvaged.methods, &method{pattern: found})
			}
		}
		p.classes = []*class{salvaged}
	}
	for _, c := range p.classes {
		c.page = p
		for _, m := range c.methods {
			opening := m.opening()
			m.class, p.methods[opening] = c, append(p.methods[opening], m)
		}
	}
	l.pages[file.Path] = p
	return p
}

func (l *library) sortedPages() []*page {
	return slices.SortedFunc(maps.Values(l.pages), func(a, b *page) int { return strings.Compare(a.Path, b.Path) })
}

// fitting gives all methods whose patterns match a step, those with the longest opening first.
func (p *page) fitting(step scenario.Step) []*method {
	var found []*method
	text := withoutFigures(textOf(step))
	for end := len(text); end >= 0; end-- {
		for _, m := range p.methods[text[:end]] {
			if _, fits := m.arguments(step); fits {
				found = append(found, m)
			}
		}
	}
	return found
}

// find gives the method for a step of a spec, or nil. Where several fit, it takes one that is
// written, then the requirement's own, then the narrowest, then the nearest.
func (l *library) find(s *spec, step scenario.Step) *method {
	var fitting []*method
	for _, file := range s.reach {
		if p := l.pages[file]; p != nil {
			fitting = append(fitting, p.fitting(step)...)
		}
	}
	if len(fitting) == 0 {
		return nil
	}
	return slices.MinFunc(fitting, func(a, b *method) int {
		here, there := a.class.page.Path, b.class.page.Path
		return cmp.Or(
			prefer(!a.unwritten, !b.unwritten), prefer(!isShared(here), !isShared(there)), cmp.Compare(a.breadth(), b.breadth()),
			prefer(documentOf(here) == documentOf(s.home), documentOf(there) == documentOf(s.home)),
		)
	})
}

func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// holdBack takes out the specs that depend on a file which was not understood. To go on with
// them would define that file's steps a second time. It also drops those that have no case.
func (l *library) holdBack(specs []*spec) (rest []*spec, warnings []parse.Diagnostic) {
	held := map[*page][]string{}
	for _, s := range specs {
		if !s.hasCases {
			continue
		}
		needed := []*page{l.pages[s.home]}
		for _, step := range s.steps {
			if m := l.find(s, step); m != nil {
				needed = append(needed, m.class.page)
			}
		}
		if at := slices.IndexFunc(needed, func(p *page) bool { return p != nil && p.fault != nil }); at >= 0 {
			held[needed[at]], s.partial = append(held[needed[at]], s.feature.Requirement), true
		} else {
			rest = append(rest, s)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.pages)) {
		if p := l.pages[name]; held[p] != nil {
			warning := *p.fault
			warning.Position.File, warning.Severity, warning.Code = l.shown(name), parse.SeverityWarning, "unreadable-page-object"
			warning.Message = fmt.Sprintf("this page object was left alone, and so were the tests of %s: %s", strings.Join(held[p], ", "), warning.Message)
			warning.Hint = "mend the file and generate again"
			warnings = append(warnings, warning)
		}
	}
	return rest, warnings
}

func (l *library) shown(file string) string {
	return filepath.Join(l.input.Dir, filepath.FromSlash(file))
}

// usedBy gives the files that some bound specs import.
func (l *library) usedBy(specs []*spec) []format.File {
	var files []format.File
	listed := map[*page]bool{}
	for _, s := range specs {
		for _, f := range s.fixtures {
			if p := f.class.page; !listed[p] {
				files, listed[p] = append(files, p.File), true
			}
		}
	}
	return files
}
