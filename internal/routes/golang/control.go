package golang

import (
	"go/ast"
	"go/token"
	"slices"
)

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
