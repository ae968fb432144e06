// Embed generates features from a program of your own.
//
//	go run ./examples/embed examples/shop/requirements.md features
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/qagen/qagen"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: embed REQUIREMENTS FOLDER")
	}
	if err := generate(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, requirements, folder string) error {
	result, err := qagen.Generate(ctx, qagen.Path(requirements))
	if err != nil {
		return err
	}
	report, err := result.Write(ctx, folder)
	for _, change := range report.Changes {
		fmt.Println(change.Status, change.Path)
	}
	return err
}
