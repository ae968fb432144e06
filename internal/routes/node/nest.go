package node

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

// nest gathers what decorators and start-up code say. Routes are made from it when all code has been walked.
type nest struct {
	*dialect
	marks   map[*script.Object][]mark
	classes []*script.Class
	apps    []*nestApp
	// loaders are the functions that give ConfigService its settings.
	loaders []loader
}

// mark is one of Nest's decorators on a class or a method.
type mark struct {
	name string
	script.Call
}

type loader struct {
	file, namespace string
	factory         script.Value
}

type nestApp struct {
	root                script.Value
	prefix              string
	exclude, versioning script.Value
	// started is true once it listens or is initialised.
	started bool
	script.Place
}

var nestVerbs = []string{"Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "All", "Search", "Sse"}

func (n *nest) call(callee *script.Unknown, call script.Call) script.Value {
	name := callee.Name()
	switch {
	case strings.Contains(callee.Origin, "ConfigService") && (name == "get" || name == "getOrThrow"):
		return n.setting(n.settings(call.File), call)
	case name == "setGlobalPrefix" || name == "enableVersioning":
		// The application was not seen being made, or was passed in a way that is not followed.
		return n.Invoke(n.Get(n.appObject(n.nearestApp(call.File)), name), call)
	case name == "Crud" && callee.External:
		n.Report(call.Place, "the routes that @Crud generates are not followed")
	case !strings.HasPrefix(callee.Origin, "@nestjs/"):
		return nil
	case callee.Origin == "@nestjs/core.NestFactory.create":
		app := &nestApp{root: call.Arg(0), Place: call.Place}
		n.apps = append(n.apps, app)
		return n.appObject(app)
	case name == "registerAs":
		n.loaders = append(n.loaders, loader{call.File, script.String(call.Arg(0)), call.Arg(1)})
		factory := script.Builtin(func(script.Call) script.Value { return n.Invoke(call.Arg(1), call.With()) })
		factory.Set("KEY", factory)
		return factory
	case callee.Origin == "@nestjs/config.ConfigModule.forRoot":
		for _, factory := range script.Flatten(n.Get(call.Arg(0), "load")) {
			n.loaders = append(n.loaders, loader{file: call.File, factory: factory})
		}
	case name == "applyDecorators":
		return script.Builtin(func(target script.Call) script.Value {
			for _, decorator := range call.Args {
				n.Invoke(decorator, target)
			}
			return nil
		})
	case strings.HasPrefix(callee.Origin, "@nestjs/common.") &&
		(slices.Contains(nestVerbs, name) || name == "Controller" || name == "Module" || name == "Version" || name == "RequestMapping"):
		return script.Builtin(func(target script.Call) script.Value {
			n.mark(mark{name, call}, target)
			return nil
		})
	}
	return nil
}

func (n *nest) mark(m mark, target script.Call) {
	var on *script.Object
	if method, ok := n.Lookup(target.Arg(2), "value").(*script.Closure); ok {
		on = method.Object
	} else if class, ok := target.Arg(0).(*script.Class); ok {
		if on = class.Object; len(n.marks[on]) == 0 {
			n.classes = append(n.classes, class)
		}
	} else {
		return
	}
	// A decorator of the project's own may have wrapped Nest's: the route is where that is applied.
	if target.Line > 0 {
		m.Place = target.Place
	}
	n.marks[on] = append(n.marks[on], m)
}

// marked gives the last mark with one of the names, which is the one that Nest keeps.
func (n *nest) marked(on *script.Object, names ...string) (mark, bool) {
	for _, m := range slices.Backward(n.marks[on]) {
		if slices.Contains(names, m.name) {
			return m, true
		}
	}
	return mark{}, false
}

func (n *nest) appObject(app *nestApp) script.Value {
	o := &script.Object{}
	o.Set("setGlobalPrefix", script.Builtin(func(call script.Call) script.Value {
		app.prefix, app.exclude = script.String(call.Arg(0)), n.Lookup(call.Arg(1), "exclude")
		return o
	}))
	o.Set("enableVersioning", script.Builtin(func(call script.Call) script.Value {
		if app.versioning = call.Arg(0); app.versioning == nil {
			app.versioning = &script.Object{Plain: true}
		}
		return o
	}))
	start := script.Builtin(func(script.Call) script.Value {
		app.started = true
		return o
	})
	o.Set("listen", start)
	o.Set("init", start)
	get := script.Builtin(func(call script.Call) script.Value {
		switch token := call.Arg(0).(type) {
		case *script.Class:
			return n.Instance(token)
		case *script.Unknown:
			return token
		case *script.Object:
			return n.Invoke(token, call.With())
		}
		return nil
	})
	o.Set("get", get)
	o.Set("resolve", get)
	o.Missing = func(name string) script.Value {
		if name == "select" || strings.HasPrefix(name, "use") || strings.HasPrefix(name, "enable") {
			return script.Builtin(func(script.Call) script.Value { return o })
		}
		return nil
	}
	return o
}

// nearestApp makes an application if there is none.
func (n *nest) nearestApp(file string) *nestApp {
	if len(n.apps) == 0 {
		n.apps = append(n.apps, &nestApp{Place: script.Place{File: file}})
	}
	return slices.MaxFunc(n.apps, func(a, b *nestApp) int { return script.Nearness(a.File, file) - script.Nearness(b.File, file) })
}

// settings is what ConfigService holds. The loaders nearest to the file win.
func (n *nest) settings(file string) script.Value {
	loaders := slices.Clone(n.loaders)
	slices.SortStableFunc(loaders, func(a, b loader) int { return script.Nearness(b.file, file) - script.Nearness(a.file, file) })
	return &script.Object{Missing: func(name string) script.Value {
		for _, l := range loaders {
			if l.namespace == name {
				return n.Invoke(l.factory, script.Call{})
			}
		}
		for _, l := range loaders {
			if _, plain := l.factory.(*script.Closure); plain && l.namespace == "" {
				if v := n.Lookup(n.Invoke(l.factory, script.Call{}), name); v != nil {
					return v
				}
			}
		}
		return nil
	}}
}
