package unit

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// loadPackage type-checks the package in a folder. The environment keeps the go command from
// fetching, from changing go.mod, and from starting a tool that a setting names.
func loadPackage(ctx context.Context, folder string) (*packages.Package, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, errors.New("there is no such folder")
	}
	flags := []string{"-buildvcs=false"} // An empty GOFLAGS would let in that of "go env -w".
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if strings.HasPrefix(flag, "-tags=") {
			flags = append(flags, flag)
		}
	}
	loaded, err := packages.Load(&packages.Config{
		Context: ctx, Dir: folder,
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedModule | packages.NeedImports | packages.NeedTypes | packages.NeedTypesSizes | packages.NeedSyntax,
		Env:  append(os.Environ(), "GOFLAGS="+strings.Join(flags, " "), "GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOPACKAGESDRIVER=off"),
	}, ".")
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, errors.New(strings.Join(strings.Fields(err.Error()), " "))
	case len(loaded) != 1:
		return nil, errors.New("it holds no Go package of a module")
	}
	var problems []string
	packages.Visit(loaded, nil, func(p *packages.Package) {
		for _, problem := range p.Errors {
			problems = append(problems, strings.Join(strings.Fields(strings.TrimPrefix(problem.Error(), "-: ")), " "))
		}
	})
	switch {
	case len(problems) > 0:
		return nil, fmt.Errorf("%s; it must pass go build with no download", problems[0])
	case loaded[0].Name == "main":
		return nil, errors.New("no test elsewhere can import package main; move the rules to a package of their own")
	}
	return loaded[0], nil
}

// checkReach fails where tests in a folder could not import an internal package.
func checkReach(p *packages.Package, out string) error {
	at := strings.LastIndex(p.PkgPath+"/", "/internal/")
	if out == "" || at < 0 {
		return nil
	}
	parent := strings.TrimSuffix(p.Dir, filepath.FromSlash(p.PkgPath[at:]))
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	if relative, err := filepath.Rel(parent, out); err != nil || !filepath.IsLocal(relative) {
		return fmt.Errorf("it is internal, so only tests under %s can import it; choose an output folder there", parent)
	}
	return nil
}

// callable is a function, or a method with the type that it was named by.
type callable struct {
	*types.Func
	receiver types.Type
}

func findFunction(p *types.Package, name string) (callable, error) {
	all := map[string]callable{}
	var exported []string
	add := func(name string, c callable, reachable bool) {
		if all[name] = c; reachable && c.Exported() {
			exported = append(exported, name)
		}
	}
	for _, own := range p.Scope().Names() {
		switch object := p.Scope().Lookup(own).(type) {
		case *types.Func:
			add(own, callable{Func: object}, true)
		case *types.TypeName:
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				add(own+"."+method.Obj().Name(), callable{method.Obj().(*types.Func), object.Type()}, object.Exported())
			}
		}
	}
	name = strings.TrimPrefix(name, p.Name()+".")
	c, found := all[name]
	switch {
	case !found:
		return c, unknown("function", name, exported)
	case !slices.Contains(exported, name):
		return c, fmt.Errorf("%s is not exported, so a test outside its package cannot call it; exported: %s", name, some(exported))
	case c.Signature().TypeParams().Len() > 0 || isGeneric(c.receiver):
		return c, fmt.Errorf("%s has type parameters, which no rule chooses; write its adapter yourself", name)
	}
	return c, nil
}

func isGeneric(t types.Type) bool {
	named, isNamed := types.Unalias(t).(*types.Named)
	return isNamed && named.TypeParams().Len() > named.TypeArgs().Len()
}
