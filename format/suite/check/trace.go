package check

import (
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// Trace is what a check went by, for a caller that shows more than its verdicts.
type Trace struct {
	Plan coverage.Plan
	// Dir is that of the [Options].
	Dir string
	// Tests are in order of file and line.
	Tests []Test
	// Results counts those that were given. Unknown are those that name no test, or
	// several that cannot be told apart.
	Results int
	Unknown []results.Scenario
}

// Test is a scenario, or one row of an outline. Its steps start with those of the Background.
type Test struct {
	scenario.Scenario
	// Claims are the IDs of the criteria that it says it tests, and Meets those of the
	// obligations that it does.
	Claims, Meets []string
	// By is empty where it meets none.
	By Basis
	// Stale says why it no longer counts.
	Stale string
	// Disabled is true where a tag keeps runners from it.
	Disabled bool
	// Result is the worst that names it, or nil.
	Result *results.Scenario
}

// Trace gives what [Run] went by, which the caller must not change. It is no part of
// a report's JSON, so a report that was decoded has an empty one.
func (r Report) Trace() Trace { return r.trace }

func (c *checker) leaveTrace() {
	trace := &c.report.trace
	trace.Plan, trace.Dir, trace.Results = c.plan, c.Dir, len(c.Results)
	trace.Tests = slices.Grow(trace.Tests, len(c.tests))
	for _, t := range c.tests {
		trace.Tests = append(trace.Tests, Test{
			Scenario: t.Scenario, Claims: t.claims, Meets: t.meets, By: t.by, Stale: t.standing.Stale, Disabled: t.isDisabled(), Result: t.outcome,
		})
	}
}
