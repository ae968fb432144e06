package unit

import (
	"go/types"
	"go/version"
	"slices"
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

// goodSigns are the words of a flag that is set in the usual, valid case.
var goodSigns = termsOf("active stock available signed valid enabled verified confirmed accepted approved authenticated authorized allowed open consent")

// plausible gives a valid value for a slot that no input fills, and that is no struct.
func (c *call) plausible(s *slot) string {
	typ := s.plain()
	if value := c.fromOtherRules(s); value != "" {
		return value
	}
	if constants := slices.DeleteFunc(constantsOf(typ), isPlaceholder); len(constants) > 0 {
		return c.constantName(constants[0])
	}
	words := termsOf(s.name)
	switch inner := typ.Underlying().(type) {
	case *types.Basic:
		switch {
		case isKind(inner, types.IsString):
			return codegen.Go.Quote(plausibleText(s.name + " " + typeLabel(typ)))
		case isKind(inner, types.IsBoolean) && words.shared(goodSigns) > 0 && !words.denies() && words.shared(termsOf("out")) == 0:
			return "true"
		case isNamed(typ, "time", "Duration"):
			return c.use("time", "time") + ".Minute"
		case isKind(inner, types.IsNumeric) && words.shared(termsOf("age")) > 0:
			return "30"
		case isKind(inner, types.IsNumeric):
			return "1"
		}
	case *types.Interface:
		return c.standIn(typ, inner)
	case *types.Signature:
		return "func" + c.emptyFunction(inner)
	case *types.Slice:
		if len(s.parts) > 0 {
			return c.typeName(typ) + "{" + c.valueOf(s.parts[0]) + "}"
		}
		if types.Identical(inner.Elem(), types.Typ[types.Byte]) {
			return c.typeName(typ) + "(" + codegen.Go.Quote(plausibleText(s.name)) + ")"
		}
	case *types.Map:
		return c.typeName(typ) + "{}"
	case *types.Chan:
		return "make(chan " + c.typeName(inner.Elem()) + ", 16)"
	}
	return c.zero(typ)
}

// fieldRule is a table that says which values of one of its inputs are accepted.
type fieldRule struct {
	table *table
	input *column
	valid row
}

// rulesOn lists the rules on a slot, those of the same requirement first.
func (c *call) rulesOn(s *slot) []fieldRule {
	var own, others []fieldRule
	for _, t := range c.suite.tables {
		valid, found := t.control()
		for _, input := range t.inputs {
			switch {
			case !found || !t.verdict().isAccepted() || !s.takes(input) || nameScore(input, s) == 0:
			case t.requirement.ID == c.table.requirement.ID:
				own = append(own, fieldRule{t, input, valid})
			case termsOf(input.name).within(termsOf(s.path + " " + typeLabel(s.typ))): // Not the "name" of another thing.
				others = append(others, fieldRule{t, input, valid})
			}
		}
	}
	return append(own, others...)
}

// fromOtherRules gives a value that the other rules accept, or "" where the usual one will do.
func (c *call) fromOtherRules(s *slot) string {
	for _, rule := range c.rulesOn(s) {
		if rule.table.admitsPlain(rule.input, rule.valid, s) {
			continue
		}
		if literal := c.literal(rule.input, rule.valid.values[rule.input], s); literal != "" {
			return literal
		}
	}
	return ""
}

// admitsPlain tells whether a table of limits leaves room for the slot's usual value. An adapter
// is written once, and a value at an edge would not outlive a tighter limit.
func (t *table) admitsPlain(input *column, valid row, s *slot) bool {
	size := func(r row) float64 { return r.values[input].number + float64(r.values[input].count) }
	plain := float64(len(plausibleText(s.name + " " + typeLabel(s.typ))))
	if input.kind != textKind {
		plain = 1
	}
	hasForm := func(r row) bool { v := r.values[input]; return v.head+v.tail != "" || v.fill != "" && v.fill != "a" }
	if len(t.inputs) > 1 || input.kind == truthKind || slices.ContainsFunc(t.rows, hasForm) {
		return false
	}
	// Only an upper limit: all that is refused lies above.
	return size(valid) >= plain && !slices.ContainsFunc(t.rows, func(r row) bool { return r.refused && size(r) < size(valid) }) && (input.unit == "" || size(valid) > plain)
}

// literal gives "" where the slot cannot hold the value.
func (c *call) literal(input *column, v value, s *slot) string {
	typ := s.plain()
	switch constants := constantsOf(typ); {
	case isBareShare(input, s):
		return ""
	case input.kind.isNumeric():
		scale := c.scaleFor(input, s)
		if amount := scaled(v.number, scale); scale != 0 && isKind(typ, types.IsNumeric) && c.fits(amount, typ) && (amount == float64(int64(amount)) || isKind(typ, types.IsFloat)) {
			return digits(amount)
		}
		return ""
	case input.kind == textKind && len(constants) > 0:
		if k := constantFor(v.text(), constants); k != nil {
			return c.constantName(k)
		}
		return ""
	}
	literal := goLiteral(input, v, func() string { return c.use("strings", "strings") })
	if input.kind == textKind && (v.count > 0 || !isKind(typ, types.IsString)) {
		return c.as(typ, literal, types.String)
	}
	return literal
}

func (c *call) zero(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return c.typeName(t) + "{}"
	}
	switch {
	case isKind(t, types.IsString):
		return `""`
	case isKind(t, types.IsBoolean):
		return "false"
	case isKind(t, types.IsNumeric):
		return "0"
	}
	return "nil"
}

