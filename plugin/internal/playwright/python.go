package playwright

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

const (
	py = codegen.Python
	// pythonWidth is the default of black and ruff.
	pythonWidth   = 88
	literalImport = "from typing import Literal\n"
)

// ownMarks are the tags that support.py registers as marks. Any other is an argument of the mark "tag".
var ownMarks = []string{"functional", "negative", "boundary", "edge_case", "assumed", "suggested"}

type python struct{}

func (python) language() codegen.Language { return py }

func (python) paths(document, requirement string) (spec, page string) {
	// A module's name is ASCII, as PEP 8 asks. Folder makes one that can also be imported.
	folder, stem := path.Join(root, py.Folder(document)), py.Folder(requirement)
	return path.Join(folder, "test_"+stem+".py"), path.Join(folder, pagesFolder, stem+"_page.py")
}

func (python) specPattern() string { return "test_*.py" }

func (python) setup() (fixed, editable []string) {
	return []string{"support.py"}, []string{"conftest.py"}
}

func (python) packageFiles(file string) []string {
	var files []string
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		files = append(files, folder+"/__init__.py")
	}
	return files
}

func (python) newPage(name, title string) string {
	return "from playwright.sync_api import expect  # noqa: F401, RUF100\n\nfrom ...support import PageObject\n\n\n" +
		pageComment(py, title) + "class " + name + "(PageObject):\n    \"\"\"Each method reaches the browser through self.page.\"\"\"\n"
}

func pythonType(s slot) string {
	if s.choices != nil {
		return "Literal[" + quoteAll(py, s.choices, ", ") + "]"
	}
	return cmp.Or(map[slotKind]string{intSlot: "int", numberSlot: "float"}[s.kind], "str")
}

// bracketed gives a line with a list in it, or, where that is too long, one line for each item.
func bracketed(depth int, opening string, items []string, closing string) string {
	if short := opening + strings.Join(items, ", ") + closing; 4*depth+len(short) <= pythonWidth && !strings.Contains(short, "\n") || len(items) == 0 {
		return short + "\n"
	}
	return opening + "\n" + nested(strings.Join(items, ",\n")+",\n") + closing + "\n"
}

func (python) writeMethod(m stub, body string) string {
	params := append([]string{"self"}, m.signature(pythonType, "str", "list[list[str]]")...)
	return m.comment + "\n" + bracketed(1, "def "+m.name+"(", params, ") -> None:") + nested(body)
}

func (python) expectImport() string { return "from playwright.sync_api import expect\n" }

func (d python) addMethods(source []byte, to *class, methods []stub) []insertion {
	var text strings.Builder
	if source[to.end-1] != '\n' {
		text.WriteString("\n")
	}
	hasChoice := false
	for _, m := range methods {
		text.WriteString("\n" + d.writeMethod(m, "self.unwritten()  # "+codegen.Unwritten+"\n"))
		hasChoice = hasChoice || slices.ContainsFunc(m.slots, func(s slot) bool { return s.choices != nil })
	}
	var insertions []insertion
	if hasChoice {
		insertions = importLiteral(source)
	}
	return append(insertions, insertion{at: to.end, text: indented(nested(text.String()), to.indent)})
}

func (d python) writeSpec(s *spec) string {
	taken := slices.Clone(runnerNames)
	var blocks []string
	for _, f := range s.fixtures {
		taken = append(taken, f.name)
		blocks = append(blocks, "@pytest.fixture\n"+bracketed(0, "def "+f.name+"(", []string{"page: Page"}, ") -> "+f.alias+":")+"\treturn "+f.alias+"(page)\n")
	}
	names, hasChoice := py.Names(taken...), false
	for _, part := range s.sections {
		for i, t := range part.tests {
			columns, lines := s.tabulate(t, py)
			block := d.writeTest(t, names.New(codegen.Snake, "test "+t.name), columns, lines)
			if i == 0 && part.name != "" {
				block = py.Comment("Rule: "+part.name) + "\n" + block
			}
			blocks = append(blocks, block)
			hasChoice = hasChoice || slices.ContainsFunc(columns, func(c column) bool { return c.slot.choices != nil })
		}
	}
	text := s.header(py) + "\n"
	if hasChoice {
		text += literalImport + "\n"
	}
	text += "import pytest\n"
	if len(s.fixtures) > 0 {
		text += "from playwright.sync_api import Page\n\n" + pythonImports(s)
	}
	if len(s.feature.Tags) > 0 {
		text += "\n" + bracketed(0, "pytestmark = [", marks(s.feature.Tags), "]")
	}
	return indented(text+"\n\n"+strings.Join(blocks, "\n\n"), "    ")
}

