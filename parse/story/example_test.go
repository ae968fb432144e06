package story_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/story"
)

func ExampleParser() {
	const data = `id: REG-1
title: Create an account
story: As a visitor, I want to create an account so that I can place orders.
criteria:
  - The password must be 8 to 64 characters long.
`
	document, _, err := story.Parser{}.Parse(context.Background(), parse.Source{Name: "signup.yaml", Content: []byte(data)})
	if err != nil {
		log.Fatal(err)
	}
	for _, requirement := range document.Requirements {
		fmt.Printf("%s: %s\n", requirement.ID, requirement.Title)
		for _, criterion := range requirement.Criteria {
			fmt.Printf("line %d: %s\n", criterion.Position.Line, criterion.Text)
		}
	}
	// Output:
	// REG-1: Create an account
	// line 5: The password must be 8 to 64 characters long.
}
