package fake_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/scenario/sample"
	"github.com/qagen/qagen/scenario/sample/fake"
)

// In a pipeline, set qagen.Config.TestData.Source to a Source.
func ExampleSource() {
	values, err := fake.Source{}.Values(context.Background(), sample.Request{Seed: 1, Needs: []sample.Need{
		{Key: "a", Entry: coverage.Entry{Field: "email", Type: coverage.EmailField}},
		{Key: "b", Entry: coverage.Entry{Field: "password", Spans: []coverage.Span{{Of: coverage.Characters, Min: new(12.0), Max: new(12.0)}}}},
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values)
	// Output: [c.stephens@example.com Ber7!miles31]
}
