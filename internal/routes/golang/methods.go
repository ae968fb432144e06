package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// methodReading follows a handler's statements for a request with one method.
type methodReading struct {
	machine *machine
	scope   *scope
	method  string
	// aliases are the variables that hold the request's method.
	aliases map[string]bool
	// compared collects the methods that the code names.
	compared []string
	// branched is true once the method has decided something.
	branched bool
}

// verdict is what a handler does with a request.
type verdict int

const (
	undecided verdict = iota
	serves
	refuses
)

// servedMethods reads a handler's tests of the request's method. It gives nil if
// the handler serves others than those that it names.
func (m *machine) servedMethods(fn *function) []string {
	read := func(method string) (*methodReading, verdict) {
		r := &methodReading{machine: m, scope: m.enter(fn, nil, false), method: method, aliases: map[string]bool{}}
		return r, r.block(fn.body.List)
	}
	other, outcome := read("OTHER")
	if outcome == serves || !other.branched {
		return nil
	}
	var served []string
	for _, method := range slices.Compact(slices.Sorted(slices.Values(other.compared))) {
		if _, outcome := read(method); outcome == serves {
			served = append(served, method)
		}
	}
	if len(served) > 1 { // A preflight is answered for the sake of the other methods.
		served = slices.DeleteFunc(served, func(method string) bool { return method == "OPTIONS" })
	}
	return served
}

// block gives the verdict of the first statement that answers after a test of the method.
func (r *methodReading) block(statements []ast.Stmt) verdict {
	for i, statement := range statements {
		outcome := undecided
		switch st := statement.(type) {
		case *ast.IfStmt:
			r.noteAlias(st.Init)
			if r.mentionsMethod(st) {
				outcome = r.branch(st)
			}
		case *ast.SwitchStmt:
			r.noteAlias(st.Init)
			if r.mentionsMethod(st) {
				outcome = r.cases(st)
			} else if r.branched {
				outcome = serves
			}
		case *ast.BlockStmt:
			outcome = r.block(st.List)
		case nil:
		default:
			r.noteAlias(st)
			if r.branched && !slices.ContainsFunc(statements[i:], func(s ast.Stmt) bool { return r.testsMethod(s) }) {
				return r.answer(statements[i:])
			}
		}
		if outcome != undecided {
			return outcome
		}
	}
	return undecided
}

var refusal = lazy.Regexp(`(?i)NotAllowed|not allowed|NotFound|NotImplemented|BadRequest|unsupported|not supported|invalid (request )?method|\b40[045]\b|\b501\b|^(http\.)?\w*(Error|Errorf|Redirect)\(`)

// answer judges straight code: it refuses if a statement outside any condition says so, or if it only returns.
func (r *methodReading) answer(statements []ast.Stmt) verdict {
	outcome := undecided
	for _, statement := range statements {
		var exprs []ast.Expr
		switch st := statement.(type) {
		case *ast.ExprStmt:
			exprs = []ast.Expr{st.X}
		case *ast.ReturnStmt:
			if exprs = st.Results; len(exprs) == 0 && outcome == undecided && r.method != "OPTIONS" {
				return refuses
			}
		case *ast.IfStmt, *ast.RangeStmt, *ast.ForStmt, *ast.SwitchStmt:
			return serves
		}
		for _, expr := range exprs {
			if written := exprString(expr); refusal.MatchString(written) && (r.method == "OTHER" || !strings.Contains(written, "Redirect(")) {
				return refuses
			}
		}
		outcome = serves
	}
	return outcome
}

func (r *methodReading) branch(st *ast.IfStmt) verdict {
	arms := [][]ast.Stmt{st.Body.List, {st.Else}}
	holds, known := r.condition(st.Cond).(truth)
	switch {
	case known && holds.is:
		return r.taken(arms[0])
	case known:
		return r.taken(arms[1])
	case r.mentionsMethod(st.Cond) && r.answer(arms[0]) != refuses:
		return serves
	}
	return r.either(arms)
}

