package results_test

import (
	"fmt"
	"log"

	"github.com/qagen/qagen/scenario/results"
)

func ExampleReadReport() {
	scenarios, err := results.ReadReport([]byte(`<testsuite name="Cart">
  <testcase name="A quantity of 20 is accepted"/>
  <testcase name="A quantity of 21 is refused"><failure message="it was accepted"/></testcase>
</testsuite>`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Run{Scenarios: scenarios}.Counts())
	// Output: 2 scenarios: 1 passed, 1 failed
}

// Once a failure is in the baseline, it no longer fails a run.
func ExampleBaseline() {
	run := results.Run{Scenarios: []results.Scenario{
		{File: "cart.feature", Name: "A quantity of 20 is accepted", Status: results.Passed},
		{File: "cart.feature", Name: "A quantity of 21 is refused", Status: results.Failed, Failure: &results.Failure{Cause: "it was accepted"}},
	}}
	fmt.Println(run.Counts(), run.Clean())

	baseline := results.Baseline{}.Update(run)
	run = baseline.Apply(run)
	fmt.Println(run.Counts(), run.Clean())
	// Output:
	// 2 scenarios: 1 passed, 1 failed false
	// 2 scenarios: 1 passed, 1 known true
}
