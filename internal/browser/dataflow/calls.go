package dataflow

import (
	"slices"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// callees gives the suite's own functions that a call may run.
func (s *Suite) callees(call *syntax.Node) []*syntax.Node {
	callees, known := s.knownCallees[call]
	if known {
		return callees
	}
	s.knownCallees[call] = nil
	if class := call.Within(syntax.Class); call.Callee() == "super" && class != nil {
		callees = s.constructors(s.lineage(class)[1:])
	}
	for _, v := range s.Values(call.Kid(0), Context{}) {
		if v.Node.Is(syntax.Func) {
			callees = append(callees, v.Node)
		} else if v.Node.Is(syntax.Class) {
			callees = append(callees, s.constructors(s.lineage(v.Node))...)
		}
	}
	s.knownCallees[call] = callees
	return callees
}

// constructors gives that of the first class that has one.
func (s *Suite) constructors(lineage []*syntax.Node) []*syntax.Node {
	for _, class := range lineage {
		if i := slices.IndexFunc(class.Kid(-1).Kids, isConstructor); i >= 0 {
			return class.Kid(-1).Kids[i : i+1]
		}
	}
	return nil
}

func isConstructor(n *syntax.Node) bool {
	return n.Is(syntax.Func) && n.Kid(0).Is(syntax.Name, "constructor", "__init__")
}

// FunctionName gives a function's own name, or that of what it is assigned to.
func FunctionName(fn *syntax.Node) string {
	switch holder := fn.Outer().Parent; {
	case fn.Kid(0).Is(syntax.Name):
		return fn.Kid(0).Name
	case holder.Is(syntax.Assign):
		return holder.Kid(0).Name
	case holder.Is(syntax.Pair):
		return holder.Name
	}
	return ""
}

// Callers gives the calls that may run a function by its name.
func (s *Suite) Callers(fn *syntax.Node) []*syntax.Node {
	name := FunctionName(fn)
	if name == "" {
		return nil
	}
	calls := slices.Clone(s.calls[name])
	if class := fn.Within(syntax.Class); class != nil && isConstructor(fn) {
		calls = slices.Concat(calls, s.calls[class.Kid(0).Name], s.calls["super"])
	}
	return slices.DeleteFunc(calls, func(call *syntax.Node) bool { return !slices.Contains(s.callees(call), fn) })
}

// parametersOf leaves out the one that stands for the receiver.
func parametersOf(fn *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(slices.Clone(fn.Kids), func(n *syntax.Node) bool {
		return !n.Is(syntax.Param) || n.Kid(0).Is(syntax.Name, "self", "cls", "this")
	})
}

// parameterFor gives the one that takes an argument, or nil where that is not plain.
func parameterFor(fn, argument *syntax.Node) *syntax.Node {
	arguments := argument.Parent.Kids[1:]
	position := slices.Index(arguments, argument)
	if !argument.Is(syntax.Pair) && slices.ContainsFunc(arguments[:position+1], func(n *syntax.Node) bool { return n.Is(syntax.Unary, "...") }) {
		return nil
	}
	for i, parameter := range parametersOf(fn) {
		if parameter.Name != "..." && (argument.Is(syntax.Pair, parameter.Kid(0).Name) || !argument.Is(syntax.Pair) && i == position) {
			return parameter
		}
	}
	return nil
}

// argumentFor gives the expression that a call passes for a parameter, or nil.
func argumentFor(parameter, call *syntax.Node) *syntax.Node {
	for _, argument := range call.Kids[1:] {
		if parameterFor(parameter.Parent, argument) != parameter {
			continue
		}
		if argument.Is(syntax.Pair) {
			return argument.Kid(-1)
		}
		return argument
	}
	return nil
}

// entered is a list of the calls through which a value went into functions, the latest first.
type entered struct {
	fn, call *syntax.Node
	outer    *entered
}

func (e *entered) of(fn *syntax.Node) *entered {
	for e != nil && e.fn != fn {
		e = e.outer
	}
	return e
}
