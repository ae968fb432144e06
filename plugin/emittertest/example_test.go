package emittertest_test

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/plugin/emittertest"
)

// In a test, call Run in place of Check.
func ExampleCheck() {
	emitter := plugin.Emitter{Name: "titles", Emit: func(ctx context.Context, input plugin.Input) (format.Output, error) {
		file := format.File{Path: "titles.py"}
		for _, feature := range input.Features {
			for _, c := range codegen.Cases(feature) {
				file.Content = fmt.Appendf(file.Content, "print(%s)\n", codegen.Python.Quote(c.Title))
			}
		}
		return format.Output{Files: []format.File{file}}, ctx.Err()
	}}
	fmt.Println(emittertest.Check(context.Background(), emitter))
	// Output: <nil>
}
