package spring

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

const (
	// mostLookUps ends the evaluation of constants that are defined by each other.
	mostLookUps = 500
	longestPath = 2048
)

// findClass resolves a name as it is written in a class, or gives nil.
func (p *project) findClass(names []string, in *class) *class {
	if len(names) == 0 {
		return nil
	}
	// Companions are read as parts of their classes.
	written := strings.ReplaceAll(strings.Join(names, "."), ".Companion", "")
	var candidates []string
	for c := in; c != nil; c = c.outer {
		candidates = append(candidates, c.fullName+"."+written)
	}
	if full, imported := in.file.imports[names[0]]; imported {
		candidates = slices.Insert(candidates, len(candidates)-1, full+strings.TrimPrefix(written, names[0]))
	}
	for _, wildcard := range in.file.wildcards {
		candidates = append(candidates, wildcard+"."+written)
	}
	for _, candidate := range append(candidates, written) {
		if c := nearest(p.classes[candidate], in.file); c != nil {
			return c
		}
	}
	return nil
}

// nearest chooses between modules that each have a class of the same name.
func nearest(classes []*class, to *file) *class {
	for _, c := range classes {
		if moduleOf(c.file.name) == moduleOf(to.name) {
			return c
		}
	}
	if len(classes) == 0 {
		return nil
	}
	return classes[0]
}

// lineage gives a class and all that it inherits from in the tree, nearest first.
func (p *project) lineage(c *class) []*class {
	all := []*class{c}
	for i := 0; i < len(all); i++ {
		for _, name := range all[i].supers {
			if super := p.findClass(name, all[i]); super != nil && !slices.Contains(all, super) {
				all = append(all, super)
			}
		}
	}
	return all
}

// findField gives a constant and the class that declares it, which is nil if there is none.
func (p *project) findField(names []string, in *class) (field, *class) {
	name := last(names)
	var holders []*class
	ofName := func(full string) {
		full = strings.TrimSuffix(full, ".Companion")
		if c := nearest(p.classes[full], in.file); c != nil {
			holders = append(holders, p.lineage(c)...)
		}
		holders = append(holders, p.tops[full]...)
	}
	if qualifier := names[:len(names)-1]; len(qualifier) > 0 && qualifier[0] != "this" {
		if c := p.findClass(qualifier, in); c != nil {
			holders = p.lineage(c)
		}
		ofName(strings.Join(qualifier, "."))
	} else {
		for c := in; c != nil; c = c.outer {
			holders = append(holders, p.lineage(c)...)
		}
		if full, imported := in.file.imports[name]; imported && strings.Contains(full, ".") {
			dot := strings.LastIndexByte(full, '.')
			name = full[dot+1:]
			ofName(full[:dot])
		}
		for _, full := range append([]string{in.file.pkg}, in.file.wildcards...) {
			ofName(full)
		}
	}
	for _, holder := range holders {
		if f, found := holder.fields[name]; found {
			return f, holder
		}
	}
	return field{}, nil
}

// evaluation reads constant expressions.
type evaluation struct {
	*project
	lookUps int
	// locals are the variables of the method that an expression stands in.
	locals map[string]nodes
}

// texts gives the strings of expressions, each of which may be an array.
func (e *evaluation) texts(expressions []nodes, in *class) (all []string, known bool) {
	for _, expr := range expressions {
		if expr.at(0).Is("*") {
			expr = expr[1:]
		}
		var more []string
		if len(expr) == 1 && expr[0].Is("{", "[") || len(expr) == 2 && expr[0].Is("arrayOf") {
			more, known = e.texts(expr[len(expr)-1].inside.split(","), in)
		} else {
			more = make([]string, 1)
			more[0], known = e.text(expr, in)
		}
		if all = append(all, more...); !known {
			return nil, false
		}
	}
	return all, true
}

// numbers gives those of Kotlin's "first..last".
func (e *evaluation) numbers(expr nodes, in *class) (all []string, known bool) {
	var bounds []int
	for _, bound := range expr.split("..") {
		if bound.at(len(bound) - 2).Is("toInt") {
			bound = bound[:max(len(bound)-3, 0)]
		}
		text, _ := e.text(bound, in)
		if n, err := strconv.ParseInt(text, 10, 32); err == nil {
			bounds = append(bounds, int(n))
		}
	}
	if len(bounds) != 2 || bounds[1]-bounds[0] > mostLookUps {
		return nil, false
	}
	for n := bounds[0]; n <= bounds[1]; n++ {
		all = append(all, strconv.Itoa(n))
	}
	return all, true
}

func (e *evaluation) text(expr nodes, in *class) (string, bool) {
	var whole strings.Builder
	for _, term := range expr.split("+") {
		part, known := e.term(term, in)
		if whole.WriteString(part); !known || whole.Len() > longestPath {
			return "", false
		}
	}
	return whole.String(), len(expr) > 0
}

func (e *evaluation) term(term nodes, in *class) (string, bool) {
	if e.lookUps++; e.lookUps > mostLookUps {
		return "", false
	}
	if names, length := term.dotted(); length > 0 && length == len(term) {
		return e.variable(names, in)
	}
	switch only := term.at(0); {
	case len(term) != 1:
	case only.Kind == lexer.String:
		return only.Value, true
	case only.Kind == lexer.Number:
		return only.Text, true
	case only.Is("("):
		return e.text(only.inside, in)
	case only.Kind == lexer.Template:
		var whole strings.Builder
		for _, part := range only.Parts {
			text, known := part.Text, true
			if part.Tokens != nil {
				text, known = e.text(nest(part.Tokens), in)
			}
			if whole.WriteString(text); !known {
				return "", false
			}
		}
		return whole.String(), true
	}
	return "", false
}

func (e *evaluation) variable(names []string, in *class) (string, bool) {
	if value, isLocal := e.locals[names[0]]; isLocal && len(names) == 1 {
		return e.text(value, in)
	}
	f, holder := e.findField(names, in)
	if holder == nil {
		return "", false
	}
	if injected, found := named(f.annotations, "Value"); found && len(injected.argument("value")) == 1 {
		f.value = injected.argument("value")[0]
	}
	return e.text(f.value, holder)
}
