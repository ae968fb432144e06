package golang

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
)

// address is one full path of a route.
type address struct {
	path string
	// stripped is the start of it that handlers on the way take off.
	stripped string
	// root is the outermost router, and methods those that a group on the way demands.
	root    *router
	methods value
	// unset is a setting with no default that the path starts with.
	unset string
	// broken is a link on the way whose prefix is unknown.
	broken *link
}

// mostAddresses bounds the paths of a route whose routers are each mounted several times.
const mostAddresses = 64

// addresses follows each chain of links from a router to a root.
func addresses(r *router, from address, seen []*router, found *[]address, budget *int) {
	if *budget--; *budget < 0 || slices.Contains(seen, r) {
		return
	}
	if from.methods == nil {
		from.methods = r.methods
	}
	links := r.parents
	if slices.ContainsFunc(links, func(l *link) bool { return !l.aside }) {
		links = slices.DeleteFunc(slices.Clone(links), func(l *link) bool { return l.aside })
	}
	if len(links) == 0 {
		from.root = r
		*found = append(*found, from)
	}
	for _, l := range links {
		next := from
		prefix, known := l.prefix.(text)
		switch {
		case !known:
			next.broken = cmp.Or(next.broken, l)
		case prefix.unset != "":
			next.unset = prefix.unset
		}
		if !l.mounted {
			next.path = r.framework.join(r.framework.inBraces(prefix.s), from.path)
			if r.building && from.path == "*" {
				next.path = strings.TrimSuffix(prefix.s, "/") + "/*"
			}
			addresses(l.parent, next, append(seen, r), found, budget)
			continue
		}
		// The inner router sees the whole path, less what is stripped, wherever it is mounted.
		next.path = joinStrictly(prefix.s, from.path)
		var outer []address
		addresses(l.parent, address{path: l.parent.framework.inBraces(l.within)}, append(seen, r), &outer, budget)
		for _, o := range outer {
			whole := next
			whole.path, whole.root, whole.stripped = joinStrictly(o.stripped, next.path), o.root, joinStrictly(o.stripped, prefix.s)
			whole.unset = cmp.Or(whole.unset, o.unset)
			if o.broken != nil || passes(o.path, whole.path) {
				*found = append(*found, whole)
			}
		}
	}
}

// passes tells whether a path falls under the pattern that its router is mounted at.
func passes(pattern, path string) bool {
	fixed := pattern
	if i := strings.IndexAny(pattern, "{*"); i >= 0 {
		fixed = pattern[:i]
	}
	return strings.HasPrefix(path+"/", strings.TrimSuffix(fixed, "/")+"/") || strings.HasPrefix(path, fixed)
}

// resolve gives the routes of one registration, and what is uncertain about them.
func (m *machine) resolve(reg *registration) (found []routes.Route, problems []routes.Problem) {
	path, known := reg.path.(text)
	report := func(at token.Pos, format string, args ...any) {
		problems = append(problems, m.problem(at, fmt.Sprintf(format, args...)))
	}
	switch {
	case !known || path.unset != "" && (path.s == "" || path.s == "/" && !prefixName.MatchString(path.unset)),
		reg.router.framework.name == "chi" && !strings.HasPrefix(path.s, "/"):
		report(reg.at, "a route is left out: its path, %.80s, is known only at run time", reg.written)
		return nil, problems
	case reg.mount && m.unwrap(reg.handler).functions == nil:
		report(reg.at, "the routes under %q are left out: the handler that is mounted there is not in the source", path.s)
		return nil, problems
	case reg.mount:
		path.s = joinStrictly(path.s, "*")
	}
	var all []address
	budget := mostAddresses * deepestCall
	addresses(reg.router, address{path: reg.router.framework.inBraces(path.s)}, nil, &all, &budget)
	if budget < 0 || len(all) > mostAddresses {
		report(reg.at, "some paths of the route %q are left out: its router is mounted in too many ways", path.s)
	} else if len(all) == 0 {
		report(reg.at, "the route %q is left out: no request reaches it where its router is mounted", path.s)
	}
	for _, a := range all[:min(len(all), mostAddresses)] {
		methods, ok := m.methodsOf(reg, a)
		switch {
		case a.broken != nil:
			report(reg.at, "the route %q is left out: its prefix, %.80s at %s, is known only at run time", path.s, a.broken.written, m.place(a.broken.at))
			continue
		case !ok:
			report(reg.at, "the route %q is left out: its method is known only at run time", path.s)
		case a.root.origin == someGroup && m.hasProgram:
			report(reg.at, "the route %q is left out: no call was found that gives its group, and so its prefix", a.path)
			continue
		case a.root.origin == someGroup || a.root.origin == someRouter:
			report(reg.at, "the route %q may lack a prefix: nothing was found that says where its router is mounted", a.path)
		}
		if unset := cmp.Or(a.unset, path.unset); unset != "" {
			m.unsetAt[unset] = cmp.Or(m.unsetAt[unset], reg.at)
		}
		template, kinds := routes.Template(a.path)
		position := m.positions.PositionFor(reg.at, false)
		for _, method := range methods {
			found = append(found, routes.Route{
				Method: method, Path: template, Types: kinds, Handler: m.unwrap(reg.handler).name(),
				Framework: reg.router.framework.name, File: position.Filename, Line: position.Line,
			})
		}
	}
	return found, problems
}

func (m *machine) place(at token.Pos) string {
	position := m.positions.PositionFor(at, false)
	return fmt.Sprintf("%s:%d", position.Filename, position.Line)
}

var methodName = lazy.Regexp(`^[A-Z][A-Z-]*$`)

func (m *machine) methodsOf(reg *registration, a address) (methods []string, known bool) {
	given := []value{either(a.methods, reg.methods)}
	if several, ok := given[0].(*list); ok {
		given = several.items
	}
	names, known := texts(given)
	for _, name := range names {
		switch method := strings.ToUpper(name.s); {
		case method == routes.AnyMethod || method == "" && name.unset == "":
			methods = append(methods, m.unwrap(reg.handler).methods(m)...)
		case methodName.MatchString(method):
			methods = append(methods, method)
		default:
			return nil, false
		}
	}
	return methods, known
}
