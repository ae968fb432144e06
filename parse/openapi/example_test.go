package openapi_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

func ExampleParser() {
	const description = `
openapi: 3.1.0
paths:
  /books:
    post: {operationId: addBook, summary: Add a book}
  /books/{id}:
    get: {summary: Read a book}
`
	document, diagnostics, err := openapi.Parser{}.Parse(context.Background(), parse.Source{Name: "api.yaml", Content: []byte(description)})
	if err != nil {
		log.Fatal(err)
	}
	for _, requirement := range document.Requirements {
		fmt.Printf("%s: %s\n", requirement.ID, requirement.Title)
	}
	fmt.Println(diagnostics[0])
	// Output:
	// addBook: POST /books
	// get-books-id: GET /books/{id}
	// api.yaml:7: warning: the path parameter {id} is not declared, and was taken for a text [path-parameter]
	//   add it under "parameters"
}
