package check

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// checker is one check in the making.
type checker struct {
	Options
	plan      coverage.Plan
	inventory suite.Inventory
	// criteria are the plan's, with each requirement that is its own criterion.
	criteria []criterion
	// ids has those of requirements, and with true those of criteria.
	ids         map[string]bool
	obligations map[string][]coverage.Obligation
	sketches    map[string]*coverage.Sketch
	tests       []*test
	// claiming lists tests by the criteria that they claim.
	claiming map[string][]*test
	report   Report
}

type criterion struct {
	parse.Criterion
	isOperation bool
}

// test is a scenario, or one row of an outline.
type test struct {
	scenario.Scenario
	file     *suite.FeatureFile
	standing suite.Standing
	// outline is the scenario as written, and inherited are the tags above it.
	outline   *scenario.Scenario
	inherited []string
	// row is its index among the outline's, and rule the name of the one that it stands under.
	row  int
	rule string
	// claims are the criteria that its own tags, or the lock, name.
	claims []string

	meets []string
	by    Basis
	// doubt is a number in its steps that the claimed requirement lacks.
	doubt string
	// outcome is nil where no result names it.
	outcome *results.Scenario
}

func newChecker(plan coverage.Plan, inventory suite.Inventory, options Options) *checker {
	c := &checker{
		Options: options, plan: plan, inventory: inventory, claiming: map[string][]*test{},
		ids: map[string]bool{}, obligations: map[string][]coverage.Obligation{}, sketches: map[string]*coverage.Sketch{},
	}
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			own := requirement.Criteria
			if c.ids[requirement.ID] = false; len(own) == 0 {
				own = []parse.Criterion{{ID: requirement.ID, Text: requirement.Title, Position: requirement.Position}}
			}
			for _, one := range own {
				c.ids[one.ID], c.criteria = true, append(c.criteria, criterion{one, requirement.Operation != nil})
			}
		}
	}
	for _, obligation := range plan.Obligations {
		c.obligations[obligation.Criterion] = append(c.obligations[obligation.Criterion], obligation)
		c.sketches[obligation.ID] = obligation.Sketch
	}
	return c
}

func (c *checker) listTests(ctx context.Context) {
	for i := range c.inventory.Files {
		file := &c.inventory.Files[i]
		shown := c.shown(file.Path)
		for _, rule := range append([]scenario.Rule{{Scenarios: file.Feature.Scenarios}}, file.Feature.Rules...) {
			inherited := slices.Concat(file.Feature.Tags, rule.Tags)
			for _, written := range rule.Scenarios {
				if ctx.Err() != nil {
					return
				}
				written.Source.File = shown
				c.addTests(file, &written, rule.Name, inherited)
			}
		}
	}
}

func (c *checker) addTests(file *suite.FeatureFile, written *scenario.Scenario, rule string, inherited []string) {
	for i, row := range written.Expand() {
		t := &test{Scenario: row, file: file, standing: file.Scenarios[written.Source.Line], outline: written, row: i, rule: rule, inherited: inherited}
		t.Source.File = written.Source.File
		t.Steps = slices.Concat(file.Feature.Background, row.Steps)
		t.claims = slices.DeleteFunc(append(slices.Clone(row.Tags), t.standing.Criterion), func(tag string) bool { return !c.ids[tag] })
		if t.standing.Author == suite.Own { // The lock has it under a rule, which is no more than an inherited tag.
			t.claims = slices.DeleteFunc(t.claims, func(tag string) bool { return !slices.Contains(row.Tags, tag) })
		}
		slices.Sort(t.claims)
		t.claims = slices.Compact(t.claims)
		c.tests = append(c.tests, t)
		for _, id := range t.claims {
			c.claiming[id] = append(c.claiming[id], t)
		}
	}
}

func (c *checker) shown(name string) string { return path.Join(filepath.ToSlash(c.Dir), name) }

// match finds what each test meets. Each that must prove itself is tried once for
// each criterion that it claims, or else once on the whole plan.
func (c *checker) match(ctx context.Context) {
	var trials []scenario.Feature
	var tried []*test
	var shares outlineShares
	for _, t := range c.tests {
		if ctx.Err() != nil {
			return
		}
		if t.standing.Stale == "" && t.outline != shares.outline && (t.standing.Author == suite.Generated || t.standing.Accepted) {
			shares = c.share(t.outline, t.standing.Obligations)
		}
		switch standing := t.standing; {
		case standing.Stale != "":
			continue
		case standing.Author == suite.Generated:
			t.meets, t.by = shares.of(t.row), ByLock
			continue
		case standing.Author == suite.Changed && standing.Accepted:
			t.meets, t.by = shares.of(t.row), ByLock
		}
		claims := t.claims
		if len(claims) == 0 {
			claims = []string{""}
		}
		for _, claim := range claims {
			s := t.Scenario
			s.Criterion, s.Tags, s.Name = claim, nil, cmp.Or(s.Name, "unnamed")
			s.Source = parse.Position{Line: len(tried)} // It leads from a match back to its test.
			trials, tried = append(trials, scenario.Feature{Language: t.file.Feature.Language, Scenarios: []scenario.Scenario{s}}), append(tried, t)
		}
	}
	if len(trials) == 0 {
		return
	}
	verdict, _ := scenario.Verify(ctx, c.plan, trials...) // It fails only with its context, which the caller looks at.
	for _, fault := range verdict.Faults {
		if t := tried[fault.Source.Line]; fault.Code == scenario.InventedNumber && len(t.claims) > 0 {
			t.doubt, _, _ = strings.Cut(fault.Message, ";")
		}
	}
	for _, match := range verdict.Matches {
		t := tried[match.Source.Line]
		t.meets = append(t.meets, slices.DeleteFunc(match.Obligations, func(id string) bool { return slices.Contains(t.meets, id) })...)
		if t.by == "" {
			t.by = map[bool]Basis{true: ByTag, false: ByWording}[len(t.claims) > 0]
		}
	}
}
