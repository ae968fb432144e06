// Package spring finds the routes of Spring MVC and WebFlux, in Java and Kotlin:
// those of annotated controllers, and those of router functions.
package spring

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/parse"
)

var languages = map[string]lexer.Language{".java": lexer.Java, ".kt": lexer.Kotlin}

// project is the code of a tree, indexed by name.
type project struct {
	files []*file
	// classes are by full name, and tops, what Kotlin declares outside them, by package.
	classes, tops map[string][]*class
	// modules holds the properties of those that have any, and applications those with a main class.
	modules      map[string]properties
	applications map[string]bool
	prefixes     []pathPrefix
	// described reads the API descriptions when a controller first needs them.
	described func() map[string]*parse.Operation
	found     routes.Found
}

// Find is the [routes.Finder] for Spring.
func Find(ctx context.Context, tree routes.Tree) (routes.Found, error) {
	p := &project{classes: map[string][]*class{}, tops: map[string][]*class{}, applications: map[string]bool{}}
	p.described = sync.OnceValue(func() map[string]*parse.Operation { return describedOperations(ctx, tree) })
	for _, name := range tree.Files {
		if language, known := languages[path.Ext(name)]; known && ctx.Err() == nil {
			p.load(tree.FS, name, language)
		}
	}
	if len(p.files) > 0 {
		p.modules = readProperties(tree)
	}
	for _, f := range p.files {
		for _, c := range f.classes {
			for _, m := range c.methods {
				p.findPrefixes(m.body, c)
			}
		}
	}
	for _, f := range p.files {
		if err := ctx.Err(); err != nil {
			return routes.Found{}, err
		}
		for _, c := range f.classes {
			p.readController(c)
		}
		if f.functional {
			p.readRouters(f)
		}
	}
	return p.found, ctx.Err()
}

func (p *project) load(fsys fs.FS, name string, language lexer.Language) {
	unreadable := func(line int, message string) {
		p.found.Problems = append(p.found.Problems, routes.Problem{File: name, Line: line, Message: message, Unreadable: true})
	}
	content, err := fs.ReadFile(fsys, name)
	if err != nil {
		unreadable(0, "it cannot be read: "+err.Error())
		return
	}
	tokens, flaws := lexer.Scan(language, content)
	if len(flaws) > 0 {
		unreadable(flaws[0].Line, "it is not valid code, so routes in it may be missed: "+flaws[0].Message)
	}
	f := readFile(name, tokens)
	keepsBodies := f.functional || bytes.Contains(content, []byte("addPathPrefix"))
	p.files, p.tops[f.pkg] = append(p.files, f), append(p.tops[f.pkg], f.top)
	for _, c := range f.classes[1:] {
		p.classes[c.fullName] = append(p.classes[c.fullName], c)
		if _, starts := named(c.annotations, "SpringBootApplication", "SpringCloudApplication"); starts {
			p.applications[moduleOf(name)] = true
		}
		for _, m := range c.methods {
			if !keepsBodies {
				m.body = nil
			}
		}
	}
}

// propertiesOf gives a module's own. A library module runs with those of the applications,
// as far as they agree.
func (p *project) propertiesOf(f *file) properties {
	module := moduleOf(f.name)
	if own, found := p.modules[module]; p.applications[module] || found && len(p.applications) == 0 {
		return own
	}
	var shared routes.Settings
	for _, other := range sortedKeys(p.modules) {
		switch settings := p.modules[other].Settings; {
		case !p.applications[other] && len(p.applications) > 0:
		case shared == nil:
			shared = maps.Clone(settings)
		default:
			maps.DeleteFunc(shared, func(key, value string) bool { return settings[key] != value })
		}
	}
	merged := routes.Settings{}
	maps.Copy(merged, p.modules[module].Settings)
	maps.Copy(merged, shared)
	return properties{merged}
}

// add joins the parts of a path, and adds the route for each method. The file says whose properties apply.
func (p *project) add(of *file, parts, methods []string, route routes.Route) {
	settings := p.propertiesOf(of)
	whole, missing := settings.fill(settings.contextPath())
	if missing != "" {
		whole = ""
		p.report(of, 0, "its routes may lack a prefix: the context path needs the property %s, which has no value in the source", missing)
	}
	own := ""
	for _, part := range parts {
		filled, missing := settings.fill(part)
		if missing != "" || strings.Contains(filled, "#{") {
			p.found.Problems = append(p.found.Problems, routes.Problem{
				File: route.File, Line: route.Line, Message: fmt.Sprintf("a route is left out: %.80q needs a property or an expression that has no value in the source", part),
			})
			return
		}
		own = join(own, filled)
	}
	template, types := routes.Template(join(whole, own))
	if len(route.Types) == 0 {
		route.Types = types
	}
	for _, method := range methods {
		route.Method, route.Path, route.Framework = method, template, "spring"
		p.found.Routes = append(p.found.Routes, route)
	}
}

func (p *project) report(f *file, line int, format string, args ...any) {
	p.found.Problems = append(p.found.Problems, routes.Problem{File: f.name, Line: line, Message: fmt.Sprintf(format, args...)})
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
