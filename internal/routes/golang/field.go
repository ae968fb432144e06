package golang

import (
	"go/ast"
	"reflect"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	settingsType = lazy.Regexp(`(?i)conf|cfg|opt(ion|s)|setting|flag|env|param`)
	prefixName   = lazy.Regexp(`(?i)prefix|base|root|context|sub.?(path|url|dir)`)
)

// selectFrom gives a field, a method or a name of a package.
func (m *machine) selectFrom(v value, name string) value {
	switch v := v.(type) {
	case imported:
		if v.pkg != nil {
			return either(m.member(v.pkg, name), unknown{})
		}
		return m.foreignName(foreign{v.path, name})
	case *object:
		if found := m.find(v, name, 0); found != nil {
			return found
		}
	case *router:
		if name == "RouterGroup" {
			return v
		}
	case unknown:
		if method := v.typ.method(name); method != nil {
			return method.boundTo(v)
		}
		if v.typ.isStruct() || v.typ.isRouter() {
			return m.selectFrom(m.some(v.typ), name)
		}
	case text, *list, *function:
		// Such a value has forgotten its named type, which the method's name may tell.
		for _, method := range m.methods[name] {
			if isKindOf(v, method.owner.spec) {
				return method.boundTo(v)
			}
		}
	}
	return selection{v, name}
}

func isKindOf(v value, t typeRef) bool {
	switch v.(type) {
	case text:
		return t.is("string")
	case *list:
		return t.element().expr != nil
	}
	_, isFunction := t.underlying().expr.(*ast.FuncType)
	return isFunction
}

// find gives a field or a method of an object, also a promoted one, or nil.
func (m *machine) find(o *object, name string, depth int) value {
	if v := o.fields[name]; worth(v) > 0 {
		return v
	}
	if method := o.typ.method(name); method != nil {
		return method.boundTo(o)
	}
	fields := o.typ.fields()
	for _, field := range fields {
		if field.name == name {
			return m.field(o, field)
		}
	}
	var promoted value
	for _, field := range fields {
		if len(field.field.Names) > 0 || depth == deepestType {
			continue
		}
		embedded := m.field(o, field)
		if absent, ok := embedded.(unknown); ok && (absent.typ.isStruct() || absent.typ.isRouter()) {
			embedded = m.some(absent.typ)
		}
		switch embedded := embedded.(type) {
		case *object:
			if found := m.find(embedded, name, depth+1); found != nil {
				return found
			}
		case *router:
			promoted = m.selectFrom(embedded, name)
		}
	}
	return either(promoted, o.fields[name])
}

// field gives what a field holds, or what it is likely to hold at run time.
func (m *machine) field(o *object, field parameter) value {
	held := o.fields[field.name]
	switch elsewhere := m.lastHeld[fieldID{o.typ.identity(), field.name}]; {
	case worth(held) > 0:
		return held
	case o.open && elsewhere != nil:
		return elsewhere
	case field.typ.is("string"):
		return m.stringField(o, field, held != nil)
	case defaultVersion(field) != nil:
		return defaultVersion(field)
	case held != nil || o.open:
		held = m.some(field.typ)
	case o.row && field.typ.is("bool"):
		return truth{}
	default:
		held = m.zero(field.typ)
	}
	if inner, ok := held.(*object); ok && inner.key == "" {
		inner.key = settingName(field)
	}
	if worth(held) > 0 {
		o.fields[field.name] = held
	}
	return held
}

// fieldID names a field of all objects of a type.
type fieldID struct {
	of   identity
	name string
}

func (m *machine) setField(o *object, name string, v value) {
	if _, isFlag := v.(truth); isFlag || settingsType.MatchString(o.typ.name()) {
		v = softened(v)
	}
	m.store(o.fields[name], v, func(v value) { o.fields[name] = v })
	t, isText := v.(text)
	if id := o.typ.identity(); id.name != "" && !o.row && worth(v) == 2 && (!isText || t.s != "" && prefixName.MatchString(name)) {
		// Of several groups that objects of one type hold, none is likelier than the others.
		old, _ := m.lastHeld[fieldID{id, name}].(*router)
		if r, ok := v.(*router); ok && old != nil && old != r && (old.origin != made || old.isGroup() || r.isGroup()) {
			v = m.newRouter(r.framework, someGroup)
		}
		m.lastHeld[fieldID{id, name}] = softened(v)
	}
}

// stringField gives a string that the code has not set, or has set to something unknown.
func (m *machine) stringField(o *object, field parameter, assigned bool) value {
	tag, isSetting := tagOf(field), settingsType.MatchString(o.typ.name()) || o.key != ""
	switch {
	case o.row && !assigned:
		return text{}
	case tag == "" && !isSetting && !o.open && !assigned:
		return text{soft: true}
	case tag == "" && !isSetting && !prefixName.MatchString(field.name), assigned && !prefixName.MatchString(field.name):
		return unknown{}
	}
	key := settingName(field)
	if s, found := m.settings.lookUp(o.key, key); found {
		return text{s: s, soft: true}
	}
	if found := defaultTag.FindStringSubmatch(string(tag)); found != nil {
		return text{s: found[1] + found[2], soft: true}
	}
	if tag == "" && !o.open && !assigned && len(o.fields) > 0 {
		return text{soft: true} // Options that a literal gave only in part.
	}
	return text{soft: true, unset: field.name}
}

var defaultTag = lazy.Regexp(`(?i)\b(?:env-?)?default:"([^"]*)"|[",; ]default[:=]([^",;]*)`)

// defaultVersion gives the number that a tag gives a version, or nil. Other numbers
// stay unknown, so that a branch on one of them is taken both ways.
func defaultVersion(field parameter) value {
	if field.field.Tag == nil || !strings.HasSuffix(field.name, "Version") {
		return nil
	}
	if found := defaultTag.FindStringSubmatch(string(tagOf(field))); found != nil {
		if n, err := strconv.Atoi(found[1] + found[2]); err == nil {
			return number(n)
		}
	}
	return nil
}

func tagOf(field parameter) reflect.StructTag {
	if field.field.Tag == nil {
		return ""
	}
	tag, _ := strconv.Unquote(field.field.Tag.Value) // A malformed tag says nothing.
	return reflect.StructTag(tag)
}

func settingName(field parameter) string {
	for _, format := range []string{"mapstructure", "yaml", "toml", "koanf", "ini", "env", "envconfig", "json"} {
		if name, _, _ := strings.Cut(tagOf(field).Get(format), ","); name != "" && name != "-" {
			return name
		}
	}
	return field.name
}
