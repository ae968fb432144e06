package golang

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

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