// standIn gives a value of an interface: the test's context, or a fake.
func (c *call) standIn(typ types.Type, methods *types.Interface) string {
	switch module := c.pkg.Module; {
	case isNamed(typ, "context", "Context") && module != nil && version.Compare("go"+module.GoVersion, "go1.24") < 0:
		return c.use("context", "context") + ".Background()"
	case isNamed(typ, "context", "Context"):
		return "t.Context()"
	case isNamed(typ, "io", "Reader"): // One that never ends would hang the test.
		return c.use("strings", "strings") + `.NewReader("example")`
	case isNamed(typ, "io", "Writer"):
		return c.use("io", "io") + ".Discard"
	case methods.Empty() || isError(typ):
		return "nil"
	}
	return c.fake(typ, methods) + "{}"
}

// fake declares a type whose methods do nothing, unless an earlier adapter has.
func (c *call) fake(typ types.Type, methods *types.Interface) string {
	doc := " is a " + strings.Join(strings.Fields(types.TypeString(typ, (*types.Package).Path)), " ") + " whose methods return empty values."
	if at := slices.IndexFunc(c.declarations, func(d newDeclaration) bool { return d.doc == d.name+doc }); at >= 0 {
		return c.declarations[at].name
	}
	var earlier []string
	for name, d := range c.source.declared {
		if strings.HasPrefix(d.doc, name+doc) {
			earlier = append(earlier, name)
		}
	}
	if len(earlier) > 0 {
		return slices.Min(earlier)
	}
	name := c.names.New(codegen.Camel, "fake "+typeLabel(typ))
	at := len(c.declarations) // It comes first, since a method may return the interface itself.
	c.declarations = append(c.declarations, newDeclaration{name: name, doc: name + doc})
	var embedded, code string
	for method := range methods.Methods() {
		if method.Exported() && c.canName(method.Type()) {
			code += "\nfunc (" + name + ") " + method.Name() + c.emptyFunction(method.Signature()) + "\n"
		} else {
			embedded = c.typeName(typ) // It brings the methods that only its own package can declare.
		}
	}
	c.declarations[at].code = "type " + name + " struct{" + embedded + "}\n" + code
	return name
}

// emptyFunction gives what follows the name of a function that returns empty values.
func (c *call) emptyFunction(signature *types.Signature) string {
	parameters := slices.Collect(signature.Params().Variables())
	list := joined(parameters, func(v *types.Var) string {
		if rest, isList := v.Type().(*types.Slice); isList && signature.Variadic() && v == parameters[len(parameters)-1] {
			return "..." + c.typeName(rest.Elem())
		}
		return c.typeName(v.Type())
	})
	results := slices.Collect(signature.Results().Variables())
	if len(results) == 0 {
		return "(" + list + ") {}"
	}
	return "(" + list + ") (" + joined(results, func(v *types.Var) string { return c.typeName(v.Type()) }) + ") { return " +
		joined(results, func(v *types.Var) string { return c.empty(v.Type()) }) + " }"
}

// empty gives the least value that code can use without a check for nil, as it does after a nil error.
func (c *call) empty(t types.Type) string {
	switch inner := t.Underlying().(type) {
	case *types.Pointer:
		if _, isStruct := inner.Elem().Underlying().(*types.Struct); isStruct {
			return "&" + c.zero(inner.Elem())
		}
		return "new(" + c.typeName(inner.Elem()) + ")"
	case *types.Map:
		return c.typeName(t) + "{}"
	case *types.Signature:
		if !slices.ContainsFunc(slices.Collect(inner.Results().Variables()), func(v *types.Var) bool { return isFunction(v.Type()) }) {
			return "func" + c.emptyFunction(inner)
		}
	case *types.Interface:
		switch {
		case isNamed(t, "context", "Context"):
			return c.use("context", "context") + ".Background()"
		case isNamed(t, "io", "ReadCloser"):
			return c.use("io", "io") + ".NopCloser(" + c.use("strings", "strings") + `.NewReader(""))`
		case isNamed(t, "io", "Reader"), isNamed(t, "io", "Writer"), packageOf(t) != nil && (packageOf(t) == c.pkg.Types || c.isOwn(packageOf(t))):
			return c.standIn(t, inner)
		}
	}
	return c.zero(t)
}

func isFunction(t types.Type) bool {
	_, is := t.Underlying().(*types.Signature)
	return is
}
