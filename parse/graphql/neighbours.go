package graphql

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// borrow takes the types that a file lacks from the files in and below its folder, since servers
// often join all the files of a folder into one schema.
func (r *reader) borrow(ctx context.Context, source parse.Source) {
	var beside *reader
	var lenders []string
	for i := 0; i < len(r.ordered) && source.FS != nil; i++ {
		for used := range uses(r.ordered[i]) {
			if r.isDefined(used.Name()) {
				continue
			}
			if beside == nil {
				beside = neighbours(ctx, source)
			}
			if definition := beside.types[used.Name()]; definition != nil {
				r.dropRepeats(definition)
				r.merge(definition)
				lenders = append(lenders, definition.Position.Src.Name)
			}
		}
	}
	if len(lenders) == 0 {
		return
	}
	for name := range beside.directives {
		r.directives[name] = true
	}
	slices.Sort(lenders)
	r.findings.Note(parse.Position{File: source.Name}, "borrowed-types",
		fmt.Sprintf("took %s from other files: %s", words.Count(len(lenders), "type"), words.Some(slices.Compact(lenders), 5)), "")
}

// neighbours reads the other schemas, and passes over those that it cannot.
func neighbours(ctx context.Context, source parse.Source) *reader {
	all := &reader{types: map[string]*ast.Definition{}, directives: map[string]bool{}}
	for _, name := range schemaFiles(ctx, source) {
		content, _ := fs.ReadFile(source.FS, name) // No content is refused below.
		schema, err := readSchema(path.Join(path.Dir(source.Name), name), content, &all.findings)
		if err != nil || ctx.Err() != nil {
			continue
		}
		for _, definition := range slices.Concat(schema.Definitions, schema.Extensions) {
			all.merge(definition)
		}
		for _, directive := range schema.Directives {
			all.directives[directive.Name] = true
		}
	}
	return all
}

// schemaFiles searches a bounded part of the folder, since that may be a home
// folder. It takes no symbolic link, which may lead out of it.
func schemaFiles(ctx context.Context, source parse.Source) []string {
	const deepest = 3
	var names []string
	entries, room := 20_000, int64(descriptions.MaxMebibytes<<20)
	_ = fs.WalkDir(source.FS, ".", func(name string, entry fs.DirEntry, err error) error { // The walk returns no error.
		switch entries--; {
		case entries < 0 || ctx.Err() != nil:
			return fs.SkipAll
		case err != nil, name == ".", name == path.Base(source.Name):
		case entry.IsDir() && (strings.Count(name, "/") >= deepest || entry.Name()[0] == '.' || entry.Name() == "node_modules" || entry.Name() == "vendor"):
			return fs.SkipDir
		case entry.Type().IsRegular() && slices.Contains([]string{".graphql", ".graphqls", ".gql"}, strings.ToLower(path.Ext(name))):
			if info, err := entry.Info(); err == nil && info.Size() <= room {
				names, room = append(names, name), room-info.Size()
			}
		}
		return nil //nolint:nilerr // The types of a folder that cannot be read are reported as undefined.
	})
	return names
}
