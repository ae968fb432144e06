package runner_test

import (
	"context"
	"log"
	"os"
	"strconv"
	"testing/fstest"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

func ExampleRun() {
	features := fstest.MapFS{"length.feature": {Data: []byte(`Feature: Length
  Scenario Outline: The length of <word>
    Then "<word>" has <count> letters

    Examples:
      | word | count |
      | tea  | 3     |
      | café | 4     |
`)}}
	run, err := runner.Run(context.Background(), runner.Config{Features: features, Steps: func(sc *godog.ScenarioContext) {
		sc.Step(`^"(.*)" has (\d+) letters$`, func(word, want string) error {
			if got := strconv.Itoa(len(word)); got != want {
				return &results.Failure{Cause: "the count is wrong", Expected: want, Got: got}
			}
			return nil
		})
	}})
	if err != nil {
		log.Fatal(err)
	}
	if err := results.WriteText(os.Stdout, run, results.TextOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// failed: the count is wrong (1 scenario)
	//   length.feature:8: The length of café
	//     step:     Then "café" has 4 letters
	//     expected: 4
	//     got:      5
	//
	// 2 scenarios: 1 passed, 1 failed
}
