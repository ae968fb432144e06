package unit

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

// reading is something to look at after the call: a result, or a field or a getter of a result or of the receiver.
type reading struct {
	slot
	// result is the one that it lies in, or nil for the receiver. Direct is true for the result itself.
	result *result
	direct bool
}

type result struct {
	variable string
	used     bool
}

// finish writes the call, and returns the table's outputs from what came of it.
func (c *call) finish(calling, receiver string) error {
	var results []*result
	var readings []*reading
	problem := ""
	all := slices.Collect(c.function.Signature().Results().Variables())
	if last := len(all) - 1; last >= 0 && isError(all[last].Type()) {
		all, problem = all[:last], c.names.New(codegen.Camel, "err")
	}
	for i, v := range all {
		r := &result{variable: c.names.New(codegen.Camel, "result")}
		name := cmp.Or(v.Name(), strings.TrimSuffix(fmt.Sprint("result", i+1), "1"))
		results = append(results, r)
		readings = append(readings, &reading{slot{name: name, path: name, typ: v.Type(), expression: r.variable}, r, true})
		readings = append(readings, c.within(name, r.variable, v.Type(), r)...)
	}
	if c.function.receiver != nil {
		readings = append(readings, c.within(receiver, receiver, c.function.receiver, nil)...)
	}
	if problem != "" && slices.ContainsFunc(c.binding.results, readsError) {
		r := &result{variable: problem}
		results, problem = append(results, r), ""
		readings = append(readings, &reading{slot{name: "err", path: "err", typ: types.Universe.Lookup("error").Type(), expression: r.variable}, r, false})
	}
	before := c.text
	c.text = ""
	returned, err := c.outputs(readings, problem != "")
	if err != nil {
		return err
	}
	after := c.text
	c.text = before
	variables := each(results, func(r *result) string { return map[bool]string{true: r.variable, false: "_"}[r.used] })
	readsResult := slices.ContainsFunc(results, func(r *result) bool { return r.used })
	switch {
	case problem != "":
		c.say("%s := %s", strings.Join(append(variables, problem), ", "), calling)
		c.onError(problem, readsResult, slices.Equal(returned, []string{"true"}))
	case len(results) == 1 && after == "" && len(returned) == 1 && strings.TrimPrefix(returned[0], "!") == results[0].variable:
		returned[0] = strings.TrimSuffix(returned[0], results[0].variable) + calling
	case readsResult:
		c.say("%s := %s", strings.Join(variables, ", "), calling)
	default:
		c.say("%s", calling)
	}
	c.say("%sreturn %s", after, strings.Join(returned, ", "))
	return nil
}

// readsError tells "return=err==nil" and "return=err!=nil".
func readsError(stated ast.Expr) bool {
	comparison, compares := stated.(*ast.BinaryExpr)
	return compares && pathOf(comparison.X) == "err"
}

// onError takes an error for the verdict only where a row expects one, or nothing else gives the verdict.
func (c *call) onError(problem string, readsResult, decides bool) {
	t := c.table
	switch verdict := t.verdict(); {
	case verdict != nil && (decides || verdict.isAccepted() || t.refuses() && readsResult):
		c.say("if %s != nil {\nt.Log(%[1]s)\nreturn %s\n}", problem, joined(t.outputs, func(output *column) string { return goZeros[output.kind] }))
	case !readsResult:
		c.say("if %s != nil {\nt.Log(%[1]s)\n}", problem)
	case t.isTransition():
		c.say("if %s != nil {\nt.Log(%[1]s)\nreturn %s\n}", problem, c.parameter(t.input("from")))
	default:
		c.say("%s.NoError(t, %s)", c.use(requirePath, "require"), problem)
	}
}

// within lists the exported fields of a value, and its methods that take nothing and give one plain value.
func (c *call) within(path, variable string, typ types.Type, r *result) []*reading {
	var readings []*reading
	add := func(name, access string, typ types.Type) {
		readings = append(readings, &reading{slot: slot{name: name, path: path + "." + name, typ: typ, expression: variable + "." + access}, result: r})
	}
	if fields, isStruct := plain(typ).Underlying().(*types.Struct); isStruct {
		for field := range fields.Fields() {
			if field.Exported() {
				add(field.Name(), field.Name(), field.Type())
			}
		}
	}
	if !types.IsInterface(typ) {
		typ = types.NewPointer(plain(typ))
	}
	for method := range types.NewMethodSet(typ).Methods() {
		signature := method.Type().(*types.Signature)
		if name := method.Obj().Name(); method.Obj().Exported() && method.Obj() != c.function.Func && signature.Params().Len() == 0 && signature.Results().Len() == 1 {
			add(name, name+"()", signature.Results().At(0).Type())
		}
	}
	return readings
}

func (r *reading) read() string {
	if r.result != nil {
		r.result.used = true
	}
	return r.expression
}

// gives tells whether a reading can be an output.
func (r *reading) gives(output *column) bool {
	_, isBasic := r.typ.Underlying().(*types.Basic)
	return isBasic && r.takes(output)
}

func (c *call) outputs(readings []*reading, hasError bool) ([]string, error) {
	t, stated := c.table, c.binding.results
	var returned []string
	for _, output := range t.outputs {
		var text string
		var err error
		if len(stated) > 0 && (len(stated) == len(t.outputs)-len(returned) || !output.isAccepted()) {
			text, err = c.statedOutput(output, stated[0], readings)
			stated = stated[1:]
		} else {
			text, err = c.foundOutput(output, readings, hasError)
		}
		if err != nil {
			return nil, err
		}
		returned = append(returned, text)
	}
	if len(stated) > 0 {
		return nil, fmt.Errorf("the binding has more return entries than the table has results: %s", markColumns(t.outputs))
	}
	return returned, nil
}

