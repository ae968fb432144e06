// Declare records the public API of the module in the working folder, for .ci/apidiff.
//
//	declare > api.txtar        prints the record
//	declare api.txtar FOLDER   unpacks one
//
// A record is Go source without bodies, comments or private fields. Unlike apidiff's own
// export data it can be reviewed, holds no paths, and suits any later version of Go.
package main

import (
	"errors"
	"fmt"
	"go/types"
	"log"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

func main() {
	log.SetFlags(0)
	err := errors.New("usage: declare [RECORD FOLDER]")
	switch len(os.Args) {
	case 1:
		err = record()
	case 3:
		err = unpack(os.Args[1], os.Args[2])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func record() error {
	public, module, err := loadPublic()
	if err != nil {
		return err
	}
	api := reach{module: module, objects: map[*types.Package][]types.Object{}}
	for _, pkg := range public {
		api.addPackage(pkg)
	}
	archive := txtar.Archive{Comment: []byte("The public API of the last release. \"bash .ci/apidiff record\" writes this file.\n")}
	byPath := func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) }
	for _, pkg := range slices.SortedFunc(maps.Keys(api.objects), byPath) {
		source, err := declarations(pkg, api.objects[pkg])
		if err != nil {
			return fmt.Errorf("declare %s: %w", pkg.Path(), err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: path.Join(".", strings.TrimPrefix(pkg.Path(), module), "api.go"), Data: source})
	}
	_, err = os.Stdout.Write(txtar.Format(&archive))
	return err
}

// loadPublic gives the packages that another module can import, other than the examples.
func loadPublic() (public []*types.Package, module string, err error) {
	listed, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedModule}, "./...")
	if err != nil {
		return nil, "", err
	}
	var paths []string
	for _, pkg := range listed {
		folders := strings.Split(pkg.PkgPath, "/")
		if pkg.Name != "main" && !slices.Contains(folders, "internal") && !slices.Contains(folders, "examples") {
			paths, module = append(paths, pkg.PkgPath), pkg.Module.Path
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes | packages.NeedImports}, paths...)
	if err != nil {
		return nil, "", err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, "", errors.New("the module does not compile")
	}
	for _, pkg := range loaded {
		public = append(public, pkg.Types)
	}
	return public, module, nil
}

func unpack(name, folder string) error {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		return err
	}
	files, err := txtar.FS(archive)
	if err != nil {
		return err
	}
	return os.CopyFS(folder, files)
}
