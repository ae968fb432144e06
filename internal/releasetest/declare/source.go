package main

import (
	"fmt"
	"go/constant"
	"go/format"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// source is the file of one package.
type source struct {
	pkg *types.Package
	// imports maps a local name to its path.
	imports map[string]string
}

func declarations(pkg *types.Package, objects []types.Object) ([]byte, error) {
	s := source{pkg: pkg, imports: map[string]string{}}
	slices.SortFunc(objects, func(a, b types.Object) int { return strings.Compare(a.Name(), b.Name()) })
	var body []string
	for _, object := range objects {
		body = append(body, s.declare(object))
	}
	lines := []string{"package " + pkg.Name()}
	for _, name := range slices.Sorted(maps.Keys(s.imports)) {
		lines = append(lines, fmt.Sprintf("import %s %q", name, s.imports[name]))
	}
	return format.Source([]byte(strings.Join(append(lines, body...), "\n")))
}

func (s source) qualify(pkg *types.Package) string {
	if pkg == s.pkg {
		return ""
	}
	name := pkg.Name()
	for s.imports[name] != "" && s.imports[name] != pkg.Path() {
		name += "_"
	}
	s.imports[name] = pkg.Path()
	return name
}

func (s source) spell(typ types.Type) string { return types.TypeString(typ, s.qualify) }

func (s source) declare(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return s.constant(object)
	case *types.Func:
		return s.function(object)
	case *types.TypeName:
		return s.typeWithMethods(object)
	}
	return "var " + object.Name() + " " + s.spell(object.Type())
}

func (s source) constant(c *types.Const) string {
	value := c.Val().ExactString()
	if c.Val().Kind() == constant.Float {
		value = "1.0 * " + value // The exact form is a whole number or a fraction.
	}
	basic, isBasic := c.Type().(*types.Basic)
	if !isBasic || basic.Info()&types.IsUntyped == 0 {
		return fmt.Sprintf("const %s %s = %s", c.Name(), s.spell(c.Type()), value)
	}
	if basic.Kind() == types.UntypedRune {
		value = `'\x00' + ` + value
	}
	return fmt.Sprintf("const %s = %s", c.Name(), value)
}

func (s source) function(f *types.Func) string {
	receiver := ""
	if recv := f.Signature().Recv(); recv != nil {
		receiver = "(" + s.spell(recv.Type()) + ") "
	}
	return "func " + receiver + f.Name() + strings.TrimPrefix(s.spell(f.Type()), "func") + " { panic(0) }\n"
}

func (s source) typeWithMethods(name *types.TypeName) string {
	head := "type " + s.spell(name.Type()) // This has the type parameters.
	named, isNamed := name.Type().(*types.Named)
	if !isNamed {
		return head + " = " + s.spell(name.Type().(*types.Alias).Rhs())
	}
	var lines []string
	if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
		lines = append(lines, head+" struct {\n"+s.fields(fields)+"}")
	} else {
		lines = append(lines, head+" "+s.spell(named.Underlying()))
	}
	for _, method := range visibleMethods(named) {
		lines = append(lines, s.function(method))
	}
	return strings.Join(lines, "\n")
}

// fields keeps of the private ones only whether they let a host use ==.
func (s source) fields(typ *types.Struct) string {
	var text strings.Builder
	private := ""
	for i := range typ.NumFields() {
		field := typ.Field(i)
		if !isVisible(field) {
			if !types.Comparable(field.Type()) {
				private = "_ func()\n"
			}
			continue
		}
		if !field.Embedded() {
			text.WriteString(field.Name() + " ")
		}
		text.WriteString(s.spell(field.Type()) + "\n")
	}
	return text.String() + private
}
