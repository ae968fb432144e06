package dataflow

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// maxVisits bounds the work of one question.
const maxVisits = 20000

// Context says which calls led to an expression. With the zero value, a parameter has the values of all callers.
type Context struct {
	// Stack holds statements that are running. A call within one is preferred to the other callers.
	Stack   []*syntax.Node
	entered *entered
}

// Value is an expression that cannot be followed further back: a literal, a function, a call of a library, or something unknown.
type Value struct {
	Node    *syntax.Node
	Context Context
	// Passed is true for a value that came through a parameter, a loop or a computed key, and so is one of many.
	Passed bool
}

// Values gives all that an expression may stand for, the likeliest first.
func (s *Suite) Values(n *syntax.Node, context Context) []Value {
	return (&search{Suite: s, open: map[*syntax.Node]bool{}}).values(n, context)
}

type search struct {
	*Suite
	open   map[*syntax.Node]bool
	visits int
}

func (s *search) values(n *syntax.Node, context Context) []Value {
	n = n.Inner()
	if s.visits++; s.open[n] || s.visits > maxVisits {
		return []Value{{Node: n, Context: context, Passed: true}}
	}
	s.open[n] = true
	defer delete(s.open, n)
	var found []Value
	switch {
	case n.Is(syntax.Choice), n.Is(syntax.Binary, "||", "??", "or"):
		for _, kid := range n.Kids {
			if !isCondition(kid) {
				found = append(found, passed(s.values(kid, context))...)
			}
		}
	case n.Is(syntax.Index):
		found = s.element(s.values(n.Kid(0), context), keyOf(n.Kid(1)))
	case n.Is(syntax.Name), n.Is(syntax.Member), n.Callee() == "require":
		found = s.named(n, context)
	case n.Callee() == "freeze" && len(n.Kids) == 2:
		found = s.values(n.Kid(1), context)
	case n.Is(syntax.Call) && n.Name != "new":
		for _, fn := range s.callees(n) {
			for _, result := range results(fn) {
				found = append(found, s.values(result, Context{context.Stack, &entered{fn, n, context.entered}})...)
			}
		}
	}
	if len(found) == 0 {
		return []Value{{Node: n, Context: context}}
	}
	return found
}

func isCondition(n *syntax.Node) bool {
	return n.Parent.Is(syntax.Choice) && (n.File.Python && n == n.Parent.Kid(1) || !n.File.Python && n == n.Parent.Kid(0))
}

func passed(values []Value) []Value {
	for i := range values {
		values[i].Passed = true
	}
	return values
}

func (s *search) named(n *syntax.Node, context Context) []Value {
	var found []Value
	if n.Is(syntax.Member) && len(s.variablesOf(n)) == 0 && s.classOf(n.Kid(0)) == nil {
		if found = s.element(s.values(n.Kid(0), context), n.Name); len(found) > 0 {
			return found
		}
	}
	definitions := s.definitions(n)
	// The latest write before the read is the likeliest. For a field, that holds only within one function.
	distance := func(write *syntax.Node) int {
		if write.File != n.File || write.Parent.End > n.Start || n.Is(syntax.Member) && functionScope(write) != functionScope(n) {
			return math.MaxInt
		}
		return n.Start - write.Parent.End
	}
	definitions = slices.SortedStableFunc(slices.Values(definitions), func(a, b *syntax.Node) int { return cmp.Compare(distance(a), distance(b)) })
	for _, target := range definitions {
		found = append(found, s.source(target, context)...)
	}
	return found
}

