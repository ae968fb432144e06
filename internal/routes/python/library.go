package python

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

func (d *dialect) defineBuiltins() {
	sequence := func(call script.Call) script.Value {
		if call.Arg(0) == nil {
			return &script.List{}
		}
		return &script.List{Items: d.Items(call.Arg(0))}
	}
	for name, builtin := range map[string]func(script.Call) script.Value{
		"list": sequence, "tuple": sequence, "set": sequence, "frozenset": sequence, "sorted": sequence, "reversed": sequence,
		"dict": d.dict, "getattr": d.getattr, "hasattr": d.hasattr, "isinstance": d.isinstance,
		"dir":  func(call script.Call) script.Value { return d.Entries(call.Arg(0), "keys") },
		"vars": func(call script.Call) script.Value { return d.dict(call) },
		"enumerate": func(call script.Call) script.Value {
			pairs := &script.List{}
			for i, item := range d.Items(call.Arg(0)) {
				pairs.Add(&script.List{Items: []script.Value{script.Number(i), item}})
			}
			return pairs
		},
		"zip": func(call script.Call) script.Value {
			rows := &script.List{}
			for i := range d.Items(call.Arg(0)) {
				row := &script.List{}
				for _, column := range call.Args {
					row.Add(d.Entry(column, script.Number(i).Text))
				}
				rows.Add(row)
			}
			return rows
		},
		"setattr": func(call script.Call) script.Value {
			if o, ok := call.Arg(0).(*script.Object); ok && call.Arg(2) != nil {
				o.Set(script.String(call.Arg(1)), call.Arg(2))
			}
			return nil
		},
	} {
		d.Globals.Set(name, script.Builtin(builtin))
	}
}

func (d *dialect) dict(call script.Call) script.Value {
	dict := &script.Object{Plain: true}
	if pairs, ok := call.Arg(0).(*script.List); ok {
		for _, pair := range pairs.Items {
			dict.Set(script.String(d.Entry(pair, "0")), d.Entry(pair, "1"))
		}
	}
	d.Merge(dict, call.Arg(0))
	d.Merge(dict, call.Named)
	return dict
}

func (d *dialect) getattr(call script.Call) script.Value {
	name := script.String(call.Arg(1))
	if v := d.Lookup(call.Arg(0), name); v != nil {
		return v
	}
	if script.HasHole(name) || call.Arg(2) == nil || script.IsUnknown(call.Arg(0)) && script.IsNull(call.Arg(2)) {
		return d.Get(call.Arg(0), name)
	}
	return call.Arg(2)
}

func (d *dialect) hasattr(call script.Call) script.Value {
	if d.Lookup(call.Arg(0), script.String(call.Arg(1))) != nil {
		return script.Bool(true)
	}
	if o, ok := call.Arg(0).(*script.Object); ok && o.Base == nil && o.Router == nil {
		return script.Bool(false)
	}
	return nil
}

func (d *dialect) isinstance(call script.Call) script.Value {
	v := call.Arg(0)
	if script.IsUnknown(v) {
		return nil
	}
	var result script.Value = script.Bool(false)
	_, isList := v.(*script.List)
	for _, class := range script.Flatten(call.Arg(1)) {
		u, _ := class.(*script.Unknown)
		is := false
		switch {
		case u != nil && u.Origin == "str":
			is = script.IsText(v)
		case u != nil && (u.Name() == "APIRouter" || u.Name() == "Blueprint"):
			is = script.RouterOf(v) != nil && script.RouterOf(v).Standing == script.Part
		case class == d.Own(d.Globals, "list") || class == d.Own(d.Globals, "tuple"):
			is = isList
		default:
			result = nil
		}
		if is {
			return script.Bool(true)
		}
	}
	return result
}

func (d *dialect) environ() script.Value {
	return &script.Object{Missing: func(name string) script.Value {
		if name != "get" && name != "setdefault" {
			return d.Env(d.File(), name)
		}
		return script.Builtin(d.getenv)
	}}
}

