package unit

import (
	"cmp"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

func isPointer(t types.Type) bool {
	_, found := types.Unalias(t).(*types.Pointer)
	return found
}

// plain gives what a pointer points to, and any other type as it is.
func plain(t types.Type) types.Type {
	if pointer, found := types.Unalias(t).(*types.Pointer); found {
		return pointer.Elem()
	}
	return t
}

func isKind(t types.Type, info types.BasicInfo) bool {
	basic, found := t.Underlying().(*types.Basic)
	return found && basic.Info()&info != 0
}

func isError(t types.Type) bool {
	_, isInterface := t.Underlying().(*types.Interface)
	return (isInterface || isPointer(t)) && types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}

func packageOf(t types.Type) *types.Package {
	if named, found := types.Unalias(t).(*types.Named); found {
		return named.Obj().Pkg()
	}
	return nil
}

// typeLabel gives a type's own name, or "" where it has none.
func typeLabel(t types.Type) string {
	if named, found := types.Unalias(plain(t)).(*types.Named); found {
		return named.Obj().Name()
	}
	return ""
}

func isNamed(t types.Type, path, name string) bool {
	return packageOf(t) != nil && packageOf(t).Path() == path && typeLabel(t) == name
}

func (c *call) typeName(t types.Type) string {
	if !c.canName(t) {
		return c.fail("a test cannot name the type %s, which is not exported", types.TypeString(t, (*types.Package).Name))
	}
	return types.TypeString(t, func(p *types.Package) string { return c.use(p.Path(), p.Name()) })
}

// canName tells whether code outside the package can write a type.
func (c *call) canName(t types.Type) bool {
	var inner []types.Type
	variables := func(list []*types.Var, exported bool) bool {
		for _, v := range list {
			inner = append(inner, v.Type())
		}
		return !exported || !slices.ContainsFunc(list, func(v *types.Var) bool { return !v.Exported() })
	}
	visible := true
	switch t := t.(type) {
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		p := t.Obj().Pkg()
		visible = p == nil || t.Obj().Exported() && (p == c.pkg.Types || c.isOwn(p) || !strings.Contains("/"+p.Path()+"/", "/internal/"))
		inner = slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		inner = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		inner = []types.Type{t.Elem()}
	case *types.Signature:
		variables(slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()), false)
	case *types.Struct:
		visible = variables(slices.Collect(t.Fields()), true)
	case *types.Interface:
		for method := range t.Methods() {
			inner, visible = append(inner, method.Type()), visible && method.Exported()
		}
	}
	return visible && !slices.ContainsFunc(inner, func(t types.Type) bool { return !c.canName(t) })
}

// constantsOf lists the exported constants of a type, in the order of the source. Those of a
// measure, such as Kilogram, are no list of values.
func constantsOf(t types.Type) []*types.Const {
	p := packageOf(t)
	if p == nil || (&slot{typ: t}).unit() != "" {
		return nil
	}
	var constants []*types.Const
	for _, name := range p.Scope().Names() {
		if found, isConstant := p.Scope().Lookup(name).(*types.Const); isConstant && found.Exported() && types.Identical(found.Type(), t) {
			constants = append(constants, found)
		}
	}
	slices.SortStableFunc(constants, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return constants
}

// constantFor finds the one constant that a text names: "the customer pays" names Pay.
func constantFor(text string, constants []*types.Const) *types.Const {
	words := termsOf(text)
	best := bestOf(constants, func(k *types.Const) int {
		kind := split(typeLabel(k.Type()))
		name := strings.Join(slices.DeleteFunc(split(k.Name()), func(word string) bool { return slices.Contains(kind, word) }), " ")
		held := ""
		if k.Val().Kind() == constant.String {
			held = constant.StringVal(k.Val())
		}
		squeezed, own := strings.Join(split(text), ""), termsOf(name)
		switch {
		case held == text && k.Val().Kind() == constant.String:
			return 1002
		case squeezed != "" && slices.Contains([]string{strings.ReplaceAll(name, " ", ""), strings.Join(split(held), ""), strings.Join(split(k.Name()), "")}, squeezed):
			return 1001
		case len(own) > 0 && own.within(words) && own.denies() == words.denies() && !strings.ContainsAny(text+name, "0123456789"):
			return len(own)
		}
		return 0
	})
	if len(best) == 0 || slices.ContainsFunc(best, func(k *types.Const) bool { return k.Val().ExactString() != best[0].Val().ExactString() }) {
		return nil
	}
	return best[0]
}

func (c *call) constantName(k *types.Const) string {
	return c.use(k.Pkg().Path(), k.Pkg().Name()) + "." + k.Name()
}

// isPlaceholder tells the constant that stands for no value.
func isPlaceholder(k *types.Const) bool {
	return slices.ContainsFunc(split(k.Name()), func(word string) bool {
		return slices.Contains(strings.Fields("unknown invalid unspecified undefined unset none"), word)
	})
}
