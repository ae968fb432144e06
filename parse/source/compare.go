package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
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

// Reconcile reports how the routes differ from the API descriptions among the other
// documents, and leaves the documented routes to those, so that nothing is tested
// twice. With no description among them, it compares the routes with those that lie
// in the source's folder, and keeps every route. A pipeline calls it.
func (p Parser) Reconcile(ctx context.Context, source parse.Source, own parse.Document, others []parse.Document) (parse.Document, []parse.Diagnostic, error) {
	named := slices.DeleteFunc(slices.Clone(others), func(d parse.Document) bool { return !slices.ContainsFunc(d.Requirements, isHTTP) })
	if len(named) == 0 {
		diagnostics, err := p.compareWithin(ctx, source, own)
		return own, diagnostics, err
	}
	c := Compare(own, named...)
	own.Requirements = append([]parse.Requirement{}, c.Undocumented...)
	return own, append(c.Diagnostics(), c.summary(named, "a documented route is listed and tested as its description has it")), nil
}

func (p Parser) compareWithin(ctx context.Context, source parse.Source, own parse.Document) ([]parse.Diagnostic, error) {
	tree, _, err := p.list(ctx, source)
	if err != nil {
		return nil, err
	}
	var found []parse.Document
	var diagnostics []parse.Diagnostic
	seen := map[string]bool{}
	for _, name := range tree.Files {
		if !slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name)) {
			continue
		}
		content, err := fs.ReadFile(source.FS, name)
		if err != nil || descriptions.KindOf(content) != descriptions.OpenAPI {
			continue
		}
		shown := path.Join(source.Name, name)
		description, _, err := openapi.Parser{}.Parse(ctx, parse.Source{Name: shown, Content: content, FS: listedFiles{tree, path.Dir(name)}})
		pass := func(why string) {
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: parse.Position{File: shown}, Severity: parse.SeverityNote, Code: "skipped",
				Message: "the routes were not compared with this description, " + why, Hint: "name it beside the folder to have it read",
			})
		}
		switch all := Compare(parse.Document{API: &parse.API{Unselected: operations(own)}}, description); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			pass("which cannot be read")
		case len(all.Unimplemented) == len(description.Requirements):
			pass("which has none of them")
		case !seen[signature(description)]: // Generators write the same one as JSON and as YAML.
			seen[signature(description)], found = true, append(found, description)
		}
	}
	if len(found) == 0 {
		return diagnostics, nil
	}
	c := Compare(own, found...)
	c.Unimplemented = slices.DeleteFunc(c.Unimplemented, func(r parse.Requirement) bool { return !p.Filter.Matches(r.Operation) })
	return slices.Concat(diagnostics, c.Diagnostics(), []parse.Diagnostic{c.summary(found, "name a description beside the folder to get its fuller tests")}), nil
}

func (c Comparison) summary(described []parse.Document, hint string) parse.Diagnostic {
	var names []string
	for _, description := range described {
		names = append(names, description.Path)
	}
	return parse.Diagnostic{
		Severity: parse.SeverityNote, Code: "compared", Hint: hint,
		Message: fmt.Sprintf("compared with %s: %s documented, %d undocumented, %s unimplemented",
			words.Some(names, 3), words.Count(len(c.Documented), "route"), len(c.Undocumented), words.Count(len(c.Unimplemented), "operation")),
	}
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

func signature(description parse.Document) string {
	names := map[string]bool{}
	for _, operation := range operations(description) {
		names[operation.String()] = true
	}
	return description.API.BasePath + strings.Join(slices.Sorted(maps.Keys(names)), "\n")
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
