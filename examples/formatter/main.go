// Formatter plugs a format of its own into the pipeline: a plain checklist.
//
//	go run ./examples/formatter examples/shop/requirements.md
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/scenario"
)

// checklist is a [qagen.Formatter] that gives each test case one line.
type checklist struct{}

func (checklist) Format(ctx context.Context, input format.Input) (format.Output, error) {
	return format.PerFeature(ctx, input, ".txt", func(feature scenario.Feature) ([]byte, error) {
		var text []byte
		for _, c := range feature.Cases() {
			text = fmt.Appendf(text, "[ ] %s %s\n", c.Criterion, c.Title)
		}
		return text, nil
	})
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: formatter REQUIREMENTS")
	}
	pipeline, err := qagen.New(qagen.Config{Formatter: checklist{}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Path(os.Args[1]))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		fmt.Printf("%s\n%s\n", file.Path, file.Content)
	}
}
