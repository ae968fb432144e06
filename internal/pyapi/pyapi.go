package pyapi

import (
	"context"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
)

func Emit(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }
