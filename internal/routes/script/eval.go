package script

// eval never gives nil, and gives a lazy value only for a Deferred.
func (m *Machine) eval(n Node, s *scope) Value {
	if n == nil || !m.enter() {
		return &Unknown{}
	}
	defer m.leave()
	outer := m.file
	m.file = s.file
	v := m.evalNode(n, s)
	m.file = outer
	if class, ok := v.(*Class); ok && n != Node(class.Def) {
		if _, definition := n.(*Assign); !definition {
			class.Used = true
		}
	}
	if v == nil {
		return &Unknown{}
	}
	return v
}

func (m *Machine) evalNode(n Node, s *scope) Value {
	switch n := n.(type) {
	case *Literal:
		return n.Value
	case *Ident:
		return m.lookup(n.Name, s)
	case *Member:
		v := m.Get(m.eval(n.Of, s), n.Name)
		if flag, _ := v.(Scalar); flag.Kind == BoolKind && settingName.MatchString(Describe(n)) {
			return AsSetting(v)
		}
		return v
	case *Index:
		return m.index(m.eval(n.Of, s), m.eval(n.Key, s))
	case *Apply:
		return m.apply(n, s)
	case *Concat:
		var text Value = Text("")
		for _, part := range n.Parts {
			text = concat(text, m.eval(part, s))
		}
		return text
	case *Binary:
		return m.binary(n, s)
	case *Unary:
		return m.unary(n.Op, m.eval(n.Of, s))
	case *Choice:
		return m.choose(n, s)
	case *Sequence:
		return &List{Items: m.arguments(n.Items, s).Args}
	case *Mapping:
		return m.mapping(n, s)
	case *Func:
		return m.define(n, s)
	case *ClassDef:
		return m.defineClass(n, s)
	case *Assign:
		v := m.eval(n.Value, s)
		m.bind(n.Target, v, s, n.Binding)
		return v
	case *Deferred:
		return m.deferred(n, s)
	case *Import:
		return m.dialect.Import(s.file, n)
	case *Collect:
		inner := s.child()
		inner.frame = &frame{yielded: &List{}}
		m.exec(n.Loop, inner)
		return inner.frame.yielded
	case *Yield:
		if s.frame.yielded == nil {
			s.frame.yielded = &List{}
		}
		s.frame.yielded.Add(m.eval(n.Value, s))
	}
	return nil
}

func (m *Machine) deferred(n *Deferred, s *scope) thunk {
	active := 0
	return func() Value {
		// Loading a module may come back here once. More than that is a cycle of names.
		if active > 1 {
			return nil
		}
		active++
		defer func() { active-- }()
		return m.eval(n.Value, s)
	}
}

func (m *Machine) mapping(n *Mapping, s *scope) Value {
	o := &Object{Plain: true}
	for _, item := range n.Items {
		v := m.eval(item.Value, s)
		if item.Spread {
			m.Merge(o, v)
			continue
		}
		key := String(m.eval(item.Key, s))
		if u, ok := v.(*Unknown); ok && u.Default != nil {
			m.declared[key] = u.Default
		}
		if RouterOf(v) != nil {
			m.registered[key] = append(m.registered[key], v)
		}
		o.Set(key, v)
	}
	return o
}
