package script

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

func (m *Machine) truth(v Value) (holds, known bool) {
	switch v := v.(type) {
	case *Unknown:
		return false, false
	case Scalar:
		if v.Kind == TextKind {
			return v.Text != "", !strings.HasPrefix(v.Text, holeStart)
		}
		return v.Kind != NullKind && v.Text != "false" && v.Text != "0", true
	case *List:
		return !m.Python || len(v.Items) > 0, true
	case *Object:
		return !m.Python || !v.Plain || len(v.keys) > 0, true
	}
	return v != nil, v != nil
}

// derived marks a result as a setting if one of its sources is.
func derived(result Value, sources ...Value) Value {
	for _, source := range sources {
		if s, _ := source.(Scalar); s.Setting {
			return AsSetting(result)
		}
	}
	return result
}

func concat(a, b Value) Value { return derived(Text(String(a)+String(b)), a, b) }

func (m *Machine) unary(op string, v Value) Value {
	holds, known := m.truth(v)
	if !known {
		return nil
	}
	if op == "!" {
		return derived(Bool(!holds), v)
	}
	switch v := v.(type) {
	case Scalar:
		return derived(Text([]string{"undefined", "string", "number", "boolean", "object"}[v.Kind]), v)
	case *Object:
		if v.Call == nil {
			return Text("object")
		}
	case *List:
		return Text("object")
	}
	return Text("function")
}

// fallback is the value of "given or otherwise", where given is null or unknown.
func (m *Machine) fallback(given, otherwise Value) Value {
	if !IsUnknown(given) {
		if IsNull(otherwise) && given != nil {
			return given
		}
		return derived(otherwise, given)
	}
	if IsNull(otherwise) || IsUnknown(otherwise) {
		return given
	}
	if list, ok := otherwise.(*List); ok && len(list.Items) == 0 {
		return given
	}
	if o, ok := otherwise.(*Object); ok && o.Plain && len(o.keys) == 0 {
		return given
	}
	return AsSetting(otherwise)
}

func (m *Machine) choose(n *Choice, s *scope) Value {
	holds, known, firm := m.test(n.Test, s)
	taken, other := n.Else, n.Then
	if holds {
		taken, other = other, taken
	}
	a := m.eval(taken, s)
	if firm {
		return a
	}
	b := m.eval(other, s)
	first, isList := a.(*List)
	second, bothLists := b.(*List)
	_, scalar := b.(Scalar)
	switch {
	case isList && bothLists:
		return joined(first, second)
	case (IsNull(a) || IsUnknown(a)) && !scalar && !IsUnknown(b), !known && IsUnknown(a) && IsText(b):
		return AsSetting(b)
	case !known && IsText(a) && IsText(b) && String(a) != String(b):
		return &Unknown{Origin: Describe(n.Test)}
	}
	return AsSetting(a)
}

func joined(a, b *List) *List {
	list := &List{Items: slices.Clone(a.Items)}
	list.Add(b.Items...)
	return list
}

func (m *Machine) binary(n *Binary, s *scope) Value {
	a := m.eval(n.Left, s)
	holds, known := m.truth(a)
	switch n.Op {
	case "||", "??":
		if known && (holds || n.Op == "??" && !IsNull(a)) {
			return a
		}
		b := m.eval(n.Right, s)
		if scalar, _ := b.(Scalar); !known && scalar.Kind == BoolKind {
			return a
		}
		return m.fallback(a, b)
	case "&&":
		if scalar, _ := a.(Scalar); known && !holds && !scalar.Setting {
			return a
		}
		b := m.eval(n.Right, s)
		if _, scalar := b.(Scalar); scalar && !holds {
			if also, sure := m.truth(b); also || !sure {
				return a
			}
		}
		return derived(b, a)
	}
	b := m.eval(n.Right, s)
	return derived(m.operate(n.Op, a, b), a, b)
}

func (m *Machine) operate(op string, a, b Value) Value {
	x, leftScalar := a.(Scalar)
	y, rightScalar := b.(Scalar)
	first, leftList := a.(*List)
	second, rightList := b.(*List)
	unsure := IsUnknown(a) || IsUnknown(b) || IsText(x) && HasHole(x.Text) || IsText(y) && HasHole(y.Text)
	switch {
	case op == ",":
		return b
	case op == "+" && (leftList || rightList):
		return joined(&List{Items: m.Items(a)}, &List{Items: m.Items(b)})
	case op == "|" && leftList && rightList:
		return joined(first, second)
	case op == "+" && x.Kind == NumberKind && y.Kind == NumberKind:
		i, _ := strconv.Atoi(x.Text)
		j, _ := strconv.Atoi(y.Text)
		return Number(i + j)
	case op == "+" && (leftScalar || rightScalar):
		return concat(a, b)
	case op == "%" && IsText(a):
		return m.percent(x.Text, b)
	case op == "/" && IsText(a):
		return Text(path.Join(x.Text, String(b)))
	case unsure:
		return nil
	case op == "==" || op == "!=":
		same := a == b || leftScalar && rightScalar && x.Kind == y.Kind && (x.Kind == NullKind || x.Text == y.Text)
		return Bool(same == (op == "=="))
	case op == "not in":
		return m.unary("!", m.contains(b, a))
	case op == "in":
		return m.contains(b, a)
	}
	return nil
}

func (m *Machine) contains(whole, part Value) Value {
	if IsText(whole) {
		return Bool(strings.Contains(String(whole), String(part)))
	}
	if _, scalar := part.(Scalar); !scalar || HasHole(String(part)) {
		return nil
	}
	var found Value = Bool(false)
	for _, item := range m.Items(whole) {
		if String(item) == String(part) {
			return Bool(true)
		} else if IsUnknown(item) {
			found = nil
		}
	}
	return found
}