// taken reads an arm that the method has chosen.
func (r *methodReading) taken(arm []ast.Stmt) verdict {
	r.branched = true
	if outcome := r.block(arm); outcome != undecided || len(arm) == 0 || arm[0] == nil || r.mentionsMethod(&ast.BlockStmt{List: arm}) {
		return outcome
	}
	return serves
}

// either reads arms that something else chooses between, such as the path.
func (r *methodReading) either(arms [][]ast.Stmt) verdict {
	for _, arm := range arms {
		if len(arm) > 0 && arm[0] != nil && r.mentionsMethod(&ast.BlockStmt{List: arm}) && r.block(arm) == serves {
			return serves
		}
	}
	return undecided
}

func (r *methodReading) cases(st *ast.SwitchStmt) verdict {
	var open [][]ast.Stmt
	var chosen, otherwise []ast.Stmt
	byMethod, found := false, false
	for _, statement := range st.Body.List {
		clause, ok := statement.(*ast.CaseClause)
		if !ok {
			continue
		}
		if clause.List == nil {
			otherwise = clause.Body
		}
		for _, expr := range clause.List {
			if st.Tag != nil {
				expr = &ast.BinaryExpr{X: st.Tag, Op: token.EQL, Y: expr}
			}
			holds, known := r.condition(expr).(truth)
			byMethod = byMethod || r.mentionsMethod(expr)
			switch {
			case found:
			case known && holds.is, !known && r.mentionsMethod(expr):
				chosen, found = clause.Body, true
			case !known:
				open = append(open, clause.Body)
			}
		}
	}
	switch {
	case r.either(open) == serves:
		return serves
	case found:
		return r.taken(chosen)
	case byMethod:
		return r.taken(otherwise)
	}
	return r.either([][]ast.Stmt{otherwise})
}

// condition is known only where the method decides it.
func (r *methodReading) condition(expr ast.Expr) value {
	switch e := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		if holds, known := r.condition(e.X).(truth); known && e.Op == token.NOT {
			return truth{is: !holds.is}
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return binary(e.Op, r.condition(e.X), r.condition(e.Y))
		}
		other := e.Y
		if r.isMethod(e.Y) {
			other = e.X
		} else if !r.isMethod(e.X) {
			break
		}
		if name, ok := r.machine.eval(other, r.scope).(text); ok && methodName.MatchString(strings.ToUpper(name.s)) {
			r.compared = append(r.compared, strings.ToUpper(name.s))
			return binary(e.Op, text{s: r.method}, text{s: strings.ToUpper(name.s)})
		}
	}
	return unknown{}
}

func (r *methodReading) isMethod(node ast.Node) bool {
	switch e := node.(type) {
	case *ast.Ident:
		return r.aliases[e.Name]
	case *ast.CallExpr:
		return len(e.Args) == 1 && strings.HasPrefix(exprString(e.Fun), "strings.To") && r.isMethod(e.Args[0])
	case *ast.SelectorExpr:
		if e.Sel.Name != "Method" {
			return false
		}
		if name, ok := e.X.(*ast.Ident); ok {
			request, _ := r.scope.variables[name.Name].(unknown)
			return request.typ.name() == "Request"
		}
		return strings.HasSuffix(strings.TrimSuffix(exprString(e.X), "()"), ".Request")
	}
	return false
}

func (r *methodReading) noteAlias(statement ast.Stmt) {
	if st, ok := statement.(*ast.AssignStmt); ok && r.isMethod(st.Rhs[0]) {
		r.aliases[exprString(st.Lhs[0])] = true
	}
}

func (r *methodReading) testsMethod(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.IfStmt, *ast.SwitchStmt:
		return r.mentionsMethod(statement)
	}
	return false
}

// mentionsMethod tells whether code compares the method. A log line that holds it does not.
func (r *methodReading) mentionsMethod(node ast.Node) bool {
	found := false
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			found = found || (n.Op == token.EQL || n.Op == token.NEQ) && (r.isMethod(n.X) || r.isMethod(n.Y))
		case *ast.SwitchStmt:
			found = found || r.isMethod(n.Tag)
		}
		return !found && n != nil
	})
	return found
}
