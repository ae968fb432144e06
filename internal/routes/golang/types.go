package golang

import (
	"go/ast"
	"slices"
	"strings"
)

// typeRef is a type as a file writes it. The zero value is an unknown type.
type typeRef struct {
	expr ast.Expr
	file *file
}

// deepestType ends the following of types that are declared as each other.
const deepestType = 8

// bare drops pointers, parentheses and type arguments.
func (t typeRef) bare() ast.Expr {
	for expr := t.expr; ; {
		switch e := expr.(type) {
		case *ast.StarExpr:
			expr = e.X
		case *ast.ParenExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		default:
			return expr
		}
	}
}

// qualified gives the package and the name of a type that is written as a name.
func (t typeRef) qualified() (imported, string) {
	switch e := t.bare().(type) {
	case *ast.Ident:
		for _, dotted := range t.file.dotted {
			if dotted.pkg != nil && dotted.pkg.types[e.Name] != nil {
				return dotted, e.Name
			}
		}
		return imported{pkg: t.file.pkg}, e.Name
	case *ast.SelectorExpr:
		if qualifier, ok := e.X.(*ast.Ident); ok {
			return t.file.imports[qualifier.Name], e.Sel.Name
		}
	}
	return imported{}, ""
}

func (t typeRef) name() string {
	_, name := t.qualified()
	return name
}

// named gives the declaration of a type, if it is in the tree.
func (t typeRef) named() *namedType {
	if from, name := t.qualified(); from.pkg != nil {
		return from.pkg.types[name]
	}
	return nil
}

func (t typeRef) underlying() typeRef {
	for range deepestType {
		if named := t.named(); named != nil {
			t = named.spec
		}
	}
	return typeRef{t.bare(), t.file}
}

// fields lists those of a struct. An embedded one has the name of its type.
func (t typeRef) fields() []parameter {
	under := t.underlying()
	structure, ok := under.expr.(*ast.StructType)
	if !ok {
		return nil
	}
	all := parameters(structure.Fields, under.file)
	for i, field := range all {
		if field.name == "" {
			all[i].name = field.typ.name()
		}
	}
	return all
}

// element gives the type of the items of a slice, an array or a map.
func (t typeRef) element() typeRef {
	switch under := t.underlying(); e := under.expr.(type) {
	case *ast.ArrayType:
		return typeRef{e.Elt, under.file}
	case *ast.Ellipsis:
		return typeRef{e.Elt, under.file}
	case *ast.MapType:
		return typeRef{e.Value, under.file}
	}
	return typeRef{}
}

func (t typeRef) isStruct() bool {
	_, is := t.underlying().expr.(*ast.StructType)
	return is
}

func (t typeRef) isPointer() bool {
	_, is := t.expr.(*ast.StarExpr)
	return is
}

func (t typeRef) is(builtin string) bool {
	name, ok := t.underlying().expr.(*ast.Ident)
	return ok && name.Name == builtin
}

// method finds a method that a type, or one that it is declared as, has itself.
func (t typeRef) method(name string) *function {
	for range deepestType {
		named := t.named()
		if named == nil {
			break
		}
		if t = named.spec; named.methods[name] != nil {
			return named.methods[name]
		}
	}
	return nil
}

// implementers lists the structs that have the methods which an interface itself names.
func (p *program) implementers(t typeRef) []typeRef {
	under := t.underlying()
	face, ok := under.expr.(*ast.InterfaceType)
	if !ok {
		return nil
	}
	wanted := slices.DeleteFunc(parameters(face.Methods, under.file), func(method parameter) bool { return method.name == "" })
	if len(wanted) == 0 {
		return nil
	}
	var all []typeRef
	for _, candidate := range p.methods[wanted[0].name] {
		lacks := func(want parameter) bool {
			has := candidate.owner.methods[want.name]
			signature, ok := want.field.Type.(*ast.FuncType)
			return has == nil || !ok || !slices.EqualFunc(has.parameters(), parameters(signature.Params, under.file), func(a, b parameter) bool { return a.typ.name() == b.typ.name() })
		}
		if candidate.owner.spec.isStruct() && !slices.ContainsFunc(wanted, lacks) {
			all = append(all, candidate.receiverType())
		}
	}
	return all
}

func (fn *function) receiverType() typeRef { return typeRef{fn.receiverField.Type, fn.scope.file} }

// zero gives the value of a variable that nothing has set.
func (m *machine) zero(t typeRef) value {
	switch framework, name := t.framework(); {
	case t.isPointer():
	case framework != nil && framework.roots[name]:
		return m.newRouter(framework, made)
	case t.is("string"):
		return text{soft: true}
	case t.is("bool"):
		return truth{soft: true}
	case t.isStruct():
		return &object{typ: t, fields: map[string]value{}}
	}
	return unknown{typ: t, zero: true}
}

// some gives a value of which only the type is known.
func (m *machine) some(t typeRef) value {
	framework, name := t.framework()
	switch provided := m.provided[t.identity()]; {
	case provided != nil:
		return provided
	case framework != nil && framework.roots[name]:
		return m.newRouter(framework, someRoot)
	case framework != nil && framework.groups[name] && strings.HasSuffix(name, "Group"):
		return m.newRouter(framework, someGroup)
	case framework != nil && framework.groups[name]:
		return m.newRouter(framework, someRouter)
	case t.isStruct():
		return &object{typ: t, fields: map[string]value{}, open: true}
	}
	return unknown{typ: t}
}

// identity is equal for all spellings of a type that has a name, and else zero.
type identity struct {
	from imported
	name string
}

func (t typeRef) identity() identity {
	from, name := t.qualified()
	if from.pkg != nil {
		from.path = ""
	}
	return identity{from, name}
}

func (t typeRef) framework() (*framework, string) {
	from, name := t.underlying().qualified()
	return frameworkOf(from.path), name
}

func (t typeRef) isRouter() bool {
	framework, name := t.framework()
	return framework != nil && (framework.roots[name] || framework.groups[name])
}
