package script

import "github.com/qagen/qagen/internal/lazy"

// flow is how a statement ends, from the weakest to the strongest.
type flow int

const (
	goesOn flow = iota
	continues
	breaks
	returns
)

func (m *Machine) exec(n Node, s *scope) flow {
	if n == nil || !m.enter() {
		return goesOn
	}
	defer m.leave()
	switch n := n.(type) {
	case *Block:
		if n.Scoped {
			s = s.child()
		}
		return m.execAll(n.Body, s)
	case *If:
		return m.branch(n, s)
	case *Try:
		end := m.exec(n.Body, s)
		m.unlikely(n.Rescue, s)
		return end
	case *For:
		return m.loop(n, s)
	case *Return:
		s.frame.offer(m.eval(n.Value, s))
		return returns
	case *Continue:
		if n.Break {
			return breaks
		}
		return continues
	case *Global:
		s.outer = append(s.outer, n.Names...)
	case *Include:
		into := s.vars
		if n.Into != nil {
			into = objectOf(m.eval(n.Into, s))
		}
		if into != nil {
			into.Include(func() Value { return m.eval(n.From, s) })
		}
	default:
		m.eval(n, s)
	}
	return goesOn
}

func (m *Machine) execAll(body []Node, s *scope) flow {
	for _, n := range body {
		if end := m.exec(n, s); end != goesOn {
			return end
		}
	}
	return goesOn
}

// offer keeps the first of the best results: a known one, on the likely path.
func (f *frame) offer(v Value) {
	rank := 1
	if f.unlikely == 0 {
		rank += 2
	}
	if !IsUnknown(v) && !IsNull(v) {
		rank++
	}
	if _, scalar := v.(Scalar); !scalar && !IsUnknown(v) {
		rank += 2
	}
	if f.doubtful > 0 || f.result != nil {
		v, f.result = AsSetting(v), AsSetting(f.result)
	}
	if rank > f.resultRank {
		f.result, f.resultRank = v, rank
	}
}

var settingName = lazy.Regexp(`(?i)config|setting|feature|\benv\b`)

// test evaluates a condition. It is firm if no deployment could make it come out otherwise.
func (m *Machine) test(n Node, s *scope) (holds, known, firm bool) {
	before := m.localReads
	v := m.eval(n, s)
	holds, known = m.truth(v)
	scalar, _ := v.(Scalar)
	_, literal := n.(*Literal)
	local := m.localReads > before && !settingName.MatchString(Describe(n))
	return holds, known, known && !scalar.Setting && (literal || local)
}

// branch takes both ways unless the test is firm, as a route behind a flag is still a route.
func (m *Machine) branch(n *If, s *scope) flow {
	holds, known, firm := m.test(n.Test, s)
	taken, other := n.Else, n.Then
	if holds {
		taken, other = other, taken
	}
	switch {
	case firm:
		return m.exec(taken, s)
	case known:
		return min(m.unlikely(other, s), m.exec(taken, s))
	}
	s.frame.doubtful++
	defer func() { s.frame.doubtful-- }()
	return min(m.exec(n.Then, s), m.exec(n.Else, s))
}

func (m *Machine) unlikely(n Node, s *scope) flow {
	s.frame.unlikely++
	defer func() { s.frame.unlikely-- }()
	return m.exec(n, s)
}

func (m *Machine) loop(n *For, s *scope) flow {
	over := m.eval(n.Over, s)
	items := m.Items(over)
	if list, ok := over.(*List); ok && n.Keys {
		items = nil
		for i := range list.Items {
			items = append(items, Number(i))
		}
	}
	for _, item := range items {
		inner := s.child()
		m.bind(n.Target, item, inner, InBlock)
		if IsUnknown(item) {
			m.branch(&If{Then: n.Body}, inner)
			continue
		}
		switch m.exec(n.Body, inner) {
		case returns:
			return returns
		case breaks:
			return goesOn
		}
	}
	return goesOn
}

func (m *Machine) bind(target Node, v Value, s *scope, binding Binding) {
	if !m.enter() {
		return
	}
	defer m.leave()
	switch t := target.(type) {
	case *Ident:
		if u, ok := v.(*Unknown); ok && u.Origin == "" {
			v = &Unknown{Origin: t.Name}
		}
		home := s.home(t.Name, binding)
		switch {
		case m.Python && binding != InBlock && s.vars.fields[t.Name] != nil:
			s.frame.store(s.vars, t.Name, v)
		case binding == Existing && home.vars.fields[t.Name] == nil:
			s.frame.store(m.Globals, t.Name, v)
		default:
			s.frame.store(home.vars, t.Name, v)
		}
	case *Member:
		if o := objectOf(m.eval(t.Of, s)); o != nil {
			s.frame.store(o, t.Name, v)
		}
	case *Index:
		if o := objectOf(m.eval(t.Of, s)); o != nil {
			s.frame.store(o, String(m.eval(t.Key, s)), v)
		}
	case *Assign:
		if IsNull(v) || IsUnknown(v) {
			v = m.fallback(v, m.eval(t.Value, s))
		}
		m.bind(t.Target, v, s, binding)
	case *Sequence:
		for i, item := range t.Items {
			part := m.index(v, Number(i))
			if list, ok := v.(*List); ok && item.Spread {
				part = &List{Items: Call{Args: list.Items}.From(i)}
			}
			m.bind(item.Value, part, s, binding)
		}
	case *Mapping:
		for _, item := range t.Items {
			part := v
			if !item.Spread {
				part = m.index(v, m.eval(item.Key, s))
			}
			m.bind(item.Value, part, s, binding)
		}
	}
}

// store assigns, but a branch that may not run does not replace what is better known.
func (f *frame) store(o *Object, name string, v Value) {
	old, exists := o.fields[name]
	_, scalar := v.(Scalar)
	switch {
	case exists && f.unlikely > 0 && (scalar || !IsNull(old)), !IsNull(old) && f.doubtful > 0 && (IsUnknown(v) || IsNull(v)):
		v = AsSetting(old)
	case exists && f.doubtful > 0:
		v = AsSetting(v)
	}
	o.Set(name, v)
}
