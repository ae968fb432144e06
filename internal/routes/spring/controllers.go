package spring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/routes"
)

var verbs = strings.Fields("GET POST PUT PATCH DELETE HEAD OPTIONS TRACE")

// mapping is what an annotation such as @GetMapping says.
type mapping struct {
	annotation
	paths   []nodes
	pathsIn *class
	methods []string
}

// mappingOf finds the mapping among annotations, also behind one that the project declares.
func (p *project) mappingOf(annotations []annotation, depth int) (mapping, bool) {
	for _, a := range annotations {
		m := mapping{annotation: a, paths: a.argument("value", "path", "url"), pathsIn: a.in}
		name := a.simpleName()
		kind := strings.ToUpper(strings.TrimSuffix(strings.TrimSuffix(name, "Mapping"), "Exchange"))
		switch own := p.findClass(a.name, a.in); {
		case own != nil:
			meta, found := mapping{}, false
			if depth < 2 {
				meta, found = p.mappingOf(own.annotations, depth+1)
			}
			if !found {
				continue
			}
			if m.methods = meta.methods; m.paths == nil {
				m.paths, m.pathsIn = meta.paths, meta.pathsIn
			}
		case name == "RequestMapping", name == "HttpExchange":
		case slices.Contains(verbs, kind) && len(kind) < len(name):
			m.methods = []string{kind}
		default:
			continue
		}
		for _, expr := range a.argument("method") {
			m.methods = append(m.methods, verbsIn(expr)...)
		}
		return m, true
	}
	return mapping{}, false
}

func verbsIn(ns nodes) []string {
	var found []string
	for _, n := range ns {
		if slices.Contains(verbs, n.Value) {
			found = append(found, n.Value)
		}
		found = append(found, verbsIn(n.inside)...)
	}
	return found
}

// isController is false for clients such as Feign's, which have mappings and no such annotation.
func (p *project) isController(lineage []*class) bool {
	var has func(annotations []annotation, depth int) bool
	has = func(annotations []annotation, depth int) bool {
		return slices.ContainsFunc(annotations, func(a annotation) bool {
			if own := p.findClass(a.name, a.in); own != nil {
				return depth < 2 && has(own.annotations, depth+1)
			}
			return slices.Contains([]string{"Controller", "RestController", "RepositoryRestController", "BasePathAwareController"}, a.simpleName())
		})
	}
	_, isComponent := named(lineage[0].annotations, "Component", "Service", "ResponseBody")
	_, isMapped := named(lineage[0].annotations, "RequestMapping")
	return !lineage[0].abstract && (isComponent && isMapped || slices.ContainsFunc(lineage, func(c *class) bool { return has(c.annotations, 0) }))
}

func (p *project) readController(c *class) {
	lineage := p.lineage(c)
	if !p.isController(lineage) {
		return
	}
	var shared mapping
	for _, ancestor := range slices.Backward(lineage) {
		if m, found := p.mappingOf(ancestor.annotations, 0); found {
			shared = m
		}
	}
	type signature struct {
		name  string
		arity int
	}
	mappedIn := map[signature]*class{}
	for _, ancestor := range lineage {
		for _, method := range ancestor.methods {
			own, found := p.mappingOf(method.annotations, 0)
			if key := (signature{method.name, len(method.parameters)}); found && cmp.Or(mappedIn[key], ancestor) == ancestor {
				mappedIn[key] = ancestor
				p.addMapping(c, method, shared, own)
			}
		}
	}
	p.readGenerated(c, shared, len(mappedIn) > 0)
}

func (p *project) addMapping(controller *class, method *method, shared, own mapping) {
	var parts [2][]string
	for i, m := range []mapping{shared, own} {
		paths, known := (&evaluation{project: p}).texts(m.paths, m.pathsIn)
		if !known {
			p.report(method.owner.file, own.line, "the route of %s.%s is left out: %.80s is no constant in the source", controller.name, method.name, m.arguments.String())
			return
		}
		if parts[i] = paths; len(paths) == 0 {
			parts[i] = []string{""}
		}
	}
	methods := slices.Concat(shared.methods, own.methods)
	if len(methods) == 0 {
		methods = []string{routes.AnyMethod}
	}
	for _, prefix := range parts[0] {
		for _, path := range parts[1] {
			p.add(controller.file, []string{p.prefixOf(controller), prefix, path}, methods, routes.Route{
				Handler: controller.name + "." + method.name, File: method.owner.file.name, Line: own.line, Types: p.pathTypes(method),
			})
		}
	}
}

var typeNames = map[string]string{
	"int": "integer", "integer": "integer", "long": "integer", "short": "integer", "biginteger": "integer",
	"double": "number", "float": "number", "bigdecimal": "number", "boolean": "boolean", "uuid": "uuid",
}

func (p *project) pathTypes(m *method) map[string]string {
	types := map[string]string{}
	for _, parameter := range m.parameters {
		if parameter.at(0).Is("final") {
			parameter = parameter[1:]
		}
		annotations, rest := leadingAnnotations(parameter, m.owner)
		variable, found := named(annotations, "PathVariable")
		name, kind := rest.at(len(rest)-1), rest.at(len(rest)-2)
		if m.owner.file.kotlin {
			name, kind = rest.at(0), rest.at(2)
		}
		if given, _ := (&evaluation{project: p}).texts(variable.argument("value", "name"), m.owner); len(given) == 1 {
			name.Value = given[0]
		}
		if t := typeNames[strings.ToLower(kind.Value)]; found && t != "" {
			types[name.Value] = t
		}
	}
	return types
}
