package golang

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/qagen/qagen/internal/lazy"
)

// origin says how much is known of where a router stands.
type origin int

const (
	// made is for one whose making was seen.
	made origin = iota
	// The others are known only by their types.
	someRoot
	someGroup
	// someRouter is for a type that both have.
	someRouter
)

// router is a router, or a group of one.
type router struct {
	framework *framework
	origin    origin
	// madeAt is the call that makes it.
	madeAt token.Pos
	// parents are the routers that it is a group of, or is mounted on.
	parents []*link

	// These are for a route of gorilla/mux: it is being built, takes all below its path, and has these methods.
	building, subtree bool
	methods           value
}

// link leads from a router to the one that passes requests to it.
type link struct {
	parent *router
	// prefix is what the parent takes from the path, and written its expression.
	prefix  value
	written string
	at      token.Pos
	// attached is false for the link that a group is made with.
	attached bool
	// mounted marks a router that is a plain handler to its parent, under the pattern within.
	mounted bool
	within  string
	aside   bool
}

// registration is one call that adds a route.
type registration struct {
	router  *router
	methods value
	path    value
	written string
	handler value
	at      token.Pos
	// mount marks a handler for all that is under the path.
	mount, aside bool
	// guessed marks one that was reached through a value of unknown type.
	guessed bool
	// call is the router's own method, which for a table is the same for all rows.
	call token.Pos
}

func (m *machine) newRouter(f *framework, from origin) *router {
	if from == made {
		m.effects++
	}
	return &router{framework: f, origin: from}
}

// source gives an argument as it is written.
func (c site) source(i int) string {
	if i >= len(c.expr.Args) {
		return "?"
	}
	return types.ExprString(c.expr.Args[i])
}

// at gives the place of a path: where it is written, which for a table is its row.
func (c site) at(i int) token.Pos {
	path, _ := c.arg(i).(text)
	return cmp.Or(path.at, c.expr.Lparen)
}

func (m *machine) group(parent *router, c site) *router {
	group := m.newRouter(parent.framework, made)
	group.parents = []*link{{parent: parent, prefix: c.arg(0), written: c.source(0), at: c.expr.Lparen}}
	return group
}

func (m *machine) register(r *router, c site, methods value, path int, handler value) {
	m.effects++
	m.registrations = append(m.registrations, &registration{
		router: r, methods: methods, path: c.arg(path), written: c.source(path), handler: handler, at: c.at(path), call: c.expr.Lparen, aside: m.aside > 0,
	})
}

func (m *machine) mount(r *router, c site) {
	m.register(r, c, anyMethod, 0, c.arg(1))
	m.registrations[len(m.registrations)-1].mount = true
}

// basePath is what gin's method of that name gives.
func (r *router) basePath() value {
	if len(r.parents) == 0 {
		return text{s: "/"}
	}
	parts, known := texts([]value{r.parents[0].parent.basePath(), r.parents[0].prefix})
	if !known {
		return unknown{}
	}
	return compose(joinCleanly(parts[0].s, parts[1].s), parts[1])
}

var looksLikePath = lazy.Regexp(`^([A-Z]+ )?/`)

// noteLostRoute names a call that looks like a registration, on something that is no known router.
func (m *machine) noteLostRoute(method string, c site) {
	if operation, ok := c.arg(1).(*object); ok && method == "Register" && operation.fields["Method"] != nil {
		path, _ := operation.fields["Path"].(text)
		m.lost[cmp.Or(path.at, c.expr.Lparen)] = fmt.Sprintf("the route %q is left out: %.80s is no router that qagen knows", path.s, c.source(0))
	}
	if !registering[method] || !slices.ContainsFunc(c.args, func(v value) bool { fn, ok := v.(*function); return ok && fn.isHandler() }) {
		return
	}
	for i, arg := range c.args[:min(len(c.args), 2)] {
		if path, ok := arg.(text); ok && looksLikePath.MatchString(path.s) {
			m.lost[c.at(i)] = fmt.Sprintf("the route %q is left out: %.80s is no method of a router that qagen knows", path.s, types.ExprString(c.expr.Fun))
		}
	}
}

// linkMounts makes links of the registrations whose handlers are routers, and gives the others.
// It waits for the end of a run, when each router is in the field that will hold it.
func (m *machine) linkMounts(all []*registration) []*registration {
	return slices.DeleteFunc(all, func(reg *registration) bool {
		linked := false
		for _, inner := range m.unwrap(reg.handler).routers {
			if inner.router.contains(reg.router) || reg.router.contains(inner.router) {
				continue // It sends a request round again.
			}
			l := &link{parent: reg.router, prefix: inner.strips, written: "the prefix that is stripped", at: reg.at, attached: true, mounted: true, aside: reg.aside}
			if reg.mount && inner.router.framework == reg.router.framework {
				l.prefix, l.written, l.mounted = reg.path, reg.written, false
			} else if path, known := reg.path.(text); known {
				l.within = path.s
			}
			top := inner.router.top()
			top.parents, linked = append(top.parents, l), true
		}
		return linked
	})
}

func (r *router) isGroup() bool { return len(r.parents) > 0 && !r.parents[0].attached }

// top gives the router that this one is a group of, or else itself.
func (r *router) top() *router {
	for r.isGroup() {
		r = r.parents[0].parent
	}
	return r
}

// withoutSpares drops the routes of a router that is made twice and mounted once, and
// the guesses at what was also reached for certain.
func withoutSpares(all []*registration) []*registration {
	mounted := map[[2]token.Pos]bool{}
	certain := map[token.Pos]bool{}
	for _, reg := range all {
		certain[reg.at] = certain[reg.at] || !reg.guessed
		if top := reg.router.top(); len(top.parents) > 0 {
			mounted[[2]token.Pos{reg.at, top.madeAt}] = true
		}
	}
	return slices.DeleteFunc(all, func(reg *registration) bool {
		top := reg.router.top()
		return reg.guessed && certain[reg.at] || len(top.parents) == 0 && mounted[[2]token.Pos{reg.at, top.madeAt}]
	})
}

// contains tells whether another router is this one, or one of its groups.
func (r *router) contains(other *router) bool {
	for other != r && other.isGroup() {
		other = other.parents[0].parent
	}
	return other == r
}
