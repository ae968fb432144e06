// Package python finds the routes of FastAPI and Flask, and of the libraries that build on Flask.
package python

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/routes/script"
)

// Find is a routes.Finder.
func Find(ctx context.Context, tree routes.Tree) (routes.Found, error) {
	d := &dialect{modules: map[string]*script.Object{}, assumed: map[*script.Framework]*script.Object{}}
	d.Machine = script.NewMachine(ctx, tree, d)
	d.Python = true
	d.defineBuiltins()
	files := d.Sources([]string{".py"}, d.rankFile)
	if d.usesFastAPI || d.usesFlask {
		d.indexModules()
		d.Run(files)
	}
	return d.Found()
}

type dialect struct {
	*script.Machine
	usesFastAPI, usesFlask bool
	// byName has the paths of modules and packages, without ".py", under their last part.
	byName  map[string][]string
	modules map[string]*script.Object
	assumed map[*script.Framework]*script.Object
}

var frameworkImport = regexp.MustCompile(`(?m)^\s*(?:from|import) +(?:\w+, *)*(fastapi|flask|apiflask)`)

// rankFile puts the files that make applications first, as a server would start there.
func (d *dialect) rankFile(src string) int {
	if script.ContainsAny(src, "fastapi", "flask") {
		for _, match := range frameworkImport.FindAllStringSubmatch(src, -1) {
			d.usesFastAPI = d.usesFastAPI || match[1] == "fastapi"
			d.usesFlask = d.usesFlask || match[1] != "fastapi"
		}
	}
	switch {
	case script.ContainsAny(src, "FastAPI(", "Flask("):
		return 1
	case script.ContainsAny(src, "route", "Route", "lueprint", "add_url_rule", "add_resource", "amespace", "as_view", "fastapi", "flask"),
		strings.Contains(src, "@") && script.ContainsAny(src, ".get(", ".post(", ".put(", ".patch(", ".delete("):
		return 2
	}
	return 0
}

func (d *dialect) Parse(file string, src []byte, globals *script.Object) ([]script.Node, []lexer.Error) {
	name := strings.ReplaceAll(modulePath(file), "/", ".")
	globals.Set("__file__", script.Text("/"+file))
	globals.Set("__name__", script.Text(name))
	globals.Set("__package__", script.Text(strings.ReplaceAll(path.Dir(file), "/", ".")))
	globals.Set("__path__", &script.List{Items: []script.Value{script.Text("/" + path.Dir(file))}})
	tokens, faults := lexer.Scan(lexer.Python, src)
	return (&parser{script.NewCursor(tokens)}).statements(), faults
}

func (d *dialect) Rank(f *script.Func) int {
	rank := 0
	for i, t := range f.Tokens[1:] {
		switch before := f.Tokens[i]; {
		case !t.Is("("):
		case strings.HasSuffix(before.Text, "FastAPI") || strings.HasSuffix(before.Text, "Flask"),
			before.Is("create_app", "make_app", "get_application"):
			return 1
		case before.Is("route", "api_route", "add_route", "add_api_route", "include_router", "mount", "APIRouter", "Blueprint",
			"register_blueprint", "add_url_rule", "add_resource", "add_namespace", "init_app", "as_view"),
			i >= 3 && f.Tokens[i-1].Is(".") && before.Is(verbs...) && (f.Tokens[i-3].Is("@") || f.Tokens[i-2].Is("app", "router")):
			rank = 2
		}
	}
	return rank
}

func (d *dialect) Decorate(decorator, target script.Value, at script.Place) {
	d.Invoke(decorator, script.Call{Args: []script.Value{target}, Place: at})
}

func (d *dialect) Member(of *script.Unknown, name string) script.Value {
	switch origin := of.Origin + "." + name; {
	case origin == "os.environ":
		return d.environ()
	case origin == "os.sep" || origin == "os.path.sep":
		return script.Text("/")
	case origin == "fastapi.APIRouter", origin == "fastapi.FastAPI", origin == "flask.Flask", origin == "flask.Blueprint",
		strings.HasPrefix(of.Origin, "flask_rest") && (name == "Api" || name == "Resource" || name == "Namespace"):
		// Naming these lets "from flask import *" find them.
		return &script.Unknown{Origin: origin, External: true}
	}
	if router := d.standIn(of); router != nil && isRegistration(name) {
		return d.Lookup(router, name)
	}
	return nil
}

func (d *dialect) Call(callee *script.Unknown, call script.Call) script.Value {
	library, _, _ := strings.Cut(callee.Origin, ".")
	var made script.Value
	switch {
	case !callee.External:
	case script.ContainsAny(library, "fastapi", "starlette"):
		made = d.callFastAPI(callee.Name(), call)
	case script.ContainsAny(library, "flask", "werkzeug"):
		made = d.callFlask(library, callee.Name(), call)
	}
	if made != nil {
		return made
	}
	return d.callLibrary(callee, call)
}

var verbs = []string{"get", "post", "put", "patch", "delete", "head", "options", "trace"}

func isRegistration(name string) bool {
	return script.ContainsAny(name, "route", "register_blueprint", "add_url_rule") || name == "mount" || slices.Contains(verbs, name)
}

// standIn gives a router for something that was not seen being made, but whose type or name says that it is one.
func (d *dialect) standIn(u *script.Unknown) script.Value {
	kind, _, typed := strings.Cut(u.Origin, "."+script.InstanceOf+".")
	framework := flask
	switch {
	case typed && strings.Count(u.Origin[len(kind):], ".") > 2:
		return nil
	case typed && strings.HasSuffix(kind, ".FastAPI"):
		framework = fastAPI
	case typed && strings.HasSuffix(kind, ".Flask"), u.Origin == "flask.current_app", strings.HasPrefix(u.Origin, "connexion.") && u.Name() == "app":
	case typed && strings.HasSuffix(kind, ".APIRouter"):
		return d.fastAPIRouter(script.Part, script.Call{})
	case typed && strings.HasSuffix(kind, ".Blueprint"):
		return d.flaskRouter(script.Part, script.Call{})
	case u.External || u.Name() != "app" && u.Name() != "application":
		return nil
	case d.usesFastAPI:
		framework = fastAPI
	}
	if d.assumed[framework] == nil {
		d.assumed[framework] = d.flaskRouter(script.Assumed, script.Call{})
		if framework == fastAPI {
			d.assumed[framework] = d.fastAPIRouter(script.Assumed, script.Call{})
		}
	}
	return d.assumed[framework]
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
