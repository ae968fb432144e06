package codegen_test

import (
	"fmt"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// Steps that differ only in a number share one definition.
func ExampleNewStepSet() {
	feature := scenario.Feature{Scenarios: []scenario.Scenario{
		{Steps: []scenario.Step{{Keyword: parse.When, Text: "an order of 49.99 EUR"}}},
		{Steps: []scenario.Step{{Keyword: parse.When, Text: "an order of 50 EUR"}}},
	}}
	names := codegen.Go.Names()
	for _, d := range codegen.NewStepSet([]scenario.Feature{feature}, nil).Definitions {
		fmt.Println(names.New(codegen.Camel, d.Words), d.Pattern, d.Params[0].Type)
	}
	// Output: anOrderOfEur ^an order of (\d+(?:\.\d+)?) EUR$ float
}

func ExampleLanguageOf() {
	for _, name := range []string{"cart_test.go", "test_cart.py", "cart.spec.mjs", "types.d.ts", "v1.ts/README"} {
		fmt.Printf("%s %q\n", name, codegen.LanguageOf(name))
	}
	// Output:
	// cart_test.go "go"
	// test_cart.py "python"
	// cart.spec.mjs "typescript"
	// types.d.ts ""
	// v1.ts/README ""
}
