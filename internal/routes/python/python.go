// Package python finds the routes of FastAPI and Flask, and of the libraries that build on Flask.
package python

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/routes/script"
)

// Find is a routes.Finder.
func Find(ctx context.Context, tree routes.Tree) (routes.Found, error) {
	d := &dialect{modules: map[string]*script.Object{}}
	d.Machine = script.NewMachine(ctx, tree, d)
	d.Python = true
	d.defineBuiltins()
	files := d.Sources([]string{".py"}, d.rankFile)
	if d.usesFastAPI || d.usesFlask {
		d.indexModules()
		d.nameRoot()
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
	// roots are the dotted names by which the code imports the tree's own folder.
	roots []string
	// config is that of the latest Flask application.
	config script.Value
}

var frameworkImport = lazy.Regexp(`(?m)^[\s\x{FEFF}]*(?:from|import) +(?:\w+, *)*(fastapi|flask|apiflask)`)

// rankFile puts the files that make applications first, as a server would start there.
func (d *dialect) rankFile(file, src string) int {
	if script.ContainsAny(src, "fastapi", "flask") {
		for _, match := range frameworkImport.FindAllStringSubmatch(src, -1) {
			d.usesFastAPI = d.usesFastAPI || match[1] == "fastapi"
			d.usesFlask = d.usesFlask || match[1] != "fastapi"
		}
	}
	switch {
	case script.ContainsAny(src, "FastAPI(", "Flask("):
		return 1
	case slices.Contains([]string{"main.py", "app.py", "wsgi.py", "asgi.py", "run.py", "server.py", "manage.py"}, path.Base(file)),
		script.ContainsAny(src, "create_app(", "route", "Route", "lueprint", "add_url_rule", "add_resource", "amespace", "as_view", "fastapi", "flask"),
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
	if isRegistration(name) || name == "config" {
		return d.Lookup(d.standIn(of, name), name)
	}
	return nil
}

func (d *dialect) Call(callee *script.Unknown, call script.Call) script.Value {
	library, _, _ := strings.Cut(callee.Origin, ".")
	var made script.Value
	switch {
	case !callee.External:
	case script.ContainsAny(library, "fastapi", "starlette"), strings.HasSuffix(callee.Origin, "APIRouter"):
		made = d.callFastAPI(callee.Name(), call)
	case script.ContainsAny(library, "flask", "werkzeug"):
		made = d.callFlask(library, callee.Name(), call)
	}
	if made != nil {
		return made
	}
	return d.callLibrary(callee, call)
}
