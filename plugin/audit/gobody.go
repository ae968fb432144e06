package audit

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// goBody finds out what one function does.
type goBody struct {
	*goFile
	f        *function
	receiver string
	// testers are the names that hold a *testing.T, or the like.
	testers map[string]bool
	// results are the calls whose error the function returns.
	results map[ast.Expr]bool
}

var (
	goTesterType = lazy.Regexp(`(\.(T|TB|B|F|C)|TestingT)$`)
	goTesterName = lazy.Regexp(`(?i)(^|\.)(t|tt|tb|is|assert\w*|require\w*)(\(\))?$`)
	goFailure    = lazy.Regexp(`^(Errorf?|Fatal(f|ln)?|Fail(Now)?|Panicf?)$`)
	goSkip       = lazy.Regexp(`\.(Skip|Skipf|SkipNow)$|^godog\.Err(Pending|Skip|Undefined)$`)
	// goIdlePackages compute, but reach no application.
	goIdlePackages = setOf("assert require errors fmt log slog time strings strconv math utf8 unicode slices maps regexp cmp bytes context godog")
	goIdleMethods  = setOf("T Run Log Logf Helper Parallel Cleanup Name Require Assert")
)

func (g *goFile) addFunction(f *function, signature *ast.FuncType, body *ast.BlockStmt, receiver string) {
	f.in, f.start, f.body, f.end = g.source, g.offset(signature.Pos()), g.offset(body.Lbrace)+1, g.offset(body.End())
	g.functions = append(g.functions, f)
	b := &goBody{g, f, receiver, map[string]bool{}, map[ast.Expr]bool{}}
	b.readParams(signature)
	b.readReturns(signature, body)
	b.readResults(signature, body)
	for _, statement := range body.List {
		switch s := statement.(type) {
		case *ast.ExprStmt:
			call, ok := s.X.(*ast.CallExpr)
			f.skips = f.skips || ok && goSkip.MatchString(types.ExprString(call.Fun))
		case *ast.ReturnStmt:
			f.skips = f.skips || len(s.Results) > 0 && goSkip.MatchString(types.ExprString(s.Results[len(s.Results)-1]))
		}
	}
	inspectLive(body, b.readNode)
}

func (b *goBody) readParams(signature *ast.FuncType) {
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			b.testers[name.Name] = b.testers[name.Name] || goTesterType.MatchString(types.ExprString(field.Type))
		}
	}
}

// readResults counts the inputs, and the returns of a value that is no error.
func (b *goBody) readResults(signature *ast.FuncType, body *ast.BlockStmt) {
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			if !b.testers[name.Name] && name.Name != "_" && types.ExprString(field.Type) != "context.Context" {
				b.f.inputs = append(b.f.inputs, name.Name)
			}
		}
	}
	inspectLive(body, func(node ast.Node) bool {
		if n, ok := node.(*ast.ReturnStmt); ok && len(n.Results) > 0 && types.ExprString(n.Results[0]) != "nil" {
			if b.f.results++; isGoConstant(n.Results[0]) {
				b.f.fixedResults++
			}
		}
		_, isNested := node.(*ast.FuncLit)
		return !isNested
	})
}

// inspectLive is ast.Inspect without what follows a return, and without branches on a constant.
func inspectLive(root ast.Node, visit func(ast.Node) bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BlockStmt:
			reachable := true
			for _, statement := range n.List {
				if _, isLabelled := statement.(*ast.LabeledStmt); reachable || isLabelled {
					inspectLive(statement, visit)
					_, returns := statement.(*ast.ReturnStmt)
					reachable = !returns
				}
			}
			return false
		case *ast.IfStmt:
			if isGoConstant(n.Cond) && n.Else == nil {
				return false
			}
		}
		return visit(node)
	})
}

// isGoConstant is also true for a comparison of something with itself.
func isGoConstant(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.Ident:
		return e.Name == "true" || e.Name == "false" || e.Name == "nil"
	case *ast.UnaryExpr:
		return isGoConstant(e.X)
	case *ast.BinaryExpr:
		return isGoConstant(e.X) && isGoConstant(e.Y) || (e.Op == token.EQL || e.Op == token.NEQ) && isSameValue(e.X, e.Y)
	}
	return false
}

func isSameValue(a, b ast.Expr) bool {
	text := types.ExprString(a)
	return text == types.ExprString(b) && !strings.ContainsAny(text, "({<")
}