var digitRun = lazy.Regexp(`\d+`)

// pythonImports gives them in isort's order: the furthest first, and numbers by their value.
func pythonImports(s *spec) string {
	modules := map[string][]string{"..support": {"step"}}
	order := []string{"..support"}
	for _, f := range s.fixtures {
		up, down := relative(s.path, strings.TrimSuffix(f.class.page.Path, ".py"))
		module := strings.Repeat(".", up+1) + strings.Join(down, ".")
		if modules[module] == nil {
			order = append(order, module)
		}
		modules[module] = append(modules[module], f.imported())
	}
	padded := func(module string) string {
		return digitRun.ReplaceAllStringFunc(module, func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	slices.SortFunc(order, func(a, b string) int { return strings.Compare(padded(a), padded(b)) })
	var text strings.Builder
	for _, module := range order {
		names := slices.Sorted(slices.Values(modules[module]))
		if short := "from " + module + " import " + strings.Join(names, ", "); len(short) <= pythonWidth {
			text.WriteString(short + "\n")
		} else {
			text.WriteString(bracketed(0, "from "+module+" import (", names, ")"))
		}
	}
	return text.String()
}

func marks(tags []string) []string {
	var all []string
	for _, tag := range tags {
		if slices.Contains(ownMarks, tag) {
			all = append(all, "pytest.mark."+tag)
		} else {
			all = append(all, "pytest.mark.tag(name="+py.Quote(tag)+")")
		}
	}
	return all
}

func (python) writeTest(t *test, name string, columns []column, lines []line) string {
	text := ""
	if t.criterion != "" {
		text = "@pytest.mark.criterion(id=" + py.Quote(t.criterion) + ")\n"
	}
	for _, mark := range marks(t.tags) {
		text += "@" + mark + "\n"
	}
	if !t.checks() {
		text += "@pytest.mark.skip(reason=" + py.Quote(noCheck) + ")\n"
	}
	var params []string
	for _, f := range t.fixtures() {
		params = append(params, f.name+": "+f.alias)
	}
	var body strings.Builder
	if len(t.rows) > 1 {
		if len(columns) == 0 { // Only the titles differ.
			columns = []column{{name: "title"}}
			for _, r := range t.rows {
				columns[0].cells = append(columns[0].cells, py.Quote(r.title))
			}
		}
		text += parametrize(t.rows, columns)
	}
	for _, c := range columns {
		params = append(params, c.name+": "+pythonType(c.narrowed()))
	}
	for _, l := range lines {
		body.WriteString("with step(" + fString(l) + "):\n" + nested(bracketed(2, l.callee+"(", l.arguments, ")")))
	}
	return text + bracketed(0, "def "+name+"(", params, ") -> None:") + nested(cmp.Or(body.String(), "pass\n"))
}

// narrowed keeps the choices that the rows have, since a second method that gets them may know no others.
func (c column) narrowed() slot {
	c.slot.choices = slices.DeleteFunc(slices.Clone(c.slot.choices), func(choice string) bool { return !slices.Contains(c.cells, py.Quote(choice)) })
	return c.slot
}

func parametrize(rows []row, columns []column) string {
	var names []string
	for _, c := range columns {
		names = append(names, c.name)
	}
	var cases strings.Builder
	for i, r := range rows {
		var cells []string
		for _, c := range columns {
			cells = append(cells, c.cells[i])
		}
		cases.WriteString(bracketed(2, "pytest.param(", append(cells, "id="+py.Quote(r.title)), "),"))
	}
	list := quoteAll(py, names, ", ")
	if len(names) > 1 {
		list = "(" + list + ")"
	}
	return "@pytest.mark.parametrize(\n\t" + list + ",\n\t[\n" + nested(nested(cases.String())) + "\t],\n)\n"
}

var doubledBraces = strings.NewReplacer("{", "{{", "}", "}}")

// fString gives the literal of a step's title.
func fString(l line) string {
	if len(l.variables) == 0 {
		return py.Quote(l.texts[0])
	}
	text := doubledBraces.Replace(l.texts[0])
	for i, variable := range l.variables {
		text += "{" + variable + "}" + doubledBraces.Replace(l.texts[i+1])
	}
	return "f" + py.Quote(text)
}

// isImportable tells whether each part of a file's path is an identifier.
func isImportable(file string) bool {
	return !slices.ContainsFunc(strings.Split(strings.TrimSuffix(file, ".py"), "/"), func(part string) bool {
		return part == "" || identifier.FindString(part) != part || unicode.IsDigit(rune(part[0]))
	})
}
