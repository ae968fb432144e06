package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// grade fills in the report's criteria and their counts.
func (c *checker) grade(ctx context.Context) {
	meeting, summary := map[string][]*test{}, &c.report.Summary
	for _, t := range c.tests {
		for _, id := range t.meets {
			meeting[id] = append(meeting[id], t)
		}
		if summary.Scenarios++; len(t.meets) == 0 {
			summary.Unmatched++
		}
	}
	omitted := map[string]bool{}
	for _, obligation := range c.plan.Omitted {
		omitted[obligation.Criterion] = true
	}
	for _, one := range c.criteria {
		if ctx.Err() != nil {
			return
		}
		graded := c.gradeCriterion(one, meeting)
		if len(graded.Obligations) == 0 && omitted[one.ID] {
			graded.Design = Waived
		}
		c.report.Criteria = append(c.report.Criteria, graded)
		summary.count(graded)
	}
}

func (c *checker) gradeCriterion(one criterion, meeting map[string][]*test) Criterion {
	graded := Criterion{ID: one.ID, Text: cmp.Or(one.Title, one.Text), Position: one.Position}
	var met, missing, automated, passing, manual int
	followable := false
	for _, planned := range c.obligations[one.ID] {
		obligation := Obligation{ID: planned.ID, Summary: planned.Summary}
		for _, t := range meeting[planned.ID] {
			evidence := Evidence{Name: t.Name, Position: t.Source, By: t.by, Automated: c.isAutomated(t, one.isOperation)}
			if t.outcome != nil {
				evidence.Result = t.outcome.Status
			}
			obligation.Scenarios = append(obligation.Scenarios, evidence)
			followable = followable || slices.ContainsFunc(t.Steps, func(step scenario.Step) bool { return step.Keyword != parse.Then })
		}
		switch {
		case len(obligation.Scenarios) > 0:
			met++
			if slices.ContainsFunc(obligation.Scenarios, func(e Evidence) bool { return e.Automated }) {
				automated++
			}
			passed := slices.ContainsFunc(obligation.Scenarios, func(e Evidence) bool { return e.Result == results.Passed })
			if passed && !slices.ContainsFunc(meeting[planned.ID], (*test).failed) {
				passing++
			}
			if cmp.Or(planned.Sketch, &coverage.Sketch{}).Manual {
				manual++
			}
		case c.inventory.Waived[planned.ID] != "":
			obligation.Waived = c.inventory.Waived[planned.ID]
		default:
			missing++
		}
		graded.Obligations = append(graded.Obligations, obligation)
	}
	switch {
	case len(graded.Obligations) == 0:
		graded.Design = Untestable
	case met == 0 && missing == 0:
		graded.Design = Waived
	case met == 0:
		graded.Design = Uncovered
	case missing > 0:
		graded.Design = Partial
	default:
		graded.Design = map[bool]Design{true: Designed, false: Restated}[followable]
		graded.Automated, graded.Passing = automated == met, passing == met
		graded.Manual = manual == met && !graded.Automated
	}
	return graded
}

func (s *Summary) count(graded Criterion) {
	s.Criteria++
	switch graded.Design {
	case Untestable:
		s.Untestable++
	case Waived:
		s.Waived++
	case Uncovered:
		s.Uncovered++
	case Partial:
		s.Partial++
	case Restated:
		s.Restated++
	case Designed:
		s.Designed++
	}
	if graded.Manual {
		s.Manual++
	}
	if graded.Automated {
		s.Automated++
	}
	if graded.Passing {
		s.Passing++
	}
	for _, obligation := range graded.Obligations {
		switch s.Obligations++; {
		case len(obligation.Scenarios) > 0:
			s.MetObligations++
		case obligation.Waived != "":
			s.WaivedObligations++
		}
	}
}

// holdToThresholds takes shares of the criteria that can be tested and are not
// waived. Manual ones stay out of those for automation.
func (c *checker) holdToThresholds() {
	s := c.report.Summary
	testable := s.Criteria - s.Untestable - s.Waived
	for _, t := range []struct {
		name        string
		part, whole int
		least, most float64
	}{
		{"only restated", s.Restated, testable, 0, *cmp.Or(c.MaxRestated, new(100.0))},
		{"designed", s.Designed, testable, c.MinDesigned, 100},
		{"automated", s.Automated, testable - s.Manual, c.MinAutomated, 100},
		{"passing", s.Passing, testable - s.Manual, c.MinPassing, 100},
	} {
		share := 100 * float64(t.part) / float64(max(t.whole, 1))
		demand := fmt.Sprintf("at least %g%%", t.least)
		if share > t.most {
			demand = fmt.Sprintf("at most %g%%", t.most)
		}
		if t.whole > 0 && (share < t.least || share > t.most) {
			c.add(parse.Diagnostic{
				Severity: parse.SeverityError, Code: "threshold",
				Message: fmt.Sprintf("%d of %d criteria are %s (%.1f%%), and the threshold is %s", t.part, t.whole, t.name, share, demand),
			})
		}
	}
}
