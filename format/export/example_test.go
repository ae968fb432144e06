package export_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/export"
)

func ExampleFormatter() {
	const story = "## CART-1 Fill the cart\n\nAcceptance criteria:\n\n1. The quantity must be between 1 and 20.\n"
	pipeline, err := qagen.New(qagen.Config{Formatter: export.Formatter{Layout: export.Xray}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Reader("shop.md", strings.NewReader(story)))
	if err != nil {
		log.Fatal(err)
	}
	file := result.Files[0]
	rows, err := csv.NewReader(bytes.NewReader(file.Content)).ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Path)
	for _, row := range rows {
		fmt.Println(row[3], "|", row[7])
	}
	// Output:
	// xray.csv
	// Summary | Requirement
	// A quantity of 0 is refused | CART-1
	// A quantity of 1 is accepted | CART-1
	// A quantity of 20 is accepted | CART-1
	// A quantity of 21 is refused | CART-1
}
