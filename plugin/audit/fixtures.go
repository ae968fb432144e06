package audit

import (
	"maps"
	"slices"
	"strings"
)

// place is a token of some script.
type place struct {
	in *script
	at int
}

// readFixtureTypes notes each "name: Class" that declares a fixture of Playwright.
func (x *classIndex) readFixtureTypes(p *script) {
	extends := !p.isPython() && strings.Contains(string(p.Content), ".extend<")
	for i, t := range p.tokens {
		open := p.parent[i]
		if p.isPython() || !p.is(open, "{") || !p.is(i+1, ":") || !p.isName(i+2) || p.is(i+2, "async") || p.is(i+3, "(") {
			continue
		}
		isNamedType := p.is(open-2, "interface") || p.is(open-3, "type") && p.is(open-1, "=")
		switch {
		case isNamedType && (extends || strings.Contains(p.text(span{open - 2, open}), "Fixture")), p.is(open-1, "<") && p.is(open-2, "extend"),
			p.is(p.parent[open], "(") && p.is(p.parent[open]-1, "withPages"): // As in qagen's own specs.
			x.fixtureTypes[t.Value] = append(x.fixtureTypes[t.Value], place{p, i + 2})
		}
	}
}

// nearest keeps those of the file itself, or else of the files that it imports, if there are any.
func nearest[T any](from *script, all []T, in func(T) *script) []T {
	all = slices.DeleteFunc(slices.Clone(all), func(item T) bool { return in(item).language != from.language })
	imports := slices.Collect(maps.Values(from.imports))
	for _, isNear := range []func(T) bool{
		func(item T) bool { return in(item) == from },
		func(item T) bool {
			return slices.ContainsFunc(imports, func(i imported) bool { return nearness(from, i.module, in(item).Path) > 1 })
		},
	} {
		if slices.ContainsFunc(all, isNear) {
			return slices.DeleteFunc(all, func(item T) bool { return !isNear(item) })
		}
	}
	return all
}

// typeOfFixture takes a fixture's declared type, or else that of the value which it gives.
func (x *classIndex) typeOfFixture(from *script, name string) objectType {
	if declared := nearest(from, x.fixtureTypes[name], func(p place) *script { return p.in }); len(declared) > 0 {
		return agreed(declared, func(p place) objectType { return x.annotated(p.in, p.at) })
	}
	fixtures := nearest(from, x.fixtures[name], func(s *scope) *script { return s.in.script })
	if len(fixtures) == 0 {
		return objectType{foreign: name == "page"}
	}
	return agreed(fixtures, func(s *scope) objectType {
		p := s.in.script
		if result := p.next(s.params); p.is(result, "->") {
			return x.annotated(p, result+1)
		}
		var values []int
		for i := s.open; i < s.close; i++ {
			if p.isPython() && p.is(i, "return", "yield") && p.isOwnToken(s, i) {
				values = append(values, i+1)
			}
			if !p.isPython() && p.is(i+1, "(") && p.isName(i) && p.at(i).Value == p.at(p.next(s.params+1)+1).Value { // The function "use".
				values = append(values, i+2)
			}
		}
		return agreed(values, func(at int) objectType { return x.typeOfValue(p, at) })
	})
}