// source gives the values that are written to a target, or to a part of a pattern.
func (s *search) source(target *syntax.Node, context Context) []Value {
	var found []Value
	switch holder := target.Parent; {
	case holder.Is(syntax.Func) && isGetter(holder):
		for _, result := range results(holder) {
			found = append(found, s.values(result, context)...)
		}
	case holder.Is(syntax.Func), holder.Is(syntax.Class):
		return []Value{{Node: holder, Context: context}}
	case holder.Is(syntax.Assign, "+="):
		return []Value{{Node: holder, Context: context}}
	case holder.Is(syntax.Assign) && len(holder.Kids) == 2:
		return s.values(holder.Kid(1), context)
	case holder.Is(syntax.Assign) && holder.Parent.Parent.Is(syntax.Each):
		return s.source(holder.Parent, context)
	case holder.Is(syntax.Each):
		collections := s.values(holder.Kid(1), context)
		// A locator's all() stands for each of its elements.
		return append(s.element(collections, anyKey), slices.DeleteFunc(collections, func(v Value) bool { return v.Node.Callee() != "all" })...)
	case holder.Is(syntax.Pair):
		containers := s.source(holder.Parent, context)
		if found = s.element(containers, holder.Name); len(found) == 0 && len(containers) == 1 {
			for _, field := range s.fieldsOf(containers[0].Node, holder.Name) {
				if !field.Parent.Is(syntax.Pair) {
					found = append(found, s.source(field, context)...)
				}
			}
		}
	case holder.Is(syntax.Array):
		return s.element(s.source(holder, context), strconv.Itoa(slices.Index(holder.Kids, target)))
	case holder.Is(syntax.Param):
		return passed(s.arguments(holder, context))
	}
	return found
}

func (s *search) arguments(parameter *syntax.Node, context Context) []Value {
	var calls []*syntax.Node
	if e := context.entered.of(parameter.Parent); e != nil {
		calls, context.entered = []*syntax.Node{e.call}, e.outer
	} else {
		calls = running(s.Callers(parameter.Parent), context.Stack)
	}
	var found []Value
	for _, call := range calls {
		if argument := cmp.Or(argumentFor(parameter, call), parameter.Kid(1)); argument != nil {
			found = append(found, s.values(argument, context)...)
		}
	}
	if len(calls) == 0 {
		for _, provided := range s.fixtures[parameter.Kid(0).Name] {
			found = append(found, s.values(provided, context)...)
		}
	}
	return found
}

// running gives those of the calls that are on the stack, or else those in the files that are, or else all.
func running(calls, stack []*syntax.Node) []*syntax.Node {
	for _, near := range []func(statement, call *syntax.Node) bool{
		func(statement, call *syntax.Node) bool { return call.Statement() == statement },
		func(statement, call *syntax.Node) bool { return call.File == statement.File },
	} {
		kept := slices.DeleteFunc(slices.Clone(calls), func(call *syntax.Node) bool {
			return !slices.ContainsFunc(stack, func(statement *syntax.Node) bool { return near(statement, call) })
		})
		if len(kept) > 0 {
			return kept
		}
	}
	return calls
}

// element gives what lists and objects hold under a key.
func (s *search) element(containers []Value, key string) []Value {
	var found []Value
	for _, container := range containers {
		if !container.Node.Is(syntax.Object) && !container.Node.Is(syntax.Array) {
			continue
		}
		start := len(found)
		for i, kid := range container.Node.Kids {
			switch {
			case kid.Is(syntax.Unary, "..."):
				if !s.open[kid] {
					s.open[kid] = true
					found = append(found, s.element(s.values(kid.Kid(0), container.Context), key)...)
					delete(s.open, kid)
				}
			case kid.Is(syntax.Pair) && kid.Kid(-1).Is(syntax.Func, "get") && keysMeet(kid.Name, key):
				found = append(found, s.source(kid.Kid(-1).Kid(0), container.Context)...)
			case kid.Is(syntax.Pair) && keysMeet(kid.Name, key):
				found = append(found, s.values(kid.Kid(-1), container.Context)...)
			case !kid.Is(syntax.Pair) && keysMeet(strconv.Itoa(i), key):
				found = append(found, s.values(kid, container.Context)...)
			}
		}
		if container.Passed || key == anyKey {
			passed(found[start:])
		}
	}
	return found
}

// Constant gives the one literal, list or call that an expression always stands for, or nil.
func (s *Suite) Constant(n *syntax.Node) *syntax.Node {
	if values := s.Values(n, Context{}); len(values) == 1 && !values[0].Passed {
		return values[0].Node
	}
	return nil
}
