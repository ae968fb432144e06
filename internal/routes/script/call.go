package script

import (
	"cmp"
	"slices"
	"strings"
)

// maxRecursion is deep enough for a tree of folders or of route tables.
const maxRecursion = 5

func (m *Machine) arguments(items []Item, s *scope) Call {
	var args List
	var named *Object
	for _, item := range items {
		v := m.eval(item.Value, s)
		if item.Key != nil && named == nil {
			named = &Object{Plain: true}
		}
		switch {
		case item.Key != nil && item.Spread:
			m.Merge(named, v)
		case item.Key != nil:
			named.Set(String(m.eval(item.Key, s)), v)
		case item.Spread:
			args.Add(m.Items(v)...)
		default:
			args.Add(v)
		}
	}
	return Call{Args: args.Items, Named: named}
}

func (m *Machine) apply(n *Apply, s *scope) Value {
	callee := m.eval(n.Callee, s)
	call := m.arguments(n.Args, s)
	call.Place = Place{s.file, n.Line}
	if f, ok := callee.(*Closure); ok && n.New {
		self := &Object{includes: []Value{m.Own(f.Object, "prototype")}}
		if made, ok := m.Invoke(f.boundTo(self), call).(*Object); ok {
			return made
		}
		return self
	}
	return m.Invoke(callee, call)
}

// Invoke calls anything. It never gives nil.
func (m *Machine) Invoke(callee Value, call Call) Value {
	if !m.enter() {
		return &Unknown{}
	}
	defer m.leave()
	var result Value
	switch f := callee.(type) {
	case *Closure:
		result = m.run(f, call, false)
	case *Class:
		result = m.construct(f, call, false)
	case *Object:
		if f.Call != nil {
			result = f.Call(call)
		} else if method := m.Lookup(f, "__call__"); method != nil {
			result = m.Invoke(method, call)
		}
	case *Unknown:
		if class, ok := strings.CutSuffix(f.Origin, ".__init__"); ok && objectOf(call.Arg(0)) != nil {
			self := objectOf(call.Arg(0))
			call.Args = call.From(1)
			m.initialiseLibrary([]Value{&Unknown{Origin: class, External: f.External}}, self, call)
		} else if result = m.dialect.Call(f, call); result == nil {
			u := f.derive("()")
			u.Args = call.Args
			return u
		}
	}
	if result == nil {
		return &Unknown{}
	}
	return result
}

func (f *Closure) boundTo(self Value) *Closure {
	bound := *f
	bound.self = self
	return &bound
}

func (m *Machine) define(n *Func, s *scope) Value {
	f := &Closure{Object: &Object{}, Func: n, scope: s, owner: s.class, getter: n.Getter}
	if s.class != nil && m.Python {
		f.scope = s.parent
	}
	if _, seen := m.ranks[n]; !seen && len(n.Tokens) > 0 {
		rank := m.dialect.Rank(n)
		if m.ranks[n] = rank; rank > 0 {
			m.waiting[rank-1] = append(m.waiting[rank-1], f)
		}
	}
	for _, decorator := range slices.Backward(n.Decorators) {
		switch name := Describe(decorator); {
		case name == "staticmethod":
			f.unbound = true
		case name == "classmethod":
			f.onClass = true
		case strings.HasSuffix(name, "property"):
			f.getter = true
		default:
			m.decorate(decorator, f, s)
		}
	}
	return f
}

// decorate applies a decorator for what it registers. Its result is taken to act as the target does.
func (m *Machine) decorate(decorator Node, target Value, s *scope) {
	at := Place{File: s.file}
	if call, ok := decorator.(*Apply); ok {
		at.Line = call.Line
	}
	made, outer := m.eval(decorator, s), m.decorating
	if outer.Line == 0 {
		m.decorating = at
	}
	m.dialect.Decorate(made, target, at)
	m.decorating = outer
}

// Evaluate gives the value of an annotation, a default or a decorator of a function's parameter.
func (m *Machine) Evaluate(f *Closure, n Node) Value { return m.eval(n, f.scope) }

