package unit

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

// slot is a place for a value: a parameter, a receiver, or something within one.
type slot struct {
	name, path string
	typ        types.Type
	parent     *slot
	// parts are a struct's exported fields, the parameters of its maker, or the item of a list.
	parts []*slot
	maker *types.Func
	// expression is empty until an input or the binding gives the slot its value.
	expression string
	variadic   bool
}

// deepest is how many structs a slot may lie within.
const deepest = 4

func (s *slot) String() string {
	return s.path + " " + types.TypeString(s.typ, (*types.Package).Name)
}

func (c *call) slotsOf(signature *types.Signature, within string, parent *slot) []*slot {
	var slots []*slot
	for parameter := range signature.Params().Variables() {
		name := parameter.Name()
		if name == "" || name == "_" {
			name = fmt.Sprintf("p%d", len(slots)+1)
		}
		slots = append(slots, c.newSlot(name, within, parameter.Type(), parent))
	}
	if signature.Variadic() {
		slots[len(slots)-1].variadic = true
	}
	return slots
}

func (c *call) newSlot(name, within string, typ types.Type, parent *slot) *slot {
	s := &slot{name: name, path: strings.TrimPrefix(within+"."+name, "."), typ: typ, parent: parent}
	depth := 0
	for outer := parent; outer != nil; outer = outer.parent {
		if depth++; depth > deepest || types.Identical(outer.plain(), s.plain()) {
			return s
		}
	}
	switch inner := s.plain().Underlying().(type) {
	case *types.Slice:
		item := c.newSlot(name, within, inner.Elem(), s)
		if item.path += "[]"; len(item.parts) > 0 || !isKind(inner.Elem(), types.IsInteger) {
			s.parts = []*slot{item}
		}
	case *types.Struct:
		if p := packageOf(s.plain()); p != nil && p != c.pkg.Types && !c.isOwn(p) {
			return s
		}
		if s.maker = makerOf(s.plain(), inner); s.maker != nil && s.maker != c.function.Func {
			s.parts = c.slotsOf(s.maker.Signature(), s.path, s)
			return s
		}
		s.maker = nil
		for field := range inner.Fields() {
			if field.Exported() && c.canName(field.Type()) {
				s.parts = append(s.parts, c.newSlot(field.Name(), strings.TrimSuffix(s.path, "[]"), field.Type(), s))
			}
		}
	}
	return s
}

// isOwn tells a package of the user's module. The structs of others are left at their zero value.
func (c *call) isOwn(p *types.Package) bool {
	return c.pkg.Module != nil && strings.HasPrefix(p.Path()+"/", c.pkg.Module.Path+"/")
}

// makerOf finds the New function of a struct that has something to hide.
func makerOf(typ types.Type, fields *types.Struct) *types.Func {
	p := packageOf(typ)
	if p == nil || !slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return !field.Exported() }) {
		return nil
	}
	for _, name := range []string{"New" + typeLabel(typ), "New"} {
		if maker, found := p.Scope().Lookup(name).(*types.Func); found && maker.Signature().TypeParams().Len() == 0 {
			results := maker.Signature().Results()
			if n := results.Len(); (n == 1 || n == 2 && isError(results.At(1).Type())) && types.Identical(plain(results.At(0).Type()), typ) {
				return maker
			}
		}
	}
	return nil
}

func flatten(slots []*slot) []*slot {
	var all []*slot
	for _, s := range slots {
		all = append(append(all, s), flatten(s.parts)...)
	}
	return all
}

func (s *slot) plain() types.Type { return plain(s.typ) }

func (s *slot) isFree() bool {
	for ; s != nil; s = s.parent {
		if s.expression != "" {
			return false
		}
	}
	return true
}

func (s *slot) isAssigned() bool {
	return s.expression != "" || slices.ContainsFunc(s.parts, (*slot).isAssigned)
}

// takes tells whether the slot's type can hold a column. A list holds a count as its length.
func (s *slot) takes(input *column) bool {
	list, isList := s.plain().Underlying().(*types.Slice)
	switch input.kind {
	case truthKind:
		return isKind(s.plain(), types.IsBoolean)
	case textKind:
		isBytes := isList && types.Identical(list.Elem(), types.Typ[types.Byte])
		return len(constantsOf(s.plain())) > 0 && input.listed || !input.described && (isKind(s.plain(), types.IsString) || isBytes)
	default:
		return isKind(s.plain(), types.IsInteger|types.IsFloat) || isList && input.kind == wholeKind
	}
}

