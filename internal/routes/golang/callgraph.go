package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// callGraph says, by names alone, which code may lead to a route. It errs towards yes.
type callGraph struct {
	// routing holds the bodies of the functions and closures that may add a route, also through others.
	routing map[*ast.BlockStmt]bool
	// callersFirst lists those functions.
	callersFirst []*function
	// registers holds the packages that add routes themselves.
	registers map[*pkg]bool
	// mentioned holds each name that any code uses.
	mentioned map[string]bool
	// used holds the functions, other than methods, that any code names.
	used map[*function]bool
}

// isUnused tells whether nothing can call a function. A method with no router may be a library's to call.
func (g callGraph) isUnused(fn *function) bool {
	if fn.owner != nil {
		return !g.mentioned[fn.name] && fn.routerParameters() > 0
	}
	return fn.scope.file.pkg.functions[fn.name] == fn && !g.used[fn]
}

func (g callGraph) noteUse(node ast.Node, f *file) {
	switch node := node.(type) {
	case *ast.Ident:
		g.mentioned[node.Name], g.used[f.pkg.functions[node.Name]] = true, true
		for _, from := range f.dotted {
			if from.pkg != nil {
				g.used[from.pkg.functions[node.Name]] = true
			}
		}
	case *ast.SelectorExpr:
		if from := f.imports[exprName(node.X)]; from.pkg != nil {
			g.used[from.pkg.functions[node.Sel.Name]] = true
		}
	}
}

var registering = setOf("Handle HandleFunc Handler HandlerFunc Method MethodFunc Mount Route Add AddRoute Any All Match " +
	"GET POST PUT PATCH DELETE HEAD OPTIONS CONNECT TRACE Get Post Put Patch Delete Head Options Connect Trace")

// body is a function's or a closure's, with what it uses.
type body struct {
	block     *ast.BlockStmt
	fn        *function
	names     []string
	registers bool
}

func graphOf(p *program) callGraph {
	g := callGraph{routing: map[*ast.BlockStmt]bool{}, registers: map[*pkg]bool{}, mentioned: map[string]bool{}, used: map[*function]bool{}}
	var bodies []*body
	for _, fn := range p.functions {
		bodies = append(bodies, g.scan(&body{block: fn.body, fn: fn}, fn.scope.file)...)
	}
	for _, pkg := range p.packages {
		for _, f := range pkg.files {
			bodies = append(bodies, g.scanGlobals(f)...)
		}
	}
	users := map[string][]*body{}
	for _, b := range bodies {
		slices.Sort(b.names)
		for _, name := range slices.Compact(b.names) {
			users[name] = append(users[name], b)
		}
	}
	followed := map[string]bool{}
	var visit func(*body)
	visit = func(b *body) {
		if g.routing[b.block] {
			return
		}
		if g.routing[b.block] = true; b.fn == nil {
			return
		}
		if name := b.fn.name; !followed[name] && !b.fn.isHandler() {
			followed[name] = true
			for _, user := range users[name] {
				visit(user)
			}
		}
		g.callersFirst = append(g.callersFirst, b.fn)
	}
	for _, b := range bodies {
		if b.registers {
			visit(b)
		}
	}
	// What is handed a router is best read from a caller.
	slices.SortStableFunc(g.callersFirst, func(a, b *function) int { return a.routerParameters() - b.routerParameters() })
	return g
}

func (fn *function) routerParameters() int {
	return len(slices.DeleteFunc(fn.parameters(), func(p parameter) bool { return !p.typ.isRouter() }))
}

// scanGlobals takes the closures in a package's variables, such as a command's, for functions.
func (g callGraph) scanGlobals(f *file) []*body {
	var bodies []*body
	for _, declaration := range f.syntax.Decls {
		if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.VAR {
			ast.Inspect(general, func(node ast.Node) bool {
				g.noteUse(node, f)
				if node, ok := node.(*ast.FuncLit); ok {
					fn := &function{signature: node.Type, body: node.Body, scope: &scope{file: f}}
					bodies = append(bodies, g.scan(&body{block: node.Body, fn: fn}, f)...)
					return false
				}
				return true
			})
		}
	}
	return bodies
}

// scan fills in a body, and gives it with those of its closures.
func (g callGraph) scan(b *body, f *file) []*body {
	all := []*body{b}
	ast.Inspect(b.block, func(node ast.Node) bool {
		g.noteUse(node, f)
		switch node := node.(type) {
		case *ast.Ident:
			b.names = append(b.names, node.Name)
		case *ast.CallExpr:
			if mayRegister(node, f) {
				b.registers, g.registers[f.pkg] = true, true
			}
		case *ast.FuncLit:
			inner := g.scan(&body{block: node.Body}, f)
			all, b.names, b.registers = append(all, inner...), append(b.names, inner[0].names...), b.registers || inner[0].registers
			return false
		}
		return true
	})
	return all
}

func mayRegister(call *ast.CallExpr, f *file) bool {
	callee, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	name := callee.Sel.Name
	switch from := f.imports[exprName(callee.X)]; {
	case frameworkOf(from.path) != nil:
		return frameworkOf(from.path).makers[name] || name == "Handle" || name == "HandleFunc"
	case from.path == humaModule:
		return name == "Register" || allMethods[strings.ToUpper(name)]
	case name == "PathPrefix", name == "Methods", name == "AddRoute":
		return true
	case !registering[name] || len(call.Args) < 2 || exprName(call.Args[0]) == "ctx":
		return false
	case allMethods[name] || name == "Handle" || name == "HandleFunc":
		return true
	}
	for _, arg := range call.Args[:2] {
		if path, ok := arg.(*ast.BasicLit); ok && strings.HasPrefix(path.Value[1:], "/") {
			return true
		}
	}
	for _, from := range f.imports {
		if frameworkOf(from.path) != nil && from.path != "net/http" {
			return true
		}
	}
	return false
}

func exprName(expr ast.Expr) string {
	if name, ok := expr.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}
