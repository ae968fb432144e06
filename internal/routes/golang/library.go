package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"path"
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

func sprintf(args []value) value {
	format, ok := nth(args, 0).(text)
	if !ok || strings.Contains(format.s, "*]") || strings.Contains(format.s, "%*") {
		return nil
	}
	var operands []any
	var parts []text
	start, _, _ := strings.Cut(format.s, "%")
	parts = append(parts, text{s: start, soft: format.soft, at: format.at})
	for _, arg := range args[1:] {
		switch arg := arg.(type) {
		case text:
			operands, parts = append(operands, arg.s), append(parts, arg)
		case number:
			operands = append(operands, int(arg))
		default:
			return nil
		}
	}
	if strings.Contains(format.s, "/") {
		parts = append(parts, text{s: "..", at: format.at})
	}
	if s := fmt.Sprintf(format.s, operands...); !strings.Contains(s, "%!") {
		return compose(s, parts...)
	}
	return nil
}

func onTexts(args []value, apply func([]string) string) value {
	parts, ok := texts(args)
	if !ok {
		return nil
	}
	plain := make([]string, len(parts))
	for i, part := range parts {
		plain[i] = part.s
	}
	return compose(apply(plain), parts...)
}

var (
	unaryFunctions = map[string]func(string) string{
		"strings.ToUpper": strings.ToUpper, "strings.ToLower": strings.ToLower, "strings.TrimSpace": strings.TrimSpace,
		"path.Clean": path.Clean, "path/filepath.ToSlash": func(s string) string { return s },
	}
	trimmers = map[string]func(string, string) string{
		"strings.TrimSuffix": strings.TrimSuffix, "strings.TrimPrefix": strings.TrimPrefix,
		"strings.Trim": strings.Trim, "strings.TrimLeft": strings.TrimLeft, "strings.TrimRight": strings.TrimRight,
	}
	predicates = map[string]func(string, string) bool{
		"strings.HasPrefix": strings.HasPrefix, "strings.HasSuffix": strings.HasSuffix, "strings.Contains": strings.Contains,
		"strings.ContainsAny": strings.ContainsAny, "strings.EqualFold": strings.EqualFold,
	}
)

// onStrings applies a function of the standard library to known strings, or gives nil.
func onStrings(name string, args []value) value {
	if name == "strings.SplitN" || name == "strings.Replace" {
		return withCount(name, args)
	}
	parts, ok := texts(args)
	switch {
	case !ok || len(parts) == 0:
	case name == "path.Join", name == "path/filepath.Join", name == "net/url.JoinPath":
		return onTexts(args, func(s []string) string { return path.Join(s...) })
	case name == "fmt.Sprint":
		return onTexts(args, func(s []string) string { return strings.Join(s, "") })
	case name == "strings.Fields":
		return pieces(strings.Fields(parts[0].s), parts[0])
	case unaryFunctions[name] != nil:
		return compose(unaryFunctions[name](parts[0].s), parts[0])
	case len(parts) < 2:
	case trimmers[name] != nil:
		return compose(trimmers[name](parts[0].s, parts[1].s), parts[0])
	case predicates[name] != nil:
		return truth{predicates[name](parts[0].s, parts[1].s), parts[0].soft || parts[1].soft}
	case name == "strings.Cut":
		before, after, found := strings.Cut(parts[0].s, parts[1].s)
		return tuple{compose(before, parts[0]), compose(after, parts[0]), truth{found, parts[0].soft}}
	case name == "strings.Split":
		return withCount("strings.SplitN", append(args[:2:2], number(-1)))
	case name == "strings.ReplaceAll":
		return withCount("strings.Replace", append(slices.Clip(args), number(-1)))
	}
	return nil
}

func withCount(name string, args []value) value {
	count, given := nth(args, len(args)-1).(number)
	if !given {
		count = -1
	}
	switch parts, _ := texts(args[:max(len(args)-1, 0)]); {
	case name == "strings.SplitN" && len(parts) == 2:
		return pieces(strings.SplitN(parts[0].s, parts[1].s, int(count)), parts[0])
	case name == "strings.Replace" && len(parts) == 3:
		return compose(strings.Replace(parts[0].s, parts[1].s, parts[2].s, int(count)), parts[0])
	}
	return nil
}

func pieces(all []string, of text) value {
	l := &list{}
	for _, piece := range all {
		l.items = append(l.items, compose(piece, of))
	}
	return l
}

// setting gives the default of what the environment, a flag or a library such as
// viper is asked for. It is nil for any other call.
func (m *machine) setting(function string, c site) value {
	last := len(c.args) - 1
	key, keyed := c.arg(0).(text)
	switch {
	case (function == "StringVar" || function == "StringVarP") && last >= 3:
		if pointer, ok := c.expr.Args[0].(*ast.UnaryExpr); ok {
			m.assign(pointer.X, flagDefault(c.arg(1), c.arg(last-1)), c.scope)
		}
		return unknown{}
	case !keyed:
	case (function == "String" || function == "StringP") && last >= 2:
		if fallback, ok := c.arg(last - 1).(text); ok {
			m.settings.setDefault(key.s, fallback.s)
		}
		return flagDefault(key, c.arg(last-1))
	case function == "SetDefault":
		if fallback, ok := c.arg(1).(text); ok {
			m.settings.setDefault(key.s, fallback.s)
		}
		return unknown{}
	case last == 0 && (function == "Getenv" || function == "LookupEnv" || function == "GetString" || function == "String"):
		s, found := m.settings.lookUp("", key.s)
		if !found {
			return tuple{text{soft: true, unset: key.s}, truth{false, true}}
		}
		return tuple{text{s: s, soft: true}, truth{function == "LookupEnv", true}}
	}
	return nil
}

func flagDefault(name, fallback value) value {
	if t, ok := fallback.(text); ok && t.s == "" {
		flag, _ := name.(text)
		return text{soft: true, unset: flag.s}
	}
	return softened(fallback)
}
