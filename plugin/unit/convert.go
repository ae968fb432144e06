package unit

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/types"
	"math"
	"slices"
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

// converted gives an input as the slot's type. A scale of 0 comes from the units.
func (c *call) converted(input *column, s *slot, scale float64) string {
	name, typ := c.parameter(input), s.plain()
	list, isList := typ.Underlying().(*types.Slice)
	switch {
	case input.kind == truthKind:
		name = c.as(typ, name, types.Bool)
	case input.kind == textKind && input.listed && len(constantsOf(typ)) > 0:
		name = c.listedValue(input, s)
	case input.kind == textKind:
		name = c.as(typ, name, types.String)
	case isList && slices.ContainsFunc(c.table.rows, func(r row) bool { return r.values[input].number < 0 }):
		return c.fail("%s cannot have the negative length that a row asks for", s)
	case isList && len(s.parts) > 0:
		name = c.helper("repeated") + "[" + c.typeName(list.Elem()) + "](" + c.valueOf(s.parts[0]) + ", " + name + ")"
	case isList:
		name = "make(" + c.typeName(typ) + ", " + name + ")"
	case scale == 0 && isBareShare(input, s):
		return c.fail("%s is in %s, and %s may be too or may be a fraction of 1; say which, as in %s or %s", name, input.unit, s, c.example(s.path+"="+name+"*1"), c.example(s.path+"="+name+"/100"))
	default:
		if scale == 0 {
			c.doubtUnit(input, s)
		}
		name = c.amount(input, s, cmp.Or(scale, c.scaleFor(input, s)))
	}
	return c.pointed(s, name)
}

// isBareShare is true where 50% could be 50 or 0.5.
func isBareShare(c *column, s *slot) bool {
	m, _ := measureOf(c.unit)
	return m.dimension == "share" && s.unit() == "" && isKind(s.plain(), types.IsFloat) && !namesUnit(s, c.unit)
}

// namesUnit finds a unit anywhere in a name, as in percentOff and daysLate.
func namesUnit(s *slot, unit string) bool {
	return slices.ContainsFunc(split(s.name+" "+typeLabel(s.typ)), func(word string) bool {
		scale, _ := factor(unit, word)
		return scale == 1
	})
}

// doubtUnit records a measure that meets a place with no unit. By custom, sizes are in bytes and money is as written.
func (c *call) doubtUnit(measured *column, s *slot) {
	if m, _ := measureOf(measured.unit); slices.Contains([]string{"mass", "length", "volume", "time"}, m.dimension) && s.unit() == "" && !namesUnit(s, measured.unit) {
		c.doubts = append(c.doubts, fmt.Sprintf("%s is taken to be in %s", s, measured.unit))
	}
}

// as converts an expression of a built-in type, where the wanted type is another.
func (c *call) as(wanted types.Type, expression string, has types.BasicKind) string {
	if types.Identical(wanted, types.Typ[has]) {
		return expression
	}
	return c.typeName(wanted) + "(" + expression + ")"
}

// scaleFor turns the unit of a column into that of a slot. It is 0 where they do not go together.
func (c *call) scaleFor(from *column, s *slot) float64 {
	if from.unit == "" && s.unit() != "ns" || s.unit() == "" {
		return 1
	}
	scale, _ := factor(from.unit, s.unit())
	return scale
}

func (c *call) amount(input *column, s *slot, scale float64) string {
	name, typ := c.parameter(input), s.plain()
	if scale == 0 {
		return c.fail("%s is in %s and %s is not; give the scale, as in %s", name, cmp.Or(input.unit, "no unit"), s, c.example(s.path+"="+name+"*1000"))
	}
	for _, r := range c.table.rows {
		if v := r.values[input].number; !c.fits(v*scale, typ) {
			hint := "its type refuses that row by itself, so write the adapter yourself"
			if !isWhole(v * scale) {
				hint = "if it counts a smaller unit, give the scale, as in " + c.example(s.path+"="+name+"*1000")
			}
			return c.fail("%s cannot hold %s; %s", s, strings.TrimSpace(digits(v)+" "+input.unit), hint)
		}
	}
	if input.kind == wholeKind {
		if scale == 1 && types.Identical(typ, types.Typ[types.Int]) {
			return name
		}
		name = "float64(" + name + ")"
	}
	if s.unit() == "ns" && scale >= 1e9 {
		name += "*" + digits(scale/1e9) + "*1e9"
	} else {
		name += times(scale)
	}
	if isKind(typ, types.IsFloat) {
		return c.as(typ, name, types.Float64)
	}
	return c.helper("exactly") + "[" + c.typeName(typ) + "](t, " + name + ")"
}

// times writes a multiplication, or a division where that reads better.
func times(scale float64) string {
	switch {
	case scale == 1:
		return ""
	case scale < 1 && isWhole(1/scale):
		return "/" + digits(math.Round(1/scale))
	}
	return "*" + digits(scale)
}

func (c *call) fits(amount float64, typ types.Type) bool {
	if !isKind(typ, types.IsInteger) {
		return true
	}
	size := math.Pow(2, float64(8*c.pkg.TypesSizes.Sizeof(typ)))
	if isKind(typ, types.IsUnsigned) {
		return isWhole(amount) && amount >= 0 && amount < size
	}
	return isWhole(amount) && amount >= -size/2 && amount < size/2
}

// listedValue maps the values of a column to the constants of the slot's type.
func (c *call) listedValue(input *column, s *slot) string {
	typ, values := s.plain(), c.table.distinct(input)
	constants := constantsOf(typ)
	others := slices.DeleteFunc(slices.Clone(constants), func(k *types.Const) bool {
		return slices.ContainsFunc(values, func(v value) bool {
			listed := constantFor(v.text(), constants)
			return !v.unlisted && listed != nil && listed.Val().ExactString() == k.Val().ExactString()
		})
	})
	var entries []string
	for _, v := range values {
		literal := codegen.Go.Quote(v.text())
		refused := !slices.ContainsFunc(c.table.rows, func(r row) bool { return r.values[input] == v && !r.refused })
		value := literal
		switch k := constantFor(v.text(), constants); {
		case k != nil && !v.unlisted:
			value = c.constantName(k)
		case v.unlisted && len(others) > 0:
			value = c.constantName(others[max(slices.IndexFunc(others, func(k *types.Const) bool { return !isPlaceholder(k) }), 0)])
		case refused && isKind(typ, types.IsString) && !input.described:
		case v.unlisted && isKind(typ, types.IsInteger):
			highest := slices.MaxFunc(constants, func(a, b *types.Const) int { return cmp.Compare(floatOf(a), floatOf(b)) })
			value = c.constantName(highest) + " + 1"
		default:
			return c.fail("no constant of %s is named like %s; it has %s", s, literal, some(each(constants, (*types.Const).Name)))
		}
		entries = append(entries, literal+": "+value)
	}
	return c.lookUp(c.parameter(input), "string", c.typeName(typ), entries, c.parameter(input))
}

func floatOf(k *types.Const) float64 {
	number, _ := constant.Float64Val(constant.ToFloat(k.Val())) // The nearest will do for an order.
	return number
}

func (c *call) lookUp(about, keyType, valueType string, entries []string, key string) string {
	known := c.names.New(codegen.Camel, about+" values")
	c.say("%s := map[%s]%s{\n%s,\n}", known, keyType, valueType, strings.Join(entries, ",\n"))
	return c.helper("lookUp") + "(t, " + known + ", " + key + ")"
}
