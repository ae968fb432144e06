package main

import (
	"go/types"
	"slices"
	"strings"
)

// reach collects what a host can come by: exported names, and the module's types that those
// mention, even unexported or internal ones.
type reach struct {
	module  string
	objects map[*types.Package][]types.Object
}

func (r reach) addPackage(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			r.add(object)
		}
	}
}

func (r reach) add(object types.Object) {
	pkg := object.Pkg()
	if pkg == nil || !strings.HasPrefix(pkg.Path()+"/", r.module+"/") || slices.Contains(r.objects[pkg], object) {
		return
	}
	r.objects[pkg] = append(r.objects[pkg], object)
	if _, declaresType := object.(*types.TypeName); !declaresType {
		r.visit(object.Type())
		return
	}
	switch declared := object.Type().(type) {
	case *types.Alias:
		r.visitConstraints(declared.TypeParams())
		r.visit(declared.Rhs())
	case *types.Named:
		r.visitConstraints(declared.TypeParams())
		r.visit(declared.Underlying())
		for _, method := range visibleMethods(declared) {
			r.visit(method.Type())
		}
	}
}

func (r reach) visit(typ types.Type) {
	switch typ := typ.(type) {
	case interface { // A named type or an alias.
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		if pkg := typ.Obj().Pkg(); pkg != nil {
			r.add(pkg.Scope().Lookup(typ.Obj().Name())) // An instance leads to its generic type.
		}
		for argument := range typ.TypeArgs().Types() {
			r.visit(argument)
		}
	case *types.Map:
		r.visit(typ.Key())
		r.visit(typ.Elem())
	case interface{ Elem() types.Type }:
		r.visit(typ.Elem())
	case *types.Signature:
		r.visitConstraints(typ.TypeParams())
		for _, variable := range slices.AppendSeq(slices.Collect(typ.Params().Variables()), typ.Results().Variables()) {
			r.visit(variable.Type())
		}
	case *types.Struct:
		for field := range typ.Fields() {
			if isVisible(field) {
				r.visit(field.Type())
			}
		}
	case *types.Interface:
		for embedded := range typ.EmbeddedTypes() {
			r.visit(embedded)
		}
		for method := range typ.ExplicitMethods() {
			r.visit(method.Type())
		}
	case *types.Union:
		for term := range typ.Terms() {
			r.visit(term.Type())
		}
	}
}

func (r reach) visitConstraints(parameters *types.TypeParamList) {
	for parameter := range parameters.TypeParams() {
		r.visit(parameter.Constraint())
	}
}

// isVisible counts any embedded field, since it may promote exported names.
func isVisible(field *types.Var) bool { return field.Exported() || field.Embedded() }

func visibleMethods(named *types.Named) []*types.Func {
	methods := slices.DeleteFunc(slices.Collect(named.Methods()), func(method *types.Func) bool {
		return !method.Exported() && !seals(method)
	})
	slices.SortFunc(methods, func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) })
	return methods
}

// seals tells whether an exported interface of the method's package asks for it.
func seals(method *types.Func) bool {
	scope := method.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		object := scope.Lookup(name)
		asked, _, _ := types.LookupFieldOrMethod(object.Type(), false, method.Pkg(), method.Name())
		return object.Exported() && types.IsInterface(object.Type()) && asked != nil
	})
}
