package coder

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
)

const codeUnresolved = "unresolved-import"

// typeChecker checks packages that are in memory, against what the go command compiles of
// their imports. It asks for each import once, so that a further body costs no new process.
type typeChecker struct {
	dir   string
	files *token.FileSet
	// exports gives the file that describes a package, or "" where there is none.
	exports  map[string]string
	packages map[string]*types.Package
}

func newTypeChecker(dir string) *typeChecker {
	return &typeChecker{dir: dir, files: token.NewFileSet(), exports: map[string]string{}, packages: map[string]*types.Package{}}
}

// check gives the type errors of the packages in the folders that have an editable file.
func (c *typeChecker) check(ctx context.Context, files []format.File, isEditable func(path string) bool) []parse.Diagnostic {
	byPackage := map[string][]*ast.File{}
	var imports []string
	for _, file := range files {
		if !slices.ContainsFunc(files, func(f format.File) bool { return isEditable(f.Path) && path.Dir(f.Path) == path.Dir(file.Path) }) {
			continue
		}
		tree, err := parser.ParseFile(c.files, file.Path, file.Content, parser.SkipObjectResolution)
		if err != nil {
			continue // The review reports it.
		}
		key := path.Join(path.Dir(file.Path), tree.Name.Name)
		byPackage[key] = append(byPackage[key], tree)
		for _, spec := range tree.Imports {
			name, _ := strconv.Unquote(spec.Path.Value) // It was parsed.
			if _, known := c.exports[name]; !known {
				imports, c.exports[name] = append(imports, name), ""
			}
		}
	}
	c.load(ctx, imports)
	var findings []parse.Diagnostic
	config := types.Config{Importer: c, Error: func(err error) {
		fault, _ := errors.AsType[types.Error](err) // It is given no other.
		at, code := c.files.PositionFor(fault.Pos, false), "does-not-compile"
		if rest, found := strings.CutPrefix(fault.Msg, "could not import "); found {
			if code = codeUnresolved; slices.Contains(goStandard, strings.Fields(rest)[0]) {
				return
			}
		}
		findings = append(findings, parse.Diagnostic{Position: parse.Position{File: at.Filename, Line: at.Line}, Code: code, Message: fault.Msg})
	}}
	for _, key := range slices.Sorted(maps.Keys(byPackage)) {
		_, _ = config.Check(key, c.files, byPackage[key], nil) // Each error has gone to config.Error.
	}
	return findings
}

// load downloads nothing, and changes no go.mod.
func (c *typeChecker) load(ctx context.Context, imports []string) {
	if len(imports) == 0 {
		return
	}
	config := &packages.Config{
		Context: ctx, Mode: packages.NeedName | packages.NeedExportFile, Dir: c.nearestFolder(),
		Env: append(os.Environ(), "GOPROXY=off", "GONOPROXY=none", "GOVCS=*:off", "GOFLAGS=-buildvcs=false", "GOPACKAGESDRIVER=off"),
	}
	loaded, _ := packages.Load(config, imports...) // What did not load is unresolved.
	for _, p := range loaded {
		if p.Name != "main" && c.mayImport(p.PkgPath) {
			c.exports[p.PkgPath] = p.ExportFile
		}
	}
}

// mayImport applies Go's rule for internal packages.
func (c *typeChecker) mayImport(name string) bool {
	parent, _, isInternal := strings.Cut(name+"/", "/internal/")
	return !isInternal || strings.HasPrefix(importPathOf(c.dir)+"/", parent+"/")
}

// nearestFolder is the output folder, or the nearest above it that exists already.
func (c *typeChecker) nearestFolder() string {
	dir, _ := filepath.Abs(c.dir) // Without a working folder, the go command fails and all is unresolved.
	for {
		if _, err := os.Stat(dir); err == nil || filepath.Dir(dir) == dir {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// Import makes it a [types.Importer].
func (c *typeChecker) Import(name string) (*types.Package, error) {
	if name == "unsafe" {
		return types.Unsafe, nil
	}
	if known := c.packages[name]; known != nil && known.Complete() {
		return known, nil
	}
	file, err := os.Open(c.exports[name])
	if err != nil {
		return nil, errors.New("the module of the tests has no such package that compiles and may be imported")
	}
	defer file.Close()                          //nolint:errcheck // It was only read.
	reader, err := gcexportdata.NewReader(file) //nolint:staticcheck // The go command gives archives.
	if err == nil {
		var imported *types.Package
		if imported, err = gcexportdata.Read(reader, c.files, c.packages, name); err == nil {
			return imported, nil
		}
	}
	c.exports[name] = ""
	return nil, fmt.Errorf("read its description: %w", err)
}

// unresolved lists the imports of some files that could not be checked against.
func (c *typeChecker) unresolved(files map[string]string) []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(c.exports)) {
		isImported := slices.ContainsFunc(slices.Collect(maps.Values(files)), func(text string) bool { return strings.Contains(text, strconv.Quote(name)) })
		if c.exports[name] == "" && name != "unsafe" && isImported {
			names = append(names, name)
		}
	}
	return names
}
