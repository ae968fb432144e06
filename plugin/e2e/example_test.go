package e2e_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/e2e"
)

func Example() {
	pipeline, err := qagen.New(qagen.Config{
		Plugins: plugin.Registry{Emitters: []plugin.Emitter{e2e.TypeScript(), e2e.Python()}},
		Emitter: "e2e",
	})
	if err != nil {
		log.Fatal(err)
	}
	const story = "## CART-1 Fill the cart\n\nAcceptance criteria:\n\n1. The quantity must be between 1 and 20.\n"
	result, err := pipeline.Generate(context.Background(), qagen.Reader("shop.md", strings.NewReader(story)))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		fmt.Println(file.Path, file.Editable)
	}
	// Output:
	// shop/fill-the-cart.feature false
	// e2e/shop/fill-the-cart.spec.ts false
	// e2e/shop/pages/fill-the-cart.page.ts true
	// e2e/shop/pages.typescript.json false
	// e2e/support.ts false
	// e2e/fixtures.ts true
	// e2e/playwright.config.ts true
}
