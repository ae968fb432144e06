package node

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/routes/script"
)

var express = &script.Framework{Name: "express", Join: joinExpress, Spell: spell}

var verbs = []string{"get", "post", "put", "patch", "delete", "head", "options", "all"}

func methodOf(verb string) string {
	if strings.EqualFold(verb, "all") {
		return routes.AnyMethod
	}
	return strings.ToUpper(verb)
}

// joinExpress leaves no slash for a router's own root, which Express serves either way.
func joinExpress(prefix, path string) string {
	if prefix = strings.TrimRight(prefix, "/"); prefix != "" && path == "/" {
		return prefix
	}
	return prefix + path
}

func (d *dialect) expressRouter(standing script.Standing, at script.Place) *script.Object {
	r := d.NewRouter(express, standing, at)
	o, settings := &script.Object{Router: r}, &script.Object{}
	method := func(name string, run func(script.Call)) {
		o.Set(name, script.Builtin(func(call script.Call) script.Value { run(call); return o }))
	}
	for _, verb := range verbs {
		o.Set(verb, script.Builtin(func(call script.Call) script.Value {
			if len(call.Args) < 2 {
				return script.AsSetting(d.Own(settings, script.String(call.Arg(0))))
			}
			d.addExpress(r, verb, call.Arg(0), call.With(call.From(1)...))
			return o
		}))
	}
	o.Set("del", d.Own(o, "delete"))
	method("use", func(call script.Call) { d.use(r, call) })
	method("set", func(call script.Call) { settings.Set(script.String(call.Arg(0)), call.Arg(1)) })
	for _, name := range []string{"enable", "disable", "engine", "param"} {
		method(name, func(script.Call) {})
	}
	o.Set("route", script.Builtin(func(call script.Call) script.Value { return d.route(r, call.Arg(0)) }))
	o.Set("locals", &script.Object{})
	return o
}

// route is a chain of methods on one path. Beside other methods, its "all" is middleware or a refusal.
func (d *dialect) route(parent *script.Router, path script.Value) script.Value {
	r, chain := d.NewRouter(express, script.Part, parent.Place), &script.Object{}
	parent.Mount(script.Mount{Child: &script.Object{Router: r}})
	isAny := func(e script.Endpoint) bool { return e.Method == routes.AnyMethod }
	for _, verb := range verbs {
		chain.Set(verb, script.Builtin(func(call script.Call) script.Value {
			d.addExpress(r, verb, path, call)
			if slices.ContainsFunc(r.Endpoints, func(e script.Endpoint) bool { return !isAny(e) }) {
				r.Endpoints = slices.DeleteFunc(r.Endpoints, isAny)
			}
			return chain
		}))
	}
	return chain
}

var everything = lazy.Regexp(`^/?(\*\w*|\{/?\*\w*\}|\(\.\*\))$|^\x00/\(?\.[*+]\)?/`)

func (d *dialect) addExpress(r *script.Router, verb string, paths script.Value, handlers script.Call) {
	var last script.Value
	if all := script.Flatten(handlers.Args...); len(all) > 0 {
		last = all[len(all)-1]
	}
	for _, path := range script.Flatten(paths) {
		text := script.String(path)
		isMiddleware := (verb == "all" || verb == "options") && everything.MatchString(text)
		// What is only named like a router may be a client, which takes data, or a map.
		data, isData := last.(*script.Object)
		isOther := r.File == "" && (isData && data.Plain || !strings.HasPrefix(text, "/") && !script.HasHole(text) && text != "*")
		if isMiddleware || isOther {
			continue
		}
		if strings.HasPrefix(text, "*") {
			text = "/" + text
		}
		if text != "" && !strings.ContainsAny(text[:1], "/{(\x00") {
			d.Report(handlers.Place, "%s %s has no leading slash, so Express never serves it", methodOf(verb), text)
			continue
		}
		d.Add(r, script.Endpoint{Method: methodOf(verb), Path: text, Handler: script.HandlerName(last), Place: handlers.Place})
	}
}

var (
	pathName     = lazy.Regexp(`(?i)(prefix|path|url|uri|base|root|endpoint|version|mount)\w*(\(\))?$`)
	constantName = lazy.Regexp(`^[A-Z][A-Z\d_]+$`)
)

