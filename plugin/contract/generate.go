package contract

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"testing/fstest"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/graphql"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin"
)

// ownFolder holds the host's features, below the description that their steps need.
const ownFolder = "own"

func parsers() []plugin.Parser {
	return []plugin.Parser{
		{Name: "openapi", Doc: "OpenAPI and Swagger", Extensions: []string{".json", ".yaml", ".yml"}, Sniff: openapi.Sniff, Parser: openapi.Parser{}},
		{Name: "graphql", Doc: "GraphQL schemas", Extensions: []string{".graphql", ".graphqls", ".gql"}, Sniff: graphql.Sniff, Parser: graphql.Parser{}},
	}
}

// generate gives the folder that "qagen generate" would write, with the host's files added.
func generate(ctx context.Context, description string, options Options) (fs.FS, []parse.Diagnostic, error) {
	pipeline, err := qagen.New(qagen.Config{Plugins: plugin.Registry{Parsers: parsers()}, Coverage: coverage.Options{Level: options.Level}})
	if err != nil {
		return nil, nil, err
	}
	result, err := pipeline.Generate(ctx, qagen.Path(description))
	if err != nil {
		return nil, nil, err
	}
	folder, err := assemble(result.Files, options)
	if err != nil {
		return nil, result.Diagnostics, fmt.Errorf("%s: %w", description, err)
	}
	return folder, result.Diagnostics, nil
}

func assemble(files []format.File, options Options) (fstest.MapFS, error) {
	folder := fstest.MapFS{}
	var apis []string
	for _, file := range files {
		folder[file.Path] = &fstest.MapFile{Data: file.Content}
		if path.Base(file.Path) == apifolder.DescriptionFile {
			apis = append(apis, path.Dir(file.Path))
		}
	}
	if len(apis) != 1 {
		return nil, fmt.Errorf("found %d API descriptions with operations; name one OpenAPI, Swagger or GraphQL file", len(apis))
	}
	if options.Fixtures != "" {
		content, err := bounded.Settings.ReadFile(options.Fixtures)
		if err != nil {
			return nil, fmt.Errorf("read the fixtures: %w", err)
		}
		folder[path.Join(apis[0], apifolder.FixturesFile)] = &fstest.MapFile{Data: content}
	}
	if options.Features != nil {
		if err := copyFeatures(folder, path.Join(apis[0], ownFolder), options.Features); err != nil {
			return nil, fmt.Errorf("read the Features: %w", err)
		}
	}
	return folder, nil
}

func copyFeatures(folder fstest.MapFS, dir string, features fs.FS) error {
	return fs.WalkDir(features, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".feature" {
			return err
		}
		content, err := fs.ReadFile(features, name)
		folder[path.Join(dir, name)] = &fstest.MapFile{Data: content}
		return err
	})
}
