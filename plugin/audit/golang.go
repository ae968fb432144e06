package audit

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

// goFile reads one Go file. It knows no types, so that it needs no module.
type goFile struct {
	*source
	base int
	// imports are by the name that the file uses, and dotted are those that need none.
	imports map[string]goImport
	dotted  []goImport
}

type goImport struct {
	path   string
	offset int
}

var (
	goTestName   = lazy.Regexp(`^Test(\P{Ll}|$)`)
	goVersionTag = lazy.Regexp(`[/.]v\d+$`)
)

func readGo(s *source) {
	files := token.NewFileSet()
	g := &goFile{source: s, base: files.Base(), imports: map[string]goImport{}}
	tree, err := parser.ParseFile(files, s.Path, s.Content, parser.ParseComments)
	if faults, found := errors.AsType[scanner.ErrorList](err); found {
		s.syntaxErrorAt(faults[0].Pos.Offset, faults[0].Msg)
		return
	}
	for _, group := range tree.Comments {
		for _, c := range group.List {
			s.addComment(g.offset(c.Pos()), c.Text)
			directive := strings.Fields(c.Text)[0]
			s.addUse(use{offset: g.offset(c.Pos()), name: directive, power: map[string]power{"//go:generate": process, "//go:linkname": unsafety}[directive]})
		}
	}
	for _, spec := range tree.Imports {
		g.readImport(spec)
	}
	for _, declaration := range tree.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok && d.Body != nil {
			g.readDeclaration(d)
		}
		if d, ok := declaration.(*ast.GenDecl); !ok || d.Tok != token.IMPORT {
			ast.Inspect(declaration, g.readNode)
		}
	}
}

func (g *goFile) offset(pos token.Pos) int { return int(pos) - g.base }

func stringOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value) // A number is no text.
		return text
	case *ast.CallExpr: // As in regexp.MustCompile.
		if len(e.Args) == 1 && strings.HasSuffix(types.ExprString(e.Fun), "Compile") {
			return stringOf(e.Args[0])
		}
	}
	return ""
}

func (g *goFile) readImport(spec *ast.ImportSpec) {
	imported := goImport{stringOf(spec.Path), g.offset(spec.Pos())}
	name := path.Base(goVersionTag.ReplaceAllString(imported.path, ""))
	if spec.Name != nil {
		name = spec.Name.Name
	}
	g.imports[name], g.usesTestTool = imported, g.usesTestTool || testTool.MatchString(imported.path)
	if name == "." {
		g.dotted = append(g.dotted, imported)
	}
	if p := guarded[codegen.Go].of(imported.path); !guarded[codegen.Go].hasExceptions(imported.path) || name == "." {
		g.addUse(use{offset: imported.offset, name: imported.path, power: p, isImport: true})
	}
}

// packageOf gives the import that an expression names, unless a variable hides it.
func (g *goFile) packageOf(e ast.Expr) (goImport, bool) {
	name, ok := e.(*ast.Ident)
	if !ok || name.Obj != nil {
		return goImport{}, false
	}
	imported, found := g.imports[name.Name]
	return imported, found
}

func (g *goFile) readDeclaration(d *ast.FuncDecl) {
	f, receiver := &function{name: d.Name.Name}, ""
	if d.Recv != nil && len(d.Recv.List) == 1 {
		f.owner, _, _ = strings.Cut(strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*"), "[")
		if names := d.Recv.List[0].Names; len(names) == 1 {
			receiver = names[0].Name
		}
	}
	params := d.Type.Params.List
	takesT := len(params) == 1 && strings.HasSuffix(types.ExprString(params[0].Type), ".T")
	if strings.HasSuffix(g.Path, "_test.go") && goTestName.MatchString(f.name) && d.Type.Results == nil && (takesT || len(params) == 0 && g.isSuite(f.owner)) {
		f.role = test
	}
	g.addFunction(f, d.Type, d.Body, receiver)
}

// isSuite tells whether a type's methods may be tests, as in testify.
func (g *goFile) isSuite(name string) bool {
	_, importsSuite := g.imports["suite"]
	return name != "" && (importsSuite || strings.Contains(strings.ToLower(name), "suite"))
}

// readNode finds guarded names, step definitions, and functions that variables hold.
func (g *goFile) readNode(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ValueSpec:
		for i, value := range n.Values {
			if literal, ok := value.(*ast.FuncLit); ok && i < len(n.Names) {
				g.addFunction(&function{name: n.Names[i].Name}, literal.Type, literal.Body, "")
			}
		}
	case *ast.CallExpr:
		g.readStep(n)
		name := types.ExprString(n.Fun)
		if name == "recover" {
			g.addUse(use{offset: g.offset(n.Pos()), name: name, power: catching})
		}
		if name == "os.OpenFile" && len(n.Args) == 3 && types.ExprString(n.Args[1]) == "os.O_RDONLY" {
			g.addUse(use{offset: g.offset(n.Pos()), name: name, power: reading})
			ast.Inspect(n.Args[0], g.readNode)
			ast.Inspect(n.Args[2], g.readNode)
			return false
		}
		return name != "os.Getenv" && name != "os.LookupEnv" || len(n.Args) != 1 || !isOwnVariable(stringOf(n.Args[0]))
	case *ast.StarExpr: // To declare a pointer starts nothing.
		return types.ExprString(n.X) != "exec.Cmd"
	case *ast.SelectorExpr:
		if imported, found := g.packageOf(n.X); found {
			g.useName(n, imported, n.Sel.Name)
		} else {
			g.addUse(use{offset: g.offset(n.Sel.Pos()), name: n.Sel.Name, power: guardedMembers[codegen.Go].of(n.Sel.Name)})
			ast.Inspect(n.X, g.readNode)
		}
		return false
	case *ast.Ident:
		for _, imported := range g.dotted {
			// Where a whole package is guarded, its import is the finding.
			if n.Obj == nil && n.IsExported() && guarded[codegen.Go].of(imported.path) == harmless {
				g.useName(n, imported, n.Name)
			}
		}
	}
	return true
}

func (g *goFile) useName(at ast.Node, imported goImport, name string) {
	g.addUse(use{
		offset: g.offset(at.Pos()), name: path.Base(imported.path) + "." + name,
		power: guarded[codegen.Go].of(imported.path + "." + name), imported: imported.offset,
	})
}

// readStep reads a call such as sc.Then(pattern, function).
func (g *goFile) readStep(call *ast.CallExpr) {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) != 2 || stringOf(call.Args[0]) == "" || !stepWords[method.Sel.Name] {
		return
	}
	defined := step{pattern: stringOf(call.Args[0]), isThen: method.Sel.Name == "Then"}
	switch handler := call.Args[1].(type) {
	case *ast.FuncLit:
		f := &function{name: defined.pattern, pattern: defined.pattern}
		if defined.isThen {
			f.role = thenStep
		}
		g.addFunction(f, handler.Type, handler.Body, "")
		return
	case *ast.SelectorExpr:
		defined.function, defined.isMethod = handler.Sel.Name, true
	case *ast.Ident:
		defined.function = handler.Name
	}
	g.steps = append(g.steps, defined)
}
