package python

import (
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

// resourceClass ends the origin of a resource whose class was not found.
const resourceClass = "resource"

// api is the Api of Flask-RESTful, Flask-RESTX, Flask-RESTPlus or flask-smorest.
func (d *dialect) api(library string, made script.Call) script.Value {
	api := d.resources(made.Place)
	r := api.Router
	r.Prefix = script.StringOr(made.Arg(-1, "prefix"), "")
	if library == "flask_restful" {
		r.Prefix = script.StringOr(made.Arg(1, "prefix"), "")
	}
	attach := func(call script.Call) {
		app := call.Arg(0, "app")
		if u, ok := app.(*script.Unknown); ok {
			app = d.standIn(u, "add_url_rule")
		}
		if parent := script.RouterOf(app); parent != nil {
			parent.Mount(script.Mount{Child: api})
		}
	}
	attach(made)
	api.Set("init_app", procedure(attach))
	api.Set("register_blueprint", registerBlueprint(r))
	api.Set("namespace", script.Builtin(func(call script.Call) script.Value {
		namespace := d.namespace(call)
		r.Mount(script.Mount{Child: namespace})
		return namespace
	}))
	api.Set("add_namespace", procedure(func(call script.Call) {
		path := script.StringOr(call.Arg(1, "path"), "")
		r.Mount(script.Mount{Child: call.Arg(0, "ns"), Prefix: path, Replaces: path != "", Certain: true, Place: call.Place})
	}))
	return api
}

func (d *dialect) namespace(made script.Call) script.Value {
	namespace := d.resources(made.Place)
	path := script.StringOr(made.Arg(2, "path"), "")
	if path == "" {
		path = "/" + script.String(made.Arg(0, "name"))
	}
	namespace.Router.Prefix = strings.TrimRight(path, "/")
	return namespace
}

// resources makes a router that takes classes, each at one or more paths.
func (d *dialect) resources(at script.Place) *script.Object {
	o := &script.Object{Router: d.NewRouter(flask, script.Part, at)}
	add := func(call script.Call, resource script.Value, urls []script.Value) {
		if u, ok := resource.(*script.Unknown); ok {
			resource = &script.Unknown{Origin: u.Origin + "." + resourceClass}
		}
		for _, url := range urls {
			d.addRule(o.Router, call.Place, url, resource, call.Arg(-1, "methods"))
		}
	}
	o.Set("add_resource", procedure(func(call script.Call) { add(call, call.Arg(0), call.From(1)) }))
	route := decorator(func(call script.Call, resource script.Value) { add(call, resource, call.Args) })
	o.Set("route", route)
	o.Set("resource", route)
	return o
}
