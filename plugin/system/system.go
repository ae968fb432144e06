package system

import (
	"context"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
)

func todo(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }
func Go() plugin.Emitter                                        { return plugin.Emitter{Name: "system", Language: "go", Emit: todo} }
