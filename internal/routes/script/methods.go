package script

import (
	"slices"
	"strconv"
)

// listMember gives the methods of lists, by their names in both languages.
func (m *Machine) listMember(list *List, name string) Value {
	if i := slices.Index(list.Names, name); i >= 0 && i < len(list.Items) {
		return list.Items[i]
	}
	var method func(Call) Value
	switch name {
	case "length":
		return AsSetting(Number(len(list.Items)))
	case "push", "append", "add", "unshift":
		method = func(call Call) Value { list.Add(call.Args...); return list }
	case "insert":
		method = func(call Call) Value { list.Add(call.From(1)...); return list }
	case "extend", "update":
		method = func(call Call) Value { list.Add(m.Items(call.Arg(0))...); return list }
	case "concat":
		method = func(call Call) Value { return joined(list, &List{Items: Flatten(call.Args...)}) }
	case "flat":
		method = func(Call) Value { return &List{Items: Flatten(list)} }
	case "sort", "reverse", "copy", "values", "toSorted":
		method = func(Call) Value { return list }
	case "slice":
		method = func(call Call) Value {
			from, to, ok := bounds(call, len(list.Items))
			if !ok {
				return nil
			}
			return &List{Items: slices.Clone(list.Items[from:to])}
		}
	case "pop", "shift":
		method = func(Call) Value { return list.take(name == "shift") }
	case "includes":
		method = func(call Call) Value { return m.contains(list, call.Arg(0)) }
	case "join":
		method = func(call Call) Value { return join(list.Items, StringOr(call.Arg(0), ",")) }
	case "forEach", "map", "flatMap", "filter":
		method = func(call Call) Value { return m.visit(list, name, call) }
	case "reduce":
		method = func(call Call) Value {
			total := call.Arg(1)
			for _, item := range m.Items(list) {
				total = m.Invoke(call.Arg(0), call.With(total, item))
			}
			return total
		}
	default:
		return nil
	}
	return Builtin(method)
}

func (l *List) take(first bool) Value {
	if len(l.Items) == 0 {
		return Scalar{}
	}
	i := len(l.Items) - 1
	if first {
		i = 0
	}
	item := l.Items[i]
	l.Items = slices.Delete(slices.Clone(l.Items), i, i+1)
	return item
}

func (m *Machine) visit(list *List, how string, call Call) Value {
	result := &List{}
	for i, item := range m.Items(list) {
		v := m.Invoke(call.Arg(0), call.With(item, Number(i)))
		holds, known := m.truth(v)
		scalar, _ := v.(Scalar)
		switch {
		case how == "flatMap":
			result.Add(Flatten(v)...)
		case how != "filter":
			result.Add(v)
		case holds || !known || scalar.Setting && !IsText(v) && !IsNull(v):
			result.Add(item)
		}
	}
	return result
}

// bounds reads the arguments of a slice of something with that length.
func bounds(call Call, length int) (from, to int, ok bool) {
	ends := [2]int{0, length}
	for i := range ends {
		if IsNull(call.Arg(i)) {
			continue
		}
		n, err := strconv.Atoi(String(call.Arg(i)))
		if err != nil {
			return 0, 0, false
		}
		if n < 0 {
			n += length
		}
		ends[i] = max(0, min(n, length))
	}
	return ends[0], max(ends[0], ends[1]), true
}

func (m *Machine) dictMember(dict *Object, name string) Value {
	switch name {
	case "items", "keys", "values":
		return Builtin(func(Call) Value { return m.Entries(dict, name) })
	case "copy":
		return Builtin(func(Call) Value { return m.publicMembers(dict) })
	case "update":
		return Builtin(func(call Call) Value {
			m.Merge(dict, call.Arg(0))
			m.Merge(dict, call.Named)
			return Scalar{}
		})
	case "get", "pop", "setdefault":
		return Builtin(func(call Call) Value {
			key := String(call.Arg(0))
			v := m.Own(dict, key)
			if v == nil && dict.Missing != nil {
				v = dict.Missing(key)
			}
			switch {
			case HasHole(key) && call.Arg(1) == nil:
				return m.byEnvironment(dict)
			case v == nil && call.Arg(1) == nil:
				return Scalar{Setting: dict.Missing != nil}
			case v == nil:
				if v = call.Arg(1); name == "setdefault" {
					dict.Set(key, v)
				}
			case name == "pop":
				delete(dict.fields, key)
				dict.keys = slices.DeleteFunc(dict.keys, func(k string) bool { return k == key })
			}
			return v
		})
	}
	return m.Own(dict, name)
}
