// Package node finds the routes of Express and NestJS, in JavaScript and TypeScript.
package node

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
	d := &dialect{metadata: map[metadataKey]script.Value{}, aliases: map[string][]alias{}}
	d.Machine = script.NewMachine(ctx, tree, d)
	d.nest = &nest{dialect: d, marks: map[*script.Object][]mark{}}
	d.defineGlobals()
	files := d.Sources(extensions, d.rankFile)
	if d.usesExpress || d.usesNest {
		d.Run(slices.DeleteFunc(files, func(file string) bool { return script.ContainsAny(file, ".d.ts", ".min.js") }))
		d.nest.addRoutes()
	}
	return d.Found()
}

type dialect struct {
	*script.Machine
	usesExpress, usesNest bool
	nest                  *nest
	metadata              map[metadataKey]script.Value
	// aliases are the import aliases that each folder declares.
	aliases  map[string][]alias
	packages map[string]string
	// byEnding has the modules under each ending of their paths, once guessAlias has needed it.
	byEnding map[string][]string
}

var extensions = []string{".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx"}

var expressImport = lazy.Regexp(`(?:from|require\s*\(|import\s*\()\s*['"](?:npm:)?(?:express|express-promise-router|ultimate-express)(?:@[^'"]*)?['"]`)

// rankFile puts settings first, and then the files that make applications.
func (d *dialect) rankFile(file, src string) int {
	express, nest := strings.Contains(src, "express") && expressImport.MatchString(src), strings.Contains(src, "@nestjs/")
	d.usesExpress, d.usesNest = d.usesExpress || express, d.usesNest || nest
	switch {
	case nest && script.ContainsAny(src, "registerAs", "ConfigModule.forRoot"):
		return 1
	case nest && strings.Contains(src, "NestFactory"), express && script.ContainsAny(src, "express()", "Express()", ".listen("), d.isEntry(file):
		return 2
	case express, script.ContainsAny(src, "Controller(", "@Module(", "Router(", "router.", "Router.", "app.", "app[", "router["):
		return 3
	}
	return 0
}

func (d *dialect) Parse(file string, src []byte, globals *script.Object) ([]script.Node, []lexer.Error) {
	module, exported := &script.Object{}, &script.Object{}
	module.Set("exports", exported)
	globals.Set("module", module)
	globals.Set("*module", module)
	globals.Set("exports", exported)
	globals.Set(exportsName, exported)
	globals.Set("__dirname", script.Text(path.Dir("/"+file)))
	globals.Set("__filename", script.Text("/"+file))
	globals.Set("require", d.require(file))
	globals.Set("import", d.require(file))

	typed := strings.Contains(path.Ext(file), "ts")
	language := lexer.JSX
	if typed && path.Ext(file) != ".tsx" {
		language = lexer.JavaScript
	}
	tokens, faults := lexer.Scan(language, src)
	p := &parser{Cursor: script.NewCursor(tokens), typed: typed}
	if path.Ext(file) == ".json" {
		module.Set("exports", d.Constant(file, p.primary()))
		return nil, nil
	}
	if !script.ContainsAny(string(src), "express", "@nestjs/", "router.") {
		// The faults of other code, such as a template or a bundle, cost no routes.
		faults = nil
	}
	return p.file(), faults
}

var routerName = lazy.Regexp(`^_?(?:app|application|server|route|routes|\w*[rR]outer|\w+App)$`)

func (d *dialect) Rank(f *script.Func) int {
	rank := 0
	for i, t := range f.Tokens[1:] {
		switch before := f.Tokens[i]; {
		case before.Is("NestFactory"), t.Is("(") && before.Is("express", "Express"):
			return 1
		case t.Is("(") && before.Is("Router", "setGlobalPrefix", "enableVersioning"),
			t.Is("(") && i >= 2 && f.Tokens[i-1].Is(".") && (before.Is("use", "route") || before.Is(verbs...) &&
				(routerName.MatchString(f.Tokens[i-2].Text) || i+2 < len(f.Tokens) && strings.HasPrefix(f.Tokens[i+2].Value, "/"))),
			t.Is("[") && before.Is("app", "router"):
			rank = 2
		}
	}
	return rank
}

func (d *dialect) Decorate(decorator, target script.Value, at script.Place) {
	call := script.Call{Args: []script.Value{target}, Place: at}
	if method, ok := target.(*script.Closure); ok && method.Owner() != nil {
		descriptor := &script.Object{}
		descriptor.Set("value", method)
		call.Args = []script.Value{method.Owner(), script.Text(method.Func.Name), descriptor}
	}
	d.Invoke(decorator, call)
}

func (d *dialect) Member(of *script.Unknown, name string) script.Value {
	switch {
	case name == "default" && of.External && !strings.ContainsAny(of.Origin, "()"):
		return of
	case name == "env" && strings.HasSuffix(of.Origin, "process"):
		return d.environment()
	case of.Origin == "@nestjs/common.RequestMethod", of.Origin == "@nestjs/common.VersioningType":
		return script.Text(name)
	case len(name) > 3 && name == strings.ToUpper(name) && !strings.HasPrefix(of.Origin, "@nestjs/common"):
		// A parsed or validated copy of the environment.
		if v := d.Env(d.File(), name); !script.HasHole(script.String(v)) {
			return v
		}
	}
	if name == "use" || name == "route" || slices.Contains(verbs, name) {
		return d.Lookup(d.standIn(of), name)
	}
	return nil
}

func (d *dialect) Call(callee *script.Unknown, call script.Call) script.Value {
	switch callee.Origin {
	case "express", "ultimate-express":
		return d.expressRouter(script.Application, call.Place)
	case "express.Router", "ultimate-express.Router", "express-promise-router", "express-promise-router.Router", "router":
		if callee.External {
			return d.expressRouter(script.Part, call.Place)
		}
	}
	if d.usesExpress && looksLikeRoute(callee, call) {
		return d.Invoke(d.Get(d.expressRouter(script.Part, script.Place{}), callee.Name()), call)
	}
	if v := d.nest.call(callee, call); v != nil {
		return v
	}
	return d.callLibrary(callee, call)
}

// isEntry tells whether a file has the name and the place of one that starts a server.
func (d *dialect) isEntry(file string) bool {
	name, folder := strings.TrimSuffix(path.Base(file), path.Ext(file)), path.Dir(file)
	return slices.Contains([]string{"index", "main", "server", "app"}, name) && !strings.HasSuffix(file, "x") &&
		(d.IsFile(path.Join(folder, "package.json")) || path.Base(folder) == "src")
}
