package golang

import (
	"go/ast"
	"slices"

	"github.com/qagen/qagen/internal/routes"
)

// chain is what a request passes through behind a handler, outermost first.
type chain struct {
	functions []*function
	routers   []innerRouter
}

type innerRouter struct {
	router *router
	strips value
}

// longestChain bounds the middleware that is looked through.
const longestChain = 24

func (fn *function) isHandler() bool {
	return slices.ContainsFunc(fn.parameters(), func(p parameter) bool {
		framework, name := p.typ.framework()
		return framework != nil && (name == "ResponseWriter" || name == "Request" || name == "Context" || name == "Ctx")
	})
}

// embeddedRouter gives the router that makes an object a handler, or nil.
func embeddedRouter(o *object) value {
	for _, field := range o.typ.fields() {
		if framework, _ := field.typ.framework(); len(field.field.Names) == 0 && framework != nil && worth(o.fields[field.name]) > 0 {
			return o.fields[field.name]
		}
	}
	return nil
}

// unwrap looks through middleware for the functions and routers that serve a request.
func (m *machine) unwrap(handler value) chain {
	var c chain
	budget := longestChain
	var visit func(v, strips value)
	visit = func(v, strips value) {
		if budget--; budget < 0 {
			return
		}
		switch v := v.(type) {
		case *router:
			c.routers = append(c.routers, innerRouter{v, strips})
		case selection:
			if v.name == "ServeHTTP" || v.name == "Handler" {
				visit(v.of, strips)
			}
		case unknown:
			if v.strips != nil {
				strips = concatenate(strips, v.strips)
			}
			for _, inner := range v.wraps {
				visit(inner, strips)
			}
		case *object:
			if serve, ok := m.find(v, "ServeHTTP", 0).(*function); ok {
				visit(serve, strips)
			} else {
				visit(embeddedRouter(v), strips)
			}
		case *function:
			c.functions = append(c.functions, v)
			for _, next := range m.delegates(v) {
				visit(next, strips)
			}
		}
	}
	visit(handler, text{})
	return c
}

// delegates gives the handlers that a function passes its request on to: what it calls
// ServeHTTP on, and the handlers in its variables that it calls.
func (m *machine) delegates(fn *function) []value {
	var next []value
	var s *scope
	seen := map[string]bool{}
	ast.Inspect(fn.body, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		var target ast.Expr
		switch callee := call.Fun.(type) {
		case *ast.SelectorExpr:
			if callee.Sel.Name == "ServeHTTP" {
				target = callee.X
			}
		case *ast.Ident:
			if holder := fn.scope.holder(callee.Name); holder != nil && handlersAmong([]value{holder.variables[callee.Name]}) != nil {
				target = callee
			}
		}
		if written := exprString(target); target != nil && !seen[written] {
			if seen[written] = true; s == nil {
				s = m.enter(fn, nil, false)
			}
			next = append(next, m.eval(target, s))
		}
		return true
	})
	return next
}

// name gives that of the innermost function, if it has one.
func (c chain) name() string {
	if len(c.functions) == 0 {
		return ""
	}
	return c.functions[len(c.functions)-1].label()
}

// methods gives those that the handlers' own code serves.
func (c chain) methods(m *machine) []string {
	for _, fn := range c.functions {
		if served := m.servedMethods(fn); served != nil {
			return served
		}
	}
	return []string{routes.AnyMethod}
}
