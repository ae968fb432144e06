package golang

import (
	"context"

	"github.com/qagen/qagen/internal/routes"
)

// Find is a [routes.Finder].
func Find(ctx context.Context, _ routes.Tree) (routes.Found, error) { return routes.Found{}, ctx.Err() }