// unit gives the unit that the slot's type or name shows, as Grams and priceCents do.
func (s *slot) unit() string {
	if isNamed(s.plain(), "time", "Duration") {
		return "ns"
	}
	for _, name := range []string{typeLabel(s.typ), s.name} {
		if words := split(name); len(words) > 0 {
			last := words[len(words)-1]
			// Alone, "s" and "min" are too often something else.
			if _, found := measureOf(last); found && len(last) > 1 && last != "min" && last != "second" {
				return last
			}
		}
	}
	return ""
}

func (c *call) argumentList(slots []*slot) string {
	var arguments []string
	for _, s := range slots {
		switch {
		case !s.variadic:
			arguments = append(arguments, c.valueOf(s))
		case s.expression != "":
			arguments = append(arguments, s.expression+"...")
		case s.isAssigned():
			arguments = append(arguments, c.valueOf(s.parts[0]))
		}
	}
	if list := strings.Join(arguments, ", "); len(list) <= 100 || strings.Contains(list, "\n") {
		return list
	}
	return "\n" + strings.Join(arguments, ",\n") + ",\n"
}

// valueOf gives the slot's expression, or else one for a valid value.
func (c *call) valueOf(s *slot) string {
	if s.expression != "" {
		return s.expression
	}
	if !c.canName(s.typ) {
		return c.fail("a test cannot make %s, whose type is not exported; give it a value, as in %s", s, c.example(s.path+"=…"))
	}
	_, isStruct := s.plain().Underlying().(*types.Struct)
	switch {
	case s.maker != nil:
		return c.made(s)
	case isNamed(s.plain(), "time", "Time"):
		return c.pointed(s, c.use("time", "time")+".Now()")
	case isNamed(s.plain(), "log/slog", "Logger") && isPointer(s.typ):
		return c.use("log/slog", "slog") + ".Default()"
	case isStruct && isPointer(s.typ):
		return "&" + c.structOf(s)
	case isStruct:
		return c.structOf(s)
	}
	return c.pointed(s, c.plausible(s))
}

func (c *call) structOf(s *slot) string {
	var fields []string
	for _, field := range s.parts {
		if !field.isAssigned() && c.staysZero(field) {
			continue
		}
		if value := c.valueOf(field); field.isAssigned() || value != "nil" && value != "false" {
			fields = append(fields, field.name+": "+value)
		}
	}
	if list := strings.Join(fields, ", "); len(list) <= 70 && !strings.Contains(list, "\n") {
		return c.typeName(s.plain()) + "{" + list + "}"
	}
	return c.typeName(s.plain()) + "{\n" + strings.Join(fields, ",\n") + ",\n}"
}

// staysZero is true for a field that no rule speaks of and that is optional, and for a struct with nothing to fill in.
func (c *call) staysZero(field *slot) bool {
	if len(field.parts) > 0 || field.maker != nil || isNamed(field.plain(), "log/slog", "Logger") || isNamed(field.typ, "time", "Time") {
		return false
	}
	_, isStruct := field.plain().Underlying().(*types.Struct)
	return isStruct || isPointer(field.typ) && len(c.rulesOn(field)) == 0
}

// made calls a maker, and gives the variable that holds its result.
func (c *call) made(s *slot) string {
	results := s.maker.Signature().Results()
	making := c.use(s.maker.Pkg().Path(), s.maker.Pkg().Name()) + "." + s.maker.Name() + "(" + c.argumentList(s.parts) + ")"
	name := c.names.New(codegen.Camel, cmp.Or(typeLabel(s.typ), s.name))
	if results.Len() == 1 {
		c.say("%s := %s", name, making)
	} else {
		problem := c.names.New(codegen.Camel, name+" err")
		c.say("%s, %s := %s\n%s.NoError(t, %[2]s)", name, problem, making, c.use(requirePath, "require"))
	}
	switch gives := isPointer(results.At(0).Type()); {
	case gives == isPointer(s.typ) || s.parent == nil && s.typ == c.function.receiver:
		return name
	case gives:
		return "*" + name
	}
	return "&" + name
}

// pointed gives the address of a value where the slot is a pointer.
func (c *call) pointed(s *slot, value string) string {
	if !isPointer(s.typ) {
		return value
	}
	return c.helper("pointer") + "[" + c.typeName(s.plain()) + "](" + value + ")"
}