// run calls a function. If injected, its arguments are not known, but may be told from their types.
func (m *Machine) run(f *Closure, call Call, injected bool) Value {
	if m.active[f.Func] >= maxRecursion || m.active[f.Func] > 0 && !slices.ContainsFunc(call.Args, isFollowed) {
		return nil
	}
	m.called[f.Func] = true
	m.active[f.Func]++
	defer func() { m.active[f.Func]-- }()
	s := &scope{vars: &Object{}, parent: f.scope, file: f.scope.file, frame: &frame{}, function: true}
	switch {
	case m.Python && f.self != nil:
		call.Args = append([]Value{f.self}, call.Args...)
	case !m.Python && !f.Func.Arrow && f.self != nil:
		s.vars.Set("this", f.self)
	case !m.Python && !f.Func.Arrow:
		s.vars.Set("this", &Unknown{Origin: "this"})
	}
	if self := cmp.Or(f.self, call.Arg(0)); f.owner != nil && self != nil {
		s.vars.Set("super", m.super(f.owner, self))
	}
	m.bindParams(f, call, s, injected)
	finished := false
	body := func() {
		m.execAll(f.Func.Body, s)
		finished = !m.exhausted()
	}
	if m.ranks[f.Func] > 0 {
		m.Budgeted(f.place(), body)
	} else {
		m.putAside(body)
	}
	switch {
	case !finished:
		return nil
	case s.frame.yielded != nil:
		return s.frame.yielded
	case s.frame.result == nil:
		return Scalar{}
	}
	return s.frame.result
}

func isFollowed(v Value) bool {
	s, scalar := v.(Scalar)
	return !IsUnknown(v) && (!scalar || !HasHole(s.Text))
}

func (m *Machine) bindParams(f *Closure, call Call, s *scope, injected bool) {
	position := 0
	for _, p := range f.Func.Params {
		v := call.Arg(position, p.Name())
		position++
		switch {
		case p.Rest:
			v, position = &List{Items: slices.Clone(call.From(position - 1))}, len(call.Args)
		case p.Keywords:
			v = otherKeywords(f.Func, call.Named)
		case p.Default != nil && (v == nil || !m.Python && IsNull(v)):
			if v = m.eval(p.Default, s); injected && IsNull(v) && p.Name() == "app" {
				v = m.inject(f, p)
			} else if injected {
				v = AsSetting(v)
			}
		case v == nil && (injected || m.Python):
			v = m.inject(f, p)
		case v == nil:
			v = Scalar{}
		case IsUnknown(v) && !v.(*Unknown).External && v.(*Unknown).later == nil:
			v = m.inject(f, p)
		}
		m.bind(p.Target, v, s, InBlock)
		if self := objectOf(f.self); self != nil && p.Property {
			self.Set(p.Name(), v)
		}
	}
}

func otherKeywords(f *Func, named *Object) Value {
	rest := &Object{Plain: true}
	if named == nil {
		return rest
	}
	for _, key := range named.keys {
		if !slices.ContainsFunc(f.Params, func(p Param) bool { return p.Name() == key }) {
			rest.Set(key, named.fields[key])
		}
	}
	return rest
}

// inject gives what a container would pass for a parameter.
func (m *Machine) inject(f *Closure, p Param) Value {
	switch t := m.Evaluate(f, p.Type).(type) {
	case *Class:
		return thunk(func() Value { return m.Instance(t) })
	case *Unknown:
		if t.External {
			return &Unknown{Origin: t.Origin + "." + InstanceOf + "." + p.Name(), External: true}
		}
	}
	return &Unknown{Origin: p.Name()}
}

// InstanceOf is the part of an origin between a library's type and the name of a parameter of that type.
const InstanceOf = "instance"

// start runs a function that nothing was seen to call.
func (m *Machine) start(f *Closure) {
	switch {
	case f.owner == nil || f.unbound:
	case f.onClass || f.Func.Static:
		f = f.boundTo(f.owner)
	default:
		if f = f.boundTo(m.Instance(f.owner)); m.called[f.Func] {
			return
		}
	}
	m.run(f, Call{}, true)
}

// Owner gives the class of a method, or nil.
func (f *Closure) Owner() *Class { return f.owner }

// Constant gives the value of an expression that needs no scope.
func (m *Machine) Constant(file string, n Node) (v Value) {
	m.Budgeted(Place{file, 1}, func() { v = m.eval(n, &scope{vars: &Object{}, file: file, frame: &frame{}, function: true}) })
	return v
}

func (f *Closure) place() Place { return Place{f.scope.file, f.Func.Tokens[0].Line} }
