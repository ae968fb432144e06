package heal

import (
	"slices"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/scenario/results"
)

// Class is the kind of cause that a failure has.
type Class string

// The classes. Only Locator and Timing get a patch by rules.
const (
	// Locator means that the element is there, and the test no longer finds it.
	Locator Class = "locator"
	// Timing means that the page is slower than the test is patient.
	Timing Class = "timing"
	// Data is a record that exists already, or credentials that have expired.
	Data Class = "data"
	// Environment is a server or a program that is not there.
	Environment Class = "environment"
	// Flaky passes and fails with no change.
	Flaky Class = "flaky"
	// ProductBug is a wrong value, a fault of the application, or an element that is gone or disabled.
	ProductBug Class = "product-bug"
	// Unknown is a failure with too little evidence for another class.
	Unknown Class = "unknown"
)

// Outcome is what became of a finding.
type Outcome string

// The outcomes. The tests of all but Healed still count as failing.
const (
	// Healed has a patch that was kept, with which its tests pass.
	Healed Outcome = "healed"
	// Proposed has a patch that was not tried.
	Proposed Outcome = "proposed"
	// Restored had a patch that was tried and taken back.
	Restored Outcome = "restored"
	// Rejected had a patch that broke a rule, and was never written.
	Rejected Outcome = "rejected"
	// Left has no patch.
	Left Outcome = "left"
)

// Report is what healing found and did. Its paths are slash-separated, and within the folder that was healed.
type Report struct {
	// Dir is that folder, as it was given.
	Dir string `json:"dir"`
	// RunID names the run whose failures were analysed, and Counts are that run's.
	RunID  string         `json:"runId"`
	Counts results.Counts `json:"counts"`
	// Reruns are the IDs of the runs that healing started after it, in order.
	Reruns []string `json:"reruns"`
	// Findings hold each failed test once.
	Findings []Finding `json:"findings"`
	// Changed are the files that now differ: patched tests, and the locator record where it followed them.
	Changed []string `json:"changed"`
	// Diff is the unified diff of all patches that were kept or, without Apply, proposed.
	Diff string `json:"diff,omitempty"`
	// Backups has, for each patched file, the copy of it as it was.
	Backups map[string]string `json:"backups,omitempty"`
	// Notes name what was damaged, capped or recovered.
	Notes []string    `json:"notes"`
	Usage []llm.Usage `json:"usage,omitempty"`
}

// Finding is the tests that failed alike.
type Finding struct {
	Class Class `json:"class"`
	// Confidence, from 0 to 1, ranks how directly the evidence shows the class. It is no measured probability.
	Confidence float64 `json:"confidence"`
	// Cause is one line.
	Cause    string   `json:"cause"`
	Evidence []string `json:"evidence"`
	Tests    []Test   `json:"tests"`
	Outcome  Outcome  `json:"outcome"`
	// Patches are those that were proposed, kept, taken back or rejected, in order.
	Patches []Patch `json:"patches,omitempty"`
	// Advice says why the outcome is not Healed, or what to do next.
	Advice string `json:"advice,omitempty"`
}

// Test names a test as the analysed run does.
type Test struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

// Patch is one change to the tests.
type Patch struct {
	// Hypothesis is the text of its comment.
	Hypothesis string `json:"hypothesis"`
	// Author is "rules", a model as "provider:name", or "the patch file".
	Author string `json:"author"`
	Diff   string `json:"diff"`
}

// Tests counts the tests whose findings have one of the outcomes.
func (r Report) Tests(outcomes ...Outcome) int {
	count := 0
	for _, finding := range r.Findings {
		if slices.Contains(outcomes, finding.Outcome) {
			count += len(finding.Tests)
		}
	}
	return count
}

// Clean tells whether no test fails any more.
func (r Report) Clean() bool { return r.Tests(Proposed, Restored, Rejected, Left) == 0 }
