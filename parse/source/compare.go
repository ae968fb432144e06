package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// Comparison says where routes and their descriptions differ.
type Comparison struct {
	// Documented and Undocumented are the routes that a description has, and has not.
	Documented, Undocumented []parse.Requirement
	// Unimplemented are the described operations that no route serves.
	Unimplemented []parse.Requirement
}

// Compare holds a document from [Parser] against those of API descriptions.
//
// The names of parameters and a closing slash do not count, and [AnyMethod] matches
// each method. A description's paths are taken with its base path in front, or without
// it where more of them match so, as behind a proxy. One with no base path gets the
// prefix under which most of it is served. What a filter left out still
// matches, and is not reported.
func Compare(routes parse.Document, described ...parse.Document) Comparison {
	served := map[string][]string{}
	for _, route := range operations(routes) {
		served[shape(route.Path)] = append(served[shape(route.Path)], route.Method)
	}
	var c Comparison
	documented := map[string][]string{}
	for _, description := range described {
		base := basePath(description, served)
		for _, operation := range operations(description) {
			documented[shape(base+operation.Path)] = append(documented[shape(base+operation.Path)], operation.Method)
		}
		for _, r := range description.Requirements {
			if isHTTP(r) && !takes(served[shape(base+r.Operation.Path)], r.Operation.Method) {
				c.Unimplemented = append(c.Unimplemented, r)
			}
		}
	}
	for _, r := range routes.Requirements {
		switch {
		case !isHTTP(r):
		case takes(documented[shape(r.Operation.Path)], r.Operation.Method):
			c.Documented = append(c.Documented, r)
		default:
			c.Undocumented = append(c.Undocumented, r)
		}
	}
	return c
}

// Diagnostics gives a warning for each difference, with the code
// "undocumented-route" or "unimplemented-route".
func (c Comparison) Diagnostics() []parse.Diagnostic {
	var diagnostics []parse.Diagnostic
	warn := func(all []parse.Requirement, code, format string) {
		for _, r := range all {
			diagnostics = append(diagnostics, parse.Diagnostic{Position: r.Position, Severity: parse.SeverityWarning, Code: code, Message: fmt.Sprintf(format, r.Operation)})
		}
	}
	warn(c.Undocumented, "undocumented-route", "%s is undocumented: the code serves it, and no API description has it")
	warn(c.Unimplemented, "unimplemented-route", "%s is unimplemented: it is described, and no route was found for it")
	return diagnostics
}

func isHTTP(r parse.Requirement) bool { return r.Operation != nil && !r.Operation.IsGraphQL() }

// operations includes those that a filter left out.
func operations(document parse.Document) []parse.Operation {
	var all []parse.Operation
	for _, r := range document.Requirements {
		if isHTTP(r) {
			all = append(all, *r.Operation)
		}
	}
	if document.API != nil {
		all = append(all, document.API.Unselected...)
	}
	return all
}

var parameter = lazy.Regexp(`\{[^{}]*\}|\*+`)

func shape(template string) string {
	return strings.TrimRight(parameter.ReplaceAllString(template, "{}"), "/")
}

func takes(methods []string, method string) bool {
	return len(methods) > 0 && (method == AnyMethod || slices.Contains(methods, method) || slices.Contains(methods, AnyMethod))
}

// basePath gives the prefix under which most of a description is served: a tail of its
// base path, or, where it states none and most of it is served under one, that prefix.
func basePath(description parse.Document, served map[string][]string) string {
	all, stated := operations(description), cmp.Or(description.API, &parse.API{}).BasePath
	best, most := stated, 0
	try := func(base string, needed int) {
		matches := 0
		for _, operation := range all {
			if takes(served[shape(base+operation.Path)], operation.Method) {
				matches++
			}
		}
		if matches > max(most, needed) {
			best, most = base, matches
		}
	}
	for i := range len(stated) + 1 {
		if i == len(stated) || stated[i] == '/' {
			try(stated[i:], 0)
		}
	}
	if stated == "" && most <= len(all)/4 {
		prefixes := map[string]bool{}
		for route := range served {
			segments := strings.Split(route, "/")
			for i := 2; i < min(len(segments), 5); i++ {
				prefixes[strings.Join(segments[:i], "/")] = true
			}
		}
		for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
			try(prefix, max(len(all)/2, 1))
		}
	}
	return best
}
