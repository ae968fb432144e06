package spring

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/routes"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

// describedOperations gives the operations of the tree's API descriptions, by their
// operationIds as [routes.SettingKey] spells them.
func describedOperations(ctx context.Context, tree routes.Tree) map[string]*parse.Operation {
	operations := map[string]*parse.Operation{}
	for _, name := range tree.Files {
		if !slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name)) {
			continue
		}
		content, err := fs.ReadFile(tree.FS, name)
		if err != nil || descriptions.KindOf(content) != descriptions.OpenAPI {
			continue
		}
		// Without it, the controllers that need it are named as unresolved.
		document, _, _ := openapi.Parser{}.Parse(ctx, parse.Source{Name: name, Content: content})
		for _, r := range document.Requirements {
			if key := routes.SettingKey(r.Operation.Name); operations[key] == nil {
				operations[key] = r.Operation
			}
		}
	}
	return operations
}

// readGenerated reads a controller whose interface is not in the source. A build generates
// such an interface from an API description, and names each method after an operationId.
func (p *project) readGenerated(c *class, shared mapping, mapsItself bool) {
	at := slices.IndexFunc(c.supers, func(super []string) bool {
		return p.findClass(super, c) == nil && (!mapsItself || strings.HasSuffix(strings.ToLower(last(super)), "api"))
	})
	if at < 0 || len(c.annotations) == 0 {
		return
	}
	found := false
	for _, m := range c.methods {
		_, mapped := p.mappingOf(m.annotations, 0)
		if operation := p.described()[routes.SettingKey(m.name)]; operation != nil && !mapped && m.name != "" {
			own := mapping{annotation: annotation{line: m.line}, paths: []nodes{literal(operation.Path)}, pathsIn: c, methods: []string{operation.Method}}
			p.addMapping(c, m, shared, own)
			found = true
		}
	}
	if name := last(c.supers[at]); !found && name != "ErrorController" {
		p.report(c.file, c.annotations[0].line, "the routes that %s inherits are left out: %s is not in the source", c.name, name)
	}
}