func (b *goBody) readReturns(signature *ast.FuncType, body *ast.BlockStmt) {
	if signature.Results.NumFields() == 0 {
		return
	}
	if last := types.ExprString(signature.Results.List[len(signature.Results.List)-1].Type); last != "error" {
		b.f.returnsError = strings.HasSuffix(last, "Steps") // Nested steps fail in its place.
		return
	}
	unset := map[string]bool{"nil": true}
	inspectLive(body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			clear(unset) // It may set any of them.
			unset["nil"] = true
			return false
		case *ast.ValueSpec:
			unset[n.Names[0].Name] = len(n.Values) == 0
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				delete(unset, types.ExprString(target))
			}
		case *ast.ReturnStmt:
			if len(n.Results) == 0 {
				b.f.returnsError = true
			} else if last := n.Results[len(n.Results)-1]; !unset[types.ExprString(last)] {
				_, isCall := last.(*ast.CallExpr)
				b.results[last], b.f.returnsError = true, b.f.returnsError || !isCall
			}
		}
		return true
	})
}

func (b *goBody) isTester(e ast.Expr) bool {
	text := types.ExprString(e)
	return b.testers[text] || strings.HasSuffix(text, ".t") || strings.HasSuffix(text, ".T()") || strings.HasPrefix(text, "godog.T(")
}

func (b *goBody) readNode(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncLit:
		b.readParams(n.Type)
	case *ast.KeyValueExpr: // A runner that is given t, such as godog's, reports through it.
		b.f.asserts = b.f.asserts || b.isTester(n.Value) && types.ExprString(n.Key) == "TestingT"
	case *ast.CallExpr:
		b.readCall(n)
	case *ast.SelectorExpr:
		b.f.works = b.f.works || types.ExprString(n.X) == b.receiver && !b.isTester(n)
		b.f.references = append(b.f.references, b.referenceTo(n))
		inspectLive(n.X, b.readNode)
		return false
	case *ast.Ident:
		b.f.references = append(b.f.references, b.referenceTo(n))
	}
	return true
}

func (b *goBody) referenceTo(e ast.Expr) reference {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return b.referenceTo(e.X)
	case *ast.IndexListExpr:
		return b.referenceTo(e.X)
	case *ast.Ident:
		return reference{name: e.Name}
	case *ast.SelectorExpr:
		if imported, found := b.packageOf(e.X); found {
			return reference{name: e.Sel.Name, folder: path.Base(goVersionTag.ReplaceAllString(imported.path, ""))}
		}
		return reference{name: e.Sel.Name, isMember: true}
	}
	return reference{}
}

func (b *goBody) readCall(call *ast.CallExpr) {
	ref, callee := b.referenceTo(call.Fun), types.ExprString(call.Fun)
	object, _, _ := strings.Cut(callee, ".")
	values := slices.DeleteFunc(slices.Clone(call.Args), b.isTester)
	isBuiltIn := types.Universe.Lookup(callee) != nil || ref.name == ""
	b.f.works = b.f.works || !isBuiltIn && !goIdlePackages[ref.folder] && !b.testers[object] && !goFailure.MatchString(ref.name)
	ref.returned = b.results[call]
	switch {
	case ref.folder == "assert" || ref.folder == "require":
		b.f.asserts = b.f.asserts || !isVacuousGoAssertion(ref.name, values)
		return
	case callee == "panic" || ref.folder == "log" && goFailure.MatchString(ref.name):
		b.f.raises = true
	case ref.isMember && goFailure.MatchString(ref.name):
		b.f.asserts = b.f.asserts || b.mayBeTester(call, ref.name)
	}
	inSuite := object == b.receiver && strings.HasPrefix(b.f.name, "Test") && !goIdleMethods[ref.name] && !isVacuousGoAssertion(ref.name, values)
	ref.presumed = inSuite || len(values) < len(call.Args) && ref.folder != "fmt" || assertionName.MatchString(ref.name)
	b.f.references = append(b.f.references, ref)
}

// mayBeTester tells t.Errorf from a logger's, and from an error's own Error.
func (b *goBody) mayBeTester(call *ast.CallExpr, method string) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !strings.HasPrefix(method, "Error") {
		return true
	}
	object := types.ExprString(selector.X)
	return len(call.Args) > 0 && (b.isTester(selector.X) || object == b.receiver || goTesterName.MatchString(object))
}

// isVacuousGoAssertion judges the arguments of testify and its kin.
func isVacuousGoAssertion(name string, values []ast.Expr) bool {
	compared := values[:min(len(values), 2)]
	switch name = strings.TrimSuffix(name, "f"); name {
	case "Fail", "FailNow", "New":
		return false
	case "True", "False", "Nil", "NotNil", "NoError", "Empty", "NotEmpty", "Zero", "NotZero":
		compared = values[:min(len(values), 1)]
	case "Equal", "EqualValues", "Same", "Exactly":
		if len(compared) == 2 && isSameValue(compared[0], compared[1]) {
			return true
		}
	}
	return len(compared) > 0 && !slices.ContainsFunc(compared, func(e ast.Expr) bool { return !isGoConstant(e) })
}
