package unit_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/unit"
)

func Example() {
	const signup = "## REG-1 Sign up\n\nAcceptance criteria:\n1. The name must not exceed 30 characters.\n"
	pipeline, err := qagen.New(qagen.Config{Emitter: "unit", Plugins: plugin.Registry{Emitters: []plugin.Emitter{unit.Go(unit.Options{})}}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Generate(context.Background(), qagen.Reader("signup.md", strings.NewReader(signup)))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		fmt.Println(file.Path)
		for line := range strings.Lines(string(file.Content)) {
			if strings.Contains(line, "wantAccepted:") {
				fmt.Println(" ", strings.TrimSpace(line))
			}
		}
	}
	// Output:
	// signup/sign-up.feature
	// unit/signup/rules_test.go
	//   {scenario: "A name of 30 characters is accepted", name: strings.Repeat("a", 30), wantAccepted: true},
	//   {scenario: "A name of 31 characters is refused", name: strings.Repeat("a", 31), wantAccepted: false},
	// unit/signup/adapters_test.go
}
