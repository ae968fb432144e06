package runner_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
	"testing/fstest"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/plugin/httpsteps"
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

// The HTTP steps, beside a step of one's own.
func ExampleRun_httpSteps() {
	features := fstest.MapFS{
		"api.json": {Data: []byte(`{"kind": "qagen-api", "version": 1}`)}, // "qagen generate" writes the whole description here.
		"hello.feature": {Data: []byte(`Feature: Greetings
  Scenario: The greeting is short
    Given a request to "GET /hello"
    When I send it
    Then the status is 200
    And the body has at most 10 bytes
`)},
	}
	ctx := context.Background()
	service := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Hello") })
	steps, err := httpsteps.New(ctx, features, httpsteps.Config{Handler: service})
	if err != nil {
		log.Fatal(err)
	}
	run, err := runner.Run(ctx, runner.Config{Features: features, Start: steps.Connect, Steps: func(sc *godog.ScenarioContext) {
		steps.Register(sc)
		sc.Step(`^the body has at most (\d+) bytes$`, func(ctx context.Context, most int) error {
			if response, _ := httpsteps.From(ctx).Response(); len(response.Body) > most {
				return &results.Failure{Cause: "the body is too long", Got: string(response.Body)}
			}
			return nil
		})
	}})
	steps.Close(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Counts())
	// Output: 1 scenario: 1 passed
}
