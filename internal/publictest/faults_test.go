package publictest_test

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	noComment = `it has no comment that starts with "Package" and its name`
	noExample = "it has no Example with an Output comment that uses only public names and those of its own file"
)

// source is a package as syntax alone, which takes no compiler.
type source struct {
	files, tests []*ast.File
	// hiddenTypes are the package's own that it does not export.
	hiddenTypes map[string]bool
}

// load gives nil for a folder with no package.
func load(t *testing.T, module fs.FS, dir string) *source {
	t.Helper()
	names, err := fs.Glob(module, path.Join(dir, "*.go"))
	require.NoError(t, err)
	s, positions := &source{hiddenTypes: map[string]bool{}}, token.NewFileSet()
	for _, name := range names {
		content, err := fs.ReadFile(module, name)
		require.NoError(t, err)
		file, err := parser.ParseFile(positions, name, content, parser.ParseComments)
		require.NoError(t, err)
		if strings.HasSuffix(name, "_test.go") {
			s.tests = append(s.tests, file)
			continue
		}
		s.files = append(s.files, file)
		for _, spec := range specsOf(file) {
			if spec, isType := spec.(*ast.TypeSpec); isType && !spec.Name.IsExported() {
				s.hiddenTypes[spec.Name.Name] = true
			}
		}
	}
	if len(s.files) == 0 {
		return nil
	}
	return s
}

func specsOf(file *ast.File) []ast.Spec {
	var specs []ast.Spec
	for _, declaration := range file.Decls {
		if group, isGroup := declaration.(*ast.GenDecl); isGroup {
			specs = append(specs, group.Specs...)
		}
	}
	return specs
}

func isInternal(spec *ast.ImportSpec) bool { return strings.Contains(spec.Path.Value, "/internal/") }

func (s *source) faults() []string {
	var faults []string
	if !slices.ContainsFunc(s.files, func(f *ast.File) bool { return strings.HasPrefix(f.Doc.Text(), "Package "+f.Name.Name+" ") }) {
		faults = append(faults, noComment)
	}
	if !slices.ContainsFunc(doc.Examples(s.tests...), canBePasted) {
		faults = append(faults, noExample)
	}
	for _, file := range s.files {
		for _, e := range exportsOf(file) {
			for _, name := range s.hiddenIn(file, e.shape) {
				faults = append(faults, e.name+" shows "+name)
			}
		}
	}
	return faults
}

func canBePasted(example *doc.Example) bool {
	if example.Output == "" || example.Play == nil {
		return false
	}
	return !slices.ContainsFunc(specsOf(example.Play), func(spec ast.Spec) bool {
		imported, isImport := spec.(*ast.ImportSpec)
		return isImport && isInternal(imported)
	})
}

// export is a public name, with the syntax from which a host learns its type.
type export struct {
	name  string
	shape ast.Node
}

func exportsOf(file *ast.File) []export {
	var exports []export
	for _, declaration := range file.Decls {
		if f, isFunction := declaration.(*ast.FuncDecl); isFunction && f.Name.IsExported() {
			if f.Recv == nil {
				exports = append(exports, export{f.Name.Name, f.Type})
			} else if owner := firstName(f.Recv.List[0].Type); token.IsExported(owner) {
				exports = append(exports, export{owner + "." + f.Name.Name, f.Type})
			}
		}
	}
	for _, spec := range specsOf(file) {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if spec.Name.IsExported() {
				exports = append(exports, export{spec.Name.Name, spec})
			}
		case *ast.ValueSpec:
			// A sentinel is an error, wherever its value comes from.
			if i := slices.IndexFunc(spec.Names, (*ast.Ident).IsExported); i >= 0 && !strings.HasPrefix(spec.Names[i].Name, "Err") {
				exports = append(exports, export{spec.Names[i].Name, spec})
			}
		}
	}
	return exports
}

func firstName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, isName := node.(*ast.Ident); isName {
			return name.Name
		}
	}
	return ""
}

// hiddenIn lists the names in a shape that a host cannot use. It passes over unexported fields and methods.
func (s *source) hiddenIn(file *ast.File, shape ast.Node) []string {
	var hidden []string
	members := func(list *ast.FieldList) {
		for _, member := range list.List {
			if member.Names == nil || slices.ContainsFunc(member.Names, (*ast.Ident).IsExported) {
				hidden = append(hidden, s.hiddenIn(file, member.Type)...)
			}
		}
	}
	ast.Inspect(shape, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StructType:
			members(node.Fields)
		case *ast.InterfaceType:
			members(node.Methods)
		case *ast.Field: // A parameter's name is no type.
			hidden = append(hidden, s.hiddenIn(file, node.Type)...)
		case *ast.SelectorExpr:
			if from := firstName(node.X); importsInternalAs(file, from) {
				hidden = append(hidden, from+"."+node.Sel.Name)
			}
		case *ast.Ident:
			if s.hiddenTypes[node.Name] {
				hidden = append(hidden, node.Name)
			}
		default:
			return true
		}
		return false
	})
	return hidden
}

func importsInternalAs(file *ast.File, name string) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		if spec.Name != nil {
			return isInternal(spec) && spec.Name.Name == name
		}
		return isInternal(spec) && strings.HasSuffix(spec.Path.Value, "/"+name+`"`)
	})
}
