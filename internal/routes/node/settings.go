package node

import (
	"path"
	"strings"

	"github.com/qagen/qagen/internal/routes/script"
)

// setting is get("a.b", default) on a tree of settings.
func (d *dialect) setting(settings script.Value, call script.Call) script.Value {
	key := script.String(call.Arg(0))
	v := settings
	for part := range strings.SplitSeq(key, ".") {
		v = d.Lookup(v, part)
	}
	if _, scalar := v.(script.Scalar); v != nil && !scalar && !script.IsUnknown(v) || !script.HasHole(script.String(v)) {
		return script.AsSetting(v)
	}
	otherwise := call.Arg(1)
	if _, options := otherwise.(*script.Object); options {
		otherwise = nil
	}
	return d.EnvOr(call.File, key, otherwise)
}

func (d *dialect) configFile(file string) script.Value {
	for _, folder := range script.Upward(file) {
		if found := d.fileAt(path.Join(folder, "config/default")); found != "" {
			return d.Import(file, &script.Import{Module: "/" + found, Name: "default"})
		}
	}
	return nil
}

func (d *dialect) convict(schema script.Value) script.Value {
	config := &script.Object{}
	config.Set("get", script.Builtin(func(call script.Call) script.Value {
		return d.setting(schema, call.With(script.Text(script.String(call.Arg(0))+".default")))
	}))
	return config
}
