package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// eval gives the value of an expression, and the first one of a call that has several.
func (m *machine) eval(expr ast.Expr, s *scope) value { return first(m.evalAll(expr, s)) }

func (m *machine) evalAll(expr ast.Expr, s *scope) value {
	if !m.step() {
		return unknown{}
	}
	switch e := expr.(type) {
	case *ast.BasicLit:
		return literal(e)
	case *ast.Ident:
		return m.lookUp(e, s)
	case *ast.SelectorExpr:
		of := m.eval(e.X, s)
		if _, isPackage := of.(imported); isPackage {
			return placed(m.selectFrom(of, e.Sel.Name), e.Pos())
		}
		return m.selectFrom(of, e.Sel.Name)
	case *ast.CallExpr:
		return m.call(e, s)
	case *ast.CompositeLit:
		return m.composite(e, typeRef{}, s)
	case *ast.FuncLit:
		fn := &function{signature: e.Type, body: e.Body, scope: s}
		m.noteClosure(fn)
		return fn
	case *ast.BinaryExpr:
		return binary(e.Op, m.eval(e.X, s), m.eval(e.Y, s))
	case *ast.UnaryExpr:
		operand := m.eval(e.X, s)
		if t, ok := operand.(truth); ok && e.Op == token.NOT {
			return truth{!t.is, t.soft}
		}
		if e.Op == token.AND {
			return operand
		}
	case *ast.ParenExpr:
		return m.evalAll(e.X, s)
	case *ast.StarExpr:
		return m.eval(e.X, s)
	case *ast.TypeAssertExpr:
		if v := m.eval(e.X, s); e.Type == nil || isKnown(v) {
			return v
		}
		return m.some(typeRef{e.Type, s.file})
	case *ast.IndexExpr:
		return m.index(m.eval(e.X, s), m.eval(e.Index, s))
	case *ast.IndexListExpr:
		return m.eval(e.X, s)
	case *ast.SliceExpr:
		return m.slice(e, s)
	case *ast.ArrayType, *ast.MapType, *ast.FuncType:
		return typeRef{e, s.file}
	}
	return unknown{}
}

func isKnown(v value) bool { return worth(v) > 0 }

func literal(e *ast.BasicLit) value {
	if n, err := strconv.Atoi(e.Value); err == nil {
		return number(n)
	}
	if s, err := strconv.Unquote(e.Value); err == nil && len(s) <= longestText {
		return text{s: s, at: e.Pos()}
	}
	return unknown{}
}

// placed moves a constant to where it is used, which is where a person looks for the route.
func placed(v value, at token.Pos) value {
	if t, ok := v.(text); ok {
		t.at = at
		return t
	}
	return v
}

func (m *machine) lookUp(name *ast.Ident, s *scope) value {
	if holder := s.holder(name.Name); holder != nil {
		return holder.variables[name.Name]
	}
	if from, found := s.file.imports[name.Name]; found {
		return from
	}
	if v := m.member(s.file.pkg, name.Name); v != nil {
		return placed(v, name.Pos())
	}
	switch name.Name {
	case "true", "false":
		return truth{is: name.Name == "true"}
	case "nil":
		return unknown{zero: true}
	}
	for _, from := range s.file.dotted {
		if from.pkg != nil {
			if v := m.member(from.pkg, name.Name); v != nil {
				return placed(v, name.Pos())
			}
		} else if name.IsExported() && frameworkOf(from.path) != nil {
			return m.selectFrom(from, name.Name)
		}
	}
	return foreign{name: name.Name}
}

// member gives what a package declares under a name, or nil.
func (m *machine) member(p *pkg, name string) value {
	switch {
	case p.functions[name] != nil:
		return p.functions[name]
	case p.types[name] != nil:
		return typeRef{ast.NewIdent(name), p.types[name].spec.file}
	case p.globals[name] != nil:
		return m.global(p.globals[name])
	}
	return nil
}

// global evaluates a variable of a package when it is first needed.
func (m *machine) global(g *global) value {
	if v, known := m.globals[g]; known {
		return v
	}
	m.globals[g] = unknown{} // It may be defined by itself.
	v := nth(m.initial(g.spec, &scope{file: g.file}), g.index)
	if !g.constant {
		v = softened(v)
	}
	m.globals[g] = v
	return v
}

