package audit

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
)

// class is one of Python or TypeScript, such as a page object.
type class struct {
	in          *script
	name        string
	open, close int
	// bases and members give the tokens that name them.
	bases   []int
	members map[string]int
	// dynamic is true where it may have members that cannot be seen.
	dynamic           bool
	holdsTests, skips bool
}

// addMember prefers the place that gives a type.
func (c *class) addMember(i int) {
	name := c.in.at(i).Value
	if earlier, found := c.members[name]; !found || !c.in.is(earlier+1, ":", "(", "=") {
		c.members[name] = i
	}
}

// classIndex knows the folder's classes, and which of them an expression gives.
type classIndex struct {
	all      []*class
	byName   map[string][]*class
	fixtures map[string][]*scope
	// fixtureTypes are the names of the types that fixtures are declared with.
	fixtureTypes map[string][]place
	// patched are the names of members that some code sets on another object.
	patched  map[string]bool
	lineages map[*class][]*class
}

func newClassIndex(sources []*source) *classIndex {
	x := &classIndex{byName: map[string][]*class{}, fixtures: map[string][]*scope{}, patched: map[string]bool{}, lineages: map[*class][]*class{}}
	x.fixtureTypes = map[string][]place{}
	for _, s := range sources {
		p := s.script
		if p == nil {
			continue
		}
		for _, c := range p.classes {
			c.dynamic = c.dynamic || s.fault != nil
			x.all, x.byName[c.name] = append(x.all, c), append(x.byName[c.name], c)
		}
		for _, f := range p.scopes {
			if f.role == fixture {
				x.fixtures[f.name] = append(x.fixtures[f.name], f)
			}
		}
		x.readFixtureTypes(p)
		for i, t := range p.tokens {
			if p.isMember(i) && p.is(i+1, "=") && !p.is(i-2, "self", "this") {
				x.patched[t.Value] = true
			}
			if t.Is("interface") { // It merges with a class of its name.
				for _, c := range p.classes {
					c.dynamic = c.dynamic || c.name == p.at(i+1).Value
				}
			}
		}
	}
	return x
}

// named gives the class that a name means in a file, or nil unless that is certain.
func (x *classIndex) named(p *script, name string) *class {
	from, isImported := p.imports[name]
	if !isImported && len(p.starred) == 1 {
		from = p.starred[0]
	}
	var found []*class
	best := 0
	for _, c := range x.byName[p.originalName(name)] {
		score := 0
		switch {
		case c.in.language != p.language:
		case c.in == p && !isImported:
			score = 100
		case c.in != p:
			score = nearness(p, from.module, c.in.Path)
		}
		if score > best {
			best, found = score, nil
		}
		if score == best && score > 0 {
			found = append(found, c)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// nearness is above 0 where a module's name leads to a file, or to its folder.
func nearness(from *script, module, file string) int {
	if from.isPython() {
		name := strings.TrimLeft(module, ".")
		dots := len(module) - len(name)
		if module = strings.ReplaceAll(name, ".", "/"); dots > 0 {
			module = "./" + strings.Repeat("../", dots-1) + module
		}
	} else if LanguageOf(module) != "" {
		module = strings.TrimSuffix(module, path.Ext(module))
	}
	stem, folder := "/"+strings.TrimSuffix(file, path.Ext(file)), "/"+path.Dir(file)
	fits := func(candidate string) bool {
		tail := "/" + strings.TrimLeft(module, "@~#/")
		return module != "" && strings.HasSuffix(candidate, tail) || strings.Count(tail, "/") > 1 && strings.HasSuffix(tail, candidate)
	}
	if strings.HasPrefix(module, ".") {
		fits = func(candidate string) bool { return candidate == "/"+path.Join(path.Dir(from.Path), module) }
	}
	switch {
	case fits(stem):
		return 2
	case fits(folder):
		return 1
	}
	return 0
}

// lineage gives a class and its ancestors. A nil stands for one from outside the folder.
func (x *classIndex) lineage(c *class) []*class {
	if x.lineages[c] == nil {
		line := []*class{c}
		for i := 0; i < len(line); i++ {
			if line[i] == nil {
				continue
			}
			for _, at := range line[i].bases {
				base := x.named(line[i].in, line[i].in.at(at).Value)
				if line[i].in.is(at+1, ".", "(") {
					base = nil
				}
				if !slices.Contains(line, base) {
					line = append(line, base)
				}
			}
		}
		x.lineages[c] = line
	}
	return x.lineages[c]
}

// family adds the lineage of each subclass, since an object may be one of those.
func (x *classIndex) family(c *class) []*class {
	var family []*class
	for _, other := range x.all {
		if line := x.lineage(other); slices.Contains(line, c) {
			family = append(family, line...)
		}
	}
	return family
}

// narrow keeps the methods that the object before a member's name can have.
func (x *classIndex) narrow(p *script, member int, methods []*function) []*function {
	object := x.typeOf(p, member-2, 0)
	if object == (objectType{}) {
		return methods
	}
	family := x.family(object.class)
	return slices.DeleteFunc(methods, func(f *function) bool {
		return !slices.ContainsFunc(family, func(c *class) bool { return c != nil && c.name == f.owner && c.in.source == f.in })
	})
}

// everyObjectHas are the methods of JavaScript's Object.
var everyObjectHas = setOf("toString valueOf hasOwnProperty isPrototypeOf toLocaleString propertyIsEnumerable constructor")

func (r *review) judgeMethods(s *source) {
	p, x := s.script, r.classes
	if p == nil {
		return
	}
	for i, t := range p.tokens {
		if !p.isMember(i) || !p.is(i+1, "(") || x.patched[t.Value] || everyObjectHas[t.Value] || strings.HasPrefix(t.Value, "__") {
			continue
		}
		object := x.typeOf(p, i-2, 0)
		if object.class == nil {
			continue
		}
		candidates, known := x.lineage(object.class), map[string]int{}
		if !object.exact {
			candidates = x.family(object.class)
		}
		if slices.ContainsFunc(candidates, func(c *class) bool { return c == nil || c.dynamic || c.members[t.Value] > 0 }) {
			continue
		}
		for _, c := range x.lineage(object.class) {
			maps.Copy(known, c.members)
		}
		hint := "add it to the class in " + path.Base(object.class.in.Path)
		if name := words.Nearest(t.Value, slices.Sorted(maps.Keys(known))); name != "" {
			hint = fmt.Sprintf("did you mean %s?", name)
		}
		r.fail(s, t.Offset, "undefined-method", fmt.Sprintf("%s has no method %s", object.class.name, t.Value), hint)
	}
}
