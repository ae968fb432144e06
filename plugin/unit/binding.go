package unit

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// binding is one entry of Options.Bind.
type binding struct {
	text, criterion, function string
	arguments                 []argument
	// results say where to read the outputs, in their order.
	results []ast.Expr
}

// argument gives a parameter or a field a column of the table, or a value of its own.
type argument struct {
	target string
	value  ast.Expr
}

var (
	bindingForm  = lazy.Regexp(`(?s)^([^=\s]+)\s*=\s*([\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)*)\s*(?:\((.*)\))?$`)
	argumentForm = lazy.Regexp(`(?s)^([\pL_][\pL\pN_.]*)\s*=(.+)$`)
)

func parseBindings(lists []string) ([]*binding, error) {
	var bindings []*binding
	for _, list := range lists {
		for _, text := range items(list) {
			b, err := parseBinding(text)
			if err != nil {
				return nil, fmt.Errorf("binding %q: %w", text, err)
			}
			bindings = append(bindings, b)
		}
	}
	return bindings, nil
}

func parseBinding(text string) (*binding, error) {
	found := bindingForm.FindStringSubmatch(text)
	if found == nil {
		return nil, errors.New("write CRITERION=Function, CRITERION=Type.Method or CRITERION=Function(parameter=column)")
	}
	b := &binding{text: text, criterion: found[1], function: found[2]}
	for _, item := range items(found[3]) {
		parts := argumentForm.FindStringSubmatch(item)
		if parts == nil {
			return nil, fmt.Errorf("%q is not of the form parameter=column or parameter=value", item)
		}
		value, err := parser.ParseExpr(parts[2])
		if err != nil {
			return nil, fmt.Errorf("%q is no Go expression: %w", parts[2], err)
		}
		if parts[1] == "return" {
			b.results = append(b.results, value)
		} else {
			b.arguments = append(b.arguments, argument{parts[1], value})
		}
	}
	return b, nil
}

// items cuts a list at the commas that stand outside brackets and quotes.
func items(list string) []string {
	var found []string
	depth, start, quote := 0, 0, byte(0)
	for i := 0; i <= len(list); i++ {
		switch {
		case i == len(list) || list[i] == ',' && depth == 0 && quote == 0:
			if item := strings.TrimSpace(list[start:i]); item != "" {
				found = append(found, item)
			}
			start = i + 1
		case quote != 0 && list[i] == '\\' && quote != '`' && i+1 < len(list):
			i++
		case quote != 0:
			if list[i] == quote {
				quote = 0
			}
		case strings.IndexByte("\"'`", list[i]) >= 0:
			quote = list[i]
		case strings.IndexByte("([{", list[i]) >= 0:
			depth++
		case strings.IndexByte(")]}", list[i]) >= 0:
			depth--
		}
	}
	return found
}

// pathOf gives "a.b.c", or "" for any other expression.
func pathOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		if pathOf(e.X) != "" {
			return types.ExprString(e)
		}
	}
	return ""
}

// cloned lets a binding serve several tables, each of which renames what it holds.
func cloned(e ast.Expr) ast.Expr {
	if clone, err := parser.ParseExpr(printed(e)); err == nil {
		return clone
	}
	return e
}
