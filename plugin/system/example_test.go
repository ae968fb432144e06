package system_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/system"
)

// The editable files are those that people fill in.
func ExampleGo() {
	const story = "## CART-1 Fill the cart\n\nAcceptance criteria:\n\n1. The quantity must be between 1 and 20.\n"
	pipeline, err := qagen.New(qagen.Config{Plugins: plugin.Registry{Emitters: []plugin.Emitter{system.Go()}}, Emitter: "system"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Reader("shop.md", strings.NewReader(story)))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		if file.Editable {
			fmt.Println(file.Path)
		}
	}
	// Output:
	// system/hooks_test.go
	// system/world_test.go
	// system/shop_fill_the_cart_steps_test.go
}
