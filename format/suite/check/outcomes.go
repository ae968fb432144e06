package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

// namesakes are tests that some results name, and cannot tell apart.
type namesakes struct {
	tests   []*test
	results []*results.Scenario
}

// attachResults matches by name, since lines move between a run and a check.
func (c *checker) attachResults(ctx context.Context) {
	if len(c.Results) == 0 {
		return
	}
	type ends struct {
		first, last *test
		count       int
	}
	index, groups := indexByName(c.tests), map[ends]*namesakes{}
	var inOrder []*namesakes
	for i := range c.Results {
		if ctx.Err() != nil {
			return
		}
		result := &c.Results[i]
		named := index.find(result)
		if len(named) == 0 {
			c.report.trace.Unknown = append(c.report.trace.Unknown, *result)
			continue
		}
		key := ends{named[0], named[len(named)-1], len(named)}
		if groups[key] == nil {
			groups[key] = &namesakes{tests: named}
			inOrder = append(inOrder, groups[key])
		}
		groups[key].results = append(groups[key].results, result)
	}
	for _, group := range inOrder {
		if !group.settle() {
			for _, result := range group.results {
				c.report.trace.Unknown = append(c.report.trace.Unknown, *result)
			}
		}
	}
	var unknown []string
	for _, result := range c.report.trace.Unknown {
		unknown = append(unknown, fmt.Sprintf("%q", result.Name))
	}
	if len(unknown) > 0 {
		c.add(parse.Diagnostic{
			Severity: parse.SeverityWarning, Code: "unknown-result", Hint: "run the features again if they have changed since",
			Message: fmt.Sprintf("no scenario has the name of %s: %s", words.Count(len(unknown), "result"), words.Some(unknown, 3)),
		})
	}
}

// settle pairs numbered results with the rows of one outline, and otherwise gives each
// test the worst. It refuses too few results, which would credit a test that never ran.
func (n *namesakes) settle() bool {
	first := n.tests[0]
	areRows := !slices.ContainsFunc(n.tests, func(t *test) bool { return t.file != first.file || t.outline.Source != first.outline.Source })
	byRow := func(a, b *results.Scenario) int { return slices.Compare(rowNumber(a.Name), rowNumber(b.Name)) }
	rows := slices.SortedStableFunc(slices.Values(n.results), byRow)
	rows = slices.CompactFunc(rows, func(a, b *results.Scenario) bool { return byRow(a, b) == 0 })
	isWholeOutline := areRows && len(rows) == 1 && rowNumber(rows[0].Name) == nil
	if len(n.results) < len(n.tests) && !isWholeOutline {
		return false
	}
	if areRows && len(rows) == len(n.tests) {
		for _, result := range n.results {
			at, _ := slices.BinarySearchFunc(rows, result, byRow)
			n.tests[at].take(result)
		}
		return true
	}
	worst := slices.MaxFunc(n.results, func(a, b *results.Scenario) int { return badness(a) - badness(b) })
	for _, t := range n.tests {
		t.take(worst)
	}
	return true
}

func (t *test) take(result *results.Scenario) {
	if t.outcome == nil || badness(result) > badness(t.outcome) {
		t.outcome = result
	}
}

func badness(result *results.Scenario) int {
	return slices.Index([]results.Status{results.Passed, results.Skipped, results.Known, results.Blocked, results.Failed}, result.Status)
}

func (t *test) failed() bool { return t.outcome != nil && badness(t.outcome) > 1 }

// isDisabled knows the tags by which teams keep a runner from a scenario.
func (t *test) isDisabled() bool {
	return slices.ContainsFunc(slices.Concat(t.inherited, t.Tags), func(tag string) bool {
		return slices.Contains([]string{"skip", "ignore", "wip", "disabled", "pending"}, strings.ToLower(tag))
	})
}

// isAutomated believes a run before a reading of the definitions.
func (c *checker) isAutomated(t *test, builtIn bool) bool {
	switch {
	case t.outcome != nil && t.outcome.Reason == results.UndefinedReason:
		return false
	case t.outcome != nil && t.outcome.Status != results.Skipped:
		return true
	case t.isDisabled():
		return false
	case builtIn:
		return true
	}
	for _, step := range t.Steps {
		if c.Defines == nil || !c.Defines(step.Keyword, step.Text) {
			return false
		}
	}
	return len(t.Steps) > 0
}
