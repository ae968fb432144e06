package graphql_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/graphql"
)

func ExampleParser() {
	const schema = `
type Query { book(id: ID!): Book }
type Mutation { addBook(title: String!): Book }
type Book { id: ID!, title: String! }
`
	document, _, err := graphql.Parser{}.Parse(context.Background(), parse.Source{Name: "shop.graphql", Content: []byte(schema)})
	if err != nil {
		log.Fatal(err)
	}
	for _, requirement := range document.Requirements {
		fmt.Println(requirement.Operation.Method, requirement.Operation.Path)
	}
	// Output:
	// query book
	// mutation addBook
}
