package report_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/report"
	"github.com/qagen/qagen/format/suite/check"
)

func ExampleWrite() {
	const requirements = `## REG-1 Create an account
Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. The form should feel fast.
`
	features, err := os.MkdirTemp("", "features") // There are no scenarios yet.
	if err != nil {
		log.Fatal(err)
	}
	pipeline, err := qagen.New(qagen.Config{})
	if err != nil {
		log.Fatal(err)
	}
	checked, err := pipeline.Check(context.Background(), check.Options{Dir: features}, qagen.Reader("signup.md", strings.NewReader(requirements)))
	if err != nil {
		log.Fatal(err)
	}

	var page bytes.Buffer
	summary, err := report.Write(context.Background(), &page, report.Input{Check: checked, Title: "Sign-up"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary)
	_ = os.Remove(features)
	// Output: 2 criteria: 0 covered, 1 uncovered, 1 in question
}
