package script

// Standing is how sure it is that a router's paths are whole.
type Standing int

// The standings, from the least sure.
const (
	// Part must be mounted to be served.
	Part Standing = iota
	// Assumed is an application that was not seen being made, such as a parameter named app.
	Assumed
	// Application serves its routes at the root, unless it is mounted.
	Application
)

// Framework is what differs between the routers of frameworks.
type Framework struct {
	Name string
	// Join puts a prefix before a path.
	Join func(prefix, path string) string
	// Spell gives each form of a path with its parameters as "{name}", and their types.
	Spell func(path string) ([]string, map[string]string)
}

// Router is an application, a router, a blueprint or a namespace.
type Router struct {
	Framework *Framework
	Standing  Standing
	Prefix    string
	Place
	Endpoints []Endpoint
	mounts    []Mount
	mounted   bool
	// standsFor is what this router takes the place of, until that is known.
	standsFor *Unknown
}

// Endpoint is a route, with a path that is relative to its router.
type Endpoint struct {
	Method, Path, Handler string
	Types                 map[string]string
	Place
	guessed bool
}

// Mount puts one router under another.
type Mount struct {
	Child  Value
	Prefix string
	// Replaces is true where Prefix stands instead of the child's own.
	Replaces bool
	// Certain is true where the child must be a router, and false where it may be middleware.
	Certain bool
	Place
}

// NewRouter makes a router whose routes will be collected.
func (m *Machine) NewRouter(framework *Framework, standing Standing, at Place) *Router {
	r := &Router{Framework: framework, Standing: standing, Place: at}
	m.routers = append(m.routers, r)
	return r
}

// Add records a route.
func (m *Machine) Add(r *Router, e Endpoint) {
	if e.guessed = m.guessing; m.decorating.Line > 0 {
		e.Place = m.decorating
	}
	r.Endpoints = append(r.Endpoints, e)
}

// Mount records a child, which is looked at only when all code has been walked.
func (r *Router) Mount(mount Mount) { r.mounts = append(r.mounts, mount) }

// StandFor says that the router takes the routes of something unknown. If that turns out to be a router, as
// within a cycle of imports, they become its routes.
func (r *Router) StandFor(u *Unknown) { r.standsFor = u }

// RouterOf gives the router that a value is, or nil.
func RouterOf(v Value) *Router {
	for range maxAncestors {
		o, ok := v.(*Object)
		if !ok {
			return nil
		}
		if o.Router != nil {
			return o.Router
		}
		v = o.Base
	}
	return nil
}

// HandlerName gives the name of a function or a class, or "".
func HandlerName(v Value) string {
	switch v := v.(type) {
	case *Closure:
		return v.Func.Name
	case *Class:
		return v.Def.Name
	}
	return ""
}
