package suiterun

import "github.com/qagen/qagen/scenario/results"

// DidNotRun tells a test that was skipped only because the run stopped or an earlier test failed.
func DidNotRun(scenario results.Scenario) bool {
	return scenario.Status == results.Skipped && scenario.Reason == notRunReason
}
