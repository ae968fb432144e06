package covering_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/coverage/covering"
)

func ExampleBuild() {
	browsers := []string{"Chrome", "Firefox", "Safari"}
	systems := []string{"Linux", "macOS"}
	themes := []string{"light", "dark"}

	array, err := covering.Build(context.Background(), covering.Model{
		Levels: []int{len(browsers), len(systems), len(themes)},
		Excluded: []covering.Exclusion{
			{{Parameter: 0, Value: 2}, {Parameter: 1, Value: 0}}, // no Safari on Linux
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range array.Rows {
		fmt.Println(browsers[row[0]], systems[row[1]], themes[row[2]])
	}
	fmt.Println("unreachable pairs:", array.Unreachable)
	// Output:
	// Chrome Linux light
	// Chrome macOS dark
	// Firefox Linux dark
	// Firefox macOS light
	// Safari macOS light
	// Safari macOS dark
	// unreachable pairs: 1
}
