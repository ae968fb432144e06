package dataflow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// resultKey is the key under which a function holds what it returns.
const resultKey = "()"

// Use is a place where a value's journey ends.
type Use struct {
	// Node is the expression that has the value there.
	Node *syntax.Node
	// Call is set where Node is an argument of a function that is not the suite's own.
	// Key is then that of the option or keyword which has the value, or "".
	Call *syntax.Node
	Key  string
	// Lost is true where the value may go on in a way that cannot be followed.
	Lost bool
	// Before and After are the texts that were joined to the value on the way, with their [Hole]s.
	Before, After string

	// path holds the keys under which the value lies within Node, the outermost last.
	path    []string
	entered *entered
}

// Uses gives all that is done with the value of an expression.
func (s *Suite) Uses(n *syntax.Node) []Use { return s.UsesAfter(Use{}, n) }

// UsesAfter is Uses for an expression that a value has reached, and keeps to the callers by which it came.
func (s *Suite) UsesAfter(reached Use, n *syntax.Node) []Use {
	t := &tracer{Suite: s, seen: map[visit]bool{}}
	t.from(n, Use{entered: reached.entered})
	return t.uses
}

type tracer struct {
	*Suite
	seen map[visit]bool
	uses []Use
}

type visit struct {
	node    *syntax.Node
	entered *entered
	way     string
}

func (u Use) under(key string) Use {
	u.path = append(slices.Clone(u.path), key)
	return u
}

func (t *tracer) lose(n *syntax.Node, u Use) {
	u.Node, u.Lost = n, true
	t.uses = append(t.uses, u)
}

// open goes on with what lies under a key, if that may be the value.
func open(u Use, key string, next func(Use)) {
	if last := len(u.path) - 1; last >= 0 && keysMeet(u.path[last], key) {
		u.path = u.path[:last]
		next(u)
	}
}

// from follows the value of an expression.
func (t *tracer) from(n *syntax.Node, u Use) {
	here := visit{n, u.entered, strings.Join(u.path, "\x00") + u.Before + "\x00" + u.After}
	if t.seen[here] {
		return
	}
	if t.seen[here] = true; len(t.seen) > maxVisits || len(u.path) > 8 || len(u.Before)+len(u.After) > 4096 {
		t.lose(n, u)
		return
	}
	onward := func(u Use) { t.from(n.Parent, u) }
	switch holder := n.Parent; {
	case holder.Is(syntax.Block) && len(u.path) > 0:
	case holder.Is(syntax.Group), holder.Is(syntax.Unary, "await"), holder.Is(syntax.Choice) && !isCondition(n):
		onward(u)
	case holder.Is(syntax.Assign) && n == holder.Kid(1) && holder.Name != "+=":
		if t.into(holder.Kid(0), u); holder.Parent.Is(syntax.Assign) || holder.Name == ":=" {
			onward(u)
		}
	case holder.Is(syntax.Param):
		t.into(holder.Kid(0), u)
	case holder.Is(syntax.Each) && len(u.path) > 0 && u.path[len(u.path)-1] != resultKey:
		open(u, anyKey, func(u Use) { t.into(holder.Kid(0), u) })
	case holder.Is(syntax.Unary, "return", "yield") && holder.Within(syntax.Func) != nil:
		t.out(holder.Within(syntax.Func), u)
	case holder.Is(syntax.Func):
		t.out(holder, u)
	case holder.Is(syntax.Pair) && n == holder.Kid(-1):
		t.fromPair(holder, u)
	case holder.Is(syntax.Array):
		onward(u.under(positionIn(holder, n)))
	case holder.Is(syntax.Unary, "...") && holder.Parent.Is(syntax.Object):
		t.from(holder.Parent, u)
	case holder.Is(syntax.Call) && n != holder.Kid(0):
		t.pass(n, u)
	case len(u.path) > 0:
		t.fromContainer(n, u)
	case holder.Is(syntax.Call):
		// A text or a locator cannot be called, so this is a method that only has the name of its field.
	case holder.Is(syntax.Template), holder.Is(syntax.Binary, "+"):
		before, after := around(n)
		u.Before, u.After = before+u.Before, u.After+after
		onward(u)
	default:
		u.Node = n
		t.uses = append(t.uses, u)
	}
}

func positionIn(list, n *syntax.Node) string {
	if slices.ContainsFunc(list.Kids, func(kid *syntax.Node) bool { return kid.Is(syntax.Unary, "...") }) {
		return anyKey
	}
	return strconv.Itoa(slices.Index(list.Kids, n))
}

func (t *tracer) fromPair(pair *syntax.Node, u Use) {
	switch holder := pair.Parent; {
	case holder.Is(syntax.Call):
		t.pass(pair, u)
	case holder.Is(syntax.Object):
		for _, member := range t.members[pair.Name] {
			if holder.Holds(member) && member.Kid(0).Is(syntax.Name, "this") {
				t.from(member, u)
			}
		}
		t.from(holder, u.under(pair.Name))
	default:
		t.lose(pair, u)
	}
}

func (t *tracer) fromContainer(n *syntax.Node, u Use) {
	holder, key := n.Parent, u.path[len(u.path)-1]
	onward := func(u Use) { t.from(holder, u) }
	switch {
	case holder.Is(syntax.Call) && key == resultKey:
		open(u, resultKey, onward)
	case holder.Is(syntax.Member) && (key == holder.Name || !isCallee(holder)):
		open(u, holder.Name, onward)
	case holder.Is(syntax.Member) && len(t.callees(holder.Parent)) > 0:
	case holder.Is(syntax.Index) && n == holder.Kid(0):
		open(u, keyOf(holder.Kid(1)), onward)
	default:
		t.lose(n, u)
	}
}

// pass follows an argument, which may be a keyword's pair.
func (t *tracer) pass(argument *syntax.Node, u Use) {
	call := argument.Parent
	callees := t.callees(call)
	for _, fn := range callees {
		parameter := parameterFor(fn, argument)
		if parameter == nil || u.entered.of(fn) != nil {
			t.lose(argument, u)
			continue
		}
		inner := u
		inner.entered = &entered{fn, call, u.entered}
		t.into(parameter.Kid(0), inner)
	}
	if argument.Is(syntax.Pair) {
		u = u.under(argument.Name)
	}
	switch {
	case len(callees) > 0, len(u.path) > 0 && (call.Callee() == "keys" || call.Callee() == "len"):
	case call.Callee() == "freeze":
		t.from(call, u)
	case len(u.path) > 1:
		t.lose(argument, u)
	default:
		u.Node, u.Call, u.Key = argument, call, strings.Join(u.path, "")
		t.uses = append(t.uses, u)
	}
}

// out follows what a function returns.
func (t *tracer) out(fn *syntax.Node, u Use) {
	if e := u.entered; e != nil && e.fn == fn {
		u.entered = e.outer
		t.from(e.call, u)
		return
	}
	if isDecorated(fn, "fixture") {
		if strings.Contains(Decorators(fn)[0].Text(), "name") {
			t.lose(fn, u)
		}
		for _, parameter := range t.parameters[fn.Kid(0).Name] {
			t.into(parameter, u)
		}
		return
	}
	if !isGetter(fn) {
		u = u.under(resultKey)
	}
	if fn.Kid(0).Is(syntax.Name) {
		t.into(fn.Kid(0), u)
	}
	if !fn.Parent.Is(syntax.Block) && !fn.Parent.Is(syntax.Statement, "export") {
		t.from(fn, u)
	}
}
