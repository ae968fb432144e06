// Emitter adds a type of test to qagen through its public API alone: a plain Go test
// for each requirement, with no framework, for people to fill in.
//
//	go run ./examples/emitter examples/shop/requirements.md /tmp/features
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: emitter REQUIREMENTS FOLDER")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, requirements, folder string) error {
	pipeline, err := qagen.New(qagen.Config{Plugins: plugin.Registry{Emitters: []plugin.Emitter{plain}}, Emitter: plain.Name, Out: folder})
	if err != nil {
		return err
	}
	result, err := pipeline.Generate(ctx, qagen.Path(requirements))
	if err != nil {
		return err
	}
	report, err := result.Write(ctx, folder)
	for _, change := range report.Changes {
		fmt.Println(change.Status, change.Path)
	}
	return err
}
