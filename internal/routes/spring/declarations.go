package spring

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

// file is one of Java or Kotlin.
type file struct {
	name   string
	kotlin bool
	pkg    string
	// imports gives the full name for each simple one, and wildcards the names before ".*".
	imports   map[string]string
	wildcards []string
	// top holds what Kotlin declares outside classes.
	top     *class
	classes []*class
	// functional is true where the file names Spring's functional routers.
	functional bool
}

// class is also an interface, an enum, an object or an annotation.
type class struct {
	name, fullName string
	file           *file
	outer          *class
	annotations    []annotation
	supers         [][]string
	// abstract is true for what has no instances of its own.
	abstract bool
	fields   map[string]field
	methods  []*method
}

type field struct {
	annotations []annotation
	value       nodes
}

type method struct {
	name        string
	line        int
	owner       *class
	annotations []annotation
	parameters  []nodes
	body        nodes
}

type annotation struct {
	name      []string
	arguments nodes
	line      int
	// in is the class in which its names are looked up.
	in *class
}

func (a annotation) simpleName() string { return last(a.name) }

// argument gives the expressions of the first of some attributes that is given. The
// attribute "value" needs no name, and in Kotlin may then be several arguments.
func (a annotation) argument(names ...string) []nodes {
	var unnamed []nodes
	for _, argument := range a.arguments.split(",") {
		switch {
		case !argument.at(1).Is("="):
			unnamed = append(unnamed, argument)
		case argument[0].Is(names...):
			return []nodes{argument.from(2)}
		}
	}
	if slices.Contains(names, "value") {
		return unnamed
	}
	return nil
}

func named(annotations []annotation, names ...string) (annotation, bool) {
	for _, a := range annotations {
		if slices.Contains(names, a.simpleName()) {
			return a, true
		}
	}
	return annotation{}, false
}

// leadingAnnotations reads annotations up to the first node that is none.
func leadingAnnotations(ns nodes, in *class) (all []annotation, rest nodes) {
	for ns.at(0).Is("@") && !ns.at(1).Is("interface") {
		a := annotation{line: ns[0].Line, in: in}
		if ns = ns[1:]; ns.at(1).Is(":") { // A target of Kotlin, as in @field:Value.
			ns = ns[2:]
		}
		var length int
		a.name, length = ns.dotted()
		if ns = ns[length:]; ns.at(0).Is("(") {
			a.arguments, ns = ns[0].inside, ns[1:]
		}
		all = append(all, a)
	}
	return all, ns
}

func readFile(name string, tokens []lexer.Token) *file {
	f := &file{name: name, kotlin: strings.HasSuffix(name, ".kt"), imports: map[string]string{}}
	f.top = &class{file: f, abstract: true, fields: map[string]field{}}
	f.classes = []*class{f.top}
	f.readMembers(nest(tokens), f.top)
	return f
}

func (f *file) readMembers(ns nodes, owner *class) {
	for len(ns) > 0 {
		var annotations []annotation
		var head nodes
		for ns.at(0).Is("@") && !ns.at(1).Is("interface") || isModifier(ns) {
			var more []annotation
			if more, ns = leadingAnnotations(ns, owner); more == nil {
				head, ns = append(head, ns[0]), ns[1:]
			}
			annotations = append(annotations, more...)
		}
		length := f.memberLength(ns)
		f.readMember(ns[:length], head.index("abstract", "annotation", "sealed") >= 0, annotations, owner)
		ns = ns[length:]
	}
}

var modifiers = strings.Fields("public protected private internal static final abstract open override suspend const lateinit data sealed annotation inner default synchronized")

func isModifier(ns nodes) bool {
	return ns.at(0).Is(modifiers...) && (ns.at(1).Kind == lexer.Name || ns.at(1).Is("@", "<"))
}

// memberLength finds the end of a declaration. In Kotlin that is where a line starts another.
func (f *file) memberLength(ns nodes) int {
	assigned := false
	for i, n := range ns {
		assigned = assigned || n.Is("=")
		next := ns.from(i + 1)
		switch {
		case n.Is(";"), n.Is("{") && !assigned:
			return i + 1
		case !f.kotlin || next.at(0).Line <= n.lastLine:
		case next.at(0).Is("@", "fun", "val", "var", "class", "interface", "object", "companion", "enum", "init", "import", "typealias") || isModifier(next):
			// A primary constructor may have annotations and modifiers, on a line of their own.
			if _, rest := leadingAnnotations(next, nil); !ns[0].Is("class") || !rest.at(0).Is("constructor") && !rest.at(1).Is("constructor") {
				return i + 1
			}
		}
	}
	return len(ns)
}

