package stepdefs_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func Example() {
	ctx := context.Background()
	project := fstest.MapFS{"steps.js": {Data: []byte(`
		When('I enter a password of {int} characters', enterPassword)
		When('I enter a nickname of {int} characters', enterNickname)`)}}
	library, _, err := stepdefs.Load(ctx, project)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(library.Defines("I enter a password of 8 characters"))
	fmt.Println(library.Nearest("The password is too short", 3))

	document, _, _ := parse.Markdown{}.Parse(ctx, parse.Source{Name: "signup.md", Content: []byte(
		"## REG-1 Sign up\n\nAcceptance criteria:\n\n1. The password must be 8 to 64 characters long.\n")})
	engine, _ := coverage.NewEngine(coverage.Options{})
	plan, _ := engine.Analyze(ctx, []parse.Document{document})
	suite, _ := scenario.RuleGenerator{}.Generate(ctx, plan)

	suite, err = scenario.Reuse(ctx, plan, suite, library)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range suite.Features[0].Rules[0].Scenarios[0].Steps {
		fmt.Println(step.Keyword, step.Text)
	}
	fmt.Println(suite.Diagnostics[0])
	// Output:
	// true
	// [When I enter a password of {number} characters]
	// When I enter a password of <length> characters
	// Then the password is <result>
	// note: 1 of 2 distinct steps can take the project's wording; with it, 1 has no definition [step-reuse]
}
