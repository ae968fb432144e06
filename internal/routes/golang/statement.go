package golang

import (
	"go/ast"
	"go/token"
	"slices"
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

// arm is one branch of an if or a switch.
type arm struct {
	condition value
	body      []ast.Stmt
}

// choose runs each arm that may be taken. One that only another setting would take runs
// aside: its routes count, and the paths that it assigns do not.
func (m *machine) choose(arms []arm, s *scope) flow {
	var likely []arm
	certain, decided := true, false
	for _, a := range arms {
		switch t, known := a.condition.(truth); {
		case known && !t.is && !t.soft:
			continue
		case decided || known && !t.is:
			m.runAside(a.body, s)
		default:
			likely, decided = append(likely, a), known
		}
		if t, known := a.condition.(truth); known && t == (truth{is: true}) {
			break
		}
		certain = false
	}
	if len(likely) == 1 && decided {
		if end := m.block(likely[0].body, s.inner()); certain {
			return end
		}
		return goesOn
	}
	for _, a := range likely {
		m.maybe(func() { m.block(a.body, s.inner()) })
	}
	return goesOn
}

func (m *machine) maybe(run func()) {
	m.unsure++
	run()
	m.unsure--
}

func (m *machine) runAside(body []ast.Stmt, s *scope) {
	before := len(m.undo)
	m.aside++
	m.maybe(func() { m.block(body, s.inner()) })
	m.aside--
	for _, undo := range slices.Backward(m.undo[before:]) {
		undo()
	}
	m.undo = m.undo[:before]
}

func (m *machine) switchOn(setUp ast.Stmt, tag ast.Expr, body *ast.BlockStmt, s *scope) flow {
	m.exec(setUp, s)
	var subject value = truth{is: true}
	if tag != nil {
		subject = m.eval(tag, s)
	}
	var arms []arm
	otherwise := arm{condition: truth{is: true}}
	for _, clause := range body.List {
		switch clause := clause.(type) {
		case *ast.CommClause:
			arms = append(arms, arm{unknown{}, clause.Body})
		case *ast.CaseClause:
			var matches value = truth{}
			for _, expr := range clause.List {
				matches = logical(true, matches, binary(token.EQL, subject, m.eval(expr, s)))
			}
			if arms = append(arms, arm{matches, clause.Body}); clause.List == nil {
				otherwise.body = clause.Body
			}
		}
	}
	if end := m.choose(append(arms, otherwise), s); end != breaks {
		return end
	}
	return goesOn
}

func (m *machine) rangeOver(st *ast.RangeStmt, s *scope) flow {
	turn := func(key, item value) flow {
		inner := s.inner()
		for i, expr := range []ast.Expr{st.Key, st.Value} {
			if name, ok := expr.(*ast.Ident); ok {
				inner.define(name.Name, []value{key, item}[i])
			}
		}
		return m.block(st.Body.List, inner)
	}
	of := m.eval(st.X, s)
	l, known := of.(*list)
	if !known {
		for _, item := range m.someItems(of) {
			m.guess(func() { m.maybe(func() { turn(unknown{}, item) }) })
		}
		return goesOn
	}
	for i, item := range slices.Clone(l.items) {
		var key value = number(i)
		if l.keys != nil {
			key = nth(l.keys, i)
		}
		switch turn(key, item) {
		case breaks:
			return goesOn
		case returns:
			return returns
		default:
		}
	}
	return goesOn
}

// someItems stands for the items of an unknown list: one of each type that it may hold.
func (m *machine) someItems(of value) []value {
	whole, _ := of.(unknown)
	var items []value
	for _, t := range m.implementers(whole.typ.element()) {
		items = append(items, m.some(t))
	}
	if len(items) == 0 {
		return []value{m.some(whole.typ.element())}
	}
	return items
}

// loop counts through a known range, and otherwise runs the body once.
func (m *machine) loop(st *ast.ForStmt, s *scope) flow {
	m.exec(st.Init, s)
	unsure := m.unsure
	for turns := range longestList {
		holds, known := m.eval(st.Cond, s).(truth)
		if !known || st.Post == nil {
			if turns == 0 {
				m.maybe(func() { m.block(st.Body.List, s.inner()) })
			}
			break
		}
		if !holds.is || m.block(st.Body.List, s.inner()) == breaks {
			break
		}
		m.unsure = 0 // The counter is the loop's own.
		m.exec(st.Post, s)
		m.unsure = unsure
	}
	return goesOn
}
