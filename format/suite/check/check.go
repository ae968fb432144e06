// Package check tells whether a folder of features still covers a plan.
//
// A scenario that qagen wrote, and nobody changed, covers what its lock says. Any
// other must bear it out in its steps, by [scenario.Verify]: its own tag is a
// claim, and an inherited one only a guess.
//
// [Run] takes a plan and what [suite.Read] found, and gives a [Report]. [WriteTable], [WriteSARIF]
// and [WriteGitHub] show one, and a [Baseline] keeps known gaps from failing it.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

// Options configure [Run]. The zero value checks coverage alone.
type Options struct {
	// Dir is the folder of the features. [Run] only puts it in front of their paths, and a pipeline's Check reads it.
	Dir string
	// Defines tells whether a step has a definition. It may be nil.
	Defines func(keyword parse.Keyword, step string) bool
	// Results are those of a run of the features, as [results.ReadReport] gives them.
	Results []results.Scenario
	// Baseline lists the gaps that do not fail the check.
	Baseline Baseline
	// Strict makes warnings and questions fail the check.
	Strict bool

	// The least shares of the criteria, in percent. 0 demands nothing.
	MinDesigned, MinAutomated, MinPassing float64
	// MaxRestated is the greatest share, in percent. Nil allows any.
	MaxRestated *float64
}

// Validate reports a threshold that is out of range, or that nothing could meet.
func (o Options) Validate() error {
	for _, share := range []float64{o.MinDesigned, o.MinAutomated, o.MinPassing, *cmp.Or(o.MaxRestated, new(0.0))} {
		if !(share >= 0 && share <= 100) {
			return fmt.Errorf("a threshold is %g; it must be a share from 0 to 100", share)
		}
	}
	if o.MinPassing > 0 && o.Results == nil {
		return errors.New("a threshold on passing criteria needs results (--results)")
	}
	return nil
}

// Run checks the features of an inventory, which [suite.Read] made for the same
// plan. It changes nothing, and is safe for concurrent use.
func Run(ctx context.Context, plan coverage.Plan, inventory suite.Inventory, options Options) (Report, error) {
	if err := options.Validate(); err != nil {
		return Report{}, err
	}
	c := newChecker(plan, inventory, options)
	for _, stage := range []func(context.Context){c.listTests, c.match, c.attachResults, c.grade, c.findGaps, c.inspectScenarios} {
		if stage(ctx); ctx.Err() != nil { // A stage stops early then.
			return Report{}, ctx.Err()
		}
	}
	c.holdToThresholds()
	c.leaveTrace()
	c.settleFindings()
	return c.report, nil
}

// CoveredByPeople gives the IDs of the obligations that scenarios meet which qagen
// did not write, so that a generator can leave them out.
func CoveredByPeople(ctx context.Context, plan coverage.Plan, inventory suite.Inventory) (map[string]bool, error) {
	c := newChecker(plan, inventory, Options{})
	c.listTests(ctx)
	if c.match(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	covered := map[string]bool{}
	for _, t := range c.tests {
		for _, id := range t.meets {
			if t.standing.Author == suite.Own {
				covered[id] = true
			}
		}
	}
	return covered, nil
}
