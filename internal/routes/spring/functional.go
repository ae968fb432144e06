package spring

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes"
)

// routerReader reads the RouterFunctions in one method: Java's builder and predicates, and Kotlin's DSL.
type routerReader struct {
	*project
	method *method
	locals map[string]nodes
	// callers are the methods that lead to this one.
	callers []*method
	budget  *int
}

// condition is what request predicates demand.
type condition struct {
	paths   []string
	methods []string
	// unknown is a path that is no constant.
	unknown nodes
}

func (c condition) and(other condition) condition {
	if other.methods != nil {
		c.methods = other.methods
	}
	if other.unknown != nil {
		c.unknown = other.unknown
	}
	c.paths = slices.Concat(c.paths, other.paths)
	return c
}

// readRouters starts at the methods that no other one of the file calls, so that
// a helper's routes get the prefix under which it is called.
func (p *project) readRouters(f *file) {
	var methods []*method
	for _, c := range f.classes {
		methods = append(methods, c.methods...)
		for _, name := range sortedKeys(c.fields) {
			methods = append(methods, &method{owner: c, body: c.fields[name].value})
		}
	}
	for _, m := range methods {
		_, isBean := named(m.annotations, "Bean")
		if isBean || !slices.ContainsFunc(methods, func(caller *method) bool { return caller != m && calls(caller.body, m.name) }) {
			(&routerReader{project: p, budget: new(10 * mostLookUps)}).enter(m, condition{})
		}
	}
}

func calls(ns nodes, name string) bool {
	for i, n := range ns {
		if isOwnCall(ns, i) && n.Value == name || calls(n.inside, name) {
			return true
		}
	}
	return false
}

func isOwnCall(ns nodes, i int) bool {
	qualified := ns.at(i-1).Is(".", "::")
	return ns[i].Kind == lexer.Name && (qualified && ns.at(i-2).Is("this") || !qualified && ns.at(i+1).Is("("))
}

func (r *routerReader) enter(m *method, around condition) {
	if *r.budget--; *r.budget >= 0 && !slices.Contains(r.callers, m) {
		inner := routerReader{r.project, m, map[string]nodes{}, append(slices.Clip(r.callers), m), r.budget}
		inner.read(m.body, around)
	}
}

func (r *routerReader) read(ns nodes, around condition) {
	for i := 0; i < len(ns); i++ {
		n, call := ns[i], ns.at(i+1)
		arguments, end := nodes(nil), i
		if call.Is("(") {
			arguments, end = call.inside, i+1
		}
		parts := arguments.split(",")
		var lambda nodes
		if r.method.owner.file.kotlin && ns.at(end+1).Is("{") {
			lambda, end = ns.from(end + 1)[:1], end+1
			parts = append(parts, lambda)
		}
		switch {
		case call.Is("=") && n.Kind == lexer.Name:
			value := ns.from(i + 2)
			if stop := slices.IndexFunc(value, func(v node) bool { return v.Is(";") || v.Line > call.Line && r.method.owner.file.kotlin }); stop >= 0 {
				r.locals[n.Value] = value[:stop]
			}
			continue
		case n.Is("nest") && ns.at(i-1).Is(".") && len(parts) == 1:
			r.read(parts[0], around.and(r.condition(receiver(ns[:i-1]))))
		case n.Is("nest", "andNest", "path") && len(parts) > 1:
			r.read(slices.Concat(parts[1:]...), around.and(r.condition(parts[0])))
		case n.Is("route", "andRoute") && len(parts) == 2:
			r.add(n, around.and(r.condition(parts[0])), parts[1])
		case n.Is("invoke") && ns.at(i-1).Is(".") && len(parts) == 1 && r.condition(receiver(ns[:i-1])).methods != nil:
			r.add(n, around.and(r.condition(receiver(ns[:i-1]))), parts[0])
		case n.Is(verbs...) && (len(parts) > 1 || len(parts) == 1 && isHandler(parts[0])):
			own := condition{methods: []string{n.Text}}
			if len(parts) > 1 {
				own = r.condition(parts[0]).and(own)
			}
			r.add(n, around.and(own), parts[len(parts)-1])
		default:
			r.follow(ns, i, around)
			r.read(n.inside, around)
			continue
		}
		i = end
	}
}

func isHandler(ns nodes) bool { return ns.index("::", "->", "{") >= 0 }

// follow reads a method of the same file where it is called.
func (r *routerReader) follow(ns nodes, i int, around condition) {
	if !isOwnCall(ns, i) {
		return
	}
	for _, c := range r.method.owner.file.classes {
		for _, m := range c.methods {
			if m.name == ns[i].Value {
				r.enter(m, around)
			}
		}
	}
}

// receiver gives the expression that some nodes end in: a string, a name, a call or parentheses.
func receiver(ns nodes) nodes {
	start := len(ns) - 1
	for start > 0 {
		switch before := ns[start-1]; {
		case ns[start].Is("(") && before.Kind == lexer.Name && before.lastLine == ns[start].Line, before.Is("."), ns[start].Is("."):
			start--
		default:
			return ns[start:]
		}
	}
	return ns
}

// condition reads a path, or predicates that are joined by "and".
func (r *routerReader) condition(ns nodes) condition {
	e := &evaluation{project: r.project, locals: r.locals}
	if path, known := e.text(ns, r.method.owner); known {
		return condition{paths: []string{path}}
	}
	if ns.index("(") < 0 || ns.index("+") >= 0 {
		return condition{unknown: ns}
	}
	var c condition
	for i, n := range ns {
		switch before := ns.at(i - 1); {
		case before.Is("or") || ns.at(i-2).Is("or") && n.Is("("):
		case n.Kind == lexer.String || n.Kind == lexer.Template:
			c = c.and(r.condition(ns[i : i+1]))
		case !n.Is("("):
		case before.Is(verbs...):
			c = c.and(r.condition(n.inside)).and(condition{methods: []string{before.Text}})
		case before.Is("method", "methods"):
			c.methods = verbsIn(n.inside)
		case before.Is("path", "and") || before.Kind != lexer.Name:
			c = c.and(r.condition(n.inside))
		case !before.Is("accept", "contentType", "headers", "queryParam", "param", "pathExtension", "all", "negate", "version"):
			c.unknown = ns
		}
	}
	return c
}

func (r *routerReader) add(at node, c condition, handler nodes) {
	f := r.method.owner.file
	if c.unknown != nil {
		r.report(f, at.Line, "a route is left out: %.80s is no constant in the source", c.unknown.String())
		return
	}
	if c.methods == nil {
		c.methods = []string{routes.AnyMethod}
	}
	route := routes.Route{File: f.name, Line: at.Line}
	if handler.index("::") >= 0 && handler.index("->", "(") < 0 {
		route.Handler = strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(handler.String(), "::", "."), "this"), ".")
	}
	r.project.add(f, c.paths, c.methods, route)
}
