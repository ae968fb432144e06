package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes"
)

const maxVisits = 200_000

// sighting is an endpoint with a whole path.
type sighting struct {
	Endpoint
	router   *Router
	path     string
	standing Standing
}

// collector walks the graph of routers.
type collector struct {
	*Machine
	sightings []sighting
	reached   map[*Router]bool
	// followed are the places that mounted a known router, whatever a run with unknown arguments mounted there.
	followed map[Place]bool
	// open are the mounts whose child is the project's own, but was not followed.
	open   []openMount
	visits int
}

type openMount struct {
	Mount
	under  []layer
	parent *Router
}

// layer is one prefix on the way to a route.
type layer struct {
	prefix string
	router *Router
}

// Found gives the routes of all routers, and all problems.
func (m *Machine) Found() (routes.Found, error) {
	c := &collector{Machine: m, reached: map[*Router]bool{}, followed: map[Place]bool{}}
	m.stepsLeft = maxSteps
	c.resolveMounts()
	served := map[*Framework]bool{}
	for _, r := range m.routers {
		if r.Standing > Part && !r.mounted {
			served[r.Framework] = served[r.Framework] || r.Standing == Application
			c.walk(r, []layer{{r.Prefix, r}}, r.Standing)
		}
	}
	open := slices.Clone(c.open)
	for _, cyclic := range []bool{false, true} {
		for _, r := range m.routers {
			if !c.reached[r] && r.mounted == cyclic {
				c.adopt(r, open, served[r.Framework])
			}
		}
	}
	if c.visits > maxVisits {
		m.Report(m.routers[0].Place, "routers are mounted in too many ways, so routes may be missing")
	}
	found := routes.Found{Routes: c.routes(), Problems: m.problems}
	slices.SortStableFunc(found.Problems, func(a, b routes.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	found.Problems = slices.Compact(found.Problems)
	return found, m.ctx.Err()
}

func (c *collector) resolveMounts() {
	for _, r := range c.routers {
		if r.standsFor == nil {
			continue
		}
		if actual := RouterOf(c.reconsider(r.standsFor)); actual != nil {
			actual.Mount(Mount{Child: &Object{Router: r}})
		}
	}
	for _, r := range c.routers {
		for i, mount := range r.mounts {
			r.mounts[i].Child = c.reconsider(mount.Child)
			if child := RouterOf(r.mounts[i].Child); child != nil && child != r {
				child.mounted, c.followed[mount.Place] = true, true
			}
		}
	}
}

// reconsider looks again at what was unknown when it was used.
func (c *collector) reconsider(v Value) Value {
	u, ok := v.(*Unknown)
	if !ok || u.External {
		return v
	}
	if u.later != nil {
		if now := c.force(u.later); RouterOf(now) != nil {
			return now
		}
	}
	if named := c.registered[u.Name()]; len(named) == 1 && u.Name() != "router" {
		return named[0]
	}
	return v
}

// adopt places a router that no application was seen to mount.
func (c *collector) adopt(r *Router, open []openMount, served bool) {
	var ways [][]layer
	prefixes := map[string]bool{}
	for _, mount := range open {
		if mount.parent.Framework == r.Framework {
			way := mount.layers(mount.under, r)
			ways, prefixes[joinLayers(way, "/")] = append(ways, way), true
		}
	}
	switch {
	case len(prefixes) == 1 && !slices.ContainsFunc(r.Endpoints, func(e Endpoint) bool { return joinLayers(ways[0], e.Path) == "" }):
		c.walk(r, ways[0], Assumed)
	case !served || r.Standing > Part:
		// A tree with no application is a library of routers.
		c.walk(r, []layer{{r.Prefix, r}}, Assumed)
	default:
		c.walk(r, []layer{{r.Prefix, r}}, Part)
	}
}

func (mount Mount) layers(under []layer, child *Router) []layer {
	way := append(slices.Clone(under), layer{mount.Prefix, child})
	if mount.Replaces {
		return way
	}
	return append(way, layer{child.Prefix, child})
}

func joinLayers(way []layer, path string) string {
	for _, l := range slices.Backward(way) {
		path = l.router.Framework.Join(l.prefix, path)
	}
	return path
}

func (c *collector) walk(r *Router, way []layer, standing Standing) {
	c.reached[r] = true
	if c.visits += len(way) + len(r.Endpoints) + len(r.mounts); c.visits > maxVisits {
		return
	}
	for _, e := range r.Endpoints {
		c.sightings = append(c.sightings, sighting{e, r, joinLayers(way, e.Path), standing})
	}
	for _, mount := range r.mounts {
		child := RouterOf(mount.Child)
		u, unknown := mount.Child.(*Unknown)
		switch {
		case child != nil && !slices.ContainsFunc(way, func(l layer) bool { return l.router == child }):
			c.walk(child, mount.layers(way, child), standing)
		case unknown && mount.Certain && (!c.followed[mount.Place] || u.External || strings.Contains(u.Origin, " ")):
			c.Report(mount.Place, "the routes of %s, which is mounted here, cannot be read from the source", cmp.Or(u.Origin, "a router"))
			if !u.External && standing > Part {
				c.open = append(c.open, openMount{mount, way, r})
			}
		}
	}
}

// routes keeps the surest sightings of each endpoint, and reports those that are not whole.
func (c *collector) routes() []routes.Route {
	type site struct {
		Place
		method, path string
	}
	best, resolved := map[site]Standing{}, map[Place]bool{}
	for _, s := range c.sightings {
		key := site{s.Place, s.Method, s.Path}
		best[key] = max(best[key], s.standing)
		resolved[s.Place] = resolved[s.Place] || s.standing > Part && !HasHole(s.Method+s.path)
	}
	var found []routes.Route
	seen := map[site]bool{}
	for _, s := range c.sightings {
		name := s.Method + " " + s.path
		switch {
		case s.standing < best[site{s.Place, s.Method, s.Path}], HasHole(s.Method+s.path) && s.guessed && resolved[s.Place]:
		case HasHole(s.Method + s.path):
			c.Report(s.Place, "%s has a part that cannot be told from the source", name)
		case s.standing == Part:
			c.Report(s.Place, "%s is on a router that no application was seen to mount", name)
		default:
			paths, types := s.router.Framework.Spell("/" + strings.TrimLeft(s.path, "/"))
			for _, path := range paths {
				if key := (site{s.Place, s.Method, path}); !seen[key] {
					seen[key] = true
					found = append(found, s.route(path, types))
				}
			}
		}
	}
	return found
}

func (s sighting) route(path string, inPath map[string]string) routes.Route {
	types := map[string]string{}
	maps.Copy(types, s.Types)
	maps.Copy(types, inPath)
	maps.DeleteFunc(types, func(name, kind string) bool { return kind == "" || !strings.Contains(path, "{"+name+"}") })
	if len(types) == 0 {
		types = nil
	}
	return routes.Route{
		Method: s.Method, Path: path, Types: types, Handler: s.Handler,
		Framework: s.router.Framework.Name, File: s.File, Line: s.Line,
	}
}
