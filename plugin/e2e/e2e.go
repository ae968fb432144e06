package e2e

import (
	"context"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
)

func todo(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }
func TypeScript() plugin.Emitter {
	return plugin.Emitter{Name: "e2e", Language: "typescript", Emit: todo}
}
func Python() plugin.Emitter { return plugin.Emitter{Name: "e2e", Language: "python", Emit: todo} }
