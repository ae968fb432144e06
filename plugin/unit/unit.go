package unit

import (
	"context"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
)

func todo(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }

type Options struct{}

func Go(Options) plugin.Emitter { return plugin.Emitter{Name: "unit", Language: "go", Emit: todo} }
func Python() plugin.Emitter    { return plugin.Emitter{Name: "unit", Language: "python", Emit: todo} }
