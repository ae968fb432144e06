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

// mostNodes bounds the reading of one router, with its loops and the methods that it calls.
const mostNodes = 200_000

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
			reader := routerReader{project: p, budget: new(mostNodes)}
			if reader.enter(m, condition{}); *reader.budget <= 0 {
				p.report(f, m.body.at(0).Line, "the router is too involved to follow to its end, so routes may be missed")
			}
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
	if !slices.Contains(r.callers, m) {
		inner := routerReader{r.project, m, map[string]nodes{}, append(slices.Clip(r.callers), m), r.budget}
		inner.read(m.body, around)
	}
}

func (r *routerReader) read(ns nodes, around condition) {
	for i := 0; i < len(ns) && *r.budget > 0; i++ {
		*r.budget--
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
		case n.Is("forEach", "onEach") && ns.at(i-1).Is(".") && lambda != nil:
			r.loop(receiver(ns[:i-1]), lambda[0].inside, around)
		case n.Is("nest") && ns.at(i-1).Is(".") && len(parts) == 1:
			r.each(receiver(ns[:i-1]), around, func(c condition) { r.read(parts[0], c) })
		case n.Is("nest", "andNest", "path") && len(parts) > 1:
			r.each(parts[0], around, func(c condition) { r.read(slices.Concat(parts[1:]...), c) })
		case n.Is("route", "andRoute") && len(parts) == 2:
			r.each(parts[0], around, func(c condition) { r.add(n, c, parts[1]) })
		case n.Is("invoke") && ns.at(i-1).Is(".") && len(parts) == 1 && r.condition(receiver(ns[:i-1])).methods != nil:
			r.each(receiver(ns[:i-1]), around, func(c condition) { r.add(n, c, parts[0]) })
		case n.Is("(") && lambda != nil && n.inside.index(verbs...) >= 0:
			r.each(n.inside, around, func(c condition) { r.add(n, c, lambda) })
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

// loop reads a lambda once for each item of a range of numbers, or of a list of constants.
func (r *routerReader) loop(over, body nodes, around condition) {
	variable := "it"
	if body.at(1).Is("->") {
		variable = body[0].Value
	}
	e := &evaluation{project: r.project, locals: r.locals}
	items, known := e.texts(over.at(1).inside.split(","), r.method.owner)
	if known = known && over.at(0).Is("listOf", "setOf", "arrayOf"); over.at(0).Is("(") {
		items, known = e.numbers(over[0].inside, r.method.owner)
	}
	if !known {
		r.read(body, around)
	}
	for i := 0; known && i < len(items); i++ {
		r.locals[variable] = literal(items[i])
		r.read(body, around)
	}
	delete(r.locals, variable)
}

// each takes the alternatives of a predicate in turn.
func (r *routerReader) each(predicate nodes, around condition, use func(condition)) {
	for len(predicate) == 1 && predicate[0].Is("(") {
		predicate = predicate[0].inside
	}
	var seen []condition
	for _, alternative := range predicate.split("or") {
		c := r.condition(alternative)
		if !slices.ContainsFunc(seen, func(s condition) bool { return slices.Equal(s.paths, c.paths) && slices.Equal(s.methods, c.methods) }) {
			seen = append(seen, c)
			use(around.and(c))
		}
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
		case n.Kind == lexer.String || n.Kind == lexer.Template, isOperand(ns, i):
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

// isOperand tells whether a name stands alone beside Kotlin's "and".
func isOperand(ns nodes, i int) bool {
	return ns[i].Kind == lexer.Name && (i == 0 || ns[i-1].Is("and")) && (i == len(ns)-1 || ns[i+1].Is("and"))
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
