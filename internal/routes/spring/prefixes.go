package spring

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

// pathPrefix is one call of PathMatchConfigurer.addPathPrefix.
type pathPrefix struct {
	module, path string
	// A controller must have one of each list that has any.
	annotations, packages []string
}

// findPrefixes reads the calls whose predicate goes by annotation or by package.
func (p *project) findPrefixes(ns nodes, in *class) {
	for i, n := range ns {
		p.findPrefixes(n.inside, in)
		arguments := ns.at(i + 1).inside.split(",")
		if !n.Is("addPathPrefix") || len(arguments) < 2 {
			continue
		}
		path, known := (&evaluation{project: p}).text(arguments[0], in)
		prefix := pathPrefix{module: moduleOf(in.file.name), path: path}
		if known && p.readPredicate(slices.Concat(arguments[1:]...), in, &prefix) {
			p.prefixes = append(p.prefixes, prefix)
		} else {
			p.report(in.file, n.Line, "some routes may lack a prefix: addPathPrefix(%.80s) is known only at run time", ns.at(i+1).inside.String())
		}
	}
}

func (p *project) readPredicate(ns nodes, in *class, prefix *pathPrefix) (understood bool) {
	for i, n := range ns {
		switch arguments := ns.at(i + 1).inside; {
		case n.Is("!", "negate", "||", "or"):
			return false
		case n.Is("forAnnotation", "isAnnotationPresent", "annotation"):
			for _, argument := range arguments.split(",") {
				prefix.annotations = append(prefix.annotations, argument.at(0).Value)
			}
			understood = true
		case n.Is("forBasePackage", "basePackage", "startsWith"):
			packages, known := (&evaluation{project: p}).texts(arguments.split(","), in)
			if prefix.packages, understood = append(prefix.packages, packages...), true; !known {
				return false
			}
		case n.Is("forAnyHandlerType", "true"):
			understood = true
		case n.Kind == lexer.Punct && n.Text == "{":
			understood = p.readPredicate(n.inside, in, prefix)
		}
	}
	return understood
}

// prefixOf gives the first prefix that applies to a controller, as Spring does.
func (p *project) prefixOf(c *class) string {
	for _, prefix := range p.prefixes {
		_, annotated := named(c.annotations, prefix.annotations...)
		inPackage := slices.ContainsFunc(prefix.packages, func(name string) bool { return strings.HasPrefix(c.fullName, name) })
		_, startsAlone := p.modules[prefix.module]
		if (prefix.module == moduleOf(c.file.name) || !startsAlone || len(p.modules) == 1) &&
			(annotated || prefix.annotations == nil) && (inPackage || prefix.packages == nil) {
			return prefix.path
		}
	}
	return ""
}
