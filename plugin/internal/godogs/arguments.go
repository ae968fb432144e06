package godogs

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// The types of the parameter that takes what stands below a step.
const (
	docStringType = "*godog.DocString"
	tableType     = "*godog.Table"
)

func argumentType(step scenario.Step) string {
	switch {
	case step.DocString != nil:
		return docStringType
	case len(step.Table) > 0:
		return tableType
	}
	return ""
}

// registration is a definition on disk, of the form that qagen writes.
type registration struct {
	keyword string
	pattern *regexp.Regexp
	method  *ast.FuncDecl
}

func (c *code) registrations() []registration {
	methods := map[string]*ast.FuncDecl{}
	var calls []*ast.CallExpr
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		ast.Inspect(c.files[name], func(node ast.Node) bool {
			if method, is := node.(*ast.FuncDecl); is && method.Recv != nil {
				methods[method.Name.Name] = method
			} else if call, is := node.(*ast.CallExpr); is && len(call.Args) == 2 {
				calls = append(calls, call)
			}
			return true
		})
	}
	var found []registration
	for _, call := range calls {
		function, isMethod := call.Fun.(*ast.SelectorExpr)
		literal, isLiteral := call.Args[0].(*ast.BasicLit)
		handler, isValue := call.Args[1].(*ast.SelectorExpr)
		if !isMethod || !isLiteral || !isValue || methods[handler.Sel.Name] == nil {
			continue
		}
		source, _ := strconv.Unquote(literal.Value) // A number gives no pattern.
		if pattern, err := regexp.Compile(source); err == nil && source != "" {
			found = append(found, registration{function.Sel.Name, pattern, methods[handler.Sel.Name]})
		}
	}
	return found
}

// takes gives the type of a method's doc string or table. Known is false where it gets one by other means.
func (r registration) takes() (kind string, known bool) {
	known, count := true, 0
	ast.Inspect(r.method, func(node ast.Node) bool {
		if name, is := node.(*ast.Ident); is && name.Name == "currentStep" {
			known = false
		}
		return true
	})
	for _, field := range r.method.Type.Params.List {
		if kind = types.ExprString(field.Type); kind != "context.Context" {
			count += max(len(field.Names), 1)
		}
	}
	if count <= r.pattern.NumSubexp() {
		return "", known
	}
	return kind, known && (kind == docStringType || kind == tableType)
}

// argumentMismatches names the methods whose step has gained or lost a table or a doc string.
// godog drops one that a method does not take, so the step would pass without its data.
func (c *code) argumentMismatches(input plugin.Input, features []scenario.Feature) []parse.Diagnostic {
	steps := map[string][]scenario.Step{}
	for _, feature := range features {
		for _, one := range codegen.Cases(feature) {
			for _, step := range one.AllSteps() {
				steps[argumentType(step)] = append(steps[argumentType(step)], step)
			}
		}
	}
	var diagnostics []parse.Diagnostic
	for _, r := range c.registrations() {
		takes, known := r.takes()
		for _, has := range []string{docStringType, tableType, ""} {
			if !known || has == takes {
				continue
			}
			at := slices.IndexFunc(steps[has], func(step scenario.Step) bool {
				return (r.keyword == "Step" || r.keyword == string(step.Keyword)) && r.pattern.MatchString(step.Text)
			})
			if at < 0 {
				continue
			}
			place := c.positions.PositionFor(r.method.Pos(), false)
			diagnostics = append(diagnostics, parse.Diagnostic{
				Position: shown(input, parse.Position{File: place.Filename, Line: place.Line}), Severity: parse.SeverityWarning, Code: "step-argument",
				Message: fmt.Sprintf("%q has %s, but %s takes %s", steps[has][at].Text, cmp.Or(has, "no table or doc string"), r.method.Name.Name, cmp.Or(takes, "none")),
				Hint:    "change its last parameter; where the step's uses differ, read currentStep.Argument",
			})
			break
		}
	}
	return diagnostics
}
