package golang

import (
	"path"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
)

// framework is what one router library calls things, and how it reads paths.
type framework struct {
	name string
	// makers are the functions that give a new router. Of the types, roots have no
	// prefix of their own, and groups may have one.
	makers, roots, groups map[string]bool
	// call reads a call of a router's method.
	call func(m *machine, r *router, method string, c site) value
	// join puts a group's prefix before a path.
	join func(prefix, path string) string
	// colons is true where parameters are written ":id" and "*rest".
	colons bool
}

var (
	allMethods = setOf("GET POST PUT PATCH DELETE HEAD OPTIONS CONNECT TRACE")
	frameworks map[string]*framework
)

// The table and the functions in it refer to each other.
func init() {
	chi := &framework{name: "chi", makers: setOf("NewRouter NewMux"), roots: setOf("Mux"), groups: setOf("Router"), call: callChi, join: joinLoosely}
	frameworks = map[string]*framework{
		"net/http":               {name: "net/http", makers: setOf("NewServeMux"), roots: setOf("ServeMux"), call: callServeMux, join: joinStrictly},
		"github.com/go-chi/chi":  chi,
		"github.com/pressly/chi": chi,
		"github.com/gin-gonic/gin": {
			name: "gin", makers: setOf("New Default"), roots: setOf("Engine"), groups: setOf("RouterGroup IRouter IRoutes"), call: callGinOrEcho, join: joinCleanly, colons: true,
		},
		"github.com/labstack/echo": {
			name: "echo", makers: setOf("New NewWithConfig"), roots: setOf("Echo"), groups: setOf("Group"), call: callGinOrEcho, colons: true,
			join: func(prefix, path string) string { return prefix + path },
		},
		"github.com/gorilla/mux": {name: "gorilla", makers: setOf("NewRouter"), groups: setOf("Router"), call: callGorilla, join: joinStrictly},
		"github.com/gofiber/fiber": {
			name: "fiber", makers: setOf("New"), roots: setOf("App"), groups: setOf("Router Group"), call: callFiber, join: joinLoosely, colons: true,
		},
		"github.com/julienschmidt/httprouter": {name: "httprouter", makers: setOf("New"), roots: setOf("Router"), call: callGinOrEcho, join: joinStrictly, colons: true},
	}
}

func frameworkOf(importPath string) *framework { return frameworks[importPath] }

