package golang

import (
	"go/ast"
	"go/token"
	"slices"
)

const (
	deepestCall = 80
	// patience is the number of steps that a function gets, over all of its calls
	// that touch no router, before it is known only by its signature.
	patience = 30_000
)

// site is a call with its arguments evaluated.
type site struct {
	expr  *ast.CallExpr
	scope *scope
	args  []value
}

func (c site) arg(i int) value { return nth(c.args, i) }

func (c site) from(i int) []value { return c.args[min(i, len(c.args)):] }

// frame is one running call.
type frame struct {
	fn            *function
	scope         *scope
	call          *ast.CallExpr
	unsure, aside int
	results       []value
	ranks         []int
}

func (m *machine) call(expr *ast.CallExpr, s *scope) value {
	callee := m.eval(expr.Fun, s)
	c := site{expr: expr, scope: s}
	for _, arg := range expr.Args {
		v := m.evalAll(arg, s)
		if several, ok := v.(tuple); ok && len(expr.Args) == 1 && isCall(arg) {
			c.args = slices.Clone(several)
		} else {
			c.args = append(c.args, first(v))
		}
	}
	if spread, ok := c.arg(len(c.args) - 1).(*list); ok && expr.Ellipsis != token.NoPos {
		c.args = append(c.args[:len(c.args)-1], spread.items...)
	}
	switch callee := callee.(type) {
	case *function:
		return m.invoke(callee, c.args, expr)
	case typeRef:
		if isKnown(c.arg(0)) {
			return c.arg(0)
		}
		return unknown{typ: callee}
	case foreign:
		// A generic loader of settings, such as env.ParseAs[Config], gives a value of its type argument.
		if generic, ok := expr.Fun.(*ast.IndexExpr); ok && len(c.args) == 0 {
			if t := (typeRef{generic.Index, s.file}); t.isStruct() {
				return tuple{m.some(t), unknown{}}
			}
		}
		return m.callForeign(callee, c)
	case selection:
		if r, ok := callee.of.(*router); ok {
			return r.framework.call(m, r, callee.name, c)
		}
		return m.callUnknown(callee, c)
	}
	return m.outOfSight(c, callee)
}

func isCall(expr ast.Expr) bool {
	_, is := expr.(*ast.CallExpr)
	return is
}

// invoke reads a function's body as if it ran. Missing arguments are known by their types.
func (m *machine) invoke(fn *function, args []value, call *ast.CallExpr) value {
	running := 0
	for _, f := range m.stack {
		if f.fn.body == fn.body {
			running++
		}
	}
	hasRouter := slices.ContainsFunc(args, isRouter)
	// A wrapper that calls back, as one of Route does, runs again for each level without recurring.
	callsBack := slices.ContainsFunc(args, func(v value) bool { arg, ok := v.(*function); return ok && m.routing[arg.body] })
	allowed := 0
	switch {
	case callsBack || fn.name == "":
		allowed = deepestType
	case hasRouter || m.routing[fn.body]:
		allowed = 3
	}
	if len(m.stack) >= deepestCall || running > allowed || m.wasted[fn.body] > patience && !hasRouter && !callsBack {
		return m.resultsOf(&frame{fn: fn}, args)
	}
	f := &frame{fn: fn, scope: m.enter(fn, args, call != nil), call: call, unsure: m.unsure, aside: m.aside}
	steps, effects := m.steps, m.effects
	m.ran[fn.body], m.stack = true, append(m.stack, f)
	m.block(fn.body.List, f.scope)
	if m.stack = m.stack[:len(m.stack)-1]; m.effects == effects {
		m.wasted[fn.body] += m.steps - steps
	}
	return m.resultsOf(f, args)
}

func isRouter(v value) bool {
	_, is := v.(*router)
	return is
}

// enter gives the scope of a function's body.
func (m *machine) enter(fn *function, args []value, called bool) *scope {
	s := fn.scope.inner()
	if field := fn.receiverField; field != nil && len(field.Names) > 0 {
		s.define(field.Names[0].Name, m.typed(fn.receiver, fn.receiverType()))
	}
	for i, p := range fn.parameters() {
		_, variadic := p.typ.expr.(*ast.Ellipsis)
		if variadic && called && (len(args) != i+1 || isKnown(args[i])) {
			s.define(p.name, &list{items: slices.Clone(args[min(i, len(args)):])})
		} else {
			s.define(p.name, m.typed(nth(args, i), p.typ))
		}
	}
	for _, result := range fn.results() {
		if result.name != "" {
			s.define(result.name, m.zero(result.typ))
		}
	}
	return s
}

// typed adds what its declared type says to a value of which nothing is known.
func (m *machine) typed(v value, t typeRef) value {
	u, isUnknown := v.(unknown)
	switch {
	case isKnown(v), u.typ.named() != nil && !t.isStruct() && !t.isRouter():
		return v
	case isUnknown && u.zero:
		return unknown{typ: t, zero: true}
	}
	return m.some(t)
}

