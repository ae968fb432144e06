package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

// objectType is what is known of a value. The zero value knows nothing.
type objectType struct {
	class *class
	// exact rules out subclasses.
	exact bool
	// foreign is true for Playwright's own objects, which have none of the folder's methods.
	foreign bool
}

// readBindings notes each place where a variable or a parameter is declared or set.
func (p *script) readBindings() {
	isParam := map[int]bool{}
	for _, s := range p.scopes {
		isParam[s.params] = true
	}
	for i, t := range p.tokens {
		if t.Kind != lexer.Name || p.isMember(i) || p.inImport[i] {
			continue
		}
		parent := p.parent[i]
		inList := parent >= 0 && p.is(i-1, "(", ",", "{", "[", "*", "**", "...")
		inPattern := inList && p.is(parent, "{", "[") && (p.is(parent-1, "const", "let", "var") || p.parent[parent] >= 0 && isParam[p.parent[parent]] && p.is(parent-1, "(", ","))
		isSet := p.is(i+1, "=", ":=") && (!p.isPython() || !inList) || p.isPython() && p.startsLine(i) && p.is(i+1, ":")
		isUnpacked := p.isPython() && !p.is(parent, "(", "[", "{") && (p.is(i-1, ",") || p.is(i+1, ",")) && p.is(p.until(i, "=", "in", "("), "=", "in")
		isDeclared := p.is(i-1, "const", "let", "var", "for", "lambda") || p.isPython() && p.is(i-1, "as")
		if isParam[i] || inList && isParam[parent] || inPattern || isSet || isUnpacked || isDeclared {
			p.bindings[t.Value] = append(p.bindings[t.Value], i)
		}
	}
}

// bindingsOf gives the places that bind the name at a token, and their function, or nil for the file.
func (p *script) bindingsOf(i int) ([]int, *scope) {
	all := p.bindings[p.at(i).Value]
	if len(all) == 0 {
		return nil, nil
	}
	for _, s := range append(p.scopesAt(i), nil) {
		within := slices.DeleteFunc(slices.Clone(all), func(at int) bool { return s != nil && (at < s.params || at > s.close) })
		own := slices.DeleteFunc(slices.Clone(within), func(at int) bool {
			around := p.scopesAt(at)
			return len(around) > 0 && around[0] != s || s == nil && slices.ContainsFunc(p.classes, func(c *class) bool { return c.open == p.parent[at] })
		})
		// TypeScript sets a variable of an outer function, where Python makes a new one.
		isAssignment := func(at int) bool {
			return !p.isPython() && p.is(at+1, "=") && !p.is(at-1, "const", "let", "var", "(", ",")
		}
		if slices.ContainsFunc(own, func(at int) bool { return !isAssignment(at) }) {
			return append(own, slices.DeleteFunc(within, func(at int) bool { return !isAssignment(at) })...), s
		}
	}
	return nil, nil
}

// typeOf gives the type of the expression that ends at a token.
func (x *classIndex) typeOf(p *script, last int) objectType {
	at := place{p, last}
	if _, known := x.types[at]; !known {
		x.types[at] = objectType{} // A cycle, as in "a = a.next()", ends here.
		x.types[at] = x.infer(p, last)
	}
	return x.types[at]
}

func (x *classIndex) infer(p *script, last int) objectType {
	switch {
	case p.is(last, "!"):
		return x.typeOf(p, last-1)
	case p.is(last, ")"):
		return x.typeOfCall(p, p.partner[last])
	case !p.isName(last):
	case p.isMember(last):
		return x.typeOfMember(x.typeOf(p, last-2), p.at(last).Value, false)
	case p.is(last, "self") && p.isPython(), p.is(last, "this") && !p.isPython():
		for _, s := range p.scopesAt(last) {
			if p.isPython() && !p.is(s.params+1, "self") {
				continue
			}
			if s.class != nil {
				return objectType{class: s.class}
			}
			if !p.is(s.open, "=>") && !p.is(s.open-1, "=>") {
				break
			}
		}
	default:
		return x.typeOfVariable(p, last)
	}
	return objectType{}
}

func (x *classIndex) typeOfCall(p *script, open int) objectType {
	callee := p.beforeGenerics(open - 1)
	switch {
	case !p.isName(callee) || p.is(callee, "await", "return"):
		if p.is(open+1, "await", "new") {
			return x.typeOfValue(p, open+1)
		}
	case p.isMember(callee):
		if c := x.qualified(p, callee); c != nil {
			return objectType{class: c, exact: true}
		}
		return x.typeOfMember(x.typeOf(p, callee-2), p.at(callee).Value, true)
	case p.isPython() || p.is(callee-1, "new"):
		if c := x.named(p, p.at(callee).Value); c != nil {
			return objectType{class: c, exact: true}
		}
	}
	return objectType{}
}

