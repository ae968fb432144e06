package pdf_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/pdf"
)

func ExampleParser() {
	content := ticket().Bytes() // Or os.ReadFile("spec.pdf").
	document, _, err := pdf.Parser{}.Parse(context.Background(), parse.Source{Name: "spec.pdf", Content: content})
	if err != nil {
		log.Fatal(err)
	}
	criterion := document.Requirements[0].Criteria[0]
	fmt.Println(criterion.Position, criterion.Text)
	// Output: spec.pdf:page 1:1 The kiosk shall print a ticket.
}
