package golang

import "go/ast"

// composite evaluates a literal, whose type may be implied by the one around it.
func (m *machine) composite(literal *ast.CompositeLit, t typeRef, s *scope) value {
	if literal.Type != nil {
		t = typeRef{literal.Type, s.file}
		if holder := s.holder(t.name()); holder != nil {
			if local, ok := holder.variables[t.name()].(typeRef); ok {
				t = local
			}
		}
	}
	if t.isRouter() {
		return m.zero(typeRef{t.bare(), t.file})
	}
	if t.element().expr != nil {
		return m.listOf(literal, t.element(), s)
	}
	o, fields := &object{typ: t, fields: map[string]value{}}, t.fields()
	for i, element := range literal.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			if v := m.eval(element, s); i < len(fields) {
				m.setField(o, fields[i].name, v)
			}
		} else if name, ok := pair.Key.(*ast.Ident); ok {
			m.setField(o, name.Name, m.eval(pair.Value, s))
		}
	}
	return o
}

func (m *machine) listOf(literal *ast.CompositeLit, element typeRef, s *scope) *list {
	if holder := s.holder(element.name()); holder != nil {
		if local, ok := holder.variables[element.name()].(typeRef); ok {
			element = local
		}
	}
	l := &list{}
	for _, expr := range literal.Elts[:min(len(literal.Elts), longestList)] {
		if pair, keyed := expr.(*ast.KeyValueExpr); keyed {
			l.keys, expr = append(l.keys, m.eval(pair.Key, s)), pair.Value
		}
		var item value
		if inner, ok := expr.(*ast.CompositeLit); ok {
			item = m.composite(inner, element, s)
			if row, ok := item.(*object); ok {
				row.makeRow()
			}
		} else {
			item = m.eval(expr, s)
		}
		l.items = append(l.items, item)
	}
	return l
}

// makeRow takes an object with a path in it for a row of a table of routes, which no setting changes.
func (o *object) makeRow() {
	for _, v := range o.fields {
		path, _ := v.(text)
		o.row = o.row || looksLikePath.MatchString(path.s)
	}
	for name, v := range o.fields {
		if flag, ok := v.(truth); ok && o.row {
			o.fields[name] = truth{is: flag.is}
		}
	}
}
