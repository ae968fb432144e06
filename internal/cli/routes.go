package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/gitclone"
	"github.com/qagen/qagen/parse/source"
)

type routeSettings struct {
	fromSource bool
}

func (s *routeSettings) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&s.fromSource, "source", false, "take each folder or git URL for source code, and find its HTTP routes")
}

// takes tells whether a PATH is code to find routes in. A file stays a document.
func (s *routeSettings) takes(path string) bool {
	if !s.fromSource {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || err != nil && gitclone.IsURL(path)
}

func (a *app) routesInput(ctx context.Context, path string) (qagen.Input, error) {
	parser := source.Parser{Filter: a.settings.plugins.Operations, Exclude: a.settings.exclude}
	if _, err := os.Stat(path); err == nil {
		return qagen.Folder(qagen.Path(path), parser), nil
	}
	repository, err := gitclone.Clone(ctx, path)
	return qagen.Folder(qagen.FS(repository.FS, repository.Name), parser), err
}
