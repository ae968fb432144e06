package script

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// textMember gives the methods of strings, by their names in both languages, and those of Python's paths.
func (m *Machine) textMember(s Scalar, name string) Value {
	if s.Kind == NullKind && s.Text == "" {
		return nil
	}
	switch name {
	case "value", "href":
		// An enum's member is followed as its value, and a file's URL as its path.
		return s
	case "parent":
		return Text(path.Dir(s.Text))
	case "name":
		return Text(path.Base(s.Text))
	case "stem":
		return Text(strings.TrimSuffix(path.Base(s.Text), path.Ext(s.Text)))
	case "suffix":
		return Text(path.Ext(s.Text))
	case "length":
		if HasHole(s.Text) {
			return nil
		}
		return derived(Number(len(s.Text)), s)
	}
	return Builtin(func(call Call) Value {
		if s.Kind == RegexpKind {
			return matches(s, call.Arg(0), name == "test")
		}
		if v := m.editText(s.Text, name, call); v != nil || HasHole(s.Text) {
			return derived(v, s)
		}
		return derived(m.askText(s.Text, name, call), s)
	})
}

// editText has the methods that make sense on a text with holes.
func (m *Machine) editText(text, method string, call Call) Value {
	arg := StringOr(call.Arg(0), " \t\r\n")
	switch method {
	case "toString", "resolve", "absolute", "as_posix":
		return Text(text)
	case "lower", "toLowerCase", "toLocaleLowerCase":
		return Text(strings.ToLower(text))
	case "upper", "toUpperCase":
		return Text(strings.ToUpper(text))
	case "strip", "trim":
		return Text(strings.Trim(text, arg))
	case "lstrip":
		return Text(strings.TrimLeft(text, arg))
	case "rstrip":
		return Text(strings.TrimRight(text, arg))
	case "removeprefix":
		return Text(strings.TrimPrefix(text, arg))
	case "removesuffix":
		return Text(strings.TrimSuffix(text, arg))
	case "concat":
		return join(append([]Value{Text(text)}, call.Args...), "")
	case "join":
		return join(m.Items(call.Arg(0)), text)
	case "format":
		return format(text, call)
	case "replace", "replaceAll":
		return replace(text, call, m.Python || method == "replaceAll")
	}
	return nil
}

func (m *Machine) askText(text, method string, call Call) Value {
	arg := StringOr(call.Arg(0), " ")
	switch method {
	case "startswith", "startsWith", "endswith", "endsWith":
		for _, affix := range Flatten(call.Arg(0)) {
			if HasHole(String(affix)) {
				return nil
			}
			if method[0] == 's' && strings.HasPrefix(text, String(affix)) || method[0] == 'e' && strings.HasSuffix(text, String(affix)) {
				return Bool(true)
			}
		}
		return Bool(false)
	case "match":
		if pattern, _ := call.Arg(0).(Scalar); matches(pattern, Text(text), true) == Value(Bool(false)) {
			return Scalar{}
		}
	case "charAt":
		if i, _, ok := bounds(call, len(text)); ok {
			return Text(text[i:min(i+1, len(text))])
		}
	case "slice", "substring":
		if from, to, ok := bounds(call, len(text)); ok {
			return Text(text[from:to])
		}
	case "iterdir":
		return m.Glob(text + "/*")
	case "rglob":
		return m.Glob(text + "/**/" + arg)
	case "glob":
		return m.Glob(text + "/" + arg)
	case "is_dir", "isDirectory", "is_file", "isFile":
		return Bool(m.IsFile(text) == strings.HasSuffix(method, "ile"))
	}
	if HasHole(arg) {
		return nil
	}
	switch method {
	case "includes":
		return Bool(strings.Contains(text, arg))
	case "indexOf", "find":
		return Number(strings.Index(text, arg))
	case "lastIndexOf", "rfind":
		return Number(strings.LastIndex(text, arg))
	case "split":
		list := &List{}
		for part := range strings.SplitSeq(text, arg) {
			list.Add(Text(part))
		}
		return list
	}
	return nil
}

func join(items []Value, separator string) Value {
	var parts []string
	for _, item := range items {
		parts = append(parts, String(item))
	}
	return Text(strings.Join(parts, separator))
}

// compile reads a regular expression of JavaScript, or gives nil.
func compile(literal Scalar) (pattern *regexp.Regexp, global bool) {
	end := strings.LastIndexByte(literal.Text, '/')
	if literal.Kind != RegexpKind || end < 1 {
		return nil, false
	}
	source, flags := literal.Text[1:end], literal.Text[end:]
	if strings.Contains(flags, "i") {
		source = "(?i)" + source
	}
	pattern, _ = regexp.Compile(source)
	return pattern, strings.Contains(flags, "g")
}

func matches(literal Scalar, text Value, asked bool) Value {
	pattern, _ := compile(literal)
	if !asked || pattern == nil || HasHole(String(text)) {
		return nil
	}
	return Bool(pattern.MatchString(String(text)))
}

func replace(text string, call Call, all bool) Value {
	old, _ := call.Arg(0).(Scalar)
	with := String(call.Arg(1))
	pattern, global := compile(old)
	switch {
	case pattern != nil && global:
		return Text(pattern.ReplaceAllString(text, with))
	case pattern != nil:
		at := pattern.FindStringSubmatchIndex(text)
		if at == nil {
			return Text(text)
		}
		return Text(text[:at[0]] + string(pattern.ExpandString(nil, with, text, at)) + text[at[1]:])
	case old.Kind != TextKind:
		return nil
	case all:
		return Text(strings.ReplaceAll(text, old.Text, with))
	}
	return Text(strings.Replace(text, old.Text, with, 1))
}

var (
	formatField  = lazy.Regexp(`\{\{|\}\}|\{[^{}]*\}`)
	percentField = lazy.Regexp(`%(\(\w+\))?[sdi%]`)
)

func format(text string, call Call) Value {
	next := 0
	return Text(formatField.ReplaceAllStringFunc(text, func(field string) string {
		if field == "{{" || field == "}}" {
			return field[:1]
		}
		name, _, _ := strings.Cut(strings.Trim(field, "{}"), ":")
		position, err := strconv.Atoi(name)
		if name == "" {
			position = next
			next++
		} else if err != nil {
			position = -1
		}
		return String(call.Arg(position, name))
	}))
}

func (m *Machine) percent(text string, with Value) Value {
	call, next := Call{Args: Flatten(with)}, -1
	return Text(percentField.ReplaceAllStringFunc(text, func(field string) string {
		switch {
		case field == "%%":
			return "%"
		case field[1] == '(':
			return String(m.Entry(with, field[2:len(field)-2]))
		}
		next++
		return String(call.Arg(next))
	}))
}
