package python

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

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
	case "werkzeug.utils.find_modules":
		return d.findModules(call)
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

func (d *dialect) findModules(call script.Call) script.Value {
	name := script.String(call.Arg(0, "import_path"))
	at, found := d.resolve(call.File, name)
	if !found {
		return nil
	}
	modules, names := &script.List{}, &script.List{}
	d.submodules(at, name+".", script.StringOr(call.Arg(2, "recursive"), "") == "true", modules)
	for _, module := range modules.Items {
		if script.String(d.Get(module, "ispkg")) == "false" || script.StringOr(call.Arg(1, "include_packages"), "") == "true" {
			names.Add(d.Get(module, "name"))
		}
	}
	return names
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
	case !script.IsText(call.Arg(0)), name == "Config":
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
