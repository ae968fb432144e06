package script

import "slices"

type scope struct {
	vars   *Object
	parent *scope
	file   string
	frame  *frame
	// function is true for the scope of a function, a class or a module.
	function bool
	// class is set while its body is walked.
	class *Class
	outer []string
}

// frame is the state of one call.
type frame struct {
	result     Value
	resultRank int
	yielded    *List
	// doubtful and unlikely count the enclosing branches that may not run, and that by default do not.
	doubtful, unlikely int
}

func (s *scope) child() *scope {
	return &scope{vars: &Object{}, parent: s, file: s.file, frame: s.frame}
}

func (m *Machine) lookup(name string, s *scope) Value {
	for ; s != nil; s = s.parent {
		if v := m.Own(s.vars, name); v != nil {
			if s.parent != nil {
				m.localReads++
			}
			return v
		}
	}
	if v := m.Own(m.Globals, name); v != nil {
		return v
	}
	return &Unknown{Origin: name, Undeclared: true}
}

// home gives the scope that an assignment to the name changes.
func (s *scope) home(name string, binding Binding) *scope {
	for binding == InFunction && !s.function {
		s = s.parent
	}
	if binding != Existing && !slices.Contains(s.outer, name) {
		return s
	}
	for s.parent != nil && s.vars.fields[name] == nil {
		s = s.parent
	}
	return s
}

func (m *Machine) force(v Value) Value {
	again, ok := v.(thunk)
	if !ok {
		return v
	}
	v = again()
	if u, ok := v.(*Unknown); ok && !u.External {
		return &Unknown{Origin: u.Origin, Args: u.Args, later: again}
	}
	return v
}
