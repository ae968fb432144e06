package script

import "slices"

const maxAncestors = 50

func (m *Machine) defineClass(n *ClassDef, s *scope) Value {
	class := &Class{Object: &Object{}, Def: n, File: s.file, scope: s}
	for _, base := range n.Bases {
		class.Bases = append(class.Bases, m.eval(base, s))
	}
	body := &scope{vars: class.Object, parent: s, file: s.file, frame: &frame{}, function: true, class: class}
	if !m.Python {
		// Members are not in scope by their bare names: the parser assigns them to "this".
		body.vars = &Object{}
		body.vars.Set("this", class)
		body.vars.Set(n.Name, class)
	}
	m.execAll(n.Body, body)
	class.Used = false
	m.finishPythonClass(class)
	for _, decorator := range slices.Backward(n.Decorators) {
		m.decorate(decorator, class, s)
	}
	return class
}

// finishPythonClass lets the environment fill in the fields of a settings class.
func (m *Machine) finishPythonClass(class *Class) {
	if !class.Extends("BaseSettings") {
		return
	}
	for _, name := range class.keys {
		switch v := class.fields[name].(type) {
		case Scalar:
			class.Set(name, AsSetting(v))
		case *Unknown:
			class.Set(name, m.Env(class.File, name))
		}
	}
}

// Ancestors gives the class and then its bases, the nearest first. Those of libraries are Unknown.
func (c *Class) Ancestors() []Value {
	line := []Value{c}
	for i := 0; i < len(line) && len(line) < maxAncestors; i++ {
		if class, ok := line[i].(*Class); ok {
			unseen := slices.DeleteFunc(slices.Clone(class.Bases), func(base Value) bool { return slices.Contains(line, base) })
			line = slices.Insert(line, i+1, unseen...)
		}
	}
	return line
}

// Extends tells whether a library's class with one of the names is among the ancestors.
func (c *Class) Extends(names ...string) bool {
	return slices.ContainsFunc(c.Ancestors(), func(v Value) bool {
		u, ok := v.(*Unknown)
		return ok && slices.Contains(names, u.Name())
	})
}

// inherited finds a member among classes, and binds it to self.
func (m *Machine) inherited(classes []Value, name string, self Value) Value {
	for _, ancestor := range classes {
		if class, ok := ancestor.(*Class); ok {
			if v := m.Own(class.Object, name); v != nil {
				return m.bound(v, self)
			}
		}
	}
	return nil
}

func (m *Machine) bound(v, self Value) Value {
	f, ok := v.(*Closure)
	if !ok || f.unbound || f.self != nil {
		return v
	}
	instance, isInstance := self.(*Object)
	switch {
	case f.onClass && isInstance && instance.Class != nil:
		self = instance.Class
	case m.Python && !isInstance && !f.onClass:
		return f
	case f.getter:
		return m.Invoke(f.boundTo(self), Call{})
	}
	return f.boundTo(self)
}

// Instance gives the first instance of a class, or makes one as a container would.
func (m *Machine) Instance(class *Class) Value {
	if class.instance == nil {
		m.construct(class, Call{}, true)
	}
	return class.instance
}

func (m *Machine) construct(class *Class, call Call, injected bool) Value {
	self := &Object{Class: class}
	if class.instance == nil {
		class.instance = self
	}
	m.initialise(class.Ancestors(), self, call, injected)
	return self
}

func (m *Machine) constructorName() string {
	if m.Python {
		return "__init__"
	}
	return "constructor"
}

// initialise runs the nearest constructor among the classes, with the fields of those up to it.
func (m *Machine) initialise(classes []Value, self *Object, call Call, injected bool) {
	for i, ancestor := range classes {
		class, ok := ancestor.(*Class)
		if !ok {
			continue
		}
		constructor, ok := m.Own(class.Object, m.constructorName()).(*Closure)
		if !ok {
			defer m.initFields(class, self)
			continue
		}
		// Fields may read the properties among the parameters.
		for j, p := range constructor.Func.Params {
			if v := call.Arg(j); p.Property && v != nil {
				self.Set(p.Name(), v)
			} else if p.Property {
				self.Set(p.Name(), m.inject(constructor, p))
			}
		}
		if i == len(classes)-1 {
			m.initFields(class, self)
		}
		m.run(constructor.boundTo(self), call, injected)
		return
	}
	m.initialiseLibrary(classes, self, call)
}

func (m *Machine) initialiseLibrary(classes []Value, self *Object, call Call) {
	for _, ancestor := range classes {
		if _, ours := ancestor.(*Class); !ours && RouterOf(self.Base) == nil {
			self.Base = m.Invoke(ancestor, call)
		}
	}
	if RouterOf(self.Base) != nil || !m.Python || self.Class == nil {
		return
	}
	// A dataclass, a named tuple or a model takes its fields as arguments.
	m.Merge(self, call.Named)
	position := 0
	for _, name := range self.Class.keys {
		if _, method := self.Class.fields[name].(*Closure); !method && position < len(call.Args) {
			self.Set(name, call.Args[position])
			position++
		}
	}
}

func (m *Machine) initFields(class *Class, self *Object) {
	s := &scope{vars: &Object{}, parent: class.scope, file: class.File, frame: &frame{}, function: true}
	s.vars.Set("this", self)
	m.execAll(class.Def.Fields, s)
}

// super is the value of that name within a method of owner.
func (m *Machine) super(owner *Class, self Value) Value {
	instance := objectOf(self)
	if instance == nil {
		return &Unknown{}
	}
	initialise := Builtin(func(call Call) Value {
		m.initialise(owner.Ancestors()[1:], instance, call, false)
		m.initFields(owner, instance)
		return Scalar{}
	})
	parent := &Object{Call: initialise.Call, Missing: func(name string) Value {
		if name == "__init__" {
			return initialise
		}
		if v := m.inherited(owner.Ancestors()[1:], name, self); v != nil {
			return v
		}
		return m.Lookup(instance.Base, name)
	}}
	if m.Python {
		parent.Call = func(Call) Value { return parent }
	}
	return parent
}
