package audit

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/codegen"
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
	// isDefault is true for a module's default export, which an import may give any name.
	isDefault bool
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
	// types keeps each answer, without which a variable that is set many times costs exponential time.
	types map[place]objectType
}

func newClassIndex(sources []*source) *classIndex {
	x := &classIndex{byName: map[string][]*class{}, fixtures: map[string][]*scope{}, patched: map[string]bool{}, lineages: map[*class][]*class{}}
	x.fixtureTypes, x.types = map[string][]place{}, map[place]objectType{}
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
	if isImported && from.name == "" && !from.isNamespace {
		at := slices.IndexFunc(x.all, func(c *class) bool {
			return c.isDefault && !p.isPython() && strings.HasPrefix(from.module, ".") && nearness(p, from.module, c.in.Path) == 2
		})
		if at >= 0 {
			return x.all[at]
		}
	}
	return x.exported(p, from.module, p.originalName(name), !isImported)
}

// qualified gives the class that ends module.Class at a token, or nil.
func (x *classIndex) qualified(p *script, last int) *class {
	names, end := p.chain(p.chainStart(last))
	from, isImported := p.imports[names[0]]
	if !isImported || end != last+1 {
		return nil
	}
	module := from.module
	for _, name := range append([]string{from.name}, names[1:len(names)-1]...) {
		if name != "" {
			module = strings.TrimSuffix(module, ".") + "." + name
		}
	}
	return x.exported(p, module, p.at(last).Value, false)
}

// static gives the class whose own methods a name leads to. A module may have its class's name.
func (x *classIndex) static(p *script, name string) *class {
	c := x.named(p, name)
	from, isImported := p.imports[name]
	if c == nil || !isImported {
		return c
	}
	isModule := from.isNamespace || from.name == "" && !c.isDefault ||
		p.isPython() && path.Base(c.in.Path) == from.name+".py" && nearness(p, from.module, c.in.Path) < 2
	if isModule {
		return nil
	}
	return c
}

// exported gives the one class of a name that a module leads to. With own, the file's comes first.
func (x *classIndex) exported(p *script, module, name string, own bool) *class {
	var found []*class
	best := 0
	for _, c := range x.byName[name] {
		score := 0
		switch {
		case c.in.language != p.language:
		case c.in == p && own:
			score = 100
		case c.in != p:
			score = nearness(p, module, c.in.Path)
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
	} else if codegen.LanguageOf(module) != "" {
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
				if base := x.base(line[i].in, at); !slices.Contains(line, base) {
					line = append(line, base)
				}
			}
		}
		x.lineages[c] = line
	}
	return x.lineages[c]
}

// base reads Class, module.Class or Outer.Class, and gives nil for anything else.
func (x *classIndex) base(p *script, at int) *class {
	names, end := p.chain(at)
	switch first := x.named(p, names[0]); {
	case p.is(end, "("):
		return nil
	case len(names) == 1:
		return first
	case first != nil && len(names) == 2 && first.members[names[1]] > 0:
		return x.named(first.in, names[1])
	}
	return x.qualified(p, end-1)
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
	object := x.typeOf(p, member-2)
	if object == (objectType{}) {
		return methods
	}
	family := x.family(object.class)
	return slices.DeleteFunc(methods, func(f *function) bool {
		return !slices.ContainsFunc(family, func(c *class) bool { return c != nil && c.name == f.owner && c.in.source == f.in })
	})
}

// everyObjectHas are the methods of JavaScript's Object, and of the promise or the class that may stand for one.
var everyObjectHas = setOf("toString valueOf hasOwnProperty isPrototypeOf toLocaleString propertyIsEnumerable constructor then catch finally call apply bind mro")

func (r *review) judgeMethods(s *source) {
	p, x := s.script, r.classes
	if p == nil {
		return
	}
	for i, t := range p.tokens {
		isCall := p.is(i+1, "(")
		// A model's body may not read a field that nothing sets either.
		if !p.isMember(i) || !isCall && s.modelFunctionAt(t.Offset) == nil || x.patched[t.Value] || everyObjectHas[t.Value] || strings.HasPrefix(t.Value, "__") {
			continue
		}
		object := x.typeOf(p, i-2)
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
		what := "field"
		if isCall {
			what = "method"
		}
		r.fail(s, t.Offset, "undefined-method", fmt.Sprintf("%s has no %s %s", object.class.name, what, t.Value), hint)
	}
}
