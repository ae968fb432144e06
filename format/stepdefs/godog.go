package stepdefs

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	gotoken "go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

var goStepCall = lazy.Regexp(`\.\s*(Step|Given|When|Then)\(`)

// readGo reads the files of one folder.
func (l *loader) readGo(sources []sourceFile) {
	if !slices.ContainsFunc(sources, func(s sourceFile) bool { return goStepCall.MatchString(s.text) }) {
		return
	}
	positions := gotoken.NewFileSet()
	var files []*ast.File
	packages := map[string]goScope{}
	for _, source := range sources {
		file, err := parser.ParseFile(positions, source.name, source.text, parser.SkipObjectResolution)
		if problems, broken := errors.AsType[scanner.ErrorList](err); broken {
			if goStepCall.MatchString(source.text) {
				l.skipFile(parse.Position{File: source.name, Line: problems[0].Pos.Line}, "it is no valid Go: "+problems[0].Msg)
			}
			continue
		}
		files = append(files, file)
		if packages[file.Name.Name] == nil {
			packages[file.Name.Name] = goScope{}
		}
		for _, declared := range file.Decls {
			if _, isFunction := declared.(*ast.FuncDecl); !isFunction {
				packages[file.Name.Name].collect(declared)
			}
		}
	}
	for _, file := range files {
		l.define(godogDeclarations(positions, file, packages[file.Name.Name]))
	}
}

func godogDeclarations(positions *gotoken.FileSet, file *ast.File, shared goScope) []declaration {
	usesGodog := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return strings.Contains(spec.Path.Value, "/godog") })
	var found []declaration
	for _, declared := range file.Decls {
		local := goScope{}
		local.collect(declared)
		ast.Inspect(declared, func(node ast.Node) bool {
			call, isCall := node.(*ast.CallExpr)
			if !isCall || len(call.Args) != 2 {
				return true
			}
			method, isMethod := call.Fun.(*ast.SelectorExpr)
			_, takesValue := call.Args[1].(*ast.BasicLit)
			if !isMethod || takesValue || !slices.Contains([]string{"Step", "Given", "When", "Then"}, method.Sel.Name) {
				return true
			}
			at := positions.PositionFor(method.Sel.Pos(), false)
			d := declaration{position: parse.Position{File: at.Filename, Line: at.Line, Column: at.Column}, keyword: keywords[strings.ToLower(method.Sel.Name)], bound: true}
			if source, known := goText(call.Args[0], []goScope{local, shared}, new(mostNames)); known {
				d.source, d.notation = source, searchRegexp
			}
			// A file may know the context only as an interface; then an anchor gives it away.
			if usesGodog || strings.HasPrefix(d.source, "^") {
				found = append(found, d)
			}
			return true
		})
	}
	return found
}

// goScope holds the value of each name, or nil where it has none or several.
type goScope map[string]ast.Expr

func (s goScope) collect(declared ast.Node) {
	ast.Inspect(declared, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ValueSpec:
			for i, name := range n.Names {
				s.bind(name, n.Values, i, len(n.Names))
			}
		case *ast.AssignStmt:
			for i, name := range n.Lhs {
				s.bind(name, n.Rhs, i, len(n.Lhs))
				if n.Tok != gotoken.DEFINE {
					s.bind(name, nil, 0, 1)
				}
			}
		case *ast.RangeStmt:
			s.bind(n.Key, nil, 0, 1)
			s.bind(n.Value, nil, 0, 1)
		case *ast.FuncType:
			for _, field := range n.Params.List {
				for _, name := range field.Names {
					s.bind(name, nil, 0, 1)
				}
			}
		}
		return true
	})
}

func (s goScope) bind(target ast.Expr, values []ast.Expr, i, targets int) {
	name, isName := target.(*ast.Ident)
	if !isName {
		return
	}
	if _, taken := s[name.Name]; taken || len(values) != targets {
		s[name.Name] = nil
	} else {
		s[name.Name] = values[i]
	}
}

// mostNames are looked up for one pattern. That ends a search through names that refer to each other, or multiply.
const mostNames = 64

func goText(expression ast.Expr, scopes []goScope, namesLeft *int) (text string, known bool) {
	switch e := ast.Unparen(expression).(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, known := goText(e.X, scopes, namesLeft)
		if !known || e.Op != gotoken.ADD {
			return "", false
		}
		right, known := goText(e.Y, scopes, namesLeft)
		return left + right, known
	case *ast.CallExpr:
		function, isSelector := e.Fun.(*ast.SelectorExpr)
		_, converts := e.Fun.(*ast.ArrayType)
		if len(e.Args) == 1 && (converts || isSelector && function.Sel.Name == "MustCompile") {
			return goText(e.Args[0], scopes, namesLeft)
		}
	case *ast.Ident:
		for i, scope := range scopes {
			if value, found := scope[e.Name]; found && *namesLeft > 0 {
				*namesLeft--
				return goText(value, scopes[i:], namesLeft)
			}
		}
	}
	return "", false
}
