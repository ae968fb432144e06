package parse_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
)

func ExampleMarkdown() {
	source := parse.Source{Name: "signup.md", Content: []byte(`## REG-1 Create an account
As a visitor, I want to create an account so that I can place orders.

Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. The confirmation email arrives within 60 seconds.
`)}
	document, _, err := parse.Markdown{}.Parse(context.Background(), source)
	if err != nil {
		log.Fatal(err)
	}
	for _, requirement := range document.Requirements {
		fmt.Printf("%s %s, for a %s\n", requirement.ID, requirement.Title, requirement.Story.Role)
		for _, criterion := range requirement.Criteria {
			fmt.Println(criterion.Position, criterion.ID, criterion.Text)
		}
	}
	// Output:
	// REG-1 Create an account, for a visitor
	// signup.md:5:4 REG-1.1 The password must be 8 to 64 characters long.
	// signup.md:6:4 REG-1.2 The confirmation email arrives within 60 seconds.
}

func ExampleAssignIDs() {
	documents := []parse.Document{
		{Path: "cart.md", Requirements: []parse.Requirement{{ID: "FR-1"}}},
		{Path: "specs/checkout/requirements.md", Requirements: []parse.Requirement{{ID: "FR-1"}, {ID: "2"}, {Title: "Pay by card"}}},
	}
	for _, diagnostic := range parse.AssignIDs(documents) {
		fmt.Println(diagnostic.Message)
	}
	for _, requirement := range documents[1].Requirements {
		fmt.Println(requirement.ID)
	}
	// Output:
	// FR-1 is also an ID in an earlier document; here it is called checkout-FR-1
	// checkout-FR-1
	// checkout-2
	// pay-by-card
}