// typeOfValue gives the type of the expression that starts at a token, unless it has operators.
func (x *classIndex) typeOfValue(p *script, first int) objectType {
	for p.is(first, "await", "new") {
		first++
	}
	end := first + 1
	for p.is(end, "(", ".", "?.") || p.isMember(end) {
		end = p.next(end)
	}
	if t := p.at(end); t.Kind == 0 || t.Kind == lexer.Newline || t.Is(";", ")", "}") || t.Is(",") && !p.isPython() || t.Kind == lexer.Name && t.Line > p.at(end-1).Line && !p.isPython() {
		return x.typeOf(p, end-1)
	}
	return objectType{}
}

// annotated reads a type that is one class, perhaps within a promise or a generator.
func (x *classIndex) annotated(p *script, at int) objectType {
	if p.is(at, "Promise", "Iterator", "Generator", "AsyncIterator", "AsyncGenerator", "Optional") {
		at += 2
	}
	name := p.at(at).Value
	if p.is(at+1, ".", "[", "&") || p.is(at+1, "|") && !p.is(at+2, "None", "null", "undefined") {
		return objectType{}
	}
	return objectType{class: x.named(p, name), foreign: strings.Contains(p.imports[name].module, "playwright") && !strings.HasPrefix(p.imports[name].module, ".")}
}

// declared gives the type that follows a name: its annotation, or else its value's.
func (x *classIndex) declared(p *script, name int) objectType {
	at := name + 1
	if p.is(at, "!", "?") {
		at++
	}
	switch {
	case p.is(at, ":"):
		return x.annotated(p, at+1)
	case p.isPython() && (p.is(name-1, ",") || p.isMember(name) && p.is(name-3, ",")): // It takes a part of a tuple.
	case p.is(at, "="):
		return x.typeOfValue(p, at+1)
	}
	return objectType{}
}

func (x *classIndex) typeOfMember(object objectType, name string, isCalled bool) objectType {
	if object.class == nil {
		return objectType{foreign: object.foreign}
	}
	for _, c := range x.lineage(object.class) {
		if c == nil || c.members[name] == 0 {
			continue
		}
		p, at := c.in, c.members[name]
		if p.is(at+1, "<") {
			at = p.until(at, "(") - 1
		}
		if !p.is(at+1, "(") && !isCalled {
			found := x.declared(p, at)
			found.exact = false // Other code may set the member.
			return found
		}
		isProperty := p.is(at-1, "get") || p.isPython() && p.is(at-3, "property", "cached_property")
		if p.is(at+1, "(") && isCalled != isProperty {
			return x.typeOfResult(p, at+1)
		}
		break
	}
	return objectType{}
}

// typeOfResult takes the annotation of the function with some parameters, or else what it returns.
func (x *classIndex) typeOfResult(p *script, params int) objectType {
	if result := p.next(params); p.is(result, "->") || p.is(result, ":") && !p.isPython() {
		return x.annotated(p, result+1)
	}
	var values []int
	if at := slices.IndexFunc(p.scopes, func(s *scope) bool { return s.params == params }); at >= 0 {
		s := p.scopes[at]
		for i := s.open; i < s.close; i++ {
			if p.is(i, "return") && p.isOwnToken(s, i) {
				values = append(values, i+1)
			}
		}
	}
	found := agreed(values, func(at int) objectType { return x.typeOfValue(p, at) })
	found.exact = false // A subclass may give another.
	return found
}

// agreed gives the type that all places have, if they have the same.
func agreed[T any](places []T, typeAt func(T) objectType) objectType {
	var result objectType
	for i, place := range places {
		found := typeAt(place)
		if i > 0 && (found.class != result.class || found.foreign != result.foreign) {
			return objectType{}
		}
		found.exact = found.exact && (i == 0 || result.exact)
		result = found
	}
	return result
}

func (x *classIndex) typeOfVariable(p *script, i int) objectType {
	places, s := p.bindingsOf(i)
	if len(places) == 0 {
		c := x.static(p, p.at(i).Value)
		return objectType{class: c, exact: c != nil}
	}
	if len(places) > 1 && p.is(places[0]-1, "let", "var") && !p.is(places[0]+1, "=") {
		if p.is(places[0]+1, ":") {
			return x.declared(p, places[0])
		}
		places = places[1:]
	}
	return agreed(places, func(at int) objectType {
		isParam, isDestructured := s != nil && at < p.next(s.params), p.is(p.parent[at], "{") && p.is(at-1, "{", ",") && p.is(at+1, ",", "}")
		switch {
		case isParam && isDestructured && !p.isPython() && (s.role != helper || s.name == "") && !p.is(p.next(p.parent[at]), ":"),
			isParam && p.isPython() && !p.is(at+1, ":", "=") && s.role != helper:
			return x.typeOfFixture(p, p.at(at).Value)
		case isParam && p.is(at+1, "="):
			return objectType{}
		}
		return x.declared(p, at)
	})
}