func (f *file) readMember(ns nodes, abstract bool, annotations []annotation, owner *class) {
	if ns.at(0).Is("@", "enum") && ns.at(1).Is("interface", "class") || ns.at(0).Is("fun") && ns.at(1).Is("interface") {
		ns = ns[1:]
	}
	switch keyword := ns.at(0); {
	case keyword.Is("package"):
		names, _ := ns.from(1).dotted()
		f.pkg = strings.Join(names, ".")
		f.top.fullName = f.pkg
	case keyword.Is("import"):
		f.readImport(ns.from(1))
	case keyword.Is("companion") && ns.index("{") >= 0:
		f.readMembers(ns[ns.index("{")].inside, owner)
	case keyword.Is("class", "interface", "enum", "object", "record") && ns.at(1).Kind == lexer.Name:
		f.readClass(ns, &class{abstract: abstract || keyword.Is("interface"), annotations: annotations, outer: owner})
	default:
		readMethodOrField(ns, annotations, owner)
	}
}

func (f *file) readImport(ns nodes) {
	if ns.at(0).Is("static") {
		ns = ns[1:]
	}
	names, length := ns.dotted()
	full := strings.Join(names, ".")
	f.functional = f.functional || strings.Contains(full, "web.reactive.function.server") || strings.Contains(full, "web.servlet.function")
	switch {
	case ns.at(length).Is(".", ".*"):
		f.wildcards = append(f.wildcards, full)
	case ns.at(length).Is("as"):
		f.imports[ns.at(length+1).Value] = full
	default:
		f.imports[last(names)] = full
	}
}

func (f *file) readClass(ns nodes, c *class) {
	c.name, c.file, c.fields = ns[1].Value, f, map[string]field{}
	c.fullName = strings.TrimPrefix(c.outer.fullName+"."+c.name, ".")
	for i := range c.annotations {
		c.annotations[i].in = c
	}
	f.classes = append(f.classes, c)
	header := ns[2:].withoutTypeArguments()
	for i, inherits := 0, false; i < len(header); i++ {
		switch n := header[i]; {
		case n.Is("extends", "implements", ":") || n.Is(",") && inherits:
			names, _ := header.from(i + 1).dotted()
			c.supers, inherits = append(c.supers, names), true
		case n.Is("permits", "where"):
			inherits = false
		case n.Is("(") && !inherits:
			f.readProperties(n.inside, c)
		case n.Is("{"):
			f.readMembers(n.inside, c)
		}
	}
}

// readProperties reads those of a primary constructor.
func (f *file) readProperties(ns nodes, c *class) {
	for _, parameter := range ns.withoutTypeArguments().split(",") {
		annotations, rest := leadingAnnotations(parameter, c)
		if colon := rest.index(":"); f.kotlin && colon > 0 && annotations != nil {
			c.fields[rest[colon-1].Value] = field{annotations: annotations}
		}
	}
}

func readMethodOrField(ns nodes, annotations []annotation, owner *class) {
	equals, parenthesis := ns.index("="), -1
	for rest := ns; len(rest) > 0 && parenthesis < 0; rest = rest.from(1) {
		var more []annotation // They may also follow type parameters.
		more, rest = leadingAnnotations(rest, owner)
		if annotations = append(annotations, more...); rest.at(0).Is("=") {
			break
		} else if rest.at(0).Is("(") {
			parenthesis = len(ns) - len(rest)
		}
	}
	switch {
	case ns.at(0).Is("val", "var") && owner.file.kotlin:
		owner.fields[ns.at(1).Value] = field{annotations, valueAfter(ns, equals)}
	case parenthesis > 0:
		m := &method{name: ns[parenthesis-1].Value, line: ns[parenthesis].Line, owner: owner, annotations: annotations, body: ns.from(parenthesis + 1)}
		m.parameters = ns[parenthesis].inside.withoutTypeArguments().split(",")
		owner.methods = append(owner.methods, m)
	case equals > 0:
		for _, declarator := range ns.from(equals - 1).split(",") {
			if declarator.at(1).Is("=") {
				owner.fields[declarator[0].Value] = field{annotations, valueAfter(declarator, 1)}
			}
		}
	case len(ns) > 2 && annotations != nil:
		owner.fields[ns[len(ns)-2].Value] = field{annotations: annotations}
	}
}

func valueAfter(ns nodes, equals int) nodes {
	if parts := ns.from(equals + 1).split(";"); equals >= 0 && len(parts) > 0 {
		return parts[0]
	}
	return nil
}
