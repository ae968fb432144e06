package plugin_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
)

// An emitter of one's own, which lists the test cases for a person to tick off.
func ExampleEmitter() {
	checklist := plugin.Emitter{
		Name: "checklist", Doc: "one line for each test case",
		Emit: func(ctx context.Context, input plugin.Input) (format.Output, error) {
			file := format.File{Path: "checklist.md"}
			for _, feature := range input.Features {
				for _, c := range feature.Cases() {
					file.Content = fmt.Appendf(file.Content, "- [ ] %s\n", c.Title)
				}
			}
			return format.Output{Files: []format.File{file}}, ctx.Err()
		},
	}

	const story = "## CART-1 Fill the cart\n\nAcceptance criteria:\n\n1. The quantity must be between 1 and 20.\n"
	pipeline, err := qagen.New(qagen.Config{Plugins: plugin.Registry{Emitters: []plugin.Emitter{checklist}}, Emitter: "checklist"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Reader("shop.md", strings.NewReader(story)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", result.Files[len(result.Files)-1].Content)
	// Output:
	// - [ ] A quantity of 0 is refused
	// - [ ] A quantity of 1 is accepted
	// - [ ] A quantity of 20 is accepted
	// - [ ] A quantity of 21 is refused
}
