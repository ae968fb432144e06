package unit

import (
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// modified takes the "!" before an expression, or the scale behind it, off it. The scale is 0 where there is none.
func modified(e ast.Expr) (inner ast.Expr, negated bool, scale float64) {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return e.X, true, 0
		}
	case *ast.BinaryExpr:
		by, err := strconv.ParseFloat(types.ExprString(e.Y), 64)
		if err == nil && by > 0 && e.Op == token.MUL {
			return e.X, false, by
		} else if err == nil && by > 0 && e.Op == token.QUO {
			return e.X, false, 1 / by
		}
	}
	return e, false, 0
}

// explicit gives what a binding names for a slot: a column, or else a Go expression.
func (c *call) explicit(target *slot, value ast.Expr, placed map[*column]bool) (string, error) {
	inner, negated, scale := modified(value)
	if name, isName := inner.(*ast.Ident); isName && c.qualified(name.Name) == "" || isName && slices.Contains(c.parameters[1:], name.Name) {
		inputs := bestOf(c.table.inputs, func(input *column) int {
			if strings.EqualFold(c.parameter(input), name.Name) {
				return 2
			} else if words := termsOf(name.Name); len(words) > 0 && words.within(termsOf(input.name)) {
				return 1
			}
			return 0
		})
		if len(inputs) != 1 {
			return "", unknown("column", name.Name, c.parameters[1:])
		}
		input := inputs[0]
		if placed[input] = true; !target.takes(input) || negated && input.kind != truthKind || scale != 0 && !input.kind.isNumeric() {
			return "", fmt.Errorf("%s cannot take %s (%s)", target, types.ExprString(value), input.kind)
		}
		if input.kind == truthKind && !strings.EqualFold(c.parameter(input), name.Name) && termsOf(input.name).denies() != termsOf(name.Name).denies() {
			return "", fmt.Errorf("%s leaves out the denial in %q; name the column in full, as in %s", name.Name, input.name, c.example(target.path+"="+c.argumentFor(input, target)))
		}
		if negated {
			return c.negated(input, target), nil
		}
		return c.converted(input, target, scale), nil
	}
	return c.expression(value, func(name string) {
		if at := slices.Index(c.parameters[1:], name); at >= 0 {
			placed[c.table.inputs[at]] = true
		}
	})
}

// qualified gives how an adapter writes a name that is no column, or "" for one that does not exist.
func (c *call) qualified(name string) string {
	switch {
	case name == "t" || types.Universe.Lookup(name) != nil || c.source.declared[name] != nil:
		return name
	case name == c.pkg.Name:
		return c.use(c.pkg.PkgPath, c.pkg.Name)
	case token.IsExported(name) && c.pkg.Types.Scope().Lookup(name) != nil:
		return c.use(c.pkg.PkgPath, c.pkg.Name) + "." + name
	}
	return ""
}

// expression writes the user's own Go, in which the package's names need no prefix.
func (c *call) expression(e ast.Expr, uses func(parameter string)) (string, error) {
	e = cloned(e)
	var err error
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			ast.Inspect(node.X, visit)
			return false
		case *ast.KeyValueExpr:
			ast.Inspect(node.Value, visit)
			return false
		case *ast.Ident:
			if slices.Contains(c.parameters, node.Name) {
				uses(node.Name)
			} else if written := c.qualified(node.Name); written != "" {
				node.Name = written
			} else {
				err = fmt.Errorf("%s is no column (%s), and neither package %s nor the tests declare it", node.Name, some(c.parameters[1:]), c.pkg.Name)
			}
		}
		return true
	}
	ast.Inspect(e, visit)
	return printed(e), err
}

func printed(e ast.Expr) string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), e) // A builder takes all.
	return text.String()
}
