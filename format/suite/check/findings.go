package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

func (c *checker) add(diagnostic parse.Diagnostic, gaps ...string) {
	c.report.Findings = append(c.report.Findings, Finding{Diagnostic: diagnostic, Gaps: gaps})
}

// findGaps gives one finding for each criterion that lacks a scenario.
func (c *checker) findGaps(ctx context.Context) {
	deleted := map[string]int{}
	for i, deletion := range slices.Backward(c.inventory.Deleted) {
		for _, id := range deletion.Obligations {
			deleted[id] = i
		}
	}
	for _, graded := range c.report.Criteria {
		if ctx.Err() != nil {
			return
		}
		if graded.Design != Uncovered && graded.Design != Partial {
			continue
		}
		var tested, missing []coverage.Obligation
		var gaps []string
		for i, obligation := range graded.Obligations {
			switch planned := c.obligations[graded.ID][i]; {
			case len(obligation.Scenarios) > 0:
				tested = append(tested, planned)
			case obligation.Waived == "":
				missing, gaps = append(missing, planned), append(gaps, planned.ID)
			}
		}
		finding := parse.Diagnostic{
			Position: graded.Position, Severity: parse.SeverityError, Code: "uncovered-criterion", Hint: c.hintFor(graded.ID, gaps, deleted),
			Message: fmt.Sprintf("%s is not tested; it needs %s: %s", graded.ID, words.Count(len(missing), "scenario"), listed(missing, false)),
		}
		if len(tested) > 0 {
			byProbe := areProbes(slices.Concat(tested, missing))
			finding.Code = "uncovered-obligation"
			finding.Message = fmt.Sprintf("%s: %s %s tested, %s %s not", graded.ID, listed(tested, byProbe), be(tested), listed(missing, byProbe), be(missing))
		}
		c.add(finding, gaps...)
	}
}

// areProbes tells whether its number alone sets each obligation apart.
func areProbes(obligations []coverage.Obligation) bool {
	seen := map[float64]bool{}
	for _, o := range obligations {
		if o.Probe == nil || seen[*o.Probe] {
			return false
		}
		seen[*o.Probe] = true
	}
	return true
}

func listed(obligations []coverage.Obligation, byProbe bool) string {
	names := make([]string, len(obligations))
	for i, o := range obligations {
		if names[i] = `"` + o.Summary + `"`; byProbe {
			names[i] = parse.Number(*o.Probe).String()
		}
	}
	shown := map[bool]int{true: 6, false: 2}[byProbe]
	if last := len(names) - 1; last > 0 && last < shown {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return words.Some(names, shown)
}

func be(obligations []coverage.Obligation) string {
	return map[bool]string{true: "is", false: "are"}[len(obligations) == 1]
}

// hintFor names the likeliest reason for a gap. Deleted has the index of the first deletion of each obligation.
func (c *checker) hintFor(criterion string, gaps []string, deleted map[string]int) string {
	waive := c.command("waive", strings.Join(gaps[:min(len(gaps), 8)], " ")+" --reason R")
	first := len(c.inventory.Deleted)
	for _, id := range gaps {
		if at, found := deleted[id]; found {
			first = min(first, at)
		}
	}
	if first < len(c.inventory.Deleted) {
		deletion := c.inventory.Deleted[first]
		return fmt.Sprintf("%q was deleted, in whole or in part; to say why, run: %s", deletion.Name, c.command("waive", deletion.ID+" --reason R"))
	}
	for _, t := range c.claiming[criterion] {
		place := parse.Position{File: t.Source.File, Line: t.outline.Source.Line}
		switch {
		case t.standing.Stale != "" && t.standing.Author != suite.Generated:
			return fmt.Sprintf("the scenario at %s is stale, and counts again once it is accepted", place)
		case len(t.meets) == 0 && t.standing.Author == suite.Changed:
			return fmt.Sprintf("the edited steps at %s do not show it; if they do test it, run: %s", place, c.command("accept", t.standing.ID))
		case len(t.meets) == 0 && t.standing.Author == suite.Own:
			return fmt.Sprintf("the scenario at %s claims it, and its steps do not bear that out; use the criterion's words, or run: %s", place, waive)
		}
	}
	return `"qagen generate" writes what is missing; to leave it out, run: ` + waive
}

func (c *checker) command(name, arguments string) string {
	return fmt.Sprintf("qagen %s %s --features %s", name, arguments, words.Shell(c.shown(".")))
}

// settleFindings adds those of the earlier stages, and applies the baseline and Strict.
func (c *checker) settleFindings() {
	own := c.report.Findings
	c.report.Findings = nil
	for _, question := range c.plan.Questions {
		c.add(parse.Diagnostic{Position: question.Position, Severity: parse.SeverityWarning, Code: "question", Message: question.Text}, question.ID)
	}
	for _, diagnostic := range slices.Concat(c.plan.Diagnostics, c.inventory.Diagnostics) {
		c.add(diagnostic)
	}
	c.report.Findings = append(c.report.Findings, own...)
	for i, f := range c.report.Findings {
		if c.Strict && f.Severity == parse.SeverityWarning {
			c.report.Findings[i].Severity = parse.SeverityError
		}
	}
	c.report = c.Baseline.Apply(c.report)
}
