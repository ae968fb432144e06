package script

import (
	"slices"
	"strconv"
	"strings"
)

func (m *Machine) index(of, key Value) Value {
	name := String(key)
	switch of := of.(type) {
	case *List:
		i, err := strconv.Atoi(name)
		if i < 0 {
			i += len(of.Items)
		}
		if err == nil && i >= 0 && i < len(of.Items) {
			return of.Items[i]
		} else if err == nil {
			return Scalar{}
		}
	case *Class:
		if m.Python && !IsText(key) {
			return of
		}
	case *Unknown:
		if of.Name() == "Annotated" || of.Name() == "Optional" {
			return append(Flatten(key), of)[0]
		}
		if !IsText(key) {
			return of
		}
	case *Object:
		if v := m.Own(of, name); of.Plain && m.Python && v != nil {
			return v
		}
		if HasHole(name) {
			return m.byEnvironment(of)
		}
	}
	if HasHole(name) {
		return &Unknown{}
	}
	return m.Get(of, name)
}

// byEnvironment picks from a table of settings whose key is not known.
func (m *Machine) byEnvironment(table *Object) Value {
	for _, key := range []string{"default", "development", "dev", "production", "prod"} {
		if v := m.Own(table, key); v != nil {
			return v
		}
	}
	return &Unknown{}
}

// Keys gives the names of a value's members in the order of their definition.
func (m *Machine) Keys(v Value) []string {
	var keys []string
	var seen []*Object
	var walk func(v Value)
	walk = func(v Value) {
		o := objectOf(v)
		if o == nil || slices.Contains(seen, o) {
			return
		}
		seen = append(seen, o)
		for _, included := range o.includes {
			walk(m.force(included))
		}
		if class, ok := v.(*Class); ok {
			for _, base := range class.Bases {
				walk(base)
			}
		}
		if o.Class != nil && m.Python {
			walk(o.Class)
		}
		keys = append(keys, o.keys...)
	}
	walk(v)
	m.spend(len(keys))
	known := map[string]bool{}
	return slices.DeleteFunc(keys, func(key string) bool {
		defer func() { known[key] = true }()
		return known[key] || strings.HasPrefix(key, "__")
	})
}

// Entry gives what a dictionary has under a key, or else the attribute.
func (m *Machine) Entry(of Value, key string) Value { return m.index(of, Text(key)) }

// Merge copies the members of a value into an object.
func (m *Machine) Merge(into *Object, from Value) {
	if o, ok := from.(*Object); ok && o == nil {
		return
	}
	if IsUnknown(from) && !m.Python {
		into.Plain = false
	}
	for _, key := range m.Keys(from) {
		if o, ok := from.(*Object); ok && o.Plain {
			into.Set(key, m.Own(o, key))
		} else {
			into.Set(key, m.Get(from, key))
		}
	}
}

// Items gives what a loop over the value sees: one unknown item, if it is not followed.
func (m *Machine) Items(v Value) []Value {
	switch v := v.(type) {
	case *List:
		m.spend(len(v.Items) / 8)
		if len(v.Items) > 0 {
			return slices.Clone(v.Items)
		}
		return nil
	case *Object:
		if v.Iterate != nil {
			return m.Items(v.Iterate())
		}
		var keys []Value
		for _, key := range m.Keys(v) {
			keys = append(keys, Text(key))
		}
		return keys
	case *Unknown:
		return []Value{v.derive("[]")}
	}
	return []Value{&Unknown{}}
}

// Entries gives the "keys" or the "values" of an object or, for any other side, their pairs.
func (m *Machine) Entries(of Value, side string) Value {
	if objectOf(of) == nil {
		return nil
	}
	list := &List{}
	for _, key := range m.Keys(of) {
		switch side {
		case "keys":
			list.Add(Text(key))
		case "values":
			list.Add(m.Entry(of, key))
		default:
			list.Add(&List{Items: []Value{Text(key), m.Entry(of, key)}})
		}
	}
	return list
}
