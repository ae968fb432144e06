package script

import (
	"slices"
)

// Own gives a member that the object itself has or includes, or nil.
func (m *Machine) Own(o *Object, name string) Value {
	if v, ok := o.fields[name]; ok {
		return m.force(v)
	}
	// Modules may include each other.
	if len(o.includes) == 0 || slices.Contains(o.searching, name) || !m.enter() {
		return nil
	}
	defer m.leave()
	for _, included := range slices.Backward(o.includes) {
		switch from := m.force(included).(type) {
		case *Object:
			o.searching = append(o.searching, name)
			v := m.Own(from, name)
			if o.searching = o.searching[:len(o.searching)-1]; v != nil {
				return v
			}
		case *Unknown:
			if from.External && m.Python && m.dialect.Member(from, name) != nil {
				return m.Get(from, name)
			}
		}
	}
	return nil
}

// Get gives an attribute. It never gives nil.
func (m *Machine) Get(of Value, name string) Value {
	if v := m.Lookup(of, name); v != nil {
		return v
	}
	switch of := of.(type) {
	case *Unknown:
		u := of.derive("." + name)
		if of.later != nil {
			u.later = func() Value { return m.Get(of.later(), name) }
		}
		return u
	case *Object:
		if of.Plain && !m.Python {
			return Scalar{}
		}
		if base, ok := of.Base.(*Unknown); ok && base.External {
			return base.derive("." + name)
		}
		return &Unknown{Origin: name, later: func() Value { return m.Lookup(of, name) }}
	case Scalar:
		if of.Kind == NullKind && !m.Python {
			return Scalar{Text: Hole(name), Setting: true}
		}
	}
	return &Unknown{Origin: name}
}

// Lookup gives an attribute, or nil if none is known.
func (m *Machine) Lookup(of Value, name string) Value {
	if !m.enter() {
		return nil
	}
	defer m.leave()
	var v Value
	switch of := of.(type) {
	case nil:
		return nil
	case *Unknown:
		return m.dialect.Member(of, name)
	case Scalar:
		v = m.textMember(of, name)
	case *List:
		v = m.listMember(of, name)
	case *Class:
		if v = m.inherited(of.Ancestors(), name, of); v == nil {
			v = m.classMember(of, name)
		}
	case *Closure:
		v = m.functionMember(of, name)
	case *Object:
		v = m.objectMember(of, name)
	}
	if v == nil && name == "then" {
		// A promise is followed as its value.
		return Builtin(func(call Call) Value { return m.Invoke(call.Arg(0), call.With(of)) })
	}
	return v
}

// classMember gives the attributes that a class has without defining them.
func (m *Machine) classMember(class *Class, name string) Value {
	switch name {
	case "__name__", "name":
		return Text(class.Def.Name)
	case "prototype", "constructor":
		return class
	case "as_view":
		// A view acts as its class does.
		return Builtin(func(Call) Value { return class })
	}
	return nil
}

func (m *Machine) objectMember(o *Object, name string) Value {
	if o.Plain && m.Python {
		if o.Missing != nil {
			if v := o.Missing(name); v != nil {
				return v
			}
		}
		return m.dictMember(o, name)
	}
	if v := m.Own(o, name); v != nil {
		if m.Python {
			return v
		}
		return m.bound(v, o)
	}
	if o.Class != nil {
		if v := m.inherited(o.Class.Ancestors(), name, o); v != nil {
			return v
		}
		switch name {
		case "__class__", "constructor":
			return o.Class
		case "dict", "model_dump":
			return Builtin(func(Call) Value { return m.publicMembers(o) })
		}
	}
	if o.Missing != nil {
		return o.Missing(name)
	}
	if o.Plain && name == "hasOwnProperty" {
		return Builtin(func(call Call) Value { return m.contains(o, call.Arg(0)) })
	}
	return m.Lookup(o.Base, name)
}

func (m *Machine) publicMembers(o *Object) Value {
	members := &Object{Plain: true}
	m.Merge(members, o)
	return members
}

func (m *Machine) functionMember(f *Closure, name string) Value {
	if v := m.Own(f.Object, name); v != nil {
		return v
	}
	switch name {
	case "__name__", "name":
		return Text(f.Func.Name)
	case "prototype":
		f.Set(name, &Object{})
		return f.fields[name]
	case "bind":
		return Builtin(func(call Call) Value { return f.boundTo(call.Arg(0)) })
	case "call":
		return Builtin(func(call Call) Value { return m.Invoke(f.boundTo(call.Arg(0)), call.With(call.From(1)...)) })
	case "apply":
		return Builtin(func(call Call) Value { return m.Invoke(f.boundTo(call.Arg(0)), call.With(m.Items(call.Arg(1))...)) })
	}
	return nil
}
