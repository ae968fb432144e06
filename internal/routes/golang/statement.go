package golang

import (
	"go/ast"
	"go/token"
)

// flow says how a statement ends.
type flow int

const (
	goesOn flow = iota
	breaks
	continues
	returns
)

func (m *machine) block(statements []ast.Stmt, s *scope) flow {
	for _, statement := range statements {
		if end := m.exec(statement, s); end != goesOn {
			return end
		}
	}
	return goesOn
}

func (m *machine) exec(statement ast.Stmt, s *scope) flow {
	if !m.step() {
		return returns
	}
	switch st := statement.(type) {
	case *ast.ExprStmt:
		m.eval(st.X, s)
	case *ast.GoStmt:
		m.eval(st.Call, s)
	case *ast.DeferStmt:
		m.eval(st.Call, s)
	case *ast.AssignStmt:
		m.assignment(st, s)
	case *ast.IncDecStmt:
		m.assign(st.X, binary(map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[st.Tok], m.eval(st.X, s), number(1)), s)
	case *ast.DeclStmt:
		m.declaration(st, s)
	case *ast.BlockStmt:
		return m.block(st.List, s.inner())
	case *ast.LabeledStmt:
		return m.exec(st.Stmt, s)
	case *ast.IfStmt:
		s = s.inner()
		m.exec(st.Init, s)
		return m.choose([]arm{{m.eval(st.Cond, s), st.Body.List}, {truth{is: true}, []ast.Stmt{st.Else}}}, s)
	case *ast.SwitchStmt:
		return m.switchOn(st.Init, st.Tag, st.Body, s.inner())
	case *ast.TypeSwitchStmt:
		s = s.inner()
		m.exec(st.Init, s)
		return m.switchOn(st.Assign, &ast.BadExpr{}, st.Body, s)
	case *ast.SelectStmt:
		return m.switchOn(nil, &ast.BadExpr{}, st.Body, s.inner())
	case *ast.RangeStmt:
		return m.rangeOver(st, s)
	case *ast.ForStmt:
		return m.loop(st, s.inner())
	case *ast.ReturnStmt:
		m.giveBack(st, s)
		return returns
	case *ast.BranchStmt:
		return map[token.Token]flow{token.BREAK: breaks, token.CONTINUE: continues}[st.Tok]
	}
	return goesOn
}

func (m *machine) declaration(st *ast.DeclStmt, s *scope) {
	general, ok := st.Decl.(*ast.GenDecl)
	if !ok {
		return
	}
	for _, spec := range general.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.define(spec.Name.Name, typeRef{spec.Type, s.file})
		case *ast.ValueSpec:
			for i, v := range m.initial(spec, s) {
				s.define(spec.Names[i].Name, v)
			}
		}
	}
}

func (m *machine) assignment(st *ast.AssignStmt, s *scope) {
	for i, v := range m.evalEach(st.Rhs, len(st.Lhs), s) {
		name, isName := st.Lhs[i].(*ast.Ident)
		switch {
		case st.Tok == token.DEFINE && isName:
			s.define(name.Name, v)
		case st.Tok == token.ASSIGN:
			m.assign(st.Lhs[i], v, s)
		case st.Tok == token.ADD_ASSIGN:
			m.assign(st.Lhs[i], binary(token.ADD, m.eval(st.Lhs[i], s), v), s)
		default:
			m.assign(st.Lhs[i], unknown{}, s)
		}
	}
}

func (m *machine) assign(target ast.Expr, v value, s *scope) {
	setGlobal := func(p *pkg, name string) {
		if g := p.globals[name]; g != nil {
			if t := (typeRef{g.spec.Type, g.file}); !isKnown(v) && t.expr != nil {
				v = unknown{typ: t}
			}
			m.store(m.global(g), softened(v), func(v value) { m.globals[g] = v })
		}
	}
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		if holder := s.holder(e.Name); holder != nil {
			m.store(holder.variables[e.Name], v, func(v value) { holder.variables[e.Name] = v })
		} else {
			setGlobal(s.file.pkg, e.Name)
		}
	case *ast.StarExpr:
		m.assign(e.X, v, s)
	case *ast.SelectorExpr:
		switch of := m.eval(e.X, s).(type) {
		case *object:
			m.setField(of, e.Sel.Name, v)
		case imported:
			if of.pkg != nil {
				setGlobal(of.pkg, e.Sel.Name)
			}
		}
	case *ast.IndexExpr:
		if l, ok := m.eval(e.X, s).(*list); ok {
			l.set(m.eval(e.Index, s), v)
		}
	}
}

func (l *list) set(key, v value) {
	at := l.indexOf(key)
	if i, ok := key.(number); ok && l.keys == nil {
		at = int(i)
	}
	switch {
	case at >= 0 && at < len(l.items):
		l.items[at] = v
	case len(l.items) < longestList && len(l.keys) == len(l.items):
		l.keys, l.items = append(l.keys, key), append(l.items, v)
	}
}

// store sets a variable or a field. What may not run does not erase what is known.
func (m *machine) store(old, v value, set func(value)) {
	if m.unsure > 0 && old != nil {
		if worth(v) < worth(old) {
			v = old
		}
		v = softened(v)
	}
	switch old.(type) {
	case text, *router:
		if m.aside > 0 {
			m.undo = append(m.undo, func() { set(old) })
		}
	}
	set(v)
}
