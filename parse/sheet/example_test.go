package sheet_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/sheet"
)

func ExampleParser() {
	const rows = `ID,Title,Done when
REG-1,Create an account,The password must be 8 to 64 characters long.
`
	parser := sheet.Parser{Columns: parse.Columns{Criteria: "Done when"}}
	document, _, err := parser.Parse(context.Background(), parse.Source{Name: "signup.csv", Content: []byte(rows)})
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
	// line 2: The password must be 8 to 64 characters long.
}
