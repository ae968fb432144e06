package node

import (
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes/script"
)

var nestJS = &script.Framework{Name: "nestjs", Join: joinNest, Spell: spell}

func joinNest(prefix, path string) string {
	return "/" + strings.Trim(strings.Trim(prefix, "/")+"/"+strings.Trim(path, "/"), "/")
}

// texts reads a string or a list of them. No value is one empty string.
func texts(v script.Value) []string {
	var all []string
	for _, item := range script.Flatten(v) {
		if scalar, _ := item.(script.Scalar); script.IsNull(item) && scalar.Text == "" {
			item = script.Text("")
		}
		all = append(all, script.String(item))
	}
	if all == nil {
		return []string{""}
	}
	return all
}

func (n *nest) serve(app *nestApp, class *script.Class, modulePath string, standing script.Standing) {
	n.Budgeted(script.Place{File: class.File}, func() { n.addController(app, class, modulePath, standing) })
}

// addController joins the global prefix, the version, and the paths of the module, the controller and the method.
func (n *nest) addController(app *nestApp, class *script.Class, modulePath string, standing script.Standing) {
	var controller mark
	for _, ancestor := range slices.Backward(class.Ancestors()) {
		if ancestor, ok := ancestor.(*script.Class); ok {
			if m, ok := n.marked(ancestor.Object, "Controller"); ok {
				controller = m
			}
		}
	}
	prefixes, version := controller.Arg(0), script.Value(nil)
	if options, ok := prefixes.(*script.Object); ok {
		prefixes, version = n.Lookup(options, "path"), n.Lookup(options, "version")
	}
	r := n.NewRouter(nestJS, standing, controller.Place)
	for _, name := range n.Keys(class) {
		method, ok := n.Lookup(class, name).(*script.Closure)
		if !ok {
			continue
		}
		m, ok := n.marked(method.Object, append(slices.Clip(nestVerbs), "RequestMapping")...)
		if !ok {
			continue
		}
		e := script.Endpoint{Handler: name, Types: n.paramTypes(method), Place: m.Place}
		verb, paths := strings.Replace(m.name, "Sse", "Get", 1), m.Arg(0)
		if m.name == "RequestMapping" {
			verb, paths = script.StringOr(n.Lookup(paths, "method"), "GET"), n.Lookup(paths, "path")
		}
		e.Method = methodOf(verb)
		own, _ := n.marked(method.Object, "Version")
		for _, prefix := range texts(prefixes) {
			for _, path := range texts(paths) {
				path = joinNest(modulePath, joinNest(prefix, path))
				for _, segment := range n.versions(app, own.Arg(0), version) {
					if e.Path = joinNest(segment, path); !n.excludes(app, verb, path) {
						e.Path = joinNest(app.prefix, e.Path)
					}
					n.Add(r, e)
				}
			}
		}
	}
}

// versions gives the segments that versioning by URI adds.
func (n *nest) versions(app *nestApp, ofMethod, ofController script.Value) []string {
	if app.versioning == nil || script.StringOr(n.Lookup(app.versioning, "type"), "URI") != "URI" {
		return []string{""}
	}
	prefix := script.StringOr(n.Lookup(app.versioning, "prefix"), "v")
	if prefix == "false" {
		prefix = ""
	}
	for _, given := range []script.Value{ofMethod, ofController, n.Lookup(app.versioning, "defaultVersion")} {
		if scalar, _ := given.(script.Scalar); script.IsNull(given) && scalar.Text == "" {
			continue
		}
		var segments []string
		for _, version := range script.Flatten(given) {
			if u, ok := version.(*script.Unknown); ok && u.Name() == "VERSION_NEUTRAL" {
				segments = append(segments, "")
			} else {
				segments = append(segments, prefix+script.String(version))
			}
		}
		return segments
	}
	return []string{""}
}

var spelledParam = lazy.Regexp(`\\\{(\w+)\\\}`)

// excludes tells whether a route goes without the global prefix.
func (n *nest) excludes(app *nestApp, verb, path string) bool {
	for _, rule := range script.Flatten(app.exclude) {
		if options, ok := rule.(*script.Object); ok {
			if method := script.StringOr(n.Lookup(options, "method"), "ALL"); method != "ALL" && !strings.EqualFold(method, verb) {
				continue
			}
			rule = n.Lookup(options, "path")
		}
		pattern := joinNest("", script.String(rule))
		forms, _ := spell(pattern)
		for _, form := range forms {
			segment := `[^/]+`
			if strings.Contains(pattern, "*") {
				segment = `.*`
			}
			if ok, _ := regexp.MatchString("^"+spelledParam.ReplaceAllString(regexp.QuoteMeta(form), segment)+"$", path); ok {
				return true
			}
		}
	}
	return false
}

var nestTypes = map[string]string{
	"ParseIntPipe": "integer", "ParseFloatPipe": "number", "ParseBoolPipe": "boolean", "ParseUUIDPipe": "uuid",
	"number": "number", "boolean": "boolean",
}

// paramTypes reads @Param("id", ParseIntPipe) id: number.
func (n *nest) paramTypes(method *script.Closure) map[string]string {
	types := map[string]string{}
	for _, param := range method.Func.Params {
		for _, decorator := range param.Decorators {
			call, ok := decorator.(*script.Apply)
			if !ok || script.Describe(call.Callee) != "Param" || len(call.Args) == 0 {
				continue
			}
			name := script.String(n.Evaluate(method, call.Args[0].Value))
			types[name] = nestTypes[script.Describe(param.Type)]
			for _, pipe := range call.Args[1:] {
				if kind, ok := nestTypes[strings.TrimSuffix(script.Describe(pipe.Value), "()")]; ok {
					types[name] = kind
				}
			}
		}
	}
	return types
}