// initial gives the value of each name that a declaration has.
func (m *machine) initial(spec *ast.ValueSpec, s *scope) []value {
	values := m.evalEach(spec.Values, len(spec.Names), s)
	for i, v := range values {
		if t := (typeRef{spec.Type, s.file}); len(spec.Values) == 0 {
			values[i] = m.zero(t)
		} else if spec.Type != nil && !isKnown(v) {
			values[i] = unknown{typ: t}
		}
	}
	return values
}

// evalEach gives so many values, from as many expressions or from one call.
func (m *machine) evalEach(exprs []ast.Expr, count int, s *scope) []value {
	var given []value
	for _, expr := range exprs {
		v := m.evalAll(expr, s)
		if several, ok := v.(tuple); ok && len(exprs) == 1 {
			given = several
		} else {
			given = append(given, first(v))
		}
	}
	values := make([]value, count)
	for i := range values {
		values[i] = nth(given, i)
	}
	return values
}

func binary(op token.Token, left, right value) value {
	switch op {
	case token.LAND, token.LOR:
		return logical(op == token.LOR, left, right)
	case token.EQL, token.NEQ:
		if same, known := equal(left, right); known {
			return truth{same.is == (op == token.EQL), same.soft}
		}
	case token.ADD:
		if parts, ok := texts([]value{left, right}); ok {
			return compose(parts[0].s+parts[1].s, parts...)
		}
	}
	a, leftKnown := left.(number)
	b, rightKnown := right.(number)
	if leftKnown && rightKnown {
		switch op {
		case token.ADD:
			return a + b
		case token.SUB:
			return a - b
		case token.LSS, token.GEQ:
			return truth{(a < b) == (op == token.LSS), true}
		case token.GTR, token.LEQ:
			return truth{(a > b) == (op == token.GTR), true}
		}
	}
	return unknown{}
}

// logical evaluates || or &&, which one operand decides if it equals decisive.
func logical(decisive bool, left, right value) value {
	a, leftKnown := left.(truth)
	b, rightKnown := right.(truth)
	switch {
	case leftKnown && a.is == decisive && (!a.soft || b != truth{is: decisive} || !rightKnown):
		return a
	case rightKnown && b.is == decisive:
		return b
	case leftKnown && rightKnown:
		return truth{!decisive, a.soft || b.soft}
	}
	return unknown{}
}

func equal(left, right value) (same truth, known bool) {
	switch a := left.(type) {
	case text:
		b, ok := right.(text)
		return truth{a.s == b.s, a.soft || b.soft}, ok
	case number:
		b, ok := right.(number)
		return truth{a == b, true}, ok
	case truth:
		b, ok := right.(truth)
		return truth{a.is == b.is, a.soft || b.soft}, ok
	}
	b, ok := right.(unknown)
	a, isUnknown := left.(unknown)
	return truth{a.zero, true}, ok && b.zero && (a.zero || !isUnknown && worth(left) == 2)
}

func (m *machine) index(of, key value) value {
	switch of := of.(type) {
	case *list:
		if i, ok := key.(number); ok && of.keys == nil {
			return nth(of.items, int(i))
		}
		if i := of.indexOf(key); i >= 0 {
			return tuple{nth(of.items, i), truth{true, true}}
		}
	case text:
		if i, ok := key.(number); ok && i >= 0 && int(i) < len(of.s) {
			return compose(of.s[i:i+1], of)
		}
	case unknown:
		return m.some(of.typ.element())
	case *function, typeRef, foreign:
		return of // The index is a type argument.
	}
	return unknown{}
}

func (l *list) indexOf(key value) int {
	return slices.IndexFunc(l.keys, func(own value) bool {
		same, known := equal(own, key)
		return known && same.is
	})
}

func (m *machine) slice(e *ast.SliceExpr, s *scope) value {
	of := m.eval(e.X, s)
	size, known := lengthOf(of).(number)
	bounds := []number{0, size}
	for i, bound := range []ast.Expr{e.Low, e.High} {
		if bound != nil && known {
			bounds[i], known = m.eval(bound, s).(number)
		}
	}
	if low, high := bounds[0], bounds[1]; known && 0 <= low && low <= high && high <= size {
		switch of := of.(type) {
		case text:
			return compose(of.s[low:high], of)
		case *list:
			return &list{items: of.items[low:high:high]}
		}
	}
	return unknown{}
}

func lengthOf(v value) value {
	switch v := v.(type) {
	case text:
		return number(len(v.s))
	case *list:
		return number(len(v.items))
	}
	return unknown{}
}

func exprString(expr ast.Expr) string {
	if expr == nil {
		return ""
	}
	return types.ExprString(expr)
}

func concatenate(left, right value) value { return binary(token.ADD, left, right) }
