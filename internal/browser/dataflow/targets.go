package dataflow

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
)

// into follows a value that is written to a name, a member or a pattern.
func (t *tracer) into(target *syntax.Node, u Use) {
	switch {
	case target.Is(syntax.Name), target.Is(syntax.Member):
		t.intoName(target, u)
	case target.Is(syntax.Assign), target.Is(syntax.Statement, "const", "let", "var"):
		t.into(target.Kid(0), u)
	case len(u.path) > 0 && (target.Is(syntax.Object) || target.Is(syntax.Array)):
		for _, part := range target.Kids {
			switch {
			case part.Is(syntax.Pair):
				open(u, part.Name, func(u Use) { t.into(part.Kid(-1), u) })
			case !part.Is(syntax.Other):
				open(u, positionIn(target, part), func(u Use) { t.into(part, u) })
			}
		}
	default:
		t.lose(target, u)
	}
}

func (t *tracer) intoName(target *syntax.Node, u Use) {
	v, isField := t.variables[target], slices.Contains(t.fields[target.Name], target)
	if isField || v != nil && !functionScope(target).Holds(v.scope) {
		// The value outlives the call that wrote it.
		u.entered = nil
	}
	if (isField || v != nil && v.scope == target.File.Root) && t.isHidden(target) {
		t.lose(target, u)
	}
	if v != nil {
		for _, read := range v.reads {
			t.from(read, u)
		}
	}
	if isField {
		t.intoField(target, u)
	}
}

// isHidden tells whether a name may be read in a file that could not be parsed, or under another name.
func (t *tracer) isHidden(target *syntax.Node) bool {
	return slices.ContainsFunc(t.Files, func(f *syntax.File) bool {
		if f.Err != nil {
			return f.Python == target.File.Python && strings.Contains(f.Source, target.Name)
		}
		return slices.ContainsFunc(f.Root.Kids, func(n *syntax.Node) bool {
			return n.Is(syntax.Import) && strings.HasPrefix(n.Text(), "export") &&
				slices.ContainsFunc(n.Kids, func(alias *syntax.Node) bool { return alias.Name == target.Name })
		})
	})
}

func (t *tracer) intoField(field *syntax.Node, u Use) {
	for _, read := range slices.Concat(t.members[field.Name], t.members[anyKey]) {
		receiver := read.Kid(0)
		if read.Is(syntax.Call) {
			receiver = read.Kid(1)
		}
		switch {
		case read.File.Python != field.File.Python:
		case read.Is(syntax.Pair):
			t.intoOnce(read.Kid(-1), u)
		case read.Is(syntax.Member) || t.classOf(receiver) != nil:
			if slices.Contains(t.fieldsOf(receiver, field.Name), field) {
				t.from(read, u)
			}
		}
	}
}

func (t *tracer) intoOnce(target *syntax.Node, u Use) {
	if here := (visit{node: target, way: strings.Join(u.path, "\x00")}); !t.seen[here] {
		t.seen[here] = true
		t.into(target, u)
	}
}
