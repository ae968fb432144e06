package integration

import (
	"context"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/pyapi"
	"github.com/qagen/qagen/plugin"
)

func todo(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }
func Go() plugin.Emitter                                        { return plugin.Emitter{Name: "integration", Language: "go", Emit: todo} }
func Python() plugin.Emitter {
	return plugin.Emitter{Name: "integration", Language: "python", Emit: pyapi.Emit}
}
