package source

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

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

func signature(description parse.Document) string {
	names := map[string]bool{}
	for _, operation := range operations(description) {
		names[operation.String()] = true
	}
	return description.API.BasePath + strings.Join(slices.Sorted(maps.Keys(names)), "\n")
}
