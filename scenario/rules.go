package scenario

import (
	"context"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

// RuleGenerator is the built-in [Generator]. It needs no model. The zero value
// is ready to use.
type RuleGenerator struct{}

// Generate restates each obligation.
func (RuleGenerator) Generate(ctx context.Context, plan coverage.Plan) (Suite, error) {
	obligations := map[string][]coverage.Obligation{}
	for _, obligation := range plan.Obligations {
		obligations[obligation.Criterion] = append(obligations[obligation.Criterion], obligation)
	}
	var suite Suite
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			feature := Feature{Requirement: requirement.ID, Document: document.Key, Name: requirement.Title, Language: document.Language, Tags: []string{requirement.ID}}
			for _, criterion := range requirement.Criteria {
				rule := Rule{Criterion: criterion.ID, Name: criterion.Text, Tags: []string{criterion.ID}}
				for _, o := range obligations[criterion.ID] {
					rule.Scenarios = append(rule.Scenarios, Scenario{
						ID: o.ID, Criterion: o.Criterion, Name: o.Summary, Kind: o.Kind, Priority: o.Priority,
						Steps: []Step{{Keyword: parse.Then, Text: o.Summary}}, Obligations: []string{o.ID},
					})
				}
				feature.Rules = append(feature.Rules, rule)
			}
			suite.Features = append(suite.Features, feature)
		}
	}
	return suite, ctx.Err()
}
