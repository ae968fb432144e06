// Package source finds the HTTP routes in a service's code, for a service that has
// no API description. Each route becomes a requirement with a [parse.Operation].
//
// It reads Go (net/http, chi, gin, echo, gorilla/mux, Fiber), Java and Kotlin
// (Spring), Python (FastAPI, Flask), and JavaScript and TypeScript (Express, NestJS).
// It never runs or builds the code, and follows no symbolic link.
//
// [Parser] reads a folder, which may be any [io/fs.FS]. [Compare] holds its routes
// against API descriptions.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/internal/routes/golang"
	"github.com/qagen/qagen/internal/routes/node"
	"github.com/qagen/qagen/internal/routes/python"
	"github.com/qagen/qagen/internal/routes/spring"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// AnyMethod is the method of a route that takes them all.
const AnyMethod = "ANY"

const frameworks = "net/http, chi, gin, echo, gorilla/mux, Fiber, Spring, FastAPI, Flask, Express or NestJS"

var finders = []routes.Finder{golang.Find, spring.Find, python.Find, node.Find}

// Parser is the [parse.Parser] for a folder of code, which is its source's FS.
// Give it to qagen.Folder. The zero value reads all routes.
type Parser struct {
	// Filter chooses the routes. The others go to [parse.API.Unselected]. A route's
	// one tag is its framework, such as "chi".
	Filter parse.OperationFilter
	// Exclude holds patterns of [path.Match] for files and folders to pass over.
	Exclude []string
}

// Parse gives one requirement for each method and path, in the order of the files
// and lines that register them. A route that cannot be resolved is a warning with
// the code "unresolved-route". Where there is no route, or the filter selects none,
// the error wraps [parse.ErrNoRequirements].
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	if source.FS == nil {
		return parse.Document{}, nil, intake.Named(source, errors.New("routes are read from a folder, and the source has no FS"))
	}
	tree, diagnostics, err := p.list(ctx, source)
	if err != nil {
		return parse.Document{}, nil, intake.Named(source, err)
	}
	var all routes.Found
	for _, find := range finders {
		found, err := find(ctx, tree)
		if err != nil {
			return parse.Document{}, nil, intake.Named(source, err)
		}
		all.Routes, all.Problems = append(all.Routes, found.Routes...), append(all.Problems, found.Problems...)
	}
	diagnostics = append(problemDiagnostics(source.Name, all.Problems), diagnostics...)
	diagnostics = append(diagnostics, partOfProject(source.Name, tree, all)...)
	if len(all.Routes) == 0 {
		return parse.Document{}, diagnostics, intake.Named(source, noRoutes(diagnostics))
	}

	var findings descriptions.Findings
	document := parse.Document{Path: source.Name, Key: "routes", API: &parse.API{FromSource: true}, Requirements: requirements(source.Name, all.Routes, &findings)}
	document, err = descriptions.Finish(document, p.Filter, &findings)
	diagnostics = append(diagnostics, findings.Diagnostics(source.Name)...)
	if err != nil {
		return parse.Document{}, diagnostics, intake.Named(source, err)
	}
	return document, diagnostics, nil
}

// noRoutes repeats the warnings, since a run that reads nothing shows only its error.
func noRoutes(diagnostics []parse.Diagnostic) error {
	var causes []string
	for _, d := range diagnostics {
		if d.Severity == parse.SeverityWarning {
			causes = append(causes, d.Position.String()+": "+d.Message)
		}
	}
	if len(causes) > 0 {
		return intake.NothingFound("no route could be resolved: " + words.Some(causes, 5))
	}
	return intake.NothingFound("no routes found; name the folder of a service that uses " + frameworks)
}

func problemDiagnostics(folder string, problems []routes.Problem) []parse.Diagnostic {
	slices.SortFunc(problems, func(a, b routes.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	var diagnostics []parse.Diagnostic
	for _, problem := range slices.Compact(problems) {
		d := parse.Diagnostic{
			Position: parse.Position{File: path.Join(folder, problem.File), Line: problem.Line},
			Severity: parse.SeverityWarning, Code: "unresolved-route", Message: words.OneLine(problem.Message),
		}
		if problem.Unreadable {
			d.Code = "unreadable-source"
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// requirements keeps the first registration of each method and path.
func requirements(folder string, found []routes.Route, findings *descriptions.Findings) []parse.Requirement {
	slices.SortFunc(found, func(a, b routes.Route) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Handler, b.Handler))
	})
	var kept []parse.Requirement
	firsts := map[string]parse.Position{}
	for _, route := range found {
		operation, at := operationOf(route), parse.Position{File: path.Join(folder, route.File), Line: route.Line}
		switch first, repeated := firsts[operation.String()]; {
		case !repeated:
			firsts[operation.String()], kept = at, append(kept, descriptions.Requirement(operation, at))
		case first != at:
			findings.Note(at, "repeated-route", fmt.Sprintf("%.200s is also registered at %s, and is listed once", operation, first), "")
		}
	}
	return kept
}

func operationOf(route routes.Route) *parse.Operation {
	operation := &parse.Operation{Method: route.Method, Path: route.Path, Tags: []string{route.Framework}}
	if route.Handler != "" {
		operation.Summary = "Handled by " + route.Handler
	}
	for _, name := range apishape.PathParameters(route.Path) {
		if slices.ContainsFunc(operation.Parameters, func(p parse.Parameter) bool { return p.Name == name }) {
			continue
		}
		schema := &parse.Schema{Type: cmp.Or(route.Types[name], "string")}
		if schema.Type == "uuid" {
			schema = &parse.Schema{Type: "string", Format: "uuid"}
		}
		operation.Parameters = append(operation.Parameters, parse.Parameter{Name: name, In: "path", Required: true, Style: "simple", Schema: schema})
	}
	return operation
}
