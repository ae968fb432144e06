package python

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes/script"
)

var fastAPI = &script.Framework{
	Name: "fastapi",
	Join: func(prefix, path string) string { return prefix + path },
	Spell: func(path string) ([]string, map[string]string) {
		types := map[string]string{}
		for _, match := range starletteParam.FindAllStringSubmatch(path, -1) {
			types[match[1]] = paramTypes[match[2]]
		}
		return []string{starletteParam.ReplaceAllString(path, "{$1}")}, types
	},
}

var (
	starletteParam = lazy.Regexp(`\{(\w+):(\w+)\}`)
	// paramTypes has the names of converters and of annotations.
	paramTypes = map[string]string{
		"int": "integer", "PositiveInt": "integer", "NonNegativeInt": "integer", "conint()": "integer",
		"float": "number", "Decimal": "number", "bool": "boolean", "uuid": "uuid", "UUID": "uuid", "UUID4": "uuid",
	}
)

func (d *dialect) callFastAPI(name string, call script.Call) script.Value {
	switch name {
	case "FastAPI", "FastAPIOffline":
		return d.fastAPIRouter(script.Application, call)
	case "Route", "APIRoute":
		router := d.fastAPIRouter(script.Part, call.With())
		d.addFastAPI(router.Router, call, call.Arg(1, "endpoint"), methodsOf(call.Arg(-1, "methods")))
		return router
	case "Mount":
		router := d.fastAPIRouter(script.Part, call)
		router.Router.Prefix = strings.TrimRight(script.String(call.Arg(0, "path")), "/")
		router.Router.Mount(script.Mount{Child: call.Arg(1, "app")})
		return router
	}
	// Libraries derive their own routers. Those named for CRUD bring routes that the source does not show.
	if strings.HasSuffix(name, "Router") && !strings.Contains(name, "CRUD") {
		return d.fastAPIRouter(script.Part, call)
	}
	return nil
}

func (d *dialect) fastAPIRouter(standing script.Standing, made script.Call) *script.Object {
	r := d.NewRouter(fastAPI, standing, made.Place)
	o := &script.Object{Router: r}
	if standing == script.Part {
		r.Prefix = script.StringOr(made.Arg(-1, "prefix"), "")
	}
	for _, route := range script.Flatten(made.Arg(-1, "routes")) {
		r.Mount(script.Mount{Child: route})
	}
	o.Set("prefix", script.Text(r.Prefix))
	o.Set("router", o)
	add := func(call script.Call, handler script.Value, methods []string) {
		r.Prefix = script.StringOr(d.Own(o, "prefix"), "")
		d.addFastAPI(r, call, handler, methods)
	}
	o.Set("routes", &script.List{Items: []script.Value{o}})
	o.Set("state", &script.Object{})
	for _, verb := range verbs {
		o.Set(verb, decorator(func(call script.Call, handler script.Value) {
			add(call, handler, []string{strings.ToUpper(verb)})
		}))
	}
	for _, name := range []string{"api_route", "route"} {
		o.Set(name, decorator(func(call script.Call, handler script.Value) {
			add(call, handler, methodsOf(call.Arg(1, "methods")))
		}))
		o.Set("add_"+name, procedure(func(call script.Call) {
			add(call, call.Arg(1, "endpoint", "route"), methodsOf(call.Arg(2, "methods")))
		}))
	}
	o.Set("include_router", procedure(func(call script.Call) {
		prefix := script.StringOr(call.Arg(-1, "prefix"), "")
		r.Mount(script.Mount{Child: call.Arg(0, "router"), Prefix: prefix, Certain: true, Place: call.Place})
	}))
	o.Set("mount", procedure(func(call script.Call) {
		prefix := strings.TrimRight(script.String(call.Arg(0, "path")), "/")
		r.Mount(script.Mount{Child: call.Arg(1, "app"), Prefix: prefix, Place: call.Place})
	}))
	return o
}

func (d *dialect) addFastAPI(r *script.Router, call script.Call, handler script.Value, methods []string) {
	path := script.String(call.Arg(0, "path"))
	if !isPath(r, path) {
		return
	}
	types := map[string]string{}
	if f, ok := handler.(*script.Closure); ok {
		for _, param := range f.Func.Params {
			if !strings.Contains(path+r.Prefix, "{"+param.Name()+"}") {
				continue
			}
			if annotation, ok := d.Evaluate(f, param.Type).(*script.Unknown); ok {
				types[param.Name()] = paramTypes[annotation.Name()]
			}
		}
	}
	for _, method := range methods {
		d.Add(r, script.Endpoint{Method: method, Path: path, Handler: script.HandlerName(handler), Types: types, Place: call.Place})
	}
}
