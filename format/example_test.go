package format_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func ExampleGherkin() {
	feature := scenario.Feature{Document: "shop", Name: "Warenkorb", Language: "de", Scenarios: []scenario.Scenario{{
		Criterion: "WK-1.1", Name: "Leeren",
		Steps: []scenario.Step{
			{Keyword: parse.When, Text: "der Kunde den Warenkorb leert"},
			{Keyword: parse.Then, Text: "ist die Summe 0"},
		},
	}}}
	output, err := format.Gherkin{}.Format(context.Background(), format.Input{Features: []scenario.Feature{feature}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n%s", output.Files[0].Path, output.Files[0].Content)
	// Output:
	// shop/warenkorb.feature
	// # language: de
	// Funktionalität: Warenkorb
	//
	//   @WK-1.1
	//   Szenario: Leeren
	//     Wenn der Kunde den Warenkorb leert
	//     Dann ist die Summe 0
}