// giveBack keeps, for each result, the best known of the values that a function may return.
func (m *machine) giveBack(st *ast.ReturnStmt, s *scope) {
	f := m.stack[len(m.stack)-1]
	declared := f.fn.results()
	values := m.evalEach(st.Results, len(declared), s)
	if f.results == nil {
		f.results, f.ranks = make([]value, len(declared)), make([]int, len(declared))
	}
	likelihood := 3
	if m.aside > f.aside {
		likelihood = 1
	} else if m.unsure > f.unsure {
		likelihood = 2
	}
	for i, v := range values {
		if len(st.Results) == 0 {
			v = f.scope.variables[declared[i].name]
		}
		if _, isFlag := v.(truth); isFlag || f.results[i] != nil || likelihood < 3 {
			v, f.results[i] = softened(v), softened(f.results[i])
		}
		rank := 4*worth(v) + likelihood
		if t, isText := v.(text); isText && t.s == "" && likelihood < 3 {
			rank = 0 // It goes with an error, and says nothing of the usual result.
		}
		if _, isFlag := v.(truth); isFlag && likelihood == 2 {
			v, rank = unknown{}, 100
		}
		if rank > f.ranks[i] {
			f.results[i], f.ranks[i] = v, rank
		}
	}
}

func (m *machine) resultsOf(f *frame, args []value) value {
	var results tuple
	for i, declared := range f.fn.results() {
		v := nth(f.results, i)
		if !isKnown(v) {
			if v = m.some(declared.typ); worth(v) == 0 && !declared.typ.is("error") {
				v = unknown{typ: declared.typ, wraps: handlersAmong(args)}
			}
		}
		if r, ok := v.(*router); ok && f.call == nil && r.origin == made && declared.typ.isRouter() {
			m.provided[declared.typ.identity()] = r // A container of dependencies hands it on by its type.
		}
		results = append(results, v)
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

// callUnknown calls a method of a value whose type is an interface, or is unknown.
func (m *machine) callUnknown(method selection, c site) value {
	receiver, _ := method.of.(unknown)
	var candidates []*function
	for _, t := range m.implementers(receiver.typ) {
		if fn := t.method(method.name); fn != nil {
			candidates = append(candidates, fn)
		}
	}
	hasRouter := slices.ContainsFunc(c.args, isRouter)
	if len(candidates) == 0 && hasRouter {
		candidates = slices.DeleteFunc(slices.Clone(m.methods[method.name]), func(fn *function) bool {
			return len(fn.parameters()) != len(c.args) || !m.routing[fn.body]
		})
	}
	if routing := slices.DeleteFunc(slices.Clone(candidates), func(fn *function) bool { return !m.routing[fn.body] }); len(routing) == 1 {
		candidates = routing
	}
	if len(candidates) == 1 || len(candidates) > 1 && hasRouter {
		var result value
		for _, fn := range candidates {
			m.guess(func() { result = m.invoke(fn.boundTo(m.some(fn.receiverType())), c.args, c.expr) })
		}
		return result
	}
	if v := m.setting(method.name, c); v != nil {
		return v
	}
	m.noteLostRoute(method.name, c)
	return m.outOfSight(c, method.of)
}

// guess runs code for one of the types that an unknown value may have.
func (m *machine) guess(run func()) {
	before := len(m.registrations)
	run()
	for _, reg := range m.registrations[before:] {
		reg.guessed = true
	}
}

// outOfSight is the result of code that is not in the tree. It may wrap the handlers
// that it gets, call back, and change what it gets a pointer to.
func (m *machine) outOfSight(c site, receiver value) value {
	for i, arg := range c.args {
		switch arg := arg.(type) {
		case *function:
			if m.routing[arg.body] && !arg.isHandler() {
				m.invoke(arg, nil, nil)
			}
		case text, truth, number:
			if pointer, ok := c.expr.Args[min(i, len(c.expr.Args)-1)].(*ast.UnaryExpr); ok && pointer.Op == token.AND {
				m.assign(pointer.X, softened(arg), c.scope)
			}
		}
	}
	return unknown{wraps: handlersAmong(append(slices.Clip(c.args), receiver))}
}

func handlersAmong(values []value) []value {
	var handlers []value
	for _, v := range values {
		switch v := v.(type) {
		case *router:
			handlers = append(handlers, v)
		case *function:
			if v.isHandler() {
				handlers = append(handlers, v)
			}
		case *object:
			if v.typ.method("ServeHTTP") != nil || embeddedRouter(v) != nil {
				handlers = append(handlers, v)
			}
		case unknown:
			if v.wraps != nil {
				handlers = append(handlers, v)
			}
		}
	}
	return handlers
}
