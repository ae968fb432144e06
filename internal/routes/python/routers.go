package python

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes/script"
)

var verbs = []string{"get", "post", "put", "patch", "delete", "head", "options", "trace"}

var registrations = strings.Fields("route api_route add_api_route include_router mount register_blueprint add_url_rule add_resource")

func isRegistration(name string) bool {
	return slices.Contains(verbs, name) || slices.Contains(registrations, name)
}

var routerName = lazy.Regexp(`(?i)(^|_)(router|bp|blp|blueprint|api|ns|mod)$`)

// standIn gives a router for something that was not seen being made, but whose type, name or method says that it is one.
func (d *dialect) standIn(u *script.Unknown, method string) script.Value {
	kind, name, typed := strings.Cut(u.Origin, "."+script.InstanceOf+".")
	isFlask := !d.usesFastAPI || d.usesFlask && !script.ContainsAny(method, "router", "api_route", "mount") && !slices.Contains(verbs, method)
	standing := script.Part
	switch kind = kind[strings.LastIndexByte(kind, '.')+1:]; {
	case strings.ContainsAny(name, ".("):
		return nil
	case typed && (kind == "FastAPI" || kind == "Flask"):
		standing, isFlask = script.Assumed, kind == "Flask"
	case typed && (kind == "APIRouter" || kind == "Blueprint"):
		isFlask = kind == "Blueprint"
	case u.Origin == "flask.current_app", strings.HasPrefix(u.Origin, "connexion.") && kind == "app":
		standing, isFlask = script.Assumed, true
	case u.External && !typed:
		return nil
	case !typed && (kind == "app" || kind == "application"):
		standing = script.Assumed
	case method == "config", slices.Contains(verbs, method) && (typed || !routerName.MatchString(kind)):
		return nil
	}
	var router *script.Object
	switch {
	case method == "add_resource":
		router = d.resources(script.Place{})
	case isFlask:
		router = d.flaskRouter(standing, script.Call{})
	default:
		router = d.fastAPIRouter(standing, script.Call{})
	}
	router.Router.StandFor(u)
	return router
}

// isPath tells whether a call on a stand-in, which may be a dictionary or a client after all, names a path.
func isPath(r *script.Router, path string) bool {
	return r.File != "" || path == "" || strings.HasPrefix(path, "/") || script.HasHole(path)
}

// methodsOf reads a list of methods, or gives GET.
func methodsOf(list script.Value) []string {
	if script.IsNull(list) {
		return []string{"GET"}
	}
	var methods []string
	for _, method := range script.Flatten(list) {
		name := script.String(method)
		if u, ok := method.(*script.Unknown); ok && strings.HasPrefix(u.Origin, "http.HTTPMethod.") {
			name = u.Name()
		}
		methods = append(methods, strings.ToUpper(name))
	}
	return methods
}

// decorator makes a method such as "route", which takes its handler in a second call.
func decorator(register func(call script.Call, handler script.Value)) script.Value {
	return script.Builtin(func(call script.Call) script.Value {
		return script.Builtin(func(second script.Call) script.Value {
			register(call, second.Arg(0))
			return second.Arg(0)
		})
	})
}

// procedure makes a method that has no result.
func procedure(run func(call script.Call)) script.Value {
	return script.Builtin(func(call script.Call) script.Value {
		run(call)
		return script.Scalar{}
	})
}
