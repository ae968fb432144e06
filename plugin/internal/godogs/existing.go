package godogs

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// code is the suite's package as it stands on disk.
type code struct {
	positions *token.FileSet
	files     map[string]*ast.File
	// declared has the package's own names, and members those of all methods and fields.
	declared, members []string
}

// readPackage names each file that does not parse, since it may define any step.
func readPackage(input plugin.Input, folder string) (*code, []parse.Diagnostic, error) {
	c := &code{positions: token.NewFileSet(), files: map[string]*ast.File{}}
	if input.Folder == nil {
		return c, nil, nil
	}
	names, _ := fs.Glob(input.Folder, path.Join(folder, "*.go")) // The pattern is valid.
	var problems []parse.Diagnostic
	for _, name := range names {
		content, err := fs.ReadFile(input.Folder, name)
		if err != nil {
			return nil, nil, err
		}
		file, err := parser.ParseFile(c.positions, name, content, parser.SkipObjectResolution)
		if faults, broken := errors.AsType[scanner.ErrorList](err); broken {
			problems = append(problems, parse.Diagnostic{
				Position: shown(input, parse.Position{File: name, Line: faults[0].Pos.Line, Column: faults[0].Pos.Column}), Severity: parse.SeverityError,
				Code: "unreadable-steps", Message: "no steps were added, since this is no valid Go: " + faults[0].Msg, Hint: "mend it, and generate again",
			})
		}
		c.files[name], c.declared, c.members = file, append(c.declared, declaredIn(file)...), append(c.members, membersIn(file)...)
	}
	return c, problems, nil
}

func declaredIn(file *ast.File) []string {
	var names []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
			return false
		}
		return true
	})
	return names
}

func membersIn(file *ast.File) []string {
	var names []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.StructType:
			for _, field := range n.Fields.List {
				for _, name := range field.Names {
					names = append(names, name.Name)
				}
			}
		case *ast.FuncDecl:
			if n.Recv != nil {
				names = append(names, n.Name.Name)
			}
			return false
		}
		return true
	})
	return names
}

// declaresPartOf tells whether adding a file would declare something twice.
func (c *code) declaresPartOf(source []byte) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	return err == nil && slices.ContainsFunc(declaredIn(file), func(name string) bool { return slices.Contains(c.declared, name) })
}

// group is a method that registers steps.
type group struct {
	receiver, context string
	// end is the offset of its closing brace.
	end int
}

// groupIn finds the first such method of a file.
func (c *code) groupIn(name string) (group, bool) {
	for _, declared := range c.files[name].Decls {
		method, isFunction := declared.(*ast.FuncDecl)
		if !isFunction || method.Recv.NumFields() != 1 || method.Type.Params.NumFields() != 1 || method.Type.Results != nil || method.Body == nil {
			continue
		}
		receiver, context := nameOfType(method.Recv.List[0], "*world"), nameOfType(method.Type.Params.List[0], "*godog.ScenarioContext")
		if receiver != "" && context != "" {
			return group{receiver, context, c.positions.PositionFor(method.Body.Rbrace, false).Offset}, true
		}
	}
	return group{}, false
}

func nameOfType(field *ast.Field, kind string) string {
	if len(field.Names) != 1 || field.Names[0].Name == "_" || types.ExprString(field.Type) != kind {
		return ""
	}
	return field.Names[0].Name
}
