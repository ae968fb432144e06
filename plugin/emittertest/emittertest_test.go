package emittertest_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/plugin/emittertest"
	"github.com/qagen/qagen/scenario"
)

// titles lists the titles of the cases in a Python file. Spoil may then break it.
func titles(cases func(scenario.Feature) []scenario.Case, quote func(string) string, spoil func(plugin.Input, *format.File)) plugin.Emitter {
	return plugin.Emitter{Name: "titles", Emit: func(ctx context.Context, input plugin.Input) (format.Output, error) {
		file := format.File{Path: "titles.py"}
		for _, feature := range input.Features {
			for _, c := range cases(feature) {
				file.Content = fmt.Appendf(file.Content, "print(%s)\n", quote(c.Title))
			}
		}
		if spoil != nil {
			spoil(input, &file)
		}
		return format.Output{Files: []format.File{file}}, ctx.Err()
	}}
}

func TestEachCheckCanFail(t *testing.T) {
	spoiled := func(spoil func(plugin.Input, *format.File)) plugin.Emitter {
		return titles(codegen.Cases, codegen.Python.Quote, spoil)
	}
	var calls atomic.Int32
	deaf := spoiled(nil)
	deaf.Emit = func(ctx context.Context, input plugin.Input) (format.Output, error) {
		return spoiled(nil).Emit(context.WithoutCancel(ctx), input)
	}
	for want, emitter := range map[string]plugin.Emitter{
		"has no Emit":               {Name: "none"},
		"gave no file":              {Name: "idle", Emit: func(context.Context, plugin.Input) (format.Output, error) { return format.Output{}, nil }},
		"is not context.Canceled":   deaf,
		"has the @manual check":     titles(scenario.Feature.Cases, codegen.Python.Quote, nil),
		"text became code":          titles(codegen.Cases, func(text string) string { return `"` + text + `"` }, nil),
		"it made the output folder": spoiled(func(input plugin.Input, _ *format.File) { _ = os.Mkdir(input.Dir, 0o700) }),
		"it changed its input":      spoiled(func(input plugin.Input, _ *format.File) { clear(input.Features) }),
		"it panicked":               spoiled(func(input plugin.Input, _ *format.File) { _ = input.Features[0] }),
		"different outputs":         spoiled(func(_ plugin.Input, file *format.File) { file.Content = fmt.Append(nil, calls.Add(1)) }),
		"out of the host's module":  spoiled(func(_ plugin.Input, file *format.File) { file.Path = "go.mod" }),
		"not a plain path":          spoiled(func(_ plugin.Input, file *format.File) { file.Path = "../titles.py" }),
		"holds an absolute path":    spoiled(func(input plugin.Input, file *format.File) { file.Content = []byte("# " + input.Dir) }),
		"titles.py is updated":      spoiled(func(input plugin.Input, file *format.File) { file.Content = fmt.Append(nil, "# ", input.Folder == nil) }),
		"lost the line": spoiled(func(input plugin.Input, file *format.File) {
			onDisk, _ := input.Editable(file.Path, nil)
			file.Editable, file.Base = true, onDisk.Base
		}),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			assert.ErrorContains(t, emittertest.Check(t.Context(), emitter), want)
		})
	}
}

func TestAnEditableModuleOfJavaScriptConforms(t *testing.T) {
	emitter := plugin.Emitter{Name: "steps", Emit: func(ctx context.Context, input plugin.Input) (format.Output, error) {
		file, err := input.Editable("steps.mjs", []byte("export {};\n"))
		return format.Output{Files: []format.File{file}}, errors.Join(err, ctx.Err())
	}}
	assert.NoError(t, emittertest.Check(t.Context(), emitter))
}
