package scenario_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func Example() {
	ctx := context.Background()
	engine, err := coverage.NewEngine(coverage.Options{})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := engine.Analyze(ctx, []parse.Document{{Key: "signup", Requirements: []parse.Requirement{{
		ID: "REG-1", Title: "Create an account",
		Criteria: []parse.Criterion{{ID: "REG-1.1", Text: "The password must be at least 8 characters long."}},
	}}}})
	if err != nil {
		log.Fatal(err)
	}
	suite, err := scenario.RuleGenerator{}.Generate(ctx, plan)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range suite.Features[0].Cases() {
		fmt.Println(c.Title)
	}
	verdict, err := scenario.Verify(ctx, plan, suite.Features...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(verdict.Met), "met,", len(verdict.Unmet), "unmet")
	// Output:
	// A password of 7 characters is refused
	// A password of 8 characters is accepted
	// 2 met, 0 unmet
}
