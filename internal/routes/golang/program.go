package golang

import (
	"cmp"
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
)

// program is the Go code of a tree, indexed by name.
type program struct {
	positions *token.FileSet
	packages  []*pkg
	byFolder  map[string]*pkg
	// modules gives the folder of each module path.
	modules map[string]string
	// rootPath is the import path of a tree that has no go.mod at its root, where its imports tell it.
	rootPath  string
	functions []*function
	types     []*namedType
	// methods holds those of all types, by name.
	methods  map[string][]*function
	problems []routes.Problem
}

type pkg struct {
	name      string
	files     []*file
	imports   []*pkg
	functions map[string]*function
	types     map[string]*namedType
	globals   map[string]*global
	// starts run when the package is loaded: each init, and each "var _ = ...".
	inits, mains []*function
	starts       []*global
}

type file struct {
	syntax *ast.File
	pkg    *pkg
	// imports are by local name. Dotted are those whose names need no qualifier.
	imports map[string]imported
	dotted  []imported
}

type namedType struct {
	name    string
	spec    typeRef
	methods map[string]*function
}

// global is a constant or a variable of a package.
type global struct {
	file     *file
	spec     *ast.ValueSpec
	index    int
	constant bool
}

var (
	moduleLine   = lazy.Regexp(`(?m)^\W*module\s+"?([^\s"]+)`)
	ignoredFile  = lazy.Regexp(`(?m)^//(go:build| \+build) ignore\s*$`)
	majorVersion = lazy.Regexp(`[/.]v\d+$`)
)

func load(ctx context.Context, tree routes.Tree) (*program, error) {
	p := &program{positions: token.NewFileSet(), byFolder: map[string]*pkg{}, modules: map[string]string{}, methods: map[string][]*function{}}
	for _, name := range tree.Files {
		// The go command passes over names that start with an underscore.
		if path.Ext(name) != ".go" && path.Base(name) != "go.mod" || strings.Contains("/"+name, "/_") {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		switch content, err := fs.ReadFile(tree.FS, name); {
		case err != nil:
			p.problems = append(p.problems, routes.Problem{File: name, Message: "it cannot be read: " + err.Error(), Unreadable: true})
		case path.Ext(name) != ".go":
			if found := moduleLine.FindSubmatch(content); found != nil {
				p.modules[string(found[1])] = path.Dir(name)
			}
		case !ignoredFile.Match(content[:min(len(content), 2048)]):
			p.parse(name, content)
		}
	}
	p.nameRoot()
	for _, pkg := range p.packages {
		for _, f := range pkg.files {
			p.link(f)
			p.declare(f)
		}
		for _, f := range pkg.files {
			p.declareFunctions(f)
		}
	}
	return p, nil
}

func (p *program) parse(name string, content []byte) {
	syntax, err := parser.ParseFile(p.positions, name, content, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		p.problems = append(p.problems, routes.Problem{
			File: name, Line: list[0].Pos.Line, Message: "it is not valid Go, so routes in it may be missed: " + list[0].Msg, Unreadable: true,
		})
	}
	if syntax.Name.Name == "" {
		return
	}
	owner := p.byFolder[path.Dir(name)]
	if owner == nil {
		owner = &pkg{functions: map[string]*function{}, types: map[string]*namedType{}, globals: map[string]*global{}}
		p.byFolder[path.Dir(name)], p.packages = owner, append(p.packages, owner)
	}
	if owner.name == "" || owner.name == "main" {
		owner.name = syntax.Name.Name
	}
	owner.files = append(owner.files, &file{syntax: syntax, pkg: owner, imports: map[string]imported{}})
}

func (p *program) link(f *file) {
	for _, spec := range f.syntax.Imports {
		written, _ := strconv.Unquote(spec.Path.Value) // A malformed path names no package.
		target := imported{path: majorVersion.ReplaceAllString(written, "")}
		name := strings.TrimPrefix(path.Base(target.path), "go-")
		if frameworkOf(target.path) == nil {
			target.pkg = p.find(written)
		}
		if target.pkg != nil {
			name, f.pkg.imports = target.pkg.name, append(f.pkg.imports, target.pkg)
		}
		if name = cmp.Or(spec.Name, &ast.Ident{Name: name}).Name; name == "." {
			f.dotted = append(f.dotted, target)
		}
		f.imports[name] = target
	}
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (p *program) declare(f *file) {
	for _, declaration := range f.syntax.Decls {
		general, ok := declaration.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				if name := spec.Name.Name; f.pkg.types[name] == nil {
					f.pkg.types[name] = &namedType{name: name, spec: typeRef{spec.Type, f}, methods: map[string]*function{}}
					p.types = append(p.types, f.pkg.types[name])
				}
			case *ast.ValueSpec:
				for i, name := range spec.Names {
					g := &global{file: f, spec: spec, index: i, constant: general.Tok == token.CONST}
					if name.Name == "_" {
						f.pkg.starts = append(f.pkg.starts, g)
					} else if f.pkg.globals[name.Name] == nil {
						f.pkg.globals[name.Name] = g
					}
				}
			}
		}
	}
}

func (p *program) declareFunctions(f *file) {
	for _, declaration := range f.syntax.Decls {
		decl, ok := declaration.(*ast.FuncDecl)
		if !ok || decl.Body == nil {
			continue
		}
		name := decl.Name.Name
		fn := &function{name: name, signature: decl.Type, body: decl.Body, scope: &scope{file: f}}
		p.functions = append(p.functions, fn)
		// Of twins under build constraints, the longer one is rarely the stub.
		longer := func(twin *function) bool { return twin == nil || len(twin.body.List) < len(decl.Body.List) }
		switch {
		case decl.Recv.NumFields() > 0:
			fn.receiverField = decl.Recv.List[0]
			if fn.owner = (typeRef{fn.receiverField.Type, f}).named(); fn.owner != nil && longer(fn.owner.methods[name]) {
				fn.owner.methods[name], p.methods[name] = fn, append(p.methods[name], fn)
			}
		case name == "init":
			f.pkg.inits = append(f.pkg.inits, fn)
		case name == "main":
			f.pkg.mains = append(f.pkg.mains, fn)
		case longer(f.pkg.functions[name]):
			f.pkg.functions[name] = fn
		}
	}
}

// loadOrder lists a package after all that it imports.
func loadOrder(root *pkg) []*pkg {
	var order []*pkg
	seen := map[*pkg]bool{}
	var visit func(*pkg)
	visit = func(p *pkg) {
		if !seen[p] {
			seen[p] = true
			for _, dependency := range p.imports {
				visit(dependency)
			}
			order = append(order, p)
		}
	}
	visit(root)
	return order
}

func (p *program) problem(at token.Pos, message string) routes.Problem {
	position := p.positions.PositionFor(at, false)
	return routes.Problem{File: position.Filename, Line: position.Line, Message: message}
}
