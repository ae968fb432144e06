package node

import (
	"path"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

func (d *dialect) defineGlobals() {
	d.Globals.Set("global", d.Globals)
	d.Globals.Set("globalThis", d.Globals)
}

func (d *dialect) environment() script.Value {
	// Not plain, so that a copy of it is not taken to lack anything.
	return &script.Object{Missing: func(name string) script.Value { return d.Env(d.File(), name) }}
}

// callLibrary knows the functions through which paths, settings and routers pass.
func (d *dialect) callLibrary(callee *script.Unknown, call script.Call) script.Value {
	first := call.Arg(0)
	switch callee.Origin {
	case "Object.keys", "Object.values", "Object.entries":
		return d.Entries(first, callee.Name())
	case "Object.getOwnPropertyNames":
		return d.Entries(first, "keys")
	case "Object.assign":
		if into, ok := first.(*script.Object); ok {
			for _, from := range call.From(1) {
				d.Merge(into, from)
			}
		}
		return first
	case "Object.freeze", "Object.seal", "Promise.resolve", "Promise.all", "Array.from", "String", "Number", "parseInt",
		"url.fileURLToPath", "url.pathToFileURL", "fs.statSync", "fs.lstatSync", "__importDefault", "__importStar":
		return first
	case "Array.isArray":
		if _, isList := first.(*script.List); !script.IsUnknown(first) {
			return script.Bool(isList)
		}
	case "Set":
		return &script.List{Items: script.Flatten(first)}
	case "Map":
		return d.newMap(first)
	case "module.createRequire":
		return d.require(call.File)
	case "config.get":
		return d.setting(d.configFile(call.File), call)
	case "convict":
		return d.convict(first)
	case "Reflect.defineMetadata", "Reflect.getMetadata", "Reflect.getOwnMetadata", "Reflect.hasMetadata":
		return d.reflect(callee.Name(), call)
	}
	if v := d.callFiles(callee.Origin, call); v != nil {
		return v
	}
	return d.callByShape(callee, call)
}

func (d *dialect) callFiles(origin string, call script.Call) script.Value {
	text := script.String(call.Arg(0))
	switch strings.Replace(origin, ".posix", "", 1) {
	case "path.join", "url-join":
		return script.JoinPaths(call.Args)
	case "path.resolve":
		from := 0
		for i, part := range call.Args {
			if strings.HasPrefix(script.String(part), "/") {
				from = i
			}
		}
		if !strings.HasPrefix(script.String(call.Arg(from)), "/") {
			return script.JoinPaths(append([]script.Value{d.workingFolder(call.File)}, call.Args...))
		}
		return script.JoinPaths(call.From(from))
	case "process.cwd":
		return d.workingFolder(call.File)
	case "path.dirname":
		return script.Text(path.Dir(text))
	case "path.extname":
		return script.Text(path.Ext(text))
	case "path.basename":
		return script.Text(strings.TrimSuffix(path.Base(text), script.StringOr(call.Arg(1), "")))
	case "path.parse":
		parts := &script.Object{}
		parts.Set("name", script.Text(strings.TrimSuffix(path.Base(text), path.Ext(text))))
		parts.Set("ext", script.Text(path.Ext(text)))
		return parts
	case "fs.readdirSync", "fs.promises.readdir", "fs/promises.readdir":
		return d.Listing(script.Text(d.absolute(call.File, text)))
	case "glob.sync", "glob.globSync", "fast-glob.sync":
		return d.Glob(d.absolute(call.File, text))
	}
	return nil
}

// workingFolder is that of the nearest package.json.
func (d *dialect) workingFolder(file string) script.Scalar {
	for _, folder := range script.Upward(file) {
		if d.IsFile(path.Join(folder, "package.json")) {
			return script.Text(path.Join("/", folder))
		}
	}
	return script.Text("/")
}

func (d *dialect) absolute(file, name string) string {
	if strings.HasPrefix(name, "/") {
		return name
	}
	return path.Join(d.workingFolder(file).Text, name)
}

// callByShape reads containers, schemas of settings and wrappers by the shape of their calls.
func (d *dialect) callByShape(callee *script.Unknown, call script.Call) script.Value {
	first, name := call.Arg(0), callee.Name()
	class, isClass := first.(*script.Class)
	options, isObject := first.(*script.Object)
	switch {
	case isClass && (name == "get" || name == "resolve"):
		return d.Instance(class)
	case name == "default" && script.IsText(first):
		return &script.Unknown{Origin: callee.Origin + "()", External: callee.External, Default: first}
	case name == "asString" && callee.Default != nil:
		return script.AsSetting(callee.Default)
	case isObject && options.Plain && script.IsText(d.Own(options, "default")):
		return &script.Unknown{Origin: callee.Origin + "()", External: callee.External, Default: d.Own(options, "default")}
	case callee.External && len(call.Args) == 1 && script.RouterOf(first) != nil:
		return first
	case callee.External && strings.Contains(callee.Origin, "lodash") && script.ContainsAny(name, "merge", "extend", "assign"):
		merged := &script.Object{}
		for _, from := range call.Args {
			d.Merge(merged, from)
		}
		return merged
	}
	return nil
}

type metadataKey struct {
	target         script.Value
	name, property string
}

// reflect is the store of reflect-metadata, through which home-made decorators pass their routes.
func (d *dialect) reflect(function string, call script.Call) script.Value {
	position := 1
	if function == "defineMetadata" {
		position = 2
	}
	key := metadataKey{call.Arg(position), script.String(call.Arg(0)), script.StringOr(call.Arg(position+1), "")}
	switch target := key.target.(type) {
	case *script.Object:
		if target.Class != nil {
			key.target = target.Class
		}
	case *script.Closure:
		key.target = target.Object
	}
	v, found := d.metadata[key]
	switch {
	case function == "defineMetadata":
		d.metadata[key] = call.Arg(1)
	case function == "hasMetadata":
		return script.Bool(found)
	case found:
		return v
	}
	return script.Scalar{}
}

// newMap makes a Map whose keys are texts.
func (d *dialect) newMap(pairs script.Value) script.Value {
	entries := &script.Object{Plain: true}
	if pairs != nil {
		for _, pair := range d.Items(pairs) {
			entries.Set(script.String(d.Entry(pair, "0")), d.Entry(pair, "1"))
		}
	}
	m := &script.Object{Iterate: func() script.Value { return d.Entries(entries, "entries") }}
	for _, side := range []string{"keys", "values", "entries"} {
		m.Set(side, script.Builtin(func(script.Call) script.Value { return d.Entries(entries, side) }))
	}
	m.Set("get", script.Builtin(func(call script.Call) script.Value { return d.Own(entries, script.String(call.Arg(0))) }))
	m.Set("set", script.Builtin(func(call script.Call) script.Value {
		entries.Set(script.String(call.Arg(0)), call.Arg(1))
		return m
	}))
	m.Set("forEach", script.Builtin(func(call script.Call) script.Value {
		for _, key := range d.Keys(entries) {
			d.Invoke(call.Arg(0), call.With(d.Entry(entries, key), script.Text(key)))
		}
		return nil
	}))
	return m
}