func joinStrictly(prefix, path string) string {
	if path == "" {
		return prefix
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}

// joinLoosely is for a group that serves its "/" both with and without the slash.
func joinLoosely(prefix, path string) string {
	if prefix = strings.TrimSuffix(prefix, "/"); path == "/" && prefix != "" {
		return prefix
	}
	return joinStrictly(prefix, path)
}

func joinCleanly(prefix, relative string) string {
	if relative == "" {
		return prefix
	}
	joined := path.Join("/", prefix, relative)
	if strings.HasSuffix(relative, "/") && joined != "/" {
		return joined + "/"
	}
	return joined
}

var colonParameter = lazy.Regexp(`\\:|:(\w[\w-]*\w|\w)(?:<([^>]*)>)?\??|\*(\w+)`)

// inBraces respells the parameters of a path as [routes.Template] reads them.
func (f *framework) inBraces(path string) string {
	if !f.colons {
		return path
	}
	return colonParameter.ReplaceAllStringFunc(path, func(written string) string {
		switch parts := colonParameter.FindStringSubmatch(written); {
		case written == `\:`:
			return ":"
		case parts[2] == "int":
			return "{" + parts[1] + `:\d+}`
		case f.name == "fiber" && strings.Contains(parts[1], "-"):
			name, rest, _ := strings.Cut(parts[1], "-")
			return "{" + name + "}-" + rest
		default:
			return "{" + parts[1] + parts[3] + "}"
		}
	})
}

var anyMethod = text{s: routes.AnyMethod}

func callServeMux(m *machine, r *router, method string, c site) value {
	if method == "Handle" || method == "HandleFunc" {
		m.handlePattern(r, c)
	}
	return unknown{}
}

// handlePattern reads "[METHOD ][HOST]/PATH".
func (m *machine) handlePattern(r *router, c site) {
	pattern, known := c.arg(0).(text)
	if !known {
		m.register(r, c, anyMethod, 0, c.arg(1))
		return
	}
	method := anyMethod
	if fields := strings.Fields(pattern.s); len(fields) == 2 {
		method, pattern.s = text{s: fields[0]}, fields[1]
	}
	if slash := strings.IndexByte(pattern.s, '/'); slash >= 0 {
		pattern.s = pattern.s[slash:]
		c.args[0] = pattern
	} else if r.framework.name == "net/http" {
		c.args[0] = unknown{} // It is no pattern until a setting gives it a path.
	}
	m.register(r, c, method, 0, c.arg(1))
}

func callChi(m *machine, r *router, method string, c site) value {
	switch method {
	case "Handle", "HandleFunc":
		m.handlePattern(r, c)
	case "Method", "MethodFunc":
		m.register(r, c, c.arg(0), 1, c.arg(2))
	case "With":
		return r
	case "Group":
		m.callBack(c.arg(0), r, c)
		return r
	case "Route":
		group := m.group(r, c)
		m.callBack(c.arg(1), group, c)
		return group
	case "Mount":
		m.mount(r, c)
	default:
		if verb := strings.ToUpper(method); allMethods[verb] {
			m.register(r, c, text{s: verb}, 0, c.arg(1))
		}
	}
	return unknown{}
}

func callGinOrEcho(m *machine, r *router, method string, c site) value {
	handler := func(after int) value { // Echo has its middleware after the handler.
		if r.framework.name == "echo" {
			return c.arg(after + 1)
		}
		return c.arg(len(c.args) - 1)
	}
	switch method {
	case "Group":
		return m.group(r, c)
	case "Any":
		m.register(r, c, anyMethod, 0, handler(0))
	case "Handle", "Handler", "HandlerFunc", "Add", "Match":
		if len(c.args) == 0 {
			return r // Gin's Engine.Handler.
		}
		m.register(r, c, c.arg(0), 1, handler(1))
	case "AddRoute":
		if route, ok := c.arg(0).(*object); ok {
			c.args = []value{m.selectFrom(route, "Path")}
			m.register(r, c, m.selectFrom(route, "Method"), 0, m.selectFrom(route, "Handler"))
		}
	case "BasePath":
		return r.basePath()
	case "Use", "Host", "With", "Static", "StaticFS", "StaticFile":
	default:
		if !allMethods[method] {
			return unknown{}
		}
		m.register(r, c, text{s: method}, 0, handler(0))
	}
	return r
}

func callFiber(m *machine, r *router, method string, c site) value {
	handler := c.arg(len(c.args) - 1)
	switch verb := strings.ToUpper(method); {
	case method == "Group":
		return m.group(r, c)
	case method == "Route":
		group := m.group(r, c)
		m.callBack(c.arg(1), group, c)
		return group
	case method == "Mount", method == "Use" && len(c.args) == 2 && isRouter(handler):
		m.mount(r, c)
	case method == "Add":
		m.register(r, c, c.arg(0), 1, handler)
	case method == "All":
		m.register(r, c, anyMethod, 0, handler)
	case allMethods[verb]:
		m.register(r, c, text{s: verb}, 0, handler)
	case method != "Use" && method != "Name":
		return unknown{}
	}
	return r
}

// callGorilla takes a route under construction for a group, whose methods may follow its handler.
func callGorilla(m *machine, r *router, method string, c site) value {
	if !r.building {
		switch method {
		case "Use", "Walk", "Get", "GetRoute", "Match", "ServeHTTP":
			return unknown{}
		case "StrictSlash", "SkipClean", "UseEncodedPath":
			return r
		}
		r = m.group(r, site{expr: c.expr, args: []value{text{}}})
		r.building = true
	}
	switch method {
	case "Path", "PathPrefix", "Handle", "HandleFunc":
		r.parents[0].prefix, r.parents[0].written, r.subtree = c.arg(0), c.source(0), method == "PathPrefix"
		if len(c.args) > 1 {
			m.register(r, site{expr: c.expr, args: []value{text{at: c.at(0)}}}, anyMethod, 0, c.arg(1))
		}
	case "Handler", "HandlerFunc":
		rest := text{at: c.expr.Pos()}
		if r.subtree {
			rest.s = "*"
		}
		m.register(r, site{expr: c.expr, args: []value{rest}}, anyMethod, 0, c.arg(0))
	case "Methods":
		r.methods = &list{items: c.args}
	case "Subrouter":
		return m.group(r, site{expr: c.expr, args: []value{text{}}})
	}
	return r
}

func (m *machine) callBack(callback value, r *router, c site) {
	if fn, ok := callback.(*function); ok {
		m.invoke(fn, []value{r}, c.expr)
	} else if method, ok := callback.(selection); ok {
		m.callUnknown(method, site{expr: c.expr, scope: c.scope, args: []value{r}})
	}
}
