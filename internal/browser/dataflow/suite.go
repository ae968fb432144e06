// Package dataflow follows values through the source of a Playwright suite: back to where they
// are written, and forward to all that is done with them.
//
// It has no types to go by. Where it cannot tell which of several things a name means, it takes all.
package dataflow

import (
	"maps"
	"slices"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// Suite is a set of files with their names resolved. It is not safe for concurrent use.
type Suite struct {
	// Files are in the order of their paths.
	Files []*syntax.File

	scopes    map[*syntax.Node]map[string]*variable
	variables map[*syntax.Node]*variable
	written   map[*syntax.Node]bool
	// fields lists, by name, the targets that define a member, and members the places that read one.
	// A read with a computed name is listed under anyKey.
	fields, members map[string][]*syntax.Node
	calls, classes  map[string][]*syntax.Node
	parameters      map[string][]*syntax.Node
	fixtures        map[string][]*syntax.Node

	knownClass   map[*syntax.Node]*syntax.Node
	knownCallees map[*syntax.Node][]*syntax.Node
}

type variable struct {
	scope         *syntax.Node
	writes, reads []*syntax.Node
}

// New reads files by their slash-separated paths.
func New(files map[string][]byte) *Suite {
	index := func() map[string][]*syntax.Node { return map[string][]*syntax.Node{} }
	s := &Suite{
		scopes: map[*syntax.Node]map[string]*variable{}, variables: map[*syntax.Node]*variable{}, written: map[*syntax.Node]bool{},
		fields: index(), members: index(), calls: index(), classes: index(), parameters: index(), fixtures: index(),
		knownClass: map[*syntax.Node]*syntax.Node{}, knownCallees: map[*syntax.Node][]*syntax.Node{},
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		s.Files = append(s.Files, syntax.Parse(name, files[name]))
	}
	for _, pass := range []func(*syntax.Node){s.declare, s.assign, s.read} {
		for _, f := range s.Files {
			for n := range f.Root.All() {
				pass(n)
			}
		}
	}
	return s
}

// File gives nil for a path that is not the suite's.
func (s *Suite) File(name string) *syntax.File {
	if i := slices.IndexFunc(s.Files, func(f *syntax.File) bool { return f.Path == name }); i >= 0 {
		return s.Files[i]
	}
	return nil
}

// targets lists the names and members that a pattern writes.
func targets(pattern *syntax.Node) []*syntax.Node {
	switch {
	case pattern.Is(syntax.Name), pattern.Is(syntax.Member):
		return []*syntax.Node{pattern}
	case pattern.Is(syntax.Pair):
		return targets(pattern.Kid(-1))
	case pattern.Is(syntax.Assign), pattern.Is(syntax.Unary, "..."), pattern.Is(syntax.Group):
		return targets(pattern.Kid(0))
	case pattern.Is(syntax.Object), pattern.Is(syntax.Array):
		var all []*syntax.Node
		for _, kid := range pattern.Kids {
			all = append(all, targets(kid)...)
		}
		return all
	}
	return nil
}

func isClassMember(n *syntax.Node) bool {
	return n.Parent.Is(syntax.Block) && n.Parent.Parent.Is(syntax.Class)
}

func functionScope(n *syntax.Node) *syntax.Node {
	if fn := n.Within(syntax.Func); fn != nil {
		return fn
	}
	return n.File.Root
}

func (s *Suite) declare(n *syntax.Node) {
	python := n.File.Python
	switch {
	case n.Is(syntax.Class):
		s.classes[n.Kid(0).Name] = append(s.classes[n.Kid(0).Name], n)
	case n.Is(syntax.Func), n.Is(syntax.Param), n.Is(syntax.Alias), n.Is(syntax.Assign), python && n.Is(syntax.Each):
	default:
		return
	}
	for _, target := range targets(n.Kid(0)) {
		if isClassMember(n) || n.Is(syntax.Param, "field") {
			s.written[target], s.fields[target.Name] = true, append(s.fields[target.Name], target)
		}
		switch {
		case target.Kind == syntax.Member, !python && isClassMember(n):
		case n.Is(syntax.Func) && n.Parent.Is(syntax.Pair):
			s.written[target] = true
		case n.Is(syntax.Param):
			s.bind(n.Parent, target)
			s.parameters[target.Name] = append(s.parameters[target.Name], target)
		case isClassMember(n):
			s.bind(n.Parent, target)
		case python && !isDeclaredOutside(target), n.Is(syntax.Assign, "var"):
			s.bind(functionScope(n), target)
		case !python && (!n.Is(syntax.Assign) || n.Is(syntax.Assign, "const", "let", "using")):
			s.bind(blockScope(n), target)
		}
	}
	s.noteFixture(n)
}

func blockScope(n *syntax.Node) *syntax.Node {
	for n = n.Parent; !n.Is(syntax.Block) && !n.Is(syntax.Statement, "for"); {
		n = n.Parent
	}
	return n
}

func isDeclaredOutside(target *syntax.Node) bool {
	body := functionScope(target).Kid(-1)
	return body != nil && slices.ContainsFunc(body.Kids, func(statement *syntax.Node) bool {
		return statement.Is(syntax.Statement, "global", "nonlocal") &&
			slices.ContainsFunc(statement.Kids, func(name *syntax.Node) bool { return name.Name == target.Name })
	})
}

func (s *Suite) bind(scope, target *syntax.Node) {
	if s.scopes[scope] == nil {
		s.scopes[scope] = map[string]*variable{}
	}
	v := s.scopes[scope][target.Name]
	if v == nil {
		v = &variable{scope: scope}
		s.scopes[scope][target.Name] = v
	}
	v.writes, s.variables[target], s.written[target] = append(v.writes, target), v, true
}

func (s *Suite) lookUp(name *syntax.Node) *variable {
	for scope := name.Parent; scope != nil; scope = scope.Parent {
		hidden := scope.Parent.Is(syntax.Class) && functionScope(name) != functionScope(scope)
		if v := s.scopes[scope][name.Name]; v != nil && !hidden {
			return v
		}
	}
	return nil
}

// assign notes the writes that declare nothing.
func (s *Suite) assign(n *syntax.Node) {
	if !n.Is(syntax.Assign) && !n.Is(syntax.Each) {
		return
	}
	for _, target := range targets(n.Kid(0)) {
		switch {
		case s.written[target]:
		case target.Is(syntax.Member, "exports") && target.Kid(0).Is(syntax.Name, "module"):
			target.Name = "default"
			s.bind(n.File.Root, target)
		case target.Is(syntax.Member):
			s.written[target], s.fields[target.Name] = true, append(s.fields[target.Name], target)
		case s.lookUp(target) != nil:
			s.bind(s.lookUp(target).scope, target)
		default:
			s.bind(n.File.Root, target)
		}
	}
}

func (s *Suite) read(n *syntax.Node) {
	if n.Is(syntax.Call) {
		s.calls[n.Callee()] = append(s.calls[n.Callee()], n)
	}
	if s.written[n] && !n.Parent.Is(syntax.Assign, "+=") {
		if pair := n.Parent; pair.Is(syntax.Pair) {
			s.members[pair.Name] = append(s.members[pair.Name], pair)
		}
		return
	}
	switch {
	case n.Is(syntax.Member):
		s.members[n.Name] = append(s.members[n.Name], n)
	case n.Is(syntax.Index):
		s.members[keyOf(n.Kid(1))] = append(s.members[keyOf(n.Kid(1))], n)
	case slices.Contains([]string{"getattr", "vars", "values", "entries"}, n.Callee()) && len(n.Kids) > 1:
		s.members[keyOf(n.Kid(2))] = append(s.members[keyOf(n.Kid(2))], n)
	}
	for _, v := range s.variablesOf(n) {
		v.reads = append(v.reads, n)
	}
}

// anyKey stands for a key that is computed.
const anyKey = "*"

func keyOf(n *syntax.Node) string {
	if n.Is(syntax.String) || n.Is(syntax.Number) {
		return n.Name
	}
	return anyKey
}

func keysMeet(a, b string) bool { return a == b || a == anyKey || b == anyKey || a == "" || b == "" }
