package integration_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/integration"
)

// How a screen looks is no matter for a service, so that criterion is left out.
func ExampleGo() {
	const story = `## Orders

Acceptance criteria:

1. WHEN the user clicks the Pay button THEN the system SHALL charge the card.
2. WHEN the user pays THEN the system SHALL show a spinner.
`
	pipeline, err := qagen.New(qagen.Config{Emitter: "integration", Plugins: plugin.Registry{Emitters: []plugin.Emitter{integration.Go()}}})
	if err != nil {
		panic(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Reader("shop.md", strings.NewReader(story)))
	if err != nil {
		panic(err)
	}
	for _, file := range result.Files {
		fmt.Println(file.Path)
	}
	fmt.Println(result.Summary().Scenarios, "scenario,", result.Summary().Omitted, "left out")
	// Output:
	// shop/orders.feature
	// integration/godog_test.go
	// integration/suite_test.go
	// integration/world_test.go
	// integration/shop_orders_steps_test.go
	// 1 scenario, 1 left out
}
