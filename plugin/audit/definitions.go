package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

func (t *tracer) variableValues(p *script, name int) []expression {
	places, s := p.bindingsOf(name)
	var values []expression
	for _, at := range places {
		values = append(values, p.valuesAt(at)...)
		switch open := p.parent[at]; {
		case s != nil && open == s.params && s.role == helper:
			values = append(values, t.arguments(s, at)...)
		case p.is(open, "{") && p.is(at+1, ",", "}") && p.is(p.next(open), "="): // const { save } = selectors
			_, end := p.chain(p.next(open) + 1)
			values = append(values, t.fieldValues(p, at, end-1)...)
		}
	}
	if len(places) > 0 {
		return values
	}
	from := p.starred
	if one, isImported := p.imports[p.at(name).Value]; isImported {
		from = []imported{one}
	}
	for _, field := range t.fields[p.originalName(p.at(name).Value)] {
		isExported := field.in.parent[field.at] < 0 && slices.ContainsFunc(from, func(i imported) bool { return nearness(p, i.module, field.in.Path) > 0 })
		if isExported || field.in == p && p.isPython() && p.parent[field.at] == p.parent[name] {
			values = append(values, field.in.valuesAt(field.at)...)
		}
	}
	return values
}

// fieldValues gives the values of a field or a key, of the object that ends at another token.
func (t *tracer) fieldValues(p *script, name, object int) []expression {
	fields, guessed := narrowed(t, p, object, t.fields[p.at(name).Value], func(field place) place { return field })
	var values []expression
	for _, field := range fields {
		for _, value := range field.in.valuesAt(field.at) {
			value.guessed = guessed
			values = append(values, value)
		}
	}
	return values
}

// narrowed keeps those definitions of a member that its object can have: by the object's class, or
// else by its name, or else by the imports. Where they remain in several files, none is known to fit.
func narrowed[T any](t *tracer, p *script, object int, all []T, placeOf func(T) place) (kept []T, guessed bool) {
	keep := func(fits func(place) bool) []T {
		return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return placeOf(item).in.language != p.language || !fits(placeOf(item)) })
	}
	if len(all) == 0 || object < 0 {
		return nil, false
	}
	if c := t.index.typeOf(p, object).class; c != nil {
		family := t.index.family(c)
		return keep(func(at place) bool {
			owner := at.in.classAround(at.at, false)
			return owner != nil && slices.Contains(family, owner) && !at.in.isKey(at.at)
		}), false
	}
	guessed = true
	if named := keep(func(at place) bool { return plain(at.in.ownerName(at.at)) == plain(p.originalName(p.at(object).Value)) }); len(named) > 0 && p.isName(object) {
		all, guessed = named, false
	}
	kept = nearest(p, all, func(item T) *script { return placeOf(item).in })
	if slices.ContainsFunc(kept, func(item T) bool { return placeOf(item).in != placeOf(kept[0]).in }) {
		return nil, true
	}
	return kept, guessed
}

// ownerName gives the name of the object, the class or the module that a token defines a member of.
func (p *script) ownerName(i int) string {
	if open := p.parent[i]; p.isKey(i) && p.is(open-1, "=", ":") {
		return p.at(open - 2).Value
	}
	if c := p.classAround(i, false); c != nil {
		return c.name
	}
	stem, _, _ := strings.Cut(p.Path[strings.LastIndexByte(p.Path, '/')+1:], ".")
	return stem
}

// results gives what the function of a name returns.
func (t *tracer) results(p *script, name int) []expression {
	functions := t.functions[p.originalName(p.at(name).Value)]
	guessed := true
	if p.isMember(name) {
		functions, guessed = narrowed(t, p, name-2, functions, func(s *scope) place { return place{s.in.script, s.params} })
	} else {
		functions = nearest(p, functions, func(s *scope) *script { return s.in.script })
	}
	var values []expression
	for _, s := range functions {
		in := s.in.script
		if result := in.next(s.params); in.is(result, ":", "->") && in.is(result+1, "Locator", "FrameLocator") {
			values = append(values, expression{in, span{result + 1, result + 2}, guessed})
		}
		if in.is(s.open, "=>") {
			values = append(values, expression{in, span{s.open + 1, s.close + 1}, guessed})
		}
		for i := s.open; i < s.close; i++ {
			if in.is(i, "return") && in.isOwnToken(s, i) {
				values = append(values, expression{in, span{i + 1, in.statementEnd(i + 1)}, guessed})
			}
		}
	}
	return values
}

// arguments gives what the callers of a function pass for one of its parameters.
func (t *tracer) arguments(s *scope, parameter int) []expression {
	p, name := s.in.script, s.name
	position := slices.IndexFunc(p.items(s.params), func(item span) bool { return parameter < item.to })
	if p.isPython() && p.is(s.params+1, "self", "cls") {
		position--
	}
	isConstructor := name == "constructor" || name == "__init__"
	if isConstructor {
		name = s.owner
	}
	var values []expression
	for _, call := range t.calls[name] {
		if call.in.language != p.language || s.class != nil && !isConstructor && !t.mayCall(call, s.class) {
			continue
		}
		if value, passed := call.in.argument(call.at+1, position, p.at(parameter).Value); passed {
			values = append(values, expression{call.in, value, true})
		}
	}
	return values
}

// mayCall tells whether a call may be that of a class's method. A wrapper is often named after the method of Playwright that it wraps.
func (t *tracer) mayCall(call place, c *class) bool {
	if !call.in.isMember(call.at) {
		return false
	}
	if object := t.index.typeOf(call.in, call.at-2); object != (objectType{}) {
		return object.class != nil && slices.Contains(t.index.family(object.class), c)
	}
	p, method := call.in, plain(call.in.at(call.at).Value)
	isPlaywrights := !p.isName(call.at-2) || pageName.MatchString(p.at(call.at-2).Value) || valueMethods[method] && len(p.items(call.at+1)) == 1
	return !selectorMethods[method] || !isPlaywrights
}

// argument gives the one at a position of a call or, in Python, with a name.
func (p *script) argument(open, position int, name string) (span, bool) {
	for n, item := range p.items(open) {
		isNamed := p.isPython() && p.at(item.from).Kind == lexer.Name && p.is(item.from+1, "=")
		switch {
		case isNamed && p.is(item.from, name):
			return span{item.from + 2, item.to}, true
		case !isNamed && n == position:
			return item, true
		}
	}
	return span{}, false
}
