package html_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/html"
)

func ExampleParser() {
	const page = `<h2>REG-1 Create an account</h2>
<p>Acceptance criteria:</p>
<ol><li>The password must be 8 to 64 characters long.</li></ol>`
	document, _, err := html.Parser{}.Parse(context.Background(), parse.Source{Name: "signup.html", Content: []byte(page)})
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
	// line 3: The password must be 8 to 64 characters long.
}
