package dataflow

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// classOf gives the class of which an expression is an instance, or that it names, where that is plain.
func (s *Suite) classOf(n *syntax.Node) *syntax.Node {
	n = n.Inner()
	class, known := s.knownClass[n]
	if known || n == nil {
		return class
	}
	s.knownClass[n] = nil
	switch {
	case n.Is(syntax.Name, "this", "self", "cls", "super"):
		class = n.Within(syntax.Class)
	case n.Is(syntax.Call):
		class = s.classOf(n.Kid(0))
	default:
		class = agreed(s.definitions(n), s.classWritten)
	}
	s.knownClass[n] = class
	return class
}

// agreed gives the class that all nodes have, if they do.
func agreed(nodes []*syntax.Node, classOf func(*syntax.Node) *syntax.Node) *syntax.Node {
	var class *syntax.Node
	for _, n := range nodes {
		if n.Parent.Is(syntax.Assign) && len(n.Parent.Kids) == 1 && n.Parent.Type == "" {
			continue
		}
		found := classOf(n)
		if found == nil || class != nil && found != class {
			return nil
		}
		class = found
	}
	return class
}

func (s *Suite) classWritten(target *syntax.Node) *syntax.Node {
	switch definition := target.Parent; {
	case definition.Is(syntax.Class):
		return definition
	case definition.Type != "" && len(s.classes[definition.Type]) == 1:
		return s.classes[definition.Type][0]
	case definition.Is(syntax.Assign):
		return s.classOf(definition.Kid(1))
	case definition.Is(syntax.Func):
		return agreed(results(definition), s.classOf)
	case slices.Contains(s.parameters[target.Name], target):
		return agreed(s.fixtures[target.Name], s.classOf)
	}
	return nil
}

// noteFixture keeps what a function provides to the tests that have a parameter of its name.
func (s *Suite) noteFixture(fn *syntax.Node) {
	if !fn.Is(syntax.Func) {
		return
	}
	if isDecorated(fn, "fixture") {
		s.fixtures[fn.Kid(0).Name] = append(s.fixtures[fn.Kid(0).Name], results(fn)...)
	} else if pair := fn.Within(syntax.Pair); pair != nil && pair.Parent.Parent.Callee() == "extend" && fn.Kid(2).Is(syntax.Param) {
		for n := range fn.All() {
			if n.Is(syntax.Call) && n.Kid(0).Is(syntax.Name, fn.Kid(2).Kid(0).Name) && len(n.Kids) == 2 {
				s.fixtures[pair.Name] = append(s.fixtures[pair.Name], n.Kid(1))
			}
		}
	}
}

// Decorators gives those of a function or a class.
func Decorators(definition *syntax.Node) []*syntax.Node {
	siblings := definition.Parent.Kids
	end := slices.Index(siblings, definition)
	start := end
	for start > 0 && siblings[start-1].Is(syntax.Statement, "@") {
		start--
	}
	return siblings[start:end]
}

func isDecorated(fn *syntax.Node, word string) bool {
	return slices.ContainsFunc(Decorators(fn), func(decorator *syntax.Node) bool {
		name, _, _ := strings.Cut(decorator.Text(), "(")
		return strings.HasSuffix(name, word)
	})
}

func isGetter(fn *syntax.Node) bool { return fn.Is(syntax.Func, "get") || isDecorated(fn, "property") }

// results lists the expressions that a function returns or yields.
func results(fn *syntax.Node) []*syntax.Node {
	if !fn.Kid(-1).Is(syntax.Block) {
		return fn.Kids[len(fn.Kids)-1:]
	}
	var found []*syntax.Node
	for n := range fn.All() {
		if n.Is(syntax.Unary, "return", "yield") && n.Within(syntax.Func) == fn {
			found = append(found, n.Kids...)
		}
	}
	return found
}

// lineage lists a class and all that it inherits from, the nearest first.
func (s *Suite) lineage(class *syntax.Node) []*syntax.Node {
	line := []*syntax.Node{class}
	for i := 0; i < len(line); i++ {
		for _, base := range line[i].Kids[1:] {
			for _, parent := range s.classes[base.Name] {
				if base.Kind != syntax.Block && !slices.Contains(line, parent) {
					line = append(line, parent)
				}
			}
		}
	}
	return line
}

func (s *Suite) related(a, b *syntax.Node) bool {
	return a == nil || b == nil || slices.Contains(s.lineage(a), b) || slices.Contains(s.lineage(b), a)
}

func (s *Suite) owner(field *syntax.Node) *syntax.Node {
	if field.Is(syntax.Member) {
		return s.classOf(field.Kid(0))
	}
	return field.Within(syntax.Class)
}

// fieldsOf gives the definitions that a member may have. Those of a class that is named like the receiver come first.
func (s *Suite) fieldsOf(receiver *syntax.Node, name string) []*syntax.Node {
	class := s.classOf(receiver)
	var own, namesakes, others []*syntax.Node
	for _, field := range s.fields[name] {
		switch owner := s.owner(field); {
		case field.File.Python != receiver.File.Python:
		case class != nil && s.related(class, owner):
			own = append(own, field)
		case owner != nil && slices.ContainsFunc(s.namedLike(receiver), func(c *syntax.Node) bool { return s.related(c, owner) }):
			namesakes = append(namesakes, field)
		default:
			others = append(others, field)
		}
	}
	if len(own) > 0 {
		return own
	}
	if class == nil && isPlaywrights(name) && (name == "first" || name == "last" || isCallee(receiver.Parent)) {
		return namesakes
	}
	return append(namesakes, others...)
}

func isCallee(n *syntax.Node) bool { return n.Parent.Is(syntax.Call) && n.Parent.Kid(0) == n }

func (s *Suite) namedLike(receiver *syntax.Node) []*syntax.Node {
	name := Camel(receiver.Name)
	if name == "" || name == "page" {
		return nil
	}
	name = strings.ToUpper(name[:1]) + name[1:]
	return slices.Concat(s.classes[name], s.classes[name+"Page"])
}

// definitions gives the targets that may have written a name or a member.
func (s *Suite) definitions(n *syntax.Node) []*syntax.Node {
	var found []*syntax.Node
	for _, v := range s.variablesOf(n) {
		found = append(found, v.writes...)
	}
	if len(found) == 0 && n.Is(syntax.Member) {
		return s.fieldsOf(n.Kid(0), n.Name)
	}
	return found
}
