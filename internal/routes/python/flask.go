package python

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes/script"
)

var flask = &script.Framework{
	Name: "flask",
	Join: func(prefix, rule string) string {
		if prefix == "" || rule == "" {
			return prefix + rule
		}
		return strings.TrimRight(prefix, "/") + "/" + strings.TrimLeft(rule, "/")
	},
	Spell: func(path string) ([]string, map[string]string) {
		types := map[string]string{}
		for _, match := range werkzeugParam.FindAllStringSubmatch(path, -1) {
			types[match[2]] = paramTypes[match[1]]
		}
		return []string{werkzeugParam.ReplaceAllString(path, "{$2}")}, types
	},
}

var werkzeugParam = lazy.Regexp(`<(?:(\w+)(?:\(.*?\))?:)? ?(\w+)>`)

func (d *dialect) callFlask(library, name string, call script.Call) script.Value {
	switch name {
	case "Flask", "APIFlask", "OpenAPI", "FlaskAPI":
		return d.flaskRouter(script.Application, call)
	case "Blueprint", "APIBlueprint":
		blueprint := d.flaskRouter(script.Part, call)
		blueprint.Router.Prefix = script.StringOr(call.Arg(5, "url_prefix"), "")
		blueprint.Set("name", script.Text(script.String(call.Arg(0, "name"))))
		blueprint.Set("url_prefix", script.Text(blueprint.Router.Prefix))
		return blueprint
	case "Api":
		return d.api(library, call)
	case "Namespace":
		if strings.HasPrefix(library, "flask_rest") {
			return d.namespace(call)
		}
	case "DispatcherMiddleware":
		dispatcher := d.NewRouter(flask, script.Application, call.Place)
		mounts := call.Arg(1, "mounts")
		for _, prefix := range d.Keys(mounts) {
			dispatcher.Mount(script.Mount{Child: d.Entry(mounts, prefix), Prefix: prefix})
		}
		dispatcher.Mount(script.Mount{Child: call.Arg(0, "app")})
		return &script.Object{Router: dispatcher}
	case "expose":
		d.Report(call.Place, "views that %s exposes are not followed", library)
	case "route":
		if strings.HasPrefix(library, "flask_class") {
			d.Report(call.Place, "views of %s are not followed", library)
		}
	}
	return nil
}

func (d *dialect) flaskRouter(standing script.Standing, made script.Call) *script.Object {
	r := d.NewRouter(flask, standing, made.Place)
	o := &script.Object{Router: r}
	if standing == script.Application || d.config == nil {
		d.config = d.newConfig()
	}
	o.Set("config", d.config)
	o.Set("wsgi_app", o)
	for _, verb := range verbs[:5] {
		o.Set(verb, decorator(func(call script.Call, view script.Value) {
			d.addRule(r, call.Place, call.Arg(0, "rule"), view, script.Text(verb))
		}))
	}
	o.Set("route", decorator(func(call script.Call, view script.Value) {
		d.addRule(r, call.Place, call.Arg(0, "rule"), view, call.Arg(-1, "methods"))
	}))
	o.Set("add_url_rule", procedure(func(call script.Call) {
		d.addRule(r, call.Place, call.Arg(0, "rule"), call.Arg(2, "view_func"), call.Arg(-1, "methods"))
	}))
	o.Set("register_blueprint", registerBlueprint(r))
	o.Set("register_api", registerBlueprint(r))
	return o
}

func registerBlueprint(r *script.Router) script.Value {
	return procedure(func(call script.Call) {
		prefix := call.Arg(-1, "url_prefix")
		r.Mount(script.Mount{
			Child: call.Arg(0, "blueprint", "blp"), Prefix: script.StringOr(prefix, ""),
			Replaces: script.StringOr(prefix, "\n") != "\n", Certain: true, Place: call.Place,
		})
	})
}

func (d *dialect) addRule(r *script.Router, at script.Place, rule, view, methods script.Value) {
	if !isPath(r, script.String(rule)) {
		return
	}
	for _, method := range d.viewMethods(view, methods) {
		d.Add(r, script.Endpoint{Method: method, Path: script.String(rule), Handler: script.HandlerName(view), Place: at})
	}
}

// viewMethods gives the methods that are asked for, or else those that a view's class declares or defines.
func (d *dialect) viewMethods(view, asked script.Value) []string {
	if !script.IsNull(asked) {
		return methodsOf(asked)
	}
	if u, ok := view.(*script.Unknown); ok && (u.Name() == "as_view()" || u.Name() == resourceClass) {
		return []string{script.Hole("the methods of " + u.Origin)}
	}
	class, ok := view.(*script.Class)
	if !ok {
		return methodsOf(nil)
	}
	if declared := d.Lookup(class, "methods"); declared != nil {
		return methodsOf(declared)
	}
	var methods []string
	for _, verb := range verbs {
		if !script.IsNull(d.Lookup(class, verb)) {
			methods = append(methods, strings.ToUpper(verb))
		}
	}
	if methods == nil && !class.Extends("Resource", "MethodView") {
		return methodsOf(nil)
	}
	return methods
}

// configured finds a setting whose source was not followed, if the modules named for settings give it one text.
func (d *dialect) configured(name string) script.Value {
	var found script.Value
	for _, file := range d.Tree.Files {
		if !strings.HasSuffix(file, ".py") || !script.ContainsAny(file, "config", "settings") {
			continue
		}
		holders := []script.Value{d.Load(file)}
		for _, key := range d.Keys(holders[0]) {
			if class, ok := d.Lookup(holders[0], key).(*script.Class); ok {
				holders = append(holders, class)
			}
		}
		for _, holder := range holders {
			if v := d.Lookup(holder, name); script.IsText(v) {
				if found != nil && script.String(found) != script.String(v) {
					return nil
				}
				found = script.AsSetting(v)
			}
		}
	}
	return found
}

// newConfig makes an application's dictionary of settings.
func (d *dialect) newConfig() script.Value {
	config := &script.Object{Plain: true}
	config.Missing = func(name string) script.Value {
		if name == strings.ToUpper(name) && script.ContainsAny(name, "PREFIX", "ROOT", "PATH", "URL", "VERSION") {
			return d.configured(name)
		}
		if name != "from_object" && name != "from_mapping" && name != "from_pyfile" {
			return nil
		}
		return procedure(func(call script.Call) {
			from := call.Arg(0)
			if script.IsText(from) {
				from = d.importString(call.File, strings.TrimSuffix(script.String(from), ".py"))
			}
			for _, key := range d.Keys(from) {
				if key == strings.ToUpper(key) {
					config.Set(key, script.AsSetting(d.Entry(from, key)))
				}
			}
			d.Merge(config, call.Named)
		})
	}
	return config
}
