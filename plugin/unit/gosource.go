package unit

import (
	"errors"
	"fmt"
	"go/ast"
	gofmt "go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

const firstGoAdapters = `// Adapters between the tables in rules_test.go and your code.
//
// This file is yours: qagen only adds what is missing. Keep the lines that start
// with "qagen:" above each adapter, since they tie it to its rule.

package %s

import (
	"testing"
)
`

// goSource is what people own in a suite's package, and what this run adds to it.
type goSource struct {
	file        format.File
	packageName string
	adapters    []*adapter
	// declared has the package's own names, and names gives out new ones.
	declared map[string]*declaration
	names    *codegen.Names
	// imports has the names of the adapter file's imports, by path.
	imports map[string][]string

	additions    []string
	replacements []replacement
	newImports   []goImport
}

type declaration struct {
	doc string
	// code and parameters are those of a function.
	code       string
	parameters []string
	// line is the unwritten one, where that is all of a function's body in the adapter file.
	line *replacement
}

type replacement struct {
	start, end int
	text       string
}

func newGoSource(file format.File) *goSource {
	return &goSource{file: file, declared: map[string]*declaration{}, imports: map[string][]string{}}
}

func readGoSource(input plugin.Input, s *suite) (*goSource, error) {
	file, err := s.editable(input, goAdaptersFile, fmt.Appendf(nil, firstGoAdapters, path.Base(s.folder)+"_test"))
	if err != nil {
		return nil, fmt.Errorf("read the adapters: %w", err)
	}
	source := newGoSource(file)
	if err := source.read(source.file.Path, source.file.Content); err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	if input.Folder != nil {
		if entries, err = fs.ReadDir(input.Folder, s.folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("read the adapters: %w", err)
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || !isOwned(codegen.Go, name) || name == goAdaptersFile {
			continue
		}
		content, err := fs.ReadFile(input.Folder, s.path(name))
		if err == nil {
			err = source.read(s.path(name), content)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, other := range s.withInherited([]format.File{file})[1:] {
		if err := source.read(other.Path, other.Content); err != nil {
			return nil, err
		}
	}
	source.names = codegen.Go.Names(source.taken()...)
	return source, nil
}

// taken lists the names that nothing new in the adapter file may have.
func (g *goSource) taken() []string {
	names := slices.AppendSeq(slices.Clone(goTaken), maps.Keys(g.declared))
	for _, imported := range g.imports {
		names = append(names, imported...)
	}
	return names
}

func (g *goSource) read(name string, content []byte) error {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, name, content, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("the adapters must be valid Go, or qagen cannot tell which are missing: %w", err)
	}
	if name == g.file.Path {
		g.packageName = tree.Name.Name
		for _, spec := range tree.Imports {
			imported := importOf(spec)
			g.imports[imported.path] = append(g.imports[imported.path], imported.name)
		}
	} else if tree.Name.Name != g.packageName {
		return nil
	}
	for _, node := range tree.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil && node.Body != nil {
				g.readFunction(name, node, content, files.File(node.Pos()))
			}
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					g.declared[spec.Name.Name] = &declaration{doc: node.Doc.Text()}
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						g.declared[name.Name] = &declaration{}
					}
				}
			}
		}
	}
	return nil
}

var unwrittenBody = lazy.Regexp(`^[ \t]*\r?\n([ \t]*return unwritten\[\w+\]\(t, "[^"\n]*"\)(?:, (?:0|""|false))* +// ` + codegen.Unwritten + `\r?\n)\s*$`)

func (g *goSource) readFunction(name string, function *ast.FuncDecl, content []byte, file *token.File) {
	start := file.Offset(function.Body.Lbrace) + 1
	d := &declaration{code: string(content[start:file.Offset(function.Body.Rbrace)])}
	g.declared[function.Name.Name] = d
	for _, field := range function.Type.Params.List {
		d.parameters = append(d.parameters, each(field.Names, (*ast.Ident).String)...)
	}
	if at := unwrittenBody.FindStringSubmatchIndex(d.code); at != nil && name == g.file.Path {
		d.line = &replacement{start: start + at[2], end: start + at[3]}
	}
	if function.Doc == nil {
		return
	}
	if a := readAdapter(function.Name.Name, name, each(function.Doc.List, func(c *ast.Comment) string { return c.Text })); a != nil {
		a.unwritten = strings.Contains(d.code, codegen.Unwritten)
		g.adapters = append(g.adapters, a)
	}
}

// provide adds a table's adapter if it is new. A body, which may be nil, takes the place of the unwritten line.
func (g *goSource) provide(t *table, bound *body) error {
	if bound == nil {
		if !t.adapter.fresh {
			return nil
		}
		bound = g.newBody(nil)
		bound.helper("unwritten")
		bound.text = goUnwritten(t)
	}
	t.adapter.unwritten = strings.Contains(bound.text, codegen.Unwritten)
	if t.adapter.fresh {
		if !slices.Contains(g.imports["testing"], "testing") {
			bound.imports = append(bound.imports, goImport{path: "testing", name: "testing"})
		}
		g.additions = append(g.additions, goAdapter(t, bound.text))
	} else {
		function, err := gofmt.Source([]byte("func _() {\n" + bound.text + "}\n"))
		if err != nil {
			return fmt.Errorf("format the adapter %s: %w", t.adapter.name, err)
		}
		line := *g.declared[t.adapter.name].line
		line.text = strings.TrimSuffix(strings.TrimPrefix(string(function), "func _() {\n"), "}\n")
		g.replacements = append(g.replacements, line)
	}
	for _, imported := range bound.imports {
		if !slices.Contains(g.imports[imported.path], imported.name) {
			g.imports[imported.path], g.newImports = append(g.imports[imported.path], imported.name), append(g.newImports, imported)
		}
	}
	for _, d := range bound.declarations {
		g.declared[d.name], g.additions = &declaration{doc: d.doc}, append(g.additions, "// "+d.doc+"\n"+d.code)
	}
	return nil
}

// finish gives the adapter file, with each byte that people wrote as it was.
func (g *goSource) finish() (format.File, error) {
	file := g.file
	slices.SortFunc(g.replacements, func(a, b replacement) int { return b.start - a.start })
	for _, r := range g.replacements {
		file.Content = slices.Concat(file.Content[:r.start], []byte(inLineEndsOf(file.Content, r.text)), file.Content[r.end:])
	}
	for _, addition := range g.additions {
		formatted, err := gofmt.Source([]byte("package p\n\n" + addition))
		if err != nil {
			return format.File{}, fmt.Errorf("format %s: %w", file.Path, err)
		}
		file.Content = appended(file.Content, strings.TrimPrefix(string(formatted), "package p\n"))
	}
	for _, imported := range g.newImports {
		var err error
		if file.Content, err = withImport(file.Content, imported); err != nil {
			return format.File{}, fmt.Errorf("add an import to %s: %w", file.Path, err)
		}
	}
	return file, nil
}
