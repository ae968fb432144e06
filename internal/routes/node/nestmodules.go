package node

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

const maxRouteNesting = 20

// moduleGraph is what one application imports.
type moduleGraph struct {
	*nest
	seen        map[script.Value]bool
	controllers []placed
	// paths are those that RouterModule gives to modules.
	paths map[*script.Class]string
	// incomplete is true if a list of controllers was not followed.
	incomplete bool
}

type placed struct{ controller, module *script.Class }

func (n *nest) graphOf(at script.Place, roots ...script.Value) *moduleGraph {
	g := &moduleGraph{nest: n, seen: map[script.Value]bool{}, paths: map[*script.Class]string{}}
	n.Budgeted(at, func() {
		for _, root := range roots {
			g.visit(root)
		}
	})
	return g
}

// addRoutes serves each controller in the applications that import it. As not every import can be
// followed, one that other code refers to is served by the nearest application.
func (n *nest) addRoutes() {
	// An application that is never started, beside one that is, only lends its services to a script.
	if slices.ContainsFunc(n.apps, func(app *nestApp) bool { return app.started }) {
		n.apps = slices.DeleteFunc(n.apps, func(app *nestApp) bool { return !app.started && app.prefix == "" && app.versioning == nil })
	}
	graphs, served, listed := map[*nestApp]*moduleGraph{}, map[*script.Class]bool{}, map[*script.Class]bool{}
	for _, app := range slices.Clone(n.apps) {
		graphs[app] = n.graphOf(app.Place, app.root)
		for _, p := range graphs[app].controllers {
			served[p.controller] = true
			n.serve(app, p.controller, graphs[app].paths[p.module], script.Application)
		}
	}
	var used []script.Value
	for _, class := range slices.Clone(n.classes) {
		if class.Used || len(n.apps) == 0 {
			used = append(used, class)
		}
	}
	loose := n.graphOf(script.Place{}, used...)
	modules := map[*script.Class]*script.Class{}
	for _, p := range loose.controllers {
		modules[p.controller] = p.module
	}
	for _, class := range slices.Clone(n.classes) {
		for _, p := range n.ownControllers(class) {
			listed[p] = true
		}
		for _, base := range class.Ancestors()[1:] {
			if base, ok := base.(*script.Class); ok && modules[base] == nil {
				served[base] = true
			}
		}
	}
	headless := len(n.apps) == 0
	for _, class := range slices.Clone(n.classes) {
		m, ok := n.marked(class.Object, "Controller")
		switch {
		case !ok || served[class]:
		case headless || modules[class] != nil || !listed[class] && (class.Used || loose.incomplete):
			n.serve(n.nearestApp(class.File), class, loose.paths[modules[class]], script.Assumed)
		default:
			n.Report(m.Place, "%s is in no module that an application imports, so its routes are left out", class.Def.Name)
		}
	}
}

func (n *nest) ownControllers(module *script.Class) []*script.Class {
	var controllers []*script.Class
	m, _ := n.marked(module.Object, "Module")
	for _, v := range script.Flatten(n.Lookup(m.Arg(0), "controllers")) {
		if controller, ok := v.(*script.Class); ok {
			controllers = append(controllers, controller)
		}
	}
	return controllers
}

func (g *moduleGraph) visit(module script.Value) {
	if module == nil || g.seen[module] {
		return
	}
	g.seen[module] = true
	switch module := module.(type) {
	case *script.Class:
		if m, ok := g.marked(module.Object, "Module"); ok {
			g.read(module, m.Arg(0))
		}
	case *script.Object:
		// A dynamic module adds to what its class declares.
		class, _ := g.Lookup(module, "module").(*script.Class)
		if g.read(class, module); class != nil {
			g.visit(class)
		}
	case *script.Unknown:
		switch {
		case strings.Contains(module.Origin, "RouterModule."):
			g.place(script.Flatten(module.Args...), "", maxRouteNesting)
		case module.Name() == "forwardRef()" && len(module.Args) > 0:
			g.visit(g.Invoke(module.Args[0], script.Call{}))
		case module.Name() == "registerWhen()" && len(module.Args) > 0:
			g.visit(module.Args[0])
		}
	}
}

func (g *moduleGraph) read(module *script.Class, metadata script.Value) {
	for _, v := range script.Flatten(g.Lookup(metadata, "controllers")) {
		if controller, ok := v.(*script.Class); ok {
			g.controllers = append(g.controllers, placed{controller, module})
		}
		g.incomplete = g.incomplete || script.IsUnknown(v)
	}
	for _, imported := range script.Flatten(g.Lookup(metadata, "imports")) {
		g.visit(imported)
	}
}

// place reads the routes of RouterModule.register.
func (g *moduleGraph) place(entries []script.Value, under string, depth int) {
	for _, entry := range entries {
		if class, ok := entry.(*script.Class); ok {
			g.paths[class] = under
		} else if _, ok := entry.(*script.Object); ok && depth > 0 {
			path := joinNest(under, script.StringOr(g.Lookup(entry, "path"), ""))
			g.place(script.Flatten(g.Lookup(entry, "module"), g.Lookup(entry, "children")), path, depth-1)
		}
	}
}