func (c *call) foundOutput(output *column, readings []*reading, hasError bool) (string, error) {
	t := c.table
	wanted := *output
	if t.isTransition() {
		wanted.name = "state"
	}
	best := bestOf(readings, func(r *reading) int {
		switch score := nameScore(&wanted, &r.slot); {
		case !r.gives(output):
			return 0
		case score > 0:
			return 1 + score
		case r.direct && (len(t.outputs) == 1 || output.isAccepted() || len(t.outputs) == 2 && t.verdict() != nil):
			return 1
		case output.isAccepted() && r.result != nil && slices.Contains([]string{"OK", "Valid", "IsValid", "Allowed"}, r.name):
			return 1
		}
		return 0
	})
	direct := slices.DeleteFunc(slices.Clone(readings), func(r *reading) bool { return !r.direct })
	byError := output == t.verdict() && hasError && (output.isAccepted() || t.refuses() || len(direct) == 0)
	switch {
	case len(best) == 1 && output.kind == truthKind && !c.isPlain(output, best[0]):
		return "", c.eitherWay(output, best[0].String(), best[0].path, "!"+best[0].path)
	case len(best) == 1:
		return c.outputFrom(output, best[0], 0), nil
	case len(best) > 1:
		readings = best
	case byError && !c.succeedsWith(output):
		return "", c.eitherWay(output, "a nil error", "err==nil", "err!=nil")
	case byError:
		return "true", nil
	case output.isAccepted() && len(direct) == 1 && isPointer(direct[0].typ) && (c.doesTheRefusing() || isProblem(direct[0].typ)):
		return "", c.eitherWay(output, direct[0].String(), direct[0].path+"!=nil", direct[0].path+"==nil")
	case output.isAccepted() && len(direct) == 1 && isPointer(direct[0].typ):
		return direct[0].read() + " != nil", nil
	case output.isAccepted() && len(direct) == 1 && isProblemList(direct[0].typ):
		return "len(" + direct[0].read() + ") == 0", nil
	}
	if len(readings) == 0 {
		return "", fmt.Errorf("it returns nothing that could tell %q", output.name)
	}
	return "", fmt.Errorf("no one result tells %q (%s); choose among %s%s", output.name, output.kind, some(each(readings, func(r *reading) string { return r.String() })), c.resultExample(output, readings))
}

func isProblem(t types.Type) bool {
	return isError(t) || termsOf(typeLabel(t)).shared(termsOf("error violation problem")) > 0
}

func isProblemList(t types.Type) bool {
	list, isList := t.Underlying().(*types.Slice)
	return isList && (isProblem(t) || isProblem(list.Elem()))
}

// statedOutput follows a binding's "return=": a reading, with a "!", a scale or a comparison.
func (c *call) statedOutput(output *column, stated ast.Expr, readings []*reading) (string, error) {
	inner, negated, scale := modified(stated)
	comparison, compares := inner.(*ast.BinaryExpr)
	if compares = compares && comparison.Op.Precedence() == token.EQL.Precedence(); compares {
		inner = comparison.X
	}
	r, err := named("result", cmp.Or(pathOf(inner), printed(inner)), readings, func(r *reading) string { return r.path })
	switch {
	case err != nil:
		return "", err
	case compares && output.kind == truthKind:
		other, err := c.expression(comparison.Y, func(string) {})
		return r.read() + " " + comparison.Op.String() + " " + other, err
	case compares || !r.gives(output) || negated && output.kind != truthKind || scale != 0 && !output.kind.isNumeric():
		return "", fmt.Errorf("%s, with %s, cannot tell %q (%s)", printed(stated), r.String(), output.name, output.kind)
	case negated:
		return "!" + c.outputFrom(output, r, 0), nil
	}
	return c.outputFrom(output, r, scale), nil
}

// outputFrom gives a reading as the output's type. A scale of 0 comes from the units.
func (c *call) outputFrom(output *column, r *reading, scale float64) string {
	text, wanted := r.read(), goTypes[output.kind]
	if constants := constantsOf(r.typ); output.kind == textKind && len(constants) > 0 {
		var entries []string
		seen := map[string]bool{}
		for _, v := range c.table.distinct(output) {
			k := constantFor(v.text(), constants)
			if k == nil || seen[k.Val().ExactString()] {
				return c.fail("no one constant of %s is named like %q; it has %s", r.String(), v.text(), some(each(constants, (*types.Const).Name)))
			}
			seen[k.Val().ExactString()], entries = true, append(entries, c.constantName(k)+": "+codegen.Go.Quote(v.text()))
		}
		return c.lookUp(brief(output.name), c.typeName(r.typ), "string", entries, text)
	}
	if output.kind.isNumeric() && scale == 0 {
		if isBareShare(output, &r.slot) {
			return c.fail("%q is in %s, and %s may be too or may be a fraction of 1; say which, as in %s or %s", output.name, output.unit, r.String(), c.example("return="+r.path+"*1"), c.example("return="+r.path+"*100"))
		}
		c.doubtUnit(output, &r.slot)
		if scale = c.scaleFor(output, &r.slot); scale == 0 {
			return c.fail("%q is in %s and %s is not; give the scale, as in %s", output.name, cmp.Or(output.unit, "no unit"), r.String(), c.example("return="+r.path+"/100"))
		}
		scale = 1 / scale
	}
	if output.kind == wholeKind && (scale != 1 || isKind(r.typ, types.IsFloat)) {
		return c.helper("exactly") + "[int](t, float64(" + text + ")" + times(scale) + ")"
	}
	if types.TypeString(r.typ, nil) != wanted {
		text = wanted + "(" + text + ")"
	}
	return text + times(cmp.Or(scale, 1))
}
