package coverage_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

func ExampleEngine_Analyze() {
	document := parse.Document{Key: "signup", Requirements: []parse.Requirement{{
		ID: "REG-1", Title: "Create an account",
		Criteria: []parse.Criterion{
			{ID: "REG-1.1", Text: "The password must be 8 to 64 characters long.", Position: parse.Position{Line: 1}},
			{ID: "REG-1.2", Text: "The form should feel fast.", Position: parse.Position{Line: 2}},
		},
	}}}
	engine, err := coverage.NewEngine(coverage.Options{})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := engine.Analyze(context.Background(), []parse.Document{document})
	if err != nil {
		log.Fatal(err)
	}
	for _, obligation := range plan.Obligations {
		fmt.Println(obligation.Criterion, obligation.Technique, *obligation.Probe, obligation.Expect)
	}
	for _, question := range plan.Questions {
		fmt.Println(question.Text)
	}
	// Output:
	// REG-1.1 boundary 7 refusal
	// REG-1.1 boundary 8 success
	// REG-1.1 boundary 64 success
	// REG-1.1 boundary 65 refusal
	// REG-1.2 cannot be tested: "feel fast" has no measure. How soon must the form respond?
}