func (d *dialect) use(r *script.Router, call script.Call) {
	prefixes, handlers := []script.Value{script.Text("")}, call.Args
	if given := script.Flatten(call.Arg(0)); len(given) > 0 && len(call.Args) > 1 && isPath(given[0]) {
		prefixes, handlers = given, call.From(1)
	}
	for _, prefix := range prefixes {
		for _, handler := range script.Flatten(handlers...) {
			// A module's default export may be passed as the module, by way of an interop helper.
			if module, ok := handler.(*script.Object); ok && script.RouterOf(d.Own(module, "default")) != nil {
				handler = d.Own(module, "default")
			}
			if f, ok := handler.(*script.Closure); ok {
				handler = d.forwardedTo(f)
			}
			u, unknown := handler.(*script.Unknown)
			if unknown && !u.External {
				// A function that is not followed may wrap the router that it is given.
				for _, arg := range u.Args {
					r.Mount(script.Mount{Child: arg, Prefix: script.String(prefix), Place: call.Place})
				}
			}
			certain := unknown && isRouter(u, script.String(prefix))
			r.Mount(script.Mount{Child: handler, Prefix: script.String(prefix), Certain: certain, Place: call.Place})
		}
	}
}

var (
	importedRouter = lazy.Regexp(`(?i)rout(er|es)$`)
	// missingModule is the whole of a module that is not in the tree, as "require" of a relative path gives it.
	missingModule = lazy.Regexp(`^\.\.?/(\.\./)*[\w/-]+(\.[cm]?[jt]s)?(\.default)?$`)
)

// isRouter tells a router that was not followed from middleware, by its name or where it is from.
func isRouter(u *script.Unknown, prefix string) bool {
	if u.External {
		return importedRouter.MatchString(u.Origin)
	}
	return strings.HasPrefix(u.Origin, computedModule) || strings.Contains(strings.ToLower(u.Name()), "route") ||
		prefix != "" && missingModule.MatchString(u.Origin) && !strings.Contains(u.Origin, "middleware")
}

// forwardedTo gives the router that middleware hands its requests to, as in (req, res, next) => router(req, res, next).
func (d *dialect) forwardedTo(f *script.Closure) script.Value {
	tokens := f.Func.Tokens
	for i := 1; i+2 < len(tokens) && len(f.Func.Params) > 0; i++ {
		if tokens[i+1].Is("(") && tokens[i+2].Is(f.Func.Params[0].Name()) && !tokens[i-1].Is(".") {
			if v := d.Evaluate(f, &script.Ident{Name: tokens[i].Text}); script.RouterOf(v) != nil {
				return v
			}
		}
	}
	return f
}

// isPath tells the first argument of "use" from middleware.
func isPath(v script.Value) bool {
	switch v := v.(type) {
	case script.Scalar:
		name := strings.Trim(v.Text, "\x00\x01")
		return v.Kind != script.NullKind || name != "" && (name == v.Text || name == strings.ToUpper(name) || pathName.MatchString(name))
	case *script.Unknown:
		return pathName.MatchString(v.Name()) || constantName.MatchString(v.Name()) || v.Name() == "get()" ||
			!strings.HasSuffix(v.Origin, ")") && script.ContainsAny(strings.ToLower(v.Origin), "config", "env", "constants", "paths.", "endpoints.")
	}
	return false
}

// standIn gives a router for something that was not seen being made, but whose type or name says that it is one.
func (d *dialect) standIn(u *script.Unknown) script.Value {
	kind, name, typed := strings.Cut(u.Origin, "."+script.InstanceOf+".")
	standing := script.Part
	switch {
	case !d.usesExpress || strings.ContainsAny(name, ".("):
		return nil
	case typed && (kind == "express.Express" || kind == "express.Application" || kind == "express"),
		!u.External && !u.Undeclared && (u.Name() == "app" || u.Name() == "server" || u.Name() == "expressApp"):
		standing = script.Assumed
	case typed && (kind == "express.Router" || kind == "express.IRouter"), !u.External && routerName.MatchString(u.Name()):
	default:
		return nil
	}
	router := d.expressRouter(standing, script.Place{})
	router.Router.StandFor(u)
	return router
}

// looksLikeRoute tells a call such as thing.get("/path", (req, res) => ...) by its shape alone.
func looksLikeRoute(callee *script.Unknown, call script.Call) bool {
	handler, ok := call.Arg(len(call.Args) - 1).(*script.Closure)
	return ok && !callee.External && slices.Contains(verbs, callee.Name()) && strings.HasPrefix(script.String(call.Arg(0)), "/") &&
		len(handler.Func.Params) >= 2 && strings.Contains(handler.Func.Params[0].Name(), "req")
}
