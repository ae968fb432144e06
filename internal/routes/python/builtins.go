package python

import "github.com/qagen/qagen/internal/routes/script"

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
		"vars": d.dict,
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
	} {
		d.Globals.Set(name, script.Builtin(builtin))
	}
	d.Globals.Set("setattr", procedure(func(call script.Call) {
		if o, ok := call.Arg(0).(*script.Object); ok && call.Arg(2) != nil {
			o.Set(script.String(call.Arg(1)), call.Arg(2))
		}
	}))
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
	if u, ok := v.(*script.Unknown); ok && (!u.External || script.ContainsAny(u.Origin, "()", script.InstanceOf)) {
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
