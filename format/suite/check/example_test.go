package check_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
)

func ExampleRun() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "features")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It is a temporary folder.
	feature := `Feature: Sign-up
  @REG-1.1
  Scenario: Too young
    When the age is 17
    Then the age is refused
`
	if err := os.WriteFile(filepath.Join(dir, "signup.feature"), []byte(feature), 0o644); err != nil {
		panic(err)
	}

	pipeline, err := qagen.New(qagen.Config{})
	if err != nil {
		panic(err)
	}
	result, err := pipeline.Plan(ctx, qagen.Reader("signup.md", strings.NewReader("## REG-1 Sign-up\nAcceptance criteria:\n1. The age must be at least 18.\n")))
	if err != nil {
		panic(err)
	}
	inventory, err := suite.Read(ctx, dir, result.Plan)
	if err != nil {
		panic(err)
	}
	report, err := check.Run(ctx, result.Plan, inventory, check.Options{Dir: dir})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Findings[0].Message)
	fmt.Println(report.Summary)
	// Output:
	// REG-1.1: 17 is tested, 18 is not
	// 1 criterion: 0 designed, 1 partly covered; 1 of 2 obligations met; 1 error
}
