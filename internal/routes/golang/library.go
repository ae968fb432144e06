package golang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

func (m *machine) foreignName(name foreign) value {
	if method, isMethod := strings.CutPrefix(name.name, "Method"); frameworkOf(name.path) != nil && allMethods[strings.ToUpper(method)] && (isMethod || allMethods[method]) {
		return text{s: strings.ToUpper(method)}
	}
	if name == (foreign{"net/http", "DefaultServeMux"}) {
		return m.defaultMux
	}
	return name
}

// callForeign knows the functions that make routers, paths and settings.
func (m *machine) callForeign(callee foreign, c site) value {
	if framework := frameworkOf(callee.path); framework != nil && framework.makers[callee.name] {
		r := m.newRouter(framework, made)
		r.madeAt = c.expr.Pos()
		return r
	}
	var result value
	switch name := callee.path + "." + callee.name; name {
	case "net/http.Handle", "net/http.HandleFunc":
		return callServeMux(m, m.defaultMux, callee.name, c)
	case "net/http.StripPrefix":
		return unknown{wraps: []value{c.arg(1)}, strips: c.arg(0)}
	case "net/http.HandlerFunc", "net/http.Handler", ".string":
		return c.arg(0)
	case ".len":
		return lengthOf(c.arg(0))
	case ".new", ".make":
		return m.allocate(c)
	case ".copy":
		to, isList := c.arg(0).(*list)
		if from, ok := c.arg(1).(*list); ok && isList {
			to.items = slices.Clone(from.items)
		}
		return unknown{}
	case "slices.Clone", "maps.Clone", "sync.OnceFunc", "sync.OnceValue", "sync.OnceValues":
		return c.arg(0)
	case ".append":
		return appended(c.arg(0), c.from(1))
	case "slices.Concat":
		result = &list{}
		for _, part := range c.args {
			known, _ := part.(*list)
			result = appended(result, cmp.Or(known, &list{}).items)
		}
	case "cmp.Or":
		result = firstGiven(c.args)
	case "fmt.Sprintf":
		result = sprintf(c.args)
	case "strings.Join":
		if l, ok := c.arg(0).(*list); ok {
			result = onTexts(append(slices.Clip(l.items), c.arg(1)), func(s []string) string { return strings.Join(s[:len(s)-1], s[len(s)-1]) })
		}
	case "strconv.Itoa":
		if n, ok := c.arg(0).(number); ok {
			result = text{s: strconv.Itoa(int(n))}
		}
	default:
		if _, isStruct := c.arg(0).(*object); isStruct && callee.name == "Must" {
			result = c.arg(0)
		} else if strings.HasPrefix(callee.path, humaModule) {
			result = m.callHuma(callee.name, c)
		} else {
			result = either(onStrings(name, c.args), m.setting(callee.name, c))
		}
	}
	if result == nil {
		if m.isBeside(callee.path) && slices.ContainsFunc(c.args, isRouter) {
			m.lost[c.expr.Pos()] = "any routes that " + exprString(c.expr.Fun) + " adds are left out: " + callee.path + " lies outside the folder"
		}
		m.noteLostRoute(callee.name, c)
		return m.outOfSight(c, nil)
	}
	return result
}

func (m *machine) allocate(c site) value {
	if len(c.expr.Args) == 0 {
		return unknown{}
	}
	if t := (typeRef{c.expr.Args[0], c.scope.file}); t.element().expr == nil {
		return m.zero(t)
	}
	return &list{}
}

func appended(to value, items []value) value {
	known, _ := to.(*list)
	held := cmp.Or(known, &list{}).items
	if len(held)+len(items) > longestList {
		return to
	}
	return &list{items: slices.Concat(held, items)}
}

// firstGiven takes what is unknown for a setting that is not set.
func firstGiven(values []value) value {
	for _, v := range values {
		if t, ok := v.(text); ok && t.s != "" {
			return softened(t)
		}
	}
	return nth(values, len(values)-1)
}