func (d *dialect) getenv(call script.Call) script.Value {
	return d.EnvOr(call.File, script.String(call.Arg(0, "key")), call.Arg(1, "default"))
}

// callLibrary knows the functions through which paths, settings and modules pass.
func (d *dialect) callLibrary(callee *script.Unknown, call script.Call) script.Value {
	first := call.Arg(0)
	text := script.String(first)
	switch callee.Origin {
	case "os.getenv":
		return d.getenv(call)
	case "str", "int", "os.fspath", "os.path.abspath", "os.path.realpath", "os.path.normpath", "copy.copy", "copy.deepcopy":
		return first
	case "typing.cast":
		return call.Arg(1)
	case "os.path.join", "posixpath.join", "pathlib.Path", "pathlib.PurePosixPath":
		return script.JoinPaths(call.Args)
	case "os.path.dirname":
		return script.Text(path.Dir(text))
	case "os.path.basename":
		return script.Text(path.Base(text))
	case "os.path.splitext":
		return &script.List{Items: []script.Value{script.Text(strings.TrimSuffix(text, path.Ext(text))), script.Text(path.Ext(text))}}
	case "os.path.isdir", "os.path.isfile":
		if d.IsFile(text) || d.IsFolder(text) {
			return script.Bool(d.IsFile(text) == (callee.Name() == "isfile"))
		}
	case "os.listdir":
		return d.Listing(first)
	case "glob.glob":
		return d.Glob(text)
	case "functools.partial":
		return d.partial(call)
	case "inspect.getmembers":
		return d.Entries(first, "items")
	case "importlib.import_module", "__import__", "werkzeug.utils.import_string", "werkzeug.import_string":
		if within := call.Arg(1, "package"); strings.HasPrefix(text, ".") && script.IsText(within) {
			text = script.String(within) + text
		}
		return d.importString(call.File, text)
	case "pkgutil.iter_modules", "pkgutil.walk_packages":
		return d.listModules(call, callee.Name() == "walk_packages")
	}
	return d.settingDefault(callee, call)
}

func (d *dialect) listModules(call script.Call, deep bool) script.Value {
	list := &script.List{}
	for _, folder := range script.Flatten(call.Arg(0, "path")) {
		if !d.IsFolder(script.String(folder)) {
			return nil
		}
		d.submodules(script.String(folder), script.StringOr(call.Arg(1, "prefix"), ""), deep, list)
	}
	return list
}

func (d *dialect) partial(given script.Call) script.Value {
	return script.Builtin(func(call script.Call) script.Value {
		named := &script.Object{Plain: true}
		d.Merge(named, given.Named)
		d.Merge(named, call.Named)
		call.Args, call.Named = slices.Concat(given.From(1), call.Args), named
		return d.Invoke(given.Arg(0), call)
	})
}

// settingDefault reads the libraries of settings by the shape of their calls:
// Field("/api"), config("PREFIX", default="/api"), env.str("PREFIX", "/api") and settings.get("prefix", "/api").
func (d *dialect) settingDefault(callee *script.Unknown, call script.Call) script.Value {
	key := script.String(call.Arg(0))
	switch name := callee.Name(); {
	case call.Arg(-1, "default") != nil && callee.External:
		return script.AsSetting(call.Arg(-1, "default"))
	case call.Arg(-1, "default_factory") != nil:
		return d.Invoke(call.Arg(-1, "default_factory"), call.With())
	case name == "Field":
		return script.AsSetting(call.Arg(0))
	case !script.IsText(call.Arg(0)):
	case callee.External && script.ContainsAny(callee.Origin, "decouple", "environ", "starlette.config"):
		return d.EnvOr(call.File, key, call.Arg(1))
	case name == "get" && script.IsText(call.Arg(1)):
		return script.AsSetting(call.Arg(1))
	}
	// Middleware that wraps an application serves its routes.
	if wrapped := call.Arg(0, "app"); callee.External && script.RouterOf(wrapped) != nil &&
		script.ContainsAny(callee.Name(), "Middleware", "WsgiToAsgi", "ASGIApp", "ProxyFix") {
		return wrapped
	}
	return nil
}
